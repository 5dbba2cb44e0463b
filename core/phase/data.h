/*
 * A loaded game of the phase ruleset. Labels such as D6 are those of docs/rulesets/phase-rules.md.
 *
 * Snapshots hold sets of conditions, tags and marks as bits, so those lists only grow at the end.
 */
#ifndef CORE_PHASE_DATA_H
#define CORE_PHASE_DATA_H

#include "core/ruleset.h"

enum {
    PHASE_SLOTS = 4,
    PHASE_HERO_LIMIT = 6,
    PHASE_COMPANION_LIMIT = 4,
    PHASE_ENCOUNTER_LIMIT = 64,
    PHASE_MEDAL_LIMIT = 24, /* On one hero. */
    PHASE_SKILL_LIMIT = 32, /* Likewise. */
    PHASE_BAG_LIMIT = 99,
    PHASE_MOVE_LIMIT = 32, /* Of one enemy or companion. */
    PHASE_VARIABLE_LIMIT = 16,
    PHASE_NESTING_LIMIT = 8, /* Lists of steps inside one another. */
    PHASE_VALUE_LIMIT = 9999,
    PHASE_BIG_LIMIT = 999999, /* Rounds, money, an enemy's HP. */
};

enum { TABLE_MEDALS = TABLE_OWN, TABLE_COMPANIONS };

#define BIT(n) (1U << (n))

/* clang-format off */
#define PHASE_CONDITIONS(X) \
    X(POISON, poison) X(BURN, burn) X(SLEEP, sleep) X(REGEN, regen) X(TP_REGEN, tp_regen) \
    X(FREEZE, freeze) X(NUMB, numb) X(EATEN, eaten) X(FLIPPED, flipped) X(TOPPLED, toppled) \
    X(SHIELD, shield) X(BRACED, braced) X(TAUNTED, taunted) X(INK, ink) X(STICKY, sticky) \
    X(BOUND, bound) X(ATTACK_UP, attack_up) X(ATTACK_DOWN, attack_down) \
    X(DEFENCE_UP, defence_up) X(DEFENCE_DOWN, defence_down)

#define PHASE_TAGS(X) \
    X(PIERCE, pierce) X(FLIP, flip) X(MAGIC, magic) X(RAW, raw) X(EXACT, exact) X(MIN1, min1) \
    X(NONLETHAL, nonlethal) X(RANGED, ranged) X(NO_FALL, no_fall) X(NO_THAW, no_thaw) \
    X(NO_WAKE, no_wake) X(NO_BLOCK, no_block) X(EASY_BLOCK, easy_block) X(WEAKEN, weaken) \
    X(EXPOSE, expose) X(NO_ATTACKER, no_attacker)

#define PHASE_HERO_TRAITS(X) \
    X(HEAD_START, head_start) X(PAY_WITH_HP, pay_with_hp) X(HIDE, hide) X(LURE, lure) \
    X(THORNS, thorns) X(REFLECT, reflect) X(AUTO_REVIVE, auto_revive) X(EXTRA_EXP, extra_exp) \
    X(NO_BLOCK, no_block)

#define PHASE_SHARED_TRAITS(X) \
    X(WARD, ward) X(DRAIN, drain) X(POTENT, potent) X(WEAK_MAGIC, weak_magic)

#define PHASE_ENEMY_TRAITS(X) \
    X(FLIPPABLE, flippable) X(WEAK_FLIP, weak_flip) X(TOPPLE_FIRST, topple_first) \
    X(TOPPLE_AIR, topple_air) X(NEVER_FALLS, never_falls) X(NO_PIERCE, no_pierce) \
    X(UNSTOPPABLE, unstoppable) X(TIRELESS, tireless) X(DEPENDENT, dependent) \
    X(LEAVES_BODY, leaves_body) X(FIXED_EXP, fixed_exp) X(HOLOGRAM, hologram) X(UNKNOWN, unknown)

#define PHASE_OPS(X) \
    X(HIT, hit) X(HEAL, heal) X(TP, tp) X(CHARGE, charge) X(BONUS_ACTIONS, bonus_actions) \
    X(INFLICT, inflict) X(CURE, cure) X(CLEANSE, cleanse) X(REVIVE, revive) X(SUMMON, summon) \
    X(MOVE, move) X(GUARD, guard) X(PIN, pin) X(TAUNT, taunt) X(STEAL, steal) X(EAT, eat) \
    X(RELEASE, release) X(LAUNCH, launch) X(FLEE, flee) X(SACRIFICE, sacrifice) X(MARK, mark) \
    X(WAIT, wait) X(SET, set) X(REPEAT, repeat) X(BRANCH, branch) X(AGAIN, again)

#define PHASE_TESTS(X) \
    X(CHANCE, chance) X(NUMBER_BELOW, number_below) X(GRADE, grade) X(BLOCKED, blocked) \
    X(HARD_MODE, hard_mode) X(REACTION, reaction) X(FIRST_STRIKE, first_strike) \
    X(ROUND_AT_LEAST, round_at_least) X(ENEMIES_AT_MOST, enemies_at_most) X(VAR, var) \
    X(HAS, has) X(POSITION, position) X(PLACE, place) X(HP_AT_MOST, hp_at_most) \
    X(HP_PERCENT_AT_MOST, hp_percent_at_most) X(ALL, all) X(ANY, any) X(NOT, not)

#define X(constant, word) IS_##constant,
enum phase_condition { PHASE_CONDITIONS(X) CONDITION_COUNT, NO_STATUS = -1 };
#undef X

#define X(constant, word) TAG_##constant,
enum phase_tag { PHASE_TAGS(X) };
#undef X

/* All that a medal can add to. A trait is a stat that counts its copies. */
#define X(constant, word) TRAIT_##constant,
enum phase_stat {
    STAT_MAX_HP, STAT_ATTACK, STAT_DAMAGE, STAT_DEFENCE, STAT_PERFECT_BLOCK, STAT_COST,
    STAT_RESIST, STAT_LAST_RESIST = STAT_RESIST + CONDITION_COUNT - 1,
    PHASE_HERO_TRAITS(X) PHASE_SHARED_TRAITS(X) PHASE_ENEMY_TRAITS(X)
    STAT_COUNT,
    FIRST_HERO_TRAIT = TRAIT_HEAD_START, FIRST_ENEMY_TRAIT = TRAIT_WARD,
};
#undef X

/* OP_GRADED stands for a step with fields per grade; OP_END closes a list. */
#define X(constant, word) OP_##constant,
enum phase_op { PHASE_OPS(X) OP_GRADED, OP_END };
#undef X

#define X(constant, word) IF_##constant,
enum phase_test_kind { PHASE_TESTS(X) TEST_KIND_COUNT };
#undef X
/* clang-format on */

enum phase_grade { GRADE_FAIL, GRADE_OK, GRADE_PERFECT, GRADE_COUNT, GRADE_UNDRAWN = GRADE_COUNT };
enum phase_position { AT_GROUND, AT_FLYING, AT_UNDERGROUND, AT_AWAY, AT_RANDOM };
enum phase_scope { SCOPE_ENEMY, SCOPE_ENEMIES, SCOPE_HERO, SCOPE_HEROES, SCOPE_SELF };
enum phase_to { TO_TARGET, TO_SELF, TO_HEROES, TO_ENEMIES, TO_AIM, TO_ALLY, TO_WEAKEST_ALLY };
enum phase_of { OF_ATTACK, OF_TEAM, OF_MAX_HP, OF_LAST, OF_VAR, OF_ACTIONS, OF_NOTHING };
enum phase_mark { MARK_KEEP_CHARGE, MARK_NO_CHARM, MARK_RANDOM_POSITION };
enum phase_opening { OPENING_NONE, OPENING_HEROES, OPENING_ENEMIES };

/* The words for the values of each enum, ending in NULL. */
extern const char *const phase_condition_words[];
extern const char *const phase_tag_words[];
extern const char *const phase_stat_words[];
extern const char *const phase_op_words[];
extern const char *const phase_test_words[];
extern const char *const phase_grade_words[];
extern const char *const phase_position_words[];
extern const char *const phase_scope_words[];
extern const char *const phase_to_words[];
extern const char *const phase_of_words[];
extern const char *const phase_mark_words[];
extern const char *const phase_opening_words[];

/* The conditions that lock an actor up, and that may be delayed (E7). */
#define PARALYSES (BIT(IS_FREEZE) | BIT(IS_NUMB) | BIT(IS_SLEEP))

/* X2: a value times `percent` / 100 and over `divisor`, rounded; then plus `add`, and clamped. */
struct phase_factor {
    int32_t percent, divisor, add, min, max;
    bool rounds_up;
};

/* A plain integer is the factor's `add` with OF_NOTHING. */
struct phase_amount {
    enum phase_of of;
    int32_t variable;
    struct phase_factor factor;
};

/* D20: it multiplies the damage of a hit. */
struct phase_scale {
    struct phase_factor factor;
    int32_t above; /* Up to this, the damage becomes 0. */
    int32_t test;
    bool before_defence;
};

struct phase_scales {
    const struct phase_scale *list;
    int32_t count;
};

/* Tests and steps are named by their index in the game's array, where 0 means none. */
struct phase_test {
    enum phase_test_kind kind;
    bool on_target;
    int32_t min, max; /* The test holds for a number in this range, */
    uint32_t set;     /* or for a member of this set. */
    int32_t variable;
    int32_t first, count; /* The parts of `all`, `any` and `not`. */
};

struct phase_step {
    enum phase_op op;
    enum phase_to to;
    int32_t which; /* The condition, status, position, mark, variable or kind of enemy. */
    uint32_t set;  /* Tags, or the conditions to cure. */
    int32_t count; /* Rounds (0: the usual number), ms or times. */
    struct phase_amount amount;
    struct phase_scales scales; /* Of a hit. */
    int32_t by;                 /* Of a hit: 1 + the hero who makes it for the user, or 0. */
    bool resist, delayed, ready, adds;
    int32_t test;
    /* The first step of `steps` or `then`; of the three for OP_GRADED; of the list for OP_END. */
    int32_t body;
    int32_t otherwise;
    const char *list; /* For OP_END, the JSON pointer by which a snapshot names the list. */
};

/* Anything with steps. All but items are rows of TABLE_SKILLS, so that reports can name them. */
struct phase_move {
    int32_t steps;
    int32_t steps_end; /* Its steps, with those inside them, lie together and end here. */
    enum phase_scope scope;
    uint32_t reach; /* A set of positions. */
    bool front_only, revives;
    int32_t tp, hp; /* The price. */
    int32_t team[PHASE_HERO_LIMIT], team_count;
    int32_t weight, test;
    struct row owner; /* A skill or an item itself, or the hero, enemy or companion. */
};

struct phase_variables {
    const char *names[PHASE_VARIABLE_LIMIT];
    int32_t count;
    uint32_t written; /* Those that some step sets. */
};

/* The moves that an enemy or a companion picks from. */
struct phase_repertoire {
    int32_t first, count;
};

/* What a hero brings to a battle, as rows of their tables. */
struct phase_kit {
    int16_t skills[PHASE_SKILL_LIMIT], medals[PHASE_MEDAL_LIMIT];
    int32_t skill_count, medal_count;
};

struct phase_hero {
    int16_t stats[STAT_COUNT];
    int32_t basic;
    struct phase_kit kit;
};

struct phase_enemy {
    int16_t stats[STAT_COUNT];
    int32_t hp, min_hp, guard, actions, exp, money;
    int32_t hard_hp, hard_attack, hard_defence;
    enum phase_position position;
    uint32_t react; /* A set of positions. */
    const int16_t *react_to;
    int32_t react_to_count;
    bool provokes;              /* It has `react`, or is in some `react_to`. */
    struct phase_scales scales; /* Of the hits that it takes. */
    struct phase_repertoire moves;
    int32_t on_death; /* A move, or -1. */
    struct phase_variables variables;
};

struct phase_companion {
    int32_t attack;
    struct phase_repertoire moves;
};

struct phase_modifier {
    enum phase_stat stat;
    int32_t add, test;
};

struct phase_medal {
    const struct phase_modifier *modifiers;
    int32_t count;
    struct phase_scales scales; /* Of the hits that its wearer takes. */
};

/* The odds of each grade, in percent. */
struct phase_profile {
    int32_t attack[GRADE_COUNT], block[GRADE_COUNT];
};

/* What stays the same through a battle. */
struct phase_terms {
    bool hard, hardest, elite, perfect_only, can_flee, no_exp;
    enum phase_opening opening;
    int32_t max_turns, exp_percent, exp_cap, top_rank;
    struct phase_profile profile;
    int32_t arena[CONDITION_COUNT]; /* Rounds of each condition, or 0. */
};

/* What the party owns together, and takes from one battle to the next. */
struct phase_goods {
    int32_t tp, max_tp, gold, rank, exp, needed, charms;
    int32_t bag_count, bag_capacity;
    int16_t bag[PHASE_BAG_LIMIT]; /* Ascending. */
};

struct phase_member {
    int32_t hero;
    int32_t hp; /* -1 for full. */
    int32_t max_hp, attack, defence;
    int32_t conditions[CONDITION_COUNT];
    struct phase_kit kit;
};

/* All that a set-up can say (S1). */
struct phase_plan {
    struct phase_terms terms;
    struct phase_goods goods;
    struct phase_member members[PHASE_HERO_LIMIT];
    int32_t formation[PHASE_HERO_LIMIT], member_count;
    int32_t companions[PHASE_COMPANION_LIMIT], companion_count;
    int32_t enemies[PHASE_ENCOUNTER_LIMIT], enemy_count;
};

/* The limits that a battle can run into. */
enum phase_limit { LIMIT_ENEMIES, LIMIT_DEFEATED, LIMIT_RESERVE, LIMIT_PROJECTILES, LIMIT_COUNT };

struct phase_game {
    struct fray_game base;
    /* By the ids of their tables. */
    struct phase_hero *heroes;
    struct phase_enemy *enemies;
    struct phase_plan *encounters;
    struct phase_move *moves, *items;
    struct phase_medal *medals;
    struct phase_companion *companions;
    int32_t skill_count; /* The first so many moves are the skills. */

    struct phase_step *steps;
    struct phase_test *tests;
    int32_t step_count;
    struct phase_variables party_variables; /* Heroes and companions share their names. */
    struct phase_plan start;                /* The defaults of every set-up. */
    bool has_scales;                        /* On an enemy or a medal. */
    uint32_t limit_notices[LIMIT_COUNT];
};

extern const struct ruleset phase_rules;

static inline int phase_multiply(const struct phase_factor *factor, int64_t value)
{
    int64_t product = value * factor->percent;
    int64_t divisor = 100 * (int64_t)factor->divisor;
    int64_t rest = product % divisor;

    value = product / divisor + (factor->rounds_up ? rest > 0 : -(rest < 0)) + factor->add;
    return (int)(value < factor->min ? factor->min : value > factor->max ? factor->max : value);
}

static inline const struct phase_move *phase_move_of(const struct phase_game *game, struct row move)
{
    return move.table == TABLE_ITEMS ? &game->items[move.id] : &game->moves[move.id];
}

#endif
