/* `replay` tells one battle. */
#include "proto/study/kinds.h"
#include "proto/study/narrator.h"

struct part {
    struct narrator narrator;
    struct match *match;
};

static void open_part(void *memory, const void *study, struct match *const *matches)
{
    struct part *part = memory;

    (void)study;
    narrator_open(&part->narrator);
    part->match = matches[0];
}

static void play_seed(void *memory, uint64_t seed)
{
    struct part *part = memory;

    match_play(part->match, seed, &part->narrator.sink);
}

static void close_part(void *memory, void *whole)
{
    struct part *part = memory;
    struct study *study = whole;

    narrator_finish(&part->narrator, part->match->battle, study->result, study->sums);
}

static void run_replay(struct study *study)
{
    struct scenario scenario;

    if (scenario_open(&scenario, &study->base, &study->unchanged)) {
        json_object_set(study->result, "scenario", scenario.description);
        study_play(study, &(struct task){ &scenario, 1, sizeof(struct part), open_part, play_seed,
                                          close_part, study, study->seed, 1 });
    }
    scenario_close(&scenario);
}

const struct study_kind replay_study = {
    .fields = WORDS(STUDY_FIELDS),
    .read = study_try_unchanged,
    .run = run_replay,
};
