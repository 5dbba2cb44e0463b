#include "server/base/secrets.h"

#include "core/rng.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static void fill_randomly(void *bytes, size_t size)
{
    if (uv_random(NULL, NULL, bytes, size, 0, NULL) != 0)
        abort();
}

void secret_token(char token[TOKEN_SIZE])
{
    uint64_t bits[2];

    fill_randomly(bits, sizeof bits);
    snprintf(token, TOKEN_SIZE, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
}

void secret_id(char id[ID_SIZE], const char *node)
{
    secret_token(id + (*node ? snprintf(id, NODE_LENGTH + 2, "%s-", node) : 0));
}

uint64_t secret_seed(void)
{
    uint64_t bits = 0;

    fill_randomly(&bits, sizeof bits);
    return bits & RNG_MAX_SEED;
}

bool secret_matches(const char *secret, const char *offered)
{
    size_t length = strlen(secret);
    unsigned difference = 0;

    if (strlen(offered) != length)
        return false;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned)(secret[i] ^ offered[i]);
    return difference == 0;
}
