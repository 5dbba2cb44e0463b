#include "server/runner/batch.h"

#include <stdlib.h>

enum { FIRST_ROUND = 100 };

struct worker {
    struct match match;
    struct batch batch;
};

void batch_open(struct batch *batch, const struct lineup *lineup, bool detailed)
{
    *batch = (struct batch){ .lineup = lineup, .detailed = detailed };
    batch->fired = memory_new(lineup->policies[0]->line_count, sizeof *batch->fired);
    tally_open(&batch->tally, lineup->setup->game);
    if (detailed)
        ledger_open(&batch->ledger, lineup->setup->game);
}

void batch_close(struct batch *batch)
{
    tally_close(&batch->tally);
    ledger_close(&batch->ledger);
    free(batch->fired);
}

void batch_add_fired(uint64_t *fired, const struct match *match)
{
    const struct bot *bot = &match->bots[0];

    for (size_t i = 0; i < bot->policy->line_count; i++)
        fired[i] += bot->player.fired[i];
}

static void open_worker(void *memory, const void *whole)
{
    struct worker *worker = memory;
    const struct batch *batch = whole;

    match_open(&worker->match, batch->lineup);
    batch_open(&worker->batch, batch->lineup, batch->detailed);
}

static void play_plainly(void *memory, uint64_t seed, const atomic_bool *stop)
{
    struct worker *worker = memory;

    match_start(&worker->match, seed);
    if (match_play(&worker->match, seed, NULL, stop))
        tally_battle(&worker->batch.tally, worker->match.battle, seed);
}

static void play_in_detail(void *memory, uint64_t seed, const atomic_bool *stop)
{
    struct worker *worker = memory;
    struct ledger *ledger = &worker->batch.ledger;
    const struct fray_battle *battle = worker->match.battle;

    match_start(&worker->match, seed);
    ledger_begin(ledger, battle);
    if (!match_play(&worker->match, seed, &ledger->sink, stop))
        return;
    ledger_end(ledger, battle);
    ledger_count_party(ledger, battle);
    tally_battle(&worker->batch.tally, battle, seed);
}

static void close_worker(void *memory, void *whole)
{
    struct worker *worker = memory;
    struct batch *batch = whole;

    tally_add(&batch->tally, &worker->batch.tally);
    if (batch->detailed)
        ledger_add(&batch->ledger, &worker->batch.ledger);
    batch_add_fired(batch->fired, &worker->match);
    batch_close(&worker->batch);
    match_close(&worker->match);
}

void batch_fill(struct batch *batch, struct crew *crew, uint64_t seed, int64_t battles)
{
    struct chore chore = { sizeof(struct worker), open_worker,
                           batch->detailed ? play_in_detail : play_plainly, close_worker };
    int64_t played = batch->tally.battles;

    if (battles > played)
        crew_run(crew, &chore, batch, seed + (uint64_t)played, battles - played);
}

/* The size of each round follows from the counts so far, so threads cannot change where it ends. */
void batch_refine(struct batch *batch, struct crew *crew, uint64_t seed, int64_t battles,
                  double margin)
{
    double from = crew->from;
    double span = crew->to - crew->from;
    struct estimate rate = tally_win_rate(&batch->tally);

    do {
        double played = (double)batch->tally.battles;
        double needed =
            fmin(trials_for_margin((rate.low + rate.high) / 2, margin), (double)battles);
        double next = fmax(played * 1.02 + FIRST_ROUND, fmin(needed, 4 * played));

        crew->from = from + span * fmin(1, played / needed);
        crew->to = from + span * fmin(1, next / needed);
        batch_fill(batch, crew, seed, (int64_t)fmin(next, (double)battles));
        rate = tally_win_rate(&batch->tally);
    } while (estimate_margin(rate) > margin && batch->tally.battles < battles && !crew->stop);
}

json_t *batch_sums(const struct batch *batch)
{
    json_t *sums = sums_of_tally(&batch->tally);

    if (batch->detailed)
        json_object_set_new(sums, "details", sums_of_ledger(&batch->ledger));
    json_object_set_new(sums, "rules", sums_of_lines(batch->lineup->policies[0], batch->fired));
    return sums;
}
