/* Helpers for tests of any ruleset. In JSON text, ' stands for ". Each asserts that it succeeds. */
#ifndef TESTS_SUPPORT_BATTLES_H
#define TESTS_SUPPORT_BATTLES_H

#include "proto/codec.h"

json_t *test_json(const char *text);
/* The game in a folder of the source tree, such as "examples/duel". */
struct fray_game *test_game(const char *folder);
struct fray_setup *test_setup(const struct fray_game *game, const char *text);

/* Submits a random legal command for each slot of the first awaited seat. */
void test_play_randomly(struct fray_battle *battle, struct rng *chooser, struct sink *sink);

/*
 * Plays a battle at random, stopping at every wait. At each one it makes a byte copy and a copy
 * through a snapshot, and asserts that both, played on without waits, have the original's events
 * and final state.
 */
void assert_forks_share_the_future(const struct fray_setup *setup, uint64_t seed);

/* For long texts: a failure shows only the place where they part. */
void assert_same_text(const char *got, const char *expected);

#endif
