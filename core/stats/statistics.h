/* Estimates with their 95% confidence intervals. */
#ifndef CORE_STATS_STATISTICS_H
#define CORE_STATS_STATISTICS_H

#include "core/compiler.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define USUAL_RISK 0.05 /* The chance that an interval misses. */

struct estimate {
    double value, low, high;
};

/* Wilson's score interval, which stays honest near 0 and 1 and for few trials. */
struct estimate estimate_rate(int64_t successes, int64_t trials);

/* The mean of `count` values, from their sum and the sum of their squares. */
struct estimate estimate_mean(double sum, double squares, int64_t count);

/* A change of rate over pairs of trials: `gained` went from failure to success, `lost` back. */
struct estimate estimate_change(int64_t gained, int64_t lost, int64_t pairs);

/* Widens an interval to a smaller risk. Intervals that share the usual risk hold together. */
struct estimate estimate_at_risk(struct estimate estimate, double risk);

/* About how many trials narrow the interval of such a rate to `margin` on each side. */
double trials_for_margin(double rate, double margin);

/* The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`. */
double round_step(double least);

/* A number that is not negative, to that many significant digits and at least to a whole one. */
double round_to_digits(double number, int digits);

static inline double estimate_margin(struct estimate estimate)
{
    return (estimate.high - estimate.low) / 2;
}

/*
 * Adds two counts that are not negative. Sums are whole numbers that saturate, so that they are the
 * same in any order, on any number of threads or machines.
 */
static inline void count_up(int64_t *sum, int64_t more)
{
    if (SUM_OVERFLOWS(*sum, more, sum))
        *sum = INT64_MAX;
}

/* The count nearest to an amount, which a game's formula may have made anything. */
static inline int64_t count_of_amount(double amount)
{
    if (amount > 0)
        return amount < 1e15 ? llround(amount) : (int64_t)1e15;
    return 0;
}

#endif
