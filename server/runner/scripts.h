/* A game's scripts as one study uses them. Any of the study's threads may call these functions. */
#ifndef SERVER_RUNNER_SCRIPTS_H
#define SERVER_RUNNER_SCRIPTS_H

#include "proto/study/runner.h"
#include "server/runner/runner.h"
#include "server/scripts/pool.h"

#include <uv.h>

struct scripts {
    const struct run_options *options;
    int threads;              /* How many may play by the scripts at once. */
    json_t *source;           /* With its bundle, if it has one. NULL until scripts_find(). */
    struct script_game *game; /* Without any what-if. */
    struct script_pool *workers;
    size_t room; /* What this study has added to that pool. */

    uv_mutex_t lock;
    struct script_game *edited; /* The last that was made, and its what-ifs. */
    json_t *edits;
    struct problem problem; /* Why the scripts cannot play. */
};

void scripts_open(struct scripts *scripts, const struct run_options *options);
void scripts_close(struct scripts *scripts);

/* Reads the game's scripts, once. False if it has none, or with a problem. One thread at a time. */
bool scripts_find(struct scripts *scripts, json_t *source);
/* Gets ready to play a task. False, with a problem, if that may not be. Not for threads. */
bool scripts_admit(struct scripts *scripts, const struct task *task);

/* A new reference to the game with a scenario's what-ifs, or NULL. See script_game_new(). */
struct script_game *scripts_game(struct scripts *scripts, const struct scenario *scenario,
                                 const json_t *without);

/* Keeps the first problem, unless it only says that a call was stopped. Returns false. */
bool scripts_fail(struct scripts *scripts, const struct problem *problem);

#define AGREED_REASON "agreed with the game's scripts in %zu of %zu battles"
#define DIFFERENT_REASON "they differ from the native rules: %s"

/* Says in a result which back end played and why, and which scripts had a part in it. */
void scripts_sign(const struct scripts *scripts, json_t *result, const char *backend,
                  const char *reason);

#endif
