/* How an enemy picks its skills from its action patterns. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battle/clock.h"
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battlers/sides.h"

/* Actions are picked before the turn is counted. MZ makes up for that, and MV does not. */
int32_t rm_pattern_turn(const struct rm_battle *battle, const struct rm_battler *enemy)
{
    return battle->timed ? enemy->gauge.turns : battle->base.turn + battle->mz;
}

static bool is_between(double value, const struct rm_pattern *pattern)
{
    return value >= pattern->param1 && value <= pattern->param2;
}

INLINED bool rm_pattern_is_due(const struct rm_battle *battle, const struct rm_battler *enemy,
                               const struct rm_pattern *pattern)
{
    switch (pattern->condition) {
    case RM_IF_TURN:
        return rm_is_turn(rm_pattern_turn(battle, enemy), pattern->param1, pattern->param2);
    case RM_IF_HP:
        return is_between(rm_hp_rate(enemy), pattern);
    case RM_IF_MP:
        return is_between(rm_mp_rate(enemy), pattern);
    case RM_IF_STATE:
        return rm_find_state(enemy, rm_to_id(pattern->param1));
    case RM_IF_PARTY_LEVEL:
        return rm_highest_level(battle) >= pattern->param1;
    case RM_IF_SWITCH:
        return rm_switch(battle, rm_to_id(pattern->param1));
    default:
        return true;
    }
}

uint32_t rm_pattern_weight(const struct rm_pattern *pattern, int32_t best_rating)
{
    int32_t weight = pattern->rating - best_rating + RM_RATING_RANGE;

    return weight > 0 ? (uint32_t)weight : 0;
}

static INLINED bool is_open(const struct rm_battle *battle, const struct rm_battler *enemy,
                            const struct rm_pattern *pattern)
{
    return (USUALLY(pattern->condition == RM_IF_ALWAYS) ||
            rm_pattern_is_due(battle, enemy, pattern)) &&
           rm_can_use(battle, enemy, pattern->usable);
}

/* Writes the place of each open pattern once for each point of its weight. Returns how many. */
static size_t list_tickets(const struct rm_enemy *row, const bool *open, uint16_t *tickets)
{
    int32_t best = INT32_MIN;
    size_t count = 0;

    for (size_t i = 0; i < row->pattern_count; i++)
        best = open[i] ? LARGER(best, row->patterns[i].rating) : best;
    for (size_t i = 0; i < row->pattern_count; i++) {
        for (uint32_t left = open[i] ? rm_pattern_weight(&row->patterns[i], best) : 0; left; left--)
            tickets[count++] = (uint16_t)i;
    }
    return count;
}

OUT_OF_LINE static void pick_afresh(struct rm_battle *battle, struct rm_battler *enemy,
                                    const struct rm_enemy *row)
{
    bool open[RM_PATTERN_LIMIT];
    uint16_t tickets[RM_PATTERN_LIMIT * RM_RATING_RANGE];

    for (size_t i = 0; i < row->pattern_count; i++)
        open[i] = is_open(battle, enemy, &row->patterns[i]);
    uint32_t count = (uint32_t)list_tickets(row, open, tickets);

    for (size_t i = 0; count && i < enemy->action_count; i++)
        rm_actions(battle, enemy)[i].usable =
            row->patterns[tickets[rng_below(&battle->base.rng, count)]].usable;
}

INLINED void rm_pick_patterns(struct rm_battle *battle, struct rm_battler *enemy)
{
    const struct rm_enemy *row = &rm_game(battle)->enemies[enemy->id];
    size_t open = 0;

    if (SELDOM(!row->lotteries || !(enemy->unhindered & enemy->is_settled & battle->in_battle) ||
               enemy->action_count > 1)) {
        pick_afresh(battle, enemy, row);
        return;
    }
    for (size_t i = 0; i < row->doubtful_count; i++)
        open |= (size_t)is_open(battle, enemy, row->doubtful[i]) << i;
    const struct rm_lottery *lottery = &row->lotteries[open];

    if (USUALLY(lottery->count))
        rm_actions(battle, enemy)->usable =
            row->patterns[lottery->tickets[rng_below(&battle->base.rng, lottery->count)]].usable;
}

/* To an enemy that is unhindered and settled. */
static bool is_always_open(const struct rm_pattern *pattern)
{
    return pattern->condition == RM_IF_ALWAYS && pattern->usable && pattern->usable->is_plain &&
           pattern->usable->is_free;
}

/* Returns false if there are too many. */
static bool list_doubtful(struct rm_enemy *enemy)
{
    const struct rm_pattern *end = enemy->patterns + enemy->pattern_count;
    const struct rm_pattern *best = NULL;

    for (const struct rm_pattern *at = enemy->patterns; at < end; at++)
        best = is_always_open(at) && (!best || at->rating > best->rating) ? at : best;
    for (const struct rm_pattern *at = enemy->patterns; at < end; at++) {
        if (is_always_open(at) || (best && !rm_pattern_weight(at, best->rating)))
            continue;
        if (enemy->doubtful_count == RM_DOUBT_LIMIT)
            return false;
        enemy->doubtful[enemy->doubtful_count++] = at;
    }
    return true;
}

void rm_link_lotteries(struct rm_enemy *enemy, struct arena *arena)
{
    bool open[RM_TICKET_LIMIT / RM_RATING_RANGE];
    uint16_t tickets[RM_TICKET_LIMIT];

    if (!enemy->pattern_count || enemy->pattern_count > COUNT_OF(open) || !list_doubtful(enemy))
        return;
    size_t count = (size_t)1 << enemy->doubtful_count;

    enemy->lotteries = arena_new(arena, count, sizeof *enemy->lotteries);
    for (size_t i = 0; i < enemy->pattern_count; i++)
        open[i] = is_always_open(&enemy->patterns[i]);
    for (size_t bits = 0; bits < count; bits++) {
        struct rm_lottery *lottery = &enemy->lotteries[bits];

        for (size_t i = 0; i < enemy->doubtful_count; i++)
            open[enemy->doubtful[i] - enemy->patterns] = bits >> i & 1;
        lottery->count = (uint8_t)list_tickets(enemy, open, tickets);
        for (size_t i = 0; i < lottery->count; i++)
            lottery->tickets[i] = (uint8_t)tickets[i];
    }
}
