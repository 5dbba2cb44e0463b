#include "core/stats/ledger.h"

#include "core/stats/statistics.h"
#include "core/units.h"

#include <stdlib.h>

enum { ROW_SIZE = 2 * LEDGER_COUNT, STATE_ROOM = 64 };

int64_t *ledger_row(const struct ledger *ledger, struct row row, enum side side)
{
    if (side == SIDE_NONE || row.id < 0 || row.id >= ledger->game->tables[row.table].count)
        return NULL;
    return ledger->counts + ledger->starts[row.table] + (size_t)row.id * ROW_SIZE +
           (side == SIDE_TROOP ? LEDGER_COUNT : 0);
}

static void count(struct ledger *ledger, struct row row, int side, enum ledger_count what,
                  double amount)
{
    int64_t *counts = ledger_row(ledger, row, (enum side)side);

    if (counts)
        count_up(&counts[what], count_of_amount(amount));
}

static void count_unit(struct ledger *ledger, struct who who, enum ledger_count what, double amount)
{
    count(ledger, unit_row(who), who.side, what, amount);
}

/* A skill that no combatant uses is a helper's of the party. */
static void count_deed(struct ledger *ledger, const struct event *event, enum ledger_count what,
                       double amount)
{
    bool is_helpers = event->source.side == SIDE_NONE && event->row.table == TABLE_SKILLS;

    count(ledger, event->row, is_helpers ? SIDE_PARTY : event->source.side, what, amount);
}

/* Credits the turns that have passed since the battle was last seen. */
static void pass_turns(struct ledger *ledger, const struct fray_battle *battle)
{
    int64_t turns = battle->turn - ledger->turn;

    ledger->turn = battle->turn;
    if (turns <= 0)
        return;
    for (int i = 0; i < 2; i++)
        ledger->sides[i].unit_turns += turns * ledger->alive[i];
    for (size_t i = 0; i < ledger->held_count; i++)
        *ledger->held[i] += turns;
}

static void see_states(struct ledger *ledger, const struct fray_battle *battle, enum side side,
                       int place)
{
    int32_t ids[STATE_ROOM];
    size_t held = battle->game->rules->states(battle, side, place, ids, STATE_ROOM);

    for (size_t i = 0; i < held && ledger->held_count < LEDGER_HELD_ROOM; i++) {
        int64_t *counts = ledger_row(ledger, (struct row){ TABLE_STATES, ids[i] }, side);

        if (counts)
            ledger->held[ledger->held_count++] = &counts[LEDGER_HELD];
    }
}

/* Asks the battle rather than following events, since a state may come or go without one. */
static void see_units(struct ledger *ledger, const struct fray_battle *battle)
{
    struct unit unit;

    pass_turns(ledger, battle);
    ledger->held_count = 0;
    for (enum side side = SIDE_PARTY; side <= SIDE_TROOP; side++) {
        ledger->alive[side - SIDE_PARTY] = 0;
        for (int place = 0; unit_at(battle, side, place, &unit); place++) {
            if (unit.present && unit.alive) {
                ledger->alive[side - SIDE_PARTY]++;
                see_states(ledger, battle, side, place);
            }
        }
    }
}

static void count_hit(struct ledger *ledger, const struct fray_battle *battle,
                      const struct event *hit)
{
    struct unit target;

    count_deed(ledger, hit, LEDGER_HITS, 1);
    count_deed(ledger, hit, LEDGER_DAMAGE, hit->amount);
    count_unit(ledger, hit->target, LEDGER_TAKEN, hit->amount);
    if (hit->source.side == SIDE_NONE || hit->source.side == hit->target.side)
        return;
    count_unit(ledger, hit->source, LEDGER_DAMAGE, hit->amount);
    if (unit_find(battle, hit->target, &target)) {
        struct ledger_side *side = &ledger->sides[hit->target.side - SIDE_PARTY];

        side->blows++;
        side->harm += count_of_amount(share_of(hit->amount, target.max_hp) * LEDGER_SHARE);
    }
}

static void take_event(struct sink *sink, const struct fray_battle *battle,
                       const struct event *event)
{
    struct ledger *ledger = (struct ledger *)sink;

    switch (event->type) {
    case EVENT_ACTION:
        count_deed(ledger, event, LEDGER_USES, 1);
        break;
    case EVENT_HIT:
        count_hit(ledger, battle, event);
        break;
    case EVENT_HEAL:
        count_deed(ledger, event, LEDGER_HEALING, event->amount);
        count_unit(ledger, event->source, LEDGER_HEALING, event->amount);
        break;
    case EVENT_MISS:
        count_deed(ledger, event, LEDGER_MISSES, 1);
        break;
    case EVENT_SPEND:
        count(ledger, event->row, SIDE_PARTY, LEDGER_SPENT, 1);
        break;
    case EVENT_REWARD:
        count(ledger, event->row, SIDE_PARTY, LEDGER_GAINED, event->amount);
        break;
    case EVENT_STATE:
        count(ledger, event->row, event->target.side, LEDGER_APPLIED, 1);
        see_units(ledger, battle);
        break;
    case EVENT_DEATH:
        count_unit(ledger, event->target, LEDGER_DEATHS, 1);
        see_units(ledger, battle);
        break;
    case EVENT_TURN:
    case EVENT_STATE_END:
    case EVENT_REVIVE:
        see_units(ledger, battle);
        break;
    default:
        break;
    }
}

void ledger_open(struct ledger *ledger, const struct fray_game *game)
{
    *ledger = (struct ledger){ .sink.take = take_event, .game = game };
    for (int i = 0; i < TABLE_LIMIT; i++)
        ledger->starts[i + 1] = ledger->starts[i] + (size_t)game->tables[i].count * ROW_SIZE;
    ledger->counts = memory_new(ledger->starts[TABLE_LIMIT], sizeof *ledger->counts);
}

void ledger_close(struct ledger *ledger)
{
    free(ledger->counts);
    ledger->counts = NULL;
}

void ledger_begin(struct ledger *ledger, const struct fray_battle *battle)
{
    ledger->turn = battle->turn;
    see_units(ledger, battle);
}

void ledger_end(struct ledger *ledger, const struct fray_battle *battle)
{
    pass_turns(ledger, battle);
    if (battle->outcome == FRAY_VICTORY) {
        count_up(&ledger->exp, count_of_amount(battle->exp));
        count_up(&ledger->gold, count_of_amount(battle->gold));
    }
}

void ledger_count_party(struct ledger *ledger, const struct fray_battle *battle)
{
    struct unit member;

    for (int place = 0; unit_at(battle, SIDE_PARTY, place, &member); place++) {
        count_unit(ledger, member.who, LEDGER_ENDS, 1);
        count_unit(ledger, member.who, LEDGER_HP, member.hp);
        count_unit(ledger, member.who, LEDGER_MAX_HP, member.max_hp);
        count_unit(ledger, member.who, LEDGER_MP, member.mp);
        count_unit(ledger, member.who, LEDGER_MAX_MP, member.max_mp);
        count_unit(ledger, member.who, LEDGER_LEVEL, member.level);
        count_unit(ledger, member.who, LEDGER_DOWN, !member.alive);
    }
}

void ledger_add(struct ledger *sum, const struct ledger *more)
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
