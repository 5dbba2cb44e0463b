/* New sessions: from a set-up, from a stored party, or by a fork. */
#include "proto/study/variant.h"
#include "server/routes/call.h"

#include <inttypes.h>
#include <stdlib.h>

/* A session that is about to be. Loading a variant and a start that blocks are tasks. */
struct creation {
    struct session_facts facts;
    struct game_version *version;
    const struct backend *backend;
    struct setup_context context;
    json_t *setup; /* Of a variant, in place of the client's. */
    struct fray_battle *battle;
};

struct start_task {
    struct session_task task;
    struct creation creation; /* It holds the version, and owns the set-up. */
    json_t *body;
};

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
                                    const struct creation *creation)
{
    const struct game_version *version = creation->version;
    const struct game_version *stored = version_stored(version);
    struct session *session = session_new(&request->call->service->sessions, creation->version,
                                          creation->backend, creation->battle, &creation->facts);

    if (!creation->facts.is_party)
        log_begin(&session->record.log, creation->backend, version->game, creation->facts.game,
                  stored->hash,
                  creation->backend == &native_backend ? stored->data_hash
                                                       : stored->scripted_data_hash,
                  version->edits);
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

    if (request->quiet)
        return REPLY_CREATED;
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
    request->owns = request->accepted = request->withholds = true;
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

static void follow_party(struct creation *creation, const struct record *party,
                         const struct node *setup)
{
    memcpy(creation->facts.game, party->facts.game, GAME_NAME_SIZE);
    creation->facts.uploaded = party->facts.uploaded;
    creation->version = party->version;
    creation->context.party = party->battle;
    if (version_backend(party->version, MEMBER(setup, "backend"), party->backend) != party->backend)
        node_fail(MEMBER(setup, "backend"), PROBLEM_INVALID, "the party is on the %s back end",
                  party->backend->name);
}

static void find_game(struct creation *creation, const struct session_request *request,
                      const struct node *setup)
{
    const struct listing *listing =
        catalog_read(&request->call->service->catalog, MEMBER(setup, "game"));

    if (!listing || !request_check_fields(request, listing->version->codec))
        return;
    if (creation->facts.is_party && !listing->version->codec->parties)
        node_fail(MEMBER(setup, "game"), PROBLEM_UNSUPPORTED, "the ruleset %s has no parties",
                  listing->version->game->rules->name);
    memcpy(creation->facts.game, listing->name, GAME_NAME_SIZE);
    creation->facts.uploaded = listing->uploaded;
    creation->version = listing->version;
}

static void start_battle(struct creation *creation, const struct node *body,
                         const atomic_bool *stop)
{
    struct node setup = *body;

    if (creation->setup)
        setup.json = creation->setup;
    creation->battle = creation->backend->start(creation->backend, creation->version->game, &setup,
                                                &creation->context, creation->facts.seed, stop);
}

static enum reply finish_creation(struct session_request *request, const struct creation *creation,
                                  json_t *body)
{
    struct session *party = request->session;
    struct session *session = open_session(request, creation);

    if (!creation->facts.is_party)
        log_setup(&session->record.log, creation->backend, creation->setup ? creation->setup : body,
                  creation->facts.seed, creation->context.party);
    if (party)
        session_attach_party(session, party);
    return adopt(request, session);
}

static void run_start(struct session_task *base)
{
    struct start_task *task = (struct start_task *)base;
    struct node body = node_root(task->body, NULL, &base->problem);

    start_battle(&task->creation, &body, &base->stop);
}

static void load_variant(struct session_task *base)
{
    struct start_task *task = (struct start_task *)base;
    struct creation *creation = &task->creation;
    struct node body = node_root(task->body, NULL, &base->problem);
    struct node edits =
        node_root(variant_edits(creation->version->game, &body), NULL, &base->problem);
    struct game_version *variant = version_vary(creation->version, &edits);

    if (variant) {
        version_release(creation->version);
        creation->version = variant;
        creation->setup = variant_setup(variant->game, &body);
        creation->facts.uploaded |= variant_has_text(edits.json);
    }
    json_decref(edits.json);
}

static enum reply start_task(struct session_request *request, const struct creation *creation,
                             json_t *body, void (*run)(struct session_task *task))
{
    const struct backend *backend = creation->backend ? creation->backend : &native_backend;
    struct task_pool *pool = request_find_pool(request, backend, &creation->facts);

    if (!pool)
        return REPLY_FAILED;
    struct start_task task = { .task.run = run, .creation = *creation, .body = body };

    version_hold(creation->version);
    json_incref(creation->setup);
    request->task = memory_copy(&task, sizeof task);
    task_start(request->task, pool, request->session, &request->call->waiter);
    return REPLY_WAITING;
}

/* A battle is on its party's back end. */
static enum reply start_on_backend(struct session_request *request, struct creation *creation,
                                   const struct node *body)
{
    const struct session *party = request->session;

    creation->backend = party ? party->record.backend
                              : version_backend(creation->version, MEMBER(body, "backend"),
                                                creation->version->usual);
    if (!creation->backend)
        return REPLY_FAILED;
    if (creation->backend->blocks)
        return start_task(request, creation, body->json, run_start);
    if (!party && !creation->facts.is_party)
        creation->context.memo = &creation->version->last_setup;
    start_battle(creation, body, NULL);
    return creation->battle ? finish_creation(request, creation, body->json) : REPLY_FAILED;
}

/* Meanwhile others may have taken the room, and the party, though busy, may have been deleted. */
static enum reply finish_task(struct session_request *request, const struct node *body)
{
    struct start_task *task = (struct start_task *)request->task;
    struct creation *creation = &task->creation;
    enum reply reply = REPLY_FAILED;

    request->task = NULL;
    if (task->task.run == run_start ? !creation->battle : !creation->setup)
        task_explain(&task->task, body);
    if (request->session)
        request_open(request);
    if (check_room(request, &creation->facts))
        reply = creation->battle ? finish_creation(request, creation, body->json)
                                 : start_on_backend(request, creation, body);
    else if (creation->battle)
        creation->backend->release(creation->battle);
    version_release(creation->version);
    json_decref(creation->setup);
    free(task);
    return reply;
}

static enum reply start_from_setup(struct session_request *request, const struct node *setup)
{
    struct creation creation = { .facts.is_party = request->call->route->traits & ROUTE_PARTY };

    if (request->session)
        follow_party(&creation, &request->session->record, setup);
    else
        find_game(&creation, request, setup);
    read_seed(setup, &creation.facts);
    read_pace(setup, &creation.facts);
    if (!creation.version || !check_room(request, &creation.facts))
        return REPLY_FAILED;
    creation.context.real_time = creation.facts.pace > 0;
    creation.context.is_party = creation.facts.is_party;
    if (!variant_is_asked(creation.version->game, setup))
        return start_on_backend(request, &creation, setup);
    if (!request->session && !creation.facts.is_party)
        return start_task(request, &creation, setup->json, load_variant);
    node_fail(MEMBER(setup, MEMBER(setup, "set")->json ? "set" : "troop"), PROBLEM_UNSUPPORTED,
              "a stored party plays the game as it is, without set or a troop of your own");
    return REPLY_FAILED;
}

enum reply request_create(struct session_request *request, const struct node *sent)
{
    struct node setup = *sent;

    /* A log must list the party itself, as a replay has no saves to look it up in. */
    if (request->setup)
        setup.json = request->setup;
    if (request->accepted)
        return answer_creation(request);
    if (request->task)
        return finish_task(request, &setup);
    if (!read_object(&setup, NULL))
        return REPLY_FAILED;
    if (request->setup)
        return start_from_setup(request, &setup);
    if (setup_names_party(setup.json) && !MEMBER(&setup, "party_id")->json)
        return request_expand_setup(request, &setup);
    enum reply opened = MEMBER(&setup, "party_id")->json ? open_party(request, &setup) : REPLY_OK;

    return opened == REPLY_OK ? start_from_setup(request, &setup) : opened;
}

/* A fork is tied to no party, and has tokens, events and a log of its own. */
static enum reply start_from_parent(struct session_request *request, const struct node *body)
{
    const struct record *parent = &request->session->record;
    struct creation creation = {
        .facts.is_party = parent->facts.is_party,
        .facts.uploaded = parent->facts.uploaded,
        .facts.seed = parent->facts.seed,
        .facts.pace = parent->facts.pace,
        .version = parent->version,
        .backend = parent->backend,
    };
    /* With the parent's own rolls, a fork would foretell them. */
    bool reseeded = MEMBER(body, "seed")->json || (parent->facts.secret && !parent->facts.ended);

    read_object(body, WORDS("seed", "pace"));
    if (reseeded)
        read_seed(body, &creation.facts);
    read_pace(body, &creation.facts);
    if (!check_room(request, &creation.facts))
        return REPLY_FAILED;
    memcpy(creation.facts.game, parent->facts.game, GAME_NAME_SIZE);
    for (int i = 0; i < VIEWPOINTS; i++) {
        creation.facts.players[i].seq = parent->facts.players[i].seq;
        if (!reseeded)
            creation.facts.players[i].generator = parent->facts.players[i].generator;
    }
    creation.battle = creation.backend->fork(parent->battle);
    if (reseeded)
        creation.backend->reseed(creation.battle, creation.facts.seed);
    creation.battle->real_time &= creation.facts.pace > 0;
    struct session *session = open_session(request, &creation);

    if (!creation.facts.is_party)
        log_fork(&session->record.log, creation.backend, creation.battle);
    return adopt(request, session);
}

enum reply request_fork(struct session_request *request, const struct node *body)
{
    if (request->accepted)
        return answer_creation(request);
    enum reply opened = request_open_as_owner(request, "fork it");

    return opened == REPLY_OK ? start_from_parent(request, body) : opened;
}
