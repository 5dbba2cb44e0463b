/* A policy's move, played on a copy of the battle so that the loop need not wait for it. */
#ifndef SERVER_SESSION_THOUGHT_H
#define SERVER_SESSION_THOUGHT_H

#include "server/session/session.h"

struct thinkers {
    struct worker worker;
    struct thought *thoughts; /* Those that wait or run. */
};

struct thought {
    struct work work;
    struct thinkers *thinkers;
    struct session *session;
    struct move move;
    struct arena arena;
    const struct policy *policy;
    struct fray_battle *battle;
    struct history history;
    uint64_t start;
    atomic_bool stop;
    bool played;
    struct thought *prev, *next;
};

/*
 * Unless the policy is quick, the session is busy until the thought is over; then its waiters wake,
 * and the first must call thought_end(). The caller holds the session. NULL with a problem.
 */
struct thought *thought_start(struct thinkers *thinkers, struct session *session,
                              const struct move *move, const struct node *policy);
/* Frees it. Returns whether it was played, in which case the session has taken over the result. */
bool thought_end(struct thought *thought);

/* Cuts short those that began at or before that time of the loop. */
void thinkers_interrupt(struct thinkers *thinkers, uint64_t begun_by);

#endif
