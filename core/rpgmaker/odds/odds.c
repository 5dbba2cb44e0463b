/* Whether a hit lands, and on whom. */
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/odds/parts.h"

static void weigh_landing(const struct rm_weighing *weighing)
{
    struct rm_odds *odds = weighing->odds;
    double unanswered = 1 - odds->counter - odds->reflect;
    double aimed = unanswered * rm_chance(rm_accuracy(weighing->user, weighing->usable));

    odds->miss = unanswered - aimed;
    odds->evade = aimed * rm_chance(rm_evasion(weighing->target, weighing->usable));
    odds->hit = aimed - odds->evade;
}

static void drop_unchanged_states(struct rm_odds *odds)
{
    size_t kept = 0;

    for (size_t i = 0; i < odds->state_count; i++) {
        if (odds->states[i].chance > 0)
            odds->states[kept++] = odds->states[i];
    }
    odds->state_count = kept;
}

static void weigh(struct rm_weighing weighing)
{
    const struct rm_usable *usable = weighing.usable;
    struct rm_odds *odds = weighing.odds;

    memset(odds, 0, offsetof(struct rm_odds, states));
    odds->exact = true;
    odds->repeats = rm_max(rm_repeats(weighing.user, usable), 0);
    odds->counter = rm_counter_chance(usable, weighing.target);
    odds->reflect = rm_reflect_chance(usable, weighing.target);
    if (!weighing.is_rough && rm_needs_cover(usable, weighing.target))
        weighing.target = rm_substitute(weighing.battle, weighing.target);
    odds->struck = weighing.target;
    if (!rm_applies(weighing.battle, usable, weighing.target))
        return;
    weigh_landing(&weighing);
    if (usable->damage_type > RM_NO_DAMAGE)
        rm_weigh_damage(&weighing);
    rm_weigh_effects(&weighing);
    drop_unchanged_states(odds);
}

void rm_weigh(const struct rm_battle *battle, const struct rm_battler *user,
              const struct rm_usable *usable, const struct rm_battler *target,
              struct rm_battle *spare, struct rm_odds *odds)
{
    weigh((struct rm_weighing){ battle, user, target, usable, spare, false, odds, 0 });
}

void rm_weigh_roughly(const struct rm_battle *battle, const struct rm_battler *user,
                      const struct rm_usable *usable, const struct rm_battler *target,
                      struct rm_battle *spare, struct rm_odds *odds)
{
    weigh((struct rm_weighing){ battle, user, target, usable, spare, true, odds, 0 });
}

static bool picks_at_random(const struct rm_usable *usable, int32_t chosen)
{
    return usable->aim & RM_AIM_RANDOM || (chosen < 0 && usable->aim & RM_AIM_CHOSEN &&
                                           usable->aim & (RM_AIM_OPPONENTS | RM_AIM_LIVING));
}

static uint64_t narrow(const struct rm_usable *usable, int32_t chosen, uint64_t suitable)
{
    if (usable->aim & RM_AIM_ALL || picks_at_random(usable, chosen))
        return suitable;
    return rm_chosen_or_first(chosen, suitable);
}

static uint64_t possible_friends(const struct rm_battle *battle, const struct rm_battler *user,
                                 const struct rm_usable *usable, int32_t chosen)
{
    const struct rm_side *side = rm_friends(battle, user);

    if (usable->aim & RM_AIM_USER)
        return user->index >= 0 ? UINT64_C(1) << user->index : 0;
    if (usable->aim & RM_AIM_LIVING)
        return narrow(usable, chosen, side->alive);
    if (usable->aim & RM_AIM_DEAD)
        return narrow(usable, chosen, rm_dead_members(battle, side));
    if (usable->aim & RM_AIM_ALL)
        return side->alive | rm_dead_members(battle, side);
    return rm_find_member(battle, side, chosen) ? UINT64_C(1) << chosen : 0;
}

struct rm_targets rm_possible_targets(const struct rm_battle *battle, const struct rm_battler *user,
                                      const struct rm_usable *usable, int32_t chosen)
{
    struct rm_targets targets = { 0 };

    if (usable->aim & RM_AIM_OPPONENTS)
        targets.opponents = narrow(usable, chosen, rm_opponents(battle, user)->alive);
    if (usable->aim & RM_AIM_FRIENDS)
        targets.friends = possible_friends(battle, user, usable, chosen);
    return targets;
}

double rm_target_share(const struct rm_battle *battle, const struct rm_usable *usable,
                       const struct rm_battler *target, int32_t chosen)
{
    if (!picks_at_random(usable, chosen))
        return 1;
    const struct rm_side *side = rm_friends(battle, target);
    double picks = usable->aim & RM_AIM_RANDOM ? rm_random_picks(usable) : 1;
    double total = 0;

    EACH_BIT(index, side->alive)
        total += rm_member(battle, side, index)->stats[RM_TGR];
    if (total > 0)
        return picks * target->stats[RM_TGR] / total;
    return side->alive && target->index == lowest_bit(side->alive) ? picks : 0;
}
