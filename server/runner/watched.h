/* Native matches that look out for a script that the native rules could not follow. */
#ifndef SERVER_RUNNER_WATCHED_H
#define SERVER_RUNNER_WATCHED_H

#include "server/runner/scripts.h"

/* One for a study. If a battle skips a script of a game that has its scripts, the study stops. */
struct watch {
    struct scripts *scripts;
    struct progress *progress;
    atomic_bool is_over; /* A battle has skipped one. */
    char *skipped; /* The message of its notice, if the study was stopped. The owner frees it. */
};

struct match *watched_match_new(struct watch *watch, const struct scenario *scenario);
/* For a pool, with a watch as its context. */
void open_watched_matches(void *watch, const struct task *task, struct match **matches);

#endif
