/* What every simulation counts: only what an ended battle says of itself, so it needs no events. */
#ifndef CORE_STATS_TALLY_H
#define CORE_STATS_TALLY_H

#include "core/ruleset.h"
#include "core/stats/twins.h"

/* How many battles were of some kind, and the lowest seed among them. */
struct sample {
    int64_t battles;
    uint64_t seed;
};

struct fault_sample {
    char *cause; /* A copy, since a back end may make one up for each battle. */
    struct row row;
    struct sample sample;
};

struct tally {
    const struct fray_game *game;
    int64_t battles, draws, turns, turn_squares;
    struct sample outcomes[OUTCOME_COUNT];
    struct sample *lengths; /* By the number of turns. */
    size_t length_count;
    struct fault_sample *faults;
    size_t fault_count;
    int64_t *notices; /* For each of the game's notices, the battles that met it. */
    int64_t more_notices;
    struct twins twins; /* All 0, unless the player of the battles counts them. */
};

void tally_open(struct tally *tally, const struct fray_game *game);
void tally_close(struct tally *tally);

void tally_battle(struct tally *tally, const struct fray_battle *ended, uint64_t seed);
void tally_add(struct tally *sum, const struct tally *more);

static inline int64_t tally_wins(const struct tally *tally)
{
    return tally->outcomes[FRAY_VICTORY].battles;
}

struct estimate tally_win_rate(const struct tally *tally);
struct estimate tally_turns(const struct tally *tally);

#endif
