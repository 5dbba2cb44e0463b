#include "core/stats/looks.h"

#include "core/math/functions.h"

enum { EARLY_LOOK_LIMIT = 6, FEWEST_TRIALS = 4, FEWEST_FOR_MEAN = 8, HALVINGS = 50 };

#define EARLY_RISK 0.005 /* Of all early looks together. */
#define LOG_OF_TWO_PI 1.8378770664093453

static int64_t halved(int64_t most, int times)
{
    return ((most - 1) >> times) + 1;
}

static int count_early_looks(int64_t most)
{
    int count = 0;

    while (count < EARLY_LOOK_LIMIT && halved(most, count + 1) >= FEWEST_TRIALS)
        count++;
    return count;
}

int64_t next_look(int64_t trials, int64_t most)
{
    int times = count_early_looks(most);

    while (times && halved(most, times) <= trials)
        times--;
    return halved(most, times);
}

double look_risk(int64_t trials, int64_t most)
{
    int early = count_early_looks(most);

    if (!early)
        return USUAL_RISK;
    return trials < most ? EARLY_RISK / early : USUAL_RISK - EARLY_RISK;
}

/* Stirling's series. */
static double log_factorial(double n)
{
    if (n < 2)
        return 0;
    return (n + 0.5) * math_log(n) - n + LOG_OF_TWO_PI / 2 + 1 / (12 * n) - 1 / (360 * n * n * n);
}

/* The chance of that many successes or more, at a rate above 0 and below the one that they show. */
static double chance_of_at_least(int64_t successes, int64_t trials, double rate)
{
    double won = (double)successes;
    double lost = (double)(trials - successes);
    double term = math_exp(log_factorial(won + lost) - log_factorial(won) - log_factorial(lost) +
                           won * math_log(rate) + lost * math_log1p(-rate));
    double sum = 0;

    for (int64_t more = successes; term > sum * 1e-12; more++) {
        sum += term;
        term *= (double)(trials - more) / (double)(more + 1) * rate / (1 - rate);
    }
    return sum;
}

/* The rate below which that many successes would be a fluke, of less than that chance. */
static double lowest_rate(int64_t successes, int64_t trials, double chance)
{
    double low = 0;
    double high = successes ? (double)successes / (double)trials : 0;

    for (int i = 0; successes && i < HALVINGS; i++) {
        double middle = (low + high) / 2;

        if (chance_of_at_least(successes, trials, middle) < chance)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* `chance` is the risk on each side. */
static struct estimate exact_rate(int64_t successes, int64_t trials, double chance)
{
    return (struct estimate){ estimate_rate(successes, trials).value,
                              lowest_rate(successes, trials, chance),
                              1 - lowest_rate(trials - successes, trials, chance) };
}

struct estimate look_at_rate(int64_t successes, int64_t trials, int64_t most)
{
    return exact_rate(successes, trials, look_risk(trials, most) / 2);
}

struct estimate look_at_mean(double sum, double squares, int64_t trials, int64_t most)
{
    double risk = look_risk(trials, most);
    struct estimate mean = estimate_at_risk(estimate_mean(sum, squares, trials), risk);

    if (trials >= most)
        return mean;
    /* A few values may be all alike by luck. This is the share of others that they could hide. */
    double unseen = trials < FEWEST_FOR_MEAN ? INFINITY : -math_log(risk) / (double)trials;

    return (struct estimate){ mean.value, mean.low - unseen, mean.high + unseen };
}

bool is_side_clear(int64_t successes, int64_t trials, int64_t most, double target)
{
    /* Once the trials that are left cannot change the side, there is no risk at all. */
    if ((double)successes / (double)most >= target ||
        (double)(successes + most - trials) / (double)most < target)
        return true;
    /* Only one side can be the wrong one, so each may have the whole share. */
    struct estimate rate =
        exact_rate(successes, trials, USUAL_RISK / fmax(1, count_early_looks(most)));

    return rate.low > target || rate.high < target;
}
