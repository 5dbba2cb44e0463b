/*
 * A game loader, then short battles. The input is a set of edits to the ruleset's example, such as
 * {"files/Enemies.json/1/exp": -1, "setup/troop": 2}: small to keep, and seldom refused at once.
 */
#include "proto/files.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <xxhash.h>

enum { PATH_SIZE = 512 };

/* A copy with `value` at `path`, which shares all that is off the path. */
static json_t *edited(json_t *json, const char *path, json_t *value)
{
    size_t length = strcspn(path, "/");
    size_t index = strtoul(path, NULL, 10);
    json_t *old =
        json_is_array(json) ? json_array_get(json, index) : json_object_getn(json, path, length);
    json_t *new = path[length] ? edited(old, path + length + 1, value) : json_incref(value);
    json_t *copy = json_copy(json);

    if (json_is_array(copy))
        json_array_set_new(copy, index, new);
    else
        json_object_setn_new_nocheck(copy, path, length, new);
    return copy;
}

/* The example's set-up meets only some of the rows, so also fight any troop at any level. */
static void play_any_troop(const struct fray_game *game, uint64_t seed)
{
    struct rng rng = { 0 };
    json_t *setup = json_object();

    rng_seed(&rng, seed);
    struct row troop = { TABLE_TROOPS, (int32_t)rng_below(&rng, game->tables[TABLE_TROOPS].count) };

    if (game_name(game, troop)) {
        codec_of(game)->aim_setup(game, setup, troop.id, (int)rng_below(&rng, game->max_level));
        fuzz_play_setup(game, setup, seed);
    }
    json_decref(setup);
}

static bool load_and_play(const struct codec *codec, json_t *document, uint64_t seed)
{
    struct problem problem = { 0 };
    json_t *files = json_object_get(document, "files");
    struct fray_game *game = json_is_object(files) ? codec->load(files, &problem) : NULL;

    if (!game) {
        fuzz_require(problem.kind || !json_is_object(files), "a game is refused with a cause");
        return false;
    }
    bool played = fuzz_play_setup(game, json_object_get(document, "setup"), seed);

    play_any_troop(game, seed);
    fray_game_free(game);
    return played;
}

bool fuzz_game(const char *ruleset, const char *input, size_t size)
{
    const struct example *example = fuzz_example(ruleset);
    json_t *edits = parse_json(input, size, 0, NULL, &(struct problem){ 0 });
    json_t *document = json_incref(example->document);
    const char *path = NULL;
    json_t *value = NULL;

    json_object_foreach(edits, path, value) {
        json_t *next = edited(document, path, value);

        json_decref(document);
        document = next;
    }
    bool played = json_is_object(edits) && load_and_play(codec_of(example->game), document,
                                                         XXH3_64bits(input, size) & RNG_MAX_SEED);

    json_decref(document);
    json_decref(edits);
    return played;
}

static void add_edit(json_t *edits, json_t *document, struct rng *rng)
{
    const char *key = rng_below(rng, 10) ? "files" : "setup";
    json_t *at = json_object_get(document, key);
    char path[PATH_SIZE];
    int length = snprintf(path, sizeof path, "%s", key);

    while (json_array_size(at) + json_object_size(at) && rng_below(rng, 12)) {
        size_t index = rng_below(rng, (uint32_t)json_array_size(at));

        key = fuzz_any_key(at, rng);
        at = key ? json_object_get(at, key) : json_array_get(at, index);
        length += key ? snprintf(path + length, sizeof path - length, "/%s", key)
                      : snprintf(path + length, sizeof path - length, "/%zu", index);
    }
    json_object_set_new(edits, path, fuzz_variant(at, key, document, rng));
}

void fuzz_mutate_game(const char *ruleset, json_t *edits, struct rng *rng)
{
    json_t *document = fuzz_example(ruleset)->document;
    uint32_t roll = json_object_size(edits) ? rng_below(rng, 8) : 0;

    if (roll < 5)
        add_edit(edits, document, rng);
    else if (roll < 7)
        fuzz_mutate_inside(edits, document, rng);
    else
        json_object_del(edits, fuzz_any_key(edits, rng));
}
