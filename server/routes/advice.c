/* Questions about a battle that change nothing: what a policy would do, and a command's odds. */
#include "server/routes/call.h"
#include "server/session/move_task.h"

/* Opens the battle for a seat that it waits for. */
static enum reply open_awaited(struct session_request *request)
{
    enum reply opened = request_open_idle(request);

    if (opened != REPLY_OK)
        return opened;
    const struct fray_battle *battle = request->session->record.battle;

    if (battle->outcome)
        return REFUSE(request->problem, PROBLEM_ENDED, "the battle has ended in %s",
                      outcome_name(battle->outcome));
    if (!request_check_seat(request))
        return REPLY_FAILED;
    if (!(battle->awaited >> request_seat(request) & 1))
        return REFUSE(request->problem, PROBLEM_NOT_AWAITING,
                      "the battle is running; wait until its status is \"awaiting\"");
    return REPLY_OK;
}

static enum reply finish_advice(struct session_request *request, const struct node *body)
{
    struct move_task *task = (struct move_task *)request->task;
    struct writer *answer = &request->call->exchange.answer;

    session_advance(request->session);
    if (task->played)
        write_raw(answer, task->choice.text.bytes, task->choice.text.size);
    else
        task_explain(&task->task, body);
    move_task_free(task);
    request->task = NULL;
    return node_ok(body) ? REPLY_OK : REPLY_FAILED;
}

enum reply advise_seat(struct call *call)
{
    struct session_request *request = call_request(call);

    if (request->task)
        return finish_advice(request, &call->body);
    enum reply opened =
        read_object(&call->body, WORDS("policy")) ? open_awaited(request) : REPLY_FAILED;

    if (opened != REPLY_OK)
        return opened;
    const struct record *record = &request->session->record;
    struct task_pool *pool = request_find_pool(request, record->backend, &record->facts);
    struct move move = { .seat = request_seat(request) };

    request_seed_move(request, &move);
    struct move_task *task = pool ? advice_task_new(request->session, &move, &call->body) : NULL;

    if (!task)
        return REPLY_FAILED;
    request->task = &task->task;
    task_start(&task->task, pool, request->session, &call->waiter);
    return REPLY_WAITING;
}

enum reply show_odds(struct call *call)
{
    struct session_request *request = call_request(call);
    enum reply opened = open_awaited(request);

    if (opened != REPLY_OK)
        return opened;
    const struct record *record = &request->session->record;

    if (!record->backend->odds)
        return REFUSE(request->problem, PROBLEM_UNSUPPORTED,
                      "the odds under a game's own scripts can only be sampled; try the command "
                      "in forks with other seeds");
    return record->backend->odds(&call->exchange.answer, record->battle, &call->body)
               ? REPLY_OK
               : REPLY_FAILED;
}
