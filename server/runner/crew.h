/* Threads that share out a range of seeds. */
#ifndef SERVER_RUNNER_CREW_H
#define SERVER_RUNNER_CREW_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CREW_WHOLE = 1000000 };

struct crew {
    int threads;
    double seconds;  /* Spent in crew_run() so far. */
    double from, to; /* The shares of the study that are done before and after the next run. */
    atomic_bool stop;
    atomic_int_least64_t played;
    atomic_int share; /* Of CREW_WHOLE. It never falls. */
};

/*
 * Work for one seed at a time. Each thread has a worker of its own, and which seeds it gets is a
 * matter of chance, so `close` must add it to the whole in a way that does not depend on order.
 */
struct chore {
    size_t worker_size;
    void (*open)(void *worker, const void *whole);
    void (*play)(void *worker, uint64_t seed, const atomic_bool *stop);
    void (*close)(void *worker, void *whole);
};

/* Plays `count` seeds from `seed` up, or until `stop` is set. */
void crew_run(struct crew *crew, const struct chore *chore, void *whole, uint64_t seed,
              int64_t count);

/* Says that the coming runs are step `step` of `steps`, counted from 0. */
void crew_step(struct crew *crew, size_t step, size_t steps);

#endif
