/*
 * A steady skill has the same chances and damage, hit after hit, until its user's or its target's
 * stats or elements change. A battle keeps them, as integers to hold the rolls against.
 */
#ifndef CORE_RPGMAKER_ACTIONS_MATCHUP_H
#define CORE_RPGMAKER_ACTIONS_MATCHUP_H

#include "core/rpgmaker/actions/damage.h"

/* Returns false, and leaves `matchup` alone, if integers cannot stand for some figure. */
bool rm_work_out_matchup(struct rm_battle *battle, struct rm_battler *user,
                         const struct rm_usable *skill, struct rm_battler *target,
                         struct rm_matchup *matchup);

/* Stamps only grow, so their sum changes whenever either does. */
static inline uint64_t rm_matchup_key(const struct rm_battler *user, const struct rm_usable *skill,
                                      const struct rm_battler *target)
{
    return ((uint64_t)skill->row.id << 33) + user->stamp + target->stamp;
}

static inline bool rm_can_match(const struct rm_battler *user, const struct rm_battler *target)
{
    return user->matchups && target->matchups && target->alive &&
           user->is_actor != target->is_actor;
}

/* For a steady skill, between two that rm_can_match(). May give NULL. */
static INLINED const struct rm_matchup *rm_find_matchup(struct rm_battle *battle,
                                                        struct rm_battler *user,
                                                        const struct rm_usable *skill,
                                                        struct rm_battler *target)
{
    struct rm_matchup *row =
        (struct rm_matchup *)rm_at(battle, user->matchups) + (skill != user->attack);
    struct rm_matchup *matchup = row + 2 * (size_t)target->index;

    if (USUALLY(matchup->key == rm_matchup_key(user, skill, target)))
        return matchup;
    return rm_work_out_matchup(battle, user, skill, target, matchup) ? matchup : NULL;
}

/* What rm_damage() gives with those two rolls, for a hit that is neither critical nor guarded. */
static inline int64_t rm_matchup_damage(const struct rm_matchup *matchup, uint32_t first,
                                        uint32_t second)
{
    return matchup->damage + rm_modest_deviation(matchup->amplitude, first, second);
}

#endif
