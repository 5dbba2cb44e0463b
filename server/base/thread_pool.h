/*
 * Threads with a queue of their own. libuv's one pool would let a long search delay a commit, and
 * cannot lower a thread's priority.
 */
#ifndef SERVER_BASE_THREAD_POOL_H
#define SERVER_BASE_THREAD_POOL_H

#include "server/platform/platform.h"

#include <uv.h>

struct work {
    void (*run)(struct work *work);  /* On one of the threads. */
    void (*done)(struct work *work); /* Afterwards, on the loop. */
    struct work *prev, *next;
};

struct thread_pool {
    uv_async_t finish;
    uv_thread_t *threads;
    unsigned thread_count;
    enum priority priority;
    size_t pending; /* Added and not yet done. */

    uv_mutex_t lock; /* Of what follows. */
    uv_cond_t wakeup;
    struct work *waiting, *finished;
    bool closing;
};

void thread_pool_open(struct thread_pool *pool, uv_loop_t *loop, unsigned threads,
                      enum priority priority);
void thread_pool_add(struct thread_pool *pool, struct work *work);
/* Calls `done` for what has finished, without waiting for the loop to get round to it. */
void thread_pool_collect(struct thread_pool *pool);
/* Call it when nothing is pending. */
void thread_pool_close(struct thread_pool *pool);

#endif
