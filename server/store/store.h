/*
 * The database's thread. Tasks gather while a commit is under way, and leave together in the next:
 * first all writes as one transaction, then the reads, which so see every write added before them.
 *
 * A write may build on any earlier one, so when a commit fails, the writes that have gathered
 * since fail with it.
 */
#ifndef SERVER_STORE_STORE_H
#define SERVER_STORE_STORE_H

#include "server/base/metrics.h"
#include "server/base/thread_pool.h"
#include "server/store/database.h"

struct store_task {
    /* Optional, on the loop as the task leaves: takes a copy of what `run` will need. */
    void (*seal)(struct store_task *task);
    /* Optional, on the thread. A write without it just learns the fate of those before it. */
    void (*run)(struct store_task *task, struct database *database);
    /* On the loop; `failure` is NULL if all went well. After a failed write it adds no task. */
    void (*done)(struct store_task *task, const struct problem *failure);
    struct store_task *prev, *next;
    struct problem *failure;
};

struct store_group {
    struct store_task *writes, *reads;
    size_t write_count;
};

struct store {
    struct database database;
    bool durable; /* False for ":memory:". */
    struct thread_pool pool;
    uv_prepare_t round_end;
    struct store_group queued, running;
    struct work work;
    struct problem failure; /* Of the group that is running. */
    uint64_t commit_time;   /* Of its commit, or 0. */
    uint64_t failures;
    struct histogram commit_times;
};

/* Until the loop runs, `database` may be used directly. A failure leaves nothing to close. */
bool store_open(struct store *store, uv_loop_t *loop, const char *path, struct problem *problem);
void store_write(struct store *store, struct store_task *task);
void store_read(struct store *store, struct store_task *task);
/* Call it between requests, so that the thread is not left idle until a long round ends. */
void store_keep_up(struct store *store);
bool store_is_idle(const struct store *store);
/* Call it when the store is idle. */
void store_close(struct store *store);

#endif
