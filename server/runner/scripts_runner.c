#include "server/runner/scripts_runner.h"

#include "proto/study/sums.h"
#include "server/runner/pool.h"
#include "server/runner/scripted.h"
#include "server/runner/shown.h"

#include <stdlib.h>

struct scripts_runner {
    struct runner runner;
    struct scripts *scripts;
    struct progress *progress;
    const char *reason;
    uint64_t began;
    json_t *notices; /* What the scripts have said. */
};

struct guide {
    struct runner runner;
    int threads;
};

/* The worker plays a whole battle when it is started, and `play` only tells it. */
struct scripted_match {
    struct match match;
    struct scripts_runner *runner;
    struct scripted_player player;
    struct scripted_battle battle;
    struct shown_battle shown;
    bool is_played;
};

static void play_ahead(struct scripted_match *scripted, const struct scripted_order *order)
{
    scripted->player.bot.player.fights_ahead = scripted->match.fights_ahead;
    scripted->is_played =
        scripted_play(&scripted->battle, &scripted->player, order, scripted->match.stop);
    if (scripted->is_played)
        shown_begin(&scripted->shown, scripted->battle.reports);
    else
        scripted->runner->progress->stop = true;
}

static void start(struct match *match, uint64_t seed, struct sink *sink)
{
    play_ahead((struct scripted_match *)match,
               &(struct scripted_order){ seed, .traced = sink != NULL });
}

static void carry(struct match *match, const struct match *ended, const struct interlude *interlude,
                  uint64_t seed, struct sink *sink)
{
    json_t *party = ((const struct scripted_match *)ended)->battle.party;

    play_ahead((struct scripted_match *)match,
               &(struct scripted_order){ seed, sink != NULL, party, interlude });
}

static bool play(struct match *match, struct sink *sink)
{
    struct scripted_match *scripted = (struct scripted_match *)match;

    for (size_t i = 0; scripted->is_played && i < scripted->battle.report_count; i++)
        shown_tell(&scripted->shown, &scripted->battle.reports[i], sink);
    return scripted->is_played;
}

static void close_match(struct match *match)
{
    struct scripted_match *scripted = (struct scripted_match *)match;

    sums_add(scripted->runner->notices, scripted->player.notices);
    scripted_player_close(&scripted->player);
    scripted_battle_clear(&scripted->battle);
    shown_close(&scripted->shown);
    free(scripted);
}

static void open_matches(void *context, const struct task *task, struct match **matches)
{
    static const struct match_calls calls = { start, carry, play, close_match };
    struct scripts_runner *runner = context;

    for (size_t i = 0; i < task->scenario_count; i++) {
        struct scripted_match *scripted = memory_new(1, sizeof *scripted);

        scripted->runner = runner;
        scripted_player_open(&scripted->player, runner->scripts, &task->scenarios[i]);
        shown_open(&scripted->shown, task->scenarios[i].game);
        scripted->match = (struct match){ &calls, &scripted->shown.base,
                                          .fired = scripted->player.bot.player.fired };
        matches[i] = &scripted->match;
    }
}

static void run(struct runner *base, const struct task *task, struct progress *progress)
{
    struct scripts_runner *runner = (struct scripts_runner *)base;

    runner->progress = progress;
    if (!scripts_admit(runner->scripts, task))
        progress->stop = true;
    pool_run(
        &(struct pool){ runner->scripts->threads, open_matches, runner, .began = runner->began },
        task, progress);
}

static void run_guide(struct runner *guide, const struct task *task, struct progress *progress)
{
    pool_run(
        &(struct pool){ ((struct guide *)guide)->threads, .open_matches = open_native_matches },
        task, progress);
}

/* The sums hold only what the native rules say of every battle of the game, which no longer bears.
 */
static void conclude(struct runner *base, json_t *result, json_t *sums)
{
    struct scripts_runner *runner = (struct scripts_runner *)base;

    json_object_set(sums, "notices", runner->notices);
    scripts_sign(runner->scripts, result, "scripts", runner->reason);
}

json_t *run_by_scripts(struct study *study, struct scripts *scripts, const char *reason,
                       struct problem *problem)
{
    struct guide guide = { { .run = run_guide }, scripts->options->threads };
    struct scripts_runner runner = {
        .runner = { run, conclude, &guide.runner },
        .scripts = scripts,
        .reason = reason,
        .began = uv_hrtime(),
        .notices = json_object(),
    };
    json_t *result = study_run(study, &runner.runner, problem);

    json_decref(runner.notices);
    return result;
}
