/* A move: a client's own commands, or a policy's. */
#include "server/base/digest.h"
#include "server/routes/call.h"
#include "server/session/move_task.h"

#include <inttypes.h>
#include <stdlib.h>

/* Streams below this one are the seats' own. */
enum { FIRST_MOVE_STREAM = 16 };

static struct player_facts *player_of(const struct session_request *request)
{
    return &request->session->record.facts.players[request->viewpoint];
}

static struct move read_move(const struct node *body)
{
    struct move move = {
        .commands = node_member(body, "commands").json,
        .policy = node_member(body, "policy").json,
        .finish = read_bool_or(MEMBER(body, "finish"), false),
    };

    if (move.commands && (move.policy || move.finish))
        node_fail(MEMBER(body, move.policy ? "policy" : "finish"), PROBLEM_INVALID,
                  "send either commands or a policy, not both");
    else if (move.finish && !move.policy)
        node_fail(MEMBER(body, "policy"), PROBLEM_MISSING_FIELD,
                  "policy is missing; it must name who finishes the battle");
    else if (!move.commands && !move.policy)
        node_fail(MEMBER(body, "commands"), PROBLEM_MISSING_FIELD,
                  "commands is missing; send a list of commands, or a policy");
    return move;
}

static uint64_t digest_of(const struct move *move)
{
    return move->commands ? digest_json(move->commands)
                          : digest_json(move->policy) + 1 + move->finish;
}

int request_seat(const struct session_request *request)
{
    return request->viewpoint == SPECTATOR ? 0 : request->viewpoint;
}

bool request_check_seat(const struct session_request *request)
{
    return request->viewpoint != SPECTATOR || !session_is_shared(request->session) ||
           problem_raise(request->problem, PROBLEM_FORBIDDEN,
                         "this battle has several seats; send yours as \"Seat-Token: TOKEN\"");
}

void request_seed_move(const struct session_request *request, struct move *move)
{
    const struct player_facts *player = player_of(request);
    uint64_t seed = request->session->record.facts.seed;

    move->seed = seed;
    if (!move->finish)
        move->generator = player->generator;
    else if (player->seq)
        move->seed = rng_derive(seed, FIRST_MOVE_STREAM + (uint64_t)player->seq);
}

static bool check_right(struct session_request *request, const struct move *move)
{
    if (move->policy && request->for_party)
        return problem_raise(request->problem, PROBLEM_UNSUPPORTED, "a policy cannot play a party");
    if (move->finish)
        return request_check_owner(request, "have a policy finish it");
    return request_check_seat(request);
}

static bool check_readiness(const struct session_request *request, const struct move *move)
{
    const struct record *record = &request->session->record;
    const struct fray_battle *battle = record->battle;

    if (battle->outcome && request->for_party)
        return problem_raise(request->problem, PROBLEM_ENDED, "the party's game is over");
    if (battle->outcome)
        return problem_raise(request->problem, PROBLEM_ENDED, "the battle has ended in %s",
                             outcome_name(battle->outcome));
    if (request->for_party && *record->facts.link)
        return problem_raise(request->problem, PROBLEM_CONFLICT,
                             "the party is in a battle; finish or delete that first");
    if (move->finish)
        return true;
    if (!(move->policy ? battle->awaited >> move->seat & 1 : battle->awaited))
        return problem_raise(request->problem, PROBLEM_NOT_AWAITING,
                             "the battle is running; wait until its status is \"awaiting\"");
    if (player_of(request)->logged >= record->history.limit)
        return problem_raise(request->problem, PROBLEM_TOO_LARGE,
                             "the log is full; go on in a fork, which starts a new one");
    return record->facts.pace == 0 || request->session->clock || request_check_timers(request);
}

static int status_of(const struct session_request *request)
{
    const struct session *session = request->session;
    const struct fray_battle *battle = session->record.battle;

    if (session->record.facts.pace > 0)
        return player_of(request)->status;
    if (session_is_busy(session))
        return 202;
    /* In lock step, the first seat to send must wait for the other. */
    return session_is_shared(session) && !battle->outcome && battle->time == request->time ? 202
                                                                                           : 200;
}

static void accept_move(struct session_request *request, const struct move *move,
                        struct choice *choice)
{
    struct session *session = request->session;
    struct player_facts *player = player_of(request);

    free(player->answer);
    free(player->chosen);
    player->answer = player->chosen = NULL;
    if (choice && choice->text.size) {
        player->chosen = memory_copy(writer_text(&choice->text), choice->text.size + 1);
        player->generator = choice->generator;
    }
    player->seq++;
    player->digest = digest_of(move);
    player->status = session->record.facts.pace > 0 && !move->finish ? 202 : 200;
    player->told_before = player->told;
    request->accepted = true;
    request->call->service->traffic.commands++;
    session_change(session);
    session_advance(session);
}

/* Whether the state can change before this client's next command. */
static bool may_move_on(const struct session *session)
{
    const struct record *record = &session->record;

    return record->facts.pace > 0 || record->facts.is_party || session_is_shared(session) ||
           record->battle->game->rules->forfeit || session_is_busy(session);
}

static enum reply answer_move(struct session_request *request)
{
    enum reply opened = request_open_idle(request);

    if (opened != REPLY_OK)
        return opened;
    struct player_facts *player = player_of(request);
    struct writer *answer = &request->call->exchange.answer;
    size_t start = request_write_state(request, player->told_before);

    if (may_move_on(request->session)) {
        free(player->answer);
        player->answer = memory_copy(writer_text(answer) + start, answer->size - start + 1);
    }
    player->told = request->session->record.history.counts[request->viewpoint];
    player->status = status_of(request);
    session_change(request->session);
    return (enum reply)player->status;
}

static enum reply answer_again(const struct session_request *request)
{
    const struct player_facts *player = player_of(request);

    if (player->answer)
        write_verbatim(&request->call->exchange.answer, player->answer, strlen(player->answer));
    else
        request_write_state(request, player->told_before);
    return (enum reply)player->status;
}

static enum reply submit(struct session_request *request, const struct node *body,
                         const struct move *move)
{
    struct record *record = &request->session->record;

    request_withhold(request);
    if (!record->backend->submit(record->battle, move->seat, MEMBER(body, "commands"),
                                 &record->history.sink, NULL))
        return REPLY_FAILED;
    session_log_move(request->session, move, request->time);
    accept_move(request, move, NULL);
    return answer_move(request);
}

static enum reply finish_task(struct session_request *request, const struct node *body)
{
    struct move_task *task = (struct move_task *)request->task;
    struct session *session = request->session;
    bool played = task->played && !session_is_gone(session);

    if (played) {
        request_withhold(request);
        move_task_apply(task, session);
        accept_move(request, &task->move, &task->choice);
    } else {
        session_advance(session);
        if (request_open(request) == REPLY_OK)
            task_explain(&task->task, body);
    }
    move_task_free(task);
    request->task = NULL;
    return played ? answer_move(request) : REPLY_FAILED;
}

static enum reply start_task(struct session_request *request, const struct node *body,
                             struct move *move)
{
    const struct record *record = &request->session->record;
    struct task_pool *pool = request_find_pool(request, record->backend, &record->facts);

    request_seed_move(request, move);
    struct move_task *task = pool ? move_task_new(request->session, move, body) : NULL;

    if (!task)
        return REPLY_FAILED;
    request->task = &task->task;
    if (move_task_is_quick(task)) {
        task->task.run(&task->task);
        return finish_task(request, body);
    }
    task_start(&task->task, pool, request->session, &request->call->waiter);
    return REPLY_WAITING;
}

/* A move in real time counts from the next routine that is not yet due, however late timers are. */
static enum reply open_up_to_date(struct session_request *request)
{
    enum reply opened = request_open_idle(request);

    if (opened != REPLY_OK || request->session->wait != FRAY_WAIT_TIME)
        return opened;
    session_advance(request->session);
    return request_open_idle(request);
}

enum reply request_command(struct session_request *request, const struct node *body)
{
    if (request->accepted)
        return answer_move(request);
    if (request->task)
        return finish_task(request, body);
    enum reply opened = open_up_to_date(request);

    if (opened != REPLY_OK)
        return opened;
    const struct player_facts *player = player_of(request);
    struct node seq_field = node_member(body, "seq");
    int64_t seq = seq_field.json ? read_integer(&seq_field, 0, RNG_MAX_SEED) : player->seq;
    struct move move = read_move(body);

    move.seat = request_seat(request);
    if (!node_ok(body) || !check_right(request, &move))
        return REPLY_FAILED;
    if (seq == player->seq - 1 && player->status && player->digest == digest_of(&move))
        return answer_again(request);
    if (seq != player->seq)
        node_fail(&seq_field, PROBLEM_STALE, "seq is %" PRId64 " now, not %" PRId64, player->seq,
                  seq);
    if (!node_ok(body) || !check_readiness(request, &move))
        return REPLY_FAILED;
    request->time = request->session->record.battle->time;
    if (move.policy || request->session->record.backend->blocks)
        return start_task(request, body, &move);
    return submit(request, body, &move);
}
