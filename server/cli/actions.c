/* What each command does once its flags are read. */
#include "core/policy/search.h"
#include "proto/codec.h"
#include "proto/files.h"
#include "proto/log.h"
#include "proto/report/lookup.h"
#include "proto/study/check.h"
#include "proto/study/merge.h"
#include "proto/study/narrator.h"
#include "proto/study/summary.h"
#include "server/cli/console.h"

#include <stdlib.h>

struct loaded {
    json_t *source;
    struct fray_game *game;
};

static bool load(struct call *call, struct loaded *loaded)
{
    *loaded = (struct loaded){ 0 };
    if (call->game)
        loaded->source = source_read(call->game, &call->problem);
    else
        problem_raise(&call->problem, PROBLEM_MISSING_FIELD,
                      "name the game's folder with --game DIR");
    if (loaded->source)
        loaded->game = source_load(loaded->source, &call->problem);
    return loaded->game != NULL;
}

static void unload(struct loaded *loaded)
{
    fray_game_free(loaded->game);
    json_decref(loaded->source);
}

static bool is_command(const struct call *call, const char *name)
{
    return strcmp(call->command->name, name) == 0;
}

/* A command about one fight that names none means the game's own setup.json. */
static void find_fight(struct call *call)
{
    json_t *request = call->request;
    char path[PATH_MAX];

    if (is_command(call, "audit") || is_command(call, "campaign") || is_command(call, "matchups") ||
        value_at(request, "setup") || value_at(request, "troop") ||
        !strcmp(text_at(request, "vary.0.path"), "troop") ||
        !strcmp(text_at(request, "vary.1.path"), "troop"))
        return;
    if (!file_exists(call->game, "setup.json")) {
        problem_raise(&call->problem, PROBLEM_MISSING_FIELD,
                      "name the fight with --troop NAME or --setup FILE");
        return;
    }
    path_join(path, call->game, "setup.json");
    json_object_set_new(call->files, "setup", json_string_nocheck(path));
    json_object_set_new(request, "setup",
                        file_read_json(path, JSON_REJECT_DUPLICATES, &call->problem));
}

static void read_map(struct call *call, const struct fray_game *game)
{
    const struct codec *codec = codec_of(game);

    if (!codec->read_encounters)
        problem_raise(&call->problem, PROBLEM_UNSUPPORTED, "--map: the %s ruleset has no maps",
                      game->rules->name);
    else if (value_at(call->request, "troops"))
        problem_raise(&call->problem, PROBLEM_INVALID, "give either --map or troops, not both");
    else
        json_object_update_missing_new(
            call->request, codec->read_encounters(call->game, call->map, &call->problem));
}

/* Gives the budget to a policy if it is "search", and counts those that are. */
static json_t *with_budget(json_t *policy, int budget, int *found)
{
    if (strcmp(text_at(policy, ""), SEARCH_NAME) != 0)
        return json_incref(policy);
    ++*found;
    return json_pack("{s:s, s:i}", "name", SEARCH_NAME, "budget", budget);
}

/* Does so throughout a request or one of its variants. */
static void set_budget(json_t *json, int budget, int *found)
{
    json_t *entry = NULL;
    size_t i = 0;

    for (const char *const *key = WORDS("policy", "opponent", "weak", "strong"); *key; key++) {
        if (value_at(json, *key))
            json_object_set_new(json, *key, with_budget(value_at(json, *key), budget, found));
    }
    json_array_foreach(value_at(json, "variants"), i, entry)
        set_budget(entry, budget, found);
    json_array_foreach(value_at(json, "vary"), i, entry) {
        json_t *values = value_at(entry, "values");

        for (size_t j = 0; j < json_array_size(values); j++)
            json_array_set_new(values, j, with_budget(json_array_get(values, j), budget, found));
    }
}

static bool complete_request(struct call *call, const struct fray_game *game)
{
    json_t *request = call->request;
    bool is_for_people = call->format != FORMAT_JSON || call->report_files[FORMAT_HTML] ||
                         call->report_files[FORMAT_CSV];
    int searches = 0;

    json_object_set_new(request, "study", json_string(call->command->name));
    if (is_command(call, "sim") && !value_at(request, "details"))
        json_object_set_new(request, "details", json_boolean(is_for_people));
    if (is_command(call, "audit") && call->budget && !value_at(request, "strong"))
        json_object_set_new(request, "strong", json_string(SEARCH_NAME));
    if (call->budget)
        set_budget(request, call->budget, &searches);
    if (call->budget && !searches)
        problem_raise(&call->problem, PROBLEM_INVALID, "--budget is for --policy search");
    if (call->map)
        read_map(call, game);
    find_fight(call);
    return !call->problem.kind;
}

int cli_study(struct call *call)
{
    struct study *study = NULL;
    json_t *result = NULL;
    struct loaded loaded;

    if (load(call, &loaded) && complete_request(call, loaded.game))
        study = study_new(call->request, loaded.game, loaded.source, &call->problem);
    if (study && console_can_save(call))
        result = console_run(call, study);
    study_free(study);
    unload(&loaded);
    return console_show(call, result);
}

static json_t *tell_log(struct call *call, const struct fray_game *game, json_t *log)
{
    json_t *result = json_pack("{s:s, s:s, s:s}", "study", "replay", "title", game->title,
                               "ruleset", game->rules->name);
    struct problem problem = { 0 };
    struct narrator narrator;

    narrator_open(&narrator);
    struct fray_battle *battle = log_replay(game, log, &narrator.sink, &problem);

    if (battle) {
        json_t *sums = json_object();

        narrator_finish(&narrator, battle, result, sums);
        summarize_study(result, sums);
        json_decref(sums);
        fray_battle_free(battle);
        return result;
    }
    problem_raise_at(&call->problem, problem.kind, call->log_file, problem.pointer, problem.detail);
    json_decref(narrator.log);
    json_decref(result);
    return NULL;
}

int cli_replay(struct call *call)
{
    struct loaded loaded = { 0 };
    json_t *result = NULL;
    json_t *log = NULL;

    if (!call->log_file)
        return cli_study(call);
    if (json_object_size(call->request) || call->budget)
        problem_raise(&call->problem, PROBLEM_INVALID,
                      "a log holds its own fight, so --log goes only with --game and a format");
    else if (load(call, &loaded))
        log = file_read_json(call->log_file, JSON_REJECT_DUPLICATES, &call->problem);
    if (log)
        result = tell_log(call, loaded.game, log);
    json_decref(log);
    unload(&loaded);
    return console_show(call, result);
}

int cli_check(struct call *call)
{
    struct writer text = { 0 };
    json_t *result = NULL;
    struct loaded loaded;

    if (load(call, &loaded)) {
        write_check(&text, loaded.game);
        result = json_loadb(text.bytes, text.size, 0, NULL);
    } else if (call->format == FORMAT_JSON) {
        const struct problem *problem = &call->problem;

        result = json_pack("{s:b, s:{s:s, s:s, s:s, s:s}}", "playable", false, "problem", "code",
                           problem_code(problem), "file", problem->file, "pointer",
                           problem->pointer, "detail", problem->detail);
        memset((void *)call->report_files, 0, sizeof call->report_files);
    }
    free(text.bytes);
    unload(&loaded);
    return console_show(call, result);
}

int cli_pack(struct call *call)
{
    struct loaded loaded;

    if (load(call, &loaded) &&
        (json_dumpf(loaded.source, stdout, JSON_COMPACT) != 0 || puts("") < 0 || fflush(stdout)))
        problem_raise(&call->problem, PROBLEM_STORAGE, "standard output could not be written");
    unload(&loaded);
    return EXIT_SUCCESS;
}

int cli_merge(struct call *call)
{
    struct node *shards = memory_new(call->operand_count, sizeof *shards);
    json_t *result = NULL;

    if (!call->operand_count)
        problem_raise(&call->problem, PROBLEM_MISSING_FIELD, "name the files of the shards");
    for (size_t i = 0; i < call->operand_count; i++) {
        const char *path = call->operands[i];

        shards[i] = node_root(file_read_json(path, JSON_REJECT_DUPLICATES, &call->problem), path,
                              &call->problem);
    }
    if (!call->problem.kind)
        result = merge_shards(shards, call->operand_count);
    for (size_t i = 0; i < call->operand_count; i++)
        json_decref(shards[i].json);
    free(shards);
    return console_show(call, result);
}
