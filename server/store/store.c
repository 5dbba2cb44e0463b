#include "server/store/store.h"

#include "server/base/errors.h"
#include "server/base/wait.h"

#include <stdlib.h>
#include <utlist.h>

enum { WRITES_WORTH_A_COMMIT = 16 };

static void run_writes(struct store *store)
{
    struct database *database = &store->database;
    uint64_t start = 0;

    store->failure.kind = PROBLEM_NONE;
    for (struct store_task *task = store->running.writes; task; task = task->next) {
        if (task->run && !start) {
            start = uv_hrtime();
            database_begin(database);
        }
        if (task->run)
            task->run(task, database);
    }
    if (start && !database_commit(database))
        store->failure = database->problem;
    database->problem.kind = PROBLEM_NONE;
    store->commit_time = start ? uv_hrtime() - start : 0;
}

static void run_group(struct work *work)
{
    struct store *store = CONTAINER_OF(work, struct store, work);
    struct problem *problem = &store->database.problem;

    run_writes(store);
    for (struct store_task *task = store->running.reads; task; task = task->next) {
        task->run(task, &store->database);
        task->failure = problem->kind ? memory_copy(problem, sizeof *problem) : NULL;
        problem->kind = PROBLEM_NONE;
    }
}

static void start_group(struct store *store)
{
    if (store->pool.pending || store_is_idle(store))
        return;
    store->running = store->queued;
    store->queued = (struct store_group){ 0 };
    for (struct store_task *task = store->running.writes; task; task = task->next) {
        if (task->seal)
            task->seal(task);
    }
    thread_pool_add(&store->pool, &store->work);
}

/* Runs just before the loop polls, so that all that one round has changed shares a commit. */
static void on_round_end(uv_prepare_t *round_end)
{
    start_group(CONTAINER_OF(round_end, struct store, round_end));
}

static void finish_group(struct work *work)
{
    struct store *store = CONTAINER_OF(work, struct store, work);
    struct store_group finished = store->running;
    const struct problem *failure = store->failure.kind ? &store->failure : NULL;
    struct store_task *task = NULL;
    struct store_task *next = NULL;

    if (store->commit_time)
        histogram_add(&store->commit_times, store->commit_time);
    if (failure) {
        error_log("commit", failure);
        store->failures++;
        DL_CONCAT(finished.writes, store->queued.writes);
        store->queued.writes = NULL;
        store->queued.write_count = 0;
    } else {
        start_group(store); /* The next commit need not wait for these answers to be sent. */
    }
    DL_FOREACH_SAFE(finished.writes, task, next)
        task->done(task, failure);
    DL_FOREACH_SAFE(finished.reads, task, next) {
        struct problem *own_failure = task->failure;

        task->done(task, own_failure);
        free(own_failure);
    }
}

bool store_open(struct store *store, uv_loop_t *loop, const char *path, struct problem *problem)
{
    if (!database_open(&store->database, path)) {
        database_close(&store->database);
        return problem_raise_at(problem, PROBLEM_STORAGE, path, "", store->database.problem.detail);
    }
    if (store->database.damage.kind)
        error_log("opening the database, which will only be read", &store->database.damage);
    store->durable = strcmp(path, IN_MEMORY) != 0;
    store->work = (struct work){ .run = run_group, .done = finish_group };
    thread_pool_open(&store->pool, loop, 1, PRIORITY_USUAL);
    uv_prepare_init(loop, &store->round_end);
    uv_prepare_start(&store->round_end, on_round_end);
    return true;
}

void store_write(struct store *store, struct store_task *task)
{
    DL_APPEND(store->queued.writes, task);
    store->queued.write_count++;
}

void store_read(struct store *store, struct store_task *task)
{
    DL_APPEND(store->queued.reads, task);
}

void store_keep_up(struct store *store)
{
    if (store->pool.pending)
        thread_pool_collect(&store->pool);
    if (store->queued.write_count >= WRITES_WORTH_A_COMMIT)
        start_group(store);
}

bool store_is_idle(const struct store *store)
{
    return !store->pool.pending && !store->queued.writes && !store->queued.reads;
}

void store_close(struct store *store)
{
    uv_close((uv_handle_t *)&store->round_end, NULL);
    thread_pool_close(&store->pool);
    database_close(&store->database);
}
