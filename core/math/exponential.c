/* The exponential, and the hyperbolic functions that are made of it. */
#include "core/math/parts.h"

#define OVERFLOWS_ABOVE 7.09782712893383973096e+02
#define VANISHES_BELOW (-7.45133219101941108420e+02)
#define HYPERBOLIC_LIMIT 710.4758600739439

enum { HALF_LN2_WORD = 0x3FD62E42, THREE_HALVES_LN2_WORD = 0x3FF0A2B2 };

/* Returns the k for which x = k ln 2 + head - tail. */
static int reduce(double x, struct split *rest)
{
    int k = (int)(1.44269504088896338700e+00 * x + copysign(0.5, x));

    if (upper_word(x) < THREE_HALVES_LN2_WORD)
        k = upper_word(x) > HALF_LN2_WORD ? (int)copysign(1, x) : 0;
    *rest = (struct split){ x - k * LN2_HEAD, k * LN2_TAIL };
    return k;
}

double math_exp(double x)
{
    struct split rest;

    if (!(x <= OVERFLOWS_ABOVE) || x < VANISHES_BELOW)
        return x < 0 ? 0 : x * INFINITY;
    if (x == 1)
        return 2.718281828459045;
    if (fabs(x) < 0x1p-28)
        return 1 + x;
    int k = reduce(x, &rest);
    double r = rest.head - rest.tail;
    double c = exponential_term(r);

    return ldexp(1 - ((rest.tail - r * c / (2 - c)) - rest.head), k);
}

/* 2^k (1 + r - e) - 1, in whichever order loses least. */
static double scale_less_one(double r, double e, int k)
{
    if (k == -1)
        return 0.5 * (r - e) - 0.5;
    if (k == 1)
        return r < -0.25 ? -2 * (e - (r + 0.5)) : 1 + 2 * (r - e);
    if (k < 0 || k > 56)
        return ldexp(1 - (e - r), k) - 1;
    return ldexp(k < 20 ? (1 - ldexp(1, -k)) - (e - r) : (r - (e + ldexp(1, -k))) + 1, k);
}

double math_expm1(double x)
{
    enum { ALL_LOST_WORD = 0x4043687A }; /* 56 ln 2 */
    struct split rest;

    if (!(x <= OVERFLOWS_ABOVE))
        return x * INFINITY;
    if (x < 0 && upper_word(x) >= ALL_LOST_WORD)
        return -1;
    if (fabs(x) < 0x1p-54)
        return x;
    int k = reduce(x, &rest);
    double r = rest.head - rest.tail;
    double lost = (rest.head - r) - rest.tail;
    double half_square = r * (0.5 * r);
    double ratio = POLYNOMIAL(half_square, 1, -3.33333333333331316428e-02,
                              1.58730158725481460165e-03, -7.93650757867487942473e-05,
                              4.00821782732936239552e-06, -2.01099218183624371326e-07);
    double t = 3 - ratio * (0.5 * r);
    double e = half_square * ((ratio - t) / (6 - r * t));

    if (!k)
        return r - (r * e - half_square);
    return scale_less_one(r, (r * (e - lost) - lost) - half_square, k);
}

/* Half of e^size, which may fit where e^size does not. */
static double half_exponential(double size, bool fits)
{
    if (fits)
        return 0.5 * math_exp(size);
    double root = math_exp(0.5 * size);

    return size <= HYPERBOLIC_LIMIT ? 0.5 * root * root : size * INFINITY;
}

double math_sinh(double x)
{
    double size = fabs(x);

    if (!(size < 22))
        return copysign(half_exponential(size, size < 709.7822265625), x);
    if (size < 0x1p-28)
        return x;
    double t = math_expm1(size);

    return copysign(0.5, x) * (size < 1 ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
}

double math_cosh(double x)
{
    double size = fabs(x);

    if (!(size < 22))
        return half_exponential(size, upper_word(x) < upper_word(OVERFLOWS_ABOVE));
    if (upper_word(x) > HALF_LN2_WORD)
        return 0.5 * math_exp(size) + 0.5 / math_exp(size);
    double t = math_expm1(size);

    return 1 + t * t / ((1 + t) + (1 + t));
}

double math_tanh(double x)
{
    double size = fabs(x);

    if (!(size >= 0x1p-28))
        return x;
    if (size >= 22)
        return copysign(1, x);
    double t = math_expm1(size >= 1 ? 2 * size : -2 * size);

    return copysign(size >= 1 ? 1 - 2 / (t + 2) : -t / (t + 2), x);
}
