#include "server/runner/runner.h"

#include "server/runner/pool.h"

#include <uv.h>

struct native_runner {
    struct runner runner;
    struct pool pool;
};

static void run_natively(struct runner *runner, const struct task *task, struct progress *progress)
{
    pool_run(&((struct native_runner *)runner)->pool, task, progress);
}

static void conclude(struct runner *runner, json_t *result, json_t *sums)
{
    (void)runner;
    (void)sums;
    json_object_set_new(result, "backend", json_string("native"));
}

json_t *run_on_threads(struct study *study, const struct run_options *options,
                       struct problem *problem)
{
    struct native_runner native = {
        .runner = { .run = run_natively, .conclude = conclude },
        .pool = { options->threads, open_native_matches, .began = uv_hrtime() },
    };

    if (study_backend(study) != BACKEND_SCRIPTS)
        return study_run(study, &native.runner, problem);
    problem_raise(problem, PROBLEM_UNSUPPORTED, "this build cannot run a game's scripts");
    return NULL;
}
