/* Plays a study on threads, and on the back end that is right for its game. */
#ifndef SERVER_RUNNER_RUNNER_H
#define SERVER_RUNNER_RUNNER_H

#include "proto/study/study.h"

#include <stdatomic.h>
#include <uv.h>

enum { THREAD_LIMIT = 256 };

struct run_options {
    int threads;
    const char *folder; /* Where the game's scripts are, if its source does not hold them. */
    struct script_pool *workers; /* Optional: where workers stay warm for the next study. */
    /* NULL, or why the scripts may not run: at all, or with text that a what-if put in the game. */
    const char *no_scripts, *no_text_edits;
    const atomic_bool *stop; /* Optional: ends a check early. A study has its own. */
    uv_loop_t *yields_to;    /* Optional: see struct pool. It must measure its idle time. */
};

/* As study_run(). */
json_t *run_on_threads(struct study *study, const struct run_options *options,
                       struct problem *problem);

#endif
