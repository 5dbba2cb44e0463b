#include "server/session/move_task.h"

#include "proto/policies.h"
#include "server/base/secrets.h"

#include <stdlib.h>

static void run_move(struct session_task *base)
{
    struct move_task *task = (struct move_task *)base;
    const struct backend *backend = task->backend;
    struct node body = node_root(task->body, NULL, &base->problem);
    struct sink *sink = &task->history.sink;

    if (task->policy)
        task->played = backend->play(task->battle, &task->move, task->policy, &task->choice, sink,
                                     &base->stop, &base->problem);
    else
        task->played = backend->submit(task->battle, task->move.seat, MEMBER(&body, "commands"),
                                       sink, &base->stop);
}

/* The lines of a policy are a client's own rules, which may hold any amount of script. */
bool move_task_is_quick(const struct move_task *task)
{
    return !task->backend->blocks && !task->move.finish && !task->policy->looks_ahead &&
           !task->policy->line_count;
}

struct move_task *move_task_new(const struct session *session, const struct move *move,
                                const struct node *body)
{
    const struct record *record = &session->record;
    struct move_task *task = memory_new(1, sizeof *task);
    struct node policy = node_member(body, "policy");

    task->task.run = run_move;
    task->move = *move;
    task->body = body->json;
    task->backend = record->backend;
    if (!move->commands)
        task->policy = read_policy(record->battle->game, &policy, &task->arena);
    if (task->policy && !move_task_is_quick(task) && !move->finish && session_is_shared(session) &&
        record->battle->real_time)
        node_fail(&policy, PROBLEM_UNSUPPORTED,
                  "this policy would keep the other seat waiting in a battle in real time");
    if (!node_ok(body)) {
        move_task_free(task);
        return NULL;
    }
    task->battle = task->backend->fork(record->battle);
    history_open(&task->history, record->history.limit);
    return task;
}

static void run_advice(struct session_task *base)
{
    struct move_task *task = (struct move_task *)base;

    task->played = task->backend->advise(&task->choice.text, task->battle, &task->move,
                                         task->policy, &base->problem);
}

struct move_task *advice_task_new(const struct session *session, const struct move *move,
                                  const struct node *body)
{
    struct move_task *task = move_task_new(session, move, body);

    if (!task)
        return NULL;
    task->task.run = run_advice;
    /* A policy that draws from the battle's generator would give a hint of the next rolls. */
    if (session->record.facts.secret)
        task->backend->reseed(task->battle, secret_seed());
    return task;
}

void move_task_apply(struct move_task *task, struct session *session)
{
    struct fray_battle *before = session->record.battle;

    session_log_move(session, &task->move, before->time);
    session->record.battle = task->battle;
    task->battle = before;
    history_append(&session->record.history, &task->history);
}

void move_task_free(struct move_task *task)
{
    task->backend->release(task->battle);
    free(task->choice.text.bytes);
    history_close(&task->history);
    arena_release(&task->arena);
    free(task);
}
