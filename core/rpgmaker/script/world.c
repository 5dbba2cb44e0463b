/* The engine's global objects, switches and variables, and what it adds to JavaScript's own. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/script/bindings.h"

#define VARIABLES KIND(VARIABLES)
#define SWITCHES KIND(SWITCHES)
#define ACTORS KIND(ACTORS)
#define TEMP KIND(TEMP)
#define DATA_MANAGER KIND(DATA_MANAGER)
/* These are arrays, so "5" is as good as 5. */
#define INDEX script_to_index(FIRST)
#define SECOND script_argument(call, 1)

static struct script_value view_of_battle(const struct script_call *call)
{
    return script_object((uint32_t)call->member->detail, 0, BATTLE);
}

static struct script_value get_variable(const struct script_call *call)
{
    const double *value =
        INDEX <= RM_ID_LIMIT ? rm_dictionary_find(BATTLE, rm_key(RM_KEY_VARIABLE, INDEX)) : NULL;

    return value ? script_number(*value) : script_undefined();
}

/* The dictionary holds only numbers. */
static struct script_value set_variable(const struct script_call *call)
{
    if (SECOND.kind != SCRIPT_NUMBER)
        return script_stop(call->vm, SCRIPT_BEYOND);
    rm_set_variable(BATTLE, INDEX, SECOND.number);
    return script_undefined();
}

/* Unlike setValue(), `v[1] = x` keeps a fraction. */
static struct script_value put_variable(const struct script_call *call)
{
    if (INDEX < 1 || INDEX >= GAME->variable_count || SECOND.kind != SCRIPT_NUMBER)
        return script_stop(call->vm, SCRIPT_BEYOND);
    rm_dictionary_set(BATTLE, rm_key(RM_KEY_VARIABLE, INDEX), SECOND.number);
    return script_undefined();
}

static struct script_value get_switch(const struct script_call *call)
{
    return script_boolean(rm_switch(BATTLE, INDEX));
}

static struct script_value set_switch(const struct script_call *call)
{
    if (call->self.kind == RM_KIND_SWITCH_LIST && (INDEX < 1 || INDEX >= GAME->switch_count))
        return script_stop(call->vm, SCRIPT_BEYOND);
    rm_set_switch(BATTLE, INDEX, script_is_truthy(SECOND));
    return script_undefined();
}

/* Given nothing, the engine gives that back. */
static struct script_value is_row_of(const struct script_call *call, enum rm_kind kind)
{
    return script_is_truthy(FIRST) ? script_boolean(FIRST.kind == kind) : FIRST;
}

/* Calls the method that the engine's own stands for, with no more than `count` arguments. */
static struct script_value forward(const struct script_call *call, script_native *method,
                                   uint32_t count)
{
    struct script_call inner = *call;

    inner.count = SMALLER(call->count, count);
    return method(&inner);
}

static struct script_value contains(const struct script_call *call)
{
    return forward(call, script_array_includes, 1);
}

/* Whether a real game has made an actor who is not in this battle depends on its story so far. */
static struct script_value get_actor(const struct script_call *call)
{
    const struct rm_battler *actor = rm_find_actor(BATTLE, INDEX);

    return actor ? rm_battler_value(actor) : script_stop(call->vm, SCRIPT_BEYOND);
}

static double modulo(double value, double divisor)
{
    return fmod(fmod(value, divisor) + divisor, divisor);
}

static struct script_value last_action_data(const struct script_call *call)
{
    return script_number(INDEX >= 0 && INDEX < RM_LAST_COUNT ? BATTLE->last[INDEX] : 0);
}

/* These only show or play something, but the engine looks into an argument first, and may throw. */
static struct script_value show_object(const struct script_call *call)
{
    return script_is_nullish(FIRST) ? script_stop(call->vm, SCRIPT_THREW) : script_undefined();
}

static struct script_value show_color(const struct script_call *call)
{
    return FIRST.kind == SCRIPT_ARRAY ? script_undefined() : script_stop(call->vm, SCRIPT_THREW);
}

/* Whether the next two throw depends on which pictures and animations exist. */
static struct script_value tint_picture(const struct script_call *call)
{
    return SECOND.kind == SCRIPT_ARRAY ? script_undefined() : script_stop(call->vm, SCRIPT_BEYOND);
}

static struct script_value request_animation(const struct script_call *call)
{
    bool has_targets = FIRST.kind == SCRIPT_ARRAY;

    for (uint32_t i = 0; has_targets && i < FIRST.list->count; i++)
        has_targets = !script_is_nullish(FIRST.list->items[i]);
    return has_targets ? script_undefined() : script_stop(call->vm, SCRIPT_BEYOND);
}

#define QUERIES(X)                                                                            \
    X(VARIABLES, value, METHOD, NUMBER, rm_variable(BATTLE, INDEX))                           \
    X(ACTORS, actor, METHOD | NAMES_ACTORS, ACTOR, rm_battler_value(rm_actor(BATTLE, INDEX))) \
    X(TEMP, isPlaytest, METHOD, BOOLEAN, false)                                               \
    X(TEMP, lastActionData, METHOD | ONLY_MZ, NUMBER, last_action_data(call))                 \
    X(DATA_MANAGER, isSkill, METHOD, BOOLEAN, is_row_of(call, RM_KIND_SKILL))                 \
    X(DATA_MANAGER, isItem, METHOD, BOOLEAN, is_row_of(call, RM_KIND_ITEM))                   \
    X(DATA_MANAGER, isWeapon, METHOD, BOOLEAN, is_row_of(call, RM_KIND_WEAPON))               \
    X(DATA_MANAGER, isArmor, METHOD, BOOLEAN, is_row_of(call, RM_KIND_ARMOR))                 \
    X(MATH, random, FUNCTION | SCRIPT_DRAWS, NUMBER, rm_random(BATTLE))                       \
    X(MATH, randomInt, FUNCTION | SCRIPT_DRAWS | SCRIPT_KEEPS_NAN, NUMBER,                    \
      floor(NUMBER_AT(0) * rm_random(BATTLE)))                                                \
    X(ARRAY, clone, METHOD, ARRAY, forward(call, script_array_slice, 0))                      \
    X(NUMBER, clamp, METHOD, NUMBER,                                                          \
      script_min(script_max(call->self.number, NUMBER_AT(0)), NUMBER_AT(1)))                  \
    X(NUMBER, mod, METHOD, NUMBER, modulo(call->self.number, NUMBER_AT(0)))

#define COMMANDS(X) X(TEMP, reserveCommonEvent, CALLS_EVENTS, rm_reserve_event(BATTLE, ID(0)))

#define OBJECT(name, owner, kind)                                                        \
    {                                                                                    \
        name, owner, GETTER, SCRIPT_TYPE(RM_KIND_##kind), view_of_battle, RM_KIND_##kind \
    }
#define COUNT(name, member) FIELD(name, KIND(SYSTEM), METHOD, struct rm_battle, member)
#define STORES (SCRIPT_HAS_EFFECTS | SCRIPT_ONLY_NUMBERS | WRITES_ENTRIES)

/* clang-format off */
QUERIES(SCRIPT_DEFINE)
COMMANDS(DEFINE_COMMAND)

const struct script_member rm_world_members[] = {
    OBJECT("$gameParty", GLOBAL, PARTY),
    OBJECT("$gameTroop", GLOBAL, TROOP),
    OBJECT("$gameActors", GLOBAL, ACTORS),
    OBJECT("$gameVariables", GLOBAL, VARIABLES),
    OBJECT("$gameSwitches", GLOBAL, SWITCHES),
    OBJECT("$gameSystem", GLOBAL, SYSTEM),
    OBJECT("$gameTemp", GLOBAL, TEMP),
    OBJECT("$gameScreen", GLOBAL, SCREEN),
    OBJECT("$gameMessage", GLOBAL, MESSAGE),
    OBJECT("BattleManager", GLOBAL, MANAGER),
    OBJECT("DataManager", GLOBAL, DATA_MANAGER),
    OBJECT("AudioManager", GLOBAL, AUDIO),
    OBJECT("SoundManager", GLOBAL, SOUND),
    OBJECT("_data", VARIABLES, VARIABLE_LIST),
    OBJECT("_data", ACTORS, ACTOR_LIST),
    OBJECT("_data", SWITCHES, SWITCH_LIST),
    QUERIES(SCRIPT_ROW)
    COMMANDS(COMMAND_ROW)
    { "setValue", VARIABLES, METHOD | STORES, UNDEFINED, set_variable, 0 },
    { "[]", KIND(VARIABLE_LIST), GETTER, NUMBER, get_variable, 0 },
    { "[]", KIND(VARIABLE_LIST), SETTER | STORES, SCRIPT_ANY, put_variable, 0 },
    { "value", SWITCHES, METHOD, BOOLEAN, get_switch, 0 },
    { "setValue", SWITCHES, METHOD | SCRIPT_HAS_EFFECTS, UNDEFINED, set_switch, 0 },
    { "[]", KIND(SWITCH_LIST), GETTER | SCRIPT_ONLY_TRUTH, BOOLEAN, get_switch, 0 },
    { "[]", KIND(SWITCH_LIST), SETTER | SCRIPT_HAS_EFFECTS, SCRIPT_ANY, set_switch, 0 },
    { "[]", KIND(ACTOR_LIST), GETTER, ACTOR, get_actor, 0 },
    COUNT("battleCount", battles),
    COUNT("winCount", wins),
    COUNT("escapeCount", escapes),
    { "contains", ARRAY, METHOD | ONLY_MV, BOOLEAN, contains, false },
    { "contains", ARRAY, METHOD | ONLY_MZ, BOOLEAN, contains, true },
    { "contains", STRING, METHOD, BOOLEAN, script_string_includes, 0 },
    { "requestAnimation", TEMP, METHOD | ONLY_MZ, UNDEFINED, request_animation, 0 },
    { "requestBalloon", TEMP, METHOD | ONLY_MZ, UNDEFINED, show_object, 0 },
    { "playBgm playBgs playMe playSe playStaticSe", KIND(AUDIO), METHOD, UNDEFINED, show_object, 0 },
    { "startTint startFlash", KIND(SCREEN), METHOD, UNDEFINED, show_color, 0 },
    { "tintPicture", KIND(SCREEN), METHOD, UNDEFINED, tint_picture, 0 },
    DISPLAY("requestBattleRefresh", TEMP, ONLY_MZ),
    DISPLAY("stopBgm stopBgs stopMe stopSe stopAll fadeInBgm fadeInBgs fadeOutBgm fadeOutBgs "
            "fadeOutMe", KIND(AUDIO), 0),
    DISPLAY("playSystemSound playCursor playOk playCancel playBuzzer playEquip playSave playLoad "
            "playBattleStart playEscape playEnemyAttack playEnemyDamage playEnemyCollapse "
            "playBossCollapse1 playBossCollapse2 playActorDamage playActorCollapse playRecovery "
            "playMiss playEvasion playMagicEvasion playReflection playShop playUseItem "
            "playUseSkill", KIND(SOUND), 0),
    DISPLAY("startFadeOut startFadeIn startShake startZoom setZoom startFlashForDamage "
            "changeWeather showPicture movePicture rotatePicture erasePicture", KIND(SCREEN), 0),
    DISPLAY("add newPage setFaceImage setBackground setPositionType", KIND(MESSAGE), 0),
    DISPLAY("setSpeakerName", KIND(MESSAGE), ONLY_MZ),
    { 0 },
};
/* clang-format on */
