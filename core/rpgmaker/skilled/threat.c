#include "core/rpgmaker/skilled/threat.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battle/clock.h"
#include "core/rpgmaker/odds/odds.h"
#include "core/rpgmaker/skilled/estimate.h"

enum { PATTERN_ROOM = 64, FIRST_USUAL_TURN = 2, USUAL_TURNS = 12 };

/* A state is seldom left to run for more turns than this. */
#define STATE_TURNS 3.2
/* No blow counts for more than this share of a member's HP. */
#define DEADLIEST 0.81

static const struct rm_pattern *patterns_of(const struct rm_battle *battle,
                                            const struct rm_battler *enemy)
{
    return rm_game(battle)->enemies[enemy->id].patterns;
}

/* An enemy that cannot move now will again. */
static bool has_means(const struct rm_battle *battle, const struct rm_battler *enemy,
                      const struct rm_usable *skill)
{
    return USUALLY(rm_can_move(enemy)) ? rm_can_use(battle, enemy, skill)
                                       : skill && rm_can_afford(enemy, skill);
}

struct rm_patterns rm_open_patterns(const struct rm_battle *battle, const struct rm_battler *enemy)
{
    const struct rm_enemy *row = &rm_game(battle)->enemies[enemy->id];
    size_t count = row->pattern_count < PATTERN_ROOM ? row->pattern_count : PATTERN_ROOM;
    struct rm_patterns open = { 0 };

    for (size_t i = 0; i < count; i++) {
        const struct rm_pattern *pattern = &row->patterns[i];
        bool is_due = true;

        if (!has_means(battle, enemy, pattern->usable))
            continue;
        if (pattern->condition == RM_IF_TURN) {
            open.has_rhythm = true;
            is_due = rm_is_turn(rm_pattern_turn(battle, enemy) + battle->timed, pattern->param1,
                                pattern->param2);
        } else if (pattern->condition != RM_IF_ALWAYS &&
                   !rm_pattern_is_due(battle, enemy, pattern)) {
            continue;
        }
        open.any_turn |= UINT64_C(1) << i;
        open.next |= (uint64_t)is_due << i;
    }
    return open;
}

/* Adds to the chance of each pattern, as the engine picks among those that are open. */
static void add_chances(const struct rm_pattern *patterns, uint64_t open, double weight,
                        double *chances)
{
    int32_t best = INT32_MIN;
    double total = 0;

    EACH_BIT(i, open)
        best = patterns[i].rating > best ? patterns[i].rating : best;
    EACH_BIT(i, open)
        total += rm_pattern_weight(&patterns[i], best);
    EACH_BIT(i, open)
        chances[i] += weight * rm_pattern_weight(&patterns[i], best) / total;
}

/* Until the end, each `variance` holds the mean of the square. */
static void add_attack(struct rm_view *view, const struct rm_battler *enemy,
                       const struct rm_usable *skill, double chance, struct rm_threat *threat)
{
    const struct rm_battle *battle = view->battle;
    struct rm_blow room;

    EACH_BIT(index, battle->party.alive) {
        const struct rm_battler *actor = rm_member(battle, &battle->party, index);
        struct rm_use use = { enemy, skill, actor };
        const struct rm_estimate *estimate = rm_estimate(view, use);
        const struct rm_blow *blow = rm_blow(view, use, estimate, &room);
        const struct rm_lasting *lasting = &estimate->on_target;
        double share = chance * rm_target_share(battle, skill, actor, -1);
        double most = DEADLIEST * actor->stats[RM_MHP];
        double turns = rm_min(lasting->turns, STATE_TURNS);
        double loss = rm_clamp(blow->loss + estimate->fate * most, 0, most);
        double square = loss * loss + rm_blow_variance(rm_game(battle), skill, blow) +
                        estimate->fate * most * most;

        threat->to[index].mean += share * loss;
        threat->to[index].variance += share * rm_min(square, loss * most);
        threat->damage += share * (loss - turns * rm_min(lasting->shift.regeneration, 0));
        threat->hindrance +=
            share * turns * rm_clamp(lasting->shift.exposure - lasting->shift.offence, 0, 2);
    }
}

static void add_help(struct rm_view *view, const struct rm_battler *enemy,
                     const struct rm_usable *skill, double chance, struct rm_threat *threat)
{
    double healing = -rm_estimate(view, (struct rm_use){ enemy, skill, enemy })->blow.loss;

    threat->mending += chance * rm_clamp(healing, 0, enemy->stats[RM_MHP]);
}

static const struct rm_threat *make_threat(struct rm_view *view, uint64_t key,
                                           const struct rm_battler *enemy, uint64_t open,
                                           const double *chances, struct rm_threat *threat)
{
    const struct rm_pattern *patterns = patterns_of(view->battle, enemy);
    double actions = rm_mean_actions(view->battle, enemy);
    bool is_predictable = true;

    *threat = (struct rm_threat){ 0 };
    EACH_BIT(i, open) {
        const struct rm_usable *skill = patterns[i].usable;

        if (!(chances[i] > 0) || !skill->aim)
            continue;
        (skill->aim & RM_AIM_OPPONENTS ? add_attack : add_help)(view, enemy, skill,
                                                                actions * chances[i], threat);
        is_predictable &= rm_formula_avoids(skill, RM_READS_CHANGES);
    }
    for (struct rm_damage_odds *to = threat->to; to < threat->to + RM_FRONT_LIMIT; to++)
        to->variance = rm_max(to->variance - to->mean * to->mean / actions, 0);
    if (is_predictable)
        rm_cache_add(view->cache, key, threat, sizeof *threat);
    return threat;
}

static uint64_t key_of(const struct rm_view *view, enum rm_topic topic,
                       const struct rm_battler *enemy, uint64_t open)
{
    uint64_t key = rm_mix(rm_mix(rm_fight_key(view, topic, enemy), view->party_key), open);

    return rm_overlap(view->marks[rm_number(enemy)], RM_ALL_MARKS)
               ? rm_mix_states(key, enemy, RM_ALL_MARKS)
               : key;
}

const struct rm_threat *rm_next_threat(struct rm_view *view, const struct rm_battler *enemy,
                                       struct rm_patterns open, struct rm_threat *room)
{
    uint64_t key = key_of(view, RM_TOPIC_THREAT, enemy, open.next);
    const struct rm_threat *known = rm_cache_find(view->cache, key);

    if (USUALLY(known))
        return known;
    double chances[PATTERN_ROOM] = { 0 };

    add_chances(patterns_of(view->battle, enemy), open.next, 1, chances);
    return make_threat(view, key, enemy, open.next, chances, room);
}

static uint64_t open_in_turn(const struct rm_pattern *patterns, uint64_t open, int32_t turn)
{
    EACH_BIT(i, open) {
        if (patterns[i].condition == RM_IF_TURN &&
            !rm_is_turn(turn, patterns[i].param1, patterns[i].param2))
            open &= ~(UINT64_C(1) << i);
    }
    return open;
}

const struct rm_threat *rm_usual_threat(struct rm_view *view, const struct rm_battler *enemy,
                                        struct rm_patterns open, struct rm_threat *room)
{
    uint64_t key = key_of(view, RM_TOPIC_USUAL_THREAT, enemy, open.any_turn);
    const struct rm_threat *known = rm_cache_find(view->cache, key);

    if (USUALLY(known))
        return known;
    const struct rm_pattern *patterns = patterns_of(view->battle, enemy);
    double chances[PATTERN_ROOM] = { 0 };

    for (int32_t turn = FIRST_USUAL_TURN; turn < FIRST_USUAL_TURN + USUAL_TURNS; turn++)
        add_chances(patterns, open_in_turn(patterns, open.any_turn, turn), 1.0 / USUAL_TURNS,
                    chances);
    return make_threat(view, key, enemy, open.any_turn, chances, room);
}
