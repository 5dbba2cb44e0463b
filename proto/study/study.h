/*
 * A study answers one of a designer's questions by having a runner play many battles.
 * docs/guide/studies.md describes requests and results. A request is an object whose "study" is one
 * of STUDIES. It names no file, and the field "game" is left to the caller.
 */
#ifndef PROTO_STUDY_STUDY_H
#define PROTO_STUDY_STUDY_H

#include "core/fray.h"
#include "proto/problem.h"

#include <jansson.h>

/* X(name): proto/study defines `name`_study, and proto/report `name`_report. */
/* clang-format off */
#define STUDIES(X) \
    X(sim) X(compare) X(sweep) X(solve) X(audit) X(campaign) X(matchups) X(replay) X(story) \
    X(curve) X(rank) X(diff) X(rebalance)
/* clang-format on */

enum {
    STUDY_BATTLE_LIMIT = 1000000000, /* For each variant, cell or probe. */
    STUDY_VARIANT_LIMIT = 16,
    STUDY_CELL_LIMIT = 2500, /* Of a sweep or a match-up table. */
    STUDY_FIGHT_LIMIT = 1000,
};

enum backend_choice { BACKEND_AUTO, BACKEND_NATIVE, BACKEND_SCRIPTS };

struct runner;
struct story;
struct study;

struct study_progress {
    double share;     /* From 0 to 1; an estimate where the study decides how much to play. */
    int64_t battles;  /* Played so far. */
    int seconds_left; /* 0 while it is not known. */
};

/*
 * Checks a request as far as it can without loading an edited game. That may read the game's maps
 * and saves. It copies the request and holds the story, which is of the game to study.
 */
struct study *study_new(json_t *request, struct story *story, struct problem *problem);
void study_free(struct study *study);

/* What the request, or else its set-up, asks for. Honouring it is up to the runner. */
enum backend_choice study_backend(const struct study *study);

/*
 * Blocks while the runner plays. Returns the result as a new reference, which proto/report renders,
 * or NULL with a problem, as when a what-if breaks the game. A cancelled study gives its result so
 * far, with "interrupted": true. Another call, with another runner, starts afresh.
 */
json_t *study_run(struct study *study, struct runner *runner, struct problem *problem);

/* Before it runs: has it publish its result so far from time to time, if its kind can. */
void study_watch(struct study *study);
/* From any thread: what it has published since the last call, as JSON to free, or NULL. */
char *study_take_partial(struct study *study);

/* Both are safe from any thread or a signal handler, at any time. */
void study_cancel(struct study *study);
struct study_progress study_progress(const struct study *study);

#endif
