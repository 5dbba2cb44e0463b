#include "server/session/policy_task.h"

#include "proto/policies.h"

#include <stdlib.h>
#include <utlist.h>

static void run_policy(struct work *work)
{
    struct policy_task *task = (struct policy_task *)work;

    task->played = !task->stop && task->backend->play(task->battle, &task->move, task->policy,
                                                      &task->history.sink, &task->stop);
}

static void finish_policy(struct work *work)
{
    struct policy_task *task = (struct policy_task *)work;
    struct session *session = session_hold(task->session);

    DL_DELETE(task->policy_pool->tasks, task);
    session->has_task = false;
    wake_all(&session->waiters);
    session_release(session);
}

/* A policy that looks ahead needs room to do it in; any other makes one move in microseconds. */
static bool is_quick(const struct policy_task *task)
{
    return !task->move.finish && !task->policy->scratch_size;
}

struct policy_task *policy_task_start(struct policy_pool *policy_pool, struct session *session,
                                      const struct move *move, const struct node *policy)
{
    struct policy_task *task = memory_new(1, sizeof *task);

    task->work = (struct work){ .run = run_policy, .done = finish_policy };
    task->policy_pool = policy_pool;
    task->session = session;
    task->backend = session->record.backend;
    task->move = *move;
    task->policy = read_policy(session->record.battle->game, policy, &task->arena);
    if (task->policy && !is_quick(task) && !move->finish && session_is_shared(session) &&
        session->record.battle->real_time)
        node_fail(policy, PROBLEM_UNSUPPORTED,
                  "this policy would keep the other seat waiting in a battle in real time");
    if (!node_ok(policy)) {
        policy_task_end(task);
        return NULL;
    }
    task->battle = task->backend->fork(session->record.battle);
    history_open(&task->history, session->record.history.limit);
    if (is_quick(task)) {
        run_policy(&task->work);
        return task;
    }
    session->has_task = true;
    task->start = uv_now(session->all->loop);
    DL_APPEND(policy_pool->tasks, task);
    thread_pool_add(&policy_pool->pool, &task->work);
    return task;
}

bool policy_task_end(struct policy_task *task)
{
    struct session *session = task->session;
    struct fray_battle *battle = session->record.battle;
    bool played = task->played && !session_is_gone(session);

    if (played) {
        session_log_move(session, &task->move, battle->time);
        session->record.battle = task->battle;
        task->battle = battle;
        history_append(&session->record.history, &task->history);
    }
    task->backend->release(task->battle);
    history_close(&task->history);
    arena_release(&task->arena);
    free(task);
    return played;
}

void policy_pool_interrupt(struct policy_pool *policy_pool, uint64_t begun_by)
{
    struct policy_task *task = NULL;

    DL_FOREACH(policy_pool->tasks, task) {
        if (task->start <= begun_by)
            task->stop = true;
    }
}
