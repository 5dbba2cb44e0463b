#include "server/base/thread_pool.h"

#include "core/memory.h"
#include "server/base/wait.h"

#include <stdlib.h>
#include <utlist.h>

/* NULL once the pool closes. */
static struct work *take(struct thread_pool *pool)
{
    uv_mutex_lock(&pool->lock);
    while (!pool->waiting && !pool->closing)
        uv_cond_wait(&pool->wakeup, &pool->lock);
    struct work *work = pool->waiting;

    if (work)
        DL_DELETE(pool->waiting, work);
    uv_mutex_unlock(&pool->lock);
    return work;
}

static void run_thread(void *argument)
{
    struct thread_pool *pool = argument;

    platform_set_priority(pool->priority);
    for (struct work *work = take(pool); work; work = take(pool)) {
        work->run(work);
        uv_mutex_lock(&pool->lock);
        DL_APPEND(pool->finished, work);
        uv_mutex_unlock(&pool->lock);
        uv_async_send(&pool->finish);
    }
}

void thread_pool_collect(struct thread_pool *pool)
{
    struct work *work = NULL;
    struct work *next = NULL;

    uv_mutex_lock(&pool->lock);
    struct work *finished = pool->finished;

    pool->finished = NULL;
    uv_mutex_unlock(&pool->lock);
    DL_FOREACH_SAFE(finished, work, next) {
        pool->pending--;
        work->done(work);
    }
}

static void on_finish(uv_async_t *finish)
{
    thread_pool_collect(CONTAINER_OF(finish, struct thread_pool, finish));
}

void thread_pool_open(struct thread_pool *pool, uv_loop_t *loop, unsigned threads,
                      enum priority priority)
{
    *pool = (struct thread_pool){
        .threads = memory_new(threads, sizeof *pool->threads),
        .thread_count = threads,
        .priority = priority,
    };
    if (uv_async_init(loop, &pool->finish, on_finish) || uv_mutex_init(&pool->lock) ||
        uv_cond_init(&pool->wakeup))
        abort();
    for (unsigned i = 0; i < threads; i++) {
        if (uv_thread_create(&pool->threads[i], run_thread, pool))
            abort();
    }
}

void thread_pool_add(struct thread_pool *pool, struct work *work)
{
    pool->pending++;
    uv_mutex_lock(&pool->lock);
    DL_APPEND(pool->waiting, work);
    uv_mutex_unlock(&pool->lock);
    uv_cond_signal(&pool->wakeup);
}

void thread_pool_close(struct thread_pool *pool)
{
    uv_mutex_lock(&pool->lock);
    pool->closing = true;
    uv_mutex_unlock(&pool->lock);
    uv_cond_broadcast(&pool->wakeup);
    for (unsigned i = 0; i < pool->thread_count; i++)
        uv_thread_join(&pool->threads[i]);
    free(pool->threads);
    uv_cond_destroy(&pool->wakeup);
    uv_mutex_destroy(&pool->lock);
    uv_close((uv_handle_t *)&pool->finish, NULL);
}
