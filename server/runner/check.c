#include "server/runner/check.h"

#include "proto/codec.h"
#include "proto/study/check.h"
#include "proto/study/sums.h"
#include "server/runner/blame.h"

#include <stdlib.h>

/* Where no fight is named: troops from all over the game, met at rising levels. */
enum { BATTLES = 24, SAMPLE_TROOPS = 6, SAMPLE_TURNS = 10, FIRST_LEVEL = 5, LEVEL_STEP = 5 };

struct fights {
    struct scenario_base base;
    struct scenario scenarios[SAMPLE_TROOPS];
    size_t count;
};

/* Leaves out a fight that does not open or has no enemies. */
static bool add_fight(struct fights *fights, json_t *change, struct problem *problem)
{
    struct scenario *scenario = &fights->scenarios[fights->count];
    struct node node = node_root(change, NULL, problem);
    bool opened = scenario_open(scenario, &fights->base, &node) &&
                  json_array_size(json_object_get(scenario->description, "enemies"));

    if (opened)
        fights->count++;
    else
        scenario_close(scenario);
    json_decref(change);
    return opened;
}

/* Many games start with nobody in the party, and let an event bring in the hero. */
static void add_sample_fight(struct fights *fights, int32_t troop, int level,
                             struct problem *problem)
{
    json_t *parties = json_pack("[n, s, s, [{s:i}]]", "story", "test", "actor", 1);
    bool opened = false;

    for (size_t i = 0; i < json_array_size(parties) && !opened; i++) {
        json_t *change = json_pack("{s:i, s:i, s:{s:i}}", "troop", troop, "level", level, "set",
                                   "setup.max_turns", SAMPLE_TURNS);

        if (!json_is_null(json_array_get(parties, i)))
            json_object_set(change, "party", json_array_get(parties, i));
        add_fight(fights, change, problem);
        opened = !problem->kind;
        *problem = (struct problem){ 0 };
    }
    json_decref(parties);
}

static void add_sample_fights(struct fights *fights, struct problem *problem)
{
    const struct fray_game *game = fights->base.game;
    int32_t troops = game->tables[TABLE_TROOPS].count;

    for (int32_t id = 0; id < troops && fights->count < SAMPLE_TROOPS; id++) {
        int level = FIRST_LEVEL + LEVEL_STEP * (int)fights->count;

        if ((int64_t)id * SAMPLE_TROOPS >= (int64_t)fights->count * troops)
            add_sample_fight(fights, id, level < game->max_level ? level : game->max_level,
                             problem);
    }
}

/*
 * The scripts play what the native rules leave out, apart from what needs a map or a player's
 * hands. A finding about a formula or a script stays as a note, since it may show a slip.
 */
static bool stays(json_t *notice)
{
    const char *code = json_string_value(json_object_get(notice, "code"));

    if (strcmp(json_string_value(json_object_get(notice, "level")), "unmodelled") != 0)
        return strcmp(code, "plugin") != 0;
    if (strncmp(code, "script_", strlen("script_")) == 0)
        return json_object_set_new(notice, "level", json_string("info")) == 0;
    return find_word(code, strlen(code),
                     WORDS("player_input", "map_data", "map_command", "map_trigger")) >= 0;
}

static void amend_notices(json_t *result, json_t *of_scripts)
{
    json_t *notices = json_array();
    json_t *counts = json_pack("{s:i, s:i, s:i}", "mistake", 0, "unmodelled", 0, "info", 0);

    EACH_JSON_ITEM(i, notice, json_object_get(result, "notices")) {
        if (stays(notice))
            json_array_append(notices, notice);
    }
    EACH_JSON_MEMBER(key, notice, of_scripts) {
        json_object_del(notice, "battles");
        json_array_append(notices, notice);
    }
    EACH_JSON_ITEM(i, notice, notices) {
        json_t *count =
            json_object_get(counts, json_string_value(json_object_get(notice, "level")));

        json_integer_set(count, json_integer_value(count) + 1);
    }
    json_object_update_new(result, json_pack("{s:o, s:o}", "counts", counts, "notices", notices));
}

static void compare_backends(json_t *result, struct scripts *scripts, const struct fights *fights,
                             uint64_t seed)
{
    struct task task = { fights->scenarios, fights->count, .seed = seed,
                         .count = BATTLES / (int64_t)fights->count };
    json_t *found = scripts_admit(scripts, &task) ? blame_plugins(scripts, &task) : NULL;
    const char *difference = json_string_value(json_object_get(found, "difference"));
    struct writer reason = { 0 };

    if (!found)
        write_format(&reason,
                     "the game's own scripts cannot play, so a study needs --backend native: %s",
                     problem_text(&scripts->problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    else if (difference)
        write_format(&reason, DIFFERENT_REASON, difference);
    else
        write_format(&reason, AGREED_REASON, (size_t)sums_count(found, "agreed"),
                     (size_t)sums_count(found, "agreed"));
    scripts_sign(scripts, result, difference ? "scripts" : "native", writer_text(&reason));
    if (difference)
        json_object_set(result, "culprits", json_object_get(found, "culprits"));
    if (found)
        amend_notices(result, json_object_get(found, "notices"));
    json_decref(found);
    free(reason.bytes);
}

static bool try_scripts(json_t *result, struct story *story, json_t *request,
                        const struct run_options *options, struct problem *problem)
{
    const struct fray_game *game = story->game;
    json_t *source = story->source;
    struct node root = node_root(json_copy(request), NULL, problem);
    struct fights fights = { .base = { game, source, story, .request = &root } };
    int backend =
        read_word_or(MEMBER(&root, "backend"), WORDS("auto", "native", "scripts"), BACKEND_AUTO);
    int64_t seed =
        MEMBER(&root, "seed")->json ? read_integer(MEMBER(&root, "seed"), 0, RNG_MAX_SEED) : 1;
    bool names_fight = MEMBER(&root, "troop")->json || MEMBER(&root, "setup")->json;
    struct scripts scripts;

    json_object_update_missing_new(root.json, json_pack("{s:s}", "policy", random_policy.name));
    scripts_open(&scripts, options);
    if (names_fight)
        add_fight(&fights, NULL, problem);
    if (node_ok(&root) &&
        (backend == BACKEND_SCRIPTS || (backend == BACKEND_AUTO && game_is_in_doubt(game, NULL) &&
                                        scripts_find(&scripts, source)))) {
        if (!names_fight)
            add_sample_fights(&fights, problem);
        if (fights.count)
            compare_backends(result, &scripts, &fights, (uint64_t)seed);
    }
    scripts_close(&scripts);
    while (fights.count)
        scenario_close(&fights.scenarios[--fights.count]);
    scenario_base_close(&fights.base);
    json_decref(root.json);
    return node_ok(&root);
}

json_t *run_check(struct story *story, json_t *request, const struct run_options *options,
                  struct problem *problem)
{
    struct writer text = { 0 };

    write_check(&text, story);
    json_t *result = json_loadb(text.bytes, text.size, 0, NULL);

    free(text.bytes);
    if (try_scripts(result, story, request, options, problem))
        return result;
    json_decref(result);
    return NULL;
}
