#include "core/stats/details.h"

#include "core/stats/statistics.h"
#include "core/units.h"

#include <stdlib.h>

enum { ROW_SIZE = 2 * DETAIL_COUNT, STATE_ROOM = 64 };

int64_t *details_row(const struct details *details, struct row row, enum side side)
{
    if (side == SIDE_NONE || row.id < 0 || row.id >= details->game->tables[row.table].count)
        return NULL;
    return details->counts + details->starts[row.table] + (size_t)row.id * ROW_SIZE +
           (side == SIDE_TROOP ? DETAIL_COUNT : 0);
}

static void count(struct details *details, struct row row, int side, enum detail what,
                  double amount)
{
    int64_t *counts = details_row(details, row, (enum side)side);

    if (counts)
        count_up(&counts[what], count_of_amount(amount));
}

static void count_unit(struct details *details, struct who who, enum detail what, double amount)
{
    count(details, unit_row(who), who.side, what, amount);
}

/* A skill that no combatant uses is a helper's of the party. */
static void count_use(struct details *details, const struct event *event, enum detail what,
                      double amount)
{
    bool is_helpers = event->source.side == SIDE_NONE && event->row.table == TABLE_SKILLS;

    count(details, event->row, is_helpers ? SIDE_PARTY : event->source.side, what, amount);
}

/* Credits the turns that have passed since the battle was last seen. */
static void pass_turns(struct details *details, const struct fray_battle *battle)
{
    int64_t turns = battle->turn - details->turn;

    details->turn = battle->turn;
    if (turns <= 0)
        return;
    for (int i = 0; i < 2; i++)
        details->sides[i].unit_turns += turns * details->alive[i];
    for (size_t i = 0; i < details->held_count; i++)
        *details->held[i] += turns;
}

static void see_states(struct details *details, const struct fray_battle *battle, enum side side,
                       int place)
{
    int32_t ids[STATE_ROOM];
    size_t held = battle->game->rules->states(battle, side, place, ids, STATE_ROOM);

    for (size_t i = 0; i < held && details->held_count < HELD_STATE_LIMIT; i++) {
        int64_t *counts = details_row(details, (struct row){ TABLE_STATES, ids[i] }, side);

        if (counts)
            details->held[details->held_count++] = &counts[DETAIL_HELD];
    }
}

/* Asks the battle rather than following events, since a state may come or go without one. */
static void see_units(struct details *details, const struct fray_battle *battle)
{
    struct unit unit;

    pass_turns(details, battle);
    details->held_count = 0;
    for (enum side side = SIDE_PARTY; side <= SIDE_TROOP; side++) {
        details->alive[side - SIDE_PARTY] = 0;
        for (int place = 0; unit_at(battle, side, place, &unit); place++) {
            if (unit.present && unit.alive) {
                details->alive[side - SIDE_PARTY]++;
                see_states(details, battle, side, place);
            }
        }
    }
}

static void count_hit(struct details *details, const struct fray_battle *battle,
                      const struct event *hit)
{
    struct unit target;

    count_unit(details, hit->target, DETAIL_TAKEN, hit->amount);
    if (hit->source.side == hit->target.side) {
        count_use(details, hit, DETAIL_STRAY_DAMAGE, hit->amount);
        count_unit(details, hit->source, DETAIL_STRAY_DAMAGE, hit->amount);
        return;
    }
    count_use(details, hit, DETAIL_HITS, 1);
    count_use(details, hit, DETAIL_DAMAGE, hit->amount);
    if (hit->source.side == SIDE_NONE)
        return;
    count_unit(details, hit->source, DETAIL_DAMAGE, hit->amount);
    if (unit_find(battle, hit->target, &target)) {
        struct side_details *side = &details->sides[hit->target.side - SIDE_PARTY];

        side->blows++;
        side->harm += count_of_amount(share_of(hit->amount, target.max_hp) * WHOLE_SHARE);
    }
}

/* What an enemy absorbs, or a confused member gives it, is no healing of one's own side. */
static void count_heal(struct details *details, const struct event *heal)
{
    bool is_stray = heal->source.side != SIDE_NONE && heal->source.side != heal->target.side;
    enum detail what = is_stray ? DETAIL_STRAY_HEALING : DETAIL_HEALING;

    count_use(details, heal, what, heal->amount);
    count_unit(details, heal->source, what, heal->amount);
}

static void take_event(struct sink *sink, const struct fray_battle *battle,
                       const struct event *event)
{
    struct details *details = (struct details *)sink;

    switch (event->type) {
    case EVENT_ACTION:
        count_use(details, event, DETAIL_USES, 1);
        break;
    case EVENT_HIT:
        count_hit(details, battle, event);
        break;
    case EVENT_HEAL:
        count_heal(details, event);
        break;
    case EVENT_MISS:
        count_use(details, event, DETAIL_MISSES, 1);
        break;
    case EVENT_SPEND:
        count(details, event->row, SIDE_PARTY, DETAIL_SPENT, 1);
        break;
    case EVENT_REWARD:
        count(details, event->row, SIDE_PARTY, DETAIL_GAINED, event->amount);
        break;
    case EVENT_STATE:
        count(details, event->row, event->target.side, DETAIL_APPLIED, 1);
        see_units(details, battle);
        break;
    case EVENT_DEATH:
        count_unit(details, event->target, DETAIL_DEATHS, 1);
        see_units(details, battle);
        break;
    case EVENT_TURN:
    case EVENT_STATE_END:
    case EVENT_REVIVE:
        see_units(details, battle);
        break;
    default:
        break;
    }
}

void details_open(struct details *details, const struct fray_game *game)
{
    *details = (struct details){ .sink.take = take_event, .game = game };
    for (int i = 0; i < TABLE_LIMIT; i++)
        details->starts[i + 1] = details->starts[i] + (size_t)game->tables[i].count * ROW_SIZE;
    details->counts = memory_new(details->starts[TABLE_LIMIT], sizeof *details->counts);
}

void details_close(struct details *details)
{
    free(details->counts);
    details->counts = NULL;
}

void details_begin(struct details *details, const struct fray_battle *battle)
{
    details->turn = battle->turn;
    see_units(details, battle);
}

void details_end(struct details *details, const struct fray_battle *battle)
{
    pass_turns(details, battle);
    if (battle->outcome == FRAY_VICTORY) {
        count_up(&details->exp, count_of_amount(battle->exp));
        count_up(&details->gold, count_of_amount(battle->gold));
    }
}

void details_count_party(struct details *details, const struct fray_battle *battle)
{
    struct unit member;

    for (int place = 0; unit_at(battle, SIDE_PARTY, place, &member); place++) {
        count_unit(details, member.who, DETAIL_ENDS, 1);
        count_unit(details, member.who, DETAIL_HP, member.hp);
        count_unit(details, member.who, DETAIL_MAX_HP, member.max_hp);
        count_unit(details, member.who, DETAIL_MP, member.mp);
        count_unit(details, member.who, DETAIL_MAX_MP, member.max_mp);
        count_unit(details, member.who, DETAIL_LEVEL, member.level);
        count_unit(details, member.who, DETAIL_DOWN, !member.alive);
    }
}

void details_add(struct details *sum, const struct details *more)
{
    for (size_t i = 0; i < sum->starts[TABLE_LIMIT]; i++) {
        if (more->counts[i])
            count_up(&sum->counts[i], more->counts[i]);
    }
    for (int i = 0; i < 2; i++) {
        sum->sides[i].unit_turns += more->sides[i].unit_turns;
        sum->sides[i].blows += more->sides[i].blows;
        count_up(&sum->sides[i].harm, more->sides[i].harm);
    }
    count_up(&sum->exp, more->exp);
    count_up(&sum->gold, more->gold);
}
