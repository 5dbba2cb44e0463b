#include "server/server.h"

#include "server/base/errors.h"
#include "server/base/reserve.h"
#include "server/routes/body.h"
#include "server/scripts/pool.h"
#include "server/web/records.h"

enum { DRAIN_POLL_MS = 1, POLICY_THREAD_LIMIT = 8 };

static bool open_games_and_store(struct service *service, const struct server_options *options,
                                 struct problem *problem)
{
    for (size_t i = 0; i < options->game_count; i++) {
        const struct game_folder *game = &options->games[i];

        if (!catalog_add_folder(&service->catalog, game->name, game->folder, problem))
            return false;
    }
    if (!store_open(&service->store, service->loop, options->database, problem))
        return false;
    if (service->workbench && !records_open(&service->store.database)) {
        error_log("opening the workbench's records", &service->store.database.problem);
        service->store.database.problem.kind = PROBLEM_NONE; /* Or nothing more would be read. */
    }
    catalog_add_uploads(&service->catalog, &service->store.database);
    return true;
}

/* They yield to the loop, and a study leaves it a core of its own. */
static void start_background(struct service *service)
{
    unsigned cores = uv_available_parallelism();
    unsigned threads = cores < POLICY_THREAD_LIMIT ? cores : POLICY_THREAD_LIMIT;
    /* A private workbench has no other client to yield to. */
    enum priority yielding = service->workbench ? PRIORITY_USUAL : PRIORITY_LOW;

    thread_pool_open(&service->loader, service->loop, 1, yielding);
    thread_pool_open(&service->policy_tasks.threads, service->loop, threads, yielding);
    thread_pool_open(&service->script_tasks.threads, service->loop,
                     (unsigned)service->limits.script_workers, PRIORITY_USUAL);
    service->jobs = (struct jobs){
        .loop = service->loop,
        .store = &service->store,
        .node = service->sessions.node,
        .no_uploaded_scripts = service->run_uploaded_scripts ? NULL : UPLOADED_SCRIPTS_REFUSAL,
        .threads = cores > 1 ? (int)cores - 1 : 1,
        .workers = script_pool_new(service->limits.script_workers),
        .parallel_workers = script_pool_new(service->limits.script_workers),
    };
    uv_loop_configure(service->loop, UV_METRICS_IDLE_TIME);
    thread_pool_open(&service->jobs.pool, service->loop, 1, PRIORITY_LOW);
    thread_pool_open(&service->jobs.parallel_pool, service->loop, PARALLEL_JOBS, yielding);
}

bool server_start(struct server *server, uv_loop_t *loop, const struct server_options *options,
                  struct problem *problem)
{
    struct service *service = &server->service;

    service->loop = loop;
    service->limits = options->limits ? *options->limits : default_limits;
    service->access = options->access;
    service->workbench = options->workbench;
    service->run_uploaded_scripts = options->run_uploaded_scripts;
    reserve_open();
    body_enable_pools();
    catalog_open(&service->catalog, service->limits.script_workers);
    if (!open_games_and_store(service, options, problem)) {
        catalog_close(&service->catalog);
        return false;
    }
    deferred_open(&service->deferred, loop);
    service->sessions = (struct sessions){
        .loop = loop,
        .deferred = &service->deferred,
        .store = &service->store,
        .versions = &service->catalog.versions,
        .limits = &service->limits,
        .node = options->node ? options->node : "",
    };
    sessions_open(&service->sessions);
    service->store.database.problem.kind = PROBLEM_NONE; /* A damaged file may have failed these. */
    thread_pool_open(&service->parser, loop, 1, PRIORITY_USUAL);
    start_background(service);
    service->http.loop = loop;
    service->http.deferred = &service->deferred;
    service->http.limits = &service->limits;
    service->http.service = &routes_service;
    service->http.context = service;
    http_open(&service->http);
    maintenance_start(&server->maintenance, service);
    return true;
}

static void close_all(struct service *service)
{
    http_close(&service->http);
    thread_pool_close(&service->policy_tasks.threads);
    thread_pool_close(&service->script_tasks.threads);
    thread_pool_close(&service->jobs.pool);
    thread_pool_close(&service->jobs.parallel_pool);
    script_pool_free(service->jobs.workers);
    script_pool_free(service->jobs.parallel_workers);
    thread_pool_close(&service->loader);
    thread_pool_close(&service->parser);
    store_close(&service->store);
    catalog_close(&service->catalog);
    deferred_close(&service->deferred);
}

/* First the requests end, then the sessions are written, and only then does anything close. */
static void on_drain(uv_timer_t *drain)
{
    struct server *server = CONTAINER_OF(drain, struct server, drain);
    struct service *service = &server->service;

    if (uv_now(service->loop) >= server->drain_deadline) {
        task_pool_interrupt(&service->policy_tasks, UINT64_MAX);
        task_pool_interrupt(&service->script_tasks, UINT64_MAX);
        http_drop_connections(&service->http);
    }
    jobs_stop(&service->jobs);
    if (service->http.connection_count || service->jobs.count)
        return;
    sessions_stop(&service->sessions);
    if (!service->sessions.by_id && !service->deferred.queue && store_is_idle(&service->store)) {
        uv_close((uv_handle_t *)drain, NULL);
        close_all(service);
    }
}

void server_stop(struct server *server)
{
    struct service *service = &server->service;

    if (service->http.draining)
        return;
    http_drain(&service->http);
    maintenance_stop(&server->maintenance);
    server->drain_deadline = uv_now(service->loop) + service->limits.drain_seconds * MS_PER_SECOND;
    uv_timer_init(service->loop, &server->drain);
    uv_timer_start(&server->drain, on_drain, 0, DRAIN_POLL_MS);
}
