/* What a study asks of whoever plays its battles. A study itself starts no thread. */
#ifndef PROTO_STUDY_RUNNER_H
#define PROTO_STUDY_RUNNER_H

#include "proto/study/scenario.h"

/*
 * Work for one seed at a time. Each thread counts into a zeroed part of its own, and which seeds it
 * gets is a matter of chance, so `close` must add a part to the whole in a way that does not depend
 * on order. `open` is given a match for each scenario, and they last until `close` has returned.
 */
struct task {
    const struct scenario *scenarios;
    size_t scenario_count, part_size;
    void (*open)(void *part, const void *whole, struct match *const *matches);
    void (*play)(void *part, uint64_t seed);
    void (*close)(void *part, void *whole);
    void *whole;
    uint64_t seed; /* The first of `count`. */
    int64_t count;
};

enum { PROGRESS_WHOLE = 1000000 };

struct progress {
    double from, to; /* The shares of the study that are done before and after the next task. */
    atomic_bool cancelled;
    /* Set with `cancelled`, or by a runner that cannot go on. The rest are the runner's to set. */
    atomic_bool stop;
    double seconds;
    atomic_int_least64_t played;
    atomic_int share;        /* Of PROGRESS_WHOLE. */
    atomic_int seconds_left; /* 0 while it is not known. */
};

/* Says that the coming tasks are step `step` of `steps`, counted from 0. */
static inline void progress_step(struct progress *progress, size_t step, size_t steps)
{
    progress->from = (double)step / (double)steps;
    progress->to = (double)(step + 1) / (double)steps;
}

struct runner {
    /* Returns when every seed is played or `progress->stop` is set. It opens at least one part. */
    void (*run)(struct runner *runner, const struct task *task, struct progress *progress);
    /* Sets the result's "backend" and "backend_reason", and amends the "notices" of its sums. */
    void (*conclude)(struct runner *runner, json_t *result, json_t *sums);
    /*
     * NULL, unless this runner plays only some battles a second. It is then one that plays fast, by
     * rules that may be wrong: its answers say where to look first, or how lucky some seeds are.
     */
    struct runner *guide;
};

#endif
