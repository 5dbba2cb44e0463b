/*
 * The back end on which a game's own engine and plugins play a battle move by move.
 *
 * A battle is a value: how it began, the inputs so far, and the worker's reports that it shows and
 * has yet to show. Only starting it and moving in it take a worker. One that does not hold the
 * battle already plays the inputs again, so a fork, a restart and a lost worker are all one case.
 */
#ifndef SERVER_SCRIPTED_BACKEND_H
#define SERVER_SCRIPTED_BACKEND_H

#include "proto/backend.h"

#define SCRIPTS_NAME "scripts"

struct script_pool;
struct shown_battle;

/* For a source that has scripts, and the game loaded from it. It must outlive its battles. */
struct backend *scripted_backend_new(struct script_pool *pool, json_t *source,
                                     struct problem *problem);
void scripted_backend_free(struct backend *backend); /* NULL is ignored. */

/* For a back end that plays one battle: its sinks are given `shown`, whose units they can read. */
void scripted_backend_show(struct backend *backend, struct shown_battle *shown);

#endif
