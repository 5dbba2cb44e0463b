/* A session's trips to the store and back. */
#include "server/base/errors.h"
#include "server/session/session.h"

#include <stdlib.h>

/* A write of the session, or its deletion. The loop only copies bytes; the thread makes JSON. */
struct save {
    struct store_task task;
    struct session *session;
    struct record record;
    bool was_open; /* What a deletion found in the store. */
};

static void copy_tail(struct writer *copy, const struct writer *text, size_t *saved)
{
    if (text->size > *saved) {
        copy->size = copy->room = text->size - *saved;
        copy->bytes = memory_copy(text->bytes + *saved, copy->size);
    }
    *saved = text->size;
}

static void seal_save(struct store_task *task)
{
    struct save *save = (struct save *)task;
    struct session *session = save->session;
    struct record *record = &session->record;
    struct record *copy = &save->record;

    history_settle(&record->history);
    *copy = *record;
    copy->history.lines = copy->log = (struct writer){ 0 };
    version_hold(copy->version);
    facts_copy(&copy->facts, &record->facts);
    copy->battle = record->backend->fork(record->battle);
    copy->running = session_is_running(session);
    copy_tail(&copy->history.lines, &record->history.lines, &record->history.saved);
    copy_tail(&copy->log, &record->log, &session->log_saved);
    record->is_new = record->history.shortened = session->unsaved = false;
    session->save = NULL;
    task->seal = NULL;
}

static void run_save(struct store_task *task, struct database *database)
{
    record_write(&((struct save *)task)->record, database);
}

/* Memory is now ahead of the store, so it is thrown away: what was refused has changed nothing. */
static void undo(struct session *session)
{
    struct session *partner = NULL;

    if (session->phase == SESSION_READY)
        HASH_FIND_STR(session->all->by_id, session->record.facts.link, partner);
    if (session->phase == SESSION_READY)
        session->all->open -= !session->record.facts.ended;
    if (session->phase != SESSION_DAMAGED)
        session->all->open += session->open_in_store;
    session->open_in_store = false;
    session_drop(session, SESSION_UNDONE);
    /* A battle and its party come back from the store together. */
    if (partner && partner->phase == SESSION_READY) {
        undo(session_hold(partner));
        session_release(partner);
    }
}

static void finish_save(struct store_task *task, const struct problem *failure)
{
    struct save *save = (struct save *)task;
    struct session *session = save->session;

    session->saves--;
    session->all->saves--;
    if (failure) {
        undo(session);
    } else {
        session->open_in_store = !save->record.facts.ended;
        if (session->phase == SESSION_DAMAGED)
            session->all->open -= save->was_open;
        if (session->all->store->durable)
            memcpy(session->published, save->record.history.counts, sizeof session->published);
        defer_all(session->all->deferred, &session->watchers);
    }
    record_release(&save->record);
    free(save);
    session_release(session);
}

static struct save *add_write(struct session *session, struct store_task task)
{
    struct save *save = memory_new(1, sizeof *save);

    save->task = task;
    save->session = session_hold(session);
    session->saves++;
    session->all->saves++;
    store_write(session->all->store, &save->task);
    return save;
}

void session_save(struct session *session)
{
    if (!session->save)
        session->save = add_write(
            session,
            (struct store_task){ .seal = seal_save, .run = run_save, .done = finish_save });
}

void session_change(struct session *session)
{
    if (session_is_gone(session))
        return;
    session->unsaved = true;
    session->record.facts.touched = time(NULL);
    if (session->all->store->durable && !session->withheld)
        session_save(session);
}

void session_withhold(struct session *session)
{
    if (session->save)
        seal_save(&session->save->task);
    session->withheld = true;
}

void session_publish(struct session *session)
{
    if (!session->withheld)
        return;
    session->withheld = false;
    if (session->party)
        session_publish(session->party);
    if (session->unsaved && session->all->store->durable && !session_is_gone(session))
        session_save(session);
    defer_all(session->all->deferred, &session->waiters);
    defer_all(session->all->deferred, &session->watchers);
}

void session_save_events(struct session *session)
{
    const struct history *history = &session->record.history;

    if (session->unsaved &&
        memcmp(session->published, history->counts, sizeof session->published) != 0)
        session_change(session);
}

static void run_deletion(struct store_task *task, struct database *database)
{
    struct save *save = (struct save *)task;

    save->was_open = record_delete(save->record.id, database);
}

void session_delete(struct session *session)
{
    struct store_task deletion = { .run = run_deletion, .done = finish_save };

    if (!session->record.is_new || session->saves)
        memcpy(add_write(session, deletion)->record.id, session->record.id, ID_SIZE);
    if (session->phase == SESSION_DAMAGED)
        return;
    session->all->open -= !session->record.facts.ended;
    session_detach_party(session);
    session_drop(session, SESSION_MISSING);
}

struct load {
    struct store_task task;
    struct session *session;
    struct game_versions *versions;
    struct record record;
};

static void run_load(struct store_task *task, struct database *database)
{
    struct load *load = (struct load *)task;

    record_read(&load->record, load->versions, database);
}

static bool can_belong(const struct session *party, const struct session *battle)
{
    return party->record.facts.is_party && party->record.version == battle->record.version &&
           party->record.backend == battle->record.backend;
}

/* A battle is ready only with its party at hand, so that one commit can hold the end of both. */
static void get_ready(struct waiter *waiter)
{
    struct session *session = CONTAINER_OF(waiter, struct session, waiter);
    struct session *party = session->party;

    if (party && party->phase == SESSION_LOADING) {
        wait_in(&party->waiters, waiter);
        return;
    }
    if (party && party->phase == SESSION_MISSING) {
        session->record.facts.link[0] = '\0';
        session_release(party);
        session->party = party = NULL;
    }
    if (party && session_is_gone(party)) {
        session_drop(session, party->phase == SESSION_DAMAGED ? SESSION_DAMAGED : SESSION_UNLOADED);
    } else if (party && !can_belong(party, session)) {
        session_drop(session, SESSION_DAMAGED);
    } else {
        session->phase = SESSION_READY;
        session_use(session);
        session_advance(session);
    }
    session_release(session);
}

static void take_record(struct session *session, const struct record *record)
{
    const struct session_facts *facts = &record->facts;

    session->record = *record;
    session->record.history.saved = record->history.lines.size;
    session->log_saved = record->log.size;
    session->open_in_store = !facts->ended;
    memcpy(session->published, record->history.counts, sizeof session->published);
    if (*facts->link && !facts->is_party && !facts->ended)
        session->party = session_fetch(session->all, facts->link);
}

static enum session_phase phase_after(const struct problem *failure)
{
    return failure->kind == PROBLEM_INTERNAL ? SESSION_DAMAGED : SESSION_UNLOADED;
}

static void finish_load(struct store_task *task, const struct problem *failure)
{
    struct load *load = (struct load *)task;
    struct session *session = load->session;

    if (failure)
        error_log("loading a battle or a party", failure);
    if (failure || !load->record.battle) {
        record_release(&load->record);
        session_drop(session, failure ? phase_after(failure) : SESSION_MISSING);
        session_release(session);
    } else {
        take_record(session, &load->record);
        session->waiter.resume = get_ready;
        get_ready(&session->waiter);
    }
    free(load);
}

void session_load(struct session *session)
{
    struct load *load = memory_new(1, sizeof *load);

    load->task = (struct store_task){ .run = run_load, .done = finish_load };
    load->session = session_hold(session);
    load->versions = session->all->versions;
    load->record = session->record;
    store_read(session->all->store, &load->task);
}
