/* Chooses the back end: docs/guide/plugins.md tells the same to a designer. */
#include "server/runner/runner.h"

#include "proto/codec.h"
#include "proto/study/check.h"
#include "proto/study/kinds.h"
#include "server/runner/agreement.h"
#include "server/runner/check.h"
#include "server/runner/pool.h"
#include "server/runner/scripts_runner.h"

#include <stdlib.h>

/* It plays natively, and has the scripts check any fight whose game may not follow the stock rules.
 */
struct native_runner {
    struct runner runner;
    enum backend_choice backend;
    struct scripts *scripts;
    struct watch watch;
    struct agreement *agreement; /* NULL until a fight is checked. */
    const char *unchecked;       /* Why a fight that needed a check had none. */
    uint64_t began;
};

static bool is_in_doubt(const struct task *task)
{
    for (const struct scenario *at = task->scenarios; at < task->scenarios + task->scenario_count;
         at++) {
        if (game_is_in_doubt(at->game, at->setup))
            return true;
    }
    return false;
}

/* Such as a battle plugin. A doubt about one formula or event is told by the battles that meet it.
 */
static bool doubts_every_battle(const struct fray_game *game)
{
    for (uint32_t i = 0; i < game->notice_count; i++) {
        if (game->notices[i].everywhere && game->notices[i].level == NOTICE_UNMODELLED)
            return true;
    }
    return false;
}

static bool wants_check(struct native_runner *native, const struct task *task,
                        struct progress *progress)
{
    if (!is_in_doubt(task))
        return false;
    if (native->backend == BACKEND_NATIVE) {
        native->unchecked = "as asked, without the game's own scripts";
        return false;
    }
    if (scripts_find(native->scripts, task->scenarios->base->source))
        return true;
    native->unchecked = "the game came without its scripts";
    if (doubts_every_battle(task->scenarios->game))
        scripts_admit(native->scripts, task);
    if (native->scripts->problem.kind)
        progress->stop = true;
    return false;
}

static void run(struct runner *runner, const struct task *task, struct progress *progress)
{
    struct native_runner *native = (struct native_runner *)runner;

    native->watch.progress = progress;
    if (!wants_check(native, task, progress)) {
        const struct run_options *options = native->scripts->options;

        pool_run(&(struct pool){ options->threads, open_watched_matches, &native->watch,
                                 native->began, options->yields_to },
                 task, progress);
        return;
    }
    if (!native->agreement)
        native->agreement = agreement_new(&native->watch);
    agreement_run(native->agreement, task, progress, native->began);
}

static void conclude(struct runner *runner, json_t *result, json_t *sums)
{
    struct native_runner *native = (struct native_runner *)runner;
    size_t agreed = native->agreement ? agreement_count(native->agreement) : 0;
    struct writer reason = { 0 };

    if (agreed) {
        write_format(&reason, AGREED_REASON, agreed, agreed);
        agreement_amend(native->agreement, json_object_get(sums, "notices"));
    } else if (native->agreement) {
        write_format(&reason, "it was stopped before the game's scripts had checked a battle");
    } else {
        write_format(&reason, "%s",
                     native->unchecked
                         ? native->unchecked
                         : "no plugin or script is known to change this game's rules");
    }
    scripts_sign(native->scripts, result, "native", writer_text(&reason));
    free(reason.bytes);
}

/* Returns the result, or else says in `reason` why the scripts must play. */
static json_t *run_natively(struct study *study, struct scripts *scripts, struct writer *reason,
                            struct problem *problem)
{
    struct native_runner native = {
        .runner = { .run = run, .conclude = conclude },
        .backend = study_backend(study),
        .scripts = scripts,
        .watch = { scripts, .is_over = study_backend(study) == BACKEND_NATIVE },
        .began = uv_hrtime(),
    };
    json_t *result = study_run(study, &native.runner, problem);
    const char *difference = native.agreement ? agreement_difference(native.agreement) : NULL;

    if (result && difference)
        write_format(reason, DIFFERENT_REASON, difference);
    else if (result && native.watch.skipped)
        write_format(reason, "the native rules cannot follow a script: %s", native.watch.skipped);
    if (reason->size) {
        json_decref(result);
        result = NULL;
    }
    free(native.watch.skipped);
    agreement_free(native.agreement);
    return result;
}

static void refuse(const struct problem *cause, struct problem *problem)
{
    char text[PROBLEM_TEXT_SIZE];

    *problem = (struct problem){ 0 };
    problem_raise(
        problem, cause->kind,
        "the game's own scripts must play this, and cannot: %.340s. To play it by the "
        "stock rules all the same, give --backend native (in a job, \"backend\": \"native\")",
        problem_text(cause, text));
}

static json_t *check_as_study(struct study *study, struct run_options options,
                              struct problem *problem)
{
    options.stop = &study->progress.stop;
    json_t *result = run_check(study->base.story, study->request.json, &options, problem);

    study->progress.share = PROGRESS_WHOLE;
    /* Battles that were cut short would pass for differences. */
    if (!study->progress.stop)
        return result;
    json_decref(result);
    return NULL;
}

json_t *run_on_threads(struct study *study, const struct run_options *options,
                       struct problem *problem)
{
    struct writer reason = { 0 };
    json_t *result = NULL;
    struct scripts scripts;

    if (study->kind == &check_study)
        return check_as_study(study, *options, problem);
    scripts_open(&scripts, options);
    if (study_backend(study) == BACKEND_SCRIPTS)
        write_format(&reason, "as asked");
    else
        result = run_natively(study, &scripts, &reason, problem);
    if (reason.size)
        result = run_by_scripts(study, &scripts, writer_text(&reason), problem);
    if (result && scripts.problem.kind) {
        refuse(&scripts.problem, problem);
        json_decref(result);
        result = NULL;
    }
    scripts_close(&scripts);
    free(reason.bytes);
    return result;
}
