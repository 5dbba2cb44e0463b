/* How much a hit takes. It is inline, since Auto Battle works out many for each that it makes. */
#ifndef CORE_RPGMAKER_ACTIONS_DAMAGE_H
#define CORE_RPGMAKER_ACTIONS_DAMAGE_H

#include "core/rpgmaker/battlers/battler.h"
#include "core/script/arithmetic.h"

/* The marks of a formula's fast form: what it reads beyond its battlers' stats and traits. */
enum { RM_READS_STATES = 1 << 0, RM_READS_CHANGES = 1 << 1, RM_READS_ROLLS = 1 << 2 };

/* True if it has no formula, or one that surely changes nothing and reads none of those. */
static inline bool rm_formula_avoids(const struct rm_usable *usable, unsigned marks)
{
    return usable->arithmetic ? !(usable->arithmetic->marks & marks) : !usable->formula;
}

static inline double rm_critical_chance(const struct rm_battler *user,
                                        const struct rm_usable *usable,
                                        const struct rm_battler *target)
{
    return usable->critical ? user->stats[RM_CRI] * (1 - target->stats[RM_CEV]) : 0;
}

static inline double rm_action_element_rate(const struct rm_battle *battle,
                                            const struct rm_battler *user,
                                            const struct rm_usable *usable,
                                            const struct rm_battler *target)
{
    if (usable->element >= 0)
        return rm_element_rate(battle, target, usable->element);
    if (USUALLY(!(user->digest.attack_elements & target->digest.rated_elements)))
        return 1;
    return rm_attack_element_rate(battle, user, target);
}

static inline double rm_base_damage(struct rm_battle *battle, struct rm_battler *user,
                                    const struct rm_usable *usable, struct rm_battler *target)
{
    double value = USUALLY(usable->arithmetic)
                       ? script_run_arithmetic(usable->arithmetic, battle, user, target)
                       : usable->run_formula(battle, usable, user, target);

    return (value > 0 ? value : 0) * usable->sign;
}

/* Up to this spread no product is rounded, so integers give the same, and much sooner. */
static inline bool rm_is_modest(double spread)
{
    return rm_is_within(spread, 1e8);
}

static inline uint32_t rm_amplitude(double modest_spread)
{
    return (uint32_t)modest_spread / 100;
}

static inline int64_t rm_modest_deviation(uint32_t amplitude, uint32_t first, uint32_t second)
{
    return (int64_t)rng_scale(first, amplitude + 1) + rng_scale(second, amplitude + 1) - amplitude;
}

/* Two rolls around 0, each as wide as a hundredth of `spread`. */
static INLINED double rm_deviation(struct rm_battle *battle, double spread)
{
    uint32_t first, second;

    rng_next_two(&battle->base.rng, &first, &second);
    if (USUALLY(rm_is_modest(spread)))
        return (double)rm_modest_deviation(rm_amplitude(spread), first, second);
    double amplitude = floor(rm_max(spread / 100, 0));

    return floor((amplitude + 1) * rng_to_unit(first)) +
           floor((amplitude + 1) * rng_to_unit(second)) - amplitude;
}

static INLINED double rm_vary(struct rm_battle *battle, double damage, double variance)
{
    double deviation = rm_deviation(battle, fabs(damage) * variance);

    return USUALLY(damage >= 0) ? damage + deviation : damage - deviation;
}

/* Before variance and guarding. */
static INLINED double rm_rated_damage(struct rm_battle *battle, struct rm_battler *user,
                                      const struct rm_usable *usable, struct rm_battler *target,
                                      bool critical)
{
    double base = rm_base_damage(battle, user, usable, target);
    double damage = base * rm_action_element_rate(battle, user, usable, target);

    if (usable->hit_type == RM_PHYSICAL)
        damage *= target->stats[RM_PDR];
    else if (usable->hit_type == RM_MAGICAL)
        damage *= target->stats[RM_MDR];
    if (SELDOM(base < 0))
        damage *= target->stats[RM_REC];
    if (SELDOM(critical))
        damage *= rm_game(battle)->house.critical_multiplier;
    return damage;
}

static INLINED double rm_guarded(const struct rm_battler *target, double damage)
{
    if (rm_is_guarding(target) && damage > 0)
        damage /= 2 * target->stats[RM_GRD];
    return rm_round(damage);
}

/* Rounded, and negative for a recovery. Draws twice. */
static INLINED double rm_damage(struct rm_battle *battle, struct rm_battler *user,
                                const struct rm_usable *usable, struct rm_battler *target,
                                bool critical)
{
    double damage = rm_rated_damage(battle, user, usable, target, critical);

    return rm_guarded(target, rm_vary(battle, damage, usable->variance));
}

#endif
