/*
 * Snapshots of all rulesets, which are restored, shown and played on. The input has "edits" to one
 * "sample" of many, taken at the waits of random battles in the example games.
 */
#include "proto/files.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/battles.h"

#include <ctype.h>
#include <stdlib.h>

enum { SAMPLE_LIMIT = 4000, WAITS_IN_A_BATTLE = 400 };

struct sample {
    const struct fray_game *game;
    json_t *snapshot;
};

static struct sample samples[SAMPLE_LIMIT];
static uint32_t sample_count;
static struct fray_game *timed_game;

/* What no sample has, since a snapshot leaves out zeros. */
static const char *const rare_fields =
    "{'fault': 1, 'fault_row': {'table': 1, 'id': 1}, 'outcome': 'error', 'real_time': true, "
    "'rules':"
    " {'alerts': 63, 'result': 'escape', 'all_auto': true, 'forced': [1], 'reflector': [-1],"
    " 'reserved': [1], 'bans': [1], 'call_count': 1, 'block_count': 1, 'blocks': ['ok'], 'fled': 1,"
    " 'banned': [2], 'calls': [{'common_event': 1, 'page': 0, 'next': 1}], 'actors': [{'hidden': "
    "true,"
    " 'buffs': [2], 'growth': [1], 'name': 'X', 'removed': [1], 'delayed': 1, 'holds': true}]}}";

/* With ' for ". test_json() works only inside a test. */
static json_t *json_of(const char *text)
{
    char *copy = memory_copy(text, strlen(text) + 1);

    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json = json_loads(copy, 0, NULL);

    fuzz_require(json, text);
    free(copy);
    return json;
}

static void take_sample(const struct fray_battle *battle)
{
    struct writer text = { 0 };

    battle_save(&text, battle);
    fuzz_require(sample_count < SAMPLE_LIMIT, "the samples fit");
    samples[sample_count++] =
        (struct sample){ battle->game, json_loadb(text.bytes, text.size, 0, NULL) };
    free(text.bytes);
}

static void sample_battle(const struct fray_game *game, json_t *fields, uint32_t one_in)
{
    struct problem problem = { 0 };
    struct node root = node_root(fields, NULL, &problem);
    struct fray_setup *setup =
        codec_of(game)->read_setup(game, &root, &(struct setup_context){ 0 });
    struct rng chooser = { 0 };

    fuzz_require(setup, problem.detail);
    struct fray_battle *battle = fray_battle_new(setup, sample_count);

    rng_seed(&chooser, sample_count);
    for (int i = 0; !battle->outcome && i < WAITS_IN_A_BATTLE; i++) {
        if (!rng_below(&chooser, one_in))
            take_sample(battle);
        if (battle->awaited)
            test_play_randomly(battle, &chooser, NULL);
        else
            fray_battle_step(battle, battle->time);
    }
    take_sample(battle);
    fray_battle_free(battle);
    fray_setup_free(setup);
}

static void sample_game(const struct fray_game *game, json_t *example_setup, uint32_t one_in)
{
    sample_battle(game, example_setup, one_in);
    for (struct row troop = { TABLE_TROOPS, 0 }; troop.id < game->tables[TABLE_TROOPS].count;
         troop.id++) {
        json_t *setup = json_deep_copy(example_setup);

        if (game_name(game, troop)) {
            codec_of(game)->aim_setup(game, setup, troop.id, 0);
            sample_battle(game, setup, 3 * one_in);
        }
        json_decref(setup);
    }
}

static void sample_example(const char *ruleset, uint32_t one_in)
{
    const struct example *example = fuzz_example(ruleset);

    sample_game(example->game, json_object_get(example->document, "setup"), one_in);
}

static void sample_time_progress(const struct example *example)
{
    json_t *edits =
        json_of("{'files/fray.json': {'engine': 'mz', 'battle_system': 'time_active'}}");
    json_t *document = fuzz_apply_edits(example->document, edits);

    timed_game =
        codec_of(example->game)->load(json_object_get(document, "files"), &(struct problem){ 0 });
    sample_battle(timed_game, json_object_get(document, "setup"), 4);
    json_decref(document);
    json_decref(edits);
}

static void sample_party(const struct fray_game *game)
{
    json_t *fields = json_of("{'items': {'1': 3}}");
    struct node root = node_root(fields, NULL, &(struct problem){ 0 });
    struct fray_setup *setup = codec_of(game)->parties->read_setup(game, &root);
    struct fray_battle *party = fray_battle_new(setup, 1);

    fray_battle_step(party, FRAY_FOREVER);
    for (int i = 0; i < 20; i++)
        take_sample(party);
    fray_battle_free(party);
    fray_setup_free(setup);
    json_decref(fields);
}

static const struct sample *sample_of(json_t *input)
{
    if (!sample_count) {
        sample_example("rpgmaker", 4);
        sample_time_progress(fuzz_example("rpgmaker"));
        sample_party(fuzz_example("rpgmaker")->game);
        sample_example("phase", 1);
        sample_example("duel", 16);
    }
    return &samples[(uint64_t)json_integer_value(json_object_get(input, "sample")) % sample_count];
}

static void use_as_party(const struct fray_battle *party)
{
    const struct codec *codec = codec_of(party->game);
    struct problem problem = { 0 };
    struct writer options = { 0 };
    struct node fields = node_root(json_pack("{s:i}", "troop", 1), NULL, &problem);

    codec->parties->write_options(&options, party);
    struct fray_setup *setup =
        codec->parties->can_fight(party, &problem)
            ? codec->read_setup(party->game, &fields, &(struct setup_context){ .party = party })
            : NULL;
    struct fray_battle *battle = setup ? fray_battle_new(setup, 1) : NULL;

    if (battle)
        fuzz_advance(battle);
    fray_battle_free(battle);
    fray_setup_free(setup);
    json_decref(fields.json);
    free(options.bytes);
}

static bool restore_and_play(const struct sample *sample, json_t *edits, uint64_t seed)
{
    struct problem problem = { 0 };
    json_t *snapshot = fuzz_apply_edits(sample->snapshot, edits);
    struct fray_battle *battle = battle_restore(sample->game, snapshot, &problem);

    fuzz_require(!battle == !!problem.kind,
                 "a snapshot is either restored or refused with a cause");
    fuzz_require(battle || json_object_size(edits), problem.detail);
    if (battle) {
        fuzz_show(battle);
        if (battle->is_party)
            use_as_party(battle);
        fuzz_play_briefly(battle, seed);
        fuzz_show(battle);
    }
    fray_battle_free(battle);
    json_decref(snapshot);
    return !problem.kind;
}

bool fuzz_snapshot(const char *name, const struct fuzz_input *input)
{
    return restore_and_play(sample_of(input->json), json_object_get(input->json, "edits"),
                            input->size);
}

struct sweep {
    const struct sample *sample;
    json_t *tried; /* Paths, less their indexes, each with how often. */
    json_int_t repeats;
    size_t count;
};

static void try_wrong_numbers(struct sweep *sweep, const char *path, json_int_t own)
{
    const json_int_t numbers[] = { 0,     -1,      own % 1000000 + 1, 5,         255,
                                   65535, 1999998, INT32_MAX,         INT32_MIN, RNG_MAX_SEED };
    char kind[PATH_MAX];
    size_t length = (size_t)snprintf(kind, sizeof kind, "%s", sweep->sample->game->rules->name);

    for (const char *at = path; *at; at++) {
        if (!isdigit((unsigned char)*at))
            kind[length++] = *at;
    }
    json_int_t tries = json_integer_value(json_object_getn(sweep->tried, kind, length));

    if (tries >= sweep->repeats)
        return;
    json_object_setn_new(sweep->tried, kind, length, json_integer(tries + 1));
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        json_t *edits = json_pack("{s:I}", path, numbers[i]);

        fprintf(stderr, "{\"sample\": %td, \"edits\": {\"%s\": %lld}}\n", sweep->sample - samples,
                path, numbers[i]);
        restore_and_play(sweep->sample, edits, sweep->count++);
        json_decref(edits);
    }
}

/* `model` may be another snapshot, so that numbers which are 0 in the sample are tried too. */
static void sweep_numbers(struct sweep *sweep, json_t *model, char path[PATH_MAX], size_t length)
{
    if (json_is_number(model))
        try_wrong_numbers(sweep, path + 1, json_integer_value(model));
    /* A few items of each list will do. */
    for (size_t i = 0; i < json_array_size(model); i += 1 + (sweep->count + i) % 3)
        sweep_numbers(sweep, json_array_get(model, i), path,
                      length + (size_t)snprintf(path + length, PATH_MAX - length, "/%zu", i));
    EACH_JSON_MEMBER(key, value, model)
        sweep_numbers(sweep, value, path,
                      length + (size_t)snprintf(path + length, PATH_MAX - length, "/%s", key));
}

size_t fuzz_sweep_snapshots(int repeats)
{
    struct sweep sweep = { .tried = json_object(), .repeats = repeats };
    json_t *rare = json_of(rare_fields);
    struct rng rng = { 0 };
    char path[PATH_MAX] = "";

    rng_seed(&rng, (uint64_t)repeats);
    sample_of(NULL);
    for (uint32_t i = 0; i < sample_count; i++) {
        uint32_t number = rng_below(&rng, sample_count);

        restore_and_play(&samples[i], NULL, i);
        sweep.sample = &samples[number];
        sweep_numbers(&sweep, sweep.sample->snapshot, path, 0);
        sweep_numbers(&sweep, i % 8 ? samples[(number + i % 20) % sample_count].snapshot : rare,
                      path, 0);
    }
    json_decref(rare);
    json_decref(sweep.tried);
    return sweep.count;
}

/* An edit may take its place from a neighbouring sample, which has other fields. */
void fuzz_mutate_snapshot(const char *name, json_t *input, struct rng *rng)
{
    static json_t *rare;
    size_t number = (size_t)(sample_of(input) - samples);
    uint32_t roll = rng_below(rng, 16);

    rare = rare ? rare : json_of(rare_fields);
    if (roll == 0 || !json_is_object(json_object_get(input, "edits")))
        json_object_set_new(input, "edits", json_object());
    if (roll < 3) {
        number = rng_below(rng, sample_count);
        json_object_set_new(input, "sample", json_integer((json_int_t)number));
    }
    if (roll > 10)
        number = (number + sample_count - 40 + rng_below(rng, 80)) % sample_count;
    fuzz_mutate_edits(fuzz_unshare(input, "edits"), roll == 3 ? rare : samples[number].snapshot,
                      rng);
}
