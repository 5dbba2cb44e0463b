#include "core/policy/match.h"

#include <stdlib.h>

struct native_match {
    struct match match;
    const struct fray_setup *setup;
    struct fray_battle *battle, *spare; /* A party cannot be carried into the battle it is in. */
    struct bot bots[SEAT_LIMIT];
    uint64_t seed;
};

static void start(struct match *match, uint64_t seed, struct sink *sink)
{
    struct native_match *native = (struct native_match *)match;

    (void)sink;
    native->seed = seed;
    native->setup->game->rules->start(native->setup, seed, native->battle);
}

static void carry(struct match *match, const struct match *ended, const struct interlude *interlude,
                  uint64_t seed, struct sink *sink)
{
    struct native_match *native = (struct native_match *)match;
    struct fray_battle *next = native->spare;

    native->setup->game->rules->carry(ended->battle, interlude, native->setup, seed, next, sink);
    native->seed = seed;
    native->spare = native->battle;
    match->battle = native->battle = next;
}

static bool play(struct match *match, struct sink *sink)
{
    struct native_match *native = (struct native_match *)match;

    EACH_BIT(seat, native->battle->seats) {
        bot_reset(&native->bots[seat], native->seed);
        native->bots[seat].player.fights_ahead = match->fights_ahead;
        bot_begin(&native->bots[seat], native->battle);
    }
    return bots_play(native->bots, native->battle, sink, match->stop);
}

static void close_match(struct match *match)
{
    struct native_match *native = (struct native_match *)match;

    for (int seat = 0; seat < SEAT_LIMIT; seat++)
        bot_close(&native->bots[seat]);
    fray_battle_free(native->battle);
    fray_battle_free(native->spare);
    free(native);
}

struct match *native_match_new(const struct fray_setup *setup, const struct policy *const *policies)
{
    static const struct match_calls calls = { start, carry, play, close_match };
    struct native_match *native = memory_new(1, sizeof *native);

    native->setup = setup;
    native->battle = fray_battle_new(setup, 0);
    native->spare = memory_new(1, setup->battle_size);
    for (int seat = 0; seat < SEAT_LIMIT; seat++)
        bot_open(&native->bots[seat], policies[seat], native->battle, seat);
    native->match = (struct match){ &calls, native->battle, native->bots[0].player.fired, NULL, 0 };
    return &native->match;
}
