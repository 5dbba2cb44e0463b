#include "core/rng.h"

static uint64_t splitmix64(uint64_t *state)
{
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);

    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

void rng_seed(struct rng *rng, uint64_t seed)
{
    for (int i = 0; i < 4; i += 2) {
        uint64_t output = splitmix64(&seed);

        rng->words[i] = (uint32_t)output;
        rng->words[i + 1] = (uint32_t)(output >> 32);
    }
    rng->script = NULL;
    rng->script_end = 0;
}

uint64_t rng_derive(uint64_t seed, uint64_t stream)
{
    uint64_t mixed = splitmix64(&seed) + stream;

    return splitmix64(&mixed) & RNG_MAX_SEED;
}
