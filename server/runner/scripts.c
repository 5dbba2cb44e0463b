#include "server/runner/scripts.h"

#include "server/runner/cache.h"
#include "server/scripts/bundle.h"

#include <stdlib.h>

/* The most workers of a study, and the memory that the machine must have for each. */
enum { WORKER_LIMIT = 32, WORKER_BYTES = 512 << 20 };

static size_t worker_limit(void)
{
    uint64_t memory = uv_get_total_memory();
    uint64_t allowed = uv_get_constrained_memory();
    uint64_t fitting = (allowed && allowed < memory ? allowed : memory) / WORKER_BYTES;

    if (fitting > WORKER_LIMIT)
        return WORKER_LIMIT;
    return fitting ? (size_t)fitting : 1;
}

void scripts_open(struct scripts *scripts, const struct run_options *options)
{
    *scripts = (struct scripts){ .options = options, .threads = 1, .workers = options->workers };
    if (uv_mutex_init(&scripts->lock) != 0)
        abort();
}

/* A tuning without shortcuts may come of a trial that a busy machine cut short, so it is not kept.
 */
static bool has_shortcuts(const json_t *tuning)
{
    return json_array_size(json_object_get(tuning, "shortcuts")) > 0;
}

static void load_tuning(struct scripts *scripts)
{
    json_t *tuning = cache_load("tunings", script_game_bundle_hash(scripts->game));

    if (has_shortcuts(tuning))
        script_pool_set_tuning(scripts->workers, scripts->game, tuning);
    json_decref(tuning);
}

static void save_tuning(struct scripts *scripts)
{
    json_t *tuning = script_pool_tuning(scripts->workers, scripts->game);

    if (has_shortcuts(tuning))
        cache_save("tunings", script_game_bundle_hash(scripts->game), tuning);
    json_decref(tuning);
}

void scripts_close(struct scripts *scripts)
{
    if (scripts->room)
        save_tuning(scripts);
    if (scripts->options->workers)
        script_pool_shrink(scripts->workers, scripts->room);
    else
        script_pool_free(scripts->workers);
    script_game_release(scripts->game);
    script_game_release(scripts->edited);
    json_decref(scripts->edits);
    json_decref(scripts->source);
    uv_mutex_destroy(&scripts->lock);
}

bool scripts_find(struct scripts *scripts, json_t *source)
{
    const char *folder = scripts->options->folder;

    if (scripts->source)
        return scripts->game != NULL;
    scripts->source = json_copy(source);
    if (folder && !bundle_is_in(source))
        bundle_add(scripts->source, folder, &scripts->problem);
    if (bundle_is_in(scripts->source) && !scripts->problem.kind)
        scripts->game = script_game_new(scripts->source, NULL, &scripts->problem);
    return scripts->game != NULL;
}

static size_t count_games(const struct task *task)
{
    size_t count = 1;

    for (size_t i = 1; i < task->scenario_count; i++)
        count += !json_equal(task->scenarios[i].game_edits, task->scenarios[0].game_edits);
    return count;
}

/* A thread needs a worker for each game of its task, or it would boot one for each battle. */
static void share_workers(struct scripts *scripts, const struct task *task)
{
    size_t limit = worker_limit();
    size_t games = count_games(task);
    size_t threads = (size_t)scripts->options->threads;

    if (threads * games > limit)
        threads = limit > games ? limit / games : 1;
    scripts->threads = (int)threads;
    if (scripts->room)
        return;
    if (!scripts->workers)
        scripts->workers = script_pool_new(0);
    scripts->room = threads * games < limit ? threads * games : limit;
    script_pool_grow(scripts->workers, scripts->room);
    load_tuning(scripts);
}

bool scripts_admit(struct scripts *scripts, const struct task *task)
{
    const struct run_options *options = scripts->options;
    const char *refusal = options->no_scripts;

    for (size_t i = 0; i < task->scenario_count && !refusal; i++)
        refusal = task->scenarios[i].edits_text ? options->no_text_edits : NULL;
    if (!scripts_find(scripts, task->scenarios->base->source))
        return problem_raise(&scripts->problem, PROBLEM_UNSUPPORTED,
                             "the game came without its engine, which is in its js folder");
    if (refusal)
        return problem_raise(&scripts->problem, PROBLEM_FORBIDDEN, "%s", refusal);
    share_workers(scripts, task);
    return !scripts->problem.kind;
}

static struct script_game *make_game(struct scripts *scripts, const struct scenario *scenario,
                                     const json_t *without)
{
    json_t *source = scenario_source(scenario, scripts->source);
    struct script_game *game = script_game_new(source, without, &scripts->problem);

    json_decref(source);
    return game;
}

static struct script_game *edited_game(struct scripts *scripts, const struct scenario *scenario)
{
    if (!json_equal(scripts->edits, scenario->game_edits)) {
        script_game_release(scripts->edited);
        json_decref(scripts->edits);
        scripts->edited = make_game(scripts, scenario, NULL);
        scripts->edits = json_incref(scenario->game_edits);
    }
    return scripts->edited ? script_game_retain(scripts->edited) : NULL;
}

struct script_game *scripts_game(struct scripts *scripts, const struct scenario *scenario,
                                 const json_t *without)
{
    if (!without && !json_object_size(scenario->game_edits))
        return script_game_retain(scripts->game);
    uv_mutex_lock(&scripts->lock);
    struct script_game *game =
        without ? make_game(scripts, scenario, without) : edited_game(scripts, scenario);

    uv_mutex_unlock(&scripts->lock);
    return game;
}

bool scripts_fail(struct scripts *scripts, const struct problem *problem)
{
    uv_mutex_lock(&scripts->lock);
    if (!scripts->problem.kind && problem->kind != PROBLEM_BUSY)
        scripts->problem = *problem;
    uv_mutex_unlock(&scripts->lock);
    return false;
}

void scripts_sign(const struct scripts *scripts, json_t *result, const char *backend,
                  const char *reason)
{
    json_object_update_new(
        result, json_pack("{s:s, s:s, s:s*}", "backend", backend, "backend_reason", reason,
                          "scripts_hash", scripts->game ? script_game_hash(scripts->game) : NULL));
}
