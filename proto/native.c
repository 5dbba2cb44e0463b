/* The back end whose battles are the core's own. */
#include "core/policy/bot.h"
#include "proto/backend.h"

static struct fray_battle *start(const struct backend *backend, const struct fray_game *game,
                                 const struct node *fields, const struct setup_context *context,
                                 uint64_t seed, const atomic_bool *stop)
{
    const struct codec *codec = codec_of(game);
    struct fray_setup *setup = context->is_party ? codec->parties->read_setup(game, fields)
                                                 : codec->read_setup(game, fields, context);
    struct fray_battle *battle = setup ? fray_battle_new(setup, seed) : NULL;

    (void)backend;
    (void)stop;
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

static bool play(struct fray_battle *battle, const struct move *move, const struct policy *policy,
                 struct sink *sink, const atomic_bool *stop, struct problem *problem)
{
    struct bot bots[SEAT_LIMIT];
    uint64_t seats = move->finish ? battle->seats : 1U << move->seat;
    bool played = true;

    (void)problem;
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
    .forfeit = forfeit,
    .view = write_state,
    .fork = fray_battle_fork,
    .reseed = fray_battle_reseed,
    .release = fray_battle_free,
    .save = battle_save,
    .restore = restore,
    .can_fight = can_fight,
    .absorb = absorb,
    .write_party_options = write_party_options,
};
