#include "server/session/task.h"

#include <stdio.h>
#include <utlist.h>

static void run_task(struct work *work)
{
    struct session_task *task = (struct session_task *)work;

    if (!task->stop)
        task->run(task);
}

static void finish_task(struct work *work)
{
    struct session_task *task = (struct session_task *)work;
    struct session *session = task->session;

    DL_DELETE(task->pool->tasks, task);
    if (session)
        session_hold(session)->task_stop = NULL;
    task->owner->resume(task->owner);
    if (session && !session_is_busy(session))
        wake_all(&session->waiters);
    session_release(session);
}

void task_start(struct session_task *task, struct task_pool *pool, struct session *session,
                struct waiter *owner)
{
    task->work = (struct work){ .run = run_task, .done = finish_task };
    task->pool = pool;
    task->session = session;
    task->owner = owner;
    task->start = uv_now(pool->threads.finish.loop);
    if (session)
        session->task_stop = &task->stop;
    DL_APPEND(pool->tasks, task);
    thread_pool_add(&pool->threads, &task->work);
}

void task_explain(const struct session_task *task, const struct node *body)
{
    const struct problem *own = &task->problem;
    struct problem place = { 0 };
    struct node here = *body;
    char pointer[2 * sizeof own->pointer];

    if (task->stop || !own->kind) {
        problem_raise(body->problem, PROBLEM_BUSY,
                      "this took longer than the limit policy_seconds allows; if a policy ran out "
                      "of time, give it a smaller budget");
        return;
    }
    here.problem = &place;
    if (!*own->file)
        node_fail(&here, own->kind, "here");
    snprintf(pointer, sizeof pointer, "%s%s", place.pointer, own->pointer);
    problem_raise_at(body->problem, own->kind, own->file, pointer, own->detail);
}

void task_pool_interrupt(struct task_pool *pool, uint64_t begun_by)
{
    struct session_task *task = NULL;

    DL_FOREACH(pool->tasks, task) {
        if (task->start <= begun_by)
            task->stop = true;
    }
}
