/* What needs a game's maps or saves. Those are files, so they are read off the loop. */
#include "proto/lookup.h"
#include "proto/study/check.h"
#include "server/base/errors.h"
#include "server/routes/call.h"

#include <stdlib.h>

typedef void story_task(struct call *call, struct story *story);

struct reading {
    struct game_version *version;
    struct story *story;
    story_task *task;
};

static void let_go(struct game_version *version, struct story *story, struct problem *problem)
{
    if (story->folder)
        error_hide_folder(problem, story->folder);
    story_release(story);
    version_release(version);
}

static void run_task(struct call *call)
{
    const struct reading *reading = call->progress;

    reading->task(call, reading->story);
    let_go(reading->version, reading->story, &call->exchange.problem);
}

static enum reply with_story(struct call *call, story_task *task)
{
    if (call->offload.count)
        return call->exchange.problem.kind ? REPLY_FAILED : REPLY_OK;
    struct listing *listing = call_listing(call);

    if (!listing)
        return REPLY_FAILED;
    struct reading reading = { version_hold(listing->version), catalog_story(listing), task };

    call->progress = memory_copy(&reading, sizeof reading);
    return offload_to_thread(call, &call->service->loader, run_task);
}

/* Takes over the value, which is NULL after a problem. */
static void answer(struct call *call, json_t *json)
{
    if (!call->exchange.problem.kind)
        write_json(&call->exchange.answer, json);
    json_decref(json);
}

/* A game without maps has an empty story. */
static void pardon_absence(struct problem *problem)
{
    if (problem->kind == PROBLEM_NOT_FOUND)
        *problem = (struct problem){ 0 };
}

static void tell_check(struct call *call, struct story *story)
{
    write_check(&call->exchange.answer, story);
}

static void tell_outline(struct call *call, struct story *story)
{
    json_t *outline = story_outline(story, &call->exchange.problem);

    pardon_absence(&call->exchange.problem);
    answer(call, outline ? json_incref(outline) : empty_outline());
}

static void tell_fights(struct call *call, struct story *story)
{
    json_t *fights = story_fights(story, &call->exchange.problem);

    pardon_absence(&call->exchange.problem);
    answer(call, json_pack("{s:o}", "fights", fights ? json_incref(fights) : json_array()));
}

static void tell_parties(struct call *call, struct story *story)
{
    answer(call, story_parties(story));
}

/* Takes over the set-up. */
static void tell_setup(struct call *call, struct story *story, json_t *setup)
{
    struct problem *problem = &call->exchange.problem;

    story_expand_setup(story, (struct node[]){ node_root(setup, NULL, problem) });
    *problem->pointer = '\0';
    answer(call, setup);
}

static void tell_party(struct call *call, struct story *story)
{
    const char *which = call->arguments[1];
    char *end = NULL;
    long slot = strtol(which, &end, 10);

    if (!*end)
        tell_setup(call, story, json_pack("{s:I}", "save", (json_int_t)slot));
    else if (!strcmp(which, "latest") || !strcmp(which, "test") || !strcmp(which, "start"))
        tell_setup(call, story, json_pack("{s:s}", *which == 'l' ? "save" : "party", which));
    else
        problem_raise(&call->exchange.problem, PROBLEM_NOT_FOUND,
                      "name the party by a save's slot, or as latest, test or start");
}

static void tell_save(struct call *call, struct story *story)
{
    const struct writer *body = &call->exchange.body;
    json_t *save =
        story_unpack_save(story, body->bytes, body->size, "the save", &call->exchange.problem);

    if (save)
        tell_setup(call, story, json_pack("{s:o}", "save", save));
}

enum reply check_game(struct call *call)
{
    return with_story(call, tell_check);
}

enum reply show_story(struct call *call)
{
    return with_story(call, tell_outline);
}

enum reply list_fights(struct call *call)
{
    return with_story(call, tell_fights);
}

enum reply list_game_parties(struct call *call)
{
    return with_story(call, tell_parties);
}

enum reply show_game_party(struct call *call)
{
    return with_story(call, tell_party);
}

enum reply read_save(struct call *call)
{
    return with_story(call, tell_save);
}

static void expand_setup(struct call *call)
{
    struct session_request *request = &call->request;

    story_expand_setup(request->story,
                       (struct node[]){ node_root(request->setup, NULL, request->problem) });
    let_go(request->version, request->story, request->problem);
}

enum reply request_expand_setup(struct session_request *request, const struct node *setup)
{
    struct service *service = request->call->service;
    struct listing *listing = catalog_read(&service->catalog, MEMBER(setup, "game"));

    if (!listing)
        return REPLY_FAILED;
    request->version = version_hold(listing->version);
    request->story = catalog_story(listing);
    request->setup = json_deep_copy(setup->json);
    return offload_to_thread(request->call, &service->loader, expand_setup);
}
