/* What a client can read about games. */
#include "server/routes/call.h"

#include <utlist.h>

struct listing *call_listing(struct call *call)
{
    struct listing *listing = catalog_find(&call->service->catalog, call->arguments[0]);

    if (!listing)
        problem_raise(&call->exchange.problem, PROBLEM_NOT_FOUND,
                      "there is no game \"%s\"; /v1/games lists them", call->arguments[0]);
    return listing;
}

/* The first of that label, as a ruleset may show one table in several roles; or TABLE_LIMIT. */
static int32_t find_table(const struct fray_game *game, const char *label)
{
    int32_t kind = 0;

    while (kind < TABLE_LIMIT &&
           (!game->tables[kind].label || strcmp(game->tables[kind].label, label) != 0))
        kind++;
    return kind;
}

/* How a client can tell the game's events as `fray replay` does. */
static void write_sentences(struct writer *writer, const struct ruleset *rules)
{
    write_open(writer, '{');
    for (int32_t type = 0; type < EVENT_OWN + rules->own_event_count; type++) {
        const struct event_kind *kind = event_kind(rules, type);

        if (!kind->sentence)
            continue;
        write_open(write_key(writer, kind->name), '{');
        write_text(write_key(writer, "sentence"), kind->sentence);
        if (kind->amount)
            write_text(write_key(writer, "amount"), kind->amount);
        write_close(writer, '}');
    }
    write_close(writer, '}');
}

static void write_listing(struct writer *writer, const struct listing *listing)
{
    const struct fray_game *game = listing->version->game;

    write_open(writer, '{');
    write_text(write_key(writer, "name"), listing->name);
    write_text(write_key(writer, "title"), game->title);
    write_text(write_key(writer, "ruleset"), game->rules->name);
    write_text(write_key(writer, "version"), listing->version->hash);
    write_open(write_key(writer, "tables"), '[');
    for (int kind = 0; kind < TABLE_LIMIT; kind++) {
        const char *label = game->tables[kind].label;

        if (label && find_table(game, label) == kind)
            write_text(writer, label);
    }
    write_close(writer, ']');
    write_sentences(write_key(writer, "events"), game->rules);
    write_close(writer, '}');
}

enum reply list_games(struct call *call)
{
    struct writer *answer = &call->exchange.answer;
    const struct listing *listing = NULL;

    write_open(answer, '{');
    write_open(write_key(answer, "games"), '[');
    DL_FOREACH(call->service->catalog.listings, listing)
        write_listing(answer, listing);
    write_close(answer, ']');
    write_close(answer, '}');
    return REPLY_OK;
}

enum reply show_game(struct call *call)
{
    const struct listing *listing = call_listing(call);

    if (!listing)
        return REPLY_FAILED;
    write_listing(&call->exchange.answer, listing);
    return REPLY_OK;
}

static void write_rows(struct writer *writer, const struct fray_game *game, int32_t kind)
{
    const struct table *table = &game->tables[kind];

    write_open(writer, '{');
    write_open(write_text_key(writer, table->label), '[');
    for (int32_t id = 0; id < table->count; id++) {
        if (!table->names[id])
            continue;
        write_open(writer, '{');
        write_row(write_key(writer, "id"), game, (struct row){ kind, id });
        write_text(write_key(writer, "name"), table->names[id]);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    write_close(writer, '}');
}

enum reply list_rows(struct call *call)
{
    const struct listing *listing = call_listing(call);

    if (!listing)
        return REPLY_FAILED;
    int32_t kind = find_table(listing->version->game, call->arguments[1]);

    if (kind == TABLE_LIMIT)
        return REFUSE(&call->exchange.problem, PROBLEM_NOT_FOUND,
                      "the game has no table \"%s\"; /v1/games/%s lists its tables",
                      call->arguments[1], listing->name);
    write_rows(&call->exchange.answer, listing->version->game, kind);
    return REPLY_OK;
}

/* A file may be large, so it is written off the loop, while the call holds its version. */
struct file_reading {
    struct game_version *version;
    const json_t *file;
};

static void write_file(struct call *call)
{
    const struct file_reading *reading = call->progress;

    write_json(&call->exchange.answer, reading->file);
    version_release(reading->version);
}

enum reply show_file(struct call *call)
{
    if (call->offload.count)
        return REPLY_OK;
    const struct listing *listing = call_listing(call);

    if (!listing)
        return REPLY_FAILED;
    const json_t *files = json_object_get(listing->version->source, "files");
    const json_t *file = json_object_get(files, call->arguments[1]);

    if (!file)
        return REFUSE(&call->exchange.problem, PROBLEM_NOT_FOUND, "the game has no file \"%s\"",
                      call->arguments[1]);
    call->progress = memory_copy(&(struct file_reading){ version_hold(listing->version), file },
                                 sizeof(struct file_reading));
    return offload_to_thread(call, &call->service->loader, write_file);
}
