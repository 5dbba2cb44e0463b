/*
 * The first outputs of RNG_LANES seeds in a row. Each output of one seed waits for the last, but a
 * study plays seed after seed, and vector instructions make an output of each at once.
 */
#ifndef CORE_RNG_BLOCK_H
#define CORE_RNG_BLOCK_H

#include "core/rng.h"

#include <stdbool.h>

enum { RNG_LANES = 8, RNG_BLOCK_LIMIT = 2032 }; /* Rows of 8 KiB would share their cache sets. */

/* Zeroed, it holds no seed. */
struct rng_block {
    uint64_t first_seed;
    size_t length;
    uint32_t words[4][RNG_LANES]; /* Each generator after its last output here. */
    uint32_t outputs[RNG_LANES][RNG_BLOCK_LIMIT];
};

/* Makes at least `length` outputs, or as many as fit, for each seed from `first_seed` on. */
void rng_block_fill(struct rng_block *block, uint64_t first_seed, uint64_t length);

static inline bool rng_block_has(const struct rng_block *block, uint64_t seed)
{
    return block->length && seed - block->first_seed < RNG_LANES;
}

/*
 * Lets a generator that began with `seed`, at draw 0, read on from the block, which must have that
 * seed. Its outputs stay the same. It and its copies are good until the block is filled again.
 */
void rng_block_lend(const struct rng_block *block, uint64_t seed, struct rng *rng);

#endif
