/* What the kinds of study have in common. */
#ifndef PROTO_STUDY_KINDS_H
#define PROTO_STUDY_KINDS_H

#include "proto/study/runner.h"
#include "proto/study/study.h"
#include "proto/study/summary.h"

#include <string.h>

/* The fields of every request. */
#define COMMON_FIELDS "study", "game", "seed", "backend"
#define STUDY_FIELDS COMMON_FIELDS, SCENARIO_FIELDS

struct study {
    const struct study_kind *kind;
    struct problem problem;
    struct node request;
    struct node unchanged; /* The absent change, for the request's own scenario. */
    struct scenario_base base;
    struct runner *runner;
    struct progress progress;
    struct arena arena;

    enum backend_choice backend;
    uint64_t seed;
    int64_t battles;       /* 0 if the request leaves it open. */
    double precision;      /* 0 for none. */
    int64_t shard, shards; /* Counted from 0. A whole study is shard 0 of 1. */
    void *plan;            /* The kind's own, in the arena. */

    bool watched;
    char *_Atomic partial; /* Published, and not yet taken. */

    json_t *result;
    json_t *sums; /* What summarize_study() makes the end of the result from. */
};

/* Both functions report failure through the study's problem. */
struct study_kind {
    const char *const *fields;
    /* Reads the request's other fields into a plan, and tries its scenarios. It must be quick. */
    void (*read)(struct study *study);
    /* Plays, and adds its members to the result. */
    void (*run)(struct study *study);
    int slow_battles; /* For study_battles() where the runner is slow; 0 suits a grid. */
    /* The list in the result whose entries shards take in turn, if any. */
    const char *sharded_list;
};

#define X(name) extern const struct study_kind name##_study;
STUDIES(X)
#undef X

/* False once the study has failed or been cancelled. */
bool study_goes_on(const struct study *study);

/* As a kind's `read`: raises the problem, if any, that the request's own scenario has. */
void study_try_unchanged(struct study *study);

/* A change that a study makes up itself. Problems with it are blamed on `field`. */
struct node study_change(struct study *study, const char *field, json_t *json);

/* Whether a policy searches, which makes a battle slow on any back end. */
bool is_searched(const struct scenario *scenario);

/* How many battles to play: as requested, or else as many as take a moment with these policies. */
int64_t study_battles(const struct study *study, const struct scenario *scenario);

/* One of two usual counts: the second is for a runner that plays only some battles a second. */
static inline int64_t study_usual(const struct study *study, int64_t fast, int64_t slow)
{
    return study->runner->guide ? slow : fast;
}

/* Calls `ask` with the runner's guide in its place, and forgets what that met. False without one.
 */
bool study_ask_guide(struct study *study, void (*ask)(struct study *study));

static inline void study_play(struct study *study, const struct task *task)
{
    study->runner->run(study->runner, task, &study->progress);
}

/* Adds a tally's findings to the study's, and returns a new object with its summarize_battles(). */
json_t *study_summarize(struct study *study, const struct tally *tally);

/* Whether somebody watches, and has taken what was published last. */
static inline bool study_wants_partial(const struct study *study)
{
    return study->watched && !study->partial;
}

/* Publishes the result as it stands with `members` added, and releases those. */
void study_publish(struct study *study, json_t *members);

/* Adds the members of `members` to the result, and releases it. */
void study_add(struct study *study, json_t *members);

#endif
