#include "server/runner/crew.h"

#include "core/memory.h"

#include <stdlib.h>
#include <uv.h>

/* A thread takes as many seeds at once as keep it busy this long, be a battle 1 us or 1 s. */
enum { CHUNK_NANOSECONDS = 500000 };

struct shift {
    struct crew *crew;
    const struct chore *chore;
    const void *whole;
    uint64_t seed;
    int64_t count;
    atomic_int_least64_t taken, done;
};

struct hand {
    struct shift *shift;
    uv_thread_t thread;
    void *worker;
};

static void report(struct shift *shift, int64_t played)
{
    struct crew *crew = shift->crew;
    double done = (double)(atomic_fetch_add(&shift->done, played) + played) / (double)shift->count;
    int share = (int)((crew->from + (crew->to - crew->from) * done) * CREW_WHOLE);
    int shown = atomic_load(&crew->share);

    atomic_fetch_add(&crew->played, played);
    while (share > shown && !atomic_compare_exchange_weak(&crew->share, &shown, share))
        continue;
}

/* Returns how many seeds it played. */
static int64_t play_chunk(const struct hand *hand, int64_t size)
{
    struct shift *shift = hand->shift;
    const atomic_bool *stop = &shift->crew->stop;
    void (*play)(void *, uint64_t, const atomic_bool *) = shift->chore->play;
    int64_t first = atomic_fetch_add(&shift->taken, size);
    int64_t wanted = shift->count - first < size ? shift->count - first : size;
    uint64_t seed = shift->seed + (uint64_t)first;
    int64_t played = 0;

    while (played < wanted && !atomic_load_explicit(stop, memory_order_relaxed))
        play(hand->worker, seed + (uint64_t)played++, stop);
    return played;
}

static void work(void *argument)
{
    struct hand *hand = argument;
    struct shift *shift = hand->shift;

    /* Allocated here, it comes from this thread's own heap and shares no cache line. */
    hand->worker = memory_new(1, shift->chore->worker_size);
    shift->chore->open(hand->worker, shift->whole);
    for (int64_t size = 1;;) {
        uint64_t began = uv_hrtime();
        int64_t played = play_chunk(hand, size);

        if (!played)
            return;
        report(shift, played);
        size = uv_hrtime() - began < CHUNK_NANOSECONDS ? 2 * size : (size + 1) / 2;
    }
}

void crew_run(struct crew *crew, const struct chore *chore, void *whole, uint64_t seed,
              int64_t count)
{
    struct shift shift = { crew, chore, whole, seed, count, 0, 0 };
    struct hand *hands = memory_new((size_t)crew->threads, sizeof *hands);
    int64_t wanted = count < crew->threads ? count : crew->threads;
    uint64_t began = uv_hrtime();
    int started = 0;

    for (int i = 0; i < crew->threads; i++)
        hands[i].shift = &shift;
    while (wanted > 1 && started < wanted &&
           uv_thread_create(&hands[started].thread, work, &hands[started]) == 0)
        started++;
    if (!started)
        work(&hands[0]);
    for (int i = 0; i < started; i++)
        uv_thread_join(&hands[i].thread);
    for (int i = 0; i < crew->threads && hands[i].worker; i++) {
        chore->close(hands[i].worker, whole);
        free(hands[i].worker);
    }
    free(hands);
    crew->seconds += (double)(uv_hrtime() - began) / 1e9;
}

void crew_step(struct crew *crew, size_t step, size_t steps)
{
    crew->from = (double)step / (double)steps;
    crew->to = (double)(step + 1) / (double)steps;
}
