/* The folder of a data-driven ruleset: one game.json, whose "ruleset" says which. */
#ifndef PROTO_GAME_FILE_H
#define PROTO_GAME_FILE_H

#include "proto/problem.h"

#include <jansson.h>

#define GAME_FILE "game.json"

/*
 * For codec.claims. So that its author hears what is wrong, a file is also claimed if it does not
 * parse, or has the member `telltale`, which only this ruleset's games have.
 */
bool game_file_claims(const char *folder, const char *ruleset, const char *telltale);

/* For codec.read_folder. */
json_t *game_file_read(const char *folder, struct problem *problem);

#endif
