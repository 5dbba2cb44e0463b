/* The engine's objects as script sees them. The host of every call is the battle. */
#ifndef CORE_RPGMAKER_SCRIPT_BINDINGS_H
#define CORE_RPGMAKER_SCRIPT_BINDINGS_H

#include "core/rpgmaker/battle/battle.h"
#include "core/script/shorthand.h"

/* X(kind, what a message calls it). The comments say what a value's `object` is. */
#define RM_KINDS(X)                                                       \
    /* A struct rm_battler. */                                            \
    X(ACTOR, "an actor")                                                  \
    X(ENEMY, "an enemy")                                                  \
    X(RESULT, "a result")                                                 \
    X(STATE_TURNS, "_stateTurns")                                         \
    X(BUFF_TURNS, "_buffTurns")                                           \
    /* A struct rm_script_action, or NULL for the one that is running. */ \
    X(ACTION, "an action")                                                \
    /* The row's own struct, with its `id`. */                            \
    X(DAMAGE, "a skill's damage")                                         \
    X(DROP, "a drop")                                                     \
    RM_TABLES(RM_ROW_KIND, X)                                             \
    /* Nothing. */                                                        \
    RM_TABLES(RM_TABLE_KIND, X)                                           \
    /* The battle. */                                                     \
    X(PARTY, "the party")                                                 \
    X(TROOP, "the troop")                                                 \
    X(MANAGER, "BattleManager")                                           \
    X(SYSTEM, "$gameSystem")                                              \
    X(VARIABLES, "$gameVariables")                                        \
    X(VARIABLE_LIST, "the list of variables")                             \
    X(SWITCHES, "$gameSwitches")                                          \
    X(SWITCH_LIST, "the list of switches")                                \
    X(ACTORS, "$gameActors")                                              \
    X(ACTOR_LIST, "the list of actors")                                   \
    X(TEMP, "$gameTemp")                                                  \
    X(INTERPRETER, "an event's `this`")                                   \
    X(DATA_MANAGER, "DataManager")                                        \
    X(AUDIO, "AudioManager")                                              \
    X(SOUND, "SoundManager")                                              \
    X(SCREEN, "$gameScreen")                                              \
    X(MESSAGE, "$gameMessage")

/* X(extra, kind, its global, its table, the array in struct rm_game, what a message calls a row) */
#define RM_TABLES(X, extra)                                                         \
    X(extra, SKILL, "$dataSkills", TABLE_SKILLS, skills, "a skill")                 \
    X(extra, ITEM, "$dataItems", TABLE_ITEMS, items, "an item")                     \
    X(extra, WEAPON, "$dataWeapons", RM_WEAPONS, weapons, "a weapon")               \
    X(extra, ARMOR, "$dataArmors", RM_ARMORS, armors, "an armor")                   \
    X(extra, STATE, "$dataStates", TABLE_STATES, states, "a state")                 \
    X(extra, CLASS, "$dataClasses", RM_CLASSES, classes, "a class")                 \
    X(extra, ACTOR_DATA, "$dataActors", TABLE_HEROES, actors, "an actor's data")    \
    X(extra, ENEMY_DATA, "$dataEnemies", TABLE_ENEMIES, enemies, "an enemy's data") \
    X(extra, TROOP_DATA, "$dataTroops", TABLE_TROOPS, troops, "a troop's data")
#define RM_ROW_KIND(X, kind, global, table, array, phrase) X(kind, phrase)
#define RM_TABLE_KIND(X, kind, global, table, array, phrase) X(kind##_TABLE, global)

enum rm_kind {
    RM_BEFORE_KINDS = SCRIPT_HOST_KINDS - 1,
#define X(kind, phrase) RM_KIND_##kind,
    RM_KINDS(X)
#undef X
};

#define KIND(kind) SCRIPT_TYPE(RM_KIND_##kind)
#define ACTOR KIND(ACTOR)
#define ENEMY KIND(ENEMY)
#define BATTLER (ACTOR | ENEMY)
#define RESULT KIND(RESULT)
#define ACTION KIND(ACTION)
#define PARTY KIND(PARTY)
#define TROOP KIND(TROOP)
#define UNIT (PARTY | TROOP)
#define MANAGER KIND(MANAGER)
#define USABLE (KIND(SKILL) | KIND(ITEM))
#define GEAR (KIND(WEAPON) | KIND(ARMOR))
#define NUMBERS SCRIPT_ARRAY_OF(NUMBER)
#define BATTLERS SCRIPT_ARRAY_OF(BATTLER)

enum {
    ONLY_MV = SCRIPT_HOST_FLAG,
    ONLY_MZ = SCRIPT_HOST_FLAG << 1,
    /* As in enum rm_script_ability. */
    WRITES_ENTRIES = SCRIPT_HOST_FLAG << 2,
    NAMES_ACTORS = SCRIPT_HOST_FLAG << 3,
    CALLS_EVENTS = SCRIPT_HOST_FLAG << 4,
};

/* X(the name in script, its enum rm_stat) */
/* clang-format off */
#define RM_STAT_NAMES(X) \
    X(mhp, MHP) X(mmp, MMP) X(atk, ATK) X(def, DEF) X(mat, MAT) X(mdf, MDF) X(agi, AGI) \
    X(luk, LUK) X(hit, HIT) X(eva, EVA) X(cri, CRI) X(cev, CEV) X(mev, MEV) X(mrf, MRF) \
    X(cnt, CNT) X(hrg, HRG) X(mrg, MRG) X(trg, TRG) X(tgr, TGR) X(grd, GRD) X(rec, REC) \
    X(pha, PHA) X(mcr, MCR) X(tcr, TCR) X(pdr, PDR) X(mdr, MDR) X(fdr, FDR) X(exr, EXR)
/* clang-format on */

/* Words for the expressions in tables. */
#define BATTLE ((struct rm_battle *)call->host)
#define GAME rm_game(BATTLE)
#define WHO ((struct rm_battler *)call->self.object)
#define ID(index) rm_id_argument(call, index)
#define AMOUNT(index) rm_amount_argument(call, index)
#define WHOLE(index) rm_whole_argument(call, index)

/* Like SCRIPT_DEFINE and SCRIPT_ROW, for X(owner, name, flags, statement): a method that acts. */
#define DEFINE_COMMAND(owner, name, flags, statement)                         \
    static struct script_value owner##_##name(const struct script_call *call) \
    {                                                                         \
        if (rm_may_act(call))                                                 \
            statement;                                                        \
        return script_undefined();                                            \
    }
#define COMMAND_ROW(owner, name, flags, statement) \
    { #name, owner, METHOD | SCRIPT_HAS_EFFECTS | (flags), UNDEFINED, owner##_##name, 0 },

/* clang-format off */
/* A row that reads a member of the struct that is the value's `object`, and one that writes it. */
#define FIELD(names, owners, flags, type, member) \
    { names, owners, flags, _Generic(((type *)0)->member, bool: BOOLEAN, default: NUMBER), \
      _Generic(((type *)0)->member, double: rm_get_double, int32_t: rm_get_int, \
               uint32_t: rm_get_int, bool: rm_get_bool), offsetof(type, member) }
#define WRITABLE_FIELD(names, owners, flags, type, member) \
    FIELD(names, owners, GETTER | (flags), type, member), \
    { names, owners, SETTER | SCRIPT_HAS_EFFECTS | (flags), SCRIPT_ANY, \
      _Generic(((type *)0)->member, double: rm_set_double, bool: rm_set_bool), \
      offsetof(type, member) }

/* Methods that change only what the player sees or hears. */
#define DISPLAY(names, owners, flags) \
    { names, owners, METHOD | (flags), UNDEFINED, script_do_nothing, 0 }
/* clang-format on */

script_native rm_get_double, rm_get_int, rm_get_bool, rm_set_double, rm_set_bool;

struct rm_script_action {
    struct rm_battler *user;
    const struct rm_usable *usable;
    const struct rm_action *plan; /* NULL where its target is not known. */
};

/* -1 for what can be no id. The engine half accepts "5" for 5, which is beyond fray. */
int32_t rm_id_argument(const struct script_call *call, uint32_t index);
/* An id below `count`. Anything else is beyond fray, and gives 0. */
int32_t rm_bounded_argument(const struct script_call *call, uint32_t index, int32_t count);
/* These three put the run in doubt for anything else, which the engine would keep as it is. */
double rm_amount_argument(const struct script_call *call, uint32_t index); /* A finite number. */
double rm_whole_argument(const struct script_call *call, uint32_t index);
int32_t rm_row_argument(const struct script_call *call, int32_t table); /* The first: a row's id. */
/* Pays for a command. Stops the run if an argument is text or a list, which `+` would join. */
bool rm_may_act(const struct script_call *call);
/* The first argument as a battler. NULL, with the run stopped, if it is none. */
struct rm_battler *rm_battler_argument(const struct script_call *call);
/* The first argument as a skill or an item, or NULL. */
const struct rm_usable *rm_usable_argument(const struct script_call *call);
/* The dictionary key of an item, a weapon or an armor, or 0. */
uint32_t rm_goods_of(struct script_value value);

/* These give `null` for NULL, 0 or a row that does not exist. */
struct script_value rm_battler_value(const struct rm_battler *who);
struct script_value rm_row_value(const struct rm_game *game, enum rm_kind kind, int32_t id);
struct script_value rm_usable_value(const struct rm_usable *usable);
struct script_value rm_goods_value(const struct rm_game *game, uint32_t goods);

struct script_value rm_unit_value(const struct rm_battle *battle, bool is_party);

/* Marks an array as a copy of one that is the engine's own. */
static inline struct script_value rm_borrowed(struct script_value array)
{
    array.list->borrowed = true;
    return array;
}

extern const struct script_member rm_action_members[], rm_actor_members[], rm_battler_members[],
    rm_row_members[], rm_unit_members[], rm_world_members[];
extern const struct script_stock rm_stock_names[];

#endif
