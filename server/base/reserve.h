/*
 * Memory that is set aside for when there is no other. An allocation that fails outside an attempt
 * spends some of it, so whatever is under way can finish. There is one reserve for the process.
 */
#ifndef SERVER_BASE_RESERVE_H
#define SERVER_BASE_RESERVE_H

#include "proto/problem.h"

#include <uv.h>

/* From now on it serves fray, libuv and SQLite. Call it before SQLite is first used. */
void reserve_open(void);
/* `alarm`, which may be NULL, is sent whenever some is spent. */
void reserve_set_alarm(uv_async_t *alarm);

/* Takes back what was spent, as far as it can. False, with a problem, if too little is left. */
bool reserve_check(struct problem *problem);

#endif
