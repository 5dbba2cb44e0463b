/* What actors and enemies have in common, and their results. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/letters.h"
#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/script/bindings.h"

#define PARAM rm_bounded_argument(call, 0, RM_PARAMS)
#define TRAIT(kind) BATTLE, WHO, RM_TRAIT_##kind
#define BUFF_TURNS KIND(BUFF_TURNS)

static struct script_value full_name(const struct script_call *call)
{
    struct script_span name = script_span(rm_name(BATTLE, WHO));
    char *letter = WHO->shows_letter ? script_allocate(call->vm, RM_LETTER_SIZE) : NULL;

    if (!letter)
        return script_string(name);
    rm_write_letter(BATTLE, WHO, letter);
    return script_string(script_concatenate(call->vm, name, script_span(letter)));
}

static struct script_value list_states(const struct script_call *call, bool as_ids)
{
    struct script_value array = script_array(call->vm);

    for (size_t i = 0; i < WHO->state_count; i++) {
        int32_t id = WHO->states[i].id;

        script_push(call->vm, array,
                    as_ids ? script_number(id) : rm_row_value(GAME, RM_KIND_STATE, id));
    }
    return array;
}

static struct script_value list_per_param(const struct script_call *call, bool growth)
{
    struct script_value array = script_array(call->vm);

    for (size_t i = 0; i < RM_PARAMS; i++)
        script_push(call->vm, array, script_number(growth ? WHO->growth[i] : WHO->buffs[i]));
    return rm_borrowed(array);
}

/* The `detail` is the kind of trait. */
static struct script_value list_trait_ids(const struct script_call *call)
{
    struct script_value array = script_array(call->vm);
    enum rm_trait_kind kind = (enum rm_trait_kind)call->member->detail;

    RM_EACH_TRAIT(trait, BATTLE, WHO, kind)
        script_push(call->vm, array, script_number(trait.at->id));
    /* Bare hands add the first element. */
    if (kind == RM_TRAIT_ATTACK_ELEMENT && WHO->unarmed && !rm_has_trait(TRAIT(ATTACK_ELEMENT), 1))
        script_push(call->vm, array, script_number(1));
    return array;
}

static double mp_cost(const struct script_call *call)
{
    if (FIRST.kind == RM_KIND_SKILL)
        return rm_mp_cost(WHO, FIRST.object);
    script_stop(call->vm, SCRIPT_BEYOND);
    return 0;
}

/* MV does not ask whether it is an actor. */
static bool can_input(const struct rm_battle *battle, const struct rm_battler *who)
{
    if (battle->mz || who->is_actor)
        return rm_can_input(battle, who);
    return !who->hidden && !rm_is_restricted(who) && !rm_is_auto(battle, who);
}

/* A turn-based battle has gauges too, which no rule reads and fray does not keep. */
static struct script_value charge(const struct script_call *call)
{
    rm_update_charge(BATTLE, WHO);
    return BATTLE->timed ? script_number(WHO->gauge.charge) : script_stop(call->vm, SCRIPT_BEYOND);
}

static struct script_value part(const struct script_call *call, enum rm_kind kind)
{
    return script_object(kind, 0, WHO);
}

#define QUERIES(X)                                                                                 \
    X(BATTLER, isActor, METHOD, BOOLEAN, WHO->is_actor)                                            \
    X(BATTLER, isEnemy, METHOD, BOOLEAN, !WHO->is_actor)                                           \
    X(BATTLER, isAlive, METHOD, BOOLEAN, rm_is_alive(WHO))                                         \
    X(BATTLER, isDead, METHOD, BOOLEAN, rm_is_dead(WHO))                                           \
    X(BATTLER, isDying, METHOD, BOOLEAN, rm_is_dying(WHO))                                         \
    X(BATTLER, isAppeared, METHOD, BOOLEAN, !WHO->hidden)                                          \
    X(BATTLER, isRestricted, METHOD, BOOLEAN, rm_is_restricted(WHO))                               \
    X(BATTLER, isConfused, METHOD, BOOLEAN, rm_is_confused(WHO))                                   \
    X(BATTLER, isGuard, METHOD, BOOLEAN, rm_is_guarding(WHO))                                      \
    X(BATTLER, isAutoBattle, METHOD, BOOLEAN, rm_is_auto(BATTLE, WHO))                             \
    X(BATTLER, isSubstitute, METHOD, BOOLEAN, rm_has_flag(WHO, RM_SUBSTITUTE) && rm_can_move(WHO)) \
    X(BATTLER, isPreserveTp, METHOD, BOOLEAN, rm_has_flag(WHO, RM_PRESERVE_TP))                    \
    X(BATTLER, canMove, METHOD, BOOLEAN, rm_can_move(WHO))                                         \
    X(BATTLER, canInput, METHOD, BOOLEAN, can_input(BATTLE, WHO))                                  \
    X(BATTLER, restriction, METHOD, NUMBER, WHO->restriction)                                      \
    X(BATTLER, confusionLevel, METHOD, NUMBER, rm_is_confused(WHO) ? WHO->restriction : 0)         \
    X(BATTLER, name, METHOD, STRING, full_name(call))                                              \
    X(BATTLER, index, METHOD, NUMBER, WHO->index)                                                  \
    X(BATTLER, friendsUnit, METHOD, UNIT, rm_unit_value(BATTLE, WHO->is_actor))                    \
    X(BATTLER, opponentsUnit, METHOD, UNIT, rm_unit_value(BATTLE, !WHO->is_actor))                 \
    X(BATTLER, result, METHOD, RESULT, part(call, RM_KIND_RESULT))                                 \
    X(BATTLER, _result, GETTER, RESULT, part(call, RM_KIND_RESULT))                                \
    X(BATTLER, numActions, METHOD, NUMBER, WHO->action_count)                                      \
    X(BATTLER, _lastTargetIndex, GETTER, NUMBER, WHO->last_target)                                 \
    X(BATTLER, turnCount, METHOD | ONLY_MZ, NUMBER,                                                \
      BATTLE->timed ? WHO->gauge.turns : BATTLE->base.turn + 1)                                    \
    X(BATTLER, tpbChargeTime, METHOD | ONLY_MZ, NUMBER, charge(call))                              \
    X(BATTLER, _tpbChargeTime, GETTER | ONLY_MZ, NUMBER, charge(call))                             \
    /* Numbers. */                                                                                 \
    X(BATTLER, hpRate, METHOD, NUMBER, rm_hp_rate(WHO))                                            \
    X(BATTLER, mpRate, METHOD, NUMBER, rm_mp_rate(WHO))                                            \
    X(BATTLER, tpRate, METHOD, NUMBER, WHO->tp / RM_MAX_TP)                                        \
    X(BATTLER, maxTp, METHOD, NUMBER, RM_MAX_TP)                                                   \
    X(BATTLER, param, METHOD, NUMBER, WHO->stats[PARAM])                                           \
    X(BATTLER, paramBase, METHOD, NUMBER, rm_param_base(BATTLE, WHO, PARAM))                       \
    X(BATTLER, paramPlus, METHOD, NUMBER, rm_param_plus(BATTLE, WHO, PARAM))                       \
    X(BATTLER, paramBasePlus, METHOD | ONLY_MZ, NUMBER,                                            \
      rm_max(rm_param_base(BATTLE, WHO, PARAM) + rm_param_plus(BATTLE, WHO, PARAM), 0))            \
    X(BATTLER, paramRate, METHOD, NUMBER, rm_trait_product(TRAIT(PARAM), ID(0)))                   \
    X(BATTLER, paramBuffRate, METHOD, NUMBER, WHO->buffs[PARAM] * 0.25 + 1)                        \
    X(BATTLER, _paramPlus, GETTER, NUMBERS, list_per_param(call, true))                            \
    X(BATTLER, xparam, METHOD, NUMBER, rm_trait_sum(TRAIT(XPARAM), ID(0)))                         \
    X(BATTLER, sparam, METHOD, NUMBER, rm_trait_product(TRAIT(SPARAM), ID(0)))                     \
    /* Traits. */                                                                                  \
    X(BATTLER, elementRate, METHOD, NUMBER, rm_element_rate(BATTLE, WHO, ID(0)))                   \
    X(BATTLER, stateRate, METHOD, NUMBER, rm_state_rate(BATTLE, WHO, ID(0)))                       \
    X(BATTLER, debuffRate, METHOD, NUMBER, rm_trait_product(TRAIT(DEBUFF_RATE), ID(0)))            \
    X(BATTLER, attackStatesRate, METHOD, NUMBER, rm_trait_sum(TRAIT(ATTACK_STATE), ID(0)))         \
    X(BATTLER, attackSpeed, METHOD, NUMBER, WHO->attack_speed)                                     \
    X(BATTLER, attackTimesAdd, METHOD, NUMBER, WHO->attack_times)                                  \
    X(BATTLER, isSkillSealed, METHOD, BOOLEAN, rm_has_trait(TRAIT(SKILL_SEAL), ID(0)))             \
    X(BATTLER, isSkillTypeSealed, METHOD, BOOLEAN, rm_has_trait(TRAIT(SKILL_TYPE_SEAL), ID(0)))    \
    X(BATTLER, isEquipWtypeOk, METHOD, BOOLEAN, rm_has_trait(TRAIT(WEAPON_TYPE), ID(0)))           \
    X(BATTLER, isEquipAtypeOk, METHOD, BOOLEAN, rm_has_trait(TRAIT(ARMOR_TYPE), ID(0)))            \
    X(BATTLER, isDualWield, METHOD, BOOLEAN, rm_highest_trait_id(TRAIT(SLOT_TYPE), 0) == 1)        \
    X(BATTLER, collapseType, METHOD, NUMBER, rm_highest_trait_id(TRAIT(COLLAPSE_TYPE), 0))         \
    X(BATTLER, specialFlag, METHOD, BOOLEAN, rm_has_trait(TRAIT(SPECIAL_FLAG), ID(0)))             \
    X(BATTLER, partyAbility, METHOD, BOOLEAN, rm_has_trait(TRAIT(PARTY_ABILITY), ID(0)))           \
    /* Skills. */                                                                                  \
    X(BATTLER, attackSkillId, METHOD, NUMBER, WHO->attack_skill)                                   \
    X(BATTLER, guardSkillId, METHOD, NUMBER, RM_GUARD_SKILL)                                       \
    X(BATTLER, skillMpCost, METHOD, NUMBER, mp_cost(call))                                         \
    X(BATTLER, canUse, METHOD, BOOLEAN, rm_can_use(BATTLE, WHO, rm_usable_argument(call)))         \
    /* States. */                                                                                  \
    X(BATTLER, isStateAffected, METHOD, BOOLEAN, rm_find_state(WHO, ID(0)) != NULL)                \
    X(BATTLER, isStateResist, METHOD, BOOLEAN, rm_resists(BATTLE, WHO, ID(0)))                     \
    X(BATTLER, isStateAddable, METHOD, BOOLEAN,                                                    \
      rm_can_add_state(BATTLE, WHO, rm_row_argument(call, TABLE_STATES)))                          \
    X(BATTLER, deathStateId, METHOD, NUMBER, RM_DEATH)                                             \
    X(BATTLER, states, METHOD, SCRIPT_ARRAY_OF(KIND(STATE)), list_states(call, false))             \
    X(BATTLER, _states, GETTER, NUMBERS, rm_borrowed(list_states(call, true)))                     \
    X(BATTLER, _stateTurns, GETTER, KIND(STATE_TURNS), part(call, RM_KIND_STATE_TURNS))            \
    /* Buffs. */                                                                                   \
    X(BATTLER, buff, METHOD, NUMBER, WHO->buffs[PARAM])                                            \
    X(BATTLER, buffLength, METHOD, NUMBER, RM_PARAMS)                                              \
    X(BATTLER, isBuffAffected, METHOD, BOOLEAN, WHO->buffs[PARAM] > 0)                             \
    X(BATTLER, isDebuffAffected, METHOD, BOOLEAN, WHO->buffs[PARAM] < 0)                           \
    X(BATTLER, isBuffOrDebuffAffected, METHOD, BOOLEAN, WHO->buffs[PARAM] != 0)                    \
    X(BATTLER, isMaxBuffAffected, METHOD, BOOLEAN, WHO->buffs[PARAM] == RM_MAX_BUFF)               \
    X(BATTLER, isMaxDebuffAffected, METHOD, BOOLEAN, WHO->buffs[PARAM] == -RM_MAX_BUFF)            \
    X(BATTLER, _buffs, GETTER, NUMBERS, list_per_param(call, false))                               \
    X(BATTLER, _buffTurns, GETTER, BUFF_TURNS, part(call, RM_KIND_BUFF_TURNS))                     \
    X(BUFF_TURNS, length, GETTER, NUMBER, RM_PARAMS)                                               \
    /* The rest. */                                                                                \
    X(ENEMY, enemy, METHOD, KIND(ENEMY_DATA), rm_row_value(GAME, RM_KIND_ENEMY_DATA, WHO->id))     \
    X(ENEMY, originalName, METHOD, STRING,                                                         \
      script_string(script_span(GAME->base.tables[TABLE_ENEMIES].names[WHO->id])))                 \
    X(ENEMY, exp, METHOD, NUMBER, GAME->enemies[WHO->id].exp)                                      \
    X(ENEMY, gold, METHOD, NUMBER, GAME->enemies[WHO->id].gold)                                    \
    X(RESULT, isHit, METHOD, BOOLEAN,                                                              \
      WHO->result.used && !WHO->result.missed && !WHO->result.evaded)                              \
    X(RESULT, isStateRemoved, METHOD, BOOLEAN, rm_was_removed(BATTLE, WHO, ID(0)))

/* Where the turns that are left of a state or a buff are kept, or NULL. */
static uint16_t *find_turns(const struct script_call *call)
{
    int32_t id = script_to_index(FIRST);

    if (call->self.kind == RM_KIND_BUFF_TURNS)
        return id < RM_PARAMS ? &WHO->buff_turns[id] : NULL;
    struct rm_held_state *held = rm_find_state(WHO, id);

    return held ? &held->turns : NULL;
}

static struct script_value get_turns(const struct script_call *call)
{
    const uint16_t *turns = find_turns(call);

    return turns ? script_number(*turns) : script_undefined();
}

static struct script_value set_turns(const struct script_call *call)
{
    uint16_t *turns = find_turns(call);

    /* The engine keeps the turns of an absent state, for script to read. */
    if (!turns)
        return script_stop(call->vm, SCRIPT_BEYOND);
    int32_t count = rm_bounded_argument(call, 1, UINT16_MAX + 1);

    if (!script_stopped(call->vm))
        *turns = (uint16_t)count;
    rm_unsettle(WHO);
    return script_undefined();
}

/* Writing HP, MP or TP, and reviving, come without a refresh. */
static struct script_value set_pool(const struct script_call *call)
{
    rm_unsettle(WHO);
    return rm_set_double(call);
}

static struct script_value set_charge(const struct script_call *call)
{
    rm_update_charge(BATTLE, WHO);
    rm_forget_pace(BATTLE, WHO);
    return rm_set_double(call);
}

static void revive(struct rm_battler *who)
{
    who->hp += who->hp == 0;
    rm_unsettle(who);
}

/* The target of a hit in progress gets its pop-up afterwards. */
static void start_popup(struct rm_battler *who)
{
    if (!who->result.used)
        rm_show_popup(who);
}

static void force_action(const struct script_call *call)
{
    double target = NUMBER_AT(1);

    /* With any other index the engine falls back on the first member that it can aim at. */
    if (!(target >= RM_TARGET_LAST && target < INT16_MAX && target == (int32_t)target))
        target = INT16_MAX;
    rm_force_action(BATTLE, WHO, ID(0), (int32_t)target);
}

#define COMMANDS(X)                                                          \
    X(BATTLER, setHp, 0, rm_set_hp(BATTLE, WHO, AMOUNT(0)))                  \
    X(BATTLER, setMp, 0, rm_set_mp(BATTLE, WHO, AMOUNT(0)))                  \
    X(BATTLER, setTp, 0, rm_set_tp(BATTLE, WHO, AMOUNT(0)))                  \
    X(BATTLER, gainHp, 0, rm_gain_hp(BATTLE, WHO, AMOUNT(0)))                \
    X(BATTLER, gainMp, 0, rm_gain_mp(BATTLE, WHO, AMOUNT(0)))                \
    X(BATTLER, gainTp, 0, rm_gain_tp(BATTLE, WHO, AMOUNT(0)))                \
    X(BATTLER, gainSilentTp, 0, rm_set_tp(BATTLE, WHO, WHO->tp + AMOUNT(0))) \
    X(BATTLER, clearTp, 0, rm_set_tp(BATTLE, WHO, 0))                        \
    X(BATTLER, addParam, 0, rm_grow(BATTLE, WHO, ID(0), AMOUNT(1)))          \
    X(BATTLER, refresh, 0, rm_refresh(BATTLE, WHO))                          \
    X(BATTLER, recoverAll, 0, rm_recover_all(BATTLE, WHO))                   \
    X(BATTLER, die, 0, rm_die(BATTLE, WHO))                                  \
    X(BATTLER, revive, 0, revive(WHO))                                       \
    X(BATTLER, addState, 0, rm_add_state(BATTLE, WHO, ID(0)))                \
    X(BATTLER, removeState, 0, rm_remove_state(BATTLE, WHO, ID(0)))          \
    X(BATTLER, eraseState, 0, rm_erase_state(BATTLE, WHO, ID(0)))            \
    X(BATTLER, clearStates, 0, rm_clear_states(BATTLE, WHO))                 \
    X(BATTLER, addBuff, 0, rm_add_buff(BATTLE, WHO, ID(0), 1, WHOLE(1)))     \
    X(BATTLER, addDebuff, 0, rm_add_buff(BATTLE, WHO, ID(0), -1, WHOLE(1)))  \
    X(BATTLER, removeBuff, 0, rm_remove_buff(BATTLE, WHO, ID(0)))            \
    X(BATTLER, removeAllBuffs, 0, rm_remove_buffs(BATTLE, WHO))              \
    X(BATTLER, clearBuffs, 0, rm_clear_buffs(BATTLE, WHO))                   \
    X(BATTLER, hide, 0, rm_set_hidden(BATTLE, WHO, true))                    \
    X(BATTLER, appear, 0, rm_set_hidden(BATTLE, WHO, false))                 \
    X(BATTLER, escape, 0, rm_flee(BATTLE, WHO))                              \
    X(BATTLER, forceAction, 0, force_action(call))                           \
    X(BATTLER, clearActions, 0, WHO->action_count = 0)                       \
    X(BATTLER, clearResult, 0, rm_clear_result(WHO))                         \
    X(BATTLER, startDamagePopup, 0, start_popup(WHO))                        \
    X(ENEMY, transform, WRITES_ENTRIES, rm_transform(BATTLE, WHO, ID(0)))    \
    X(RESULT, clear, 0, rm_clear_result(WHO))

#define OWN(names, owners, flags, member) FIELD(names, owners, flags, struct rm_battler, member)
#define WRITABLE(names, owners, flags, member) \
    WRITABLE_FIELD(names, owners, flags, struct rm_battler, member)
#define POOL(name, member)                                                \
    OWN(name, BATTLER, GETTER, member),                                   \
    {                                                                     \
        name, BATTLER, SETTER | SCRIPT_HAS_EFFECTS, SCRIPT_ANY, set_pool, \
            offsetof(struct rm_battler, member)                           \
    }
#define STAT_ROW(name, stat) OWN(#name, BATTLER, CONSTANT, stats[RM_##stat]),
#define TURNS (KIND(STATE_TURNS) | BUFF_TURNS)

/* clang-format off */
QUERIES(SCRIPT_DEFINE)
COMMANDS(DEFINE_COMMAND)

const struct script_member rm_battler_members[] = {
    RM_STAT_NAMES(STAT_ROW)
    OWN("hp", BATTLER, CONSTANT, hp),
    OWN("mp", BATTLER, CONSTANT, mp),
    OWN("tp", BATTLER, CONSTANT, tp),
    POOL("_hp", hp),
    POOL("_mp", mp),
    POOL("_tp", tp),
    { "_tpbChargeTime", BATTLER, SETTER | SCRIPT_HAS_EFFECTS | ONLY_MZ, SCRIPT_ANY, set_charge,
      offsetof(struct rm_battler, gauge.charge) },
    OWN("isHidden", BATTLER, METHOD, hidden),
    OWN("_hidden", BATTLER, GETTER, hidden),
    OWN("isDeathStateAffected", BATTLER, METHOD, dead),
    OWN("isBattleMember", BATTLER, METHOD, in_front),
    OWN("enemyId", ENEMY, METHOD, id),
    OWN("_enemyId", ENEMY, GETTER, id),
    WRITABLE("used", RESULT, 0, result.used),
    WRITABLE("missed", RESULT, 0, result.missed),
    WRITABLE("evaded", RESULT, 0, result.evaded),
    WRITABLE("critical", RESULT, 0, result.critical),
    WRITABLE("hpAffected", RESULT, 0, result.hp_affected),
    WRITABLE("hpDamage", RESULT, 0, result.hp_damage),
    WRITABLE("mpDamage", RESULT, 0, result.mp_damage),
    WRITABLE("tpDamage", RESULT, 0, result.tp_damage),
    QUERIES(SCRIPT_ROW)
    COMMANDS(COMMAND_ROW)
    { "attackElements", BATTLER, METHOD, NUMBERS, list_trait_ids, RM_TRAIT_ATTACK_ELEMENT },
    { "attackStates", BATTLER, METHOD, NUMBERS, list_trait_ids, RM_TRAIT_ATTACK_STATE },
    { "stateResistSet", BATTLER, METHOD, NUMBERS, list_trait_ids, RM_TRAIT_STATE_RESIST },
    { "addedSkills", BATTLER, METHOD, NUMBERS, list_trait_ids, RM_TRAIT_SKILL_ADD },
    { "addedSkillTypes", BATTLER, METHOD, NUMBERS, list_trait_ids, RM_TRAIT_SKILL_TYPE_ADD },
    { "[]", TURNS, GETTER, NUMBER, get_turns, 0 },
    { "[]", TURNS, SETTER | SCRIPT_HAS_EFFECTS, SCRIPT_ANY, set_turns, 0 },
    DISPLAY("requestEffect requestMotion requestMotionRefresh startWeaponAnimation performDamage "
            "performMiss performRecovery performEvasion performMagicEvasion performCounter "
            "performReflection performSubstitute performCollapse", BATTLER, 0),
    DISPLAY("startAnimation", BATTLER, ONLY_MV),
    { 0 },
};
/* clang-format on */
