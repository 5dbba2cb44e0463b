/* What each command does once its flags are read. */
#include "core/policy/search.h"
#include "proto/codec.h"
#include "proto/files.h"
#include "proto/lookup.h"
#include "proto/story.h"
#include "proto/study/merge.h"
#include "server/cli/console.h"
#include "server/cli/flags.h"
#include "server/cli/versions.h"
#include "server/runner/check.h"
#include "server/scripts/bundle.h"

#include <stdlib.h>

/* It stays until the program ends, since freeing it would take a tenth of a short run. */
static struct {
    const char *folder;
    json_t *source;
    struct fray_game *game;
    struct story *story;
} loaded;

static bool load(struct arguments *args)
{
    loaded.folder = option_text(args, "--game");
    if (loaded.folder)
        loaded.source = source_read(loaded.folder, &args->problem);
    else
        problem_raise(&args->problem, PROBLEM_MISSING_FIELD,
                      "name the game's folder with --game DIR");
    if (loaded.source)
        loaded.game = source_load(loaded.source, &args->problem);
    if (loaded.game)
        loaded.story = story_new(loaded.game, loaded.source, loaded.folder);
    return loaded.game != NULL;
}

static bool is_command(const struct arguments *args, const char *name)
{
    return strcmp(args->command->name, name) == 0;
}

/* A command about one fight that names none means the game's own setup.json. */
static void find_fight(struct arguments *args, const char *folder)
{
    json_t *request = args->request;
    char path[PATH_MAX];

    if (!args->command->of_one_fight || value_at(request, "setup") || value_at(request, "troop") ||
        entry_named(value_at(request, "vary"), "path", "troop"))
        return;
    if (!file_exists(folder, "setup.json")) {
        problem_raise(&args->problem, PROBLEM_MISSING_FIELD,
                      "name the fight with --troop NAME or --setup FILE");
        return;
    }
    path_join(path, folder, "setup.json");
    json_object_set_new(args->files, "setup", json_string_nocheck(path));
    json_object_set_new(request, "setup",
                        file_read_json(path, JSON_REJECT_DUPLICATES, &args->problem));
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
    for (const char *const *key = WORDS("policy", "opponent", "weak", "strong"); *key; key++) {
        if (value_at(json, *key))
            json_object_set_new(json, *key, with_budget(value_at(json, *key), budget, found));
    }
    EACH_JSON_ITEM(i, entry, value_at(json, "variants"))
        set_budget(entry, budget, found);
    EACH_JSON_ITEM(i, entry, value_at(json, "vary")) {
        json_t *values = value_at(entry, "values");

        for (size_t j = 0; j < json_array_size(values); j++)
            json_array_set_new(values, j, with_budget(json_array_get(values, j), budget, found));
    }
}

static void open_save(struct arguments *args)
{
    if (option_text(args, "--save"))
        json_object_set_new(
            args->request, "save",
            story_open_save(loaded.story, option_text(args, "--save"), &args->problem));
}

static bool complete_request(struct arguments *args)
{
    json_t *request = args->request;
    bool is_for_people = args->format != FORMAT_JSON || args->report_files[FORMAT_HTML] ||
                         args->report_files[FORMAT_CSV];
    int budget = option_count(args, "--budget");
    int searches = 0;

    json_object_set_new(request, "study", json_string(args->command->name));
    if (is_command(args, "sim") && !value_at(request, "details"))
        json_object_set_new(request, "details", json_boolean(is_for_people));
    if (is_command(args, "audit") && budget && !value_at(request, "strong"))
        json_object_set_new(request, "strong", json_string(SEARCH_NAME));
    if (budget)
        set_budget(request, budget, &searches);
    if (budget && !searches)
        problem_raise(&args->problem, PROBLEM_INVALID, "--budget is for --policy search");
    open_save(args);
    read_older_version(args, loaded.story);
    find_fight(args, loaded.folder);
    return !args->problem.kind;
}

int cli_study(struct arguments *args)
{
    struct study *study = NULL;
    json_t *result = NULL;
    json_t *route_file = NULL;

    if (load(args) && is_command(args, "curve"))
        route_file = cli_prepare_route(args, loaded.story);
    if (!args->problem.kind && complete_request(args))
        study = study_new(args->request, loaded.story, &args->problem);
    if (study && console_can_save(args) && can_write_patched(args, loaded.story))
        result = console_run(args, study);
    if (result)
        write_patched(args, loaded.story, result);
    json_object_set_new(result, "route_file", route_file);
    study_free(study);
    bool exceeded = json_is_true(value_at(result, "exceeded"));
    int status = console_show(args, result);

    return !status && exceeded ? EXIT_THRESHOLD : status;
}

int cli_replay(struct arguments *args)
{
    json_t *result = NULL;
    json_t *log = NULL;
    struct problem problem = { 0 };
    const char *path = option_text(args, "--log");

    if (!path)
        return cli_study(args);
    if (json_object_size(args->request) || option_count(args, "--budget"))
        problem_raise(&args->problem, PROBLEM_INVALID,
                      "a log holds its own fight, so --log goes only with --game and a format");
    else if (load(args))
        log = file_read_json(path, JSON_REJECT_DUPLICATES, &args->problem);
    if (log && !(result = tell_log(loaded.game, loaded.source, loaded.folder, log, &problem)))
        problem_raise_at(&args->problem, problem.kind, path, problem.pointer, problem.detail);
    json_decref(log);
    return console_show(args, result);
}

static json_t *check_game(struct arguments *args)
{
    struct run_options options = console_run_options(args);

    open_save(args);
    console_note("Checking the game; with plugins, this can take a minute");
    json_t *result = run_check(loaded.story, args->request, &options, &args->problem);

    console_note("");
    return result;
}

int cli_check(struct arguments *args)
{
    json_t *result = NULL;

    if (load(args)) {
        result = check_game(args);
    } else if (args->format == FORMAT_JSON) {
        const struct problem *problem = &args->problem;

        result = json_pack("{s:b, s:{s:s, s:s, s:s, s:s}}", "playable", false, "problem", "code",
                           problem_code(problem), "file", problem->file, "pointer",
                           problem->pointer, "detail", problem->detail);
        memset((void *)args->report_files, 0, sizeof args->report_files);
    }
    return console_show(args, result);
}

int cli_pack(struct arguments *args)
{

    if (load(args) && story_pack(loaded.story, value_at(loaded.source, "files"), &args->problem) &&
        bundle_add(loaded.source, loaded.folder, &args->problem) &&
        (json_dumpf(loaded.source, stdout, JSON_COMPACT) != 0 || puts("") < 0 || fflush(stdout)))
        problem_raise(&args->problem, PROBLEM_STORAGE, "standard output could not be written");
    return EXIT_SUCCESS;
}

int cli_merge(struct arguments *args)
{
    struct node *shards = memory_new(args->operand_count, sizeof *shards);
    json_t *result = NULL;

    if (!args->operand_count)
        problem_raise(&args->problem, PROBLEM_MISSING_FIELD, "name the files of the shards");
    for (size_t i = 0; i < args->operand_count; i++) {
        const char *path = args->operands[i];

        shards[i] = node_root(file_read_json(path, JSON_REJECT_DUPLICATES, &args->problem), path,
                              &args->problem);
    }
    if (!args->problem.kind)
        result = merge_shards(shards, args->operand_count);
    for (size_t i = 0; i < args->operand_count; i++)
        json_decref(shards[i].json);
    free(shards);
    return console_show(args, result);
}
