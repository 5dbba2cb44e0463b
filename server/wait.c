#include "server/wait.h"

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
    wake_all(&CONTAINER_OF(idle, struct later, idle)->queue);
}

void later_open(struct later *later, uv_loop_t *loop)
{
    uv_idle_init(loop, &later->idle);
}

void later_add(struct later *later, struct waiter *waiter)
{
    wait_in(&later->queue, waiter);
    uv_idle_start(&later->idle, on_next_round);
}

void later_add_all(struct later *later, struct waiter **queue)
{
    while (*queue) {
        struct waiter *waiter = *queue;

        wait_cancel(waiter);
        later_add(later, waiter);
    }
}

void later_close(struct later *later)
{
    uv_close((uv_handle_t *)&later->idle, NULL);
}
