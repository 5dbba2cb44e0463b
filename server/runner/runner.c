#include "server/runner/runner.h"

#include "proto/study/runner.h"

#include <stdlib.h>
#include <uv.h>

/* A thread takes as many seeds at once as keep it busy this long, be a battle 1 us or 1 s. */
enum { CHUNK_NANOSECONDS = 500000 };

struct pool {
    struct runner runner;
    int threads;
    /* The task under way. */
    const struct task *task;
    struct progress *progress;
    atomic_int_least64_t taken, done;
};

struct thread {
    struct pool *pool;
    uv_thread_t id;
    struct match **matches;
    void *part;
};

static void report(struct pool *pool, int64_t played)
{
    struct progress *progress = pool->progress;
    double done =
        (double)(atomic_fetch_add(&pool->done, played) + played) / (double)pool->task->count;
    int share = (int)((progress->from + (progress->to - progress->from) * done) * PROGRESS_WHOLE);
    int shown = atomic_load(&progress->share);

    atomic_fetch_add(&progress->played, played);
    while (share > shown && !atomic_compare_exchange_weak(&progress->share, &shown, share))
        continue;
}

/* Returns how many seeds it played. */
static int64_t play_chunk(struct pool *pool, void *part, int64_t size)
{
    const struct task task = *pool->task;
    const atomic_bool *stop = &pool->progress->stop;
    int64_t first = atomic_fetch_add(&pool->taken, size);
    int64_t wanted = task.count - first < size ? task.count - first : size;
    int64_t played = 0;

    while (played < wanted && !atomic_load_explicit(stop, memory_order_relaxed))
        task.play(part, task.seed + (uint64_t)(first + played++));
    return played;
}

/* Allocated on its own thread, a part comes from that thread's heap and shares no cache line. */
static void open_part(struct thread *thread, const struct task *task)
{
    thread->matches = (struct match **)memory_new(task->scenario_count, sizeof *thread->matches);
    for (size_t i = 0; i < task->scenario_count; i++) {
        thread->matches[i] =
            native_match_new(task->scenarios[i].setup, task->scenarios[i].policies);
        thread->matches[i]->stop = &thread->pool->progress->stop;
    }
    thread->part = memory_new(1, task->part_size);
    task->open(thread->part, task->whole, thread->matches);
}

static void close_part(struct thread *thread, const struct task *task)
{
    task->close(thread->part, task->whole);
    for (size_t i = 0; i < task->scenario_count; i++)
        match_close(thread->matches[i]);
    free((void *)thread->matches);
    free(thread->part);
}

static void work(void *argument)
{
    struct thread *thread = argument;

    open_part(thread, thread->pool->task);
    for (int64_t size = 1;;) {
        uint64_t began = uv_hrtime();
        int64_t played = play_chunk(thread->pool, thread->part, size);

        if (!played)
            return;
        report(thread->pool, played);
        size = uv_hrtime() - began < CHUNK_NANOSECONDS ? 2 * size : (size + 1) / 2;
    }
}

static void run_task(struct runner *runner, const struct task *task, struct progress *progress)
{
    struct pool *pool = (struct pool *)runner;
    struct thread *threads = memory_new((size_t)pool->threads, sizeof *threads);
    int64_t wanted = task->count < pool->threads ? task->count : pool->threads;
    uint64_t began = uv_hrtime();
    int started = 0;

    *pool = (struct pool){ *runner, pool->threads, task, progress, 0, 0 };
    for (int i = 0; i < pool->threads; i++)
        threads[i].pool = pool;
    while (wanted > 1 && started < wanted &&
           uv_thread_create(&threads[started].id, work, &threads[started]) == 0)
        started++;
    if (!started)
        work(&threads[0]);
    for (int i = 0; i < started; i++)
        uv_thread_join(&threads[i].id);
    for (int i = 0; i < pool->threads && threads[i].part; i++)
        close_part(&threads[i], task);
    free(threads);
    progress->seconds += (double)(uv_hrtime() - began) / 1e9;
}

json_t *run_on_threads(struct study *study, int threads, struct problem *problem)
{
    struct pool pool = { .runner.run = run_task, .threads = threads < 1 ? 1 : threads };

    return study_run(study, &pool.runner, problem);
}
