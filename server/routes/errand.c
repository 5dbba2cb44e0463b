/* Finding the session that a request is about, and the seat that it speaks for. */
#include "server/routes/call.h"

#include <inttypes.h>

enum { SAVES_AHEAD = 1024 };

static bool refuse_unknown(const struct errand *errand)
{
    return problem_raise(errand->problem, PROBLEM_NOT_FOUND,
                         "there is no such %s; it may have been deleted, or have expired",
                         errand->for_party ? "party" : "battle");
}

static bool check_presence(const struct errand *errand)
{
    const struct session *session = errand->session;
    const struct session_facts *facts = &session->record.facts;
    int64_t kept = (int64_t)session->all->limits->keep_seconds;

    if (session->phase == SESSION_UNDONE)
        return problem_raise(errand->problem, PROBLEM_STORAGE,
                             "storage failed; nothing was changed");
    if (session->phase == SESSION_UNREADABLE)
        return problem_raise(errand->problem, PROBLEM_INTERNAL,
                             "what was stored cannot be read; the server's log has the cause");
    if (session->phase == SESSION_MISSING || facts->is_party != errand->for_party ||
        (facts->ended && facts->ended + kept < time(NULL)))
        return refuse_unknown(errand);
    return true;
}

int errand_default_viewpoint(const struct session *session)
{
    uint8_t seats = session->record.battle->seats;

    return seats && !session_is_shared(session) ? __builtin_ctz(seats) : ONLOOKER;
}

static bool identify(struct errand *errand)
{
    const struct player_facts *players = errand->session->record.facts.players;

    errand->viewpoint = errand_default_viewpoint(errand->session);
    errand->owns = !session_is_shared(errand->session);
    if (errand->owns || !errand->token)
        return true;
    for (int viewpoint = 0; viewpoint < VIEWPOINTS; viewpoint++) {
        if (secret_matches(players[viewpoint].token, errand->token)) {
            errand->viewpoint = viewpoint;
            errand->owns = viewpoint == ONLOOKER;
            return true;
        }
    }
    return problem_raise(errand->problem, PROBLEM_FORBIDDEN,
                         "the seat token is not one of this battle's");
}

static bool wait_for_session(struct errand *errand)
{
    wait_in(&errand->session->waiters, &errand->call->waiter);
    return false;
}

bool errand_open(struct errand *errand)
{
    if (!errand->session && strlen(errand->id) >= ID_SIZE)
        return refuse_unknown(errand);
    if (!errand->session)
        errand->session = session_fetch(&errand->call->server->sessions, errand->id);
    if (errand->session->phase == SESSION_LOADING)
        return wait_for_session(errand);
    if (errand->accepted)
        return check_presence(errand);
    return check_presence(errand) && identify(errand) &&
           errand_check_fields(errand, errand->session->record.edition->codec);
}

bool errand_open_idle(struct errand *errand)
{
    return errand_open(errand) && (!session_is_busy(errand->session) || wait_for_session(errand));
}

bool errand_check_owner(struct errand *errand, const char *deed)
{
    return errand->owns || errand->session->record.battle->outcome ||
           problem_raise(errand->problem, PROBLEM_FORBIDDEN,
                         "until this battle ends, it takes the owner's token to %s", deed);
}

bool errand_check_timers(const struct errand *errand)
{
    const struct sessions *all = &errand->call->server->sessions;

    return all->paced < all->limits->paced_battles ||
           problem_raise(errand->problem, PROBLEM_BUSY, "%" PRIu64 " battles are on timers already",
                         all->paced);
}

void errand_close(struct errand *errand)
{
    struct session *session = errand->session;

    if (!session)
        return;
    /* What an answer shows must not be undone afterwards, nor may clients outrun the store. */
    if ((session->saves && session->all->store->durable) || session->all->saves > SAVES_AHEAD)
        errand->call->must_commit = true;
    session_use(session);
    session_release(session);
    errand->session = NULL;
}
