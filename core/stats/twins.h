/*
 * Narrows the win rate of dear battles with cheap ones, as a control variate. Each dear battle has
 * a cheap twin with the same seed, and many extra cheap battles show how lucky those seeds were.
 * Nothing is assumed of the cheap rules: if they are wrong, they are only of no use.
 */
#ifndef CORE_STATS_TWINS_H
#define CORE_STATS_TWINS_H

#include "core/stats/statistics.h"

#include <stdbool.h>

struct rate_counts {
    int64_t battles, wins;
};

struct twins {
    struct rate_counts won, lost; /* The dear battles whose twin was won, and the rest. */
    struct rate_counts extra;     /* Cheap battles with other seeds. */
};

void twins_count(struct twins *twins, bool is_won, bool is_twin_won);
void twins_add(struct twins *sum, const struct twins *more);

/* Whether a twin says enough of its dear battle for extra battles to be of use. */
bool twins_are_linked(const struct twins *twins);

/* The dear battles' `plain` win rate, with a narrower interval if the twins give one. */
struct estimate twins_narrow(const struct twins *twins, struct estimate plain);

/* How many times as many battles would have made the plain interval as narrow. */
static inline double twins_gain(struct estimate plain, struct estimate narrow)
{
    double ratio = estimate_margin(plain) / estimate_margin(narrow);

    return ratio * ratio;
}

#endif
