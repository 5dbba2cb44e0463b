/* A move: a client's own commands, or a policy's. */
#include "server/routes/call.h"

#include <inttypes.h>
#include <stdlib.h>

/* Streams below this one are the seats' own. */
enum { FIRST_MOVE_STREAM = 16 };

static struct player_facts *player_of(const struct errand *errand)
{
    return &errand->session->record.facts.players[errand->viewpoint];
}

static struct move read_move(const struct node *request)
{
    struct move move = {
        .commands = node_member(request, "commands").json,
        .policy = node_member(request, "policy").json,
        .finish = read_bool_or(MEMBER(request, "finish"), false),
    };

    if (move.commands && (move.policy || move.finish))
        node_fail(MEMBER(request, move.policy ? "policy" : "finish"), PROBLEM_INVALID,
                  "send either commands or a policy, not both");
    else if (move.finish && !move.policy)
        node_fail(MEMBER(request, "policy"), PROBLEM_MISSING_FIELD,
                  "policy is missing; it must name who finishes the battle");
    else if (!move.commands && !move.policy)
        node_fail(MEMBER(request, "commands"), PROBLEM_MISSING_FIELD,
                  "commands is missing; send a list of commands, or a policy");
    return move;
}

static uint64_t digest_of(const struct move *move)
{
    return move->commands ? body_digest(move->commands)
                          : body_digest(move->policy) + 1 + move->finish;
}

static bool check_right(struct errand *errand, const struct move *move)
{
    if (move->policy && errand->for_party)
        return problem_raise(errand->problem, PROBLEM_UNSUPPORTED, "a policy cannot play a party");
    if (move->finish)
        return errand_check_owner(errand, "have a policy finish it");
    return errand->viewpoint != ONLOOKER || !session_is_shared(errand->session) ||
           problem_raise(errand->problem, PROBLEM_FORBIDDEN,
                         "this battle has several seats; send yours as \"Seat-Token: TOKEN\"");
}

static bool check_readiness(const struct errand *errand, const struct move *move)
{
    const struct record *record = &errand->session->record;
    const struct fray_battle *battle = record->battle;

    if (battle->outcome && errand->for_party)
        return problem_raise(errand->problem, PROBLEM_ENDED, "the party's game is over");
    if (battle->outcome)
        return problem_raise(errand->problem, PROBLEM_ENDED, "the battle has ended in %s",
                             outcome_name(battle->outcome));
    if (errand->for_party && *record->facts.link)
        return problem_raise(errand->problem, PROBLEM_CONFLICT,
                             "the party is in a battle; finish or delete that first");
    if (move->finish)
        return true;
    if (!(move->policy ? battle->awaited >> move->seat & 1 : battle->awaited))
        return problem_raise(errand->problem, PROBLEM_NOT_AWAITING,
                             "the battle is running; wait until its status is \"awaiting\"");
    if (player_of(errand)->logged >= record->history.limit)
        return problem_raise(errand->problem, PROBLEM_TOO_LARGE,
                             "the log is full; go on in a fork, which starts a new one");
    return record->facts.pace == 0 || errand->session->clock || errand_check_timers(errand);
}

static int status_of(const struct errand *errand)
{
    const struct session *session = errand->session;
    const struct fray_battle *battle = session->record.battle;

    if (session->record.facts.pace > 0)
        return player_of(errand)->status;
    /* In lock step, the first seat to send must wait for the other. */
    return session_is_shared(session) && !battle->outcome && battle->time == errand->time ? 202
                                                                                          : 200;
}

static void accept_move(struct errand *errand, const struct move *move)
{
    struct session *session = errand->session;
    struct player_facts *player = player_of(errand);

    free(player->answer);
    player->answer = NULL;
    player->seq++;
    player->digest = digest_of(move);
    player->status = session->record.facts.pace > 0 && !move->finish ? 202 : 200;
    player->told_before = player->told;
    errand->accepted = true;
    errand->call->server->traffic.commands++;
    session_change(session);
    session_advance(session);
}

/* Whether the state can change before this client's next command. */
static bool may_move_on(const struct session *session)
{
    const struct record *record = &session->record;

    return record->facts.pace > 0 || record->facts.is_party || session_is_shared(session) ||
           record->battle->game->rules->forfeit;
}

static int answer_move(struct errand *errand)
{
    if (!errand->accepted || !errand_open_idle(errand))
        return 0;
    struct player_facts *player = player_of(errand);
    struct writer *answer = &errand->call->exchange.answer;
    size_t start = errand_write_state(errand, player->told_before);

    if (may_move_on(errand->session)) {
        free(player->answer);
        player->answer = memory_copy(writer_text(answer) + start, answer->size - start + 1);
    }
    player->told = errand->session->record.history.counts[errand->viewpoint];
    player->status = status_of(errand);
    session_change(errand->session);
    return player->status;
}

static int answer_again(const struct errand *errand)
{
    const struct player_facts *player = player_of(errand);

    if (player->answer)
        write_verbatim(&errand->call->exchange.answer, player->answer, strlen(player->answer));
    else
        errand_write_state(errand, player->told_before);
    return player->status;
}

static void submit(struct errand *errand, const struct node *request, const struct move *move)
{
    struct record *record = &errand->session->record;

    if (!record->edition->codec->command(record->battle, move->seat, MEMBER(request, "commands"),
                                         &record->history.sink))
        return;
    session_log_move(errand->session, move, errand->time);
    accept_move(errand, move);
}

static int finish_thought(struct errand *errand)
{
    struct session *session = errand->session;
    struct move move = errand->thought->move;

    if (session->thinking) {
        wait_in(&session->waiters, &errand->call->waiter);
        return 0;
    }
    bool played = thought_end(errand->thought);

    errand->thought = NULL;
    if (played) {
        accept_move(errand, &move);
        return answer_move(errand);
    }
    session_advance(session);
    if (errand_open(errand))
        problem_raise(errand->problem, PROBLEM_BUSY,
                      "the policy ran out of time; give it a smaller budget");
    return 0;
}

static int start_thought(struct errand *errand, const struct node *request, struct move *move)
{
    uint64_t stream = FIRST_MOVE_STREAM + (uint64_t)player_of(errand)->seq;

    move->seed = rng_derive(errand->session->record.facts.seed, stream) & RNG_MAX_SEED;
    errand->thought = thought_start(&errand->call->server->thinkers, errand->session, move,
                                    MEMBER(request, "policy"));
    return errand->thought ? finish_thought(errand) : 0;
}

/* A move in real time counts from the next routine that is not yet due, however late timers are. */
static bool open_up_to_date(struct errand *errand)
{
    if (!errand_open_idle(errand))
        return false;
    if (errand->session->wait != FRAY_WAIT_TIME)
        return true;
    session_advance(errand->session);
    return errand_open_idle(errand);
}

int errand_command(struct errand *errand, const struct node *request)
{
    if (errand->accepted)
        return answer_move(errand);
    if (errand->thought)
        return finish_thought(errand);
    if (!open_up_to_date(errand))
        return 0;
    const struct player_facts *player = player_of(errand);
    struct node seq_field = node_member(request, "seq");
    int64_t seq = seq_field.json ? read_integer(&seq_field, 0, RNG_MAX_SEED) : player->seq;
    struct move move = read_move(request);

    move.seat = errand->viewpoint == ONLOOKER ? 0 : errand->viewpoint;
    if (!node_ok(request) || !check_right(errand, &move))
        return 0;
    if (seq == player->seq - 1 && player->status && player->digest == digest_of(&move))
        return answer_again(errand);
    if (seq != player->seq)
        return node_fail(&seq_field, PROBLEM_STALE, "seq is %" PRId64 " now, not %" PRId64,
                         player->seq, seq);
    if (!check_readiness(errand, &move))
        return 0;
    errand->time = errand->session->record.battle->time;
    if (move.policy)
        return start_thought(errand, request, &move);
    submit(errand, request, &move);
    return answer_move(errand);
}
