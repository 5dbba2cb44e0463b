#include "core/rpgmaker/skilled/estimate.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/odds/odds.h"

#include <stdlib.h>

/* In turns: how long a state without an end is taken to last, and how much of one is left. */
#define ENDLESS 30.0
#define LEFT_TO_RUN 0.47
/* An action this quick comes before all others, so what it adds counts for its whole turn. */
#define FIRST_SPEED 500.0
/* A counter-attack costs about this share of the user's HP. */
#define COUNTER_COST 0.12
/* Damage usually stays within this share of its variance. */
#define USUAL_SPREAD 0.56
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

/* How far from its mean the damage usually lies, as a share of it. */
static double spread_of(const struct rm_usable *usable)
{
    return USUAL_SPREAD * rm_clamp(usable->variance / 100, 0, 1);
}

static void sum_up(const struct rm_game *game, const struct rm_usable *usable, struct rm_blow *blow)
{
    double extra = blow->critical > 0 ? game->house.critical_multiplier - 1 : 0;

    blow->loss =
        blow->repeats * blow->hit * (blow->damage * (1 + blow->critical * extra) - blow->effect_hp);
    blow->peak =
        blow->repeats * (blow->damage * (1 + extra) * (1 + spread_of(usable)) - blow->effect_hp);
}

static struct rm_blow blow_of(const struct rm_game *game, const struct rm_usable *usable,
                              const struct rm_odds *odds)
{
    struct rm_blow blow = { odds->hit, odds->critical, bounded(odds->repeats),
                            .effect_hp = bounded(odds->hp) };

    if (usable->affects_hp)
        blow.damage = bounded(odds->critical < 1
                                  ? odds->damage.mean
                                  : odds->critical_damage.mean / game->house.critical_multiplier);
    sum_up(game, usable, &blow);
    return blow;
}

void rm_update_blow(struct rm_view *view, struct rm_use use, struct rm_blow *blow)
{
    blow->hit = rm_hit_chance(use.user, use.usable, use.target);
    blow->critical = rm_chance(rm_critical_chance(use.user, use.usable, use.target));
    blow->repeats = rm_clamp(rm_repeats(use.user, use.usable), 0, HUGE_AMOUNT);
    blow->damage = bounded(rm_quick_damage(view->battle, use.user, use.usable, use.target,
                                           view->setback, view->spare, &view->has_copy));
    sum_up(rm_game(view->battle), use.usable, blow);
}

static void estimate_returns(const struct rm_battler *user, const struct rm_usable *usable,
                             const struct rm_odds *odds, bool is_own_target,
                             struct rm_estimate *estimate)
{
    double hits = bounded(odds->repeats) * odds->hit;
    double damage = bounded(rm_mean_damage(odds));
    double backfire = odds->counter * COUNTER_COST * user->stats[RM_MHP] +
                      (usable->affects_hp ? odds->reflect * damage : 0);

    estimate->user_hp = hits * bounded(odds->user_hp) - bounded(odds->repeats) * backfire;
    if (usable->damage_type == RM_HP_DRAIN)
        estimate->user_hp += rm_min(estimate->blow.loss, odds->struck->stats[RM_MHP]);
    estimate->user_tp = bounded(
        hits * (floor(usable->tp_gain * user->stats[RM_TCR]) + (is_own_target ? odds->tp : 0)));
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

static struct rm_marks marks_of(const struct rm_battle *battle, const struct rm_battler *user,
                                const struct rm_usable *usable, const struct rm_odds *odds)
{
    struct rm_marks marks = { .states = rm_state_bit(RM_DEATH) };

    for (const struct rm_effect *at = usable->effects; at < usable->effects + usable->effect_count;
         at++) {
        if (at->code == RM_EFFECT_ADD_STATE && at->id == RM_ATTACK_STATES) {
            RM_EACH_TRAIT(trait, battle, user, RM_TRAIT_ATTACK_STATE)
                marks.states |= rm_state_bit(trait.at->id);
        } else if (at->code == RM_EFFECT_ADD_STATE || at->code == RM_EFFECT_REMOVE_STATE) {
            marks.states |= rm_state_bit(at->id);
        } else if (at->code >= RM_EFFECT_ADD_BUFF && at->code <= RM_EFFECT_REMOVE_DEBUFF) {
            marks.params |= UINT64_C(1) << (uint32_t)at->id % RM_PARAMS;
        }
    }
    /* What a formula does may hang on any state, and buffs show in what it did. */
    if (usable->formula_has_effects)
        marks.states = UINT64_MAX;
    for (size_t i = 0; i < odds->buff_count; i++)
        marks.params |= UINT64_C(1) << odds->buffs[i].param;
    return marks;
}

/* For a target that has only the `kept` of its states and buffs. */
static struct rm_estimate make_estimate(struct rm_view *view, struct rm_use use,
                                        struct rm_marks kept)
{
    const struct rm_usable *usable = use.usable;
    struct rm_estimate estimate = { 0 };
    struct rm_odds odds;

    rm_rest(view);
    const struct rm_battler *user = rm_rested(view, use.user);
    struct rm_battler *target = rm_rested(view, use.target);

    rm_copy_states(view, target, use.target, kept);
    rm_weigh_roughly(view->rested, user, usable, target, rm_spare(view), &odds);
    /* Working out a shift takes the rested battle for itself. */
    const struct rm_battler as_weighed = *target;
    double landing = landing_chance(&odds);

    odds.struck = &as_weighed;
    estimate.touches = marks_of(view->rested, user, usable, &odds);
    estimate.blow = blow_of(rm_game(view->battle), usable, &odds);
    estimate_returns(user, usable, &odds, user == target, &estimate);
    rm_copy_states(view, target, use.target, (struct rm_marks){ 0 });
    estimate_states(view, use.user, usable, &odds, landing, &estimate);
    estimate_buffs(view, use.user, &odds, landing, &estimate);
    if (as_weighed.dead && estimate.blow.loss < 0)
        estimate.fate = landing;
    return estimate;
}

static const struct rm_estimate *find_or_make(struct rm_view *view, struct rm_use use, uint64_t key,
                                              struct rm_marks kept)
{
    const struct rm_estimate *known = rm_cache_find(view->cache, key);

    if (USUALLY(known))
        return known;
    struct rm_estimate estimate = make_estimate(view, use, kept);

    return rm_cache_add(view->cache, key, &estimate, sizeof estimate);
}

const struct rm_estimate *rm_find_estimate(struct rm_view *view, struct rm_use use, uint64_t key)
{
    const struct rm_estimate *plain = find_or_make(view, use, key, (struct rm_marks){ 0 });
    struct rm_marks kept = plain->touches;

    if (!rm_overlap(kept, view->marks[rm_number(use.target)]))
        return plain;
    return find_or_make(view, use, rm_mix_states(key, use.target, kept), kept);
}

double rm_blow_variance(const struct rm_game *game, const struct rm_usable *usable,
                        const struct rm_blow *blow)
{
    double normal = blow->damage - blow->effect_hp;
    double critical = blow->damage * game->house.critical_multiplier - blow->effect_hp;
    double mean = blow->hit * (normal + blow->critical * (critical - normal));
    double square = (1 - blow->critical) * normal * normal + blow->critical * critical * critical;
    double spread = spread_of(usable);

    return blow->repeats * rm_max(blow->hit * square * (1 + spread * spread / 3) - mean * mean, 0);
}

/* Takes in damage that is evenly spread to `width` on either side of its mean. */
static void add_harm(struct rm_harm *harm, double chance, double mean, double width, double hp)
{
    harm->loss += chance * rm_min(mean, hp);
    harm->kill += chance * rm_clamp(0.5 + (mean - hp + 0.5) / (2 * fabs(width) + 1), 0, 1);
}

struct rm_harm rm_harm_at(const struct rm_game *game, const struct rm_usable *usable,
                          const struct rm_blow *blow, double fate, double hp)
{
    double critical = blow->damage * game->house.critical_multiplier;
    double spread = spread_of(usable);
    struct rm_harm harm = { 0 };

    if (blow->repeats == 1) {
        add_harm(&harm, blow->hit * (1 - blow->critical), blow->damage - blow->effect_hp,
                 blow->damage * spread, hp);
        if (blow->critical > 0)
            add_harm(&harm, blow->hit * blow->critical, critical - blow->effect_hp,
                     critical * spread, hp);
    } else {
        add_harm(&harm, 1, blow->loss, sqrt(3 * rm_blow_variance(game, usable, blow)), hp);
    }
    harm.loss += fate * (hp - harm.loss);
    harm.kill += fate * (1 - harm.kill);
    return harm;
}
