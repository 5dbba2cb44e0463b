/* What a worker boots: a bundle, the database that lies over it, and the plugins to leave out. */
#ifndef SERVER_SCRIPTS_GAME_H
#define SERVER_SCRIPTS_GAME_H

#include "proto/problem.h"
#include "proto/writer.h"

enum { SCRIPT_HASH_SIZE = 33 };

/* Immutable and counted, so that threads share it. */
struct script_game;

/*
 * The tables among the source's "files" are copied, and take the place of those in its bundle, so
 * a what-if reaches the scripts. `without` is a list of plugins' names, true for all, or NULL.
 */
struct script_game *script_game_new(json_t *source, const json_t *without, struct problem *problem);
struct script_game *script_game_retain(struct script_game *game);
void script_game_release(struct script_game *game);

/* In hexadecimal. Games with the same hash play alike. */
const char *script_game_hash(const struct script_game *game);
/* Of its bundle alone, so a what-if does not change it. Games with the same one share a tuning. */
const char *script_game_bundle_hash(const struct script_game *game);
/* Whether no plugin is left out. */
bool script_game_is_whole(const struct script_game *game);

/* A new reference to the request that boots it. */
json_t *script_game_boot_request(const struct script_game *game);
/* Writes a file as a JSON string, or null. */
void script_game_write_file(const struct script_game *game, const char *path,
                            struct writer *writer);

#endif
