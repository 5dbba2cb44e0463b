#include "server/server.h"

#include "server/routes/body.h"

enum { DRAIN_POLL_MS = 1, THINKER_LIMIT = 8 };

static bool open_games_and_store(struct server *server, const struct server_options *options,
                                 struct problem *problem)
{
    for (size_t i = 0; i < options->game_count; i++) {
        const struct game_folder *game = &options->games[i];

        if (!catalog_add_folder(&server->catalog, game->name, game->folder, problem))
            return false;
    }
    if (!store_open(&server->store, server->loop, options->database, problem))
        return false;
    catalog_add_uploads(&server->catalog, &server->store.database);
    return true;
}

/* They yield to the loop, and a study leaves it a core of its own. */
static void start_background(struct server *server)
{
    unsigned cores = uv_available_parallelism();
    unsigned thinkers = cores < THINKER_LIMIT ? cores : THINKER_LIMIT;

    worker_open(&server->loader, server->loop, 1, PRIORITY_LOW);
    worker_open(&server->thinkers.worker, server->loop, thinkers, PRIORITY_LOW);
    server->jobs = (struct jobs){
        .loop = server->loop,
        .store = &server->store,
        .node = server->sessions.node,
        .threads = cores > 1 ? (int)cores - 1 : 1,
    };
    worker_open(&server->jobs.worker, server->loop, 1, PRIORITY_IDLE);
}

bool server_start(struct server *server, uv_loop_t *loop, const struct server_options *options,
                  struct problem *problem)
{
    server->loop = loop;
    server->limits = options->limits ? *options->limits : default_limits;
    server->access = options->access;
    body_enable_pools();
    catalog_open(&server->catalog);
    if (!open_games_and_store(server, options, problem)) {
        catalog_close(&server->catalog);
        return false;
    }
    later_open(&server->later, loop);
    server->sessions = (struct sessions){
        .loop = loop,
        .later = &server->later,
        .store = &server->store,
        .editions = &server->catalog.editions,
        .limits = &server->limits,
        .node = options->node ? options->node : "",
    };
    sessions_open(&server->sessions);
    worker_open(&server->parser, loop, 1, PRIORITY_USUAL);
    start_background(server);
    server->http.loop = loop;
    server->http.later = &server->later;
    server->http.limits = &server->limits;
    server->http.service = &routes_service;
    server->http.context = server;
    http_open(&server->http);
    upkeep_start(server);
    return true;
}

static void close_all(struct server *server)
{
    uv_close((uv_handle_t *)&server->drain, NULL);
    http_close(&server->http);
    worker_close(&server->thinkers.worker);
    worker_close(&server->jobs.worker);
    worker_close(&server->loader);
    worker_close(&server->parser);
    store_close(&server->store);
    catalog_close(&server->catalog);
    later_close(&server->later);
}

/* First the requests end, then the sessions are written, and only then does anything close. */
static void on_drain(uv_timer_t *drain)
{
    struct server *server = CONTAINER_OF(drain, struct server, drain);

    if (uv_now(server->loop) >= server->drain_deadline) {
        thinkers_interrupt(&server->thinkers, UINT64_MAX);
        http_drop_connections(&server->http);
    }
    jobs_stop(&server->jobs);
    if (server->http.connection_count || server->jobs.count)
        return;
    sessions_stop(&server->sessions);
    if (!server->sessions.by_id && !server->later.queue && store_is_idle(&server->store))
        close_all(server);
}

void server_stop(struct server *server)
{
    if (server->http.draining)
        return;
    http_drain(&server->http);
    upkeep_stop(server);
    server->drain_deadline = uv_now(server->loop) + server->limits.drain_seconds * MS_PER_SECOND;
    uv_timer_init(server->loop, &server->drain);
    uv_timer_start(&server->drain, on_drain, 0, DRAIN_POLL_MS);
}
