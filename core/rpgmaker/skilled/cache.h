/*
 * What the player has already worked out. A key covers all that its value depends on, so the cache
 * can only change how soon a decision comes, never what it is.
 */
#ifndef CORE_RPGMAKER_SKILLED_CACHE_H
#define CORE_RPGMAKER_SKILLED_CACHE_H

#include "core/compiler.h"

#include <stddef.h>

enum { RM_CACHE_BITS = 13, RM_CACHE_SLOTS = 1 << RM_CACHE_BITS, RM_CACHE_WORDS = UINT16_MAX };

/* Zeroed memory is an empty one. */
struct rm_cache {
    size_t count, words_used;
    uint16_t places[RM_CACHE_SLOTS]; /* 0, or where a value lies in `words`, after its key. */
    uint64_t words[RM_CACHE_WORDS];
};

/* The rotation brings down the high bits, which are all that whole doubles differ in. */
static inline uint64_t rm_mix(uint64_t key, uint64_t word)
{
    return ((key << 23 | key >> 41) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
}

static inline size_t rm_cache_slot(const struct rm_cache *cache, uint64_t key)
{
    size_t slot = (size_t)(key >> (64 - RM_CACHE_BITS));

    while (cache->places[slot] && SELDOM(cache->words[cache->places[slot] - 1] != key))
        slot = (slot + 1) % RM_CACHE_SLOTS;
    return slot;
}

/* NULL if it is not there. A value stays where it is until the next is added. */
static inline const void *rm_cache_find(const struct rm_cache *cache, uint64_t key)
{
    size_t place = cache->places[rm_cache_slot(cache, key)];

    return place ? &cache->words[place] : NULL;
}

/* Copies a value whose size is a multiple of 8. A full cache starts again from nothing. */
const void *rm_cache_add(struct rm_cache *cache, uint64_t key, const void *value, size_t size);

#endif
