#include "server/jobs/jobs.h"

#include "proto/attempt.h"
#include "server/base/errors.h"
#include "server/base/wait.h"
#include "server/http/http.h"

#include <float.h>
#include <stdlib.h>
#include <utlist.h>

static void open_description(struct writer *writer, const struct job *job, const char *status)
{
    write_open(writer, '{');
    write_text(write_key(writer, "id"), job->id);
    write_text(write_key(writer, "game"), job->game);
    write_text(write_key(writer, "status"), status);
}

static void write_progress(struct writer *writer, const struct job *job)
{
    struct study_progress progress = study_progress(job->study);

    write_number(write_key(writer, "progress"), progress.share);
    write_int(write_key(writer, "battles"), progress.battles);
    if (job->phase == JOB_RUNNING && progress.seconds_left)
        write_int(write_key(writer, "seconds_left"), progress.seconds_left);
}

/* What the store says of a job that never got to end. */
static void describe_lost(struct writer *writer, const struct job *job)
{
    struct problem problem = { 0 };

    problem_raise(&problem, PROBLEM_BUSY,
                  "the server stopped before the job ended; submit it again");
    open_description(writer, job, "failed");
    write_progress(writer, job);
    http_write_problem(write_key(writer, "problem"), &problem);
    write_close(writer, '}');
}

static void write_partial(struct writer *writer, struct job *job)
{
    char *newer = study_take_partial(job->study);

    if (newer) {
        free(job->partial);
        job->partial = newer;
    }
    if (job->partial)
        write_verbatim(write_key(writer, "partial"), job->partial, strlen(job->partial));
}

void job_describe(struct writer *writer, struct job *job)
{
    open_description(writer, job, job->phase >= JOB_RUNNING ? "running" : "queued");
    write_partial(writer, job);
    write_progress(writer, job);
    write_close(writer, '}');
}

static void describe_end(struct writer *writer, const struct job *job)
{
    if (job->problem.kind) {
        open_description(writer, job, "failed");
        http_write_problem(write_key(writer, "problem"), &job->problem);
    } else {
        open_description(writer, job, job->cancelled ? "cancelled" : "done");
        if (job->result)
            write_verbatim(write_key(writer, "result"), job->result, strlen(job->result));
    }
    write_progress(writer, job);
    write_close(writer, '}');
}

static void destroy(struct job *job)
{
    DL_DELETE(job->all->list, job);
    job->all->count--;
    study_free(job->study);
    version_release(job->version);
    free(job->result);
    free(job->partial);
    text_release(&job->stored);
    free(job);
}

static void start_next(struct jobs *all)
{
    struct job *job = NULL;

    DL_FOREACH(all->list, job) {
        struct thread_pool *pool = job->parallel ? &all->parallel_pool : &all->pool;

        if (job->phase != JOB_QUEUED || pool->pending >= pool->thread_count)
            continue;
        job->phase = JOB_RUNNING;
        job->start = uv_now(all->loop);
        thread_pool_add(pool, &job->work);
    }
}

static void leave(struct job *job)
{
    if (job->deleted) {
        destroy(job);
        return;
    }
    job->phase = JOB_LEAVING;
    job->stored.size = 0;
    describe_end(&job->stored, job);
    store_write(job->all->store, &job->storing);
}

static void run_study(struct work *work)
{
    struct job *job = CONTAINER_OF(work, struct job, work);
    struct run_options options = {
        .threads = job->all->threads,
        .workers = job->parallel ? job->all->parallel_workers : job->all->workers,
        .no_scripts = job->uploaded ? job->all->no_uploaded_scripts : NULL,
        .no_text_edits = job->all->no_uploaded_scripts,
        .yields_to = job->parallel ? NULL : job->all->loop,
    };
    json_t *result = run_on_threads(job->study, &options, &job->problem);

    /* With the digits that the command line gives. */
    job->result = result ? json_dumps(result, JSON_COMPACT | JSON_REAL_PRECISION(DBL_DIG)) : NULL;
    json_decref(result);
}

static void finish_study(struct work *work)
{
    struct job *job = CONTAINER_OF(work, struct job, work);
    struct jobs *all = job->all;

    if (job->starved)
        attempt_fail(&job->problem);
    if (job->problem.kind)
        error_log("a job", &job->problem);
    leave(job);
    start_next(all);
}

static void run_storing(struct store_task *storing, struct database *database)
{
    const struct job *job = CONTAINER_OF(storing, struct job, storing);

    /* An update cannot bring back a job that has just been deleted. */
    sql_run(database,
            job->phase == JOB_ENTERING ? "INSERT INTO jobs VALUES (?1, ?2, ?3)"
                                       : "UPDATE jobs SET ended = ?2, body = ?3 WHERE id = ?1",
            SQL_VALUES(SQL_TEXT(job->id), SQL_INT(time(NULL)), SQL_WRITER(&job->stored)));
}

static void finish_storing(struct store_task *storing, const struct problem *failure)
{
    struct job *job = CONTAINER_OF(storing, struct job, storing);

    if (job->phase == JOB_LEAVING && failure && !job->all->stopping) {
        job->phase = JOB_UNSAVED;
    } else if (job->phase == JOB_LEAVING || failure) {
        destroy(job);
    } else if (job->cancelled) {
        leave(job);
    } else {
        job->phase = JOB_QUEUED;
        start_next(job->all);
    }
}

struct job *job_submit(struct jobs *all, const char *game, struct game_version *version,
                       struct study *study, bool parallel, bool uploaded)
{
    struct job *job = memory_new(1, sizeof *job);

    *job = (struct job){
        .all = all,
        .version = version,
        .study = study,
        .parallel = parallel,
        .uploaded = uploaded,
        .work = { .run = run_study, .done = finish_study },
        .storing = { .run = run_storing, .done = finish_storing },
    };
    if (parallel)
        study_watch(study);
    secret_id(job->id, all->node);
    memcpy(job->game, game, GAME_NAME_SIZE);
    DL_APPEND(all->list, job);
    all->count++;
    describe_lost(&job->stored, job);
    store_write(all->store, &job->storing);
    return job;
}

struct job *job_find(const struct jobs *all, const char *id)
{
    struct job *job = all->list;

    while (job && (job->deleted || !secret_matches(job->id, id)))
        job = job->next;
    return job;
}

void job_cancel(struct job *job)
{
    if (job->phase > JOB_RUNNING)
        return;
    job->cancelled = true;
    study_cancel(job->study);
    if (job->phase == JOB_QUEUED)
        leave(job);
}

void job_abandon(struct job *job)
{
    job->deleted = true;
    job_cancel(job);
}

void job_read_stored(const char *id, struct writer *description, struct database *database)
{
    EACH_ROW(row, database, "SELECT body FROM jobs WHERE id = ?", SQL_VALUES(SQL_TEXT(id)))
        sql_append(row, 0, description);
}

bool job_delete_stored(const char *id, struct database *database)
{
    return sql_run(database, "DELETE FROM jobs WHERE id = ? RETURNING 1", SQL_VALUES(SQL_TEXT(id)));
}

void jobs_tend(struct jobs *all, uint64_t timeout)
{
    struct job *job = NULL;
    struct job *next = NULL;

    DL_FOREACH_SAFE(all->list, job, next) {
        if (job->phase == JOB_UNSAVED)
            leave(job);
        else if (all->stopping ||
                 (job->phase == JOB_RUNNING && uv_now(all->loop) - job->start >= timeout))
            job_cancel(job);
    }
}

void jobs_starve(struct jobs *all)
{
    for (struct job *job = all->list; job; job = job->next) {
        if (job->phase == JOB_RUNNING) {
            job->starved = true;
            job_cancel(job);
        }
    }
}

void jobs_stop(struct jobs *all)
{
    all->stopping = true;
    jobs_tend(all, 0);
}
