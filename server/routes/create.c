/* New sessions: from a set-up, from a stored party, or by a fork. */
#include "server/routes/call.h"

#include <inttypes.h>
#include <stdio.h>

#define SLOWEST_PACE 100

static void read_seed(const struct node *body, struct session_facts *facts)
{
    struct node seed = node_member(body, "seed");

    facts->secret = !seed.json;
    facts->seed = seed.json ? (uint64_t)read_integer(&seed, 0, RNG_MAX_SEED) : secret_seed();
}

static void read_pace(const struct node *body, struct session_facts *facts)
{
    facts->pace =
        read_number_or(MEMBER(body, "pace"), 0, facts->is_party ? 0 : SLOWEST_PACE, facts->pace);
}

static bool check_room(const struct session_request *request, const struct session_facts *facts)
{
    const struct sessions *all = &request->call->service->sessions;

    if (all->open >= all->limits->battles)
        problem_raise(request->problem, PROBLEM_BUSY,
                      "%" PRIu64 " battles and parties are open; finish or delete some", all->open);
    return !request->problem->kind && (facts->pace == 0 || request_check_timers(request));
}

static struct session *open_session(const struct session_request *request,
                                    struct game_version *version, struct fray_battle *battle,
                                    const struct session_facts *facts)
{
    struct session *session =
        session_new(&request->call->service->sessions, version, battle, facts);

    if (!facts->is_party)
        log_begin(&session->record.log, version->game, facts->game, version->hash);
    return session;
}

static void write_tokens(struct writer *writer, const struct player_facts *players)
{
    write_open(writer, '{');
    write_open(write_key(writer, "seats"), '[');
    for (int seat = 0; seat < SEAT_LIMIT; seat++)
        write_text(writer, players[seat].token);
    write_close(writer, ']');
    write_text(write_key(writer, "owner"), players[SPECTATOR].token);
    write_close(writer, '}');
}

static enum reply answer_creation(struct session_request *request)
{
    enum reply opened = request_open_idle(request);

    if (opened != REPLY_OK)
        return opened;
    struct record *record = &request->session->record;
    struct writer *answer = &request->call->exchange.answer;

    write_open(answer, '{');
    request_write_members(request, answer, 0);
    if (session_is_shared(request->session))
        write_tokens(write_key(answer, "tokens"), record->facts.players);
    write_close(answer, '}');
    record->facts.players[request->viewpoint].told = record->history.counts[request->viewpoint];
    session_change(request->session);
    return REPLY_CREATED;
}

/* From here on the request is about the new session, as its owner. */
static enum reply adopt(struct session_request *request, struct session *session)
{
    request_close(request);
    request->session = session;
    request->for_party = session->record.facts.is_party;
    request->viewpoint = request_default_viewpoint(session);
    request->owns = request->accepted = true;
    session_advance(session);
    return answer_creation(request);
}

/* Opens the party that a set-up names, once it can fight. */
static enum reply open_party(struct session_request *request, const struct node *setup)
{
    struct node id = node_member(setup, "party_id");

    if (request->call->route->traits & ROUTE_PARTY)
        node_fail(&id, PROBLEM_INVALID, "to copy a party, fork it");
    request->id = read_text(&id);
    request->for_party = true;
    enum reply opened = node_ok(setup) ? request_open_idle(request) : REPLY_FAILED;

    if (opened != REPLY_OK)
        return opened;
    const struct record *party = &request->session->record;

    if (strcmp(read_text_or(MEMBER(setup, "game"), party->facts.game), party->facts.game) != 0)
        node_fail(MEMBER(setup, "game"), PROBLEM_INVALID, "the party is of the game \"%s\"",
                  party->facts.game);
    else if (*party->facts.link)
        node_fail(&id, PROBLEM_CONFLICT,
                  "the party is in a battle already; its battle_id says which");
    else if (party->battle->outcome)
        node_fail(&id, PROBLEM_ENDED, "the party's game is over");
    return node_ok(setup) && party->backend->can_fight(party->battle, setup->problem)
               ? REPLY_OK
               : REPLY_FAILED;
}

/* That of the party, if one is open. Fills in the game's name. NULL with a problem. */
static struct game_version *find_version(struct session_request *request, const struct node *setup,
                                         struct session_facts *facts)
{
    if (request->session) {
        memcpy(facts->game, request->session->record.facts.game, GAME_NAME_SIZE);
        return request->session->record.version;
    }
    const struct listing *listing =
        catalog_read(&request->call->service->catalog, MEMBER(setup, "game"));

    if (!listing || !request_check_fields(request, listing->version->codec))
        return NULL;
    if (facts->is_party && !listing->version->codec->parties)
        node_fail(MEMBER(setup, "game"), PROBLEM_UNSUPPORTED, "the ruleset %s has no parties",
                  listing->version->game->rules->name);
    memcpy(facts->game, listing->name, GAME_NAME_SIZE);
    return listing->version;
}

static enum reply start_from_setup(struct session_request *request, const struct node *body)
{
    struct session_facts facts = { .is_party = request->call->route->traits & ROUTE_PARTY };
    struct game_version *version = find_version(request, body, &facts);
    struct session *party = request->session;
    const struct backend *backend = &native_backend;

    read_seed(body, &facts);
    read_pace(body, &facts);
    if (!version || !check_room(request, &facts))
        return REPLY_FAILED;
    struct setup_context context = {
        .real_time = facts.pace > 0,
        .is_party = facts.is_party,
        .party = party ? party->record.battle : NULL,
    };
    struct fray_battle *battle = backend->start(version->game, body, &context, facts.seed);

    if (!battle)
        return REPLY_FAILED;
    struct session *session = open_session(request, version, battle, &facts);

    if (!facts.is_party)
        log_setup(&session->record.log, backend, body->json, facts.seed, context.party);
    if (party)
        session_attach_party(session, party);
    return adopt(request, session);
}

enum reply request_create(struct session_request *request, const struct node *setup)
{
    if (request->accepted)
        return answer_creation(request);
    if (!read_object(setup, NULL))
        return REPLY_FAILED;
    enum reply opened = MEMBER(setup, "party_id")->json ? open_party(request, setup) : REPLY_OK;

    return opened == REPLY_OK ? start_from_setup(request, setup) : opened;
}

/* A fork is tied to no party, and has tokens, events and a log of its own. */
static enum reply start_from_parent(struct session_request *request, const struct node *body)
{
    const struct record *parent = &request->session->record;
    struct session_facts facts = {
        .is_party = parent->facts.is_party,
        .seed = parent->facts.seed,
        .pace = parent->facts.pace,
    };
    /* With the parent's own rolls, a fork would foretell them. */
    bool reseeded = MEMBER(body, "seed")->json || (parent->facts.secret && !parent->facts.ended);

    read_object(body, WORDS("seed", "pace"));
    if (reseeded)
        read_seed(body, &facts);
    read_pace(body, &facts);
    if (!check_room(request, &facts))
        return REPLY_FAILED;
    memcpy(facts.game, parent->facts.game, GAME_NAME_SIZE);
    for (int i = 0; i < VIEWPOINTS; i++)
        facts.players[i].seq = parent->facts.players[i].seq;
    struct fray_battle *battle = parent->backend->fork(parent->battle);
    struct session *session = open_session(request, parent->version, battle, &facts);

    if (reseeded)
        parent->backend->reseed(battle, facts.seed);
    battle->real_time &= facts.pace > 0;
    if (!facts.is_party)
        log_fork(&session->record.log, parent->backend, battle);
    return adopt(request, session);
}

enum reply request_fork(struct session_request *request, const struct node *body)
{
    if (request->accepted)
        return answer_creation(request);
    enum reply opened = request_open_as_owner(request, "fork it");

    return opened == REPLY_OK ? start_from_parent(request, body) : opened;
}
