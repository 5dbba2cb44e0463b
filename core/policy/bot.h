/* The policies that serve every ruleset, and a policy at work on a seat. */
#ifndef CORE_POLICY_BOT_H
#define CORE_POLICY_BOT_H

#include "core/ruleset.h"

#include <stdatomic.h>

enum { OPTION_ROOM = 256 }; /* How many options of a slot a policy weighs. */

/* Fills each slot with its first option, aimed at that option's first target. */
extern const struct policy attack_policy;
/* Fills each slot with any option, aimed at any of its targets. */
extern const struct policy random_policy;

/* The strongest policy of the ruleset's own, or else `attack`. */
const struct policy *usual_policy(const struct ruleset *rules);

struct bot {
    const struct policy *policy;
    struct player player;
    int seat;
};

/* Allocates all that the policy needs for battles such as this one. It counts `player.fired`. */
void bot_open(struct bot *bot, const struct policy *policy, const struct fray_battle *battle,
              int seat);
void bot_close(struct bot *bot);

/* Forgets any earlier battle and seeds the bot's generator, which differs from seat to seat. */
void bot_reset(struct bot *bot, uint64_t seed);

/* Makes one move for the bot's seat, which must be awaited. The caller then steps. */
void bot_act(struct bot *bot, struct fray_battle *battle, struct sink *sink);

/* Lets the bot take over the rest of a battle. Call it before the battle's next step. */
void bot_begin(const struct bot *bot, struct fray_battle *battle);

/*
 * Plays to the end without waits, given a bot that has begun for each seat that is played from
 * outside, in the order of the seats. Returns false, with the battle unfinished, if `stop` is set.
 */
bool bots_play(struct bot *bots, struct fray_battle *battle, struct sink *sink,
               const atomic_bool *stop);

#endif
