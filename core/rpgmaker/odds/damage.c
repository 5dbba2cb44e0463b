/* The range of a hit's damage. A formula that draws is sampled; the variance never is. */
#include "core/rpgmaker/actions/damage.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/odds/parts.h"

enum { SAMPLES = 256, ROUGH_SAMPLES = 4, EXTREME_ROLLS = 16 };

/* One run of the formula. */
struct sample {
    bool critical;
    double weight; /* Its share of all hits. */
    const uint32_t *rolls;
    size_t roll_count;
};

/* The chance that two rolls from 0 to `width`, less `width`, come to `least` or more. */
static double deviates_by(double least, double width)
{
    double needed = ceil(least);
    double tail = needed > 0 ? width - needed + 1 : width + needed;
    double share = tail > 0 ? tail * (tail + 1) / 2 / ((width + 1) * (width + 1)) : 0;

    return needed > 0 ? share : 1 - share;
}

/* Takes in one value of the damage before variance. */
static void add_damage(struct rm_weighing *weighing, const struct sample *sample,
                       const struct rm_battler *target, double damage)
{
    struct rm_odds *odds = weighing->odds;
    struct rm_range *range = sample->critical ? &odds->critical_damage : &odds->damage;
    double width = floor(rm_max(fabs(damage) * weighing->usable->variance / 100, 0));
    double guard = rm_is_guarding(target) ? 2 * target->stats[RM_GRD] : 1;

    range->least = rm_min(range->least, rm_guarded(target, damage - width));
    range->most = rm_max(range->most, rm_guarded(target, damage + width));
    if (sample->weight == 0)
        return;
    range->mean += sample->weight * rm_guarded(target, damage);
    if (weighing->is_rough || !weighing->usable->affects_hp)
        return;
    weighing->wounding += sample->weight * deviates_by(0.5 * guard - damage, width);
    if (target->hp > 0 && !rm_resists(weighing->battle, weighing->target, RM_DEATH))
        odds->kill +=
            sample->weight * deviates_by((ceil(target->hp) - 0.5) * guard - damage, width);
}

static void add_state_changes(const struct rm_weighing *weighing, const struct rm_battler *who,
                              const struct rm_battler *one, const struct rm_battler *other,
                              double weight)
{
    for (size_t i = 0; i < one->state_count; i++) {
        int32_t state = one->states[i].id;
        struct rm_state_odds *entry =
            rm_find_state(other, state) ? NULL : rm_list_state(weighing, who, state);

        if (entry)
            entry->chance += weight;
    }
}

static void add_buff_change(struct rm_odds *odds, struct rm_buff_odds change)
{
    for (struct rm_buff_odds *at = odds->buffs; at < odds->buffs + odds->buff_count; at++) {
        if (at->param == change.param && at->on_user == change.on_user &&
            at->change == change.change) {
            at->chance += change.chance;
            return;
        }
    }
    rm_list_buff(odds, change);
}

/* Compares a battler with what the formula has left of it. */
static void add_side_effects(const struct rm_weighing *weighing, const struct rm_battler *who,
                             double weight)
{
    const struct rm_battler *after = rm_battler(weighing->spare, who->ref);
    struct rm_odds *odds = weighing->odds;
    bool on_user = who != weighing->target;

    *(on_user ? &odds->user_hp : &odds->hp) += weight * (after->hp - who->hp);
    if (who != weighing->user) {
        odds->mp += weight * (after->mp - who->mp);
        odds->tp += weight * (after->tp - who->tp);
    }
    add_state_changes(weighing, who, who, after, weight);
    add_state_changes(weighing, who, after, who, weight);
    for (int32_t param = 0; param < RM_PARAMS; param++) {
        int change = after->buffs[param] - who->buffs[param];

        if (change)
            add_buff_change(odds, (struct rm_buff_odds){ param, on_user, change,
                                                         after->buff_turns[param], weight });
    }
}

static void load_rolls(struct rm_battle *spare, const uint32_t *rolls, size_t count)
{
    /* Any words will do for the later rolls, as long as they follow from the first. */
    spare->base.rng =
        (struct rng){ { *rolls, 0x9e3779b9, 0x85ebca6b * *rolls, 0xc2b2ae35 }, 0, rolls, count };
    spare->sink = NULL;
    rm_note_progress(spare);
}

/* Brings the spare to the moment at which the engine runs the formula: the cost is paid. */
static void stage(const struct rm_weighing *weighing, const struct sample *sample)
{
    struct rm_battle *spare = weighing->spare;
    struct rm_battler *user = rm_battler(spare, weighing->user->ref);
    struct rm_battler *target = rm_battler(spare, weighing->target->ref);

    rm_copy_battle(spare, weighing->battle);
    load_rolls(spare, sample->rolls, sample->roll_count);
    spare->subject = spare->running.user = user->ref;
    spare->running.action = (struct rm_action){ weighing->usable, .target = target->index };
    rm_pay(spare, user, weighing->usable);
    rm_clear_result(user);
    target->result = (struct rm_result){ .used = true, .critical = sample->critical };
}

static double run_staged(const struct rm_weighing *weighing, const struct sample *sample)
{
    struct rm_battle *spare = weighing->spare;

    stage(weighing, sample);
    return rm_rated_damage(spare, rm_battler(spare, weighing->user->ref), weighing->usable,
                           rm_battler(spare, weighing->target->ref), sample->critical);
}

static void take_run(struct rm_weighing *weighing, const struct sample *sample, double damage)
{
    add_damage(weighing, sample, rm_battler(weighing->spare, weighing->target->ref), damage);
    if (!weighing->usable->formula_has_effects || sample->weight == 0)
        return;
    add_side_effects(weighing, weighing->target, sample->weight);
    if (weighing->user != weighing->target)
        add_side_effects(weighing, weighing->user, sample->weight);
}

/* The lowest and the highest rolls, which only widen the range. */
static void take_extremes(struct rm_weighing *weighing, bool critical)
{
    uint32_t rolls[EXTREME_ROLLS];
    struct sample sample = { critical, 0, rolls, EXTREME_ROLLS };

    for (int byte = 0; byte <= UINT8_MAX; byte += UINT8_MAX) {
        memset(rolls, byte, sizeof rolls);
        take_run(weighing, &sample, run_staged(weighing, &sample));
    }
}

/* The first roll of each sample is the middle of an equal share of all rolls. */
static void take_samples(struct rm_weighing *weighing, bool critical, double weight)
{
    uint32_t count = weighing->is_rough ? ROUGH_SAMPLES : SAMPLES;
    uint32_t stride = UINT32_MAX / count + 1;
    uint32_t roll = stride / 2;
    struct sample sample = { critical, weight, &roll, 1 };
    double damage = run_staged(weighing, &sample);

    if (!weighing->spare->base.rng.draws) {
        take_run(weighing, &sample, damage);
        return;
    }
    weighing->odds->exact = false;
    sample.weight /= count;
    take_run(weighing, &sample, damage);
    while (--count) {
        roll += stride;
        take_run(weighing, &sample, run_staged(weighing, &sample));
    }
    if (!weighing->is_rough)
        take_extremes(weighing, critical);
}

/* For a formula that writes nothing. */
static double run_in_place(const struct rm_battle *battle, const struct rm_battler *user,
                           const struct rm_usable *usable, const struct rm_battler *target,
                           bool critical)
{
    return rm_rated_damage(rm_at(battle, 0), rm_at(user, 0), usable, rm_at(target, 0), critical);
}

static void weigh_range(struct rm_weighing *weighing, bool critical, double weight)
{
    struct rm_range *range = critical ? &weighing->odds->critical_damage : &weighing->odds->damage;

    if (weight == 0)
        return;
    *range = (struct rm_range){ INFINITY, 0, -INFINITY };
    if (rm_formula_avoids(weighing->usable, RM_READS_CHANGES | RM_READS_ROLLS)) {
        double damage = run_in_place(weighing->battle, weighing->user, weighing->usable,
                                     weighing->target, critical);

        add_damage(weighing, &(struct sample){ critical, weight, NULL, 0 }, weighing->target,
                   damage);
    } else {
        take_samples(weighing, critical, weight);
    }
    range->mean /= weight;
}

void rm_weigh_damage(struct rm_weighing *weighing)
{
    struct rm_odds *odds = weighing->odds;

    odds->critical =
        rm_chance(rm_critical_chance(weighing->user, weighing->usable, weighing->target));
    weigh_range(weighing, false, 1 - odds->critical);
    weigh_range(weighing, true, odds->critical);
}

double rm_quick_damage(const struct rm_battle *battle, const struct rm_battler *user,
                       const struct rm_usable *usable, const struct rm_battler *target,
                       double setback, struct rm_battle *spare, bool *has_copy)
{
    if (USUALLY(rm_formula_avoids(usable, RM_READS_ROLLS | (setback > 0 ? RM_READS_CHANGES : 0))))
        return rm_guarded(target, run_in_place(battle, user, usable, target, false));
    uint32_t stride = UINT32_MAX / ROUGH_SAMPLES + 1;
    struct rm_battler *copy = rm_battler(spare, user->ref);
    uint32_t count = 0;
    double sum = 0;

    do {
        uint32_t roll = stride / 2 + count * stride;

        if (!*has_copy)
            rm_copy_battle(spare, battle);
        load_rolls(spare, &roll, 1);
        copy->hp = rm_max(user->hp - setback, rm_min(user->hp, 1));
        sum += rm_rated_damage(spare, copy, usable, rm_battler(spare, target->ref), false);
        copy->hp = user->hp;
        *has_copy = !usable->formula_has_effects && !spare->base.fault;
    } while (++count < ROUGH_SAMPLES && spare->base.rng.draws);
    return rm_guarded(target, sum / count);
}
