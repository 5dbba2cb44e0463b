#include "tests/support/test.h"

TEST(seed_42_gives_the_documented_outputs)
{
    struct rng rng = { 0 };

    rng_seed(&rng, 42);
    ck_assert_uint_eq(rng_next(&rng), 2643743425U);
    ck_assert_uint_eq(rng_next(&rng), 1762251840U);
    ck_assert_uint_eq(rng_next(&rng), 1632151183U);
    ck_assert_uint_eq(rng.draws, 3);
}

TEST(scripted_rolls_come_before_the_generators_own)
{
    struct rng rng = { 0 };

    rng_seed(&rng, 42);
    SCRIPT_ROLLS(&rng, 0.25, 0.07);
    ck_assert_double_eq(rng_unit(&rng), 0.25);
    ck_assert_uint_eq(rng_below(&rng, 100), 7);
    ck_assert_uint_eq(rng_next(&rng), 2643743425U);
}
