/* The generator behind every roll: xoshiro128++, seeded by splitmix64. */
#ifndef CORE_RNG_H
#define CORE_RNG_H

#include "core/memory.h"

#include <stdint.h>

#define RNG_MAX_SEED ((UINT64_C(1) << 53) - 1)

struct rng {
    uint32_t words[4];
    uint64_t draws;
    /*
     * Outputs to give before those of `words`: a study's, made in advance, or a test's own rolls.
     * Draw number n gives script[n] if n is below `script_end`.
     */
    const uint32_t *script;
    uint64_t script_end;
};

/* Starts a new sequence without a script, and leaves the count of draws alone. */
void rng_seed(struct rng *rng, uint64_t seed);

/* A seed for stream number `stream` that is unrelated to the sequence of `seed` itself. */
uint64_t rng_derive(uint64_t seed, uint64_t stream);

static inline uint32_t rng_rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

static inline uint32_t rng_step(uint32_t *a, uint32_t *b, uint32_t *c, uint32_t *d)
{
    uint32_t output = rng_rotate(*a + *d, 7) + *a;
    uint32_t ac = *a ^ *c;
    uint32_t bd = *b ^ *d;

    *a ^= bd;
    *c = ac ^ *b << 9;
    *b ^= ac;
    *d = rng_rotate(bd, 11);
    return output;
}

static inline uint32_t rng_advance(uint32_t words[4])
{
    return rng_step(&words[0], &words[1], &words[2], &words[3]);
}

static inline uint32_t rng_next(struct rng *rng)
{
    uint64_t draw = rng->draws++;

    if (USUALLY(draw < rng->script_end))
        return rng->script[draw];
    return rng_advance(rng->words);
}

static inline void rng_next_two(struct rng *rng, uint32_t *first, uint32_t *second)
{
    uint64_t draw = rng->draws;

    rng->draws += 2;
    if (USUALLY(rng->draws <= rng->script_end)) {
        *first = rng->script[draw];
        *second = rng->script[draw + 1];
        return;
    }
    *first = draw < rng->script_end ? rng->script[draw] : rng_advance(rng->words);
    *second = rng_advance(rng->words);
}

static inline void rng_skip_two(struct rng *rng)
{
    rng_next_two(rng, &(uint32_t){ 0 }, &(uint32_t){ 0 });
}

/* How many draws can be looked at in advance. */
static inline int64_t rng_ahead(const struct rng *rng)
{
    return (int64_t)(rng->script_end - rng->draws);
}

/* rng_next() where rng_ahead() is known to be above 0. */
static inline uint32_t rng_take(struct rng *rng)
{
    return rng->script[rng->draws++];
}

/* The output that is `later` draws after the next one, which must be fewer than rng_ahead(). */
static inline uint32_t rng_peek(const struct rng *rng, size_t later)
{
    return (rng->script + rng->draws)[later];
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
