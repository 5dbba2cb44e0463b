/* How much a hit takes. It is inline, since Auto Battle works out many for each that it makes. */
#ifndef CORE_RPGMAKER_DAMAGE_H
#define CORE_RPGMAKER_DAMAGE_H

#include "core/rpgmaker/battler.h"
#include "core/rpgmaker/script.h"

static inline double rm_action_element_rate(const struct rm_battle *battle,
                                            const struct rm_battler *user,
                                            const struct rm_usable *usable,
                                            const struct rm_battler *target)
{
    if (usable->element >= 0)
        return rm_element_rate(battle, target, usable->element);
    if (!(user->digest.attack_elements & target->digest.rated_elements))
        return 1;
    return rm_attack_element_rate(battle, user, target);
}

static inline double rm_base_damage(struct rm_battle *battle, struct rm_battler *user,
                                    const struct rm_usable *usable, struct rm_battler *target)
{
    double value = usable->arithmetic
                       ? script_run_arithmetic(usable->arithmetic, battle, user, target)
                       : rm_formula_value(battle, usable, user, target);

    return (value > 0 ? value : 0) * usable->sign;
}

static inline double rm_vary(struct rm_battle *battle, double damage, double variance)
{
    double amplitude = floor(rm_max(fabs(damage) * variance / 100, 0));
    double first, second;

    rng_two_units(&battle->base.rng, &first, &second);
    double offset = floor((amplitude + 1) * first) + floor((amplitude + 1) * second) - amplitude;

    return damage >= 0 ? damage + offset : damage - offset;
}

/* Rounded, and negative for a recovery. Draws twice. */
__attribute__((always_inline)) static inline double
rm_damage(struct rm_battle *battle, struct rm_battler *user, const struct rm_usable *usable,
          struct rm_battler *target, bool critical)
{
    double base = rm_base_damage(battle, user, usable, target);
    double damage = base * rm_action_element_rate(battle, user, usable, target);

    if (usable->hit_type == RM_PHYSICAL)
        damage *= target->stats[RM_PDR];
    else if (usable->hit_type == RM_MAGICAL)
        damage *= target->stats[RM_MDR];
    if (base < 0)
        damage *= target->stats[RM_REC];
    if (critical)
        damage *= rm_game(battle)->house.critical_multiplier;
    damage = rm_vary(battle, damage, usable->variance);
    if (rm_is_guarding(target) && damage > 0)
        damage /= 2 * target->stats[RM_GRD];
    return rm_round(damage);
}

#endif
