/* An exported log, which is replayed on the example game of its ruleset and told as text. */
#include "proto/log.h"
#include "proto/study/narrator.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { STEP_LIMIT = 60, EVENT_LIMIT = 60 };

/* A log may rightly ask for hours of play, so this back end gives up early. */
static int steps_left, events_left;
static atomic_bool stop;
static struct narrator narrator;

static void count_event(struct sink *sink, const struct fray_battle *battle,
                        const struct event *event)
{
    if (events_left-- > 0)
        narrator.sink.take(&narrator.sink, battle, event);
    else
        stop = true;
}

static enum fray_wait step(struct fray_battle *battle, int64_t horizon, struct sink *sink)
{
    if (steps_left-- <= 0 || stop)
        return FRAY_WAIT_TIME;
    return native_backend.step(battle, SMALLER(horizon, battle->time + 20000), sink);
}

static bool play(struct fray_battle *battle, const struct move *move, const struct policy *policy,
                 struct choice *choice, struct sink *sink, const atomic_bool *unused,
                 struct problem *problem)
{
    return !policy->scratch_size && !stop &&
           native_backend.play(battle, move, policy, choice, sink, &stop, problem);
}

bool fuzz_log(const char *name, const struct fuzz_input *input)
{
    struct problem problem = { 0 };
    struct backend backend = native_backend;
    json_t *log = input->json;
    const struct example *example =
        fuzz_example(json_string_value(json_object_get(log, "ruleset")));
    struct fray_battle *battle = NULL;

    backend.step = step;
    backend.play = play;
    steps_left = STEP_LIMIT;
    events_left = EVENT_LIMIT;
    stop = false;
    if (example) {
        narrator_open(&narrator);
        battle = log_replay(&backend, example->game, log, &(struct sink){ .take = count_event },
                            &problem);
        fuzz_require(!battle == !!problem.kind, "a log is either played or refused with a cause");
        json_decref(narrator.log);
    }
    fray_battle_free(battle);
    return example && !problem.kind;
}
