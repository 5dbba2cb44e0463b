/*
 * What playing a game's scripts has shown, kept in the user's cache folder between commands. A
 * cache that cannot be read or written only costs time.
 */
#ifndef SERVER_RUNNER_CACHE_H
#define SERVER_RUNNER_CACHE_H

#include <jansson.h>

/* A new reference to the object of a kind that this very program saved for a hash, or an empty one.
 */
json_t *cache_load(const char *kind, const char *hash);
void cache_save(const char *kind, const char *hash, json_t *object);

#endif
