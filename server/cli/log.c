/* `fray replay --log`: a battle that was played over HTTP, told again. */
#include "proto/log.h"

#include "proto/study/narrator.h"
#include "proto/study/summary.h"
#include "proto/variant.h"
#include "server/cli/command.h"

static json_t *tell(const struct backend *backend, const struct fray_game *game, json_t *log,
                    struct problem *problem)
{
    struct narrator narrator;

    narrator_open(&narrator);
    struct fray_battle *battle = log_replay(backend, game, log, &narrator.sink, problem);

    if (!battle) {
        json_decref(narrator.log);
        return NULL;
    }
    json_t *sums = json_object();
    json_t *result = json_pack("{s:s, s:s, s:s, s:s}", "study", "replay", "title", game->title,
                               "ruleset", game->rules->name, "backend", backend->name);

    narrator_finish(&narrator, battle, result, sums);
    summarize_study(result, sums);
    json_decref(sums);
    backend->release(battle);
    return result;
}

json_t *tell_log(const struct fray_game *game, json_t *source, json_t *log, struct problem *problem)
{
    struct node root = node_root(log, NULL, problem);
    struct node edits = node_member(&root, "edits");

    if (!edits.json)
        return tell(&native_backend, game, log, problem);
    json_t *edited = variant_source(game, source, &edits);
    struct fray_game *variant = edited ? source_load(edited, problem) : NULL;
    json_t *result = variant ? tell(&native_backend, variant, log, problem) : NULL;

    fray_game_free(variant);
    json_decref(edited);
    return result;
}
