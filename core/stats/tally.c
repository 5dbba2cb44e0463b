#include "core/stats/tally.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_LENGTHS = 128 };

static void sample_add(struct sample *sum, struct sample more)
{
    if (more.battles && (!sum->battles || more.seed < sum->seed))
        sum->seed = more.seed;
    sum->battles += more.battles;
}

void tally_open(struct tally *tally, const struct fray_game *game)
{
    *tally = (struct tally){
        .game = game,
        .lengths = memory_new(FIRST_LENGTHS, sizeof *tally->lengths),
        .length_count = FIRST_LENGTHS,
        .notices = memory_new(game->notice_count, sizeof *tally->notices),
    };
}

void tally_close(struct tally *tally)
{
    for (size_t i = 0; i < tally->fault_count; i++)
        free(tally->faults[i].cause);
    free(tally->lengths);
    free(tally->faults);
    free(tally->notices);
    *tally = (struct tally){ 0 };
}

static struct sample *length_sample(struct tally *tally, size_t turns)
{
    size_t had = tally->length_count;

    if (turns >= had) {
        tally->length_count = 2 * turns + 1;
        tally->lengths = memory_resize(tally->lengths, tally->length_count, sizeof *tally->lengths);
        memset(tally->lengths + had, 0, (tally->length_count - had) * sizeof *tally->lengths);
    }
    return &tally->lengths[turns];
}

static struct sample *fault_sample(struct tally *tally, const char *cause, struct row row)
{
    for (size_t i = 0; i < tally->fault_count; i++) {
        struct fault_sample *known = &tally->faults[i];

        if (known->row.table == row.table && known->row.id == row.id &&
            strcmp(known->cause, cause) == 0)
            return &known->sample;
    }
    tally->faults = memory_resize(tally->faults, tally->fault_count + 1, sizeof *tally->faults);
    tally->faults[tally->fault_count] =
        (struct fault_sample){ .cause = memory_copy(cause, strlen(cause) + 1), .row = row };
    return &tally->faults[tally->fault_count++].sample;
}

void tally_battle(struct tally *tally, const struct fray_battle *ended, uint64_t seed)
{
    struct sample one = { 1, seed };

    tally->battles++;
    tally->draws += (int64_t)ended->rng.draws;
    tally->turns += ended->turn;
    count_up(&tally->turn_squares, (int64_t)ended->turn * ended->turn);
    sample_add(&tally->outcomes[ended->outcome], one);
    sample_add(length_sample(tally, (size_t)ended->turn), one);
    if (ended->outcome == FRAY_ERROR)
        sample_add(fault_sample(tally, ended->game->rules->faults[ended->fault], ended->fault_row),
                   one);
    for (int i = 0; i < ended->notice_count; i++)
        tally->notices[ended->notices[i]]++;
    tally->more_notices += ended->more_notices;
}

void tally_add(struct tally *sum, const struct tally *more)
{
    sum->battles += more->battles;
    sum->draws += more->draws;
    sum->turns += more->turns;
    count_up(&sum->turn_squares, more->turn_squares);
    for (int i = 0; i < OUTCOME_COUNT; i++)
        sample_add(&sum->outcomes[i], more->outcomes[i]);
    for (size_t turns = 0; turns < more->length_count; turns++) {
        if (more->lengths[turns].battles)
            sample_add(length_sample(sum, turns), more->lengths[turns]);
    }
    for (size_t i = 0; i < more->fault_count; i++) {
        const struct fault_sample *fault = &more->faults[i];

        sample_add(fault_sample(sum, fault->cause, fault->row), fault->sample);
    }
    for (uint32_t i = 0; i < sum->game->notice_count; i++)
        sum->notices[i] += more->notices[i];
    sum->more_notices += more->more_notices;
    twins_add(&sum->twins, &more->twins);
}

struct estimate tally_win_rate(const struct tally *tally)
{
    return estimate_rate(tally_wins(tally), tally->battles);
}

struct estimate tally_turns(const struct tally *tally)
{
    return estimate_mean((double)tally->turns, (double)tally->turn_squares, tally->battles);
}
