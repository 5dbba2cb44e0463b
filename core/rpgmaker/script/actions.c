/* Actions, which a formula knows as `this`, and the BattleManager that runs them. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/actions/damage.h"
#include "core/rpgmaker/script/bindings.h"

#define SELF ((const struct rm_script_action[]){ action_of(call) })
#define IS_SKILL (SELF->usable->row.table == TABLE_SKILLS)

static struct rm_script_action action_of(const struct script_call *call)
{
    const struct rm_running_action *running = &BATTLE->running;

    if (call->self.object)
        return *(const struct rm_script_action *)call->self.object;
    return (struct rm_script_action){ rm_battler(BATTLE, running->user), running->action.usable,
                                      &running->action };
}

/* An action that is still empty is beyond fray. */
static struct script_value action_value(const struct script_call *call, struct rm_battler *user,
                                        const struct rm_action *plan)
{
    struct rm_script_action *action = script_allocate(call->vm, sizeof *action);

    if (!action || !plan->usable)
        return script_stop(call->vm, SCRIPT_BEYOND);
    *action = (struct rm_script_action){ user, plan->usable, plan };
    return script_object(RM_KIND_ACTION, 0, action);
}

static struct script_value planned_action(const struct script_call *call, int32_t index)
{
    if (index < 0 || index >= WHO->action_count)
        return script_undefined();
    return action_value(call, WHO, &rm_actions(BATTLE, WHO)[index]);
}

static struct script_value latest_action(const struct script_call *call)
{
    return BATTLE->running.user ? script_object(RM_KIND_ACTION, 0, NULL) : script_null();
}

static struct rm_battler *acting_battler(const struct rm_battle *battle)
{
    return battle->subject ? rm_battler(battle, battle->subject) : NULL;
}

static struct script_value target_index(const struct script_call *call)
{
    return SELF->plan ? script_number(SELF->plan->target) : script_stop(call->vm, SCRIPT_BEYOND);
}

static bool has_damage_type(const struct script_call *call, int32_t one, int32_t other)
{
    return SELF->usable->damage_type == one || SELF->usable->damage_type == other;
}

static double luck_rate(const struct script_call *call)
{
    const struct rm_battler *target = rm_battler_argument(call);

    return target ? rm_luck_rate(SELF->user, target) : 0;
}

static double element_rate(const struct script_call *call)
{
    const struct rm_battler *target = rm_battler_argument(call);

    return target ? rm_action_element_rate(BATTLE, SELF->user, SELF->usable, target) : 0;
}

#define QUERIES(X)                                                                             \
    X(ACTION, subject, METHOD, BATTLER, rm_battler_value(SELF->user))                          \
    X(ACTION, item, METHOD, USABLE, rm_usable_value(SELF->usable))                             \
    X(ACTION, _targetIndex, GETTER, NUMBER, target_index(call))                                \
    X(ACTION, friendsUnit, METHOD, UNIT, rm_unit_value(BATTLE, SELF->user->is_actor))          \
    X(ACTION, opponentsUnit, METHOD, UNIT, rm_unit_value(BATTLE, !SELF->user->is_actor))       \
    X(ACTION, isSkill, METHOD, BOOLEAN, IS_SKILL)                                              \
    X(ACTION, isItem, METHOD, BOOLEAN, !IS_SKILL)                                              \
    X(ACTION, isAttack, METHOD, BOOLEAN, SELF->usable == SELF->user->attack)                   \
    X(ACTION, isGuard, METHOD, BOOLEAN, IS_SKILL && SELF->usable->row.id == RM_GUARD_SKILL)    \
    X(ACTION, isCertainHit, METHOD, BOOLEAN, SELF->usable->hit_type == RM_CERTAIN)             \
    X(ACTION, isPhysical, METHOD, BOOLEAN, SELF->usable->hit_type == RM_PHYSICAL)              \
    X(ACTION, isMagical, METHOD, BOOLEAN, SELF->usable->hit_type == RM_MAGICAL)                \
    X(ACTION, isForOpponent, METHOD, BOOLEAN, SELF->usable->aim &RM_AIM_OPPONENTS)             \
    X(ACTION, isForFriend, METHOD, BOOLEAN, SELF->usable->aim &RM_AIM_FRIENDS)                 \
    X(ACTION, isForAll, METHOD, BOOLEAN, SELF->usable->aim &RM_AIM_ALL)                        \
    X(ACTION, isDamage, METHOD, BOOLEAN, has_damage_type(call, RM_HP_DAMAGE, RM_MP_DAMAGE))    \
    X(ACTION, isRecover, METHOD, BOOLEAN, has_damage_type(call, RM_HP_RECOVER, RM_MP_RECOVER)) \
    X(ACTION, isDrain, METHOD, BOOLEAN, has_damage_type(call, RM_HP_DRAIN, RM_MP_DRAIN))       \
    X(ACTION, numRepeats, METHOD, NUMBER, rm_repeats(SELF->user, SELF->usable))                \
    X(ACTION, lukEffectRate, METHOD, NUMBER, luck_rate(call))                                  \
    X(ACTION, calcElementRate, METHOD, NUMBER, element_rate(call))                             \
    X(BATTLER, currentAction, METHOD, ACTION, planned_action(call, 0))                         \
    X(BATTLER, action, METHOD, ACTION, planned_action(call, ID(0)))                            \
    X(MANAGER, _subject, GETTER, BATTLER, rm_battler_value(acting_battler(BATTLE)))            \
    X(MANAGER, _action, GETTER, ACTION, latest_action(call))                                   \
    X(MANAGER, _preemptive, GETTER, BOOLEAN, BATTLE->advantage == RM_PREEMPTIVE)               \
    X(MANAGER, _surprise, GETTER, BOOLEAN, BATTLE->advantage == RM_SURPRISE)                   \
    X(MANAGER, isBattleTest, METHOD, BOOLEAN, false)                                           \
    X(MANAGER, isActiveTpb, METHOD | ONLY_MZ, BOOLEAN, GAME->system == RM_TIME_ACTIVE)

static void force_battler(const struct script_call *call)
{
    struct rm_battler *who = rm_battler_argument(call);

    if (who)
        rm_force_battler(BATTLE, who);
}

#define COMMANDS(X)                                 \
    X(MANAGER, forceAction, 0, force_battler(call)) \
    X(MANAGER, abort, 0, rm_abort(BATTLE))

/* clang-format off */
QUERIES(SCRIPT_DEFINE)
COMMANDS(DEFINE_COMMAND)

const struct script_member rm_action_members[] = {
    QUERIES(SCRIPT_ROW)
    COMMANDS(COMMAND_ROW)
    FIELD("canEscape", MANAGER, METHOD, struct rm_battle, can_escape),
    FIELD("isTpb", MANAGER, METHOD | ONLY_MZ, struct rm_battle, timed),
    WRITABLE_FIELD("_canEscape", MANAGER, 0, struct rm_battle, can_escape),
    WRITABLE_FIELD("_escapeRatio", MANAGER, 0, struct rm_battle, escape_ratio),
    { 0 },
};
/* clang-format on */
