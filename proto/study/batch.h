/* The counts of many battles of one scenario. */
#ifndef PROTO_STUDY_BATCH_H
#define PROTO_STUDY_BATCH_H

#include "proto/study/kinds.h"

struct batch {
    const struct scenario *scenario;
    struct tally tally;
    struct details details; /* Only if `detailed`. */
    uint64_t *fired;        /* For each line of the first seat's policy. */
    bool detailed;
    bool twinned; /* Its battles get native twins. */
};

void batch_open(struct batch *batch, const struct scenario *scenario, bool detailed);
void batch_close(struct batch *batch);

/* Before any battle: where battles are slow, has native ones narrow the win rate's interval. */
void batch_add_twins(struct batch *batch, const struct study *study);

/* Plays on until the batch holds `battles` battles. Its battle i has the seed `seed` + i. */
void batch_fill(struct batch *batch, struct study *study, uint64_t seed, int64_t battles);
/* Plays as many battles as the request asks for, or to the precision that it asks for. */
void batch_play(struct batch *batch, struct study *study);

/* Plays in detail the battle that a match has just started, and counts it under `seed`. */
bool batch_count(struct batch *batch, struct match *match, uint64_t seed);
void batch_add(struct batch *batch, const struct batch *more);
void batch_add_fired(struct batch *batch, const uint64_t *fired);

/* A new reference. */
json_t *batch_sums(const struct batch *batch);

#endif
