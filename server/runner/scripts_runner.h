/* The runner that has the game's scripts play every battle. */
#ifndef SERVER_RUNNER_SCRIPTS_RUNNER_H
#define SERVER_RUNNER_SCRIPTS_RUNNER_H

#include "server/runner/scripts.h"

/* As study_run(). If the scripts fail, that is their own problem, and the result is of no use. */
json_t *run_by_scripts(struct study *study, struct scripts *scripts, const char *reason,
                       struct problem *problem);

#endif
