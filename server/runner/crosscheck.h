/* Plays a battle on both back ends, with the same commands, and compares the result of each action.
 */
#ifndef SERVER_RUNNER_CROSSCHECK_H
#define SERVER_RUNNER_CROSSCHECK_H

#include "server/runner/scripted.h"

/* The last battle on each back end. Zeroed, there is none. */
struct crosscheck {
    struct scripted_battle scripted;
    struct fray_battle *native;
    struct writer difference; /* The first, as a clause for a designer; empty if there was none. */
};

/*
 * With an `interlude`, the parties are those that came out of the last battle. False where
 * scripted_play() is.
 */
bool crosscheck_play(struct crosscheck *check, struct scripted_player *player, uint64_t seed,
                     const struct interlude *interlude, const atomic_bool *stop);
void crosscheck_close(struct crosscheck *check);

#endif
