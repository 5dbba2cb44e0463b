#ifndef SERVER_RUNNER_RUNNER_H
#define SERVER_RUNNER_RUNNER_H

#include "server/runner/study.h"

#define run_on_threads study_run

#endif
