/* The routes that only `fray open` has. */
#include "server/routes/call.h"
#include "server/web/keys.h"
#include "server/web/records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static enum reply outcome(const struct call *call, enum reply success)
{
    return call->exchange.problem.kind ? REPLY_FAILED : success;
}

static enum reply after_thread(struct call *call, thread_task *task)
{
    return call->offload.count ? outcome(call, REPLY_OK)
                               : offload_to_thread(call, &call->service->loader, task);
}

static void check_key(struct call *call)
{
    const struct workbench *workbench = call->service->workbench;
    const char *key = read_text(MEMBER(&call->body, "key"));
    struct writer *answer = &call->exchange.answer;

    if (!read_object(&call->body, WORDS("key")) || !node_ok(&call->body))
        return;
    if (!secret_matches(workbench->token, key) && !ticket_redeem(workbench->home, key)) {
        problem_raise(&call->exchange.problem, PROBLEM_FORBIDDEN,
                      "this key has been used, or is from an earlier run; run fray open again");
        return;
    }
    write_open(answer, '{');
    write_text(write_key(answer, "token"), workbench->token);
    write_close(answer, '}');
}

enum reply trade_key(struct call *call)
{
    return after_thread(call, check_key);
}

static void describe_folder(struct call *call)
{
    const char *path = http_query(&call->exchange, "path");

    folder_describe(&call->exchange.answer, path ? path : "", &call->exchange.problem);
}

enum reply show_folder(struct call *call)
{
    return after_thread(call, describe_folder);
}

static void write_projects(struct call *call, struct database *database)
{
    write_open(&call->exchange.answer, '{');
    records_list_projects(database, write_key(&call->exchange.answer, "projects"));
}

static void write_examples(struct call *call)
{
    folder_list_examples(write_key(&call->exchange.answer, "examples"));
    write_close(&call->exchange.answer, '}');
}

enum reply list_projects(struct call *call)
{
    if (!call->offload.count)
        return offload_to_read(call, write_projects);
    return call->offload.count == 1
               ? offload_to_thread(call, &call->service->loader, write_examples)
               : outcome(call, REPLY_OK);
}

static const char *title_of(const struct project *project, const struct game_version *version)
{
    return version && *version->game->title ? version->game->title : folder_name(project->folder);
}

static enum reply serve_project(struct call *call, enum reply success)
{
    struct service *service = call->service;
    struct project_reading *reading = call->progress;
    struct writer *answer = &call->exchange.answer;
    char revision[sizeof "0123456789abcdef"];

    if (call->exchange.problem.kind) {
        version_release(reading->version);
        return REPLY_FAILED;
    }
    const struct project *project = project_serve(service->workbench, &service->catalog, reading);
    const struct listing *listing = catalog_find(&service->catalog, project->name);

    snprintf(revision, sizeof revision, "%016" PRIx64, project->served);
    write_open(answer, '{');
    write_text(write_key(answer, "name"), project->name);
    write_text(write_key(answer, "title"), title_of(project, listing ? listing->version : NULL));
    write_text(write_key(answer, "folder"), project->folder);
    write_text(write_key(answer, "revision"), listing ? revision : NULL);
    if (project->problem.kind)
        http_write_problem(write_key(answer, "problem"), &project->problem);
    write_close(answer, '}');
    return success;
}

static void read_project(struct call *call)
{
    project_read(call->progress, &call->service->catalog.versions);
}

static void read_new_project(struct call *call)
{
    struct project_reading *reading = call->progress;
    struct problem *problem = &call->exchange.problem;

    if (!project_locate(&reading->project, read_text(MEMBER(&call->body, "folder")), problem))
        return;
    read_project(call);
    *problem = reading->project.problem;
}

static void record_project(struct call *call, struct database *database)
{
    const struct project_reading *reading = call->progress;

    records_add_project(database, &reading->project, title_of(&reading->project, reading->version));
}

enum reply open_project(struct call *call)
{
    if (call->offload.count == 1 && !call->exchange.problem.kind)
        return offload_to_write(call, record_project);
    if (call->offload.count)
        return serve_project(call, REPLY_CREATED);
    if (!read_object(&call->body, WORDS("folder")) || !node_ok(&call->body))
        return REPLY_FAILED;
    call->progress = memory_new(1, sizeof(struct project_reading));
    return offload_to_thread(call, &call->service->loader, read_new_project);
}

static void recall_project(struct call *call, struct database *database)
{
    struct project *project = &((struct project_reading *)call->progress)->project;

    snprintf(project->name, sizeof project->name, "%.*s", GAME_NAME_SIZE - 1, call->arguments[0]);
    if (!records_find_project(database, project))
        problem_raise(&call->exchange.problem, PROBLEM_NOT_FOUND,
                      "no project of this name has been opened on this computer");
}

enum reply refresh_project(struct call *call)
{
    struct project_reading *reading = call->progress;

    if (!call->offload.count) {
        call->progress = memory_new(1, sizeof *reading);
        return offload_to_read(call, recall_project);
    }
    if (call->offload.count > 1 || call->exchange.problem.kind)
        return serve_project(call, REPLY_OK);
    const struct project *open = project_find(call->service->workbench, call->arguments[0]);

    if (open && catalog_find(&call->service->catalog, open->name))
        reading->project = *open;
    return offload_to_thread(call, &call->service->loader, read_project);
}

static enum reply after_write(struct call *call, database_task *task)
{
    return call->offload.count ? outcome(call, REPLY_NO_CONTENT) : offload_to_write(call, task);
}

static void hide_project(struct call *call, struct database *database)
{
    records_hide_project(database, call->arguments[0]);
}

enum reply forget_project(struct call *call)
{
    return after_write(call, hide_project);
}

static void read_picture(struct call *call)
{
    struct exchange *exchange = &call->exchange;

    if (folder_read_picture(&exchange->answer, call->progress, http_query(exchange, "kind"),
                            http_query(exchange, "name")))
        call->content_type = "image/png";
}

/* Many games name pictures that they do not have, so that is no error. */
enum reply show_picture(struct call *call)
{
    struct exchange *exchange = &call->exchange;
    const struct project *project = project_find(call->service->workbench, call->arguments[0]);

    if (call->offload.count) {
        http_add_header(exchange, "X-Content-Type-Options", "nosniff");
        return call->content_type ? REPLY_OK : REPLY_NO_CONTENT;
    }
    if (!project)
        return REFUSE(&exchange->problem, PROBLEM_NOT_FOUND, "no project of this name is open");
    if (!http_query(exchange, "kind") || !http_query(exchange, "name"))
        return REFUSE(&exchange->problem, PROBLEM_MISSING_FIELD,
                      "name a picture, as in ?kind=faces&name=Actor1");
    call->progress = memory_copy(project->folder, sizeof project->folder);
    return offload_to_thread(call, &call->service->loader, read_picture);
}

static void write_results(struct call *call, struct database *database)
{
    struct writer *answer = &call->exchange.answer;

    write_open(answer, '{');
    records_list_results(database, call->arguments[0], write_key(answer, "results"));
    write_close(answer, '}');
}

enum reply list_results(struct call *call)
{
    return call->offload.count ? outcome(call, REPLY_OK) : offload_to_read(call, write_results);
}

static void store_result(struct call *call, struct database *database)
{
    struct writer note = { 0 };

    write_json(&note, call->body.json);
    records_keep_result(database, call->arguments[0], call->arguments[1], &note);
    free(note.bytes);
}

enum reply keep_result(struct call *call)
{
    return read_object(&call->body, NULL) ? after_write(call, store_result) : REPLY_FAILED;
}

static void delete_result(struct call *call, struct database *database)
{
    records_drop_result(database, call->arguments[0], call->arguments[1]);
}

enum reply drop_result(struct call *call)
{
    return after_write(call, delete_result);
}
