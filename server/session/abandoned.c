#include "server/session/abandoned.h"

#include "server/base/errors.h"

#include <stdlib.h>

struct suspect {
    struct waiter waiter;
    struct session *session;
};

static int64_t abandoned_before(const struct limits *limits, bool is_party)
{
    return time(NULL) - (int64_t)(is_party ? limits->party_seconds : limits->abandon_seconds);
}

/* The store may be behind, so the session has the last word. */
static bool is_abandoned(const struct session *session)
{
    const struct session_facts *facts = &session->record.facts;

    return session->phase == SESSION_READY && !facts->ended && !session->watchers &&
           !session_is_busy(session) && !(facts->is_party && *facts->link) &&
           facts->touched < abandoned_before(session->all->limits, facts->is_party);
}

static void judge(struct waiter *waiter)
{
    struct session *session = ((struct suspect *)waiter)->session;

    if (session->phase == SESSION_LOADING) {
        wait_in(&session->waiters, waiter);
        return;
    }
    if (session->phase == SESSION_DAMAGED || is_abandoned(session))
        session_delete(session);
    session_release(session);
    free(waiter);
}

/* Format 1 did not say when a session was touched, so such a one counts from the upgrade. */
static void run_step(struct store_task *task, struct database *database)
{
    struct sweep *sweep = (struct sweep *)task;
    const struct limits *limits = sweep->all->limits;
    int64_t after = sweep->position;

    sweep->position = 0;
    EACH_ROW(row, database,
             "SELECT number, id, ended IS NULL AND"
             " ifnull(known ->> 'touched', (SELECT made FROM upgrades WHERE version = 2)) <"
             " iif(known ->> 'is_party', ?, ?)"
             " FROM (SELECT number, id, ended, iif(json_valid(facts), facts, '{}') AS known"
             " FROM sessions WHERE number > ? ORDER BY number LIMIT ?)",
             SQL_VALUES(SQL_INT(abandoned_before(limits, true)),
                        SQL_INT(abandoned_before(limits, false)), SQL_INT(after),
                        SQL_INT(LOADS_AT_ONCE))) {
        sweep->position = sqlite3_column_int64(row, 0);
        if (sqlite3_column_int(row, 2))
            write_raw(&sweep->ids, sql_text(row, 1), strlen(sql_text(row, 1)) + 1);
    }
}

static void finish_step(struct store_task *task, const struct problem *failure)
{
    struct sweep *sweep = (struct sweep *)task;
    struct writer *ids = &sweep->ids;

    if (failure)
        error_log("looking for abandoned battles", failure);
    for (size_t at = 0; at < ids->size; at += strlen(ids->bytes + at) + 1) {
        struct suspect suspect = { { .resume = judge },
                                   session_fetch(sweep->all, ids->bytes + at) };

        defer(sweep->all->deferred, memory_copy(&suspect, sizeof suspect));
    }
    text_release(ids);
    sweep->under_way = false;
}

void sweep_abandoned(struct sweep *sweep, struct sessions *all)
{
    if (sweep->under_way || all->open < all->limits->battles)
        return;
    sweep->task = (struct store_task){ .run = run_step, .done = finish_step };
    sweep->all = all;
    sweep->under_way = true;
    store_read(all->store, &sweep->task);
}
