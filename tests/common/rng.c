#include "core/rng_block.h"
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

LOOP_TEST(a_block_gives_each_seed_its_own_outputs_and_then_lets_it_go_on, 4)
{
    static const uint64_t lengths[] = { 1, 6, 100, 2 * RNG_BLOCK_LIMIT };
    static struct rng_block block;

    rng_block_fill(&block, 40, lengths[_i]);
    ck_assert(!rng_block_has(&block, 39) && !rng_block_has(&block, 40 + RNG_LANES));
    for (uint64_t seed = 40; seed < 40 + RNG_LANES; seed++) {
        struct rng plain = { 0 };
        uint32_t first, second, differences = 0;

        rng_seed(&plain, seed);
        for (uint64_t drawn = 40; drawn < seed; drawn++)
            rng_next(&plain);
        struct rng lent = plain;

        ck_assert(rng_block_has(&block, seed));
        rng_block_lend(&block, seed, &lent);
        ck_assert(plain.draws > block.length ||
                  rng_ahead(&lent) == (int64_t)(block.length - plain.draws));
        while (plain.draws < RNG_BLOCK_LIMIT + 10) {
            rng_next_two(&lent, &first, &second);
            differences += first != rng_next(&plain);
            differences += second != rng_next(&plain);
            differences += rng_next(&lent) != rng_next(&plain);
        }
        ck_assert_uint_eq(differences, 0);
    }
}
END_TEST
