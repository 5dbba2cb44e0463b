/*
 * Judging trials before all of them are played. Every look at the counts is another chance to be
 * misled, so the looks are few and fixed in advance, and they share the 5% risk of one interval.
 * All intervals of a series then hold together, whichever look ends it and for whatever reason.
 *
 * In each function, `trials` of at most `most` have been played.
 */
#ifndef CORE_STATS_LOOKS_H
#define CORE_STATS_LOOKS_H

#include "core/stats/statistics.h"

#include <stdbool.h>

/* The trials at the next look: half of `most`, a quarter and so on, and at last `most` itself. */
int64_t next_look(int64_t trials, int64_t most);

/* The chance that an interval at this look may miss. The last look has nearly all of the risk. */
double look_risk(int64_t trials, int64_t most);

/* Clopper and Pearson's interval, which keeps to its risk however near 0 or 1 the rate is. */
struct estimate look_at_rate(int64_t successes, int64_t trials, int64_t most);

/* The mean of whole numbers, from their sum and the sum of their squares. */
struct estimate look_at_mean(double sum, double squares, int64_t trials, int64_t most);

/*
 * Whether it is clear on which side of `target` the rate lies. This is for a verdict that comes
 * with no interval, so the early looks may take all of the risk.
 */
bool is_side_clear(int64_t successes, int64_t trials, int64_t most, double target);

#endif
