/*
 * Resumes a battle's continuations. Every wait is measured from one anchor that ties battle time
 * to the clock, so timers that fire late cause no drift, and a stall is caught up with.
 */
#include "server/session/session.h"

#include <math.h>
#include <stdlib.h>

#define SLICE_NS (NS_PER_MS / 2)          /* For which one battle may hold the loop. */
#define CHECKPOINT_NS (5 * NS_PER_SECOND) /* What a crash makes a running battle play again. */

/* Exists while a battle goes on by itself. */
struct clock {
    uv_timer_t timer;
    struct session *session;
    uint64_t anchor;     /* A moment, in ns... */
    int64_t anchor_time; /* ...and the battle time that it stands for. */
    uint64_t checkpoint;
};

static void free_clock(uv_handle_t *timer)
{
    struct clock *clock = (struct clock *)timer;

    session_release(clock->session);
    free(clock);
}

void session_stop_clock(struct session *session)
{
    if (!session->clock)
        return;
    session->all->paced--;
    uv_close((uv_handle_t *)&session->clock->timer, free_clock);
    session->clock = NULL;
}

static struct clock *need_clock(struct session *session)
{
    if (!session->clock) {
        session->clock = memory_new(1, sizeof *session->clock);
        session->clock->session = session_hold(session);
        session->all->paced++;
        uv_timer_init(session->all->loop, &session->clock->timer);
    }
    return session->clock;
}

/* The moment at which the battle's next routine is due. */
static uint64_t due(const struct clock *clock)
{
    const struct record *record = &clock->session->record;
    double wait = (double)(record->battle->time - clock->anchor_time);

    return clock->anchor + (uint64_t)ceil(wait * record->facts.pace * NS_PER_MS);
}

bool session_is_running(const struct session *session)
{
    const struct fray_battle *battle = session->record.battle;

    return !battle->outcome &&
           (session->wait != FRAY_WAIT_DECISION || battle->game->rules->forfeit);
}

void session_log_move(struct session *session, const struct move *move, int64_t time)
{
    struct record *record = &session->record;
    size_t before = record->log.size;

    if (!record->facts.is_party)
        log_move(&record->log, move, time, session->wait == FRAY_WAIT_TIME);
    record->facts.players[move->seat].logged += record->log.size - before;
}

static enum fray_wait step(struct session *session, int64_t horizon)
{
    struct record *record = &session->record;

    return record->backend->step(record->battle, horizon, &record->history.sink);
}

static enum fray_wait step_without_waits(struct session *session)
{
    uint64_t start = uv_hrtime();
    enum fray_wait wait = step(session, FRAY_FOREVER);

    while (wait == FRAY_WAIT_AGAIN && uv_hrtime() - start < SLICE_NS)
        wait = step(session, FRAY_FOREVER);
    return wait;
}

/* One due routine at a time, so that the lateness of each is measured. */
static enum fray_wait step_with_clock(struct session *session)
{
    const struct fray_battle *battle = session->record.battle;
    struct clock *clock = need_clock(session);
    enum fray_wait wait = session->wait;
    uint64_t start = uv_hrtime();

    /* Battle time stood still, and starts again now. */
    if (wait == FRAY_WAIT_DECISION) {
        clock->anchor = clock->checkpoint = start;
        clock->anchor_time = battle->time;
    }
    for (uint64_t now = start; !battle->outcome; now = uv_hrtime()) {
        if (due(clock) > now)
            return FRAY_WAIT_TIME;
        if (now - start >= SLICE_NS)
            return FRAY_WAIT_AGAIN;
        if (wait != FRAY_WAIT_DECISION)
            histogram_add(&session->all->lateness, now - due(clock));
        wait = step(session, battle->time);
        if (wait == FRAY_WAIT_DECISION)
            return wait;
    }
    return FRAY_WAIT_NOTHING;
}

static void on_due(uv_timer_t *timer)
{
    session_advance(((struct clock *)timer)->session);
}

static void forfeit(struct session *session)
{
    struct fray_battle *battle = session->record.battle;
    struct move move = { .seat = lowest_bit(battle->awaited) };

    session_log_move(session, &move, battle->time);
    session->record.backend->forfeit(battle, move.seat, &session->record.history.sink);
    session->wait = step_without_waits(session);
}

static void on_resume(struct waiter *waiter)
{
    struct session *session = CONTAINER_OF(waiter, struct session, waiter);

    session_advance(session);
    session_release(session);
}

static void await_routine(struct session *session)
{
    struct clock *clock = need_clock(session);
    uint64_t now = uv_now(session->all->loop);
    uint64_t moment = (due(clock) + NS_PER_MS - 1) / NS_PER_MS;

    uv_timer_start(&clock->timer, on_due, moment > now ? moment - now : 1, 0);
    if (now * NS_PER_MS > clock->checkpoint + CHECKPOINT_NS) {
        clock->checkpoint = now * NS_PER_MS;
        session_change(session);
    }
}

void session_advance_soon(struct session *session)
{
    if (!session->waiter.queue)
        session_hold(session);
    session->waiter.resume = on_resume;
    defer(session->all->deferred, &session->waiter);
}

static void schedule(struct session *session)
{
    if (session->wait == FRAY_WAIT_TIME) {
        await_routine(session);
    } else if (session->wait == FRAY_WAIT_AGAIN) {
        if (session->clock)
            uv_timer_stop(&session->clock->timer);
        session_advance_soon(session);
    } else {
        session_stop_clock(session);
    }
}

/* Only the battle's moving on restarts the wait: the other seat cannot renew it by talking. */
static void watch_silence(struct session *session, bool moved)
{
    const struct fray_battle *battle = session->record.battle;

    if (!moved && !battle->outcome && battle->awaited && silence_is_too_long(session))
        forfeit(session);
    if (moved || battle->outcome)
        silence_end(session);
    if (session->wait == FRAY_WAIT_DECISION)
        silence_begin(session);
}

static void conclude(struct session *session)
{
    session->record.facts.ended = time(NULL);
    session->all->open--;
    session_change(session);
    session_detach_party(session);
}

void session_advance(struct session *session)
{
    const struct record *record = &session->record;
    bool was_running = session->wait == FRAY_WAIT_TIME || session->wait == FRAY_WAIT_AGAIN;
    int64_t time = record->battle->time;

    if (session->task_stop || session_is_gone(session) || session->all->stopping)
        return;
    session->wait = record->facts.pace > 0 ? step_with_clock(session) : step_without_waits(session);
    bool moved = was_running || record->battle->time != time;

    if (record->battle->game->rules->forfeit)
        watch_silence(session, moved);
    session->unsaved |= moved;
    if (record->battle->outcome && !record->facts.ended)
        conclude(session);
    else if (moved && session->wait == FRAY_WAIT_DECISION)
        session_change(session);
    schedule(session);
    if (!session->all->store->durable)
        memcpy(session->published, record->history.counts, sizeof session->published);
    defer_all(session->all->deferred, &session->watchers);
    /* Even while it is busy, as they do not wait for ever. */
    wake_all(&session->waiters);
}
