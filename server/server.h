/* All the parts of a server, on one event loop. It knows nothing of flags or signals. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/maintenance.h"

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
    struct workbench *workbench; /* For `fray open`; otherwise NULL. */
    bool run_uploaded_scripts;
};

struct server {
    struct service service;
    struct maintenance maintenance;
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
