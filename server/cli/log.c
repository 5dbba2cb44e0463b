/* `fray replay --log`: a battle that was played over HTTP, told again. */
#include "proto/log.h"

#include "proto/study/narrator.h"
#include "proto/study/summary.h"
#include "proto/study/variant.h"
#include "server/cli/command.h"
#include "server/games/source.h"
#include "server/runner/shown.h"
#include "server/scripted/backend.h"
#include "server/scripts/bundle.h"

/* `shown` is NULL, or what the narrator reads in place of the battle. */
static json_t *narrate_log(const struct backend *backend, const struct fray_game *game, json_t *log,
                           const struct shown_battle *shown, struct problem *problem)
{
    struct narrator narrator;

    narrator_open(&narrator);
    struct fray_battle *battle = log_replay(backend, game, log, &narrator.sink, problem);

    if (!battle) {
        json_decref(narrator.log);
        return NULL;
    }
    json_t *sums = json_object();
    json_t *result =
        json_pack("{s:s, s:s, s:s, s:s, s:s}", "study", "replay", "title", game->title, "ruleset",
                  game->rules->name, "backend", backend->name, "backend_reason", "as in the log");

    narrator_finish(&narrator, shown ? &shown->base : battle, result, sums);
    summarize_study(result, sums);
    json_decref(sums);
    backend->release(battle);
    return result;
}

static json_t *tell_by_scripts(const struct fray_game *game, json_t *source, json_t *log,
                               struct problem *problem)
{
    struct script_pool *pool = script_pool_new(1);
    struct backend *backend = scripted_backend_new(pool, source, problem);
    struct shown_battle shown;
    json_t *result = NULL;

    shown_open(&shown, game);
    if (backend) {
        scripted_backend_show(backend, &shown);
        result = narrate_log(backend, game, log, &shown, problem);
    }
    shown_close(&shown);
    scripted_backend_free(backend);
    script_pool_free(pool);
    return result;
}

/* A log from before "data" has only the hash of the whole source. */
static void check_version(const struct fray_game *game, json_t *source, bool scripted,
                          const struct node *log)
{
    bool has_data = MEMBER(log, "data")->json;
    struct node logged = node_member(log, has_data ? "data" : "version");
    char hash[VERSION_HASH_SIZE] = "";

    if (!logged.json)
        return;
    if (has_data)
        source_hash_data(hash, game, source, scripted);
    else
        source_hash(hash, "", source, log->problem);
    if (strcmp(read_text(&logged), hash) != 0)
        node_fail(&logged, PROBLEM_INVALID,
                  "this log was made with another version of the game; to play its moves on this "
                  "one all the same, remove its \"version\" and \"data\"");
}

/* On the back end that played it, whatever the game would get today. */
static json_t *tell_as_played(const struct fray_game *game, json_t *source, bool scripted,
                              const struct node *log)
{
    return scripted ? tell_by_scripts(game, source, log->json, log->problem)
                    : narrate_log(&native_backend, game, log->json, NULL, log->problem);
}

json_t *tell_log(const struct fray_game *game, json_t *source, const char *folder, json_t *log,
                 struct problem *problem)
{
    struct node root = node_root(log, NULL, problem);
    struct node edits = node_member(&root, "edits");
    struct node backend = node_member(&root, "backend");
    bool scripted = read_word_or(&backend, WORDS(native_backend.name, SCRIPTS_NAME), 0);

    if (scripted && bundle_add(source, folder, problem) && !bundle_is_in(source))
        node_fail(&backend, PROBLEM_UNSUPPORTED,
                  "the game's own scripts played this battle, and this game has no js folder");
    if (strcmp(read_text_or(MEMBER(&root, "ruleset"), ""), game->rules->name) == 0)
        check_version(game, source, scripted, &root);
    if (!node_ok(&root))
        return NULL;
    if (!edits.json)
        return tell_as_played(game, source, scripted, &root);
    json_t *edited = variant_source(game, source, &edits);
    struct fray_game *variant = edited ? source_load(edited, problem) : NULL;
    json_t *result = variant ? tell_as_played(variant, edited, scripted, &root) : NULL;

    fray_game_free(variant);
    json_decref(edited);
    return result;
}
