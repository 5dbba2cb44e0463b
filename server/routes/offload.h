/*
 * Work that a call hands to another thread. Meanwhile the task has the call to itself, and may
 * write its answer or raise its problem. Then the handler runs again, with `count` one higher.
 */
#ifndef SERVER_ROUTES_OFFLOAD_H
#define SERVER_ROUTES_OFFLOAD_H

#include "server/routes/routes.h"
#include "server/store/store.h"

typedef void thread_task(struct call *call);
typedef void database_task(struct call *call, struct database *database);

struct offload {
    int count; /* Of those that are over. */
    struct work work;
    thread_task *on_thread;
    struct store_task query;
    database_task *in_database;
};

/* Each returns REPLY_WAITING. A failure of the store becomes the call's problem. */
enum reply offload_to_thread(struct call *call, struct thread_pool *pool, thread_task *task);
enum reply offload_to_read(struct call *call, database_task *task);
enum reply offload_to_write(struct call *call, database_task *task);

#endif
