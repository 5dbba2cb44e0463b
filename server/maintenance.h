/* What the server does once a second without being asked. */
#ifndef SERVER_MAINTENANCE_H
#define SERVER_MAINTENANCE_H

#include "server/routes/service.h"
#include "server/session/abandoned.h"

struct maintenance {
    struct service *service;
    uv_timer_t timer;
    uv_async_t memory_alarm;
    struct sweep sweep;
    int tasks; /* In the store. */

    struct store_task expiry;
    int64_t expired_before;
    struct writer unfinished_jobs; /* Their ids. In case of a crash, they are stored as ended. */

    struct store_task resumption;
    int64_t resumed;           /* The number of the last battle that it has found. */
    struct writer running_ids; /* Strings, each ending in NUL. */
    uint64_t failures;         /* The store's, when running battles were last looked for. */
};

void maintenance_start(struct maintenance *maintenance, struct service *service);
void maintenance_stop(struct maintenance *maintenance);

#endif
