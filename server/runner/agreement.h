/*
 * Whether a study's native battles are those of the game's scripts. The study is played natively,
 * and some of its battles are played by the scripts too:
 *
 * - a quota of each fight, which is largest for the first;
 * - any battle in which something happens that no compared battle has shown, such as a critical hit
 *   with some skill, since a plugin may change only that;
 * - others for as long as the study runs, on a small share of its time.
 */
#ifndef SERVER_RUNNER_AGREEMENT_H
#define SERVER_RUNNER_AGREEMENT_H

#include "server/runner/watched.h"

struct agreement;

/* The watch's scripts must have been found. */
struct agreement *agreement_new(struct watch *watch);
/* Saves what it has learned. */
void agreement_free(struct agreement *agreement);

/* As the `run` of a runner. It stops the study at a difference, and if the scripts fail. */
void agreement_run(struct agreement *agreement, const struct task *task, struct progress *progress,
                   uint64_t began);

/* The first difference, or NULL. */
const char *agreement_difference(const struct agreement *agreement);
/* How many battles of the study's fights have agreed, in this run or an earlier one. */
size_t agreement_count(const struct agreement *agreement);
/* Trades the notices that the compared battles have settled for those that the scripts gave. */
void agreement_amend(const struct agreement *agreement, json_t *notices);

#endif
