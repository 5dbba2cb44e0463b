/* The routes of jobs. */
#include "proto/files.h"
#include "proto/lookup.h"
#include "proto/report/report.h"
#include "server/base/errors.h"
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

/* A job's study, which is made off the loop because it may read maps and saves. */
struct application {
    char game[GAME_NAME_SIZE];
    struct game_version *version;
    struct story *story;
    json_t *request;
    struct study *study;
    bool uploaded;
};

static void make_study(struct call *call)
{
    struct application *application = call->progress;
    struct problem *problem = &call->exchange.problem;

    application->study = study_new(application->request, application->story, problem);
    if (application->story->folder)
        error_hide_folder(problem, application->story->folder);
    json_decref(application->request);
    story_release(application->story);
    /* Under an Idempotency-Key, the handler does not run again after a problem. */
    if (!application->study)
        version_release(application->version);
}

static bool is_parallel(struct call *call)
{
    return read_bool_or(MEMBER(&call->body, "parallel"), false);
}

static bool has_room(const struct call *call)
{
    const struct service *service = call->service;

    return service->jobs.count < service->limits.jobs ||
           problem_raise(call->body.problem, PROBLEM_BUSY,
                         "%zu jobs wait or run already; try again later, or cancel one",
                         service->jobs.count);
}

/* The study gets the stored party as it is now, and leaves it alone. */
static void take_party(json_t *request, const struct record *party)
{
    json_t *setup = json_part(request, "setup");

    json_object_del(request, "party_id");
    json_object_del(setup, "party_id");
    json_object_update_missing_new(request, json_pack("{s:s}", "game", party->facts.game));
    json_object_update_missing_new(setup, party->backend->describe_party(party->battle));
}

/* A client names the older version as it does the game, and the study needs its source. */
static void take_older_version(const struct call *call, const struct node *body)
{
    struct node name = node_member(body, "against");
    struct listing *older = name.json ? catalog_read(&call->service->catalog, &name) : NULL;

    if (older)
        json_object_set(body->json, "against", older->version->source);
}

static enum reply apply(struct call *call, const struct record *party)
{
    struct node body = call->body;

    body.json = json_deep_copy(call->body.json);
    is_parallel(call); /* Refuses a wrong value before the study is made. */
    json_object_del(body.json, "parallel");
    if (party)
        take_party(body.json, party);
    struct listing *game = catalog_read(&call->service->catalog, MEMBER(&body, "game"));

    if (game && party && strcmp(game->name, party->facts.game) != 0)
        node_fail(MEMBER(&body, "game"), PROBLEM_INVALID, "the party is of the game \"%s\"",
                  party->facts.game);
    take_older_version(call, &body);
    if (!game || !node_ok(&body)) {
        json_decref(body.json);
        return REPLY_FAILED;
    }
    struct application application = {
        "", version_hold(game->version), catalog_story(game), body.json, NULL, game->uploaded
    };

    memcpy(application.game, game->name, GAME_NAME_SIZE);
    call->progress = memory_copy(&application, sizeof application);
    return offload_to_thread(call, &call->service->loader, make_study);
}

static enum reply queue_job(struct call *call, const struct application *application)
{
    if (!application->study)
        return REPLY_FAILED;
    if (!has_room(call)) {
        study_free(application->study);
        version_release(application->version);
        return REPLY_FAILED;
    }
    struct job *job = job_submit(&call->service->jobs, application->game, application->version,
                                 application->study, is_parallel(call), application->uploaded);

    job_describe(&call->exchange.answer, job);
    snprintf(call->location, sizeof call->location, "/v1/jobs/%s", job->id);
    call->must_commit = true;
    return REPLY_ACCEPTED;
}

enum reply submit_job(struct call *call)
{
    struct node setup = node_member(&call->body, "setup");
    struct node id =
        node_member(MEMBER(&setup, "party_id")->json ? &setup : &call->body, "party_id");

    if (call->progress)
        return queue_job(call, call->progress);
    if (!has_room(call) || !read_object(&call->body, NULL))
        return REPLY_FAILED;
    if (!id.json)
        return apply(call, NULL);
    struct session_request *request = call_request(call);

    request->id = read_text(&id);
    request->for_party = true;
    enum reply opened = node_ok(&id) ? request_open_idle(request) : REPLY_FAILED;

    return opened == REPLY_OK ? apply(call, &request->session->record) : opened;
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
    struct job *job = job_find(&call->service->jobs, call->arguments[0]);

    /* A read follows the write of a job that is leaving. If that fails, the job is still here. */
    if (!call->offload.count && (!job || job->phase == JOB_LEAVING))
        return offload_to_read(call, read_stored);
    if (call->exchange.problem.kind)
        return REPLY_FAILED;
    if (job) {
        call->exchange.answer.size = 0;
        job_describe(&call->exchange.answer, job);
    }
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

    if (!call->offload.count)
        return offload_to_write(call, delete_stored);
    if (call->exchange.problem.kind)
        return REPLY_FAILED;
    if (job)
        job_abandon(job);
    return REPLY_NO_CONTENT;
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
    const char *command = http_query(exchange, "command");

    answer->size = 0;
    if (!result && http_query(exchange, "partial"))
        result = json_object_get(job, "partial");
    if (command)
        json_object_set_new(result, "command", json_string(command));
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
    if (call->exchange.problem.kind)
        return REPLY_FAILED;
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
