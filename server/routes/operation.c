/* The routes about the server itself. */
#include "server/routes/call.h"

#include <inttypes.h>

/* The build makes these from proto/openapi.json. */
extern const unsigned char openapi_bytes[];
extern const size_t openapi_size;

enum reply show_health(struct call *call)
{
    struct writer *answer = &call->exchange.answer;

    if (call->service->store.database.damage.kind)
        return REFUSE(&call->exchange.problem, PROBLEM_STORAGE, "the database is damaged");
    write_open(answer, '{');
    write_text(write_key(answer, "status"), "ok");
    write_text(write_key(answer, "version"), fray_version());
    write_close(answer, '}');
    return REPLY_OK;
}

enum reply show_openapi(struct call *call)
{
    write_raw(&call->exchange.answer, (const char *)openapi_bytes, openapi_size);
    call->content_type = "application/json";
    return REPLY_OK;
}

static void write_answers(struct writer *writer, const struct traffic *traffic)
{
    metric_describe(writer, "fray_requests_total", "counter", "Answers, by route and status.");
    for (size_t i = 0; i < ROUTE_ROOM; i++) {
        for (int digit = 0; digit < STATUS_CLASSES; digit++) {
            if (!traffic->answers[i][digit])
                continue;
            const struct route *route = &routes[i];

            write_format(writer,
                         "fray_requests_total{method=\"%s\",route=\"%s\",status=\"%dxx\"} %" PRIu64
                         "\n",
                         route->path ? llhttp_method_name(route->method) : "other",
                         route->path ? route->path : "other", digit, traffic->answers[i][digit]);
        }
    }
}

enum reply show_metrics(struct call *call)
{
    const struct service *service = call->service;
    const struct sessions *sessions = &service->sessions;
    struct writer *out = &call->exchange.answer;
    size_t memory = 0;

    uv_resident_set_memory(&memory);
    write_answers(out, &service->traffic);
    metric_write_histogram(out, "fray_request_seconds", "From a whole request to its answer.",
                           &service->traffic.times);
    metric_write(out, "fray_commands_total", "Moves accepted.", service->traffic.commands);
    metric_write(out, "fray_connections", "Open connections.", service->http.connection_count);
    metric_write(out, "fray_buffered_bytes", "Bodies and unsent answers.", service->http.buffered);
    metric_write(out, "fray_streams", "Open event streams.", service->streams.count);
    metric_write(out, "fray_games", "Games served.", service->catalog.count);
    metric_write(out, "fray_jobs", "Jobs that wait or run.", service->jobs.count);
    metric_write(out, "fray_battles_open", "Battles and parties not ended.", sessions->open);
    metric_write(out, "fray_battles_resident", "Battles and parties in memory.",
                 HASH_COUNT(sessions->by_id));
    metric_write(out, "fray_battles_paced", "Battles on timers.", sessions->paced);
    metric_write(out, "fray_battles_scripted", "Battles that play in a worker or wait for one.",
                 service->script_tasks.threads.pending);
    metric_write_histogram(out, "fray_tick_lateness_seconds",
                           "How late each tick or routine of a paced battle ran.",
                           &sessions->lateness);
    metric_write_histogram(out, "fray_commit_seconds", "Each transaction, with its writes.",
                           &service->store.commit_times);
    metric_write(out, "fray_commit_failures_total", "Transactions that failed.",
                 service->store.failures);
    metric_write(out, "process_resident_memory_bytes", "Resident memory.", memory);
    call->content_type = "text/plain; version=0.0.4; charset=utf-8";
    return REPLY_OK;
}
