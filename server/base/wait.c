#include "server/base/wait.h"

#include <utlist.h>

void wait_in(struct waiter **queue, struct waiter *waiter)
{
    if (waiter->queue)
        return;
    waiter->queue = queue;
    DL_APPEND(*queue, waiter);
}

void wait_cancel(struct waiter *waiter)
{
    if (!waiter->queue)
        return;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it is in that queue. */
    DL_DELETE(*waiter->queue, waiter);
    waiter->queue = NULL;
}

void wake_all(struct waiter **queue)
{
    /* Moved aside first, as a waiter may join the queue again or cancel another. */
    struct waiter *woken = *queue;
    struct waiter *waiter = NULL;

    *queue = NULL;
    DL_FOREACH(woken, waiter)
        waiter->queue = &woken;
    while ((waiter = woken)) {
        DL_DELETE(woken, waiter);
        waiter->queue = NULL;
        waiter->resume(waiter);
    }
}

static void on_next_round(uv_idle_t *idle)
{
    uv_idle_stop(idle);
    wake_all(&CONTAINER_OF(idle, struct deferred, idle)->queue);
}

void deferred_open(struct deferred *deferred, uv_loop_t *loop)
{
    uv_idle_init(loop, &deferred->idle);
}

void defer(struct deferred *deferred, struct waiter *waiter)
{
    wait_in(&deferred->queue, waiter);
    uv_idle_start(&deferred->idle, on_next_round);
}

void defer_all(struct deferred *deferred, struct waiter **queue)
{
    while (*queue) {
        struct waiter *waiter = *queue;

        wait_cancel(waiter);
        defer(deferred, waiter);
    }
}

void deferred_close(struct deferred *deferred)
{
    uv_close((uv_handle_t *)&deferred->idle, NULL);
}
