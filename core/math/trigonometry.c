/* The sine, the cosine and the tangent: polynomials for an angle within half a right angle of 0. */
#include "core/math/parts.h"

static double small_sine(struct split angle, bool was_reduced)
{
    const double first = -1.66666666666666324348e-01;
    double x = angle.head, square = x * x, cube = square * x;
    double rest = POLYNOMIAL(square, 8.33333333332248946124e-03, -1.98412698298579493134e-04,
                             2.75573137070700676789e-06, -2.50507602534068634195e-08,
                             1.58969099521155010221e-10);

    if (fabs(x) < 0x1p-27)
        return x;
    if (!was_reduced)
        return x + cube * (first + square * rest);
    return x - ((square * (0.5 * angle.tail - cube * rest) - angle.tail) - cube * first);
}

static double small_cosine(struct split angle)
{
    double x = angle.head, square = x * x;
    double rest =
        square * POLYNOMIAL(square, 4.16666666666666019037e-02, -1.38888888888741095749e-03,
                            2.48015872894767294178e-05, -2.75573143513906633035e-07,
                            2.08757232129817482790e-09, -1.13596475577881948265e-11);
    /* Taken off both of the large terms, so that their difference is exact. */
    double offset = 0;

    if (fabs(x) < 0x1p-27)
        return 1;
    if (upper_word(x) >= upper_word(0.3))
        offset = upper_word(x) > upper_word(0.78125) ? 0.28125 : shortened(fabs(x)) / 4;
    return (1 - offset) - ((0.5 * square - offset) - (square * rest - x * angle.tail));
}

/* The sine of a positive angle, `ahead` right angles further on. */
static double sine_ahead(double angle, int ahead)
{
    struct split rest;
    int quadrant = math_reduce_angle(angle, &rest) + ahead;
    double value = quadrant & 1 ? small_cosine(rest) : small_sine(rest, rest.head != angle);

    return quadrant & 2 ? -value : value;
}

double math_sin(double x)
{
    return isfinite(x) ? copysign(1, x) * sine_ahead(fabs(x), 0) : NAN;
}

double math_cos(double x)
{
    return isfinite(x) ? sine_ahead(fabs(x), 1) : NAN;
}

/* How much the tangent is more than the head of its angle. */
static double tangent_excess(struct split angle)
{
    double square = angle.head * angle.head, cube = square * angle.head, fourth = square * square;
    double odd = POLYNOMIAL(fourth, 1.33333333333201242699e-01, 2.18694882948595424599e-02,
                            3.59207910759131235356e-03, 5.88041240820264096874e-04,
                            7.81794442939557092300e-05, -1.85586374855275456654e-05);
    double even =
        square * POLYNOMIAL(fourth, 5.39682539762260521377e-02, 8.86323982359930005737e-03,
                            1.45620945432529025516e-03, 2.46463134818469906812e-04,
                            7.14072491382608190305e-05, 2.59073051863633712884e-05);

    return (angle.tail + square * (cube * (odd + even) + angle.tail)) +
           3.33333333333334091986e-01 * cube;
}

/* -1 / (large + small), to the last bit. */
static double negative_inverse(double large, double small)
{
    double head = shortened(large + small);
    double inverse = -1 / (large + small);
    double first = shortened(inverse);

    return first + inverse * ((1 + first * head) + first * (small - (head - large)));
}

/* Near half a right angle it works from the distance to that. */
static double steep_tangent(struct split angle, bool inverts)
{
    double sign = copysign(1, angle.head), one = inverts ? -1 : 1;
    double x = (HALF_PI / 2 - sign * angle.head) + (HALF_PI_TAIL / 2 - sign * angle.tail);
    double excess = tangent_excess((struct split){ x, 0 });
    double tangent = x + excess;

    return sign * (one - 2 * (x - (tangent * tangent / (tangent + one) - excess)));
}

static double small_tangent(struct split angle, bool inverts)
{
    enum { STEEP_WORD = 0x3FE59428 };

    if (upper_word(angle.head) >= STEEP_WORD)
        return steep_tangent(angle, inverts);
    if (fabs(angle.head) < 0x1p-28)
        return inverts ? negative_inverse(angle.head, angle.tail) : angle.head;
    double excess = tangent_excess(angle);

    return inverts ? negative_inverse(angle.head, excess) : angle.head + excess;
}

double math_tan(double x)
{
    struct split rest;

    if (!isfinite(x))
        return NAN;
    int quadrant = math_reduce_angle(fabs(x), &rest);

    return copysign(1, x) * small_tangent(rest, quadrant & 1);
}
