#include "proto/log.h"

#include "core/policy/search.h"
#include "proto/policies.h"
#include "proto/snapshot.h"

#include <math.h>
#include <stdlib.h>

#define MS_PER_FRAME (1000.0 / 60)

static const struct field generator_fields[] = { ARRAY_FIELD(struct rng, words), END_OF_FIELDS };

void log_begin(struct writer *log, const struct backend *backend, const struct fray_game *game,
               const char *name, const char *version, const char *data, const json_t *edits)
{
    write_open(log, '{');
    write_int(write_key(log, "format"), LOG_FORMAT);
    if (backend != &native_backend)
        write_text(write_key(log, "backend"), backend->name);
    write_text(write_key(log, "ruleset"), game->rules->name);
    write_text(write_key(log, "game"), name);
    write_text(write_key(log, "version"), version);
    write_text(write_key(log, "data"), data);
    if (edits)
        write_json(write_key(log, "edits"), edits);
}

void log_setup(struct writer *log, const struct backend *backend, json_t *setup, uint64_t seed,
               const struct fray_battle *party)
{
    write_json(write_key(log, "setup"), setup);
    write_int(write_key(log, "seed"), (int64_t)seed);
    if (party) {
        /* The party's own rolls are still to come, and none of the battle's business. */
        struct fray_battle *copy = backend->fork(party);

        backend->reseed(copy, 0);
        backend->save(write_key(log, "party"), copy);
        backend->release(copy);
    }
    write_open(write_key(log, "moves"), '[');
}

/* The parent's log would give away a seed that may still be secret. */
void log_fork(struct writer *log, const struct backend *backend, const struct fray_battle *fork)
{
    backend->save(write_key(log, "snapshot"), fork);
    write_open(write_key(log, "moves"), '[');
}

static void write_moment(struct writer *log, int64_t time, bool live)
{
    write_int(write_key(log, "time"), time);
    if (live)
        write_bool(write_key(log, "live"), true);
}

void log_move(struct writer *log, const struct move *move, int64_t time, bool live)
{
    write_open(log, '{');
    write_moment(log, time, live);
    if (live)
        write_int(write_key(log, "frame"), llround((double)time / MS_PER_FRAME));
    if (move->seat)
        write_int(write_key(log, "seat"), move->seat);
    if (move->commands) {
        write_json(write_key(log, "commands"), move->commands);
    } else if (move->policy) {
        write_json(write_key(log, "policy"), move->policy);
        write_int(write_key(log, "revision"), LOG_POLICY_REVISION);
        write_int(write_key(log, "seed"), (int64_t)move->seed);
        write_bool(write_key(log, "finish"), move->finish);
        if (move_has_generator(move)) {
            write_open(write_key(log, "generator"), '{');
            snapshot_write(log, generator_fields, &move->generator);
            write_close(log, '}');
        }
    } else {
        write_bool(write_key(log, "forfeit"), true);
    }
    write_close(log, '}');
}

void log_end(struct writer *log, const struct fray_battle *battle, bool live)
{
    write_close(log, ']');
    write_moment(log, battle->time, live);
    if (battle->outcome)
        write_text(write_key(log, "outcome"), outcome_name(battle->outcome));
    write_close(log, '}');
}

static uint64_t read_seed(const struct node *object)
{
    return (uint64_t)read_integer(MEMBER(object, "seed"), 0, RNG_MAX_SEED);
}

static struct fray_battle *start_from_setup(const struct backend *backend,
                                            const struct fray_game *game, const struct node *log)
{
    struct node fields = node_member(log, "setup");
    json_t *saved_party = node_member(log, "party").json;
    struct fray_battle *party =
        saved_party ? backend->restore(backend, game, saved_party, log->problem) : NULL;
    struct setup_context context = {
        .real_time = read_number_or(MEMBER(&fields, "pace"), 0, INFINITY, 0) > 0,
        .party = party,
    };
    uint64_t seed = read_seed(log);

    if (party && !party->is_party)
        node_fail(MEMBER(log, "party"), PROBLEM_INVALID, "this is a battle, not a party");
    struct fray_battle *battle =
        node_ok(log) ? backend->start(backend, game, &fields, &context, seed, NULL) : NULL;

    backend->release(party);
    return battle;
}

static struct fray_battle *start(const struct backend *backend, const struct fray_game *game,
                                 const struct node *log)
{
    json_t *snapshot = node_member(log, "snapshot").json;

    read_object(log, NULL);
    if (read_int(MEMBER(log, "format"), 1, INT32_MAX) > LOG_FORMAT)
        node_fail(MEMBER(log, "format"), PROBLEM_UNSUPPORTED, "a newer fray wrote this log");
    read_word(MEMBER(log, "ruleset"), WORDS(game->rules->name));
    if (!node_ok(log))
        return NULL;
    if (!snapshot)
        return start_from_setup(backend, game, log);
    struct fray_battle *battle = backend->restore(backend, game, snapshot, log->problem);

    if (!battle || !battle->is_party)
        return battle;
    node_fail(MEMBER(log, "snapshot"), PROBLEM_INVALID, "this is a party, not a battle");
    backend->release(battle);
    return NULL;
}

/* Plays on to where a move was made, or to where the log ends. */
static void catch_up(const struct backend *backend, struct fray_battle *battle,
                     const struct node *moment, struct sink *sink)
{
    int64_t time = read_integer(MEMBER(moment, "time"), 0, FRAY_FOREVER);
    int64_t horizon = read_bool_or(MEMBER(moment, "live"), false) ? time - 1 : FRAY_FOREVER;

    while (node_ok(moment) && backend->step(battle, horizon, sink) == FRAY_WAIT_AGAIN)
        continue;
}

static bool fail_to_fit(const struct node *node, const char *how)
{
    return node_fail(node, PROBLEM_INVALID,
                     "%s: the game or the rules differ from those that the log was made with", how);
}

static void replay_policy(const struct backend *backend, struct fray_battle *battle,
                          const struct node *entry, int seat, struct sink *sink)
{
    struct arena arena = { 0 };
    struct choice choice = { 0 };
    const struct policy *policy = read_policy(battle->game, MEMBER(entry, "policy"), &arena);
    struct move move = {
        .seat = seat,
        .seed = read_seed(entry),
        .finish = read_bool_or(MEMBER(entry, "finish"), false),
    };

    int revision = read_int_or(MEMBER(entry, "revision"), 1, INT32_MAX, 1);

    if (revision > LOG_POLICY_REVISION)
        node_fail(MEMBER(entry, "revision"), PROBLEM_UNSUPPORTED, "a newer fray made this move");
    if (revision == 1 && policy && policy->looks_ahead)
        policy = search_policy_as_original(policy, battle->game->rules, &arena);
    if (MEMBER(entry, "generator")->json)
        snapshot_read(MEMBER(entry, "generator"), generator_fields, &move.generator);
    if (!move.finish && !(battle->awaited >> seat & 1))
        fail_to_fit(entry, "this seat is not awaited here");
    if (node_ok(entry))
        backend->play(battle, &move, policy, &choice, sink, NULL, entry->problem);
    free(choice.text.bytes);
    arena_release(&arena);
}

static void replay_move(const struct backend *backend, struct fray_battle *battle,
                        const struct node *entry, struct sink *sink)
{
    const struct ruleset *rules = battle->game->rules;
    int seat = read_int_or(MEMBER(entry, "seat"), 0, rules->seat_count - 1, 0);

    read_object(entry, NULL);
    catch_up(backend, battle, entry, sink);
    if (read_bool_or(MEMBER(entry, "finish"), false) ? battle->outcome != FRAY_UNDECIDED
                                                     : !battle->awaited)
        fail_to_fit(entry, "the battle takes no move here");
    if (!node_ok(entry))
        return;
    if (MEMBER(entry, "policy")->json)
        replay_policy(backend, battle, entry, seat, sink);
    else if (rules->forfeit && read_bool_or(MEMBER(entry, "forfeit"), false))
        backend->forfeit(battle, seat, sink);
    else
        backend->submit(battle, seat, MEMBER(entry, "commands"), sink, NULL);
}

struct fray_battle *log_replay(const struct backend *backend, const struct fray_game *game,
                               json_t *log, struct sink *sink, struct problem *problem)
{
    struct node root = node_root(log, NULL, problem);
    struct node moves = node_member(&root, "moves");
    struct node outcome = node_member(&root, "outcome");
    struct fray_battle *battle = start(backend, game, &root);

    if (!battle)
        return NULL;
    EACH_ITEM(entry, &moves)
        replay_move(backend, battle, &entry, sink);
    catch_up(backend, battle, &root, sink);
    if (outcome.json && strcmp(read_text(&outcome), outcome_name(battle->outcome)) != 0)
        fail_to_fit(&outcome, "the battle ends otherwise");
    if (node_ok(&root))
        return battle;
    backend->release(battle);
    return NULL;
}
