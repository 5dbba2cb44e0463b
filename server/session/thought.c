#include "server/session/thought.h"

#include "proto/policies.h"

#include <stdlib.h>
#include <utlist.h>

static void think(struct work *work)
{
    struct thought *thought = (struct thought *)work;

    thought->played = !thought->stop && move_play(&thought->move, thought->policy, thought->battle,
                                                  &thought->history.sink, &thought->stop);
}

static void finish_thinking(struct work *work)
{
    struct thought *thought = (struct thought *)work;
    struct session *session = session_hold(thought->session);

    DL_DELETE(thought->thinkers->thoughts, thought);
    session->thinking = false;
    wake_all(&session->waiters);
    session_release(session);
}

/* A policy that looks ahead needs room to do it in; any other makes one move in microseconds. */
static bool is_quick(const struct thought *thought)
{
    return !thought->move.finish && !thought->policy->scratch_size;
}

struct thought *thought_start(struct thinkers *thinkers, struct session *session,
                              const struct move *move, const struct node *policy)
{
    struct thought *thought = memory_new(1, sizeof *thought);

    thought->work = (struct work){ .run = think, .done = finish_thinking };
    thought->thinkers = thinkers;
    thought->session = session;
    thought->move = *move;
    thought->policy = read_policy(session->record.battle->game, policy, &thought->arena);
    if (thought->policy && !is_quick(thought) && !move->finish && session_is_shared(session) &&
        session->record.battle->real_time)
        node_fail(policy, PROBLEM_UNSUPPORTED,
                  "this policy would keep the other seat waiting in a battle in real time");
    if (!node_ok(policy)) {
        thought_end(thought);
        return NULL;
    }
    thought->battle = fray_battle_fork(session->record.battle);
    history_open(&thought->history, session->record.history.limit);
    if (is_quick(thought)) {
        think(&thought->work);
        return thought;
    }
    session->thinking = true;
    thought->start = uv_now(session->all->loop);
    DL_APPEND(thinkers->thoughts, thought);
    worker_add(&thinkers->worker, &thought->work);
    return thought;
}

bool thought_end(struct thought *thought)
{
    struct session *session = thought->session;
    struct fray_battle *battle = session->record.battle;
    bool played = thought->played && !session_is_gone(session);

    if (played) {
        session_log_move(session, &thought->move, battle->time);
        memcpy(battle, thought->battle, battle->size);
        history_append(&session->record.history, &thought->history);
    }
    fray_battle_free(thought->battle);
    history_close(&thought->history);
    arena_release(&thought->arena);
    free(thought);
    return played;
}

void thinkers_interrupt(struct thinkers *thinkers, uint64_t begun_by)
{
    struct thought *thought = NULL;

    DL_FOREACH(thinkers->thoughts, thought) {
        if (thought->start <= begun_by)
            thought->stop = true;
    }
}
