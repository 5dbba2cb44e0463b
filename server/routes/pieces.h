/*
 * A batch may span many commits, so its answer is made in pieces. Each piece holds the results of
 * the entries whose changes leave in one commit, and shares that commit's fate. Under an
 * Idempotency-Key it is also stored in that commit, so a retry goes on where the batch stopped.
 */
#ifndef SERVER_ROUTES_PIECES_H
#define SERVER_ROUTES_PIECES_H

#include "server/store/store.h"

struct call;

struct pieces {
    struct piece *list;
    size_t entries, bytes; /* That the list covers. */
    size_t pending;        /* Those whose commit is under way. */
    bool failed;           /* Some commit has. */
    bool awaited;          /* The call goes on when none is pending. */
};

/* On the store's thread: what earlier tries have stored under the key. */
void pieces_read(struct pieces *pieces, const char *key, struct database *database);

/*
 * Turns the call's answer, which holds the results of the entries up to `next`, into a piece. Call
 * it whenever the batch lets the loop go on.
 */
void pieces_cut(struct call *call, size_t next);

/* Writes `count` results, with a problem for each that was not kept. False if none was. */
bool pieces_join(struct call *call, size_t count);

void pieces_release(struct pieces *pieces);

#endif
