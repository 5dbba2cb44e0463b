/* What can be told from a game's source. */
#ifndef SERVER_GAMES_SOURCE_H
#define SERVER_GAMES_SOURCE_H

#include "proto/codec.h"

enum { VERSION_HASH_SIZE = 33, DATA_HASH_SIZE = 17 };

/* The name of a version: a hash of `prefix` and all of the JSON. False if memory runs out. */
bool source_hash(char hash[VERSION_HASH_SIZE], const char *prefix, json_t *json,
                 struct problem *problem);

/* A hash of only what decides battles, which is the same for a folder and for its upload. */
void source_hash_data(char hash[DATA_HASH_SIZE], const struct fray_game *game, json_t *source,
                      bool with_scripts);

/* About how many bytes the JSON takes in memory. */
size_t source_weigh(json_t *json);

#endif
