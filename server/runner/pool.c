#include "server/runner/pool.h"

#include <math.h>
#include <stdlib.h>

/* A thread takes as many seeds at once as keep it busy this long, be a battle 1 us or 1 s. */
enum { CHUNK_NANOSECONDS = 500000 };
/* A loop is busy if it works for more than one part in so many. */
enum { BUSY_PARTS = 4, REST_MS = 8 };

/* A task under way. */
struct run {
    const struct pool *pool;
    const struct task *task;
    struct progress *progress;
    atomic_int_least64_t taken, done;
};

struct thread {
    struct run *run;
    uv_thread_t id;
    struct match **matches;
    void *part;
    uv_loop_t *yields_to;
    uint64_t looked, idle; /* When it last looked at that loop, and the loop's idle time then. */
};

/* The first second and the first hundredth say little, as processes start in them. */
static int seconds_left(uint64_t nanoseconds, int share)
{
    double spent = (double)nanoseconds / 1e9;

    if (spent < 1 || (share < PROGRESS_WHOLE / 100 && spent < 10))
        return 0;
    return (int)fmin(ceil(spent * (PROGRESS_WHOLE - share) / share), INT32_MAX);
}

static void report(struct run *run, int64_t played, uint64_t now)
{
    struct progress *progress = run->progress;
    double done =
        (double)(atomic_fetch_add(&run->done, played) + played) / (double)run->task->count;
    int share = (int)((progress->from + (progress->to - progress->from) * done) * PROGRESS_WHOLE);
    int shown = atomic_load(&progress->share);

    if (!run->pool->began)
        return;
    atomic_fetch_add(&progress->played, played);
    while (share > shown && !atomic_compare_exchange_weak(&progress->share, &shown, share))
        continue;
    if (share > shown)
        progress->seconds_left = seconds_left(now - run->pool->began, share);
}

/* Returns how many seeds it played. */
static int64_t play_chunk(struct run *run, void *part, int64_t size)
{
    const struct task task = *run->task;
    const atomic_bool *stop = &run->progress->stop;
    int64_t first = atomic_fetch_add(&run->taken, size);
    int64_t wanted = task.count - first < size ? task.count - first : size;
    int64_t played = 0;

    while (played < wanted && !atomic_load_explicit(stop, memory_order_relaxed))
        task.play(part, task.seed + (uint64_t)(first + played++));
    return played;
}

/* Allocated on its own thread, a part comes from that thread's heap and shares no cache line. */
static void open_part(struct thread *thread, const struct task *task)
{
    const struct pool *pool = thread->run->pool;

    thread->matches = (struct match **)memory_new(task->scenario_count, sizeof(struct match *));
    pool->open_matches(pool->context, task, thread->matches);
    for (size_t i = 0; i < task->scenario_count; i++)
        thread->matches[i]->stop = &thread->run->progress->stop;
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

/* A low priority would not do: it gives either too much to a job, or all to other programs. */
static void yield_to_loop(struct thread *thread, uint64_t now)
{
    uint64_t idle = uv_metrics_idle_time(thread->yields_to);
    uint64_t passed = now - thread->looked;
    bool is_busy = thread->looked && idle - thread->idle < passed - passed / BUSY_PARTS;

    thread->looked = now;
    thread->idle = idle;
    if (is_busy)
        uv_sleep(REST_MS);
}

static void work(void *argument)
{
    struct thread *thread = argument;

    open_part(thread, thread->run->task);
    for (int64_t size = 1;;) {
        uint64_t began = uv_hrtime();
        int64_t played = play_chunk(thread->run, thread->part, size);

        if (!played)
            return;
        uint64_t now = uv_hrtime();

        report(thread->run, played, now);
        size = now - began < CHUNK_NANOSECONDS ? 2 * size : (size + 1) / 2;
        if (thread->yields_to)
            yield_to_loop(thread, now);
    }
}

void pool_run(const struct pool *pool, const struct task *task, struct progress *progress)
{
    struct run run = { .pool = pool, .task = task, .progress = progress };
    struct thread *threads = memory_new((size_t)pool->threads, sizeof *threads);
    int64_t wanted = task->count < pool->threads ? task->count : pool->threads;
    uint64_t began = uv_hrtime();
    int started = 0;

    for (int i = 0; i < pool->threads; i++)
        threads[i].run = &run;
    threads[0].yields_to = pool->yields_to;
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

void open_native_matches(void *context, const struct task *task, struct match **matches)
{
    (void)context;
    for (size_t i = 0; i < task->scenario_count; i++)
        matches[i] = native_match_new(task->scenarios[i].setup, task->scenarios[i].policies);
}
