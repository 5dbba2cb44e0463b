/* Finding the session that a request is about, and the seat that it speaks for. */
#include "server/routes/call.h"

#include <inttypes.h>

enum { SAVES_AHEAD = 1024 };

static bool refuse_unknown(const struct session_request *request)
{
    return problem_raise(request->problem, PROBLEM_NOT_FOUND,
                         "there is no such %s; it may have been deleted, or have expired",
                         request->for_party ? "party" : "battle");
}

static bool check_presence(const struct session_request *request)
{
    const struct session *session = request->session;
    const struct session_facts *facts = &session->record.facts;
    int64_t kept = (int64_t)session->all->limits->keep_seconds;

    if (session->phase == SESSION_UNDONE)
        return problem_raise(request->problem, PROBLEM_STORAGE,
                             "storage failed; nothing was changed");
    if (session->phase == SESSION_UNLOADED)
        return problem_raise(request->problem, PROBLEM_STORAGE,
                             "it cannot be loaded now; the server's log has the cause");
    if (session->phase == SESSION_DAMAGED)
        return problem_raise(request->problem, PROBLEM_INTERNAL,
                             "what was stored is damaged, and can only be deleted; the server's "
                             "log has the cause");
    if (session->phase == SESSION_MISSING || facts->is_party != request->for_party ||
        (facts->ended && facts->ended + kept < time(NULL)))
        return refuse_unknown(request);
    return true;
}

int request_default_viewpoint(const struct session *session)
{
    uint8_t seats = session->record.battle->seats;

    return seats && !session_is_shared(session) ? lowest_bit(seats) : SPECTATOR;
}

static bool identify(struct session_request *request)
{
    const struct player_facts *players = request->session->record.facts.players;

    request->viewpoint = request_default_viewpoint(request->session);
    request->owns = !session_is_shared(request->session);
    if (request->owns || !request->token)
        return true;
    for (int viewpoint = 0; viewpoint < VIEWPOINTS; viewpoint++) {
        if (secret_matches(players[viewpoint].token, request->token)) {
            request->viewpoint = viewpoint;
            request->owns = viewpoint == SPECTATOR;
            return true;
        }
    }
    return problem_raise(request->problem, PROBLEM_FORBIDDEN,
                         "the seat token is not one of this battle's");
}

static enum reply wait_for_session(struct session_request *request)
{
    wait_in(&request->session->waiters, &request->call->waiter);
    return REPLY_WAITING;
}

/* Frees a party whose battle was deleted as damaged. False while it waits. */
static bool check_link(struct session_request *request)
{
    struct session *party = request->session;

    if (!request->battle)
        request->battle = session_fetch(party->all, party->record.facts.link);
    const struct session *battle = request->battle;

    if (battle->phase == SESSION_LOADING) {
        wait_in(&request->battle->waiters, &request->call->waiter);
        return false;
    }
    if (battle->phase == SESSION_MISSING && !party->withheld &&
        strcmp(battle->record.id, party->record.facts.link) == 0)
        session_free_party(party);
    return true;
}

static bool must_wait(const struct session_request *request)
{
    const struct session *session = request->session;

    return session->phase == SESSION_LOADING ||
           (session->phase == SESSION_READY && session->withheld && !request->withholds &&
            !request->deletes);
}

enum reply request_open(struct session_request *request)
{
    if (!request->session && strlen(request->id) >= ID_SIZE) {
        refuse_unknown(request);
        return REPLY_FAILED;
    }
    if (!request->session)
        request->session = session_fetch(&request->call->service->sessions, request->id);
    if (must_wait(request))
        return wait_for_session(request);
    if (request->session->phase == SESSION_DAMAGED && request->deletes)
        return REPLY_OK;
    if (check_presence(request) && !request->accepted && identify(request))
        request_check_fields(request, request->session->record.version->codec);
    if (request->problem->kind)
        return REPLY_FAILED;
    bool is_linked = request->for_party && *request->session->record.facts.link;

    return !is_linked || check_link(request) ? REPLY_OK : REPLY_WAITING;
}

/* A task ends by itself, but a battle that nobody has to command may step for hours. */
static bool is_overdue(struct session_request *request)
{
    const struct service *service = request->call->service;
    uint64_t now = uv_now(service->loop);

    if (!request->deadline)
        request->deadline = now + service->limits.policy_seconds * MS_PER_SECOND;
    return !request->session->task_stop &&
           (now >= request->deadline || call_is_cut_off(request->call));
}

enum reply request_open_idle(struct session_request *request)
{
    enum reply opened = request_open(request);

    if (opened != REPLY_OK || !session_is_busy(request->session))
        return opened;
    if (!is_overdue(request))
        return wait_for_session(request);
    return request->accepted ? REPLY_OK
                             : REFUSE(request->problem, PROBLEM_BUSY,
                                      "the battle is still playing by itself; try again later");
}

enum reply request_open_as_owner(struct session_request *request, const char *action)
{
    enum reply opened = request_open_idle(request);

    return opened == REPLY_OK && !request_check_owner(request, action) ? REPLY_FAILED : opened;
}

bool request_check_owner(struct session_request *request, const char *action)
{
    return request->owns || request->session->record.battle->outcome ||
           problem_raise(request->problem, PROBLEM_FORBIDDEN,
                         "until this battle ends, it takes the owner's token to %s", action);
}

bool request_check_timers(const struct session_request *request)
{
    const struct sessions *all = &request->call->service->sessions;

    return all->paced < all->limits->paced_battles ||
           problem_raise(request->problem, PROBLEM_BUSY,
                         "%" PRIu64 " battles are on timers already", all->paced);
}

struct task_pool *request_find_pool(const struct session_request *request,
                                    const struct backend *backend,
                                    const struct session_facts *facts)
{
    struct service *service = request->call->service;
    size_t waiting = service->script_tasks.threads.pending;

    if (!backend->blocks)
        return &service->policy_tasks;
    if (facts->uploaded && !service->run_uploaded_scripts)
        problem_raise(
            request->problem, PROBLEM_FORBIDDEN,
            UPLOADED_SCRIPTS_REFUSAL
            "; to play a new battle by the stock rules instead, send \"backend\": \"native\"");
    else if (waiting >= service->limits.scripted_battles)
        problem_raise(request->problem, PROBLEM_BUSY,
                      "%zu scripted battles play or wait for a worker already", waiting);
    return request->problem->kind ? NULL : &service->script_tasks;
}

void request_withhold(struct session_request *request)
{
    session_withhold(request->session);
    request->withholds = true;
}

void request_close(struct session_request *request)
{
    struct session *session = request->session;

    json_decref(request->setup);
    request->setup = NULL;
    if (!session)
        return;
    if (request->withholds)
        session_publish(session);
    session_save_events(session);
    /* What an answer shows must not be undone afterwards, nor may clients outrun the store. */
    if ((session->saves && session->all->store->durable) || session->all->saves > SAVES_AHEAD)
        request->call->must_commit = true;
    session_use(session);
    session_release(session);
    session_release(request->battle);
    request->session = request->battle = NULL;
    request->withholds = false;
}
