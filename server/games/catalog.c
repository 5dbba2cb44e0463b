#include "server/games/catalog.h"

#include "server/base/errors.h"
#include "server/scripts/bundle.h"
#include "server/scripts/pool.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>

void catalog_open(struct catalog *catalog, size_t workers)
{
    catalog->versions.workers = script_pool_new(workers);
    if (uv_mutex_init(&catalog->versions.lock) != 0)
        abort();
}

void catalog_close(struct catalog *catalog)
{
    while (catalog->listings)
        catalog_remove(catalog, catalog->listings);
    script_pool_free(catalog->versions.workers);
    uv_mutex_destroy(&catalog->versions.lock);
}

json_t *catalog_read_folder(const char *folder, struct problem *problem)
{
    json_t *source = source_read(folder, problem);

    if (!source || bundle_add(source, folder, problem))
        return source;
    json_decref(source);
    return NULL;
}

bool catalog_check_name(const char *name, struct problem *problem)
{
    size_t length = 0;

    while (isalnum((unsigned char)name[length]) ||
           (length && name[length] && strchr("._-", name[length])))
        length++;
    return (length && length < GAME_NAME_SIZE && !name[length]) ||
           problem_raise(problem, PROBLEM_INVALID,
                         "\"%.70s\" cannot name a game: use up to %d ASCII letters, digits, "
                         "'.', '_' and '-', starting with a letter or a digit",
                         name, GAME_NAME_SIZE - 1);
}

struct listing *catalog_find(const struct catalog *catalog, const char *name)
{
    struct listing *listing = catalog->listings;

    while (listing && strcmp(listing->name, name) != 0)
        listing = listing->next;
    return listing;
}

struct listing *catalog_read(const struct catalog *catalog, const struct node *name)
{
    struct listing *listing = catalog_find(catalog, read_text(name));
    struct writer names = { 0 };

    if (listing)
        return listing;
    DL_FOREACH(catalog->listings, listing)
        write_format(&names, "%s%s", names.size ? ", " : "", listing->name);
    node_fail(name, PROBLEM_NOT_FOUND, "there is no game \"%.70s\"; this server has %s",
              read_text(name), names.size ? writer_text(&names) : "none");
    text_release(&names);
    return NULL;
}

struct listing *catalog_put(struct catalog *catalog, const char *name, struct game_version *version)
{
    struct listing *listing = catalog_find(catalog, name);

    if (!listing) {
        listing = memory_new(1, sizeof *listing);
        snprintf(listing->name, sizeof listing->name, "%s", name);
        DL_APPEND(catalog->listings, listing);
        catalog->count++;
    }
    story_release(listing->story);
    version_release(listing->version);
    listing->story = NULL;
    listing->version = version;
    return listing;
}

void catalog_remove(struct catalog *catalog, struct listing *listing)
{
    DL_DELETE(catalog->listings, listing);
    catalog->count--;
    story_release(listing->story);
    version_release(listing->version);
    free(listing);
}

struct story *catalog_story(struct listing *listing)
{
    if (!listing->story)
        listing->story = story_new(listing->version->game, listing->version->source,
                                   listing->uploaded ? NULL : listing->folder);
    return story_hold(listing->story);
}

bool catalog_add_folder(struct catalog *catalog, const char *name, const char *folder,
                        struct problem *problem)
{
    if (!catalog_check_name(name, problem))
        return false;
    if (catalog_find(catalog, name))
        return problem_raise(problem, PROBLEM_INVALID, "two games are named \"%s\"", name);
    json_t *source = catalog_read_folder(folder, problem);
    struct game_version *version =
        source ? version_load(&catalog->versions, source, problem) : NULL;

    if (version)
        catalog_put(catalog, name, version)->folder = folder;
    return version != NULL;
}

static void add_upload(struct catalog *catalog, sqlite3_stmt *row, struct database *database)
{
    const char *name = sql_text(row, 0);
    bool has_folder = catalog_find(catalog, name) != NULL;
    struct problem problem = { 0 };
    struct game_version *version = NULL;

    if (has_folder && !sqlite3_column_int(row, 2))
        problem_raise(&problem, PROBLEM_CONFLICT, "--game %s hides an upload of that name", name);
    else
        version = version_recall(&catalog->versions, sql_text(row, 1), database, &problem);
    if (version)
        catalog_put(catalog, name, version)->uploaded = true;
    if (version && has_folder)
        problem_raise(&problem, PROBLEM_CONFLICT,
                      "an upload has replaced --game %s; reload the game to serve its folder",
                      name);
    if (problem.kind)
        error_log("loading an uploaded game", &problem);
}

void catalog_add_uploads(struct catalog *catalog, struct database *database)
{
    EACH_ROW(row, database, "SELECT name, version, over_folder FROM uploads ORDER BY name", NULL)
        add_upload(catalog, row, database);
}

void catalog_store_upload(const char *name, const struct game_version *version, bool over_folder,
                          struct database *database)
{
    version_store(version, database);
    sql_run(database, "REPLACE INTO uploads VALUES (?, ?, ?)",
            SQL_VALUES(SQL_TEXT(name), SQL_TEXT(version->hash), SQL_INT(over_folder)));
}

void catalog_forget_upload(const char *name, struct database *database)
{
    sql_run(database, "DELETE FROM uploads WHERE name = ?", SQL_VALUES(SQL_TEXT(name)));
}
