#include "server/scripts/game.h"

#include "server/scripts/bundle.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

struct script_game {
    atomic_int references;
    json_t *files; /* {PATH: TEXT}. The texts of the bundle are shared with the source. */
    json_t *without;
    char hash[SCRIPT_HASH_SIZE], bundle_hash[SCRIPT_HASH_SIZE];
};

static void lay_tables_over(json_t *files, json_t *tables)
{
    struct writer text = { 0 };
    const char *name = NULL;
    json_t *table = NULL;

    json_object_foreach(tables, name, table) {
        char path[BUNDLE_PATH_LIMIT];

        /* Beside the tables lie summaries that only the native rules read. */
        if (!json_is_array(table) && strcmp(name, "System.json") != 0)
            continue;
        snprintf(path, sizeof path, "data/%s", name);
        text.size = 0;
        write_json(&text, table);
        /* Of two paths that differ only in case, a worker takes the later. */
        json_object_del(files, path);
        json_object_set_new(files, path, json_stringn_nocheck(text.bytes, text.size));
    }
    free(text.bytes);
}

/* A sum, so that the order of the files does not count. */
static void hash_files(char hash[SCRIPT_HASH_SIZE], json_t *files, const json_t *left_out)
{
    struct writer without = { 0 };
    const char *path = NULL;
    json_t *text = NULL;

    write_json(&without, left_out);
    XXH128_hash_t sum = XXH3_128bits(without.bytes, without.size);

    json_object_foreach(files, path, text) {
        XXH128_hash_t file = XXH3_128bits_withSeed(
            json_string_value(text), json_string_length(text), XXH3_64bits(path, strlen(path)));

        sum.low64 += file.low64;
        sum.high64 += file.high64;
    }
    snprintf(hash, SCRIPT_HASH_SIZE, "%016" PRIx64 "%016" PRIx64, sum.high64, sum.low64);
    free(without.bytes);
}

struct script_game *script_game_new(json_t *source, const json_t *without, struct problem *problem)
{
    if (!bundle_check(source, problem))
        return NULL;
    if (!bundle_is_in(source)) {
        problem_raise(problem, PROBLEM_UNSUPPORTED, "the game's js folder has no engine to run");
        return NULL;
    }
    struct script_game *game = memory_new(1, sizeof *game);

    atomic_init(&game->references, 1);
    game->files = json_copy(json_object_get(source, BUNDLE_KEY));
    game->without = without ? json_deep_copy(without) : json_array();
    hash_files(game->bundle_hash, game->files, json_null());
    lay_tables_over(game->files, json_object_get(source, "files"));
    hash_files(game->hash, game->files, game->without);
    return game;
}

struct script_game *script_game_retain(struct script_game *game)
{
    atomic_fetch_add(&game->references, 1);
    return game;
}

void script_game_release(struct script_game *game)
{
    if (!game || atomic_fetch_sub(&game->references, 1) > 1)
        return;
    json_decref(game->files);
    json_decref(game->without);
    free(game);
}

const char *script_game_hash(const struct script_game *game)
{
    return game->hash;
}

const char *script_game_bundle_hash(const struct script_game *game)
{
    return game->bundle_hash;
}

bool script_game_is_whole(const struct script_game *game)
{
    return json_is_array(game->without) && !json_array_size(game->without);
}

json_t *script_game_boot_request(const struct script_game *game)
{
    json_t *paths = json_array();
    const char *path = NULL;
    json_t *text = NULL;

    json_object_foreach(game->files, path, text)
        json_array_append_new(paths, json_string(path));
    return json_pack("{s:s, s:o, s:o}", "op", "boot", "files", paths, "without",
                     json_deep_copy(game->without));
}

void script_game_write_file(const struct script_game *game, const char *path, struct writer *writer)
{
    write_text(writer, json_string_value(json_object_get(game->files, path)));
}
