/*
 * An RPG Maker game, flattened. The loader fills in everything above a "Linked" comment, with the
 * numbers that the editor saves, dangling ids included; rm_link() derives the rest.
 *
 * Each table is an array by id with game.base.tables[kind].count entries. A row exists where its
 * name is not NULL. Lists are in the order of the file.
 */
#ifndef CORE_RPGMAKER_DATA_DATABASE_H
#define CORE_RPGMAKER_DATA_DATABASE_H

#include "core/ruleset.h"

/* The loader refuses a game that passes one of these. */
enum {
    RM_ID_LIMIT = 60000,     /* The highest id in a table, and of a switch or variable. */
    RM_TRAIT_LIMIT = 2000,   /* On one row. */
    RM_PATTERN_LIMIT = 1000, /* On one enemy. */
    RM_TROOP_LIMIT = 32,     /* Enemies in a troop. */
    RM_PAGE_LIMIT = 256,     /* On one troop. */
    RM_SLOT_LIMIT = 64,      /* Equipment slots. */
    RM_PARTY_LIMIT = 64,     /* Members, reserves included. */
    RM_FRONT_LIMIT = 8,      /* Members in battle. */
    RM_LEVEL_LIMIT = 9999,
    RM_INDENT_LIMIT = 1000,
};

/* A battle that would pass one of these ends in an error. */
enum {
    RM_STATE_LIMIT = 255, /* On one battler. */
    RM_ACTION_LIMIT = 16, /* Of one battler in one turn. */
    RM_CAST_LIMIT = 256,  /* Actors that a party has ever dealt with. */
    RM_CALL_LIMIT = 100,  /* The engine's own, on common events that call each other. */
};

enum { RM_WEAPONS = TABLE_OWN, RM_ARMORS, RM_CLASSES, RM_COMMON_EVENTS };

enum rm_engine { RM_MV, RM_MZ };
enum rm_battle_system { RM_TURN_BASED, RM_TIME_ACTIVE, RM_TIME_WAIT };

enum { RM_NO_GEAR = -1 }; /* Unlike 0, it is no row in any game. */
enum { RM_DEATH = 1, RM_ATTACK_SKILL = 1, RM_GUARD_SKILL = 2, RM_WEAPON_TYPE = 1 };

/* The eight parameters, then the ex-parameters, which add, then the sp-parameters, which multiply.
 */
/* clang-format off */
enum rm_stat {
    RM_MHP, RM_MMP, RM_ATK, RM_DEF, RM_MAT, RM_MDF, RM_AGI, RM_LUK,
    RM_HIT, RM_EVA, RM_CRI, RM_CEV, RM_MEV, RM_MRF, RM_CNT, RM_HRG, RM_MRG, RM_TRG,
    RM_TGR, RM_GRD, RM_REC, RM_PHA, RM_MCR, RM_TCR, RM_PDR, RM_MDR, RM_FDR, RM_EXR,
    RM_STATS, RM_PARAMS = RM_HIT,
};
/* clang-format on */

/* X(name, the editor's code) */
#define RM_TRAITS(X)       \
    X(ELEMENT_RATE, 11)    \
    X(DEBUFF_RATE, 12)     \
    X(STATE_RATE, 13)      \
    X(STATE_RESIST, 14)    \
    X(PARAM, 21)           \
    X(XPARAM, 22)          \
    X(SPARAM, 23)          \
    X(ATTACK_ELEMENT, 31)  \
    X(ATTACK_STATE, 32)    \
    X(ATTACK_SPEED, 33)    \
    X(ATTACK_TIMES, 34)    \
    X(ATTACK_SKILL, 35)    \
    X(SKILL_TYPE_ADD, 41)  \
    X(SKILL_TYPE_SEAL, 42) \
    X(SKILL_ADD, 43)       \
    X(SKILL_SEAL, 44)      \
    X(WEAPON_TYPE, 51)     \
    X(ARMOR_TYPE, 52)      \
    X(EQUIP_LOCK, 53)      \
    X(EQUIP_SEAL, 54)      \
    X(SLOT_TYPE, 55)       \
    X(ACTION_PLUS, 61)     \
    X(SPECIAL_FLAG, 62)    \
    X(COLLAPSE_TYPE, 63)   \
    X(PARTY_ABILITY, 64)

enum rm_trait_kind {
#define X(name, code) RM_TRAIT_##name,
    RM_TRAITS(X)
#undef X
        RM_TRAIT_KINDS
};

enum rm_flag { RM_AUTO_BATTLE, RM_GUARDING, RM_SUBSTITUTE, RM_PRESERVE_TP };

enum rm_ability {
    RM_ENCOUNTER_HALF,
    RM_ENCOUNTER_NONE,
    RM_CANCEL_SURPRISE,
    RM_RAISE_PREEMPTIVE,
    RM_GOLD_DOUBLE,
    RM_DROPS_DOUBLE,
};

/* The ways in which a state can end by itself. */
enum rm_ending {
    RM_ENDS_AFTER_ACTIONS = 1 << 0,
    RM_ENDS_AFTER_TURN = 1 << 1,
    RM_ENDS_BY_DAMAGE = 1 << 2,
    RM_ENDS_BY_RESTRICTION = 1 << 3,
    RM_ENDS_WITH_BATTLE = 1 << 4,
    RM_ENDS_BY_WALKING = 1 << 5,
};

struct rm_trait {
    int32_t code, id;
    double value;
};

/* What some traits touch, so that most questions are answered without walking them. */
struct rm_digest {
    uint64_t rated_elements, attack_elements, rated_states, resisted_states; /* By rm_id_bit(). */
    uint32_t kinds, stats;                                                   /* By their enums. */
    uint32_t skill_types; /* Those that are added, by rm_type_bit(). */
    uint8_t flags, abilities;
    uint8_t endings; /* Of states, by enum rm_ending. */
};

/* Ids from 63 up share the last bit, which therefore only says "perhaps". */
static inline uint64_t rm_id_bit(int32_t id)
{
    return UINT64_C(1) << ((uint32_t)id < 63 ? id : 63);
}

static inline uint32_t rm_type_bit(int32_t type)
{
    return UINT32_C(1) << ((uint32_t)type < 31 ? type : 31);
}

struct rm_traits {
    struct rm_trait *list;
    size_t count;
    /* Linked. The list is then in order of kind, without unknown codes. */
    struct rm_digest digest;
    uint16_t start[RM_TRAIT_KINDS + 1];
};

enum rm_effect_code {
    RM_EFFECT_RECOVER_HP = 11,
    RM_EFFECT_RECOVER_MP = 12,
    RM_EFFECT_GAIN_TP = 13,
    RM_EFFECT_ADD_STATE = 21,
    RM_EFFECT_REMOVE_STATE = 22,
    RM_EFFECT_ADD_BUFF = 31,
    RM_EFFECT_ADD_DEBUFF = 32,
    RM_EFFECT_REMOVE_BUFF = 33,
    RM_EFFECT_REMOVE_DEBUFF = 34,
    RM_EFFECT_SPECIAL = 41,
    RM_EFFECT_GROW = 42,
    RM_EFFECT_LEARN_SKILL = 43,
    RM_EFFECT_COMMON_EVENT = 44,
};

struct rm_effect {
    int32_t code, id;
    double value1, value2;
};

enum rm_hit_type { RM_CERTAIN, RM_PHYSICAL, RM_MAGICAL };
enum rm_occasion { RM_ALWAYS, RM_IN_BATTLE, RM_IN_MENU, RM_NEVER };

enum rm_damage_type {
    RM_NO_DAMAGE,
    RM_HP_DAMAGE,
    RM_MP_DAMAGE,
    RM_HP_RECOVER,
    RM_MP_RECOVER,
    RM_HP_DRAIN,
    RM_MP_DRAIN,
};

/* What a scope means in the game's engine. */
enum rm_aim {
    RM_AIM_OPPONENTS = 1 << 0,
    RM_AIM_FRIENDS = 1 << 1,
    RM_AIM_LIVING = 1 << 2, /* Of friends. With neither this nor the next, alive or dead. */
    RM_AIM_DEAD = 1 << 3,
    RM_AIM_USER = 1 << 4,
    RM_AIM_CHOSEN = 1 << 5, /* One, whom the player selects. */
    RM_AIM_RANDOM = 1 << 6,
    RM_AIM_ALL = 1 << 7,
    RM_AIM_ONE_OPPONENT = RM_AIM_OPPONENTS | RM_AIM_CHOSEN,
};

/* Among whom the player chooses a target. */
enum rm_target_choice { RM_NO_CHOICE, RM_CHOOSE_OPPONENT, RM_CHOOSE_FRIEND, RM_TARGET_CHOICES };

struct rm_battle;
struct rm_battler;
struct rm_usable;

/*
 * The one call that goes up the layers: a hit runs a formula, which can do all that a hit can.
 * Gives the formula's value as a number, which may be negative or NaN; 0 if it throws.
 */
typedef double rm_formula_runner(struct rm_battle *battle, const struct rm_usable *usable,
                                 struct rm_battler *a, struct rm_battler *b);

/* A skill or an item. */
struct rm_usable {
    struct row row;
    int32_t scope, occasion, hit_type;
    double speed, success_rate, repeats, tp_gain;
    int32_t damage_type, element;
    double variance;
    bool critical;
    const char *formula_text; /* "" where the file has none. */
    struct rm_effect *effects;
    size_t effect_count;
    int32_t skill_type, weapon_types[2]; /* Skills only, like the costs. */
    double mp_cost, tp_cost;
    int32_t item_type; /* Items only, like the next two. */
    bool consumable;
    int32_t price;
    /* Linked. */
    uint8_t aim;
    uint8_t target_choice;
    uint32_t type_bit; /* Of its skill type. */
    bool escapes, calls_event, formula_has_effects;
    bool affects_hp;
    bool is_plain;        /* A skill for battle that needs no weapon and no way of escape. */
    bool is_steady;       /* A skill that harms opponents' HP by a formula of stats and traits. */
    bool is_free;         /* A skill that costs nothing. */
    bool has_own_effects; /* On a target, other than the states of a normal attack. */
    int32_t whole_speed;  /* Its speed, unless the game `has_odd_speeds`. */
    uint32_t hits;        /* On each target, unless it is its user's normal attack. */
    double hit_chance;    /* Before the user's hit rate. */
    double sign;          /* -1 for a recovery. */
    const struct rm_script *formula;
    const struct script_arithmetic *arithmetic; /* NULL if the formula has no such form. */
    rm_formula_runner *run_formula;
};

static inline bool rm_is_for_battle(const struct rm_usable *usable)
{
    return usable->occasion == RM_ALWAYS || usable->occasion == RM_IN_BATTLE;
}

/* A weapon or an armor. */
struct rm_gear {
    int32_t equip_type;
    int32_t type; /* Its weapon type or armor type. */
    int32_t price;
    double params[RM_PARAMS];
    struct rm_traits traits;
};

enum rm_restriction { RM_FREE, RM_HIT_ENEMY, RM_HIT_ANYONE, RM_HIT_ALLY, RM_CANNOT_MOVE };
enum rm_timing { RM_NO_TIMING, RM_AFTER_ACTIONS, RM_AFTER_TURN };

struct rm_state {
    int32_t restriction, priority, timing;
    int32_t min_turns, max_turns, steps;
    double damage_chance; /* In percent. */
    bool ends_with_battle, ends_by_restriction, ends_by_damage, ends_by_walking;
    struct rm_traits traits;
};

struct rm_learning {
    int32_t level, skill;
};

struct rm_class {
    double exp_params[4];
    double (*params)[RM_PARAMS]; /* By level, then parameter. */
    int32_t level_count;         /* The length of `params`. */
    struct rm_learning *learnings;
    size_t learning_count;
    struct rm_traits traits;
    /* Linked. */
    double *exp;   /* By level, level_count + 1 of them. */
    bool is_sound; /* Its HP is a number at each level, and the skills that it teaches exist. */
};

struct rm_actor {
    int32_t class_id, initial_level, max_level; /* Levels from 1 to RM_LEVEL_LIMIT. */
    int32_t *equips;
    size_t equip_count;
    struct rm_traits traits;
};

enum rm_pattern_condition {
    RM_IF_ALWAYS,
    RM_IF_TURN,
    RM_IF_HP,
    RM_IF_MP,
    RM_IF_STATE,
    RM_IF_PARTY_LEVEL,
    RM_IF_SWITCH,
};

struct rm_pattern {
    int32_t skill, rating, condition; /* A rating is within plus or minus a million. */
    double param1, param2;
    /* Linked. */
    const struct rm_usable *usable; /* NULL if the game has no such skill. */
};

/* Patterns this far below the best rating are never chosen. */
enum { RM_RATING_RANGE = 3 };

enum { RM_DOUBT_LIMIT = 5, RM_TICKET_LIMIT = 31 };

/* The draw among some open patterns: each has a ticket for each point of its weight. */
struct rm_lottery {
    uint8_t count;
    uint8_t tickets[RM_TICKET_LIMIT]; /* Places in the enemy's list of patterns. */
};

struct rm_drop {
    int32_t kind, id; /* 0 is nothing, 1 an item, 2 a weapon, 3 an armor. */
    double denominator;
};

struct rm_enemy {
    double params[RM_PARAMS];
    double exp, gold;
    struct rm_pattern *patterns;
    size_t pattern_count;
    struct rm_drop *drops;
    size_t drop_count;
    struct rm_traits traits;
    /* Linked. The patterns that matter and are not always open to an enemy that acts freely. */
    const struct rm_pattern *doubtful[RM_DOUBT_LIMIT];
    size_t doubtful_count;
    struct rm_lottery *lotteries; /* By a bit for each of those that is open. NULL if too large. */
};

enum { RM_COMMAND_PARAMETERS = 12 };

/* One line of an event. A list keeps every line of the file, so that a stored place stays true. */
struct rm_command {
    int32_t code, indent;             /* The indent is from 0 to RM_INDENT_LIMIT. */
    int32_t p[RM_COMMAND_PARAMETERS]; /* Its parameters; true is 1, and what is no number 0. */
    /*
     * A label (118, 119), a name (320, and 111 on an actor's name), a self switch (111, 123) or
     * script (111, 122, and 355 with its 655 lines joined by newlines); for those never NULL.
     */
    const char *text;
    const char **choices; /* Of 102. */
    int32_t choice_count;
    /* 0, or 1 + the index of the notice that a battle meets by running it. */
    uint32_t notice;
    bool noticed_on_map_only; /* In battle the engine ignores it as well. */
    /* Linked. */
    int32_t block_end; /* The next line that is not indented further. */
    int32_t next_live; /* The first line from this one on that does anything. */
    const struct rm_script *script;
};

struct rm_event {
    struct rm_command *commands;
    int32_t count;
    /* Linked. */
    bool reachable; /* A troop, a skill or an item can lead to it. */
};

enum rm_span { RM_ONCE_A_BATTLE, RM_ONCE_A_TURN, RM_EVERY_MOMENT };

struct rm_page {
    bool at_turn_end, on_turn, on_enemy, on_actor, on_switch;
    int32_t turn_a, turn_b, enemy_index, actor_id, switch_id;
    double enemy_hp, actor_hp; /* In percent. */
    int32_t span;
    struct rm_event event;
};

/* The most that some events can add to a battle, which is sized before it begins. */
struct rm_reach {
    uint32_t actors, entries; /* Actors that they name; dictionary entries that they write. */
};

struct rm_troop_member {
    int32_t enemy;
    bool hidden;
};

struct rm_troop {
    struct rm_troop_member *members;
    size_t member_count;
    struct rm_page *pages;
    size_t page_count;
    /* Linked. */
    bool has_events; /* Some page has a condition, without which it never runs. */
    struct rm_reach reach;
};

/* The engine's constants that games often edit. rm_game_new() sets the stock values. */
struct rm_house_rules {
    int32_t battle_members;
    double actor_caps[RM_PARAMS], enemy_caps[RM_PARAMS];
    double critical_multiplier;
    int32_t start_tp_min, start_tp_max; /* One draw, unless they are equal. */
    int32_t stack_size;
};

struct rm_game {
    struct fray_game base;
    enum rm_engine engine;
    enum rm_battle_system system; /* Always RM_TURN_BASED in MV. */
    struct rm_house_rules house;
    bool has_scripts; /* It came with a js folder. */
    bool has_plugins; /* They may supply any name that script uses. */
    bool has_wide_letters;
    bool slip_death, floor_death, reserves_gain_exp;
    int32_t slot_count;                   /* The length of equipTypes, less one. */
    int32_t switch_count, variable_count; /* The lengths of their lists of names. */
    int32_t *starting_party;
    size_t starting_party_count;

    struct rm_actor *actors; /* TABLE_HEROES */
    struct rm_class *classes;
    struct rm_usable *skills, *items;
    struct rm_gear *weapons, *armors;
    struct rm_enemy *enemies;
    struct rm_troop *troops;
    struct rm_state *states;
    struct rm_event *common_events;

    /* Linked. */
    struct rm_reach reach; /* Of formulas and of all common events that can run. */
    uint32_t state_capacity, action_capacity, call_capacity, indent_capacity, drop_capacity;
    struct rm_reach everything;           /* What a party can come to hold. */
    bool has_odd_speeds;                  /* Some skill's or item's is not a small whole number. */
    struct rm_script_names *script_names; /* The script compiler's own. */
};

static inline bool rm_exists(const struct rm_game *game, int32_t table, int32_t id)
{
    const struct table *rows = &game->base.tables[table];

    return (uint32_t)id < (uint32_t)rows->count && rows->names[id];
}

/* The lowest id above `after` that a table has; -1 if there is none. */
static inline int32_t rm_next_id(const struct rm_game *game, int32_t table, int32_t after)
{
    for (int32_t id = after + 1; id < game->base.tables[table].count; id++) {
        if (rm_exists(game, table, id))
            return id;
    }
    return -1;
}

/* Declares `id` and visits the rows of a table. */
#define RM_EACH_ID(id, game, table) \
    for (int32_t id = rm_next_id(game, table, -1); (id) >= 0; (id) = rm_next_id(game, table, id))

#endif
