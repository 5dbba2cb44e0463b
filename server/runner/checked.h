/* Native matches that have the scripts check some of their battles; see agreement.h. */
#ifndef SERVER_RUNNER_CHECKED_H
#define SERVER_RUNNER_CHECKED_H

#include "server/runner/features.h"
#include "server/runner/watched.h"

/* What the threads of a study share as they check. */
struct checker {
    struct scripts *scripts;
    struct watch *watch;
    struct progress *progress;
    struct features features;
    uint64_t began;
    atomic_bool is_sampling;       /* A battle is being checked only because there is time. */
    atomic_uint_least64_t sampled; /* Nanoseconds spent on such battles. */
    uv_mutex_t lock;               /* For the verdicts, and for the rest. */
    json_t *difference;            /* Of the lowest seed; NULL if there is none. */
    uint64_t difference_seed;
};

/* A scenario of the task under way. */
struct checked_fight {
    struct checker *checker;
    uint64_t salt;       /* For its features. */
    uint64_t first_seed; /* Of the task. */
    atomic_int due;      /* How many more of its battles must be checked. */
    atomic_int spare;    /* How many more may be, for their features. */
    json_t *verdict;     /* {"agreed": {SEED: true}, "notices": {...}}, or {"difference": TEXT}. */
};

/* For a pool; `fights` has one for each scenario of the task. */
void open_checked_matches(void *fights, const struct task *task, struct match **matches);

#endif
