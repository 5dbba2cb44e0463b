#include "core/rng_block.h"

#include <string.h>

enum { STEPS = 4 };

static INLINED four_integers load(const uint32_t *outputs)
{
    four_integers four;

    memcpy(&four, outputs, sizeof four);
    return four;
}

static INLINED void store(uint32_t *outputs, four_integers four)
{
    memcpy(outputs, &four, sizeof four);
}

/* Gives four lanes their outputs of four steps. A battle then reads only its own few cache lines.
 */
static INLINED void deal(struct rng_block *block, uint32_t steps[STEPS][RNG_LANES], size_t lane,
                         size_t at)
{
    four_integers a = load(&steps[0][lane]), b = load(&steps[1][lane]);
    four_integers c = load(&steps[2][lane]), d = load(&steps[3][lane]);
    four_integers ab_low = SHUFFLE(a, b, 0, 4, 1, 5), ab_high = SHUFFLE(a, b, 2, 6, 3, 7);
    four_integers cd_low = SHUFFLE(c, d, 0, 4, 1, 5), cd_high = SHUFFLE(c, d, 2, 6, 3, 7);

    store(&block->outputs[lane][at], SHUFFLE(ab_low, cd_low, 0, 1, 4, 5));
    store(&block->outputs[lane + 1][at], SHUFFLE(ab_low, cd_low, 2, 3, 6, 7));
    store(&block->outputs[lane + 2][at], SHUFFLE(ab_high, cd_high, 0, 1, 4, 5));
    store(&block->outputs[lane + 3][at], SHUFFLE(ab_high, cd_high, 2, 3, 6, 7));
}

/* The compiler makes the innermost loop a few vector instructions. */
static INLINED void generate(struct rng_block *block)
{
    uint32_t words[4][RNG_LANES], steps[STEPS][RNG_LANES];

    memcpy(words, block->words, sizeof words);
    for (size_t at = 0, length = block->length; at < length; at += STEPS) {
        UNROLLED
        for (size_t step = 0; step < STEPS; step++) {
            for (size_t i = 0; i < RNG_LANES; i++)
                steps[step][i] = rng_step(&words[0][i], &words[1][i], &words[2][i], &words[3][i]);
        }
        deal(block, steps, 0, at);
        deal(block, steps, 4, at);
    }
    memcpy(block->words, words, sizeof words);
}

WIDE static void generate_widely(struct rng_block *block)
{
    generate(block);
}

void rng_block_fill(struct rng_block *block, uint64_t first_seed, uint64_t length)
{
    block->first_seed = first_seed;
    block->length = (size_t)(SMALLER(length, RNG_BLOCK_LIMIT) + STEPS - 1) / STEPS * STEPS;
    for (size_t lane = 0; lane < RNG_LANES; lane++) {
        struct rng rng;

        rng_seed(&rng, first_seed + lane);
        for (size_t i = 0; i < COUNT_OF(rng.words); i++)
            block->words[i][lane] = rng.words[i];
    }
    if (has_wide_vectors())
        generate_widely(block);
    else
        generate(block);
}

void rng_block_lend(const struct rng_block *block, uint64_t seed, struct rng *rng)
{
    size_t lane = (size_t)(seed - block->first_seed);

    if (rng->draws > block->length)
        return;
    for (size_t i = 0; i < COUNT_OF(rng->words); i++)
        rng->words[i] = block->words[i][lane];
    rng->script = block->outputs[lane];
    rng->script_end = block->length;
}
