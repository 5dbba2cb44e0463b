/*
 * A battle of the phase ruleset, as plain data.
 *
 * The rules are routines: the round, an action, a charm, a move's steps, the death check. Each is
 * cut into stages at the places where it waits or calls another. A stage is a function that returns
 * the stage to run next, and `callers` holds where each suspended routine goes on.
 */
#ifndef CORE_PHASE_BATTLE_H
#define CORE_PHASE_BATTLE_H

#include "core/phase/data.h"

/* The indexes into `actors`. A set of actors has these bits. Snapshots hold both. */
enum {
    NOBODY = -1,
    FIRST_COMPANION = PHASE_SLOTS,
    FIRST_HERO = FIRST_COMPANION + PHASE_COMPANION_LIMIT,
    ACTOR_COUNT = FIRST_HERO + PHASE_HERO_LIMIT,
    EVERY_SLOT = BIT(PHASE_SLOTS) - 1,
};

enum {
    PHASE_TROOP_LIMIT = 256, /* Enemies in one battle, and entries of its defeated list. */
    PHASE_RESERVE_LIMIT = 8,
    PHASE_PROJECTILE_LIMIT = 24,
    PHASE_BLOCK_LIMIT = 64,
    PHASE_CALL_LIMIT = 6,
    PHASE_STEP_BUDGET = 1000, /* For one action (X1). */
    PHASE_ROUND_BUDGET =
        2000, /* Actions and death events, after which a round counts as endless. */
};

/* A stage's name is part of the storage format. */
/* clang-format off */
#define PHASE_STAGES(X) \
    X(OPEN, open) X(AFTER_FIRST_STRIKE, after_first_strike) X(HERO_PHASE, hero_phase) \
    X(ENEMY_PHASE, enemy_phase) X(PROJECTILES, projectiles) \
    X(AFTER_PROJECTILES, after_projectiles) X(HERO_UPKEEP, hero_upkeep) \
    X(DIGESTED, digested) X(AUTO_REVIVE, auto_revive) X(ENEMY_UPKEEP, enemy_upkeep) \
    X(CLOSE_ROUND, close_round) \
    X(COMMAND, command) X(USE_ITEM, use_item) X(AFTER_ITEM, after_item) X(ITEM_END, item_end) \
    X(RELAY, relay) X(FLEE, flee) X(FLEE_FAILED, flee_failed) \
    X(HERO_STEPS, hero_steps) X(AFTER_HERO_STEPS, after_hero_steps) X(TP_CHARM, tp_charm) \
    X(HERO_END, hero_end) X(COMPANION, companion) \
    X(ENEMY_ACTION, enemy_action) X(GET_UP, get_up) X(ENEMY_STEPS, enemy_steps) \
    X(AFTER_ENEMY_STEPS, after_enemy_steps) X(REPOSITION, reposition) X(DELAYED, delayed) \
    X(HEALING_CHARM, healing_charm) X(ENEMY_END, enemy_end) \
    X(AFTERMATH, aftermath) X(LAND, land) X(ACTION_END, action_end) \
    X(STEPS, steps) X(CHARM, charm) X(CHARM_END, charm_end) \
    X(CHECK, check) X(SWEEP, sweep) X(AFTER_DEATH_EVENT, after_death_event) \
    X(REINFORCE, reinforce) \
    X(VICTORY, victory) X(REWARDS, rewards) X(DEFEAT, defeat) X(ESCAPE, escape) X(OVER, over)

#define X(constant, word) STAGE_##constant,
enum phase_stage { PHASE_STAGES(X) };
#undef X
/* clang-format on */

enum phase_part { PART_HEROES, PART_ENEMIES, PART_ROUND_END };
enum phase_charm { CHARM_ATTACK, CHARM_DEFENCE, CHARM_TP, CHARM_HEALING, CHARM_EXP };
enum phase_fate { FATE_QUEUED, FATE_FIGHTING, FATE_DEFEATED, FATE_FLED, FATE_BODY };
enum phase_fault { FAULT_ENDLESS_ROUND };

/* The `action` of a struct fray_command. Its `target` is a hero's index or an enemy's slot. */
enum phase_verb {
    VERB_ATTACK,
    VERB_PASS,
    VERB_SKILL,
    VERB_ITEM,
    VERB_RELAY,
    VERB_ROTATE,
    VERB_SWAP,
    VERB_FLEE,
};

extern const char *const phase_stage_words[];
extern const char *const phase_part_words[];
extern const char *const phase_charm_words[];
extern const char *const phase_fate_words[];
extern const char *const phase_verb_words[];

/* A hero, an enemy or, with no side and no HP, a companion. */
struct phase_actor {
    struct who who; /* An enemy's index is its id: its place in `troop`. */
    int32_t hp, max_hp;
    uint32_t conditions;
    uint64_t tested; /* The stats to which one of its medals adds under a test. */
    int32_t actions, bonus_actions, exhaustion, charge;
    bool ward_spent;

    bool relayed; /* Heroes. */
    int32_t down, eater;

    bool guarding, sacrificed, was_frozen, holds; /* Enemies. */
    enum phase_position position;
    uint32_t delayed;
    int32_t item, exp, money;

    int16_t stats[STAT_COUNT];
    uint8_t by_age[CONDITION_COUNT]; /* The members of `conditions`, oldest first. */
    int32_t rounds[CONDITION_COUNT];
    int16_t variables[PHASE_VARIABLE_LIMIT];
};

/* An enemy's entry in `troop`, which outlasts its stay in the row. */
struct phase_record {
    int16_t kind;
    uint8_t fate; /* enum phase_fate */
    bool counted; /* In the bestiary, as defeated. */
};

/* A3 */
struct phase_cost {
    int32_t amount;
    bool in_hp;
};

/* The command or action under way. */
struct phase_action {
    int32_t user;
    struct who who; /* By the end of the action, another enemy may stand in the user's slot. */
    enum phase_verb verb;
    int32_t id, target;
    struct phase_cost cost;
    bool reaction;
    uint32_t team; /* The members of a team skill, with the user. */
};

struct phase_cursor {
    int32_t next;    /* A step. */
    int32_t repeats; /* How many more times its list runs. */
};

/* What the steps of one action or death event share (A2). */
struct phase_script {
    int32_t user;
    struct row move;
    uint32_t targets, marks;
    enum phase_grade grade; /* For an enemy, that of the latest block. */
    int32_t number;         /* E3; -1 until it is drawn. */
    int32_t last_damage, steps_run;
    bool aimed, blocked, has_hit, death_event;
    int32_t depth;
    struct phase_cursor cursors[PHASE_NESTING_LIMIT];
};

struct phase_check {
    int32_t next; /* The slot that the sweep has reached, then the vacancy to fill. */
    int32_t vacated[PHASE_SLOTS], vacated_count;
    bool second_sweep, had_event;
};

struct phase_projectile {
    struct who launcher; /* For the event only: the hit has no attacker. */
    struct row move;
    int32_t counter, place, base, status;
    uint32_t tags;
};

struct phase_battle {
    struct fray_battle base;
    enum phase_stage stage;
    int32_t depth;
    enum phase_stage callers[PHASE_CALL_LIMIT];

    enum phase_part part;
    int32_t round, idle_rounds, work;
    int32_t next; /* The projectile or actor that the round end has reached. */
    int32_t companions_done, taunter;
    bool first_strike, hero_was_free, rearranged, landed;
    bool enemy_fled, body_lost, ranked_up;
    bool elastic; /* A hero's maximum HP depends on a test. */
    /* Sets of actors. `dead` holds the heroes whom a death check has found without HP. */
    uint32_t heroes, row, living, dead;
    uint32_t pinned, falling, reacting, fled;
    int32_t exp_earned, gold_earned;
    enum phase_charm charm;
    int32_t charm_cooldown;

    struct phase_action action;
    struct phase_script script;
    struct phase_check check;
    struct phase_terms terms;
    struct phase_goods goods;

    int32_t hero_count, companion_count;
    int32_t formation[PHASE_HERO_LIMIT]; /* The hero in each place. */
    struct phase_kit kits[PHASE_HERO_LIMIT];
    struct phase_actor actors[ACTOR_COUNT];

    int32_t block_count, projectile_count, reserve_count, defeated_count;
    int32_t troop_count, queue_next, queue_end;
    uint8_t blocks[PHASE_BLOCK_LIMIT];                           /* The next one last. */
    struct phase_projectile projectiles[PHASE_PROJECTILE_LIMIT]; /* Oldest first. */
    struct phase_record troop[PHASE_TROOP_LIMIT];
    int16_t defeated[PHASE_TROOP_LIMIT];
    struct phase_actor reserve[PHASE_RESERVE_LIMIT]; /* Oldest first. */
};

/* The starting battle draws nothing, so it is built once and copied for each seed. */
struct phase_setup {
    struct fray_setup base;
    struct phase_battle start;
};

NEVER_NULL struct fray_setup *phase_setup_new(const struct phase_game *game,
                                              const struct phase_plan *plan);
/* Sets each hero's `tested`, and `elastic`, from the medals. */
void phase_find_tested_stats(struct phase_battle *b);

static inline const struct phase_game *phase_game_of(const struct phase_battle *b)
{
    return (const struct phase_game *)b->base.game;
}

static inline int phase_index(const struct phase_battle *b, const struct phase_actor *actor)
{
    return (int)(actor - b->actors);
}

/* The set of that one actor. */
static inline uint32_t phase_bit(const struct phase_battle *b, const struct phase_actor *actor)
{
    return BIT(phase_index(b, actor));
}

static inline bool phase_has(const struct phase_actor *actor, enum phase_condition condition)
{
    return actor->conditions >> condition & 1;
}

static inline bool phase_is_hero(const struct phase_actor *actor)
{
    return actor->who.side == SIDE_PARTY;
}

static inline bool phase_is_enemy(const struct phase_actor *actor)
{
    return actor->who.side == SIDE_TROOP;
}

/* G5 */
#define STOPPERS (PARALYSES | BIT(IS_FLIPPED) | BIT(IS_EATEN) | BIT(IS_BOUND))

static inline bool phase_is_stopped(const struct phase_actor *actor)
{
    return !actor->hp || ((actor->conditions & STOPPERS) && !actor->stats[TRAIT_UNSTOPPABLE]);
}

static inline bool phase_is_free(const struct phase_actor *hero)
{
    return hero->actions > 0 && !phase_is_stopped(hero);
}

static inline uint32_t phase_living_heroes(const struct phase_battle *b)
{
    return b->living & b->heroes;
}

static inline bool phase_hard_mode(const struct phase_battle *b)
{
    return b->terms.hard || b->terms.hardest || b->terms.elite;
}

static inline int phase_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int phase_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int phase_clamp(int value, int min, int max)
{
    return phase_min(phase_max(value, min), max);
}

/* A hero's place in the formation, or an enemy's in the row. */
int phase_place(const struct phase_battle *b, const struct phase_actor *actor);
/* The maximum HP with which an enemy of that kind enters (S3). */
int phase_full_hp(const struct phase_battle *b, int kind);
/* The slot of the enemy with that id, or NOBODY. */
int phase_slot_of(const struct phase_battle *b, int id);
/* The bag must have room. */
void phase_put_in_bag(struct phase_goods *goods, int item);

#endif
