#include "server/upkeep.h"

#include "server/errors.h"
#include "server/server.h"
#include "server/text.h"

/* A few at a time, as commands wait for the same commit. */
#define EXPIRED_SESSIONS "(SELECT number FROM sessions WHERE ended < ?1 ORDER BY ended LIMIT 5000)"

static void run_expiry(struct store_task *task, struct database *database)
{
    static const char *const deletions[] = {
        "DELETE FROM journal WHERE session IN " EXPIRED_SESSIONS,
        "DELETE FROM sessions WHERE number IN " EXPIRED_SESSIONS,
        "DELETE FROM answers WHERE key IN (SELECT key FROM answers WHERE made < ?1 LIMIT 5000)",
        "DELETE FROM jobs WHERE ended < ?1",
    };
    int64_t before = CONTAINER_OF(task, struct upkeep, expiry)->expired_before;

    for (size_t i = 0; i < COUNT_OF(deletions); i++)
        sql_run(database, deletions[i], SQL_VALUES(SQL_INT(before)));
    sql_run(database,
            "DELETE FROM games WHERE version NOT IN (SELECT version FROM uploads) AND NOT EXISTS "
            "(SELECT 1 FROM sessions WHERE sessions.version = games.version)",
            NULL);
}

static void finish_expiry(struct store_task *task, const struct problem *failure)
{
    (void)failure;
    CONTAINER_OF(task, struct upkeep, expiry)->tasks--;
}

static void run_revival(struct store_task *task, struct database *database)
{
    struct writer *ids = &CONTAINER_OF(task, struct upkeep, revival)->running_ids;

    EACH_ROW(row, database, "SELECT id FROM sessions WHERE running", NULL)
        write_raw(ids, sql_text(row, 0), strlen(sql_text(row, 0)) + 1);
}

/* Loading a battle is enough to start its clock. */
static void finish_revival(struct store_task *task, const struct problem *failure)
{
    struct server *server = CONTAINER_OF(task, struct server, upkeep.revival);
    struct writer *ids = &server->upkeep.running_ids;

    if (failure)
        error_log("resuming battles", failure);
    for (size_t at = 0; at < ids->size; at += strlen(ids->bytes + at) + 1)
        session_release(session_fetch(&server->sessions, ids->bytes + at));
    text_release(ids);
    server->upkeep.tasks--;
}

static void add_tasks(struct server *server)
{
    struct upkeep *upkeep = &server->upkeep;

    upkeep->expired_before = time(NULL) - (int64_t)server->limits.keep_seconds;
    upkeep->tasks++;
    store_write(&server->store, &upkeep->expiry);
    /* At the start, and after a failed commit, which throws running battles out of memory. */
    if (upkeep->failures != server->store.failures) {
        upkeep->failures = server->store.failures;
        upkeep->tasks++;
        store_read(&server->store, &upkeep->revival);
    }
}

static void on_second(uv_timer_t *timer)
{
    struct server *server = CONTAINER_OF(timer, struct server, upkeep.timer);
    uint64_t now = uv_now(server->loop);
    uint64_t patience = server->limits.policy_seconds * MS_PER_SECOND;

    sessions_evict(&server->sessions);
    streams_keep_alive(&server->streams);
    jobs_tend(&server->jobs, server->limits.job_seconds * MS_PER_SECOND);
    if (now >= patience)
        thinkers_interrupt(&server->thinkers, now - patience);
    if (!server->upkeep.tasks)
        add_tasks(server);
}

void upkeep_start(struct server *server)
{
    struct upkeep *upkeep = &server->upkeep;

    upkeep->expiry = (struct store_task){ .run = run_expiry, .done = finish_expiry };
    upkeep->revival = (struct store_task){ .run = run_revival, .done = finish_revival };
    upkeep->failures = UINT64_MAX;
    uv_timer_init(server->loop, &upkeep->timer);
    uv_timer_start(&upkeep->timer, on_second, 0, MS_PER_SECOND);
}

void upkeep_stop(struct server *server)
{
    uv_close((uv_handle_t *)&server->upkeep.timer, NULL);
}
