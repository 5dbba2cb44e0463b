/* The routes of jobs. */
#include "proto/files.h"
#include "proto/report/report.h"
#include "server/base/errors.h"
#include "server/base/text.h"
#include "server/routes/call.h"
#include "server/web/assets.h"

#include <stdio.h>

enum { POLICY_SIZE = 256 };

static void report_json(struct writer *out, json_t *result)
{
    write_json(out, result);
    text_add(out, "\n");
}

static const struct format {
    const char *name, *content_type;
    void (*render)(struct writer *out, json_t *result);
} formats[] = {
    { "json", "application/json", report_json },
    { "text", "text/plain; charset=utf-8", report_text },
    { "csv", "text/csv; charset=utf-8", report_csv },
    { "html", "text/html; charset=utf-8", report_with_charts },
    { "blocks", "application/json", report_blocks },
};

/* The reading of a campaign's map. */
struct map_reading {
    const struct codec *codec;
    const char *folder, *map;
    json_t *encounters;
};

static void read_map(struct call *call)
{
    struct map_reading *reading = call->progress;
    struct problem *problem = &call->exchange.problem;

    reading->encounters = reading->codec->read_encounters(reading->folder, reading->map, problem);
    error_hide_folder(problem, reading->folder);
}

/* Maps are not part of a loaded game, so one is read from the game's folder. */
static enum reply start_reading(struct call *call, const struct listing *game,
                                const struct node *map)
{
    struct map_reading reading = { game->version->codec, game->folder, read_text(map), NULL };

    if (!game->folder || !reading.codec->read_encounters)
        node_fail(map, PROBLEM_UNSUPPORTED,
                  "the server has no maps of this game; send its encounters instead");
    if (!node_ok(map))
        return REPLY_FAILED;
    call->progress = memory_copy(&reading, sizeof reading);
    return offload_to_thread(call, &call->service->loader, read_map);
}

static bool is_parallel(struct call *call)
{
    return read_bool_or(MEMBER(&call->body, "parallel"), false);
}

/* The game of a job for which there is room, or NULL with a problem. */
static const struct listing *admit_job(struct call *call)
{
    struct service *service = call->service;

    if (service->jobs.count >= service->limits.jobs)
        problem_raise(call->body.problem, PROBLEM_BUSY,
                      "%zu jobs wait or run already; try again later, or cancel one",
                      service->jobs.count);
    if (read_object(&call->body, NULL))
        is_parallel(call);
    if (!node_ok(&call->body))
        return NULL;
    return catalog_read(&service->catalog, MEMBER(&call->body, "game"));
}

static enum reply queue_job(struct call *call, const struct listing *game, json_t *encounters)
{
    json_t *request = json_deep_copy(call->body.json);

    json_object_del(request, "map");
    json_object_del(request, "parallel");
    json_object_update_missing(request, encounters);
    struct job *job =
        job_submit(&call->service->jobs, game, request, is_parallel(call), call->body.problem);

    json_decref(request);
    if (!job)
        return REPLY_FAILED;
    job_describe(&call->exchange.answer, job);
    snprintf(call->location, sizeof call->location, "/v1/jobs/%s", job->id);
    call->must_commit = true;
    return REPLY_ACCEPTED;
}

enum reply submit_job(struct call *call)
{
    const struct map_reading *reading = call->progress;
    json_t *encounters = reading ? reading->encounters : NULL;
    const struct listing *game = admit_job(call);
    struct node map = node_member(&call->body, "map");
    enum reply reply = REPLY_FAILED;

    if (game && map.json && !reading)
        reply = start_reading(call, game, &map);
    else if (game)
        reply = queue_job(call, game, encounters);
    json_decref(encounters);
    return reply;
}

static void refuse_unknown(struct call *call)
{
    problem_raise(&call->exchange.problem, PROBLEM_NOT_FOUND,
                  "there is no such job; it may have been deleted, or have expired");
}

static void read_stored(struct call *call, struct database *database)
{
    job_read_stored(call->arguments[0], &call->exchange.answer, database);
    if (!call->exchange.answer.size)
        refuse_unknown(call);
}

static void delete_stored(struct call *call, struct database *database)
{
    if (!job_delete_stored(call->arguments[0], database))
        refuse_unknown(call);
}

enum reply show_job(struct call *call)
{
    if (call->offload.count)
        return call->exchange.problem.kind ? REPLY_FAILED : REPLY_OK;
    struct job *job = job_find(&call->service->jobs, call->arguments[0]);

    /* One that is leaving is shown as ended only once that is stored. */
    if (!job || job->phase == JOB_LEAVING)
        return offload_to_read(call, read_stored);
    job_describe(&call->exchange.answer, job);
    return REPLY_OK;
}

enum reply cancel_job(struct call *call)
{
    struct job *job = job_find(&call->service->jobs, call->arguments[0]);

    if (!read_object(&call->body, WORDS(NULL)))
        return REPLY_FAILED;
    if (job)
        job_cancel(job);
    return show_job(call);
}

enum reply delete_job(struct call *call)
{
    struct job *job = job_find(&call->service->jobs, call->arguments[0]);

    if (call->offload.count)
        return call->exchange.problem.kind ? REPLY_FAILED : REPLY_NO_CONTENT;
    if (job)
        job_abandon(job);
    return offload_to_write(call, delete_stored);
}

static const struct format *read_format(struct call *call)
{
    const char *name = http_query(&call->exchange, "format");

    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!name || strcmp(name, formats[i].name) == 0)
            return &formats[i];
    }
    problem_raise(&call->exchange.problem, PROBLEM_INVALID,
                  "format cannot be \"%.60s\"; expected one of: json, text, csv, html, blocks",
                  name);
    return NULL;
}

/* Replaces the job's description, which is in the answer, with its result. */
static void render_result(struct call *call)
{
    struct exchange *exchange = &call->exchange;
    struct writer *answer = &exchange->answer;
    const struct format *format = read_format(call);
    json_t *job = parse_json(answer->bytes, answer->size, 0, NULL, &exchange->problem);
    json_t *result = json_object_get(job, "result");

    answer->size = 0;
    if (job && !result)
        problem_raise(&exchange->problem, PROBLEM_CONFLICT,
                      "the job has no result: its status is \"%s\"",
                      json_string_value(json_object_get(job, "status")));
    if (format && result) {
        format->render(answer, result);
        call->content_type = format->content_type;
    }
    json_decref(job);
}

enum reply show_job_result(struct call *call)
{
    if (!call->content_type) {
        enum reply shown = show_job(call);

        return shown == REPLY_OK ? offload_to_thread(call, &call->service->loader, render_result)
                                 : shown;
    }
    char policy[POLICY_SIZE];

    snprintf(policy, sizeof policy,
             "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'; "
             "sandbox allow-scripts",
             asset_find("report.js")->digest);
    http_add_header(&call->exchange, "X-Content-Type-Options", "nosniff");
    http_add_header(&call->exchange, "Content-Security-Policy", policy);
    return REPLY_OK;
}
