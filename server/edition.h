/*
 * One version of one game, known by the hash of its source. A battle holds the edition that it
 * began with, whatever is uploaded later. Any thread may use these functions.
 */
#ifndef SERVER_EDITION_H
#define SERVER_EDITION_H

#include "proto/codec.h"
#include "server/store/database.h"

#include <uv.h>

enum { VERSION_SIZE = 33 };

struct edition {
    char version[VERSION_SIZE];
    json_t *source;
    struct fray_game *game;
    const struct codec *codec;

    struct editions *all;
    size_t holds;
    struct edition *prev, *next;
};

/* Those in memory. */
struct editions {
    uv_mutex_t lock;
    struct edition *list;
};

/* Each returns a held edition, or NULL with a problem. The first takes over `source`. */
struct edition *edition_load(struct editions *all, json_t *source, struct problem *problem);
struct edition *edition_recall(struct editions *all, const char *version, struct database *database,
                               struct problem *problem);

/* Writes the source, unless it is stored already. */
void edition_store(const struct edition *edition, struct database *database);

struct edition *edition_hold(struct edition *edition);
void edition_release(struct edition *edition); /* NULL is ignored. */

#endif
