#include "core/rpgmaker/skilled/cache.h"

#include <string.h>

const void *rm_cache_add(struct rm_cache *cache, uint64_t key, const void *value, size_t size)
{
    size_t words = 1 + size / sizeof *cache->words;

    if (cache->count == RM_CACHE_SLOTS / 2 || cache->words_used + words > RM_CACHE_WORDS) {
        memset(cache->places, 0, sizeof cache->places);
        cache->count = cache->words_used = 0;
    }
    uint64_t *entry = &cache->words[cache->words_used];

    cache->places[rm_cache_slot(cache, key)] = (uint16_t)(cache->words_used + 1);
    cache->words_used += words;
    cache->count++;
    *entry = key;
    return memcpy(entry + 1, value, size);
}
