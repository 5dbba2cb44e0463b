/* Threads that share out the seeds of a task. */
#ifndef SERVER_RUNNER_POOL_H
#define SERVER_RUNNER_POOL_H

#include "proto/study/runner.h"

#include <uv.h>

struct pool {
    int threads;
    /* Fills in a match for each scenario of the task, on the thread that plays them. */
    void (*open_matches)(void *context, const struct task *task, struct match **matches);
    void *context;
    uint64_t began; /* By uv_hrtime(), when the study's share was 0. 0 if no progress is told. */
    uv_loop_t *yields_to; /* Optional: while that loop is busy, the first thread mostly rests. */
};

/* As the `run` of a runner. */
void pool_run(const struct pool *pool, const struct task *task, struct progress *progress);

/* An `open_matches` that needs no context. */
void open_native_matches(void *context, const struct task *task, struct match **matches);

#endif
