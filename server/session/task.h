/* Work for a session that would hold up the loop, such as a search or a call to a worker. */
#ifndef SERVER_SESSION_TASK_H
#define SERVER_SESSION_TASK_H

#include "server/session/session.h"

struct task_pool {
    struct thread_pool threads;
    struct session_task *tasks; /* Those that wait or run. */
};

/* The first member of each kind of task. Set `run`, and zero the rest. */
struct session_task {
    struct work work;
    void (*run)(struct session_task *task);
    atomic_bool stop;
    struct problem problem; /* Its pointer starts at the body of the request. */

    struct task_pool *pool;
    struct session *session;
    struct waiter *owner;
    uint64_t start;
    struct session_task *prev, *next;
};

/*
 * The session, which may be NULL and which the caller holds, is busy until the task has run. Then
 * `owner` is resumed, before anyone else who waits for the session, and must advance it.
 */
void task_start(struct session_task *task, struct task_pool *pool, struct session *session,
                struct waiter *owner);

/* Raises at `body` why the task came to nothing: its own problem, or that it ran out of time. */
void task_explain(const struct session_task *task, const struct node *body);

/* Cuts short those that began at or before that time of the loop. */
void task_pool_interrupt(struct task_pool *pool, uint64_t begun_by);

#endif
