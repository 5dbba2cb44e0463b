/* A contained Node.js process that has booted one game. docs/scripts.md has its protocol. */
#ifndef SERVER_SCRIPTS_WORKER_H
#define SERVER_SCRIPTS_WORKER_H

#include "server/scripts/game.h"
#include "server/scripts/node.h"

struct script_limits {
    int stall_ms; /* Processor time in which a game must finish a frame, or a script its loading. */
    int memory_mb; /* Resident memory. */
    int call_ms;   /* Wall time for one request, in case the worker's own watchdog fails. */
};

#define SCRIPT_USUAL_LIMITS \
    ((struct script_limits){ .stall_ms = 10000, .memory_mb = 1024, .call_ms = 600000 })

/* For one thread at a time. */
struct script_worker;

/*
 * Boots a game. `tuning` is the answer to an earlier `tune`, or NULL. A game that cannot be played
 * gives NULL and PROBLEM_UNSUPPORTED.
 */
struct script_worker *script_worker_new(const struct node_program *node, struct script_game *game,
                                        const struct script_limits *limits, json_t *tuning,
                                        const atomic_bool *stop, struct problem *problem);
void script_worker_free(struct script_worker *worker);

/*
 * Gives a new reference to the answer, which comes from the game and so may hold anything.
 * NULL from a living worker is a refusal, and nothing has changed. NULL from a dead one means
 * PROBLEM_BAD_GAME, when it looped, crashed or ate memory, or PROBLEM_BUSY, when `stop` was set.
 */
json_t *script_worker_call(struct script_worker *worker, json_t *request, const atomic_bool *stop,
                           struct problem *problem);

bool script_worker_is_alive(const struct script_worker *worker);
/* Whether it lives, and has memory enough left for another battle. */
bool script_worker_is_fit(const struct script_worker *worker);
const struct script_game *script_worker_game(const struct script_worker *worker);
/* The answer to `boot`. */
const json_t *script_worker_info(const struct script_worker *worker);

/* The caller's own name for the battle that a worker holds; see script_pool_take(). */
uint64_t script_worker_tag(const struct script_worker *worker);
void script_worker_set_tag(struct script_worker *worker, uint64_t tag);

#endif
