/* What a battle holds of each actor and enemy. The rules for them are in the folder battlers. */
#ifndef CORE_RPGMAKER_BATTLE_BATTLER_DATA_H
#define CORE_RPGMAKER_BATTLE_BATTLER_DATA_H

#include "core/rpgmaker/battle/caches.h"

/* Something that a battler means to do. */
struct rm_action {
    const struct rm_usable *usable; /* NULL for nothing. */
    bool forced;
    int16_t target; /* An index into the members of the side that it is aimed at, or -1. */
};

/* A state on a battler. */
struct rm_held_state {
    uint16_t id, turns, steps;
};

/* The engine's record of what last happened to a battler, which formulas and MV's states read. */
struct rm_result {
    double hp_damage, mp_damage, tp_damage;
    bool used, missed, evaded, critical, hp_affected;
    uint16_t removed_count;
};

enum rm_gauge_stage { RM_CHARGING, RM_CHARGED, RM_CASTING, RM_READY, RM_ACTING };

/* For time-progress battles. */
struct rm_gauge {
    double charge, cast, idle;
    int32_t turns;
    uint8_t stage;
    bool turn_ended;
};

/* An actor or an enemy. Lists whose length depends on the game follow it; see the accessors. */
struct rm_battler {
    double hp, mp, tp;
    int32_t id; /* Of the actor or the enemy. */
    bool is_actor, hidden;
    uint16_t state_count;
    uint8_t action_count;
    int16_t last_target;
    /* A change of traits that the next refresh must answer, as the engine does only then. */
    bool recheck_states, recheck_gear;
    bool unannounced_death, pending_popup;

    /* Derived from the rest. */
    bool dead; /* It has the death state. */
    bool alive, can_move, takes_input;
    bool unhindered; /* It can move, has no skill sealed, and pays finite costs. */
    bool in_front;   /* It is a battle member, as every enemy is. */
    bool unarmed;
    /* These two are false from rm_unsettle() until they are found out again. */
    bool is_settled; /* A refresh would do nothing. */
    bool is_quiet;   /* Nor would the end of a turn, beyond clearing its result. */
    uint8_t source_count;
    uint8_t restriction;
    uint8_t extra_action_traits; /* 0, 1, or 2 for more. */
    int16_t index;               /* Among its side's members, or -1. */
    int16_t place;               /* In the whole party or the troop, or -1. */
    uint16_t attack_skill;
    int32_t number; /* How the record of the last action names it. */
    rm_ref ref;
    uint32_t attack_hits;
    uint32_t matchups; /* Where its own begin in the battle, by its opponents' indexes; or 0. */
    uint32_t stamp;    /* It grows with each change that a matchup by it or on it follows from. */
    int32_t whole_agility, whole_attack_speed; /* Unless the battle `has_odd_speeds`. */
    const struct rm_usable *attack;            /* NULL if the game has no such skill. */
    struct rm_digest digest;
    double stats[RM_STATS];
    struct rm_digest digest_without_states;
    double speed, base_speed; /* Of its gauge; the second without traits and buffs. */
    struct rm_pace pace;
    double attack_speed, attack_times;
    double extra_action_chance; /* Of its one such trait. */
    double plus[RM_PARAMS];     /* Growth and equipment. */

    struct rm_result result;
    int8_t buffs[RM_PARAMS];
    uint16_t buff_turns[RM_PARAMS];
    struct rm_gauge gauge;
    double growth[RM_PARAMS];

    /* Actors only. */
    int32_t class_id, level;
    double exp;
    bool knows_missing_skill, renamed;
    struct rm_kept_skills kept_skills; /* Derived. */

    /* Enemies only. See letters.h. */
    bool shows_letter;
    uint32_t letter; /* From 1, or 0 for none yet. */

    struct rm_held_state states[]; /* In order of priority. */
};

#endif
