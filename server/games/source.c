#include "server/games/source.h"

#include "proto/files.h"
#include "server/base/digest.h"
#include "server/scripts/bundle.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

/* Of jansson 2.14 on a 64-bit machine, with the allocator's own share. */
enum {
    OBJECT_BYTES = 224,
    MEMBER_BYTES = 96,
    LIST_BYTES = 128,
    TEXT_BYTES = 80,
    NUMBER_BYTES = 32
};

bool source_hash(char hash[VERSION_HASH_SIZE], const char *prefix, json_t *json,
                 struct problem *problem)
{
    char *text = print_json(json, problem);

    if (!text)
        return false;
    XXH128_hash_t bits = XXH3_128bits_withSeed(text, strlen(text),
                                               *prefix ? XXH3_64bits(prefix, strlen(prefix)) : 0);

    free(text);
    snprintf(hash, VERSION_HASH_SIZE, "%016" PRIx64 "%016" PRIx64, bits.high64, bits.low64);
    return true;
}

void source_hash_data(char hash[DATA_HASH_SIZE], const struct fray_game *game, json_t *source,
                      bool with_scripts)
{
    const struct codec *codec = codec_of(game);
    uint64_t sum = with_scripts ? digest_json(json_object_get(source, BUNDLE_KEY)) : 0;

    EACH_JSON_MEMBER(name, file, json_object_get(source, "files")) {
        if (!codec->decides_battles || codec->decides_battles(name))
            sum += XXH3_64bits_withSeed(name, strlen(name), digest_json(file));
    }
    snprintf(hash, DATA_HASH_SIZE, "%016" PRIx64, sum);
}

size_t source_weigh(json_t *json)
{
    if (json_is_string(json))
        return TEXT_BYTES + json_string_length(json);
    if (!json_is_object(json) && !json_is_array(json))
        return json_is_number(json) ? NUMBER_BYTES : 0;
    size_t weight = json_is_object(json) ? OBJECT_BYTES : LIST_BYTES;

    EACH_JSON_ITEM(index, item, json)
        weight += sizeof(json_t *) + source_weigh(item);
    EACH_JSON_MEMBER(key, member, json)
        weight += MEMBER_BYTES + strlen(key) + source_weigh(member);
    return weight;
}
