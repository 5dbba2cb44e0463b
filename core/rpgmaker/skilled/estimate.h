/* The odds of one use of a skill or an item on one target, boiled down to what a player minds. */
#ifndef CORE_RPGMAKER_SKILLED_ESTIMATE_H
#define CORE_RPGMAKER_SKILLED_ESTIMATE_H

#include "core/rpgmaker/actions/damage.h"
#include "core/rpgmaker/skilled/baseline.h"

/* Damage that is about evenly spread around its mean. */
struct rm_blow {
    double chance, mean, width;
};

/* States and buffs that come or go, each weighted by its chance. */
struct rm_lasting {
    struct rm_shift shift;
    double turns; /* 0 if there are none. */
};

struct rm_estimate {
    double loss, variance;   /* Of the target's HP; negative if it heals. */
    double peak;             /* No more HP than this can be lost. */
    struct rm_blow blows[2]; /* Normal and critical. */
    double effect_hp;        /* What each hit gives, apart from its formula. */
    double openness;         /* The chance that a well-aimed hit lands. */
    double fate;             /* The chance of instant death or, for the dead, of revival. */
    double mp;               /* What the target gains. */
    double user_hp, user_tp; /* What the user gains, by drains, counters and side effects. */
    struct rm_lasting on_target, on_user;
};

/* These two are for rm_estimate(). */
const struct rm_estimate *rm_add_estimate(struct rm_view *view, uint64_t key,
                                          const struct rm_battler *user,
                                          const struct rm_usable *usable,
                                          const struct rm_battler *target);
void rm_update_loss(struct rm_view *view, const struct rm_battler *user,
                    const struct rm_usable *usable, const struct rm_battler *target,
                    struct rm_estimate *estimate);

/*
 * Points into the cache or to `room`. Estimates are made for a rested user, or there would be too
 * many to keep; where that can matter, the damage is worked out again for the battle as it stands.
 */
static inline const struct rm_estimate *
rm_estimate(struct rm_view *view, const struct rm_battler *user, const struct rm_usable *usable,
            const struct rm_battler *target, struct rm_estimate *room)
{
    uint64_t key = rm_mix(rm_battler_key(view, target),
                          (uintptr_t)usable * 64 + (uintptr_t)user->index * 2 + user->is_actor);
    const struct rm_estimate *estimate = rm_cache_find(view->cache, key);

    if (SELDOM(!estimate))
        estimate = rm_add_estimate(view, key, user, usable, target);
    if (!usable->affects_hp || (!view->is_altered[user->is_actor][user->index] &&
                                rm_formula_avoids(usable, RM_READS_CHANGES)))
        return estimate;
    *room = *estimate;
    rm_update_loss(view, user, usable, target, room);
    return room;
}

/* What an estimate comes to on a target with so much HP. */
struct rm_harm {
    double loss, kill;
};

struct rm_harm rm_harm_at(const struct rm_estimate *estimate, double hp);

#endif
