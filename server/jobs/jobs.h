/*
 * Studies that run off the loop: one at a time, and beside that one a few for which somebody waits.
 * A job is in memory until its end is stored, and from then on only in the store, as the JSON that
 * describes it.
 */
#ifndef SERVER_JOBS_JOBS_H
#define SERVER_JOBS_JOBS_H

#include "server/base/secrets.h"
#include "server/games/catalog.h"
#include "server/runner/runner.h"
#include "server/store/store.h"

enum { PARALLEL_JOBS = 6 };

enum job_phase {
    JOB_ENTERING, /* Its first write is under way. */
    JOB_QUEUED,
    JOB_RUNNING,
    JOB_LEAVING, /* Its last write is under way. */
    JOB_UNSAVED, /* That write failed, and will be tried again. */
};

struct job {
    struct jobs *all;
    char id[ID_SIZE];
    char game[GAME_NAME_SIZE];
    struct game_version *version;
    struct study *study;
    enum job_phase phase;
    bool uploaded; /* Its game. */
    bool parallel, cancelled, deleted;
    bool starved; /* It was stopped because memory ran out. */
    uint64_t start;
    struct work work;
    char *result; /* With `problem`, the thread's while the job runs. */
    struct problem problem;
    char *partial; /* The latest result so far that was taken from the study. */
    struct store_task storing;
    struct writer stored;
    struct job *prev, *next;
};

struct jobs {
    uv_loop_t *loop;
    struct store *store;
    const char *node;
    const char *no_uploaded_scripts; /* Why script that a client sent may not run, or NULL. */
    int threads;                     /* That a study plays on. */
    struct thread_pool pool, parallel_pool;
    /* For the scripts. A worker inherits the priority of a thread, so each pool has its own. */
    struct script_pool *workers, *parallel_workers;
    struct job *list; /* The oldest first. */
    size_t count;
    bool stopping;
};

/* Queues the job once its first write is stored. Takes over the study and the version. */
struct job *job_submit(struct jobs *all, const char *game, struct game_version *version,
                       struct study *study, bool parallel, bool uploaded);
struct job *job_find(const struct jobs *all, const char *id);
/* It counts as running until its end is stored. */
void job_describe(struct writer *writer, struct job *job);
/* A job that has started ends with its result so far. */
void job_cancel(struct job *job);
/* Cancels one that the store no longer has. */
void job_abandon(struct job *job);

/* On the store's thread. The first adds nothing, and the second gives false, for an unknown id. */
void job_read_stored(const char *id, struct writer *description, struct database *database);
bool job_delete_stored(const char *id, struct database *database);

/* Call it once a second. It cancels a job that has run for `timeout` ms, and retries writes. */
void jobs_tend(struct jobs *all, uint64_t timeout);
/* Makes those that run fail for lack of memory. */
void jobs_starve(struct jobs *all);
/* Cancels them all. The list is empty once they have ended. */
void jobs_stop(struct jobs *all);

#endif
