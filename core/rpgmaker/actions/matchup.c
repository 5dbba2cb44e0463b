#include "core/rpgmaker/actions/matchup.h"

#include "core/rpgmaker/actions/action.h"

/* How many outputs of the generator are below a chance. */
static uint64_t outputs_below(double chance)
{
    double share = chance > 0 ? rm_min(chance, 1) * 0x1p32 : 0;
    int64_t whole = (int64_t)share;

    return (uint64_t)(whole + ((double)whole < share));
}

/* Adding a deviation may round the sum's last bits, which matters only just beside a half. */
static bool rounds_before_variance(double damage)
{
    double from_half = fabs(damage - rm_floor(damage) - 0.5);

    return rm_is_within(damage, 1e8) && (from_half == 0 || from_half > 1e-6);
}

OUT_OF_LINE bool rm_work_out_matchup(struct rm_battle *battle, struct rm_battler *user,
                                     const struct rm_usable *skill, struct rm_battler *target,
                                     struct rm_matchup *matchup)
{
    uint64_t hits = outputs_below(rm_accuracy(user, skill));
    uint64_t evasions = outputs_below(rm_evasion(target, skill));
    uint64_t criticals = outputs_below(rm_critical_chance(user, skill, target));
    double damage = rm_rated_damage(battle, user, skill, target, false);
    double spread = fabs(damage) * skill->variance;

    if (!hits || evasions > UINT32_MAX || criticals > UINT32_MAX ||
        !rounds_before_variance(damage) || !rm_is_modest(spread))
        return false;
    *matchup = (struct rm_matchup){
        .key = rm_matchup_key(user, skill, target),
        .last_hit = (uint32_t)(hits - 1),
        .first_unevaded = (uint32_t)evasions,
        .first_uncritical = (uint32_t)criticals,
        .damage = (uint32_t)rm_round(damage),
        .amplitude = rm_amplitude(spread),
    };
    return true;
}
