#include "server/routes/detour.h"

#include "server/routes/call.h"

static void come_back(struct call *call)
{
    call->detour.under_way = false;
    call->detour.count++;
}

static void run_work(struct work *work)
{
    struct call *call = CONTAINER_OF(work, struct call, detour.work);

    call->detour.on_thread(call);
}

static void finish_work(struct work *work)
{
    struct call *call = CONTAINER_OF(work, struct call, detour.work);

    come_back(call);
    call_resume(call);
}

int detour_to_thread(struct call *call, struct worker *worker, thread_task *task)
{
    call->detour.under_way = true;
    call->detour.on_thread = task;
    call->detour.work = (struct work){ .run = run_work, .done = finish_work };
    worker_add(worker, &call->detour.work);
    return 0;
}

static void run_trip(struct store_task *trip, struct database *database)
{
    struct call *call = CONTAINER_OF(trip, struct call, detour.trip);

    call->detour.in_database(call, database);
}

/* The handler goes on in the next round, as it may add a task, which it must not do from here. */
static void finish_trip(struct store_task *trip, const struct problem *failure)
{
    struct call *call = CONTAINER_OF(trip, struct call, detour.trip);

    if (failure)
        call->exchange.problem = *failure;
    come_back(call);
    later_add(&call->server->later, &call->waiter);
}

static struct store_task *begin_trip(struct call *call, database_task *task)
{
    call->detour.under_way = true;
    call->detour.in_database = task;
    call->detour.trip = (struct store_task){ .run = run_trip, .done = finish_trip };
    return &call->detour.trip;
}

int detour_to_read(struct call *call, database_task *task)
{
    store_read(&call->server->store, begin_trip(call, task));
    return 0;
}

int detour_to_write(struct call *call, database_task *task)
{
    store_write(&call->server->store, begin_trip(call, task));
    return 0;
}
