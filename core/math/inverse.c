/* The inverses of the trigonometric functions. */
#include "core/math/parts.h"

/* (asin(x) - x) / x, given the square of an x of at most a half. */
static double arcsine_excess(double square)
{
    return square *
           POLYNOMIAL(square, 1.66666666666666657415e-01, -3.25565818622400915405e-01,
                      2.01212532134862925881e-01, -4.00555345006794114027e-02,
                      7.91534994289814532176e-04, 3.47933107596021167570e-05) /
           POLYNOMIAL(square, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
                      -6.88283971605453293030e-01, 7.70381505559019352791e-02);
}

static struct split precise_root(double square)
{
    double head = shortened(sqrt(square));

    return (struct split){ head, (square - head * head) / (sqrt(square) + head) };
}

/* Above a half, both of these go by the half angle, whose sine is the root of (1 - |x|) / 2. */
double math_asin(double x)
{
    if (!(fabs(x) < 1))
        return fabs(x) == 1 ? x * HALF_PI : NAN;
    if (fabs(x) < 0.5)
        return fabs(x) < 0x1p-27 ? x : x + x * arcsine_excess(x * x);
    double square = (1 - fabs(x)) * 0.5, sine = sqrt(square), excess = arcsine_excess(square);

    if (upper_word(x) >= upper_word(0.975))
        return copysign(HALF_PI - (2 * (sine + sine * excess) - HALF_PI_TAIL), x);
    struct split root = precise_root(square);
    double small = 2 * sine * excess - (HALF_PI_TAIL - 2 * root.tail);

    return copysign(HALF_PI / 2 - (small - (HALF_PI / 2 - 2 * root.head)), x);
}

double math_acos(double x)
{
    if (!(fabs(x) < 1))
        return fabs(x) == 1 ? (1 - x) * HALF_PI : NAN;
    if (fabs(x) < 0.5)
        return HALF_PI - (x - (HALF_PI_TAIL - x * arcsine_excess(x * x)));
    double square = (1 - fabs(x)) * 0.5, sine = sqrt(square), excess = arcsine_excess(square);

    if (x < 0)
        return 2 * HALF_PI - 2 * (sine + (excess * sine - HALF_PI_TAIL));
    struct split root = precise_root(square);

    return 2 * (root.head + (excess * sine + root.tail));
}

/* x - atan(x), for a small x. */
static double arctangent_shortfall(double x)
{
    double square = x * x, fourth = square * square;

    return x * (square * POLYNOMIAL(fourth, 3.33333333333329318027e-01, 1.42857142725034663711e-01,
                                    9.09088713343650656196e-02, 6.66107313738753120669e-02,
                                    4.97687799461593236017e-02, 1.62858201153657823623e-02) +
                fourth * POLYNOMIAL(fourth, -1.99999999998764832476e-01,
                                    -1.11111104054623557880e-01, -7.69187620504482999495e-02,
                                    -5.83357013379057348645e-02, -3.65315727442169155270e-02));
}

/* A known angle, in two parts, plus the one whose tangent is x. */
static double turn_from(double head, double tail, double x)
{
    return head - ((arctangent_shortfall(x) - tail) - x);
}

static double large_arctangent(double x)
{
    if (x < 11.0 / 16)
        return turn_from(4.63647609000806093515e-01, 2.26987774529616870924e-17,
                         (2 * x - 1) / (2 + x));
    if (x < 19.0 / 16)
        return turn_from(HALF_PI / 2, HALF_PI_TAIL / 2, (x - 1) / (x + 1));
    if (x < 39.0 / 16)
        return turn_from(9.82793723247329054082e-01, 1.39033110312309984516e-17,
                         (x - 1.5) / (1 + 1.5 * x));
    return turn_from(HALF_PI, HALF_PI_TAIL, -1 / x);
}

double math_atan(double x)
{
    if (fabs(x) < 7.0 / 16)
        return fabs(x) < 0x1p-27 ? x : x - arctangent_shortfall(x);
    return copysign(large_arctangent(fabs(x)), x);
}

double math_atan2(double y, double x)
{
    enum { FAR = 60 << 20 }; /* Between two upper words, a ratio of 2^60. */
    int32_t lead = upper_word(y) - upper_word(x);

    if (isnan(x) || isnan(y))
        return NAN;
    if (isinf(x) && isinf(y))
        return copysign((x < 0 ? 3 : 1) * (HALF_PI / 2), y);
    if (y == 0 || isinf(x))
        return copysign(signbit(x) ? 2 * HALF_PI : 0, y);
    if (x == 0 || isinf(y) || lead >= FAR + (1 << 20))
        return copysign(HALF_PI, y);
    double angle = x < 0 && lead < -FAR ? 0 : math_atan(fabs(y / x));

    return copysign(x < 0 ? 2 * HALF_PI - (angle - 2 * HALF_PI_TAIL) : angle, y);
}
