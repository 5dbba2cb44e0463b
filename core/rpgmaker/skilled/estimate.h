/*
 * The odds of one use of a skill or an item on one target, boiled down to what a player minds.
 *
 * States and buffs come in too many combinations to keep an estimate for each. So one is made in
 * the rested battle, where the target has only those that the action itself adds or removes, and
 * just its damage is worked out again where the real battle can differ.
 */
#ifndef CORE_RPGMAKER_SKILLED_ESTIMATE_H
#define CORE_RPGMAKER_SKILLED_ESTIMATE_H

#include "core/rpgmaker/actions/damage.h"
#include "core/rpgmaker/skilled/baseline.h"

/* What it does to the target's HP. */
struct rm_blow {
    double hit, critical, repeats;
    double damage;    /* Of a normal hit. Like `loss`, it is negative if it heals. */
    double effect_hp; /* What each hit gives beside that. */
    double loss;      /* In all, on average. */
    double peak;      /* It takes no more than this. */
};

/* States and buffs that come or go, each weighted by its chance. */
struct rm_lasting {
    struct rm_shift shift;
    double turns; /* 0 if there are none. */
};

struct rm_estimate {
    struct rm_marks touches; /* What it matters whether the target has. */
    struct rm_blow blow;
    double fate;             /* The chance of instant death or, for the dead, of revival. */
    double mp;               /* What the target gains. */
    double user_hp, user_tp; /* What the user gains, by drains, counters and side effects. */
    struct rm_lasting on_target, on_user;
};

struct rm_use {
    const struct rm_battler *user;
    const struct rm_usable *usable;
    const struct rm_battler *target;
};

/* For the two functions below. */
const struct rm_estimate *rm_find_estimate(struct rm_view *view, struct rm_use use, uint64_t key);
void rm_update_blow(struct rm_view *view, struct rm_use use, struct rm_blow *blow);

/* Points into the cache. */
static inline const struct rm_estimate *rm_estimate(struct rm_view *view, struct rm_use use)
{
    uint64_t key =
        rm_mix(view->fight_key + rm_number(use.user) * RM_VIEW_LIMIT + rm_number(use.target),
               (uintptr_t)use.usable);
    const struct rm_estimate *estimate = rm_cache_find(view->cache, key);

    if (USUALLY(estimate && !rm_overlap(estimate->touches, view->marks[rm_number(use.target)])))
        return estimate;
    return rm_find_estimate(view, use, key);
}

/* The estimate's blow as the battle stands. Points into the estimate or to `room`. */
static inline const struct rm_blow *rm_blow(struct rm_view *view, struct rm_use use,
                                            const struct rm_estimate *estimate,
                                            struct rm_blow *room)
{
    uint64_t both = UINT64_C(1) << rm_number(use.user) | UINT64_C(1) << rm_number(use.target);

    if (!use.usable->affects_hp || use.target->dead ||
        (!(view->altered & both) &&
         rm_formula_avoids(use.usable, RM_READS_CHANGES | RM_READS_STATES)))
        return &estimate->blow;
    room->effect_hp = estimate->blow.effect_hp;
    rm_update_blow(view, use, room);
    return room;
}

double rm_blow_variance(const struct rm_game *game, const struct rm_usable *usable,
                        const struct rm_blow *blow);

/* What a blow comes to on a target with so much HP. */
struct rm_harm {
    double loss, kill;
};

struct rm_harm rm_harm_at(const struct rm_game *game, const struct rm_usable *usable,
                          const struct rm_blow *blow, double fate, double hp);

#endif
