#include "proto/study/batch.h"

#include <stdlib.h>

enum {
    FIRST_ROUND = 100,
    EXTRAS = 20, /* Native battles for each twin. */
};

/* Each seed has extras of its own, so shards play none twice. They lie beyond a request's seeds. */
#define FIRST_EXTRA_SEED (2 * RNG_MAX_SEED)

struct part {
    struct match *match, *twin;
    struct batch batch;
};

void batch_open(struct batch *batch, const struct scenario *scenario, bool detailed)
{
    *batch = (struct batch){ .scenario = scenario, .detailed = detailed };
    batch->fired = memory_new(scenario->policies[0]->line_count, sizeof *batch->fired);
    tally_open(&batch->tally, scenario->game);
    if (detailed)
        details_open(&batch->details, scenario->game);
}

void batch_close(struct batch *batch)
{
    tally_close(&batch->tally);
    details_close(&batch->details);
    free(batch->fired);
}

/* A search takes as long natively as by the scripts. */
void batch_add_twins(struct batch *batch, const struct study *study)
{
    batch->twinned = study->runner->guide && !is_searched(batch->scenario);
}

void batch_add_fired(struct batch *batch, const uint64_t *fired)
{
    for (size_t i = 0; i < batch->scenario->policies[0]->line_count; i++)
        batch->fired[i] += fired[i];
}

void batch_add(struct batch *batch, const struct batch *more)
{
    tally_add(&batch->tally, &more->tally);
    if (batch->detailed)
        details_add(&batch->details, &more->details);
}

bool batch_count(struct batch *batch, struct match *match, uint64_t seed)
{
    details_begin(&batch->details, match->battle);
    if (!match->calls->play(match, &batch->details.sink))
        return false;
    details_end(&batch->details, match->battle);
    tally_battle(&batch->tally, match->battle, seed);
    return true;
}

static void open_part(void *memory, const void *whole, struct match *const *matches)
{
    struct part *part = memory;
    const struct batch *batch = whole;

    part->match = matches[0];
    part->match->only_tallied = !batch->detailed;
    batch_open(&part->batch, batch->scenario, batch->detailed);
    if (batch->twinned)
        part->twin = native_match_new(batch->scenario->setup, batch->scenario->policies);
}

/* It is played to its end even if the study is stopped, so that every battle has its twin. */
static void play_twin(struct part *part, uint64_t seed)
{
    match_play(part->twin, seed, NULL);
    twins_count(&part->batch.tally.twins, part->match->battle->outcome == FRAY_VICTORY,
                part->twin->battle->outcome == FRAY_VICTORY);
}

static void play_plainly(void *memory, uint64_t seed)
{
    struct part *part = memory;

    if (!match_play(part->match, seed, NULL))
        return;
    tally_battle(&part->batch.tally, part->match->battle, seed);
    if (part->twin)
        play_twin(part, seed);
}

static void play_in_detail(void *memory, uint64_t seed)
{
    struct part *part = memory;

    part->match->calls->start(part->match, seed, &part->batch.details.sink);
    if (!batch_count(&part->batch, part->match, seed))
        return;
    details_count_party(&part->batch.details, part->match->battle);
    if (part->twin)
        play_twin(part, seed);
}

static void close_part(void *memory, void *whole)
{
    struct part *part = memory;

    batch_add_fired(whole, part->match->fired);
    batch_add(whole, &part->batch);
    batch_close(&part->batch);
    if (part->twin)
        match_close(part->twin);
}

static void fill(struct batch *batch, struct runner *runner, struct progress *progress,
                 uint64_t seed, int64_t battles)
{
    int64_t played = batch->tally.battles;

    if (battles > played)
        runner->run(runner,
                    &(struct task){ batch->scenario, 1, sizeof(struct part), open_part,
                                    batch->detailed ? play_in_detail : play_plainly, close_part,
                                    batch, seed + (uint64_t)played, battles - played },
                    progress);
}

static void fill_extras(struct batch *batch, struct study *study, uint64_t seed)
{
    struct rate_counts *counts = &batch->tally.twins.extra;
    struct batch extras;

    batch_open(&extras, batch->scenario, false);
    fill(&extras, study->runner->guide, &study->progress,
         FIRST_EXTRA_SEED + EXTRAS * seed + (uint64_t)counts->battles,
         EXTRAS * batch->tally.battles - counts->battles);
    counts->battles += extras.tally.battles;
    counts->wins += tally_wins(&extras.tally);
    batch_close(&extras);
}

void batch_fill(struct batch *batch, struct study *study, uint64_t seed, int64_t battles)
{
    bool is_partial = study->shards > 1 && !study->kind->sharded_list;

    fill(batch, study->runner, &study->progress, seed, battles);
    /* A shard cannot know whether the twins of the whole will be linked. */
    if (batch->twinned && (is_partial || twins_are_linked(&batch->tally.twins)))
        fill_extras(batch, study, seed);
}

/* The size of each round follows from the counts so far, so threads cannot change where it ends. */
static void refine(struct batch *batch, struct study *study, int64_t battles, double margin)
{
    struct progress *progress = &study->progress;
    double from = progress->from;
    double span = progress->to - progress->from;
    struct estimate plain = tally_win_rate(&batch->tally);
    struct estimate rate = plain;

    do {
        double played = (double)batch->tally.battles;
        double needed =
            fmin(trials_for_margin((plain.low + plain.high) / 2, margin) / twins_gain(plain, rate),
                 (double)battles);
        double next = fmax(played * 1.02 + FIRST_ROUND, fmin(needed, 4 * played));

        progress->from = from + span * fmin(1, played / needed);
        progress->to = from + span * fmin(1, next / needed);
        batch_fill(batch, study, study->seed, (int64_t)fmin(next, (double)battles));
        plain = tally_win_rate(&batch->tally);
        rate = twins_narrow(&batch->tally.twins, plain);
    } while (estimate_margin(rate) > margin && batch->tally.battles < battles && !progress->stop);
}

void batch_play(struct batch *batch, struct study *study)
{
    if (study->precision > 0)
        refine(batch, study, study->battles ? study->battles : STUDY_BATTLE_LIMIT,
               study->precision);
    else
        batch_fill(batch, study, study->seed, study_battles(study, batch->scenario));
}

json_t *batch_sums(const struct batch *batch)
{
    json_t *sums = sums_of_tally(&batch->tally);

    if (batch->detailed)
        json_object_set_new(sums, "details", sums_of_details(&batch->details));
    json_object_set_new(sums, "rules", sums_of_lines(batch->scenario->policies[0], batch->fired));
    return sums;
}
