/* `sim` plays one fight many times. */
#include "proto/study/batch.h"

enum { FIRST_PART = 256, FEWEST_SHOWN = 4, MOST_AT_FIRST = 40 };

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
    int64_t battles = study_battles(study, batch->scenario);
    int64_t first = battles * study->shard / study->shards;
    int64_t end = battles * (study->shard + 1) / study->shards;

    batch_fill(batch, study, study->seed + (uint64_t)first, end - first);
}

/* Plays the same seeds as batch_play(), in rounds that double, and publishes each. */
static void play_watched(struct study *study, struct batch *batch)
{
    int64_t battles = study_battles(study, batch->scenario);
    int64_t goal = battles / FIRST_PART;

    goal = goal < FEWEST_SHOWN ? FEWEST_SHOWN : goal > MOST_AT_FIRST ? MOST_AT_FIRST : goal;
    for (; batch->tally.battles < battles && study_goes_on(study); goal *= 2) {
        goal = goal < battles ? goal : battles;
        study->progress.from = (double)batch->tally.battles / (double)battles;
        study->progress.to = (double)goal / (double)battles;
        batch_fill(batch, study, study->seed, goal);
        if (!study_goes_on(study))
            return;
        json_t *sums = batch_sums(batch);
        json_t *partial = json_object();

        study->runner->conclude(study->runner, partial, sums);
        summarize_study(partial, sums);
        study_publish(study, partial);
        json_decref(sums);
    }
}

static void run_sim(struct study *study)
{
    struct scenario scenario;
    struct batch batch;

    if (scenario_open(&scenario, &study->base, &study->unchanged)) {
        batch_open(&batch, &scenario, is_detailed(study));
        batch_add_twins(&batch, study);
        if (study->shards > 1)
            play_shard(study, &batch);
        else if (study->watched && study->precision <= 0)
            play_watched(study, &batch);
        else
            batch_play(&batch, study);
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
    .slow_battles = 200,
};
