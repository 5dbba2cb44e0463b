/* Powers and roots. A power is 2^(y log2 x), with the logarithm kept in two parts. */
#include "core/math/parts.h"

#include <float.h>

/* Parts a + b so that the first is short. */
static struct split split_sum(double a, double b)
{
    double head = shortened(a + b);

    return (struct split){ head, b - (head - a) };
}

/* For x within 2^-20 of 1. */
static struct split log2_near_one(double x)
{
    double t = x - 1;
    double w = (t * t) * (0.5 - t * (0.3333333333333333333333 - t * 0.25));

    return split_sum(1.44269502162933349609e+00 * t,
                     t * 1.92596299112661746887e-08 - w * 1.44269504088896338700e+00);
}

/* 1.5 ln(x / centre), by a series in s = (x - centre) / (x + centre). */
static struct split scaled_log(double x, double centre)
{
    double inverse = 1 / (x + centre);
    double s = (x - centre) * inverse;
    double s_head = shortened(s);
    double sum_head =
        from_upper_word((upper_word(x) >> 1 | 0x20000000) + (centre == 1 ? 0x80000 : 0xC0000));
    double sum_tail = x - (sum_head - centre);
    double s_tail = inverse * (((x - centre) - s_head * sum_head) - s_head * sum_tail);
    double z = s * s;
    double rest = z * z *
                      POLYNOMIAL(z, 5.99999999999994648725e-01, 4.28571428578550184252e-01,
                                 3.33333329818377432918e-01, 2.72728123808534006489e-01,
                                 2.30660745775561754067e-01, 2.06975017800338417784e-01) +
                  s_tail * (s_head + s);
    double factor_head = shortened(3 + s_head * s_head + rest);
    double factor_tail = rest - ((factor_head - 3) - s_head * s_head);

    return split_sum(s_head * factor_head, s_tail * factor_head + factor_tail * s);
}

static struct split precise_log2(double x)
{
    enum { ROOT_THREE_HALVES = 0x3988E, ROOT_THREE = 0xBB67A };
    int k;
    double factor = normalize(x, &k);
    bool halves = upper_fraction(factor) >= ROOT_THREE;
    bool is_middling = !halves && upper_fraction(factor) > ROOT_THREE_HALVES;
    struct split centre_log = { is_middling * 5.84962487220764160156e-01,
                                is_middling * 1.35003920212974897128e-08 };
    struct split part = scaled_log(halves ? factor / 2 : factor, is_middling ? 1.5 : 1);
    /* The factors are parts of 2 / (3 ln 2). */
    double large = 9.61796700954437255859e-01 * part.head;
    double small = -7.02846165095275826516e-09 * part.head +
                   part.tail * 9.61796693925975554329e-01 + centre_log.tail;
    double head = shortened(((large + small) + centre_log.head) + (k + halves));

    return (struct split){ head, small - (((head - (k + halves)) - centre_log.head) - large) };
}

static double two_to_the(struct split exponent)
{
    double sum = exponent.tail + exponent.head;

    if (sum > 1024 ||
        (sum == 1024 && exponent.tail + 8.0085662595372944372e-17 > sum - exponent.head))
        return INFINITY;
    if (sum < -1075 || (sum == -1075 && exponent.tail <= sum - exponent.head))
        return 0;
    double whole = upper_word(sum) > upper_word(0.5) ? round(sum) : 0;
    double head = exponent.head - whole;
    double t = shortened(exponent.tail + head);
    double large = t * 6.93147182464599609375e-01;
    double small =
        (exponent.tail - (t - head)) * 6.93147180559945286227e-01 + t * -1.90465429995776804525e-09;
    double r = large + small;
    double lost = small - (r - large);
    double c = exponential_term(r);

    /* V8 has what was lost inside the divisor, where fdlibm takes it off the quotient. */
    return ldexp(1 - (r * c / ((c - 2) - (lost + r * lost)) - r), (int)whole);
}

static double power_of_positive(double x, double y)
{
    bool is_huge = upper_word(y) > upper_word(0x1p31);

    if (x == 1)
        return 1;
    if (x == 0 || isinf(x) || upper_word(y) > upper_word(0x1p64) ||
        (is_huge && (upper_word(x) < upper_word(1) - 1 || upper_word(x) > upper_word(1))))
        return (x > 1) == (y > 0) ? INFINITY : 0;
    struct split logarithm = is_huge ? log2_near_one(x) : precise_log2(x);
    double head = shortened(y);

    return two_to_the(
        (struct split){ head * logarithm.head, (y - head) * logarithm.head + y * logarithm.tail });
}

double math_pow(double base, double exponent)
{
    if (exponent == 2)
        return base * base;
    if (exponent == 0)
        return 1;
    if (isnan(base) || isnan(exponent) || (fabs(base) == 1 && isinf(exponent)))
        return NAN;
    if (fabs(exponent) == 1)
        return exponent > 0 ? base : 1 / base;
    if (exponent == 0.5 && !signbit(base))
        return sqrt(base);
    if (base < 0 && isfinite(base) && exponent != trunc(exponent))
        return NAN;
    double size = power_of_positive(fabs(base), exponent);

    return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}

/* A third of the exponent, a polynomial that is good to 23 bits, and a step of Newton's method. */
double math_cbrt(double x)
{
    if (x == 0 || !isfinite(x))
        return x;
    int32_t word =
        fabs(x) < DBL_MIN ? upper_word(x * 0x1p54) / 3 + 696219795 : upper_word(x) / 3 + 715094163;
    double root = copysign(from_upper_word(word), x);
    double r = (root * root) * (root / x);

    root *=
        POLYNOMIAL(r, 1.87595182427177009643, -1.88497979543377169875, 1.621429720105354466140) +
        r * r * r * POLYNOMIAL(r, -0.758397934778766047437, 0.145996192886612446982);
    root = from_bits((bits_of(root) + 0x80000000) >> 30 << 30);
    r = x / (root * root);
    return root + root * ((r - root) / (root + root + r));
}

/* Kahan's sum of the squares, scaled by the longest side. */
double math_hypot(const double *sides, size_t count)
{
    double longest = 0, sum = 0, lost = 0;
    bool has_nan = false;

    for (size_t i = 0; i < count; i++) {
        longest = fabs(sides[i]) > longest ? fabs(sides[i]) : longest;
        has_nan |= isnan(sides[i]);
    }
    if (isinf(longest) || (longest == 0 && !has_nan))
        return longest;
    for (size_t i = 0; i < count; i++) {
        double term = (sides[i] / longest) * (sides[i] / longest) - lost;

        lost = ((sum + term) - sum) - term;
        sum += term;
    }
    return sqrt(sum) * longest;
}
