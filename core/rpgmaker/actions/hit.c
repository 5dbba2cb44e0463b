/* One hit of a skill or an item: whether it lands, and what its damage does. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/actions/matchup.h"

/* For accuracy, evasion, a critical hit, and two for the variance. */
enum { MOST_ROLLS = 5 };

struct hit {
    struct rm_battle *battle;
    struct rm_battler *user, *target, *drainer;
    const struct rm_usable *usable;
    const struct rm_matchup *matchup; /* NULL unless its figures and its rolls are known already. */
};

static INLINED bool rolls_miss(const struct hit *hit)
{
    if (hit->matchup)
        return rng_take(&hit->battle->base.rng) > hit->matchup->last_hit;
    return rm_random(hit->battle) >= rm_accuracy(hit->user, hit->usable);
}

static INLINED bool rolls_evasion(const struct hit *hit)
{
    if (hit->matchup)
        return rng_take(&hit->battle->base.rng) < hit->matchup->first_unevaded;
    return rm_random(hit->battle) < rm_evasion(hit->target, hit->usable);
}

static INLINED bool rolls_critical(const struct hit *hit)
{
    if (hit->matchup)
        return rng_take(&hit->battle->base.rng) < hit->matchup->first_uncritical;
    return rm_random(hit->battle) < rm_critical_chance(hit->user, hit->usable, hit->target);
}

OUT_OF_LINE static double work_out_damage(struct rm_battle *battle, struct rm_battler *user,
                                          const struct rm_usable *usable, struct rm_battler *target,
                                          bool is_critical)
{
    target->result.critical = is_critical;
    double damage = rm_damage(battle, user, usable, target, is_critical);

    if (SELDOM(target->result.critical) && damage == 0)
        target->result.critical = false;
    return damage;
}

static INLINED double roll_damage(const struct hit *hit)
{
    bool is_critical = rolls_critical(hit);

    if (!hit->matchup || SELDOM(is_critical || rm_has_flag(hit->target, RM_GUARDING)))
        return work_out_damage(hit->battle, hit->user, hit->usable, hit->target, is_critical);
    uint32_t first = rng_take(&hit->battle->base.rng);

    return (double)rm_matchup_damage(hit->matchup, first, rng_take(&hit->battle->base.rng));
}

static INLINED void take_hp(const struct hit *hit, double damage)
{
    struct rm_battle *battle = hit->battle;
    struct rm_battler *target = hit->target;

    rm_shift_hp(target, -damage);
    rm_emit(battle, .type = (damage != 0 ? damage : hit->usable->sign) < 0 ? EVENT_HEAL : EVENT_HIT,
            .source = rm_who(hit->user), .target = rm_who(target), .row = hit->usable->row,
            .amount = fabs(damage), .detail = target->result.critical ? "critical" : NULL);
    if (SELDOM(!(target->is_settled & target->alive) || !rm_has_living_hp(target)))
        rm_refresh(battle, target);
    if (USUALLY(damage > 0)) {
        rm_end_states(battle, target, RM_ENDS_BY_DAMAGE);
        rm_set_tp(battle, target, target->tp + rm_tp_from_damage(target, damage));
    }
}

static INLINED void deal_damage(const struct hit *hit, int32_t type, double damage)
{
    struct rm_battler *target = hit->target;

    if (USUALLY(type == RM_HP_DAMAGE || type == RM_HP_RECOVER || type == RM_HP_DRAIN)) {
        damage = SELDOM(type == RM_HP_DRAIN) ? rm_min(damage, target->hp) : damage;
        take_hp(hit, damage);
    } else if (type <= RM_MP_DRAIN) {
        damage = type == RM_MP_RECOVER ? damage : rm_min(damage, target->mp);
        rm_gain_mp(hit->battle, target, -damage);
    }
    if (SELDOM(type == RM_HP_DRAIN))
        rm_gain_hp(hit->battle, hit->drainer, damage);
    else if (SELDOM(type == RM_MP_DRAIN))
        rm_gain_mp(hit->battle, hit->drainer, damage);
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
static INLINED bool lands(const struct hit *hit)
{
    struct rm_result *result = &hit->target->result;

    if (!hit->matchup && SELDOM(!rm_applies(hit->battle, hit->usable, hit->target))) {
        result->evaded = rolls_evasion(hit);
        return false;
    }
    result->used = true;
    if (SELDOM(rolls_miss(hit)))
        result->missed = true;
    else if (SELDOM(rolls_evasion(hit)))
        result->evaded = true;
    else
        return true;
    rm_emit(hit->battle, .type = EVENT_MISS, .source = rm_who(hit->user),
            .target = rm_who(hit->target), .row = hit->usable->row,
            .detail = result->evaded ? "evaded" : NULL);
    return false;
}

static INLINED void land(const struct hit *hit)
{
    struct rm_battler *user = hit->user;
    int32_t type = hit->matchup ? RM_HP_DAMAGE : hit->usable->damage_type;

    if (USUALLY(type > RM_NO_DAMAGE))
        deal_damage(hit, type, roll_damage(hit));
    if (SELDOM(rm_has_effects(user, hit->usable)))
        rm_apply_effects(hit->battle, user, hit->usable, hit->target);
    rm_set_tp(hit->battle, user, user->tp + rm_tp_gain(user, hit->usable));
}

static INLINED void apply(const struct hit *hit)
{
    rm_clear_result(hit->user);
    rm_clear_result(hit->target);
    if (lands(hit))
        land(hit);
    rm_note_target(hit->battle, hit->target);
}

OUT_OF_LINE void rm_apply(struct rm_battle *battle, struct rm_battler *user,
                          const struct rm_usable *usable, struct rm_battler *target,
                          struct rm_battler *drainer)
{
    apply(&(struct hit){ battle, user, target, drainer, usable, NULL });
}

INLINED bool rm_apply_matchup(struct rm_battle *battle, struct rm_battler *user,
                              const struct rm_usable *usable, struct rm_battler *target)
{
    if (SELDOM(!usable->is_steady || rng_ahead(&battle->base.rng) < MOST_ROLLS ||
               !rm_can_match(user, target)))
        return false;
    const struct rm_matchup *matchup = rm_find_matchup(battle, user, usable, target);

    if (USUALLY(matchup))
        apply(&(struct hit){ battle, user, target, NULL, usable, matchup });
    return matchup;
}
