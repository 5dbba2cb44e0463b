/* Changes to the games served. A game is loaded on a thread, stored, and only then swapped in. */
#include "server/base/errors.h"
#include "server/routes/call.h"

#include <inttypes.h>

struct change {
    const char *folder; /* To read again; NULL for an upload. */
    bool over_folder;   /* The command line has given the name a folder. */
    struct game_version *version;
};

static void check_weight(struct change *change, struct service *service, struct problem *problem)
{
    uint64_t limit = service->limits.loaded_bytes;

    if (versions_weigh(&service->catalog.versions) <= limit)
        return;
    problem_raise(problem, PROBLEM_BUSY,
                  "with this game, the games would take over %" PRIu64
                  " bytes of memory (loaded_bytes); delete one",
                  limit);
    version_release(change->version);
    change->version = NULL;
}

static void load_game(struct call *call)
{
    struct change *change = call->progress;
    struct service *service = call->service;
    struct problem *problem = &call->exchange.problem;
    json_t *source = change->folder ? catalog_read_folder(change->folder, problem)
                                    : body_parse(&call->exchange.body, &service->limits, problem);

    if (source)
        change->version = version_load(&service->catalog.versions, source, problem);
    if (change->version && !change->folder)
        check_weight(change, service, problem);
    if (change->folder && problem->kind && problem->kind != PROBLEM_NO_MEMORY) {
        problem->kind = PROBLEM_BAD_GAME;
        error_hide_folder(problem, change->folder);
    }
}

static void store_upload(struct call *call, struct database *database)
{
    const struct change *change = call->progress;

    catalog_store_upload(call->arguments[0], change->version, change->over_folder, database);
}

static void forget_upload(struct call *call, struct database *database)
{
    catalog_forget_upload(call->arguments[0], database);
}

static enum reply begin_change(struct call *call, const char *folder)
{
    const struct listing *old = catalog_find(&call->service->catalog, call->arguments[0]);
    struct change change = { .folder = folder, .over_folder = old && old->folder };

    call->progress = memory_copy(&change, sizeof change);
    call->service->catalog.expected++;
    return offload_to_thread(call, &call->service->loader, load_game);
}

static enum reply continue_change(struct call *call)
{
    const struct change *change = call->progress;
    struct catalog *catalog = &call->service->catalog;
    bool is_new = !catalog_find(catalog, call->arguments[0]);

    if (change->version && call->offload.count == 1)
        return offload_to_write(call, change->folder ? forget_upload : store_upload);
    catalog->expected--;
    /* A game that was deleted while its folder was read stays deleted. */
    if (call->exchange.problem.kind || (change->folder && !call_listing(call))) {
        version_release(change->version);
        return REPLY_FAILED;
    }
    catalog_put(catalog, call->arguments[0], change->version)->uploaded = !change->folder;
    show_game(call);
    return is_new ? REPLY_CREATED : REPLY_OK;
}

enum reply upload_game(struct call *call)
{
    const struct catalog *catalog = &call->service->catalog;
    uint64_t limit = call->service->limits.games;

    if (call->offload.count)
        return continue_change(call);
    if (!catalog_check_name(call->arguments[0], &call->exchange.problem))
        return REPLY_FAILED;
    if (!catalog_find(catalog, call->arguments[0]) && catalog->count + catalog->expected >= limit)
        return REFUSE(&call->exchange.problem, PROBLEM_BUSY,
                      "the server holds at most %" PRIu64 " games; delete one", limit);
    return begin_change(call, NULL);
}

enum reply reload_game(struct call *call)
{
    if (call->offload.count)
        return continue_change(call);
    const struct listing *listing = call_listing(call);

    if (!listing || !read_object(&call->body, WORDS(NULL)))
        return REPLY_FAILED;
    if (!listing->folder)
        return REFUSE(&call->exchange.problem, PROBLEM_CONFLICT,
                      "this game was uploaded and has no folder; upload it again");
    return begin_change(call, listing->folder);
}

enum reply delete_game(struct call *call)
{
    struct listing *listing = call_listing(call);

    if (call->exchange.problem.kind)
        return REPLY_FAILED;
    if (!call->offload.count)
        return offload_to_write(call, forget_upload);
    catalog_remove(&call->service->catalog, listing);
    return REPLY_NO_CONTENT;
}
