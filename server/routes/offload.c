#include "server/routes/offload.h"

#include "server/routes/call.h"

static void run_work(struct work *work)
{
    struct call *call = CONTAINER_OF(work, struct call, offload.work);

    call->offload.on_thread(call);
}

static void finish_work(struct work *work)
{
    struct call *call = CONTAINER_OF(work, struct call, offload.work);

    call->offload.count++;
    call_resume(call);
}

enum reply offload_to_thread(struct call *call, struct thread_pool *pool, thread_task *task)
{
    call->offload.on_thread = task;
    call->offload.work = (struct work){ .run = run_work, .done = finish_work };
    thread_pool_add(pool, &call->offload.work);
    return REPLY_WAITING;
}

static void run_query(struct store_task *query, struct database *database)
{
    struct call *call = CONTAINER_OF(query, struct call, offload.query);

    call->offload.in_database(call, database);
}

/* The handler goes on in the next round, as it may add a task, which it must not do from here. */
static void finish_query(struct store_task *query, const struct problem *failure)
{
    struct call *call = CONTAINER_OF(query, struct call, offload.query);

    if (failure)
        call->exchange.problem = *failure;
    call->offload.count++;
    defer(&call->service->deferred, &call->waiter);
}

static struct store_task *begin_query(struct call *call, database_task *task)
{
    call->offload.in_database = task;
    call->offload.query = (struct store_task){ .run = run_query, .done = finish_query };
    return &call->offload.query;
}

enum reply offload_to_read(struct call *call, database_task *task)
{
    store_read(&call->service->store, begin_query(call, task));
    return REPLY_WAITING;
}

enum reply offload_to_write(struct call *call, database_task *task)
{
    store_write(&call->service->store, begin_query(call, task));
    return REPLY_WAITING;
}
