/* The part of `fray check` that plays a game's scripts. */
#ifndef SERVER_RUNNER_CHECK_H
#define SERVER_RUNNER_CHECK_H

#include "server/runner/runner.h"

/*
 * Adds to the result of write_check() which back end the game needs and why, and the "culprits" of
 * blame_plugins(), and takes out the notices that the scripts settle. The request may name a fight
 * and a "backend", as for a study. False, with a problem, if it is wrong.
 */
bool check_scripts(json_t *result, const struct fray_game *game, json_t *source, json_t *request,
                   const struct run_options *options, struct problem *problem);

#endif
