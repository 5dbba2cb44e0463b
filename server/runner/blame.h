/* Finds the plugins behind a difference between the back ends, by leaving plugins out. */
#ifndef SERVER_RUNNER_BLAME_H
#define SERVER_RUNNER_BLAME_H

#include "server/runner/scripts.h"

/*
 * Compares the seeds of a task, in each of its scenarios, which the scripts have admitted.
 * Returns {"agreed": N, "notices": {...}} and, after a difference, also "difference" and
 * "culprits":
 * [{"plugin", "difference"}], in which no "plugin" means that none is needed for it. NULL if the
 * scripts have failed.
 */
json_t *blame_plugins(struct scripts *scripts, const struct task *task);

#endif
