/*
 * A plugin may need those that load before it, but not those after it. So the search halves how
 * many of the first plugins stay on, until one more turns agreement into a difference. That one
 * then stays out, and the search goes on for others.
 */
#include "server/runner/blame.h"

#include "proto/study/sums.h"
#include "server/runner/crosscheck.h"

/* Each takes several boots of the game. */
enum { ROUND_LIMIT = 4 };

struct search {
    struct scripts *scripts;
    const struct task *task;
    json_t *plugins; /* The names of those that are still in question, as they load. */
    json_t *out;     /* The names of those that stay out. */
    /* The last battle that differed. */
    const struct scenario *scenario;
    uint64_t seed;
    json_t *difference;
    bool crashed;
};

/* False also if the game does not run without those plugins. */
static bool agrees(struct search *search, struct scripted_player *player, uint64_t seed)
{
    struct crosscheck check = { 0 };
    bool played = crosscheck_play(&check, player, seed, NULL, search->scripts->options->stop);
    bool agreed = played && !check.difference.size;

    if (!agreed) {
        search->scenario = player->scenario;
        search->seed = seed;
        search->crashed = !played || scripted_end(&check.scripted)->error;
        json_decref(search->difference);
        search->difference = json_string(writer_text(&check.difference));
    }
    crosscheck_close(&check);
    return agreed;
}

/* Counts the battles that agree until one does not. `notices` may be NULL. */
static int64_t count_agreeing(struct search *search, json_t *notices)
{
    const struct task *task = search->task;
    int64_t agreed = 0;

    for (size_t i = 0; i < task->scenario_count && agreed == (int64_t)i * task->count; i++) {
        struct scripted_player player;

        scripted_player_open(&player, search->scripts, &task->scenarios[i]);
        player.without = json_array_size(search->out) ? search->out : NULL;
        for (int64_t n = 0; n < task->count && agrees(search, &player, task->seed + (uint64_t)n);
             n++)
            agreed++;
        if (notices)
            sums_add(notices, player.notices);
        scripted_player_close(&player);
    }
    return agreed;
}

static bool agrees_with_first(struct search *search, size_t count)
{
    json_t *without = json_copy(search->out);
    struct scripted_player player;

    for (size_t i = count; i < json_array_size(search->plugins); i++)
        json_array_append(without, json_array_get(search->plugins, i));
    scripted_player_open(&player, search->scripts, search->scenario);
    player.without = without;
    bool agreed = agrees(search, &player, search->seed);

    scripted_player_close(&player);
    json_decref(without);
    return agreed;
}

/* How many of the first plugins it takes for the last battle that differed to differ. */
static size_t count_needed(struct search *search)
{
    size_t least = 0;
    size_t enough = json_array_size(search->plugins);

    while (least < enough) {
        size_t middle = (least + enough) / 2;

        if (agrees_with_first(search, middle))
            least = middle + 1;
        else
            enough = middle;
    }
    return enough;
}

static json_t *find_culprits(struct search *search)
{
    int64_t battles = (int64_t)search->task->scenario_count * search->task->count;
    json_t *culprits = json_array();

    for (int round = 0; round < ROUND_LIMIT && (!round || count_agreeing(search, NULL) < battles);
         round++) {
        size_t needed = count_needed(search);
        json_t *plugin = needed ? json_array_get(search->plugins, needed - 1) : NULL;

        /* A plugin that crashes without one that was left out only depends on it. */
        if (!round || !search->crashed)
            json_array_append_new(culprits, json_pack("{s:O*, s:O}", "plugin", plugin, "difference",
                                                      search->difference));
        if (!plugin)
            break;
        json_array_append(search->out, plugin);
        json_array_remove(search->plugins, needed - 1);
    }
    return culprits;
}

static json_t *list_plugins(struct scripts *scripts, const struct scenario *scenario)
{
    struct script_game *game = scripts_game(scripts, scenario, NULL);
    struct script_worker *worker =
        script_pool_take(scripts->workers, game, 0, scripts->options->stop, &(struct problem){ 0 });
    json_t *names = json_array();

    EACH_JSON_ITEM(i, name,
                   worker ? json_object_get(script_worker_info(worker), "plugins") : NULL) {
        if (json_is_string(name))
            json_array_append(names, name);
    }
    if (worker)
        script_pool_give(scripts->workers, worker, 0);
    script_game_release(game);
    return names;
}

json_t *blame_plugins(struct scripts *scripts, const struct task *task)
{
    struct search search = { scripts, task, .out = json_array() };
    json_t *notices = json_object();
    json_t *found = json_pack("{s:I, s:o}", "agreed", (json_int_t)count_agreeing(&search, notices),
                              "notices", notices);

    if (scripts->problem.kind) {
        json_decref(found);
        found = NULL;
    } else if (search.difference) {
        json_object_set(found, "difference", search.difference);
        search.plugins = list_plugins(scripts, search.scenario);
        json_object_set_new(found, "culprits", find_culprits(&search));
    }
    json_decref(search.plugins);
    json_decref(search.out);
    json_decref(search.difference);
    return found;
}
