/* Logarithms. Each writes its argument as 2^k (1 + f), and sums a series in s = f / (2 + f). */
#include "core/math/parts.h"

#define L1 6.666666666666735130e-01
#define L2 3.999999999940941908e-01
#define L3 2.857142874366239149e-01
#define L4 2.222219843214978396e-01
#define L5 1.818357216161805012e-01
#define L6 1.531383769920937332e-01
#define L7 1.479819860511658591e-01

static bool is_ordinary(double x)
{
    return x > 0 && isfinite(x);
}

static double at_the_edge(double x)
{
    return x == 0 ? -INFINITY : x < 0 ? NAN : x;
}

/* Returns f, with 1 + f between the roots of a half and of two. */
static double reduce(double x, int *k)
{
    enum { ROOT_TWO_FRACTION = 0x6A09C };
    double factor = normalize(x, k);
    bool halves = upper_fraction(factor) >= ROOT_TWO_FRACTION;

    *k += halves;
    return (halves ? factor / 2 : factor) - 1;
}

static double series(double s)
{
    double z = s * s;
    double w = z * z;

    return z * POLYNOMIAL(w, L1, L3, L5, L7) + w * POLYNOMIAL(w, L2, L4, L6);
}

/* k ln 2 + f - shortfall */
static double assemble(int k, double f, double shortfall)
{
    return k * LN2_HEAD - (shortfall - f);
}

double math_log(double x)
{
    int k;

    if (!is_ordinary(x))
        return at_the_edge(x);
    int32_t fraction = upper_fraction(normalize(x, &k));
    double f = reduce(x, &k);
    double s = f / (2 + f);
    double half_square = 0.5 * f * f;

    if (((fraction + 2) & 0xFFFFF) < 3)
        return assemble(k, f, f * f * (0.5 - 0.33333333333333333 * f) - k * LN2_TAIL);
    if (fraction >= 0x6147A && fraction <= 0x6B851)
        return assemble(k, f, half_square - (s * (half_square + series(s)) + k * LN2_TAIL));
    return assemble(k, f, s * (f - series(s)) - k * LN2_TAIL);
}

/* ln(2^k (1 + f)) + lost */
static double log_with_correction(int k, double f, double lost, bool is_near_one)
{
    double half_square = 0.5 * f * f;
    double s = f / (2 + f);
    double z = s * s;
    double small = k * LN2_TAIL + lost;

    if (is_near_one)
        return assemble(k, f, half_square * (1 - 0.66666666666666666 * f) - small);
    double sum = z * POLYNOMIAL(z, L1, L2, L3, L4, L5, L6, L7);

    return assemble(k, f, half_square - (s * (half_square + sum) + small));
}

double math_log1p(double x)
{
    enum { LEAST_PLAIN_WORD = 0x3FD2BEC4, MOST_PLAIN_WORD = 0x3FDA8279, ROOT_TWO = 0x6A09E };
    double sum = x < 0x1p53 ? 1 + x : x;
    int k;

    if (!is_ordinary(sum))
        return at_the_edge(sum);
    if (fabs(x) < 0x1p-29)
        return fabs(x) < 0x1p-54 ? x : x - x * x * 0.5;
    if (upper_word(x) <= (x < 0 ? LEAST_PLAIN_WORD : MOST_PLAIN_WORD))
        return log_with_correction(0, x, 0, false);
    double factor = normalize(sum, &k);
    double lost = x < 0x1p53 ? (k > 0 ? 1 - (sum - x) : x - (sum - 1)) / sum : 0;
    int32_t fraction = upper_fraction(factor);
    bool halves = fraction >= ROOT_TWO;

    return log_with_correction(k + halves, (halves ? factor / 2 : factor) - 1,
                               k + halves != 0 ? lost : 0, halves ? fraction > 0xFFFFC : !fraction);
}

double math_log2(double x)
{
    const struct split per_ln2 = { 1.44269504072144627571e+00, 1.67517131648865118353e-10 };
    int k;

    if (!is_ordinary(x))
        return at_the_edge(x);
    double f = reduce(x, &k);
    double s = f / (2 + f);
    double half_square = 0.5 * f * f;
    double head = shortened(f - half_square);
    double tail = (f - head) - half_square + s * (half_square + series(s));
    double large = head * per_ln2.head;
    double small = (tail + head) * per_ln2.tail + tail * per_ln2.head;

    return (small + ((k - (k + large)) + large)) + (k + large);
}

double math_log10(double x)
{
    const struct split log_of_two = { 3.01029995663611771306e-01, 3.69423907715893078616e-13 };
    int k;

    if (!is_ordinary(x))
        return at_the_edge(x);
    double factor = normalize(x, &k);

    if (k < 0) {
        factor /= 2;
        k++;
    }
    return (k * log_of_two.tail + 4.34294481903251816668e-01 * math_log(factor)) +
           k * log_of_two.head;
}
