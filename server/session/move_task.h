/* A move that is made on a fork of the battle, so that the loop need not wait for it. */
#ifndef SERVER_SESSION_MOVE_TASK_H
#define SERVER_SESSION_MOVE_TASK_H

#include "server/session/task.h"

struct move_task {
    struct session_task task;
    struct move move;
    struct arena arena;
    const struct policy *policy; /* NULL for a client's own commands. */
    json_t *body;                /* Of the request. */
    const struct backend *backend;
    struct fray_battle *battle;
    struct history history;
    struct choice choice; /* For advice, its `text` is the whole answer. */
    bool played;
};

/* Run it with task_start(), or directly if it is quick. NULL with a problem. */
struct move_task *move_task_new(const struct session *session, const struct move *move,
                                const struct node *body);
/* One that only asks what the policy would do. */
struct move_task *advice_task_new(const struct session *session, const struct move *move,
                                  const struct node *body);
bool move_task_is_quick(const struct move_task *task);
/* Makes the session take over a move that was played. */
void move_task_apply(struct move_task *task, struct session *session);
void move_task_free(struct move_task *task);

#endif
