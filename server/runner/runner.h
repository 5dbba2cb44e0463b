/* Threads that play a study's battles. */
#ifndef SERVER_RUNNER_RUNNER_H
#define SERVER_RUNNER_RUNNER_H

#include "proto/study/study.h"

enum { THREAD_LIMIT = 256 };

/* As study_run(). */
json_t *run_on_threads(struct study *study, int threads, struct problem *problem);

#endif
