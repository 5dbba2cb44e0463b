#include "server/store/store.h"

#include "server/errors.h"
#include "server/wait.h"

#include <stdlib.h>
#include <utlist.h>

enum { WRITES_WORTH_A_TRIP = 16 };

static void run_writes(struct store *store)
{
    struct database *database = &store->database;
    struct store_task *task = NULL;
    uint64_t start = 0;

    store->failure.kind = PROBLEM_NONE;
    DL_FOREACH(store->away.writes, task) {
        if (task->run && !start) {
            start = uv_hrtime();
            sql_run(database, "BEGIN", NULL);
        }
        if (task->run)
            task->run(task, database);
    }
    if (start && !database_commit(database))
        store->failure = database->problem;
    database->problem.kind = PROBLEM_NONE;
    store->trip_time = start ? uv_hrtime() - start : 0;
}

static void run_trip(struct work *trip)
{
    struct store *store = CONTAINER_OF(trip, struct store, trip);
    struct problem *problem = &store->database.problem;
    struct store_task *task = NULL;

    run_writes(store);
    DL_FOREACH(store->away.reads, task) {
        task->run(task, &store->database);
        task->failure = problem->kind ? memory_copy(problem, sizeof *problem) : NULL;
        problem->kind = PROBLEM_NONE;
    }
}

static void depart(struct store *store)
{
    struct store_task *task = NULL;

    if (store->worker.pending || store_is_idle(store))
        return;
    store->away = store->gathering;
    store->gathering = (struct store_group){ 0 };
    DL_FOREACH(store->away.writes, task) {
        if (task->seal)
            task->seal(task);
    }
    worker_add(&store->worker, &store->trip);
}

/* Runs just before the loop polls, so that all that one round has changed shares a commit. */
static void on_round_end(uv_prepare_t *departure)
{
    depart(CONTAINER_OF(departure, struct store, departure));
}

static void finish_trip(struct work *trip)
{
    struct store *store = CONTAINER_OF(trip, struct store, trip);
    struct store_group back = store->away;
    const struct problem *failure = store->failure.kind ? &store->failure : NULL;
    struct store_task *task = NULL;
    struct store_task *next = NULL;

    if (store->trip_time)
        histogram_add(&store->commit_times, store->trip_time);
    if (failure) {
        error_log("commit", failure);
        store->failures++;
        DL_CONCAT(back.writes, store->gathering.writes);
        store->gathering.writes = NULL;
        store->gathering.write_count = 0;
    } else {
        depart(store); /* The next commit need not wait for these answers to be sent. */
    }
    DL_FOREACH_SAFE(back.writes, task, next)
        task->done(task, failure);
    DL_FOREACH_SAFE(back.reads, task, next) {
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
    store->durable = strcmp(path, IN_MEMORY) != 0;
    store->trip = (struct work){ .run = run_trip, .done = finish_trip };
    worker_open(&store->worker, loop, 1, PRIORITY_USUAL);
    uv_prepare_init(loop, &store->departure);
    uv_prepare_start(&store->departure, on_round_end);
    return true;
}

void store_write(struct store *store, struct store_task *task)
{
    DL_APPEND(store->gathering.writes, task);
    store->gathering.write_count++;
}

void store_read(struct store *store, struct store_task *task)
{
    DL_APPEND(store->gathering.reads, task);
}

void store_keep_up(struct store *store)
{
    if (store->worker.pending)
        worker_collect(&store->worker);
    if (store->gathering.write_count >= WRITES_WORTH_A_TRIP)
        depart(store);
}

bool store_is_idle(const struct store *store)
{
    return !store->worker.pending && !store->gathering.writes && !store->gathering.reads;
}

void store_close(struct store *store)
{
    uv_close((uv_handle_t *)&store->departure, NULL);
    worker_close(&store->worker);
    database_close(&store->database);
}
