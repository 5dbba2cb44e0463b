/* The counts of many battles of one lineup. */
#ifndef SERVER_RUNNER_BATCH_H
#define SERVER_RUNNER_BATCH_H

#include "core/policy/match.h"
#include "proto/study/sums.h"
#include "server/runner/crew.h"

struct batch {
    const struct lineup *lineup;
    struct tally tally;
    struct ledger ledger; /* Only if `detailed`. */
    uint64_t *fired;      /* For each line of the first seat's policy. */
    bool detailed;
};

void batch_open(struct batch *batch, const struct lineup *lineup, bool detailed);
void batch_close(struct batch *batch);

/* Plays on until the batch holds `battles` battles. Its battle i has the seed `seed` + i. */
void batch_fill(struct batch *batch, struct crew *crew, uint64_t seed, int64_t battles);

/* The same, but stops once the win rate is known to within `margin`. */
void batch_refine(struct batch *batch, struct crew *crew, uint64_t seed, int64_t battles,
                  double margin);

/* Adds how often each line of the first seat's policy has fired in a match. */
void batch_add_fired(uint64_t *fired, const struct match *match);

/* A new reference. */
json_t *batch_sums(const struct batch *batch);

#endif
