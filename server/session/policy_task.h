/* A policy's move, played on a copy of the battle so that the loop need not wait for it. */
#ifndef SERVER_SESSION_POLICY_TASK_H
#define SERVER_SESSION_POLICY_TASK_H

#include "server/session/session.h"

struct policy_pool {
    struct thread_pool pool;
    struct policy_task *tasks; /* Those that wait or run. */
};

struct policy_task {
    struct work work;
    struct policy_pool *policy_pool;
    struct session *session;
    struct move move;
    struct arena arena;
    const struct policy *policy;
    const struct backend *backend;
    struct fray_battle *battle;
    struct history history;
    uint64_t start;
    atomic_bool stop;
    bool played;
    struct policy_task *prev, *next;
};

/*
 * Unless the policy is quick, the session is busy until the task is over; then its waiters wake,
 * and the first must call policy_task_end(). The caller holds the session. NULL with a problem.
 */
struct policy_task *policy_task_start(struct policy_pool *policy_pool, struct session *session,
                                      const struct move *move, const struct node *policy);
/* Frees it. Returns whether it was played, in which case the session has taken over the result. */
bool policy_task_end(struct policy_task *task);

/* Cuts short those that began at or before that time of the loop. */
void policy_pool_interrupt(struct policy_pool *policy_pool, uint64_t begun_by);

#endif
