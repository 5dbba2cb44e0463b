/* Makes room on a full server by deleting the battles and parties that nobody has come back to. */
#ifndef SERVER_SESSION_ABANDONED_H
#define SERVER_SESSION_ABANDONED_H

#include "server/session/session.h"

/* A walk through the store, a few rows at a time, that starts again when it gets to the end. */
struct sweep {
    struct store_task task;
    struct sessions *all;
    bool under_way;
    int64_t position;
    struct writer ids; /* Each ends in NUL. */
};

/* Takes one more step, if the server is full. `sweep` starts out zeroed. */
void sweep_abandoned(struct sweep *sweep, struct sessions *all);

#endif
