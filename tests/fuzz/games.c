/* A game loader, then short battles. The input is a set of edits to the ruleset's example. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <xxhash.h>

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
    bool played = true;

    if (seed % 2)
        played = fuzz_play_setup(game, json_object_get(document, "setup"), seed);
    else
        play_any_troop(game, seed);
    fray_game_free(game);
    return played;
}

bool fuzz_game(const char *ruleset, const struct fuzz_input *input)
{
    const struct example *example = fuzz_example(ruleset);
    json_t *base = strcmp(ruleset, "rpgmaker") == 0 ? fuzz_lean_document() : example->document;
    json_t *document = fuzz_apply_edits(base, input->json);
    uint64_t seed = XXH3_64bits(input->bytes, input->size) & RNG_MAX_SEED;
    bool played =
        json_is_object(input->json) && load_and_play(codec_of(example->game), document, seed);

    json_decref(document);
    return played;
}

/* Edits draw on the whole example, so they bring back what a lean one leaves out. */
void fuzz_mutate_game(const char *ruleset, json_t *edits, struct rng *rng)
{
    static json_t *only_files;
    json_t *document = fuzz_example(ruleset)->document;

    /* The files are far larger than the set-up, so they get most of the edits. */
    if (!only_files)
        only_files = json_pack("{s:O}", "files", json_object_get(document, "files"));
    fuzz_mutate_edits(edits, rng_below(rng, 5) ? only_files : document, rng);
}
