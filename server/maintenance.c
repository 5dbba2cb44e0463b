#include "server/maintenance.h"

#include "server/base/errors.h"
#include "server/base/reserve.h"

/* A few at a time, as commands wait for the same commit. */
#define EXPIRED_SESSIONS "(SELECT number FROM sessions WHERE ended < ?1 ORDER BY ended LIMIT 5000)"

static void run_expiry(struct store_task *task, struct database *database)
{
    static const char *const deletions[] = {
        "DELETE FROM journal WHERE session IN " EXPIRED_SESSIONS,
        "DELETE FROM sessions WHERE number IN " EXPIRED_SESSIONS,
        "DELETE FROM answers WHERE key IN (SELECT key FROM answers WHERE made < ?1 LIMIT 5000)",
    };
    const struct maintenance *maintenance = CONTAINER_OF(task, struct maintenance, expiry);
    int64_t before = maintenance->expired_before;

    for (size_t i = 0; i < COUNT_OF(deletions); i++)
        sql_run(database, deletions[i], SQL_VALUES(SQL_INT(before)));
    sql_run(database, "DELETE FROM jobs WHERE ended < ?1 AND NOT instr(?2, id)",
            SQL_VALUES(SQL_INT(before), SQL_WRITER(&maintenance->unfinished_jobs)));
    sql_run(database,
            "DELETE FROM games WHERE version NOT IN (SELECT version FROM uploads) AND NOT EXISTS "
            "(SELECT 1 FROM sessions WHERE sessions.version = games.version)",
            NULL);
}

static void finish_expiry(struct store_task *task, const struct problem *failure)
{
    struct maintenance *maintenance = CONTAINER_OF(task, struct maintenance, expiry);

    (void)failure;
    text_release(&maintenance->unfinished_jobs);
    maintenance->tasks--;
}

static void run_resumption(struct store_task *task, struct database *database)
{
    struct maintenance *maintenance = CONTAINER_OF(task, struct maintenance, resumption);

    EACH_ROW(row, database,
             "SELECT id, number FROM sessions WHERE running AND number > ? ORDER BY number LIMIT ?",
             SQL_VALUES(SQL_INT(maintenance->resumed), SQL_INT(LOADS_AT_ONCE))) {
        write_raw(&maintenance->running_ids, sql_text(row, 0), strlen(sql_text(row, 0)) + 1);
        maintenance->resumed = sqlite3_column_int64(row, 1);
    }
}

/* Loading a battle is enough to start its clock. A few at a time fit in memory. */
static void finish_resumption(struct store_task *task, const struct problem *failure)
{
    struct maintenance *maintenance = CONTAINER_OF(task, struct maintenance, resumption);
    struct writer *ids = &maintenance->running_ids;

    if (failure)
        error_log("resuming battles", failure);
    for (size_t at = 0; at < ids->size; at += strlen(ids->bytes + at) + 1)
        session_release(session_fetch(&maintenance->service->sessions, ids->bytes + at));
    if (ids->size && !maintenance->service->sessions.stopping)
        store_read(&maintenance->service->store, task);
    else
        maintenance->tasks--;
    text_release(ids);
}

static void add_tasks(struct maintenance *maintenance)
{
    struct service *service = maintenance->service;

    maintenance->expired_before = time(NULL) - (int64_t)service->limits.keep_seconds;
    for (const struct job *job = service->jobs.list; job; job = job->next)
        write_text(&maintenance->unfinished_jobs, job->id);
    maintenance->tasks++;
    store_write(&service->store, &maintenance->expiry);
    /* At the start, and after a failed commit, which throws running battles out of memory. */
    if (maintenance->failures != service->store.failures) {
        maintenance->failures = service->store.failures;
        maintenance->resumed = 0;
        maintenance->tasks++;
        store_read(&service->store, &maintenance->resumption);
    }
}

static void on_memory_alarm(uv_async_t *alarm)
{
    struct maintenance *maintenance = CONTAINER_OF(alarm, struct maintenance, memory_alarm);
    struct service *service = maintenance->service;
    struct problem problem = { 0 };

    if (reserve_check(&problem))
        return;
    error_log("keeping memory in reserve", &problem);
    jobs_starve(&service->jobs);
    if (service->store.durable)
        sessions_let_go(&service->sessions);
}

static void on_second(uv_timer_t *timer)
{
    struct maintenance *maintenance = CONTAINER_OF(timer, struct maintenance, timer);
    struct service *service = maintenance->service;
    uint64_t now = uv_now(service->loop);
    uint64_t timeout = service->limits.policy_seconds * MS_PER_SECOND;

    on_memory_alarm(&maintenance->memory_alarm);
    sessions_evict(&service->sessions);
    silences_enforce(&service->sessions);
    sweep_abandoned(&maintenance->sweep, &service->sessions);
    streams_keep_alive(&service->streams);
    jobs_tend(&service->jobs, service->limits.job_seconds * MS_PER_SECOND);
    if (now >= timeout) {
        task_pool_interrupt(&service->policy_tasks, now - timeout);
        task_pool_interrupt(&service->script_tasks, now - timeout);
    }
    if (!maintenance->tasks && !service->store.database.damage.kind)
        add_tasks(maintenance);
}

void maintenance_start(struct maintenance *maintenance, struct service *service)
{
    maintenance->service = service;
    maintenance->expiry = (struct store_task){ .run = run_expiry, .done = finish_expiry };
    maintenance->resumption =
        (struct store_task){ .run = run_resumption, .done = finish_resumption };
    maintenance->failures = UINT64_MAX;
    uv_async_init(service->loop, &maintenance->memory_alarm, on_memory_alarm);
    reserve_set_alarm(&maintenance->memory_alarm);
    uv_timer_init(service->loop, &maintenance->timer);
    uv_timer_start(&maintenance->timer, on_second, 0, MS_PER_SECOND);
}

void maintenance_stop(struct maintenance *maintenance)
{
    reserve_set_alarm(NULL);
    uv_close((uv_handle_t *)&maintenance->memory_alarm, NULL);
    uv_close((uv_handle_t *)&maintenance->timer, NULL);
}
