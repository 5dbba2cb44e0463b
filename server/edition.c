#include "server/edition.h"

#include "server/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>
#include <xxhash.h>

/* Returns the held edition of that version. If there is none, `fresh`, which may be NULL, is it. */
static struct edition *find_or_add(struct editions *all, const char *version, struct edition *fresh)
{
    struct edition *edition = NULL;

    uv_mutex_lock(&all->lock);
    DL_FOREACH(all->list, edition) {
        if (strcmp(edition->version, version) == 0)
            break;
    }
    if (!edition && fresh) {
        edition = fresh;
        DL_APPEND(all->list, fresh);
    }
    if (edition)
        edition->holds++;
    uv_mutex_unlock(&all->lock);
    return edition;
}

static void destroy(struct edition *edition)
{
    fray_game_free(edition->game);
    json_decref(edition->source);
    free(edition);
}

static struct edition *load_as(struct editions *all, const char *version, json_t *source,
                               struct problem *problem)
{
    struct edition *fresh = memory_new(1, sizeof *fresh);
    struct edition *edition = NULL;

    snprintf(fresh->version, sizeof fresh->version, "%s", version);
    fresh->all = all;
    fresh->source = source;
    fresh->game = source ? source_load(source, problem) : NULL;
    if (fresh->game) {
        fresh->codec = codec_of(fresh->game);
        edition = find_or_add(all, version, fresh);
    }
    if (edition != fresh)
        destroy(fresh);
    return edition;
}

struct edition *edition_load(struct editions *all, json_t *source, struct problem *problem)
{
    char version[VERSION_SIZE];
    struct writer text = { 0 };

    write_json(&text, source);
    XXH128_hash_t hash = XXH3_128bits(text.bytes, text.size);

    text_release(&text);
    snprintf(version, sizeof version, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return load_as(all, version, source, problem);
}

struct edition *edition_recall(struct editions *all, const char *version, struct database *database,
                               struct problem *problem)
{
    struct edition *edition = find_or_add(all, version, NULL);
    json_t *source = NULL;

    if (edition)
        return edition;
    EACH_ROW(row, database, "SELECT source FROM games WHERE version = ?",
             SQL_VALUES(SQL_TEXT(version)))
        source = sql_json(row, 0, problem);
    if (!source)
        problem_raise(problem, PROBLEM_STORAGE, "version %s of the game cannot be read", version);
    return load_as(all, version, source, problem);
}

void edition_store(const struct edition *edition, struct database *database)
{
    struct writer text = { 0 };

    if (sql_number(database, "SELECT 1 FROM games WHERE version = ?",
                   SQL_VALUES(SQL_TEXT(edition->version))) ||
        database->problem.kind)
        return;
    write_json(&text, edition->source);
    sql_run(database, "INSERT INTO games VALUES (?, ?)",
            SQL_VALUES(SQL_TEXT(edition->version), SQL_WRITER(&text)));
    text_release(&text);
}

struct edition *edition_hold(struct edition *edition)
{
    uv_mutex_lock(&edition->all->lock);
    edition->holds++;
    uv_mutex_unlock(&edition->all->lock);
    return edition;
}

void edition_release(struct edition *edition)
{
    if (!edition)
        return;
    uv_mutex_lock(&edition->all->lock);
    bool last = --edition->holds == 0;

    if (last)
        DL_DELETE(edition->all->list, edition);
    uv_mutex_unlock(&edition->all->lock);
    if (last)
        destroy(edition);
}
