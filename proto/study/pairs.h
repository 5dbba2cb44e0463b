/* Plays variants of a fight on the same seeds, so that the luck which they share cancels out. */
#ifndef PROTO_STUDY_PAIRS_H
#define PROTO_STUDY_PAIRS_H

#include "proto/study/kinds.h"

enum { PAIRED_LIMIT = 1 + STUDY_VARIANT_LIMIT };

/* Sums of whole numbers of either sign. */
struct moments {
    int64_t sum, squares;
};

/* How each battle differed from the baseline's with the same seed. */
struct difference {
    int64_t pairs;
    int64_t changed; /* The pairs that differed in outcome, length or HP left. */
    int64_t gained, lost;
    struct moments turns, hp;
};

struct variant_sums {
    struct tally tally;
    struct moments hp;
    struct difference difference;
};

/*
 * Plays on until there are `battles` pairs. The baseline comes first. `sums` has one for each
 * scenario, zeroed before the first call, and the caller closes their tallies.
 */
void pairs_play(struct study *study, const struct scenario *scenarios, size_t count, uint64_t seed,
                int64_t battles, struct variant_sums *sums);

void difference_add(struct difference *sum, struct difference more);
/* The same, as seen from the variant. */
struct difference difference_reversed(struct difference difference);

/* `risk` is the chance that an interval may miss. */
struct estimate difference_in_wins(struct difference difference, double risk);
/* A new {"win_rate", "turns", "hp_left"}. */
json_t *difference_json(struct difference difference, double risk);
/* As study_summarize(), with "hp_left". */
json_t *variant_json(struct study *study, const struct variant_sums *sums);

#endif
