#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the way to ask for SCHED_IDLE. */
#include "server/worker.h"

#include "core/memory.h"
#include "server/wait.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <utlist.h>

enum { LOW_NICENESS = 10 };

/* NULL once the worker closes. */
static struct work *take(struct worker *worker)
{
    uv_mutex_lock(&worker->lock);
    while (!worker->waiting && !worker->closing)
        uv_cond_wait(&worker->stirred, &worker->lock);
    struct work *work = worker->waiting;

    if (work)
        DL_DELETE(worker->waiting, work);
    uv_mutex_unlock(&worker->lock);
    return work;
}

/* On Linux both calls hold for the calling thread, and for those that it starts. */
static void assume(enum priority priority)
{
    if (priority == PRIORITY_LOW)
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + LOW_NICENESS);
    else if (priority == PRIORITY_IDLE)
        sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){ 0 });
}

static void run_thread(void *argument)
{
    struct worker *worker = argument;

    assume(worker->priority);
    for (struct work *work = take(worker); work; work = take(worker)) {
        work->run(work);
        uv_mutex_lock(&worker->lock);
        DL_APPEND(worker->finished, work);
        uv_mutex_unlock(&worker->lock);
        uv_async_send(&worker->finish);
    }
}

void worker_collect(struct worker *worker)
{
    struct work *work = NULL;
    struct work *next = NULL;

    uv_mutex_lock(&worker->lock);
    struct work *finished = worker->finished;

    worker->finished = NULL;
    uv_mutex_unlock(&worker->lock);
    DL_FOREACH_SAFE(finished, work, next) {
        worker->pending--;
        work->done(work);
    }
}

static void on_finish(uv_async_t *finish)
{
    worker_collect(CONTAINER_OF(finish, struct worker, finish));
}

void worker_open(struct worker *worker, uv_loop_t *loop, unsigned threads, enum priority priority)
{
    *worker = (struct worker){
        .threads = memory_new(threads, sizeof *worker->threads),
        .thread_count = threads,
        .priority = priority,
    };
    if (uv_async_init(loop, &worker->finish, on_finish) || uv_mutex_init(&worker->lock) ||
        uv_cond_init(&worker->stirred))
        abort();
    for (unsigned i = 0; i < threads; i++) {
        if (uv_thread_create(&worker->threads[i], run_thread, worker))
            abort();
    }
}

void worker_add(struct worker *worker, struct work *work)
{
    worker->pending++;
    uv_mutex_lock(&worker->lock);
    DL_APPEND(worker->waiting, work);
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->stirred);
}

void worker_close(struct worker *worker)
{
    uv_mutex_lock(&worker->lock);
    worker->closing = true;
    uv_mutex_unlock(&worker->lock);
    uv_cond_broadcast(&worker->stirred);
    for (unsigned i = 0; i < worker->thread_count; i++)
        uv_thread_join(&worker->threads[i]);
    free(worker->threads);
    uv_cond_destroy(&worker->stirred);
    uv_mutex_destroy(&worker->lock);
    uv_close((uv_handle_t *)&worker->finish, NULL);
}
