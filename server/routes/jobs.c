/* The routes of jobs. */
#include "proto/files.h"
#include "proto/lab/report.h"
#include "server/routes/call.h"
#include "server/text.h"

#include <stdio.h>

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
    { "html", "text/html; charset=utf-8", report_html },
};

/* A call's trip to the store, and for a result to the thread that renders it. */
struct lookup {
    struct store_task task;
    struct work rendering;
    struct call *call;
    const struct format *format;
    bool found;
};

int submit_job(struct call *call)
{
    struct server *server = call->server;
    const struct listing *game = read_object(&call->body, NULL)
                                     ? catalog_read(&server->catalog, MEMBER(&call->body, "game"))
                                     : NULL;

    if (!game)
        return 0;
    if (server->jobs.count >= server->limits.jobs)
        return problem_raise(call->body.problem, PROBLEM_BUSY,
                             "%zu jobs wait or run already; try again later, or cancel one",
                             server->jobs.count);
    const struct job *job = job_submit(&server->jobs, game, call->body.json, call->body.problem);

    if (!job)
        return 0;
    job_describe(&call->exchange.answer, job);
    snprintf(call->location, sizeof call->location, "/v1/jobs/%s", job->id);
    call->must_commit = true;
    return 202;
}

static void run_reading(struct store_task *task, struct database *database)
{
    struct lookup *lookup = (struct lookup *)task;
    struct writer *answer = &lookup->call->exchange.answer;

    job_read_stored(lookup->call->arguments[0], answer, database);
    lookup->found = answer->size;
}

static void run_deletion(struct store_task *task, struct database *database)
{
    struct lookup *lookup = (struct lookup *)task;

    lookup->found = job_delete_stored(lookup->call->arguments[0], database);
}

static void finish_lookup(struct store_task *task, const struct problem *failure)
{
    struct lookup *lookup = (struct lookup *)task;
    struct call *call = lookup->call;

    if (failure)
        call->exchange.problem = *failure;
    else if (!lookup->found)
        problem_raise(&call->exchange.problem, PROBLEM_NOT_FOUND,
                      "there is no such job; it may have been deleted, or have expired");
    later_add(&call->server->later, &call->waiter);
}

static struct lookup *begin_lookup(struct call *call,
                                   void (*run)(struct store_task *, struct database *))
{
    struct lookup *lookup = memory_new(1, sizeof *lookup);

    lookup->task = (struct store_task){ .run = run, .done = finish_lookup };
    lookup->call = call;
    call->progress = lookup;
    return lookup;
}

int show_job(struct call *call)
{
    if (call->progress)
        return call->exchange.problem.kind ? 0 : 200;
    const struct job *job = job_find(&call->server->jobs, call->arguments[0]);
    struct lookup *lookup = begin_lookup(call, run_reading);

    /* One that is leaving is shown as ended only once that is stored. */
    if (job && job->phase != JOB_LEAVING) {
        job_describe(&call->exchange.answer, job);
        return 200;
    }
    store_read(&call->server->store, &lookup->task);
    return 0;
}

int cancel_job(struct call *call)
{
    struct job *job = job_find(&call->server->jobs, call->arguments[0]);

    if (!read_object(&call->body, WORDS(NULL)))
        return 0;
    if (job)
        job_cancel(job);
    return show_job(call);
}

int delete_job(struct call *call)
{
    struct job *job = job_find(&call->server->jobs, call->arguments[0]);

    if (call->progress)
        return call->exchange.problem.kind ? 0 : 204;
    if (job)
        job_abandon(job);
    store_write(&call->server->store, &begin_lookup(call, run_deletion)->task);
    return 0;
}

/* Replaces the job's description, which is in the answer, with its result. */
static void run_rendering(struct work *rendering)
{
    const struct lookup *lookup = CONTAINER_OF(rendering, struct lookup, rendering);
    struct exchange *exchange = &lookup->call->exchange;
    struct writer *answer = &exchange->answer;
    json_t *job = parse_json(answer->bytes, answer->size, 0, NULL, &exchange->problem);
    json_t *result = json_object_get(job, "result");

    answer->size = 0;
    if (result)
        lookup->format->render(answer, result);
    else if (job)
        problem_raise(&exchange->problem, PROBLEM_CONFLICT,
                      "the job has no result: its status is \"%s\"",
                      json_string_value(json_object_get(job, "status")));
    json_decref(job);
}

static void finish_rendering(struct work *rendering)
{
    call_resume(CONTAINER_OF(rendering, struct lookup, rendering)->call);
}

static const struct format *read_format(struct call *call)
{
    const char *name = http_query(&call->exchange, "format");

    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!name || strcmp(name, formats[i].name) == 0)
            return &formats[i];
    }
    problem_raise(&call->exchange.problem, PROBLEM_INVALID,
                  "format cannot be \"%.60s\"; expected one of: json, text, csv, html", name);
    return NULL;
}

int show_job_result(struct call *call)
{
    const struct format *format = read_format(call);

    if (!format || !show_job(call))
        return 0;
    struct lookup *lookup = call->progress;

    if (!lookup->format) {
        lookup->format = format;
        lookup->rendering = (struct work){ .run = run_rendering, .done = finish_rendering };
        worker_add(&call->server->loader, &lookup->rendering);
        return 0;
    }
    call->content_type = format->content_type;
    http_add_header(&call->exchange, "X-Content-Type-Options", "nosniff");
    http_add_header(&call->exchange, "Content-Security-Policy",
                    "default-src 'none'; style-src 'unsafe-inline'; sandbox");
    return 200;
}
