/* What the server does once a second without being asked. */
#ifndef SERVER_UPKEEP_H
#define SERVER_UPKEEP_H

#include "server/store/store.h"

struct upkeep {
    uv_timer_t timer;
    int tasks; /* In the store. */

    struct store_task expiry;
    int64_t expired_before;

    struct store_task revival;
    struct writer running_ids; /* Strings, each ending in NUL. */
    uint64_t failures;         /* The store's, when running battles were last looked for. */
};

struct server;

void upkeep_start(struct server *server);
void upkeep_stop(struct server *server);

#endif
