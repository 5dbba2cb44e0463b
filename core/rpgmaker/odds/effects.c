/* The chances of a hit's effects. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/odds/parts.h"

struct rm_state_odds *rm_list_state(const struct rm_weighing *weighing,
                                    const struct rm_battler *who, int32_t state)
{
    struct rm_odds *odds = weighing->odds;
    struct rm_state_odds *entry = odds->states;
    bool on_user = who != weighing->target;

    for (; entry < odds->states + odds->state_count; entry++) {
        if (entry->state == state && entry->on_user == on_user)
            return entry;
    }
    if (odds->state_count == COUNT_OF(odds->states))
        return NULL;
    odds->state_count++;
    *entry = (struct rm_state_odds){ state, on_user, rm_find_state(who, state) != NULL, 0 };
    return entry;
}

void rm_list_buff(struct rm_odds *odds, struct rm_buff_odds buff)
{
    if (buff.change && buff.chance > 0 && odds->buff_count < COUNT_OF(odds->buffs))
        odds->buffs[odds->buff_count++] = buff;
}

/* A roll that goes the other way undoes earlier ones. */
static void roll_state(const struct rm_weighing *weighing, int32_t state, bool removes,
                       double threshold)
{
    struct rm_state_odds *entry = rm_list_state(weighing, weighing->target, state);
    double chance = rm_chance(threshold);

    if (entry && entry->removes == removes)
        entry->chance += (1 - entry->chance) * chance;
    else if (entry && (removes || weighing->battle->mz)) /* MV never adds back what it removed. */
        entry->chance *= 1 - chance;
}

static void add_state(const struct rm_weighing *weighing, int32_t state, double threshold)
{
    const struct rm_battle *battle = weighing->battle;
    const struct rm_battler *target = weighing->target;

    if (!rm_exists(rm_game(battle), TABLE_STATES, state) || rm_resists(battle, target, state))
        return;
    if (!rm_game(battle)->states[state].ends_by_restriction || !rm_is_restricted(target) ||
        target->dead)
        roll_state(weighing, state, false, threshold);
}

static void add_attack_states(const struct rm_weighing *weighing, const struct rm_hit *hit,
                              double base_chance)
{
    RM_EACH_TRAIT(trait, weighing->battle, weighing->user, RM_TRAIT_ATTACK_STATE)
        add_state(weighing, trait.at->id, rm_attack_state_chance(hit, trait.at->id, base_chance));
}

/* `levels` are the target's buffs after the effects so far that cannot fail. */
static void change_buff(const struct rm_weighing *weighing, const struct rm_hit *hit,
                        const struct rm_effect *effect, int *levels)
{
    if (effect->id < 0 || effect->id >= RM_PARAMS)
        return;
    struct rm_buff_odds buff = { .param = effect->id, .turns = effect->value1, .chance = 1 };
    int level = levels[effect->id];

    if (effect->code == RM_EFFECT_ADD_BUFF) {
        buff.change = level < RM_MAX_BUFF;
    } else if (effect->code == RM_EFFECT_ADD_DEBUFF) {
        buff.change = -(level > -RM_MAX_BUFF);
        buff.chance = rm_chance(rm_debuff_chance(hit, effect->id));
    } else if (effect->code == RM_EFFECT_REMOVE_BUFF ? level > 0 : level < 0) {
        buff.change = -level;
        buff.turns = weighing->target->buff_turns[effect->id];
    }
    levels[effect->id] += buff.chance == 1 ? buff.change : 0;
    rm_list_buff(weighing->odds, buff);
}

static void weigh_effect(const struct rm_weighing *weighing, const struct rm_effect *effect,
                         int *levels)
{
    const struct rm_hit hit = { weighing->battle, weighing->user, weighing->target,
                                weighing->usable };
    struct rm_odds *odds = weighing->odds;

    switch (effect->code) {
    case RM_EFFECT_RECOVER_HP:
        odds->hp += rm_recovery(&hit, effect);
        break;
    case RM_EFFECT_RECOVER_MP:
        odds->mp += rm_recovery(&hit, effect);
        break;
    case RM_EFFECT_GAIN_TP:
        odds->tp += floor(effect->value1);
        break;
    case RM_EFFECT_ADD_STATE:
        if (effect->id == RM_ATTACK_STATES)
            add_attack_states(weighing, &hit, effect->value1);
        else
            add_state(weighing, effect->id, rm_state_chance(&hit, effect->id, effect->value1));
        break;
    case RM_EFFECT_REMOVE_STATE:
        roll_state(weighing, effect->id, true, effect->value1);
        break;
    case RM_EFFECT_ADD_BUFF:
    case RM_EFFECT_ADD_DEBUFF:
    case RM_EFFECT_REMOVE_BUFF:
    case RM_EFFECT_REMOVE_DEBUFF:
        change_buff(weighing, &hit, effect, levels);
        break;
    default:
        break;
    }
}

/* The engine rolls a whole number below 100 for each. */
static void end_states_by_damage(const struct rm_weighing *weighing)
{
    const struct rm_battler *target = weighing->target;

    for (size_t i = 0; i < target->state_count; i++) {
        const struct rm_state *state = &rm_game(weighing->battle)->states[target->states[i].id];

        if (state->ends_by_damage)
            roll_state(weighing, target->states[i].id, true,
                       weighing->wounding * rm_chance(ceil(state->damage_chance) / 100));
    }
}

void rm_weigh_effects(const struct rm_weighing *weighing)
{
    const struct rm_usable *usable = weighing->usable;
    int levels[RM_PARAMS];

    for (size_t param = 0; param < RM_PARAMS; param++)
        levels[param] = (int)weighing->target->buffs[param];
    if (weighing->wounding > 0)
        end_states_by_damage(weighing);
    for (size_t i = 0; i < usable->effect_count; i++)
        weigh_effect(weighing, &usable->effects[i], levels);
}
