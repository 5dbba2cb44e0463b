/* The list of targets, and what they share. */
#include "core/rng_block.h"
#include "proto/files.h"
#include "proto/lookup.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/battles.h"

#include <stdlib.h>

/* The share is odd, so that it falls on both halves of the seeds, which games.c plays apart. */
enum {
    STEP_LIMIT = 3,
    ROLLS_AHEAD = 100,
    DECISION_LIMIT = 4,
    STORED_SHARE = 15,
    HORIZON_MS = 60000
};
enum { LEAN_LEVELS = 30 }; /* As far as the example's actors go. */

const struct fuzz_target fuzz_targets[] = {
    { "formula", fuzz_formula, NULL },
    { "rpgmaker", fuzz_game, fuzz_mutate_game },
    { "phase", fuzz_game, fuzz_mutate_game },
    { "duel", fuzz_game, fuzz_mutate_game },
    { "requests", fuzz_requests, fuzz_mutate_requests },
    { "http", fuzz_http, NULL },
    { "snapshots", fuzz_snapshot, fuzz_mutate_snapshot },
    { "logs", fuzz_log, fuzz_mutate_tree },
    { "shards", fuzz_shards, fuzz_mutate_tree },
    { "saves", fuzz_save, fuzz_mutate_save },
    { "maps", fuzz_maps, fuzz_mutate_maps },
    { "workers", fuzz_worker, fuzz_mutate_tree },
};

void fuzz_require(bool holds, const char *rule)
{
    if (!holds) {
        printf("broken rule: %s\n", rule);
        fflush(stdout);
        abort();
    }
}

static struct example load_example(const char *ruleset)
{
    struct problem problem = { 0 };
    char folder[PATH_MAX];
    char path[PATH_MAX];
    json_t *source = source_read(path_join(folder, SOURCE_DIR "/examples", ruleset), &problem);
    json_t *setup = file_read_json(path_join(path, folder, "setup.json"), 0, &problem);
    struct example example = {
        json_pack("{s:O, s:o}", "files", json_object_get(source, "files"), "setup", setup),
        source ? source_load(source, &problem) : NULL,
    };

    fuzz_require(!problem.kind, problem.detail);
    json_decref(source);
    return example;
}

const struct example *fuzz_example(const char *ruleset)
{
    static const char *const names[] = { "rpgmaker", "phase", "duel" };
    static struct example examples[COUNT_OF(names)];

    for (size_t i = 0; ruleset && i < COUNT_OF(names); i++) {
        if (strcmp(names[i], ruleset) != 0)
            continue;
        if (!examples[i].game)
            examples[i] = load_example(ruleset);
        return &examples[i];
    }
    return NULL;
}

static void simplify_formulas(json_t *rows, size_t first)
{
    for (size_t id = first; id < json_array_size(rows); id++)
        json_object_set_new(value_at(json_array_get(rows, id), "damage"), "formula",
                            json_string("25"));
}

static void shorten_curves(json_t *curves)
{
    for (size_t i = 0; i < json_array_size(curves); i++)
        fuzz_truncate(json_array_get(curves, i), LEAN_LEVELS + 1);
}

json_t *fuzz_lean_document(void)
{
    static json_t *document;

    if (document)
        return document;
    document = json_deep_copy(fuzz_example("rpgmaker")->document);
    json_t *files = json_object_get(document, "files");
    json_t *classes = json_object_get(files, "Classes.json");

    simplify_formulas(json_object_get(files, "Skills.json"), 2);
    simplify_formulas(json_object_get(files, "Items.json"), 1);
    for (size_t id = 1; id < json_array_size(classes); id++)
        shorten_curves(value_at(json_array_get(classes, id), "params"));
    return document;
}

static void write_and_forget(struct sink *sink, const struct fray_battle *battle,
                             const struct event *event)
{
    static struct writer text;

    text.size = 0;
    write_event(&text, battle->game, event);
}

static struct sink forgetful = { .take = write_and_forget };

bool fuzz_advance(struct fray_battle *battle)
{
    for (int i = 0; i < STEP_LIMIT; i++) {
        if (battle->game->rules->step(battle, battle->time + HORIZON_MS, &forgetful) <=
            FRAY_WAIT_DECISION)
            return true;
    }
    return false;
}

/* Parses what was written, and frees the text. */
static json_t *read_back(struct writer *text)
{
    struct problem problem = { 0 };
    json_t *json = parse_json(text->bytes, text->size, JSON_REJECT_DUPLICATES, NULL, &problem);

    fuzz_require(json, problem.detail);
    free(text->bytes);
    return json;
}

static json_t *state_of(const struct fray_battle *battle)
{
    struct writer text = { 0 };

    write_open(&text, '{');
    write_state(&text, battle, &(struct view){ .seat = 0 });
    write_close(&text, '}');
    return read_back(&text);
}

void fuzz_require_storable(const struct fray_battle *battle)
{
    struct problem problem = { 0 };
    struct writer text = { 0 };

    battle_save(&text, battle);
    json_t *saved = read_back(&text);
    struct fray_battle *copy = battle_restore(battle->game, saved, &problem);

    fuzz_require(copy, problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    json_t *before = state_of(battle);
    json_t *after = state_of(copy);

    fuzz_require(json_equal(before, after), "a stored battle comes back with the same state");
    json_decref(after);
    json_decref(before);
    json_decref(saved);
    free(copy);
}

void fuzz_show(const struct fray_battle *battle)
{
    static struct writer text;

    text.size = 0;
    write_state(&text, battle, &(struct view){ .seat = 0 });
}

void fuzz_play_briefly(struct fray_battle *battle, uint64_t seed)
{
    struct rng chooser = { 0 };

    rng_seed(&chooser, seed);
    for (int i = 0; i < DECISION_LIMIT && fuzz_advance(battle) && battle->awaited; i++) {
        if (!fray_battle_slots(battle, lowest_bit(battle->awaited)))
            break; /* A party has no options to play at random. */
        test_play_randomly(battle, &chooser, &forgetful);
    }
}

void fuzz_play(struct fray_battle *battle, uint64_t seed)
{
    fuzz_play_briefly(battle, seed);
    if (seed % STORED_SHARE == 1)
        fuzz_require_storable(battle);
    else
        fuzz_show(battle);
}

/* As a study does, so that the battle uses its matchups until the rolls run out. */
static void draw_ahead(struct fray_battle *battle, uint64_t seed)
{
    static struct rng_block block;

    rng_block_fill(&block, seed, ROLLS_AHEAD);
    rng_block_lend(&block, seed, &battle->rng);
}

bool fuzz_play_setup(const struct fray_game *game, json_t *json, uint64_t seed)
{
    struct problem problem = { 0 };
    struct node root = node_root(json, NULL, &problem);
    struct fray_setup *setup =
        codec_of(game)->read_setup(game, &root, &(struct setup_context){ .is_studied = seed % 2 });

    fuzz_require(!setup == !!problem.kind, "a set-up is either read or refused with a cause");
    if (!setup)
        return false;
    struct fray_battle *battle = fray_battle_new(setup, seed);

    if (seed % 2 && game->rules->only_draws)
        draw_ahead(battle, seed);
    fuzz_play(battle, seed);
    fray_battle_free(battle);
    fray_setup_free(setup);
    return true;
}
