/* New sessions: from a set-up, from a stored party, or by a fork. */
#include "server/routes/call.h"

#include <inttypes.h>
#include <stdio.h>

#define SLOWEST_PACE 100

static void read_seed(const struct node *request, struct session_facts *facts)
{
    struct node seed = node_member(request, "seed");

    facts->secret = !seed.json;
    facts->seed = seed.json ? (uint64_t)read_integer(&seed, 0, RNG_MAX_SEED) : secret_seed();
}

static void read_pace(const struct node *request, struct session_facts *facts)
{
    facts->pace =
        read_number_or(MEMBER(request, "pace"), 0, facts->is_party ? 0 : SLOWEST_PACE, facts->pace);
}

static bool check_room(const struct errand *errand, const struct session_facts *facts)
{
    const struct sessions *all = &errand->call->server->sessions;

    if (all->open >= all->limits->battles)
        problem_raise(errand->problem, PROBLEM_BUSY,
                      "%" PRIu64 " battles and parties are open; finish or delete some", all->open);
    return !errand->problem->kind && (facts->pace == 0 || errand_check_timers(errand));
}

static struct session *open_session(const struct errand *errand, struct edition *edition,
                                    struct fray_battle *battle, const struct session_facts *facts)
{
    struct session *session = session_new(&errand->call->server->sessions, edition, battle, facts);

    if (!facts->is_party)
        log_begin(&session->record.log, edition->game, facts->game, edition->version);
    return session;
}

/* From here on the errand is about the new session, as its owner. */
static void adopt(struct errand *errand, struct session *session)
{
    errand_close(errand);
    errand->session = session;
    errand->for_party = session->record.facts.is_party;
    errand->viewpoint = errand_default_viewpoint(session);
    errand->owns = errand->accepted = true;
    session_advance(session);
}

static void write_tokens(struct writer *writer, const struct player_facts *players)
{
    write_open(writer, '{');
    write_open(write_key(writer, "seats"), '[');
    for (int seat = 0; seat < SEAT_LIMIT; seat++)
        write_text(writer, players[seat].token);
    write_close(writer, ']');
    write_text(write_key(writer, "owner"), players[ONLOOKER].token);
    write_close(writer, '}');
}

static int answer_creation(struct errand *errand)
{
    if (!errand->accepted || !errand_open_idle(errand))
        return 0;
    struct record *record = &errand->session->record;
    struct writer *answer = &errand->call->exchange.answer;

    write_open(answer, '{');
    errand_write_members(errand, answer, 0);
    if (session_is_shared(errand->session))
        write_tokens(write_key(answer, "tokens"), record->facts.players);
    write_close(answer, '}');
    record->facts.players[errand->viewpoint].told = record->history.counts[errand->viewpoint];
    session_change(errand->session);
    return 201;
}

/* The party that a set-up names, once it can fight. False means a problem or a wait. */
static bool open_party(struct errand *errand, const struct node *setup)
{
    struct node id = node_member(setup, "party_id");

    errand->id = read_text(&id);
    errand->for_party = true;
    if (!node_ok(setup) || !errand_open_idle(errand))
        return false;
    const struct record *party = &errand->session->record;

    if (strcmp(read_text_or(MEMBER(setup, "game"), party->facts.game), party->facts.game) != 0)
        return node_fail(MEMBER(setup, "game"), PROBLEM_INVALID, "the party is of the game \"%s\"",
                         party->facts.game);
    if (*party->facts.link)
        return node_fail(&id, PROBLEM_CONFLICT,
                         "the party is in a battle already; its battle_id says which");
    if (party->battle->outcome)
        return node_fail(&id, PROBLEM_ENDED, "the party's game is over");
    return node_ok(setup) &&
           party->edition->codec->parties->can_fight(party->battle, setup->problem);
}

/* Fills in the game's name. NULL means a problem or a wait. */
static struct edition *find_edition(struct errand *errand, const struct node *setup,
                                    struct session_facts *facts)
{
    if (MEMBER(setup, "party_id")->json && facts->is_party) {
        node_fail(MEMBER(setup, "party_id"), PROBLEM_INVALID, "to copy a party, fork it");
        return NULL;
    }
    if (MEMBER(setup, "party_id")->json) {
        if (!open_party(errand, setup))
            return NULL;
        memcpy(facts->game, errand->session->record.facts.game, GAME_NAME_SIZE);
        return errand->session->record.edition;
    }
    const struct listing *listing =
        catalog_read(&errand->call->server->catalog, MEMBER(setup, "game"));

    if (!listing || !errand_check_fields(errand, listing->edition->codec))
        return NULL;
    memcpy(facts->game, listing->name, GAME_NAME_SIZE);
    return listing->edition;
}

static struct fray_setup *read_setup(const struct edition *edition, const struct node *setup,
                                     const struct session_facts *facts,
                                     const struct fray_battle *party)
{
    const struct codec *codec = edition->codec;
    struct setup_context context = { .real_time = facts->pace > 0, .party = party };

    if (!facts->is_party)
        return codec->read_setup(edition->game, setup, &context);
    if (codec->parties)
        return codec->parties->read_setup(edition->game, setup);
    node_fail(MEMBER(setup, "game"), PROBLEM_UNSUPPORTED, "the ruleset %s has no parties",
              codec->rules->name);
    return NULL;
}

static void start_from_setup(struct errand *errand, const struct node *request)
{
    struct session_facts facts = { .is_party = errand->call->route->traits & ROUTE_PARTY };
    struct edition *edition =
        read_object(request, NULL) ? find_edition(errand, request, &facts) : NULL;

    if (!edition)
        return;
    struct session *party = errand->session;
    const struct fray_battle *fighters = party ? party->record.battle : NULL;

    read_seed(request, &facts);
    read_pace(request, &facts);
    struct fray_setup *setup =
        check_room(errand, &facts) ? read_setup(edition, request, &facts, fighters) : NULL;

    if (!setup)
        return;
    struct session *session =
        open_session(errand, edition, fray_battle_new(setup, facts.seed), &facts);

    fray_setup_free(setup);
    if (!facts.is_party)
        log_setup(&session->record.log, request->json, facts.seed, fighters);
    if (party)
        session_enlist(session, party);
    adopt(errand, session);
}

int errand_create(struct errand *errand, const struct node *setup)
{
    if (!errand->accepted)
        start_from_setup(errand, setup);
    return answer_creation(errand);
}

/* A fork is tied to no party, and has tokens, events and a log of its own. */
static void start_from_parent(struct errand *errand, const struct node *request)
{
    const struct record *parent = &errand->session->record;
    struct session_facts facts = {
        .is_party = parent->facts.is_party,
        .seed = parent->facts.seed,
        .pace = parent->facts.pace,
    };
    /* With the parent's own rolls, a fork would foretell them. */
    bool reseeded = MEMBER(request, "seed")->json || (parent->facts.secret && !parent->facts.ended);

    read_object(request, WORDS("seed", "pace"));
    if (reseeded)
        read_seed(request, &facts);
    read_pace(request, &facts);
    if (!check_room(errand, &facts))
        return;
    memcpy(facts.game, parent->facts.game, GAME_NAME_SIZE);
    for (int i = 0; i < VIEWPOINTS; i++)
        facts.players[i].seq = parent->facts.players[i].seq;
    struct fray_battle *battle = fray_battle_fork(parent->battle);
    struct session *session = open_session(errand, parent->edition, battle, &facts);

    if (reseeded)
        fray_battle_reseed(battle, facts.seed);
    battle->real_time &= facts.pace > 0;
    if (!facts.is_party)
        log_fork(&session->record.log, battle);
    adopt(errand, session);
}

int errand_fork(struct errand *errand, const struct node *request)
{
    if (!errand->accepted && errand_open_idle(errand) && errand_check_owner(errand, "fork it"))
        start_from_parent(errand, request);
    return answer_creation(errand);
}
