/* `sim` plays one fight many times, and `replay` tells one of those battles. */
#include "proto/study/narrator.h"
#include "server/runner/kinds.h"

static bool is_detailed(const struct study *study)
{
    return read_bool_or(MEMBER(&study->request, "details"), false);
}

static void read_sim(struct study *study)
{
    is_detailed(study);
    if (study->precision > 0 && study->shards > 1)
        node_fail(MEMBER(&study->request, "shard"), PROBLEM_INVALID,
                  "a shard cannot know when the whole is precise enough; give a number of battles");
    study_try_unchanged(study);
}

static void play_shard(struct study *study, struct batch *batch)
{
    int64_t battles = study_battles(study, batch->lineup);
    int64_t first = battles * study->shard / study->shards;
    int64_t end = battles * (study->shard + 1) / study->shards;

    batch_fill(batch, &study->crew, study->seed + (uint64_t)first, end - first);
}

static void run_sim(struct study *study)
{
    struct scenario scenario;
    struct batch batch;

    if (scenario_open(&scenario, &study->workshop, &study->unchanged)) {
        batch_open(&batch, &scenario.lineup, is_detailed(study));
        if (study->shards > 1)
            play_shard(study, &batch);
        else
            study_play(study, &batch);
        json_object_set(study->result, "scenario", scenario.description);
        json_object_update_new(study->sums, batch_sums(&batch));
        batch_close(&batch);
    }
    scenario_close(&scenario);
}

const struct study_kind sim_study = {
    .fields = WORDS(STUDY_FIELDS, "battles", "precision", "details", "shard"),
    .read = read_sim,
    .run = run_sim,
};

static void tell_battle(struct study *study, const struct scenario *scenario)
{
    struct narrator narrator;
    struct match match;

    narrator_open(&narrator);
    match_open(&match, &scenario->lineup);
    match_start(&match, study->seed);
    match_play(&match, study->seed, &narrator.sink, &study->crew.stop);
    json_object_set(study->result, "scenario", scenario->description);
    narrator_finish(&narrator, match.battle, study->result, study->sums);
    match_close(&match);
}

static void run_replay(struct study *study)
{
    struct scenario scenario;

    if (scenario_open(&scenario, &study->workshop, &study->unchanged))
        tell_battle(study, &scenario);
    scenario_close(&scenario);
}

const struct study_kind replay_study = {
    .fields = WORDS(STUDY_FIELDS),
    .read = study_try_unchanged,
    .run = run_replay,
};
