#include "core/rpgmaker/skilled/estimate.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/odds/odds.h"

#include <stdlib.h>

/* In turns: how long a state without an end is taken to last, and how much of one is left. */
#define ENDLESS 30.0
#define LEFT_TO_RUN 0.6
/* An action this quick comes before all others, so what it adds counts for its whole turn. */
#define FIRST_SPEED 500.0
/* A counter-attack costs about this share of the user's HP. */
#define COUNTER_COST 0.1
/* More than any battler has, and small enough to square. */
#define HUGE_AMOUNT 1e12

static double bounded(double amount)
{
    return isnan(amount) ? 0 : rm_clamp(amount, -HUGE_AMOUNT, HUGE_AMOUNT);
}

static double state_turns(const struct rm_battle *battle, const struct rm_usable *usable,
                          const struct rm_battler *who, int32_t id)
{
    const struct rm_state *state = &rm_game(battle)->states[id];
    double turns = (state->min_turns + rm_max(state->max_turns, state->min_turns)) / 2;

    if (state->timing == RM_AFTER_ACTIONS)
        turns += 0.5;
    else if (state->timing == RM_AFTER_TURN)
        turns -= usable->speed < FIRST_SPEED && !battle->timed ? 0.5 : 0;
    else
        turns = ENDLESS;
    if (state->ends_by_damage && state->damage_chance > 0) {
        double hits = (double)rm_opponents(battle, who)->count / rm_friends(battle, who)->count;

        turns = rm_min(turns, 100 / state->damage_chance / hits);
    }
    return rm_clamp(turns, 0.25, ENDLESS);
}

static double size_of(const struct rm_shift *shift, double max_hp)
{
    return fabs(shift->offence) + fabs(shift->exposure) + 10 * fabs(shift->regeneration) / max_hp;
}

/* The turns of the sum are those of its parts, by their size. */
static void add_lasting(struct rm_lasting *sum, double max_hp, struct rm_shift shift, double weight,
                        double turns)
{
    double old_size = size_of(&sum->shift, max_hp);
    double size = fabs(weight) * size_of(&shift, max_hp);

    if (!(size > 0))
        return;
    sum->turns = (sum->turns * old_size + turns * size) / (old_size + size);
    sum->shift.offence += weight * shift.offence;
    sum->shift.exposure += weight * shift.exposure;
    sum->shift.regeneration += weight * shift.regeneration;
}

static void estimate_states(struct rm_view *view, const struct rm_battler *user,
                            const struct rm_usable *usable, const struct rm_odds *odds,
                            double landing, struct rm_estimate *estimate)
{
    for (const struct rm_state_odds *at = odds->states; at < odds->states + odds->state_count;
         at++) {
        const struct rm_battler *who = at->on_user ? user : odds->struck;
        double chance = landing * rm_min(at->chance, 1);

        if (at->state == RM_DEATH) {
            estimate->fate += at->on_user ? 0 : chance; /* The user's is in `user_hp`. */
        } else {
            double turns = state_turns(view->battle, usable, who, at->state);

            add_lasting(at->on_user ? &estimate->on_user : &estimate->on_target,
                        odds->struck->stats[RM_MHP], rm_shift_by_state(view, who, at->state),
                        at->removes ? -chance : chance, at->removes ? turns * LEFT_TO_RUN : turns);
        }
    }
}

static void estimate_buffs(struct rm_view *view, const struct rm_battler *user,
                           const struct rm_odds *odds, double landing, struct rm_estimate *estimate)
{
    for (const struct rm_buff_odds *at = odds->buffs; at < odds->buffs + odds->buff_count; at++) {
        const struct rm_battler *who = at->on_user ? user : odds->struck;
        bool undoes = !at->on_user && who->buffs[at->param] * at->change < 0;

        add_lasting(
            at->on_user ? &estimate->on_user : &estimate->on_target, odds->struck->stats[RM_MHP],
            rm_shift_by_buff(view, who, at->param, at->change > 0 ? 1 : -1),
            landing * at->chance * abs(at->change), undoes ? 2 : rm_clamp(at->turns, 1, ENDLESS));
    }
}

/* Damage is spread about as widely as this share of its full range. */
#define USUAL_SPREAD 0.35

/* `blows` are those of one hit. */
static void sum_blows(struct rm_estimate *estimate, double repeats)
{
    struct rm_blow *blows = estimate->blows;
    double mean = 0;
    double square = 0;

    for (const struct rm_blow *at = blows; at < blows + 2; at++) {
        mean += at->chance * at->mean;
        square += at->chance * (at->mean * at->mean + at->width * at->width / 3);
    }
    estimate->loss = repeats * mean;
    estimate->variance = repeats * rm_max(square - mean * mean, 0);
    if (repeats != 1) {
        blows[0] = (struct rm_blow){ 1, estimate->loss, sqrt(3 * estimate->variance) };
        blows[1] = (struct rm_blow){ 0 };
    }
    estimate->peak = rm_max(blows[0].mean + blows[0].width, blows[1].mean + blows[1].width);
}

static struct rm_blow blow_of(const struct rm_usable *usable, const struct rm_odds *odds,
                              const struct rm_range *range, double share)
{
    struct rm_blow blow = { odds->hit * share, -bounded(odds->hp), 0 };

    if (usable->affects_hp) {
        blow.mean += bounded(range->mean);
        blow.width = USUAL_SPREAD * bounded(range->most - range->least);
    }
    return blow;
}

static void estimate_loss(const struct rm_usable *usable, const struct rm_odds *odds,
                          struct rm_estimate *estimate)
{
    estimate->effect_hp = bounded(odds->hp);
    estimate->openness = odds->hit > 0 ? odds->hit / (odds->hit + odds->evade) *
                                             (odds->hit + odds->evade + odds->miss)
                                       : 0;
    estimate->blows[0] = blow_of(usable, odds, &odds->damage, 1 - odds->critical);
    estimate->blows[1] = blow_of(usable, odds, &odds->critical_damage, odds->critical);
    sum_blows(estimate, bounded(odds->repeats));
}

static void estimate_returns(const struct rm_battler *user, const struct rm_usable *usable,
                             const struct rm_odds *odds, struct rm_estimate *estimate)
{
    double hits = bounded(odds->repeats) * odds->hit;
    double damage = bounded(rm_mean_damage(odds));
    double backfire = odds->counter * COUNTER_COST * user->stats[RM_MHP] +
                      (usable->affects_hp ? odds->reflect * damage : 0);

    estimate->user_hp = hits * bounded(odds->user_hp) - bounded(odds->repeats) * backfire;
    if (usable->damage_type == RM_HP_DRAIN)
        estimate->user_hp += rm_min(estimate->loss, odds->struck->stats[RM_MHP]);
    estimate->user_tp = bounded(hits * (floor(usable->tp_gain * user->stats[RM_TCR]) +
                                        (odds->struck == user ? odds->tp : 0)));
    estimate->mp = hits * (bounded(odds->mp) - (usable->affects_hp ? 0 : damage));
}

/* The chance that any of the hits lands. */
static double landing_chance(const struct rm_odds *odds)
{
    double failure = 1;

    for (int hit = 0; hit < 8 && hit < odds->repeats; hit++)
        failure *= 1 - odds->hit;
    return 1 - failure;
}

const struct rm_estimate *rm_add_estimate(struct rm_view *view, uint64_t key,
                                          const struct rm_battler *user,
                                          const struct rm_usable *usable,
                                          const struct rm_battler *target)
{
    struct rm_estimate estimate = { 0 };
    struct rm_odds odds;

    rm_rest(view, target);
    const struct rm_battler *rested_user = rm_rested(view, user);

    rm_weigh_roughly(view->rested, rested_user, usable, rm_rested(view, target), rm_spare(view),
                     &odds);
    double landing = landing_chance(&odds);

    estimate_loss(usable, &odds, &estimate);
    estimate_returns(rested_user, usable, &odds, &estimate);
    /* These two use the rested battle for their own ends. */
    odds.struck = target;
    estimate_states(view, user, usable, &odds, landing, &estimate);
    estimate_buffs(view, user, &odds, landing, &estimate);
    if (target->dead && estimate.loss < 0)
        estimate.fate = landing;
    return rm_cache_add(view->cache, key, &estimate, sizeof estimate);
}

void rm_update_loss(struct rm_view *view, const struct rm_battler *user,
                    const struct rm_usable *usable, const struct rm_battler *target,
                    struct rm_estimate *estimate)
{
    const struct rm_battle *battle = view->battle;
    double damage =
        bounded(rm_quick_damage(battle, user, usable, target, view->spare, &view->has_copy));
    double critical = rm_chance(rm_critical_chance(user, usable, target));
    double hit = estimate->openness * rm_chance(rm_accuracy(user, usable));
    double width = USUAL_SPREAD * fabs(damage) * usable->variance / 50;
    double times = rm_game(battle)->house.critical_multiplier;

    estimate->blows[0] =
        (struct rm_blow){ hit * (1 - critical), damage - estimate->effect_hp, width };
    estimate->blows[1] =
        critical > 0 ? (struct rm_blow){ hit * critical, times * damage - estimate->effect_hp,
                                         times * width }
                     : (struct rm_blow){ 0 };
    sum_blows(estimate, rm_clamp(rm_repeats(user, usable), 0, HUGE_AMOUNT));
}

struct rm_harm rm_harm_at(const struct rm_estimate *estimate, double hp)
{
    struct rm_harm harm = { 0 };

    for (const struct rm_blow *at = estimate->blows; at < estimate->blows + 2; at++) {
        harm.loss += at->chance * rm_min(at->mean, hp);
        harm.kill += at->chance * rm_clamp(0.5 + (at->mean - hp + 0.5) / (2 * at->width + 1), 0, 1);
    }
    harm.loss += estimate->fate * (hp - harm.loss);
    harm.kill += estimate->fate * (1 - harm.kill);
    return harm;
}
