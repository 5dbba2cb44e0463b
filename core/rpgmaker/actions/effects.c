/* The list of effects on a skill or an item. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"

enum { ESCAPE = 0 };

struct hit {
    struct rm_battle *battle;
    struct rm_battler *user, *target;
    const struct rm_usable *usable;
};

#define FIGURES(hit) (&(struct rm_hit){ (hit)->battle, (hit)->user, (hit)->target, (hit)->usable })

double rm_recovery(const struct rm_hit *hit, const struct rm_effect *effect)
{
    enum rm_stat pool = effect->code == RM_EFFECT_RECOVER_HP ? RM_MHP : RM_MMP;
    const double *stats = hit->target->stats;
    double amount = (stats[pool] * effect->value1 + effect->value2) * stats[RM_REC];

    if (hit->usable->row.table == TABLE_ITEMS)
        amount *= hit->user->stats[RM_PHA];
    return floor(amount);
}

double rm_state_chance(const struct rm_hit *hit, int32_t state, double base)
{
    if (hit->usable->hit_type == RM_CERTAIN)
        return base;
    return base * rm_state_rate(hit->battle, hit->target, state) *
           rm_luck_rate(hit->user, hit->target);
}

double rm_attack_state_chance(const struct rm_hit *hit, int32_t state, double base)
{
    return base * rm_state_rate(hit->battle, hit->target, state) *
           rm_trait_sum(hit->battle, hit->user, RM_TRAIT_ATTACK_STATE, state) *
           rm_luck_rate(hit->user, hit->target);
}

double rm_debuff_chance(const struct rm_hit *hit, int32_t param)
{
    return rm_trait_product(hit->battle, hit->target, RM_TRAIT_DEBUFF_RATE, param) *
           rm_luck_rate(hit->user, hit->target);
}

static void recover_hp(const struct hit *hit, double amount)
{
    if (amount == 0)
        return;
    rm_shift_hp(hit->target, amount);
    rm_emit(hit->battle, .type = amount < 0 ? EVENT_HIT : EVENT_HEAL, .source = rm_who(hit->user),
            .target = rm_who(hit->target), .row = hit->usable->row, .amount = fabs(amount));
    rm_refresh(hit->battle, hit->target);
}

/* A state that two traits name gets two rolls, each with the sum of their chances. */
static void add_attack_states(const struct hit *hit, double base_chance)
{
    struct rm_battle *battle = hit->battle;
    int32_t states[RM_TRAIT_LIMIT];
    size_t count = 0;

    RM_EACH_TRAIT(trait, battle, hit->user, RM_TRAIT_ATTACK_STATE) {
        if (count < COUNT_OF(states))
            states[count++] = trait.at->id;
    }
    for (size_t i = 0; i < count; i++) {
        if (rm_random(battle) < rm_attack_state_chance(FIGURES(hit), states[i], base_chance))
            rm_add_state(battle, hit->target, states[i]);
    }
}

static void add_state(const struct hit *hit, int32_t state, double chance)
{
    if (rm_random(hit->battle) < rm_state_chance(FIGURES(hit), state, chance))
        rm_add_state(hit->battle, hit->target, state);
}

static void add_debuff(const struct hit *hit, int32_t param, double turns)
{
    if (rm_random(hit->battle) < rm_debuff_chance(FIGURES(hit), param))
        rm_add_buff(hit->battle, hit->target, param, -1, turns);
}

static int buff_level(const struct rm_battler *who, int32_t param)
{
    return param >= 0 && param < RM_PARAMS ? who->buffs[param] : 0;
}

static void gain_some(const struct hit *hit, double amount,
                      void (*gain)(struct rm_battle *, struct rm_battler *, double))
{
    if (amount != 0)
        gain(hit->battle, hit->target, amount);
}

static void apply_effect(const struct hit *hit, const struct rm_effect *effect)
{
    struct rm_battle *battle = hit->battle;
    struct rm_battler *target = hit->target;

    switch (effect->code) {
    case RM_EFFECT_RECOVER_HP:
        recover_hp(hit, rm_recovery(FIGURES(hit), effect));
        break;
    case RM_EFFECT_RECOVER_MP:
        gain_some(hit, rm_recovery(FIGURES(hit), effect), rm_gain_mp);
        break;
    case RM_EFFECT_GAIN_TP:
        gain_some(hit, floor(effect->value1), rm_gain_tp);
        break;
    case RM_EFFECT_ADD_STATE:
        if (effect->id != RM_ATTACK_STATES)
            add_state(hit, effect->id, effect->value1);
        else if (rm_has_kind(hit->user, RM_TRAIT_ATTACK_STATE))
            add_attack_states(hit, effect->value1);
        break;
    case RM_EFFECT_REMOVE_STATE:
        if (rm_random(battle) < effect->value1)
            rm_remove_state(battle, target, effect->id);
        break;
    case RM_EFFECT_ADD_BUFF:
        rm_add_buff(battle, target, effect->id, 1, effect->value1);
        break;
    case RM_EFFECT_ADD_DEBUFF:
        add_debuff(hit, effect->id, effect->value1);
        break;
    case RM_EFFECT_REMOVE_BUFF:
    case RM_EFFECT_REMOVE_DEBUFF:
        if (rm_effect_matters(battle, target, effect))
            rm_remove_buff(battle, target, effect->id);
        break;
    case RM_EFFECT_SPECIAL:
        if (effect->id == ESCAPE)
            rm_flee(battle, target);
        break;
    case RM_EFFECT_GROW:
        rm_grow(battle, target, effect->id, floor(effect->value1));
        break;
    case RM_EFFECT_LEARN_SKILL:
        if (target->is_actor)
            rm_learn(battle, target, effect->id);
        break;
    default:
        break;
    }
}

void rm_apply_effects(struct rm_battle *battle, struct rm_battler *user,
                      const struct rm_usable *usable, struct rm_battler *target)
{
    const struct hit hit = { battle, user, target, usable };

    battle->work += usable->effect_count;
    for (size_t i = 0; i < usable->effect_count; i++)
        apply_effect(&hit, &usable->effects[i]);
}

bool rm_effect_matters(const struct rm_battle *battle, const struct rm_battler *target,
                       const struct rm_effect *effect)
{
    bool harms = effect->value1 < 0 || effect->value2 < 0;

    switch (effect->code) {
    case RM_EFFECT_RECOVER_HP:
        return harms || target->hp < target->stats[RM_MHP];
    case RM_EFFECT_RECOVER_MP:
        return harms || target->mp < target->stats[RM_MMP];
    case RM_EFFECT_ADD_STATE:
        return !rm_find_state(target, effect->id);
    case RM_EFFECT_REMOVE_STATE:
        return rm_find_state(target, effect->id);
    case RM_EFFECT_ADD_BUFF:
        return buff_level(target, effect->id) < RM_MAX_BUFF;
    case RM_EFFECT_ADD_DEBUFF:
        return buff_level(target, effect->id) > -RM_MAX_BUFF;
    case RM_EFFECT_REMOVE_BUFF:
        return buff_level(target, effect->id) > 0;
    case RM_EFFECT_REMOVE_DEBUFF:
        return buff_level(target, effect->id) < 0;
    case RM_EFFECT_LEARN_SKILL:
        return target->is_actor && !rm_has_learned(battle, target, effect->id);
    default:
        return true;
    }
}
