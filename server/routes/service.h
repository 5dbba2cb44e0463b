/* The parts of a server that requests work on. They share one event loop. */
#ifndef SERVER_ROUTES_SERVICE_H
#define SERVER_ROUTES_SERVICE_H

#include "server/jobs/jobs.h"
#include "server/routes/access.h"
#include "server/routes/routes.h"
#include "server/routes/stream.h"
#include "server/session/task.h"
#include "server/web/workbench.h"

#define UPLOADED_SCRIPTS_REFUSAL \
    "script that a client sent runs only under fray serve --run-uploaded-scripts"

struct service {
    uv_loop_t *loop;
    struct limits limits;
    struct access access;
    struct workbench *workbench; /* NULL unless this is `fray open`. */
    struct deferred deferred;
    struct store store;
    struct catalog catalog;
    struct thread_pool parser; /* Of large bodies. */
    struct thread_pool loader; /* Loads games and renders reports. */
    struct sessions sessions;
    struct task_pool policy_tasks;
    struct task_pool script_tasks; /* Each thread waits for one worker. */
    bool run_uploaded_scripts;
    struct jobs jobs;
    struct streams streams;
    struct traffic traffic;
    struct claim *claims; /* The idempotency keys of the requests under way. */
    struct http http;
};

#endif
