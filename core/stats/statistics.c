#include "core/stats/statistics.h"

#include "core/math/functions.h"
#include "core/memory.h"

/* A normal variable lies within this many standard deviations 95% of the time. */
#define Z 1.959963984540054

struct estimate estimate_rate(int64_t successes, int64_t trials)
{
    if (!trials)
        return (struct estimate){ 0, 0, 1 };
    double n = (double)trials;
    double rate = (double)successes / n;
    double middle = (rate * n + Z * Z / 2) / (n + Z * Z);
    double margin = Z * sqrt(n * rate * (1 - rate) + Z * Z / 4) / (n + Z * Z);

    return (struct estimate){ rate, successes ? middle - margin : 0,
                              successes < trials ? middle + margin : 1 };
}

/* Student's t in place of Z: from a table, then by its expansion in 1 / `freedom`. */
static double student(double freedom)
{
    static const double few[] = { 12.706, 4.303, 3.182, 2.776, 2.571 };
    size_t row = (size_t)freedom - 1;

    if (row < COUNT_OF(few))
        return few[row];
    return Z + (math_pow(Z, 3) + Z) / (4 * freedom) +
           (5 * math_pow(Z, 5) + 16 * math_pow(Z, 3) + 3 * Z) / (96 * freedom * freedom);
}

struct estimate estimate_mean(double sum, double squares, int64_t count)
{
    double n = (double)count;
    double mean = count ? sum / n : 0;
    double margin = 0;

    if (count > 1)
        margin = student(n - 1) * sqrt(fmax(0, squares - sum * mean) / (n - 1) / n);
    return (struct estimate){ mean, mean - margin, mean + margin };
}

/* Bonett and Price's interval: one made-up pair of each kind keeps it open when few differ. */
struct estimate estimate_change(int64_t gained, int64_t lost, int64_t pairs)
{
    double n = (double)pairs + 2;
    double up = ((double)gained + 1) / n;
    double down = ((double)lost + 1) / n;
    double margin = Z * sqrt((up + down - (up - down) * (up - down)) / n);

    return (struct estimate){ pairs ? (double)(gained - lost) / (double)pairs : 0,
                              fmax(-1, up - down - margin), fmin(1, up - down + margin) };
}

/* The quantile is formula 26.2.23 of Abramowitz and Stegun. */
struct estimate estimate_at_risk(struct estimate estimate, double risk)
{
    if (risk >= USUAL_RISK)
        return estimate;
    double t = sqrt(-2 * math_log(risk / 2));
    double z = t - (2.515517 + t * (0.802853 + t * 0.010328)) /
                       (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
    double more = estimate_margin(estimate) * (z / Z - 1);

    return (struct estimate){ estimate.value, estimate.low - more, estimate.high + more };
}

double trials_for_margin(double rate, double margin)
{
    return ceil(Z * Z * rate * (1 - rate) / (margin * margin));
}

double round_step(double least)
{
    static const double factors[] = { 1, 2, 5 };
    double unit = math_pow(10, floor(math_log10(least)));

    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        if (unit * factors[i] >= least * (1 - 1e-9))
            return unit * factors[i];
    }
    return unit * 10;
}

double round_to_digits(double number, int digits)
{
    double unit = 1;
    double limit = 1;

    while (digits--)
        limit *= 10;
    while (number >= limit * unit && isfinite(unit))
        unit *= 10;
    return round(number / unit) * unit;
}
