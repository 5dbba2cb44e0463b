/* One thread's means to play a set-up again and again without allocating. */
#ifndef CORE_POLICY_MATCH_H
#define CORE_POLICY_MATCH_H

#include "core/policy/bot.h"

/* A set-up and who plays it. Immutable, so threads share it. */
struct lineup {
    const struct fray_setup *setup;
    const struct policy *policies[SEAT_LIMIT];
};

struct match {
    const struct fray_setup *setup;
    struct fray_battle *battle;
    struct bot bots[SEAT_LIMIT];
};

void match_open(struct match *match, const struct lineup *lineup);
void match_close(struct match *match);

/* Starts `match->battle` afresh. */
static inline void match_start(struct match *match, uint64_t seed)
{
    match->setup->game->rules->start(match->setup, seed, match->battle);
}

/* Has the bots play a battle that was just started with that seed; see bots_play(). */
bool match_play(struct match *match, uint64_t seed, struct sink *sink, const atomic_bool *stop);

#endif
