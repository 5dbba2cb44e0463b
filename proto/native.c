/* The back end whose battles are the core's own. */
#include "core/policy/bot.h"
#include "proto/backend.h"
#include "proto/setup_memo.h"

#include <stdlib.h>

enum { VALUE_ROOM = 16 * OPTION_ROOM }; /* One for each option and target of a slot. */

static struct fray_battle *start(const struct backend *backend, const struct fray_game *game,
                                 const struct node *fields, const struct setup_context *context,
                                 uint64_t seed, const atomic_bool *stop)
{
    const struct codec *codec = codec_of(game);
    const struct fray_setup *known = context->memo ? memo_find(context->memo, fields->json) : NULL;

    (void)backend;
    (void)stop;
    if (known)
        return fray_battle_new(known, seed);
    struct fray_setup *setup = context->is_party ? codec->parties->read_setup(game, fields)
                                                 : codec->read_setup(game, fields, context);
    struct fray_battle *battle = setup ? fray_battle_new(setup, seed) : NULL;

    if (setup && context->memo)
        memo_keep(context->memo, fields->json, setup);
    else
        fray_setup_free(setup);
    return battle;
}

static enum fray_wait step(struct fray_battle *battle, int64_t horizon, struct sink *sink)
{
    return battle->game->rules->step(battle, horizon, sink);
}

static bool submit(struct fray_battle *battle, int seat, const struct node *commands,
                   struct sink *sink, const atomic_bool *stop)
{
    (void)stop;
    return codec_of(battle->game)->command(battle, seat, commands, sink);
}

/* Passes events on, and writes down the commands. */
struct listener {
    struct sink sink;
    struct sink *next;
    struct writer *commands;
};

static void pass_on(struct sink *sink, const struct fray_battle *battle, const struct event *event)
{
    struct sink *next = ((struct listener *)sink)->next;

    if (next)
        next->take(next, battle, event);
}

static void write_down(struct sink *sink, const struct fray_battle *battle, int seat,
                       const struct fray_command *command)
{
    codec_of(battle->game)
        ->write_command(((struct listener *)sink)->commands, battle, seat, command);
}

static void open_bot(struct bot *bot, const struct fray_battle *battle, const struct move *move,
                     const struct policy *policy, int seat)
{
    bot_open(bot, policy, battle, seat);
    bot_reset(bot, move->seed);
    if (move_has_generator(move))
        bot->player.rng = move->generator;
}

static bool finish(struct fray_battle *battle, const struct move *move, const struct policy *policy,
                   struct sink *sink, const atomic_bool *stop)
{
    struct bot bots[SEAT_LIMIT];

    battle->real_time = false; /* A policy takes no time to decide. */
    EACH_BIT(seat, battle->seats)
        open_bot(&bots[seat], battle, move, policy, (int)seat);
    EACH_BIT(seat, battle->seats)
        bot_begin(&bots[seat], battle);
    uint8_t seats = battle->seats;
    bool played = bots_play(bots, battle, sink, stop);

    EACH_BIT(seat, seats)
        bot_close(&bots[seat]);
    return played;
}

static bool play(struct fray_battle *battle, const struct move *move, const struct policy *policy,
                 struct choice *choice, struct sink *sink, const atomic_bool *stop,
                 struct problem *problem)
{
    struct listener listener = { { pass_on, write_down }, sink, &choice->text };
    struct bot bot;

    (void)problem;
    if (move->finish)
        return finish(battle, move, policy, sink, stop);
    open_bot(&bot, battle, move, policy, move->seat);
    write_open(&choice->text, '[');
    bot_act(&bot, battle, &listener.sink);
    write_close(&choice->text, ']');
    choice->generator = bot.player.rng;
    bot_close(&bot);
    return true;
}

static void write_values(struct writer *writer, const struct fray_battle *battle, struct bot *bot)
{
    struct appraisal *values = memory_new(VALUE_ROOM, sizeof *values);

    write_open(writer, '[');
    for (size_t slot = 0; slot < fray_battle_slots(battle, bot->seat); slot++) {
        size_t count = bot->policy->appraise(bot->policy, &bot->player, battle, bot->seat, slot,
                                             values, VALUE_ROOM);

        for (size_t i = 0; i < count; i++) {
            write_open(writer, '{');
            write_int(write_key(writer, "slot"), (int64_t)slot);
            write_open(write_key(writer, "commands"), '[');
            codec_of(battle->game)->write_command(writer, battle, bot->seat, &values[i].command);
            write_close(writer, ']');
            write_number(write_key(writer, "value"), values[i].value);
            write_close(writer, '}');
        }
    }
    write_close(writer, ']');
    free(values);
}

static bool advise(struct writer *writer, const struct fray_battle *battle, const struct move *move,
                   const struct policy *policy, struct problem *problem)
{
    struct fray_battle *trial = fray_battle_fork(battle);
    struct choice choice = { 0 };

    play(trial, move, policy, &choice, NULL, NULL, problem);
    write_open(writer, '{');
    write_verbatim(write_key(writer, "commands"), choice.text.bytes, choice.text.size);
    if (policy->appraise) {
        struct bot bot;

        open_bot(&bot, battle, move, policy, move->seat);
        write_values(write_key(writer, "values"), battle, &bot);
        bot_close(&bot);
    }
    write_close(writer, '}');
    free(choice.text.bytes);
    fray_battle_free(trial);
    return true;
}

static bool odds(struct writer *writer, const struct fray_battle *battle,
                 const struct node *command)
{
    const struct codec *codec = codec_of(battle->game);

    if (codec->write_odds)
        return codec->write_odds(writer, battle, command);
    return problem_raise(
        command->problem, PROBLEM_UNSUPPORTED,
        "the %s ruleset does not work out odds; try the command in forks with other seeds",
        codec->rules->name);
}

static void forfeit(struct fray_battle *battle, int seat, struct sink *sink)
{
    battle->game->rules->forfeit(battle, seat, sink);
}

static struct fray_battle *restore(const struct backend *backend, const struct fray_game *game,
                                   json_t *saved, struct problem *problem)
{
    (void)backend;
    return battle_restore(game, saved, problem);
}

static bool can_fight(const struct fray_battle *party, struct problem *problem)
{
    return codec_of(party->game)->parties->can_fight(party, problem);
}

static void absorb(struct fray_battle *party, const struct fray_battle *battle)
{
    codec_of(party->game)->parties->absorb(party, battle);
}

static json_t *describe_party(const struct fray_battle *party)
{
    return codec_of(party->game)->parties->describe(party);
}

static void write_party_options(struct writer *writer, const struct fray_battle *party)
{
    codec_of(party->game)->parties->write_options(writer, party);
}

const struct backend native_backend = {
    .name = "native",
    .start = start,
    .step = step,
    .slots = fray_battle_slots,
    .submit = submit,
    .play = play,
    .advise = advise,
    .odds = odds,
    .forfeit = forfeit,
    .view = write_state,
    .fork = fray_battle_fork,
    .reseed = fray_battle_reseed,
    .release = fray_battle_free,
    .save = battle_save,
    .restore = restore,
    .can_fight = can_fight,
    .absorb = absorb,
    .describe_party = describe_party,
    .write_party_options = write_party_options,
};
