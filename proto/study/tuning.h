/* Finds round values for some enemies' stats that bring their troops to a target. */
#ifndef PROTO_STUDY_TUNING_H
#define PROTO_STUDY_TUNING_H

#include "proto/study/edits.h"
#include "proto/study/fights.h"
#include "proto/study/levers.h"

struct goal {
    const struct fight *fight;
    struct id_set enemies; /* Each once. */
    double target;
};

struct tuning {
    struct study *study;
    const struct enemy_stat *stats;
    uint32_t allowed; /* A bit for each of those. */
    double max_factor;
    bool for_turns;
    int64_t battles;
    const struct goal *goals;
    json_t *values; /* The new ones so far, as what-ifs. */
};

/* Writes the what-if's path for an enemy's stat, and returns it. */
const char *tuning_path(const struct tuning *tuning, int32_t enemy, size_t stat,
                        char path[EDIT_PATH_SIZE]);
/* The stat before any tuning. */
double tuning_original(const struct tuning *tuning, const char *path);

/* Plays a goal with the values so far, and returns its new study_summarize(); NULL if cut short. */
json_t *tuning_play(const struct tuning *tuning, const struct goal *goal, uint64_t seed);
/* The same on the study's seeds, but it stops and returns NULL once the win rate is clearly `rate`
 * or more. */
json_t *tuning_play_unless_won(const struct tuning *tuning, const struct goal *goal, double rate);
/* The win rate or the mean length in such a summary. */
struct estimate tuning_measure(const struct tuning *tuning, json_t *summary);

/*
 * Adds to the values. If even the greatest change that is allowed falls short, it adds none and
 * returns false.
 */
bool tuning_pull(struct tuning *tuning, const struct lever *lever);

#endif
