#include "server/games/version.h"

#include "server/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>
#include <xxhash.h>

/* Returns the held version of that version. If there is none, `fresh`, which may be NULL, is it. */
static struct game_version *find_or_add(struct game_versions *all, const char *hash,
                                        struct game_version *fresh)
{
    struct game_version *version = NULL;

    uv_mutex_lock(&all->lock);
    DL_FOREACH(all->list, version) {
        if (strcmp(version->hash, hash) == 0)
            break;
    }
    if (!version && fresh) {
        version = fresh;
        DL_APPEND(all->list, fresh);
    }
    if (version)
        version->holds++;
    uv_mutex_unlock(&all->lock);
    return version;
}

static void destroy(struct game_version *version)
{
    fray_game_free(version->game);
    json_decref(version->source);
    free(version);
}

static struct game_version *load_as(struct game_versions *all, const char *hash, json_t *source,
                                    struct problem *problem)
{
    struct game_version *fresh = memory_new(1, sizeof *fresh);
    struct game_version *version = NULL;

    snprintf(fresh->hash, sizeof fresh->hash, "%s", hash);
    fresh->all = all;
    fresh->source = source;
    fresh->game = source ? source_load(source, problem) : NULL;
    if (fresh->game) {
        fresh->usual = &native_backend;
        fresh->codec = codec_of(fresh->game);
        version = find_or_add(all, hash, fresh);
    }
    if (version != fresh)
        destroy(fresh);
    return version;
}

struct game_version *version_load(struct game_versions *all, json_t *source,
                                  struct problem *problem)
{
    char hash[VERSION_HASH_SIZE];
    struct writer text = { 0 };

    write_json(&text, source);
    XXH128_hash_t bits = XXH3_128bits(text.bytes, text.size);

    text_release(&text);
    snprintf(hash, sizeof hash, "%016" PRIx64 "%016" PRIx64, bits.high64, bits.low64);
    return load_as(all, hash, source, problem);
}

struct game_version *version_recall(struct game_versions *all, const char *hash,
                                    struct database *database, struct problem *problem)
{
    struct game_version *version = find_or_add(all, hash, NULL);
    json_t *source = NULL;

    if (version)
        return version;
    EACH_ROW(row, database, "SELECT source FROM games WHERE version = ?",
             SQL_VALUES(SQL_TEXT(hash)))
        source = sql_json(row, 0, problem);
    if (!source)
        problem_raise(problem, PROBLEM_STORAGE, "version %s of the game cannot be read", hash);
    return load_as(all, hash, source, problem);
}

const struct backend *version_backend(const struct game_version *version, const struct node *name,
                                      const struct backend *usual)
{
    const struct backend *backends[] = { usual, &native_backend, version->scripts };
    int choice = read_word_or(name, WORDS("auto", native_backend.name, "scripts"), 0);

    if (!backends[choice])
        node_fail(name, PROBLEM_UNSUPPORTED,
                  "this game has no scripts: it has no js folder, or was packed without it");
    return node_ok(name) ? backends[choice] : NULL;
}

void version_store(const struct game_version *version, struct database *database)
{
    struct writer text = { 0 };

    if (sql_number(database, "SELECT 1 FROM games WHERE version = ?",
                   SQL_VALUES(SQL_TEXT(version->hash))) ||
        database->problem.kind)
        return;
    write_json(&text, version->source);
    sql_run(database, "INSERT INTO games VALUES (?, ?)",
            SQL_VALUES(SQL_TEXT(version->hash), SQL_WRITER(&text)));
    text_release(&text);
}

struct game_version *version_hold(struct game_version *version)
{
    uv_mutex_lock(&version->all->lock);
    version->holds++;
    uv_mutex_unlock(&version->all->lock);
    return version;
}

void version_release(struct game_version *version)
{
    if (!version)
        return;
    uv_mutex_lock(&version->all->lock);
    bool last = --version->holds == 0;

    if (last)
        DL_DELETE(version->all->list, version);
    uv_mutex_unlock(&version->all->lock);
    if (last)
        destroy(version);
}
