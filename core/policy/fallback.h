/* Lets each policy that does not look ahead play a fight, to find which suits it best. */
#ifndef CORE_POLICY_FALLBACK_H
#define CORE_POLICY_FALLBACK_H

#include "core/policy/forecast.h"

/* How one way to play does against another, on the same seeds. */
struct lead {
    double count, sum, squares;
};

void lead_add(struct lead *lead, double difference);
/* Whether it is above 0 by more than so many standard errors, which may be negative. */
bool lead_exceeds(const struct lead *lead, double errors);

/*
 * Tries the ruleset's other policies against the forecast's own for its seat, on up to `seeds`
 * seeds, and returns the best. The forecast is left as it was.
 */
const struct policy *find_fallback(struct forecast *forecast, struct rng *rng, int seeds);

#endif
