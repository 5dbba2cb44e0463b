#include "proto/study/batch.h"

#include <stdlib.h>

enum { FIRST_ROUND = 100 };

struct part {
    struct match *match;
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
    batch_open(&part->batch, batch->scenario, batch->detailed);
}

static void play_plainly(void *memory, uint64_t seed)
{
    struct part *part = memory;

    if (match_play(part->match, seed, NULL))
        tally_battle(&part->batch.tally, part->match->battle, seed);
}

static void play_in_detail(void *memory, uint64_t seed)
{
    struct part *part = memory;

    part->match->calls->start(part->match, seed, &part->batch.details.sink);
    if (batch_count(&part->batch, part->match, seed))
        details_count_party(&part->batch.details, part->match->battle);
}

static void close_part(void *memory, void *whole)
{
    struct part *part = memory;

    batch_add_fired(whole, part->match->fired);
    batch_add(whole, &part->batch);
    batch_close(&part->batch);
}

void batch_fill(struct batch *batch, struct study *study, uint64_t seed, int64_t battles)
{
    int64_t played = batch->tally.battles;

    if (battles > played)
        study_play(study,
                   &(struct task){ batch->scenario, 1, sizeof(struct part), open_part,
                                   batch->detailed ? play_in_detail : play_plainly, close_part,
                                   batch, seed + (uint64_t)played, battles - played });
}

/* The size of each round follows from the counts so far, so threads cannot change where it ends. */
static void refine(struct batch *batch, struct study *study, int64_t battles, double margin)
{
    struct progress *progress = &study->progress;
    double from = progress->from;
    double span = progress->to - progress->from;
    struct estimate rate = tally_win_rate(&batch->tally);

    do {
        double played = (double)batch->tally.battles;
        double needed =
            fmin(trials_for_margin((rate.low + rate.high) / 2, margin), (double)battles);
        double next = fmax(played * 1.02 + FIRST_ROUND, fmin(needed, 4 * played));

        progress->from = from + span * fmin(1, played / needed);
        progress->to = from + span * fmin(1, next / needed);
        batch_fill(batch, study, study->seed, (int64_t)fmin(next, (double)battles));
        rate = tally_win_rate(&batch->tally);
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
