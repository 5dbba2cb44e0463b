/* What-ifs as a JSON Patch (RFC 6902) of a source's "files". */
#ifndef PROTO_STUDY_PATCH_H
#define PROTO_STUDY_PATCH_H

#include "proto/study/scenario.h"

/*
 * Appends to `patch` a "test" of the value that a path leads to, and its "replace". Returns the
 * pointer, borrowed; or NULL if the path leads to nothing in the game's data.
 */
const char *patch_add(json_t *patch, const struct scenario_base *base, const char *path,
                      json_t *value);

/* A new patch with the request's own edits of the game, on which any answer rests. */
json_t *patch_of_request(const struct scenario_base *base);

#endif
