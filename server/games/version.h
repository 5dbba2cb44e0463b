/*
 * One version of one game, known by the hash of its source. A battle holds the version that it
 * began with, whatever is uploaded later. Any thread may use these functions.
 */
#ifndef SERVER_GAMES_VERSION_H
#define SERVER_GAMES_VERSION_H

#include "proto/backend.h"
#include "proto/setup_memo.h"
#include "server/games/source.h"
#include "server/store/database.h"

#include <uv.h>

struct game_version {
    char hash[VERSION_HASH_SIZE];
    char data_hash[DATA_HASH_SIZE], scripted_data_hash[DATA_HASH_SIZE]; /* For logs. */
    json_t *source;
    struct fray_game *game;
    const struct codec *codec;
    struct backend *scripts; /* NULL if the source has none. */
    /* The scripts, unless the native rules are known to be the game's. */
    const struct backend *usual;
    /* Of a variant (proto/study/variant.h), which has no `source` and is not stored. */
    struct game_version *base;
    json_t *edits;
    size_t weight;                /* About how much memory it takes. */
    struct setup_memo last_setup; /* For the loop's thread only. */

    struct game_versions *all;
    size_t holds;
    struct game_version *prev, *next;
};

/* Those in memory. */
struct game_versions {
    struct script_pool *workers;
    uv_mutex_t lock;
    struct game_version *list;
};

/* Each returns a held version, or NULL with a problem. The first takes over `source`. */
struct game_version *version_load(struct game_versions *all, json_t *source,
                                  struct problem *problem);
struct game_version *version_recall(struct game_versions *all, const char *hash,
                                    struct database *database, struct problem *problem);
struct game_version *version_vary(struct game_version *base, const struct node *edits);

/* The version that the store has: itself, or a variant's base. */
const struct game_version *version_stored(const struct game_version *version);
/* About how much memory all versions but the variants take. */
size_t versions_weigh(struct game_versions *all);
/* The memory that is kept only for the holders of a variant, divided among them. */
size_t version_share(const struct game_version *version);

/* The back end that a field names, or `usual` for "auto" or none. NULL with a problem. */
const struct backend *version_backend(const struct game_version *version, const struct node *name,
                                      const struct backend *usual);

/* Writes the source, unless it is stored already. */
void version_store(const struct game_version *version, struct database *database);

struct game_version *version_hold(struct game_version *version);
void version_release(struct game_version *version); /* NULL is ignored. */

#endif
