/* Other versions of the game that a command was given: an older one to read, a new one to write. */
#ifndef SERVER_CLI_VERSIONS_H
#define SERVER_CLI_VERSIONS_H

#include "proto/story.h"
#include "server/cli/command.h"

/* older.c: puts the source of what --against names, if it was given, into the request. */
void read_older_version(struct arguments *args, const struct story *story);

/* patched.c. Both do nothing without --out or --in-place. */

/* Raises a problem if the result could not be written, before any time is spent on it. */
bool can_write_patched(struct arguments *args, const struct story *story);
/* Applies the result's "patch", and adds to it what was "written". */
void write_patched(struct arguments *args, struct story *story, json_t *result);

#endif
