/* Makes up games and set-ups that no designer would, with every feature in any combination. */
#ifndef TESTS_PHASE_INVENTOR_H
#define TESTS_PHASE_INVENTOR_H

#include "core/game.h"
#include "core/rng.h"

/* Both assert that what they made is accepted. */
struct fray_game *invent_game(struct rng *rng);
/* For any game of the ruleset that has items, medals and companions. */
struct fray_setup *invent_setup(const struct fray_game *game, struct rng *rng);

#endif
