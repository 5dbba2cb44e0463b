/* The actions that the engine picks: an enemy's, a confused actor's, and a forced one. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/letters.h"
#include "core/rpgmaker/battlers/sides.h"

OUT_OF_LINE static uint32_t roll_each_extra_action(struct rm_battle *battle,
                                                   const struct rm_battler *who)
{
    uint32_t count = 0;

    RM_EACH_TRAIT(trait, battle, who, RM_TRAIT_ACTION_PLUS)
        count += rm_random(battle) < trait.at->value;
    return count;
}

static INLINED uint8_t roll_action_count(struct rm_battle *battle, const struct rm_battler *who)
{
    uint32_t count =
        1 + (who->extra_action_traits == 1 ? rm_random(battle) < who->extra_action_chance
                                           : roll_each_extra_action(battle, who));

    if (USUALLY(count <= rm_game(battle)->action_capacity))
        return (uint8_t)count;
    rm_fault(battle, RM_FAULT_NO_ROOM, who->is_actor ? TABLE_HEROES : TABLE_ENEMIES, who->id);
    return 1;
}

/* Gives it its actions for a turn, all empty. Returns whether it has any. */
static INLINED bool deal_actions(struct rm_battle *battle, struct rm_battler *who)
{
    struct rm_action *actions = rm_actions(battle, who);

    who->action_count = rm_can_move(who);
    if (!rm_can_move(who))
        return false;
    actions[0] = (struct rm_action){ .target = -1 };
    if (SELDOM(who->extra_action_traits)) {
        who->action_count = roll_action_count(battle, who);
        for (size_t i = 1; i < who->action_count; i++)
            actions[i] = actions[0];
    }
    return true;
}

static INLINED void plan_enemy(struct rm_battle *battle, struct rm_battler *enemy)
{
    if (deal_actions(battle, enemy))
        rm_pick_patterns(battle, enemy);
}

static INLINED void plan_actor(struct rm_battle *battle, struct rm_battler *actor)
{
    if (!deal_actions(battle, actor) || (actor->takes_input && !battle->all_auto))
        return;
    if (rm_is_auto(battle, actor)) {
        rm_plan_automatically(battle, actor);
    } else if (rm_is_confused(actor)) {
        for (size_t i = 0; i < actor->action_count; i++)
            rm_actions(battle, actor)[i].usable = actor->attack;
    }
}

OUT_OF_LINE void rm_plan_actions(struct rm_battle *battle, struct rm_battler *who)
{
    if (who->is_actor)
        plan_actor(battle, who);
    else
        plan_enemy(battle, who);
}

INLINED void rm_plan_party(struct rm_battle *battle)
{
    RM_EACH_MEMBER(actor, battle, &battle->party)
        plan_actor(battle, actor);
}

INLINED void rm_plan_troop(struct rm_battle *battle)
{
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        plan_enemy(battle, enemy);
}

/* With nobody to aim at, the action becomes nothing. */
static void aim_at_random(struct rm_battle *battle, const struct rm_battler *who,
                          struct rm_action *action)
{
    uint8_t aim = action->usable->aim;
    const struct rm_side *side =
        aim & RM_AIM_FRIENDS ? rm_friends(battle, who) : rm_opponents(battle, who);
    const struct rm_battler *target =
        aim & RM_AIM_DEAD ? rm_random_dead_target(battle, side) : rm_random_target(battle, side);

    if (target)
        action->target = target->index;
    else
        action->usable = NULL;
}

void rm_force_action(struct rm_battle *battle, struct rm_battler *who, int32_t skill,
                     int32_t target)
{
    struct rm_action action = { .usable = rm_skill(battle, skill),
                                .forced = true,
                                .target = (int16_t)rm_clamp(target, -1, INT16_MAX) };

    if (target == RM_TARGET_LAST)
        action.target = who->last_target;
    else if (target == RM_TARGET_RANDOM && action.usable)
        aim_at_random(battle, who, &action);
    else if (target == RM_TARGET_RANDOM)
        rm_fault(battle, RM_FAULT_NO_SKILL, TABLE_SKILLS, skill);
    /* MZ drops an action that is nothing. MV keeps it, and crashes when it starts. */
    who->action_count = action.usable || !battle->mz;
    rm_actions(battle, who)[0] = action;
}

void rm_transform(struct rm_battle *battle, struct rm_battler *enemy, int32_t id)
{
    if (!rm_exists(rm_game(battle), TABLE_ENEMIES, id)) {
        rm_fault(battle, RM_FAULT_NO_ENEMY, TABLE_ENEMIES, id);
        return;
    }
    rm_emit(battle, .type = RM_EVENT_TRANSFORM, .target = rm_who(enemy),
            .row = { TABLE_ENEMIES, id });
    rm_give_up_letter(battle, enemy, id);
    enemy->id = id;
    rm_derive_all(battle, enemy);
    rm_refresh(battle, enemy);
    if (enemy->action_count)
        rm_plan_actions(battle, enemy);
}
