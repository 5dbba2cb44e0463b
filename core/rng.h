/* The generator behind every roll: xoshiro128++, seeded by splitmix64. */
#ifndef CORE_RNG_H
#define CORE_RNG_H

#include "core/memory.h"

#include <stdint.h>

#define RNG_MAX_SEED ((UINT64_C(1) << 53) - 1)

struct rng {
    uint32_t words[4];
    uint64_t draws;
    /* Outputs to give before the generator's own, so that a test can state its rolls. */
    const uint32_t *script;
    uint64_t script_left;
};

/* Starts a new sequence and leaves the count of draws alone. */
void rng_seed(struct rng *rng, uint64_t seed);

/* A seed for stream number `stream` that is unrelated to the sequence of `seed` itself. */
uint64_t rng_derive(uint64_t seed, uint64_t stream);

static inline uint32_t rng_rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

static inline uint32_t rng_advance(uint32_t words[4])
{
    uint32_t a = words[0];
    uint32_t b = words[1];
    uint32_t c = words[2] ^ a;
    uint32_t d = words[3] ^ b;
    uint32_t output = rng_rotate(a + words[3], 7) + a;

    words[0] = a ^ d;
    words[1] = b ^ c;
    words[2] = c ^ b << 9;
    words[3] = rng_rotate(d, 11);
    return output;
}

static inline uint32_t rng_next(struct rng *rng)
{
    rng->draws++;
    if (SELDOM(rng->script_left)) {
        rng->script_left--;
        return *rng->script++;
    }
    return rng_advance(rng->words);
}

/* Two outputs, with the words kept in registers between. */
static inline void rng_next_two(struct rng *rng, uint32_t *first, uint32_t *second)
{
    if (SELDOM(rng->script_left)) {
        *first = rng_next(rng);
        *second = rng_next(rng);
        return;
    }
    rng->draws += 2;
    *first = rng_advance(rng->words);
    *second = rng_advance(rng->words);
}

static inline double rng_to_unit(uint32_t output)
{
    return output * 0x1p-32;
}

/* floor(rng_to_unit() * bound), without the rounding of a double. */
static inline uint32_t rng_scale(uint32_t output, uint32_t bound)
{
    return (uint32_t)((uint64_t)output * bound >> 32);
}

/* One Math.random(): at least 0 and below 1. */
static inline double rng_unit(struct rng *rng)
{
    return rng_to_unit(rng_next(rng));
}

static inline uint32_t rng_below(struct rng *rng, uint32_t bound)
{
    return rng_scale(rng_next(rng), bound);
}

#endif
