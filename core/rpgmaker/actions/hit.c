/* One hit of a skill or an item: whether it lands, and what its damage does. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/actions/damage.h"

static INLINED void suffer(struct rm_battle *battle, struct rm_battler *target, double damage)
{
    rm_end_states(battle, target, RM_ENDS_BY_DAMAGE);
    /* It has just been refreshed, so as a rule only its TP can be out of bounds. */
    target->tp = rm_clamp(target->tp + rm_tp_from_damage(target, damage), 0, RM_MAX_TP);
    if (SELDOM(isnan(target->tp)))
        rm_unsettle(target);
    if (SELDOM(target->recheck_states | target->recheck_gear))
        rm_refresh_fully(battle, target);
}

static INLINED void take_hp(struct rm_battle *battle, const struct rm_battler *user,
                            const struct rm_usable *usable, struct rm_battler *target,
                            double damage)
{
    rm_shift_hp(target, -damage);
    rm_emit(battle, .type = (damage != 0 ? damage : usable->sign) < 0 ? EVENT_HEAL : EVENT_HIT,
            .source = rm_who(user), .target = rm_who(target), .row = usable->row,
            .amount = fabs(damage), .detail = target->result.critical ? "critical" : NULL);
    if (SELDOM(!target->is_plain || !rm_has_living_hp(target)))
        rm_refresh(battle, target);
    if (USUALLY(damage > 0))
        suffer(battle, target, damage);
}

static INLINED double roll_damage(struct rm_battle *battle, struct rm_battler *user,
                                  const struct rm_usable *usable, struct rm_battler *target)
{
    target->result.critical = rm_random(battle) < rm_critical_chance(user, usable, target);
    double damage = rm_damage(battle, user, usable, target, target->result.critical);

    if (SELDOM(target->result.critical) && damage == 0)
        target->result.critical = false;
    return damage;
}

static INLINED void deal_damage(struct rm_battle *battle, struct rm_battler *user,
                                const struct rm_usable *usable, struct rm_battler *target,
                                struct rm_battler *drainer, double damage)
{
    if (USUALLY(usable->affects_hp)) {
        damage = SELDOM(usable->damage_type == RM_HP_DRAIN) ? rm_min(damage, target->hp) : damage;
        take_hp(battle, user, usable, target, damage);
    } else if (usable->damage_type <= RM_MP_DRAIN) {
        damage = usable->damage_type == RM_MP_RECOVER ? damage : rm_min(damage, target->mp);
        rm_gain_mp(battle, target, -damage);
    }
    if (USUALLY(usable->damage_type < RM_HP_DRAIN))
        return;
    if (usable->damage_type == RM_HP_DRAIN)
        rm_gain_hp(battle, drainer, damage);
    else if (usable->damage_type == RM_MP_DRAIN)
        rm_gain_mp(battle, drainer, damage);
}

static INLINED bool suits_life(const struct rm_battle *battle, const struct rm_usable *usable,
                               const struct rm_battler *target)
{
    if (USUALLY(rm_is_alive(target)))
        return !(usable->aim & RM_AIM_DEAD);
    /* MV asks only whether the target is dead, so it also hits one that is hidden. */
    if (usable->aim & RM_AIM_DEAD || !battle->mz)
        return rm_is_dead(target) == !!(usable->aim & RM_AIM_DEAD);
    return !(usable->aim & (RM_AIM_OPPONENTS | RM_AIM_LIVING));
}

OUT_OF_LINE static bool helps_on_map(const struct rm_battle *battle, const struct rm_usable *usable,
                                     const struct rm_battler *target)
{
    if ((usable->damage_type == RM_HP_RECOVER && target->hp < target->stats[RM_MHP]) ||
        (usable->damage_type == RM_MP_RECOVER && target->mp < target->stats[RM_MMP]))
        return true;
    for (size_t i = 0; i < usable->effect_count; i++) {
        if (rm_effect_matters(battle, target, &usable->effects[i]))
            return true;
    }
    return false;
}

INLINED bool rm_applies(const struct rm_battle *battle, const struct rm_usable *usable,
                        const struct rm_battler *target)
{
    return suits_life(battle, usable, target) &&
           (battle->in_battle || helps_on_map(battle, usable, target));
}

/* MV gives up if the first substitute is the target itself. MZ looks for another. */
struct rm_battler *rm_substitute(const struct rm_battle *battle, const struct rm_battler *target)
{
    RM_EACH_MEMBER(friend, battle, rm_friends(battle, target)) {
        if (rm_has_flag(friend, RM_SUBSTITUTE) && rm_can_move(friend) &&
            (friend != target || !battle->mz))
            return friend;
    }
    return rm_battler(battle, target->ref);
}

/* The roll to evade is spent even on a target that the hit does not apply to. */
static INLINED bool lands(struct rm_battle *battle, const struct rm_battler *user,
                          const struct rm_usable *usable, struct rm_battler *target)
{
    struct rm_result *result = &target->result;
    double accuracy = rm_accuracy(user, usable);
    double evasion = rm_evasion(target, usable);

    if (SELDOM(!rm_applies(battle, usable, target))) {
        result->evaded = rm_random(battle) < evasion;
        return false;
    }
    result->used = true;
    if (SELDOM(rm_random(battle) >= accuracy))
        result->missed = true;
    else if (SELDOM(rm_random(battle) < evasion))
        result->evaded = true;
    else
        return true;
    return false;
}

INLINED void rm_land(struct rm_battle *battle, struct rm_battler *user,
                     const struct rm_usable *usable, struct rm_battler *target,
                     struct rm_battler *drainer, const double *damage)
{
    if (USUALLY(usable->damage_type > RM_NO_DAMAGE))
        deal_damage(battle, user, usable, target, drainer,
                    damage ? *damage : roll_damage(battle, user, usable, target));
    if (rm_has_effects(user, usable))
        rm_apply_effects(battle, user, usable, target);
    rm_set_tp(battle, user, user->tp + rm_tp_gain(user, usable));
}

INLINED void rm_apply(struct rm_battle *battle, struct rm_battler *user,
                      const struct rm_usable *usable, struct rm_battler *target,
                      struct rm_battler *drainer)
{
    rm_clear_result(user);
    rm_clear_result(target);
    if (lands(battle, user, usable, target))
        rm_land(battle, user, usable, target, drainer, NULL);
    else if (target->result.used)
        rm_emit(battle, .type = EVENT_MISS, .source = rm_who(user), .target = rm_who(target),
                .row = usable->row, .detail = target->result.evaded ? "evaded" : NULL);
    rm_note_target(battle, target);
}
