/* A duel's data: states, and fighters whose maps lead into them. */
#ifndef CORE_DUEL_GAME_H
#define CORE_DUEL_GAME_H

#include "core/ruleset.h"

enum {
    DUEL_LAST_SLOT = 9, /* Slots count from 1, and 0 is none. In a set of slots, bit n is slot n. */
    DUEL_SLOT_SETS = 2 << DUEL_LAST_SLOT,
    DUEL_OPENING_LIMIT = 2 * DUEL_LAST_SLOT,
    DUEL_STATE_LIMIT = 1024,
    DUEL_FIGHTER_LIMIT = 256,
    DUEL_AMOUNT_LIMIT = 1000000, /* Of HP, stamina and damage. */
    DUEL_TICK_LIMIT = 216000,    /* An hour. */
    DUEL_FULL_CHARGE = 100,
};

/* The states of every game. Its own follow, in the order of their names. */
enum { DUEL_IDLE, DUEL_DOWN, DUEL_DEAD, DUEL_FIRST_OWN_STATE };

enum duel_map { DUEL_NO_MAP, DUEL_LEFT, DUEL_RIGHT, DUEL_MAP_COUNT };

struct duel_attack {
    int32_t direction; /* 0 if there is no attack. */
    int32_t pure, normal, stamina;
    int32_t min_power;
};

/* Where a slot leads. */
struct duel_link {
    int32_t slot; /* 0 if there is no link. */
    int32_t state;
};

struct duel_state {
    int32_t stamina_use;
    int32_t charge_ticks;
    int32_t ticks; /* 0 for no limit. */
    int32_t then;
    enum duel_map needs_map;
    uint32_t defends;
    struct duel_attack attack;
    struct duel_link next;
    uint32_t threat; /* The directions of the first blows that may follow it. */
};

/* An entry of a map: a way to start a move from idle. */
struct duel_opening {
    enum duel_map map;
    struct duel_link link;
};

struct duel_fighter {
    int32_t hp, stamina;
    struct duel_link maps[DUEL_MAP_COUNT][DUEL_LAST_SLOT + 1]; /* By map, then by slot. */
    /* The same as a list, with those that lead to a blow first. */
    struct duel_opening openings[DUEL_OPENING_LIMIT];
    int opening_count;
};

/*
 * The fighters are the rows of TABLE_HEROES, TABLE_ENEMIES and TABLE_TROOPS. The states are those
 * of TABLE_STATES, and the ones that a slot leads to are also, by the same id, in TABLE_SKILLS.
 */
struct duel_game {
    struct fray_game base;
    struct duel_state *states;
    struct duel_fighter *fighters;
    char slot_digits[DUEL_SLOT_SETS][DUEL_LAST_SLOT + 1]; /* Each set as text, for events. */
};

extern const struct ruleset duel_rules;
extern const char *const duel_map_names[DUEL_MAP_COUNT + 1]; /* Ends in NULL. */

/* Derives the rest of a game from its states, its fighters and the tables of their names. */
void duel_game_prepare(struct duel_game *game);

static inline uint32_t duel_slot_set(int32_t slot)
{
    return (1U << slot) & ~1U;
}

/* The directions of the first blows that entering a state may bring. */
static inline uint32_t duel_first_blows(const struct duel_state *state)
{
    return state->attack.direction ? duel_slot_set(state->attack.direction) : state->threat;
}

#endif
