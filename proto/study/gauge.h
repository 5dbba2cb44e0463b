/* Plays a batch only until a verdict on it is clear. Where it ends follows from the counts alone.
 */
#ifndef PROTO_STUDY_GAUGE_H
#define PROTO_STUDY_GAUGE_H

#include "proto/study/batch.h"

struct gauge {
    bool of_turns;       /* The measure is the mean length, and else the win rate. */
    double low, high;    /* The verdict is clear once the measure is known to lie outside these. */
    int64_t least, most; /* Battles. */
};

/* Returns the measure, with an interval that allows for the stop. */
struct estimate gauge_measure(struct batch *batch, struct study *study, struct gauge gauge);

/* Whether the win rate is `target` or more, from at most `most` battles. */
bool gauge_wins(struct batch *batch, struct study *study, double target, int64_t most);

#endif
