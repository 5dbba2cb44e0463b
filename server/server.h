/* All the parts of a server, on one event loop. It knows nothing of flags or signals. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/access.h"
#include "server/jobs.h"
#include "server/routes/routes.h"
#include "server/routes/stream.h"
#include "server/session/thought.h"
#include "server/upkeep.h"

struct game_folder {
    const char *name, *folder;
};

/* The server borrows all that this points to. */
struct server_options {
    const char *database; /* A path, or ":memory:". */
    const struct game_folder *games;
    size_t game_count;
    const char *node;            /* The prefix of ids; may be NULL. */
    const struct limits *limits; /* NULL for the defaults. */
    struct access access;
};

struct server {
    uv_loop_t *loop;
    struct limits limits;
    struct access access;
    struct later later;
    struct store store;
    struct catalog catalog;
    struct worker parser; /* Of large bodies. */
    struct worker loader; /* Loads games and renders reports. */
    struct sessions sessions;
    struct thinkers thinkers;
    struct jobs jobs;
    struct streams streams;
    struct traffic traffic;
    struct claim *claims; /* The idempotency keys of the requests under way. */
    struct upkeep upkeep;
    struct http http;

    uv_timer_t drain;
    uint64_t drain_deadline;
};

/*
 * Loads the games and opens the store; the server must be zeroed. Then give `http` a port or a
 * socket, and run the loop. After a failure there is nothing to stop.
 */
bool server_start(struct server *server, uv_loop_t *loop, const struct server_options *options,
                  struct problem *problem);

/* Finishes what is under way, stores everything and closes every handle, which ends uv_run(). */
void server_stop(struct server *server);

#endif
