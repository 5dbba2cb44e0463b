#include "proto/log.h"

#include "proto/policies.h"

#include <math.h>

#define MS_PER_FRAME (1000.0 / 60)

void log_begin(struct writer *log, const struct fray_game *game, const char *name,
               const char *version)
{
    write_open(log, '{');
    write_int(write_key(log, "format"), LOG_FORMAT);
    write_text(write_key(log, "ruleset"), game->rules->name);
    write_text(write_key(log, "game"), name);
    write_text(write_key(log, "version"), version);
}

void log_setup(struct writer *log, json_t *setup, uint64_t seed, const struct fray_battle *party)
{
    write_json(write_key(log, "setup"), setup);
    write_int(write_key(log, "seed"), (int64_t)seed);
    if (party) {
        /* The party's own rolls are still to come, and none of the battle's business. */
        struct fray_battle *copy = fray_battle_fork(party);

        fray_battle_reseed(copy, 0);
        battle_save(write_key(log, "party"), copy);
        fray_battle_free(copy);
    }
    write_open(write_key(log, "moves"), '[');
}

/* The parent's log would give away a seed that may still be secret. */
void log_fork(struct writer *log, const struct fray_battle *fork)
{
    battle_save(write_key(log, "snapshot"), fork);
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
        write_int(write_key(log, "seed"), (int64_t)move->seed);
        write_bool(write_key(log, "finish"), move->finish);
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

bool move_play(const struct move *move, const struct policy *policy, struct fray_battle *battle,
               struct sink *sink, const atomic_bool *stop)
{
    struct bot bots[SEAT_LIMIT];
    uint64_t seats = move->finish ? battle->seats : 1U << move->seat;
    bool played = true;

    EACH_BIT(seat, seats) {
        bot_open(&bots[seat], policy, battle, (int)seat);
        bot_reset(&bots[seat], move->seed);
    }
    if (move->finish) {
        battle->real_time = false; /* A policy takes no time to decide. */
        EACH_BIT(seat, seats)
            bot_begin(&bots[seat], battle);
        played = bots_play(bots, battle, sink, stop);
    } else {
        bot_act(&bots[move->seat], battle, sink);
    }
    EACH_BIT(seat, seats)
        bot_close(&bots[seat]);
    return played;
}

static uint64_t read_seed(const struct node *object)
{
    return (uint64_t)read_integer(MEMBER(object, "seed"), 0, RNG_MAX_SEED);
}

static struct fray_battle *start_from_setup(const struct fray_game *game, const struct node *log)
{
    struct node fields = node_member(log, "setup");
    json_t *saved_party = node_member(log, "party").json;
    struct fray_battle *party =
        saved_party ? battle_restore(game, saved_party, log->problem) : NULL;
    struct setup_context context = {
        .real_time = read_number_or(MEMBER(&fields, "pace"), 0, INFINITY, 0) > 0,
        .party = party,
    };
    uint64_t seed = read_seed(log);
    struct fray_setup *setup =
        node_ok(log) ? codec_of(game)->read_setup(game, &fields, &context) : NULL;
    struct fray_battle *battle = setup ? fray_battle_new(setup, seed) : NULL;

    fray_setup_free(setup);
    fray_battle_free(party);
    return battle;
}

static struct fray_battle *start(const struct fray_game *game, const struct node *log)
{
    json_t *snapshot = node_member(log, "snapshot").json;

    read_object(log, NULL);
    if (read_int(MEMBER(log, "format"), 1, INT32_MAX) > LOG_FORMAT)
        node_fail(MEMBER(log, "format"), PROBLEM_UNSUPPORTED, "a newer fray wrote this log");
    read_word(MEMBER(log, "ruleset"), WORDS(game->rules->name));
    if (!node_ok(log))
        return NULL;
    return snapshot ? battle_restore(game, snapshot, log->problem) : start_from_setup(game, log);
}

/* Plays on to where a move was made, or to where the log ends. */
static void catch_up(struct fray_battle *battle, const struct node *moment, struct sink *sink)
{
    int64_t time = read_integer(MEMBER(moment, "time"), 0, FRAY_FOREVER);
    int64_t horizon = read_bool_or(MEMBER(moment, "live"), false) ? time - 1 : FRAY_FOREVER;

    while (node_ok(moment) && battle->game->rules->step(battle, horizon, sink) == FRAY_WAIT_AGAIN)
        continue;
}

static bool fail_to_fit(const struct node *node, const char *how)
{
    return node_fail(node, PROBLEM_INVALID,
                     "%s: the game or the rules differ from those that the log was made with", how);
}

static void replay_policy(struct fray_battle *battle, const struct node *entry, int seat,
                          struct sink *sink)
{
    struct arena arena = { 0 };
    const struct policy *policy = read_policy(battle->game, MEMBER(entry, "policy"), &arena);
    struct move move = {
        .seat = seat,
        .seed = read_seed(entry),
        .finish = read_bool_or(MEMBER(entry, "finish"), false),
    };

    if (!move.finish && !(battle->awaited >> seat & 1))
        fail_to_fit(entry, "this seat is not awaited here");
    if (node_ok(entry))
        move_play(&move, policy, battle, sink, NULL);
    arena_release(&arena);
}

static void replay_move(struct fray_battle *battle, const struct node *entry, struct sink *sink)
{
    const struct ruleset *rules = battle->game->rules;
    int seat = read_int_or(MEMBER(entry, "seat"), 0, rules->seat_count - 1, 0);

    read_object(entry, NULL);
    catch_up(battle, entry, sink);
    if (read_bool_or(MEMBER(entry, "finish"), false) ? battle->outcome != FRAY_UNDECIDED
                                                     : !battle->awaited)
        fail_to_fit(entry, "the battle takes no move here");
    if (!node_ok(entry))
        return;
    if (MEMBER(entry, "policy")->json)
        replay_policy(battle, entry, seat, sink);
    else if (rules->forfeit && read_bool_or(MEMBER(entry, "forfeit"), false))
        rules->forfeit(battle, seat, sink);
    else
        codec_of(battle->game)->command(battle, seat, MEMBER(entry, "commands"), sink);
}

struct fray_battle *log_replay(const struct fray_game *game, json_t *log, struct sink *sink,
                               struct problem *problem)
{
    struct node root = node_root(log, NULL, problem);
    struct node moves = node_member(&root, "moves");
    struct node outcome = node_member(&root, "outcome");
    struct fray_battle *battle = start(game, &root);

    if (!battle)
        return NULL;
    EACH_ITEM(entry, &moves)
        replay_move(battle, &entry, sink);
    catch_up(battle, &root, sink);
    if (outcome.json && strcmp(read_text(&outcome), outcome_name(battle->outcome)) != 0)
        fail_to_fit(&outcome, "the battle ends otherwise");
    if (node_ok(&root))
        return battle;
    fray_battle_free(battle);
    return NULL;
}
