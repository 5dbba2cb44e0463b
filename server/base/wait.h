/* How work on the event loop stands aside and goes on later. */
#ifndef SERVER_BASE_WAIT_H
#define SERVER_BASE_WAIT_H

#include <stddef.h>
#include <uv.h>

#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* Embedded in whatever waits. A queue is a pointer to its first waiter. */
struct waiter {
    void (*resume)(struct waiter *waiter);
    struct waiter **queue; /* Where it waits, or NULL. */
    struct waiter *prev, *next;
};

/* Both are harmless where there is nothing to do. */
void wait_in(struct waiter **queue, struct waiter *waiter);
void wait_cancel(struct waiter *waiter);

/* Resumes, oldest first, those that wait now. The queue must outlive the call. */
void wake_all(struct waiter **queue);

/* A queue that is woken in the loop's next round, once sockets and timers have had their turn. */
struct deferred {
    uv_idle_t idle;
    struct waiter *queue;
};

void deferred_open(struct deferred *deferred, uv_loop_t *loop);
void defer(struct deferred *deferred, struct waiter *waiter);
void defer_all(struct deferred *deferred, struct waiter **queue);
void deferred_close(struct deferred *deferred);

#endif
