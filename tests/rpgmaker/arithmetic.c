/* The quick forms of the rules' arithmetic give what the plain forms do. */
#include "core/rpgmaker/actions/damage.h"
#include "tests/support/test.h"

#include <float.h>

enum { TRIALS = 20000 };

static double plainly_rounded(double value)
{
    return floor(value) + (value - floor(value) >= 0.5);
}

static void assert_rounds_around(double value)
{
    const double near[] = { nextafter(value, -INFINITY), value, nextafter(value, INFINITY) };

    for (size_t i = 0; i < COUNT_OF(near); i++) {
        ck_assert_double_eq(rm_round(near[i]), plainly_rounded(near[i]));
        ck_assert_double_eq(rm_round(-near[i]), plainly_rounded(-near[i]));
    }
}

TEST(halves_round_up_at_every_magnitude)
{
    for (int exponent = -60; exponent <= 60; exponent++) {
        for (int halves = -4; halves <= 4; halves++)
            assert_rounds_around(ldexp(1, exponent) + halves * 0.5);
    }
    ck_assert_double_eq(rm_round(-0.5), 0);
    ck_assert_double_eq(rm_round(-1.5), -1);
    ck_assert_double_eq(rm_round(0.49999999999999994), 0);
    ck_assert_double_nan(rm_round(NAN));
}
END_TEST

TEST(only_numbers_from_zero_to_the_bound_are_within_it)
{
    const double inside[] = { 0, DBL_TRUE_MIN, 1, 100 };
    const double outside[] = { -DBL_TRUE_MIN, -1, nextafter(100, 200), INFINITY, -INFINITY, NAN };

    for (size_t i = 0; i < COUNT_OF(inside); i++)
        ck_assert(rm_is_within(inside[i], 100));
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        ck_assert(!rm_is_within(outside[i], 100));
}
END_TEST

static void assert_deviates_plainly(struct rm_battle *battle, double spread)
{
    struct rng twin = battle->base.rng;
    double amplitude = floor(fmax(spread / 100, 0));
    double first = floor((amplitude + 1) * rng_unit(&twin));
    double second = floor((amplitude + 1) * rng_unit(&twin));

    ck_assert_double_eq(rm_deviation(battle, spread), first + second - amplitude);
}

/* Just below a multiple of 100 is where a quotient could round the other way. */
TEST(variance_in_integers_is_that_in_doubles)
{
    static struct rm_battle battle;

    rng_seed(&battle.base.rng, 1);
    for (int trial = 0; trial < TRIALS; trial++) {
        double hundreds = 100 * floor(ldexp(rm_random(&battle), trial % 40));

        assert_deviates_plainly(&battle, hundreds);
        assert_deviates_plainly(&battle, nextafter(hundreds, -1));
        assert_deviates_plainly(&battle, -hundreds);
    }
}
END_TEST
