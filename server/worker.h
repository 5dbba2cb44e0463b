/*
 * Threads with a queue of their own. libuv's one pool would let a long search delay a commit, and
 * cannot lower a thread's priority.
 */
#ifndef SERVER_WORKER_H
#define SERVER_WORKER_H

#include <stdbool.h>
#include <uv.h>

enum priority {
    PRIORITY_USUAL,
    PRIORITY_LOW,
    PRIORITY_IDLE, /* Its core counts as free, so the loop never waits for one. */
};

struct work {
    void (*run)(struct work *work);  /* On one of the threads. */
    void (*done)(struct work *work); /* Afterwards, on the loop. */
    struct work *prev, *next;
};

struct worker {
    uv_async_t finish;
    uv_thread_t *threads;
    unsigned thread_count;
    enum priority priority;
    size_t pending; /* Added and not yet done. */

    uv_mutex_t lock; /* Of what follows. */
    uv_cond_t stirred;
    struct work *waiting, *finished;
    bool closing;
};

void worker_open(struct worker *worker, uv_loop_t *loop, unsigned threads, enum priority priority);
void worker_add(struct worker *worker, struct work *work);
/* Calls `done` for what has finished, without waiting for the loop to get round to it. */
void worker_collect(struct worker *worker);
/* Call it when nothing is pending. */
void worker_close(struct worker *worker);

#endif
