/* The public functions for one battle: its events, its policies and its saved form. */
#include "proto/bots/calls.h"

#include "core/units.h"
#include "proto/codec.h"
#include "proto/files.h"
#include "proto/fray-bot.h"
#include "proto/policies.h"
#include "proto/story.h"

#include <stdio.h>
#include <stdlib.h>

void *attempt_telling(maker *make, void *input, char *error, size_t error_size)
{
    struct problem problem = { 0 };
    char text[PROBLEM_TEXT_SIZE];
    void *made = attempt(make, input, &problem);

    snprintf(error, error_size, "%s", problem_text(&problem, text));
    return made;
}

const struct policy *parse_policy(const struct fray_game *game, const char *json,
                                  struct arena *arena, struct problem *problem)
{
    json_t *value = json ? parse_json(json, strlen(json), JSON_DECODE_ANY, NULL, problem) : NULL;
    struct node root = node_root(value, NULL, problem);
    const struct policy *policy = node_ok(&root) ? read_policy(game, &root, arena) : NULL;

    json_decref(value);
    return policy;
}

void fray_text_free(char *text)
{
    free(text);
}

bool fray_game_needs_scripts(const struct fray_game *game, char *reason, size_t reason_size)
{
    const struct codec *codec = codec_of(game);
    char text[REASON_SIZE] = "";
    const char *why = codec->why_scripts ? codec->why_scripts(game, NULL, text) : NULL;

    snprintf(reason, reason_size, "%s", why ? why : "");
    return why != NULL;
}

struct relay {
    struct sink sink;
    const struct fray_listener *listener;
};

static struct fray_who public_who(struct who who)
{
    enum side side = (enum side)who.side;

    return (struct fray_who){ side == SIDE_NONE ? NULL : side_name(side), who.index };
}

static void relay_event(struct sink *sink, const struct fray_battle *battle,
                        const struct event *event)
{
    const struct fray_listener *listener = ((struct relay *)sink)->listener;
    bool is_seated = listener->seat >= 0 && listener->seat < SEAT_LIMIT;
    struct fray_event told = {
        .type = event_kind(battle->game->rules, event->type)->name,
        .time = event->time,
        .source = public_who(event->source),
        .target = public_who(event->target),
        .table = battle->game->tables[event->row.table].label,
        .id = event->row.id,
        .amount = event->amount,
        .detail = event->detail,
    };

    if (!(is_seated ? event->hidden_from >> listener->seat & 1 : event->hidden_from))
        listener->hear(listener->context, &told);
}

static struct sink *open_relay(struct relay *relay, const struct fray_listener *listener)
{
    *relay = (struct relay){ { .take = relay_event }, listener };
    return listener ? &relay->sink : NULL;
}

void fray_battle_run(struct fray_battle *battle, const struct fray_listener *listener)
{
    struct relay relay;

    run_battle(battle, open_relay(&relay, listener));
}

bool fray_battle_move(struct fray_battle *battle, int seat, const struct fray_command *commands,
                      size_t count, const struct fray_listener *listener)
{
    struct relay relay;
    struct sink *sink = open_relay(&relay, listener);

    if (!fray_battle_slots(battle, seat) ||
        !battle->game->rules->submit(battle, seat, commands, count, sink))
        return false;
    run_battle(battle, sink);
    return true;
}

struct arguments {
    const struct fray_game *game;
    const struct fray_battle *battle;
    const char *folder, *json;
    int seat;
    uint64_t seed;
};

static void *expand(void *input, struct problem *problem)
{
    const struct arguments *given = input;
    json_t *json =
        parse_json(given->json, strlen(given->json), JSON_REJECT_DUPLICATES, NULL, problem);
    struct node setup = node_root(json, NULL, problem);
    json_t *source = read_object(&setup, NULL) ? source_read(given->folder, problem) : NULL;
    struct fray_game *game = source ? source_load(source, problem) : NULL;
    struct story *story = game ? story_new(game, source, given->folder) : NULL;
    struct writer writer = { 0 };

    if (story && story_expand_setup(story, &setup)) {
        write_json(&writer, json);
        writer_text(&writer);
    }
    story_release(story);
    fray_game_free(game);
    json_decref(source);
    json_decref(json);
    return writer.bytes;
}

char *fray_setup_expand(const char *folder, const char *json, char *error, size_t error_size)
{
    return attempt_telling(expand, &(struct arguments){ .folder = folder, .json = json }, error,
                           error_size);
}

static void *save(void *input, struct problem *problem)
{
    struct writer writer = { 0 };

    (void)problem;
    battle_save(&writer, ((const struct arguments *)input)->battle);
    writer_text(&writer);
    return writer.bytes;
}

char *fray_battle_save(const struct fray_battle *battle)
{
    return attempt(save, &(struct arguments){ .battle = battle }, &(struct problem){ 0 });
}

static void *restore(void *input, struct problem *problem)
{
    const struct arguments *given = input;
    json_t *saved = parse_json(given->json, strlen(given->json), 0, NULL, problem);
    struct fray_battle *battle = saved ? battle_restore(given->game, saved, problem) : NULL;

    json_decref(saved);
    if (!battle || !battle->is_party)
        return battle;
    problem_raise(problem, PROBLEM_INVALID, "this is a party, not a battle");
    fray_battle_free(battle);
    return NULL;
}

struct fray_battle *fray_battle_restore(const struct fray_game *game, const char *json, char *error,
                                        size_t error_size)
{
    return attempt_telling(restore, &(struct arguments){ .game = game, .json = json }, error,
                           error_size);
}

struct fray_bot {
    struct bot bot;
    struct arena arena;
    const struct fray_game *game;
    size_t battle_size; /* Its scratch memory is for battles of this size. */
};

static void *make_bot(void *input, struct problem *problem)
{
    const struct arguments *given = input;
    const struct fray_game *game = given->battle->game;

    if (given->seat < 0 || given->seat >= game->rules->seat_count) {
        problem_raise(problem, PROBLEM_OUT_OF_RANGE, "there is no seat %d", given->seat);
        return NULL;
    }
    struct fray_bot *bot = memory_new(1, sizeof *bot);
    const struct policy *policy = parse_policy(game, given->json, &bot->arena, problem);

    if (!policy) {
        fray_bot_free(bot);
        return NULL;
    }
    bot->game = game;
    bot->battle_size = given->battle->size;
    bot_open(&bot->bot, policy, given->battle, given->seat);
    bot_reset(&bot->bot, given->seed);
    return bot;
}

struct fray_bot *fray_bot_new(const struct fray_battle *battle, int seat, const char *policy,
                              uint64_t seed, char *error, size_t error_size)
{
    struct arguments given = { .battle = battle, .json = policy, .seat = seat, .seed = seed };

    return attempt_telling(make_bot, &given, error, error_size);
}

bool fray_bot_move(struct fray_bot *bot, struct fray_battle *battle,
                   const struct fray_listener *listener)
{
    struct relay relay;
    struct sink *sink = open_relay(&relay, listener);

    if (battle->game != bot->game || battle->size != bot->battle_size ||
        !fray_battle_slots(battle, bot->bot.seat))
        return false;
    bot_act(&bot->bot, battle, sink);
    run_battle(battle, sink);
    return true;
}

void fray_bot_free(struct fray_bot *bot)
{
    if (!bot)
        return;
    bot_close(&bot->bot);
    arena_release(&bot->arena);
    free(bot);
}
