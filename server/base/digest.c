#include "server/base/digest.h"

#include "proto/reader.h"

#include <string.h>
#include <xxhash.h>

static uint64_t mix(uint64_t digest, uint64_t more)
{
    return XXH3_64bits_withSeed(&more, sizeof more, digest);
}

uint64_t digest_json(json_t *json)
{
    uint64_t digest = json ? json_typeof(json) : JSON_NULL;

    if (json_is_number(json))
        return XXH3_64bits(&(double){ json_number_value(json) }, sizeof(double));
    if (json_is_string(json))
        return XXH3_64bits_withSeed(json_string_value(json), json_string_length(json), digest);
    EACH_JSON_ITEM(index, value, json)
        digest = mix(digest, digest_json(value));
    EACH_JSON_MEMBER(key, value, json)
        digest += XXH3_64bits_withSeed(key, strlen(key), digest_json(value));
    return digest;
}
