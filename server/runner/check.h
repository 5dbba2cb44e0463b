/* The part of `fray check` that plays a game's scripts. */
#ifndef SERVER_RUNNER_CHECK_H
#define SERVER_RUNNER_CHECK_H

#include "server/runner/runner.h"

/*
 * The result of write_check(), with which back end the game needs and why, and the "culprits" of
 * blame_plugins(), and without the notices that the scripts settle. The request may name a fight
 * and a "backend", as for a study. NULL, with a problem, if it is wrong.
 */
json_t *run_check(struct story *story, json_t *request, const struct run_options *options,
                  struct problem *problem);

#endif
