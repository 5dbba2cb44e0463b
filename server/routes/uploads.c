/* Changes to the games served. A game is loaded on a thread, stored, and only then swapped in. */
#include "server/routes/call.h"

#include <inttypes.h>

struct change {
    struct call *call;
    const char *folder; /* To read again; NULL for an upload or a deletion. */
    struct edition *edition;
    struct work loading;
    struct store_task storing;
};

/* The server's paths are none of a client's business. */
static void hide_folder(struct problem *problem, const char *folder)
{
    size_t length = strnlen(folder, sizeof problem->file - 1);

    if (strncmp(problem->file, folder, length) != 0)
        return;
    const char *rest = problem->file + length + strspn(problem->file + length, "/");

    memmove(problem->file, rest, strlen(rest) + 1);
}

static void run_loading(struct work *loading)
{
    struct change *change = CONTAINER_OF(loading, struct change, loading);
    struct server *server = change->call->server;
    struct exchange *exchange = &change->call->exchange;
    struct problem *problem = &exchange->problem;
    json_t *source = change->folder ? source_read(change->folder, problem)
                                    : body_parse(&exchange->body, &server->limits, problem);

    if (source)
        change->edition = edition_load(&server->catalog.editions, source, problem);
    if (change->folder && problem->kind) {
        problem->kind = PROBLEM_BAD_GAME;
        hide_folder(problem, change->folder);
    }
}

static void run_storing(struct store_task *storing, struct database *database)
{
    const struct change *change = CONTAINER_OF(storing, struct change, storing);

    catalog_store_upload(change->call->arguments[0], change->folder ? NULL : change->edition,
                         database);
}

static void finish_storing(struct store_task *storing, const struct problem *failure)
{
    struct call *call = CONTAINER_OF(storing, struct change, storing)->call;

    if (failure)
        call->exchange.problem = *failure;
    later_add(&call->server->later, &call->waiter);
}

static void finish_loading(struct work *loading)
{
    struct change *change = CONTAINER_OF(loading, struct change, loading);

    if (change->edition)
        store_write(&change->call->server->store, &change->storing);
    else
        call_resume(change->call);
}

static struct change *begin_change(struct call *call, const char *folder)
{
    struct change *change = memory_new(1, sizeof *change);

    *change = (struct change){
        .call = call,
        .folder = folder,
        .loading = { .run = run_loading, .done = finish_loading },
        .storing = { .run = run_storing, .done = finish_storing },
    };
    call->progress = change;
    return change;
}

static int finish_change(struct call *call)
{
    const struct change *change = call->progress;
    struct catalog *catalog = &call->server->catalog;
    bool is_new = !catalog_find(catalog, call->arguments[0]);

    catalog->expected--;
    if (call->exchange.problem.kind) {
        edition_release(change->edition);
        return 0;
    }
    catalog_put(catalog, call->arguments[0], change->edition);
    show_game(call);
    return is_new ? 201 : 200;
}

static void start_loading(struct call *call, const char *folder)
{
    call->server->catalog.expected++;
    worker_add(&call->server->loader, &begin_change(call, folder)->loading);
}

int upload_game(struct call *call)
{
    const struct catalog *catalog = &call->server->catalog;
    uint64_t limit = call->server->limits.games;

    if (call->progress)
        return finish_change(call);
    if (!catalog_check_name(call->arguments[0], &call->exchange.problem))
        return 0;
    if (!catalog_find(catalog, call->arguments[0]) && catalog->count + catalog->expected >= limit)
        return problem_raise(&call->exchange.problem, PROBLEM_BUSY,
                             "the server holds at most %" PRIu64 " games; delete one", limit);
    start_loading(call, NULL);
    return 0;
}

int reload_game(struct call *call)
{
    if (call->progress)
        return finish_change(call);
    const struct listing *listing = call_listing(call);

    if (!listing || !read_object(&call->body, WORDS(NULL)))
        return 0;
    if (!listing->folder)
        return problem_raise(&call->exchange.problem, PROBLEM_CONFLICT,
                             "this game was uploaded and has no folder; upload it again");
    start_loading(call, listing->folder);
    return 0;
}

int delete_game(struct call *call)
{
    struct listing *listing = call_listing(call);

    if (call->exchange.problem.kind)
        return 0;
    if (!call->progress) {
        store_write(&call->server->store, &begin_change(call, NULL)->storing);
        return 0;
    }
    catalog_remove(&call->server->catalog, listing);
    return 204;
}
