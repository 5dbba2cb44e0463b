#include "core/policy/match.h"

#include "core/rng_block.h"

#include <stdlib.h>

struct native_match {
    struct match match;
    const struct fray_setup *setup;
    struct fray_battle *battle, *spare; /* A party cannot be carried into the battle it is in. */
    struct bot bots[SEAT_LIMIT];
    uint64_t seed;
    uint64_t most_draws; /* Of a battle since the block was filled. */
    struct rng_block block;
};

/* The longest of the last few battles is a length that few outrun, and that wastes little. */
static void draw_ahead(struct native_match *native, uint64_t seed)
{
    if (!rng_block_has(&native->block, seed) && seed == native->seed + 1) {
        rng_block_fill(&native->block, seed, native->most_draws);
        native->most_draws = 0;
    }
    if (rng_block_has(&native->block, seed))
        rng_block_lend(&native->block, seed, &native->battle->rng);
}

static void start(struct match *match, uint64_t seed, struct sink *sink)
{
    struct native_match *native = (struct native_match *)match;
    const struct ruleset *rules = native->setup->game->rules;

    (void)sink;
    native->most_draws = LARGER(native->most_draws, native->battle->rng.draws);
    rules->start(native->setup, seed, native->battle);
    if (rules->only_draws)
        draw_ahead(native, seed);
    native->seed = seed;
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

    native->battle->only_tallied = match->only_tallied && !sink;
    native->battle->takes_first_options = native->bots[0].policy == &attack_policy && !sink;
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
    native->match = (struct match){ .calls = &calls,
                                    .battle = native->battle,
                                    .fired = native->bots[0].player.fired };
    return &native->match;
}
