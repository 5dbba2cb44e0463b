/* The actions that the engine picks: an enemy's, a confused actor's, and a forced one. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battle/clock.h"
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battlers/letters.h"
#include "core/rpgmaker/battlers/sides.h"

/* Patterns this far below the best rating are never chosen. */
enum { RATING_RANGE = 3 };

static uint8_t roll_action_count(struct rm_battle *battle, const struct rm_battler *who)
{
    uint32_t count = 1;

    RM_EACH_TRAIT(trait, battle, who, RM_TRAIT_ACTION_PLUS)
        count += rm_random(battle) < trait.at->value;
    if (count <= rm_game(battle)->action_capacity)
        return (uint8_t)count;
    rm_fault(battle, RM_FAULT_NO_ROOM, who->is_actor ? TABLE_HEROES : TABLE_ENEMIES, who->id);
    return 1;
}

/* Actions are picked before the turn is counted. MZ makes up for that, and MV does not. */
int32_t rm_pattern_turn(const struct rm_battle *battle, const struct rm_battler *enemy)
{
    return battle->timed ? enemy->gauge.turns : battle->base.turn + battle->mz;
}

static bool is_between(double value, const struct rm_pattern *pattern)
{
    return value >= pattern->param1 && value <= pattern->param2;
}

INLINED bool rm_pattern_is_due(const struct rm_battle *battle, const struct rm_battler *enemy,
                               const struct rm_pattern *pattern)
{
    switch (pattern->condition) {
    case RM_IF_TURN:
        return rm_is_turn(rm_pattern_turn(battle, enemy), pattern->param1, pattern->param2);
    case RM_IF_HP:
        return is_between(rm_hp_rate(enemy), pattern);
    case RM_IF_MP:
        return is_between(rm_mp_rate(enemy), pattern);
    case RM_IF_STATE:
        return rm_find_state(enemy, rm_to_id(pattern->param1));
    case RM_IF_PARTY_LEVEL:
        return rm_highest_level(battle) >= pattern->param1;
    case RM_IF_SWITCH:
        return rm_switch(battle, rm_to_id(pattern->param1));
    default:
        return true;
    }
}

uint32_t rm_pattern_weight(const struct rm_pattern *pattern, int32_t best_rating)
{
    int32_t weight = pattern->rating - best_rating + RATING_RANGE;

    return weight > 0 ? (uint32_t)weight : 0;
}

static INLINED void pick_patterns(struct rm_battle *battle, struct rm_battler *enemy)
{
    const struct rm_enemy *row = &rm_game(battle)->enemies[enemy->id];
    const struct rm_pattern *open[RM_PATTERN_LIMIT];
    size_t count = 0;
    int32_t best = INT32_MIN;
    uint32_t total = 0;

    for (const struct rm_pattern *at = row->patterns; at < row->patterns + row->pattern_count;
         at++) {
        if ((at->condition == RM_IF_ALWAYS || rm_pattern_is_due(battle, enemy, at)) &&
            rm_can_use(battle, enemy, at->usable)) {
            open[count++] = at;
            best = at->rating > best ? at->rating : best;
        }
    }
    for (size_t i = 0; i < count; i++)
        total += rm_pattern_weight(open[i], best);
    for (size_t action = 0; count && action < enemy->action_count; action++) {
        uint32_t roll = rng_below(&battle->base.rng, total);
        uint32_t passed = 0;
        size_t picked = 0;

        for (size_t i = 0; i + 1 < count; i++) {
            passed += rm_pattern_weight(open[i], best);
            picked += roll >= passed;
        }
        rm_actions(battle, enemy)[action].usable = open[picked]->usable;
    }
}

INLINED void rm_plan_actions(struct rm_battle *battle, struct rm_battler *who)
{
    struct rm_action *actions = rm_actions(battle, who);

    who->action_count = rm_can_move(who);
    if (!who->action_count)
        return;
    actions[0] = (struct rm_action){ .target = -1 };
    if (SELDOM(rm_has_kind(who, RM_TRAIT_ACTION_PLUS))) {
        who->action_count = roll_action_count(battle, who);
        for (size_t i = 1; i < who->action_count; i++)
            actions[i] = actions[0];
    }
    if (!who->is_actor) {
        pick_patterns(battle, who);
    } else if (rm_is_auto(battle, who)) {
        rm_plan_automatically(battle, who);
    } else if (rm_is_confused(who)) {
        for (size_t i = 0; i < who->action_count; i++)
            actions[i].usable = who->attack;
    }
}

INLINED void rm_plan_side(struct rm_battle *battle, const struct rm_side *side)
{
    RM_EACH_MEMBER(who, battle, side)
        rm_plan_actions(battle, who);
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
