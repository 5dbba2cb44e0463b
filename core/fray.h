/*
 * libfray: battles of any ruleset, with no I/O, clock or global state.
 *
 * A game is immutable and may be shared between threads. A set-up refers to its game and a battle
 * to its game only. <fray-json.h> makes games and set-ups from a designer's files. A function that
 * allocates returns NULL when memory runs out; playing allocates nothing.
 */
#ifndef FRAY_H
#define FRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct fray_game;
struct fray_setup;
struct fray_battle;

/* Why a battle stopped running. */
enum fray_wait {
    FRAY_WAIT_NOTHING,  /* It has ended. */
    FRAY_WAIT_DECISION, /* It stands still until a seat submits commands. */
    FRAY_WAIT_TIME,     /* Its next routine is due after the horizon, at fray_battle_time(). */
    FRAY_WAIT_AGAIN,    /* It has done a fair share of work; call again. */
};

enum fray_outcome {
    FRAY_UNDECIDED,
    FRAY_VICTORY,
    FRAY_DEFEAT,
    FRAY_ESCAPE,
    FRAY_TIMEOUT,
    FRAY_ERROR, /* The real game would crash or hang. */
    FRAY_TIE,
};

/* The horizon that skips every wait. */
#define FRAY_FOREVER INT64_MAX
#define FRAY_NO_TARGET (-1)

/* What `actor`, `action` and `id` mean is up to the ruleset; copy them from an option. */
struct fray_command {
    int32_t actor, action, id, target;
};

struct fray_option {
    struct fray_command command; /* Aimed at the first of `targets`, or at FRAY_NO_TARGET. */
    uint64_t targets;            /* Bit n is set if the command may be aimed at n. */
};

/* libfray hides every name but these. */
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

const char *fray_version(void);

void fray_game_free(struct fray_game *game);
void fray_setup_free(struct fray_setup *setup);

/* A new battle at time 0, not yet stepped. Seeds run from 0 to 2^53 - 1. */
struct fray_battle *fray_battle_new(const struct fray_setup *setup, uint64_t seed);
/* An independent copy with the same future, until it is reseeded. */
struct fray_battle *fray_battle_fork(const struct fray_battle *battle);
void fray_battle_reseed(struct fray_battle *battle, uint64_t seed);
void fray_battle_free(struct fray_battle *battle);

/* Runs everything that is due at or before `horizon`, in ms of battle time. */
enum fray_wait fray_battle_step(struct fray_battle *battle, int64_t horizon);

/* How many commands the battle wants from `seat` now. Only a duel has a seat other than 0. */
size_t fray_battle_slots(const struct fray_battle *battle, int seat);
/* Writes the first `room` options of a slot and returns how many it wrote. */
size_t fray_battle_options(const struct fray_battle *battle, int seat, size_t slot,
                           struct fray_option *options, size_t room);
/* Takes one command for each slot. Returns false, with nothing changed, if any is illegal. */
bool fray_battle_submit(struct fray_battle *battle, int seat, const struct fray_command *commands,
                        size_t count);

int64_t fray_battle_time(const struct fray_battle *battle);
int fray_battle_turn(const struct fray_battle *battle);
enum fray_outcome fray_battle_outcome(const struct fray_battle *battle);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
