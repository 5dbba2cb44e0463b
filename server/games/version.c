#include "server/games/version.h"

#include "proto/attempt.h"
#include "proto/files.h"
#include "proto/study/variant.h"
#include "server/scripted/backend.h"
#include "server/scripts/bundle.h"

#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>

enum { BYTES_A_ROW = 4096 }; /* A guess at what a loaded game takes. */

/* Holds and returns the version of that hash. If there is none, it adds `fresh`, unless NULL. */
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
    memo_release(&version->last_setup);
    scripted_backend_free(version->scripts);
    fray_game_free(version->game);
    json_decref(version->source);
    json_decref(version->edits);
    version_release(version->base);
    free(version);
}

/*
 * Studies compare the two back ends on a policy's moves. That says nothing about a client's, so a
 * battle is native only where the game gives no cause for doubt.
 */
static bool add_backends(struct game_version *version, struct problem *problem)
{
    version->codec = codec_of(version->game);
    version->usual = &native_backend;
    if (!bundle_check(version->source, problem) || !bundle_is_in(version->source))
        return !problem->kind;
    version->scripts = scripted_backend_new(version->all->workers, version->source, problem);
    if (game_is_in_doubt(version->game, NULL))
        version->usual = version->scripts;
    return version->scripts != NULL;
}

static void trim_variant(struct game_version *variant)
{
    json_decref(variant->source);
    variant->source = NULL;
}

static void measure(struct game_version *version)
{
    for (int table = 0; table < TABLE_LIMIT; table++)
        version->weight += (size_t)version->game->tables[table].count * BYTES_A_ROW;
    if (version->base)
        return;
    version->weight += source_weigh(version->source);
    source_hash_data(version->data_hash, version->game, version->source, false);
    if (version->scripts)
        source_hash_data(version->scripted_data_hash, version->game, version->source, true);
}

/* Loads `fresh` from its source, and returns it or else the one of that hash that came first. */
static struct game_version *load(struct game_version *fresh, struct problem *problem)
{
    struct game_version *version = NULL;

    fresh->game = fresh->source ? source_load(fresh->source, problem) : NULL;
    if (fresh->game && add_backends(fresh, problem)) {
        measure(fresh);
        if (fresh->base)
            trim_variant(fresh);
        version = find_or_add(fresh->all, fresh->hash, fresh);
    }
    if (version != fresh)
        destroy(fresh);
    return version;
}

static struct game_version *create(struct game_versions *all, const char *hash, json_t *source)
{
    struct game_version *fresh = memory_new(1, sizeof *fresh);

    snprintf(fresh->hash, sizeof fresh->hash, "%s", hash);
    fresh->all = all;
    fresh->source = source;
    return fresh;
}

struct game_version *version_load(struct game_versions *all, json_t *source,
                                  struct problem *problem)
{
    char hash[VERSION_HASH_SIZE];

    if (source_hash(hash, "", source, problem))
        return load(create(all, hash, source), problem);
    json_decref(source);
    return NULL;
}

struct game_version *version_vary(struct game_version *base, const struct node *edits)
{
    char hash[VERSION_HASH_SIZE];
    struct problem cause = { 0 };

    if (!source_hash(hash, base->hash, edits->json, edits->problem))
        return NULL;
    struct game_version *variant = find_or_add(base->all, hash, NULL);

    if (variant)
        return variant;
    variant = create(base->all, hash, variant_source(base->game, base->source, edits));
    variant->base = version_hold(base);
    variant->edits = json_deep_copy(edits->json);
    variant = load(variant, &cause);
    if (cause.kind == PROBLEM_NO_MEMORY)
        attempt_fail(edits->problem);
    else if (!variant)
        node_fail(MEMBER(edits, "set"), PROBLEM_BAD_GAME, "the edited game does not load: %s",
                  problem_text(&cause, (char[PROBLEM_TEXT_SIZE]){ "" }));
    return variant;
}

const struct game_version *version_stored(const struct game_version *version)
{
    return version->base ? version->base : version;
}

size_t versions_weigh(struct game_versions *all)
{
    size_t weight = 0;

    uv_mutex_lock(&all->lock);
    for (const struct game_version *version = all->list; version; version = version->next)
        weight += version->base ? 0 : version->weight;
    uv_mutex_unlock(&all->lock);
    return weight;
}

size_t version_share(const struct game_version *version)
{
    if (!version->base)
        return 0;
    uv_mutex_lock(&version->all->lock);
    size_t share = version->weight / version->holds;

    uv_mutex_unlock(&version->all->lock);
    return share;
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
    return load(create(all, hash, source), problem);
}

const struct backend *version_backend(const struct game_version *version, const struct node *name,
                                      const struct backend *usual)
{
    const struct backend *backends[] = { usual, &native_backend, version->scripts };
    int choice = read_word_or(name, WORDS("auto", native_backend.name, SCRIPTS_NAME), 0);

    if (!backends[choice])
        node_fail(name, PROBLEM_UNSUPPORTED,
                  "this game has no scripts: it has no js folder, or was packed without it");
    return node_ok(name) ? backends[choice] : NULL;
}

void version_store(const struct game_version *version, struct database *database)
{
    if (sql_run(database, "SELECT 1 FROM games WHERE version = ?",
                SQL_VALUES(SQL_TEXT(version->hash))) ||
        database->problem.kind)
        return;
    char *text = print_json(version->source, &database->problem);

    if (text)
        sql_run(database, "INSERT INTO games VALUES (?, ?)",
                SQL_VALUES(SQL_TEXT(version->hash), SQL_TEXT(text)));
    free(text);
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
