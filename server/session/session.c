/* The table of sessions, and which of them stay in memory. */
#include "server/session/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>

enum { EVICTIONS_A_ROUND = 64 };

static size_t weigh(const struct session *session)
{
    const struct record *record = &session->record;
    size_t weight = sizeof *session + record->history.lines.room + record->history.fresh.room +
                    record->log.room;

    for (int i = 0; i < VIEWPOINTS; i++) {
        if (record->facts.players[i].answer)
            weight += strlen(record->facts.players[i].answer);
    }
    return weight + record->battle->size + version_share(record->version);
}

static void unlist(struct session *session)
{
    DL_DELETE(session->all->recent, session);
    session->all->weight -= session->weight;
    session->weight = 0;
}

static void let_go(struct session *session)
{
    if (!session->weight)
        return;
    unlist(session);
    session_release(session);
}

void session_use(struct session *session)
{
    struct sessions *all = session->all;

    if (session->phase != SESSION_READY || all->stopping)
        return;
    if (session->weight)
        unlist(session);
    else
        session_hold(session);
    /* One that has ended is rarely wanted again, so it leaves first if the store has it. */
    if (session->record.facts.ended && all->store->durable) {
        DL_PREPEND(all->recent, session);
        session->expiry = 0;
    } else {
        DL_APPEND(all->recent, session);
        session->expiry = uv_now(all->loop) + all->limits->resident_seconds * MS_PER_SECOND;
    }
    session->weight = weigh(session);
    all->weight += session->weight;
    while (all->weight > all->limits->resident_bytes)
        let_go(all->recent);
}

void sessions_evict(struct sessions *all)
{
    for (int count = 0; all->recent && all->recent->expiry <= uv_now(all->loop); count++) {
        if (count == EVICTIONS_A_ROUND) {
            defer(all->deferred, &all->eviction);
            return;
        }
        let_go(all->recent);
    }
}

static void resume_eviction(struct waiter *eviction)
{
    sessions_evict(CONTAINER_OF(eviction, struct sessions, eviction));
}

void sessions_open(struct sessions *all)
{
    struct database *database = &all->store->database;

    all->eviction.resume = resume_eviction;
    all->last_number = sql_run(database, "SELECT max(number) FROM sessions", NULL);
    all->open = (uint64_t)sql_run(database,
                                  "SELECT (SELECT count(*) FROM sessions) - "
                                  "(SELECT count(*) FROM sessions WHERE ended IS NOT NULL)",
                                  NULL);
}

void sessions_let_go(struct sessions *all)
{
    while (all->recent)
        let_go(all->recent);
}

void sessions_stop(struct sessions *all)
{
    struct session *session = NULL;

    all->stopping = true;
    /* A clock's hold lasts until its timer has closed, so this walk frees nothing. */
    for (session = all->by_id; session; session = session->hh.next)
        session_stop_clock(session);
    silences_close(all);
    sessions_let_go(all);
}

struct session *session_hold(struct session *session)
{
    session->holds++;
    return session;
}

/* Without a file, the store only makes room: it takes what may yet be played. */
static bool is_worth_saving(const struct session *session)
{
    const struct sessions *all = session->all;

    return all->store->durable ||
           (!all->stopping && (!session->record.facts.ended || !session->record.is_new));
}

void session_release(struct session *session)
{
    if (!session || --session->holds)
        return;
    if (!session_is_gone(session)) {
        if (session->unsaved && is_worth_saving(session)) {
            session_save(session);
            return;
        }
        HASH_DELETE(hh, session->all->by_id, session);
    }
    session_release(session->party);
    record_release(&session->record);
    free(session);
}

void session_drop(struct session *session, enum session_phase phase)
{
    if (session_is_gone(session))
        return;
    session->phase = phase;
    HASH_DELETE(hh, session->all->by_id, session);
    if (session->task_stop)
        *session->task_stop = true;
    if (phase == SESSION_MISSING || phase == SESSION_DAMAGED)
        silence_end(session);
    session_stop_clock(session);
    defer_all(session->all->deferred, &session->waiters);
    defer_all(session->all->deferred, &session->watchers);
    let_go(session);
}

static struct session *add(struct sessions *all, const char *id)
{
    struct session *session = memory_new(1, sizeof *session);

    snprintf(session->record.id, sizeof session->record.id, "%s", id);
    history_open(&session->record.history, all->limits->history_bytes);
    session->all = all;
    session->wait = FRAY_WAIT_DECISION;
    HASH_ADD_STR(all->by_id, record.id, session);
    return session_hold(session);
}

struct session *session_fetch(struct sessions *all, const char *id)
{
    struct session *session = NULL;

    HASH_FIND_STR(all->by_id, id, session);
    if (session)
        return session_hold(session);
    session = add(all, id);
    session_load(session);
    return session;
}

struct session *session_new(struct sessions *all, struct game_version *version,
                            const struct backend *backend, struct fray_battle *battle,
                            const struct session_facts *facts)
{
    char id[ID_SIZE];

    secret_id(id, all->node);
    struct session *session = add(all, id);
    struct record *record = &session->record;

    record->number = ++all->last_number;
    record->is_new = true;
    record->version = version_hold(version);
    record->backend = backend;
    record->battle = battle;
    record->facts = *facts;
    if (count_bits(battle->seats) > 1) {
        for (int i = 0; i < VIEWPOINTS; i++)
            secret_token(record->facts.players[i].token);
    }
    session->phase = SESSION_READY;
    session->withheld = true;
    all->open++;
    session_change(session);
    return session;
}
