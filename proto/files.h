/* JSON from disk or from a request. */
#ifndef PROTO_FILES_H
#define PROTO_FILES_H

#include "proto/problem.h"

#include <jansson.h>
#include <limits.h>

#define FILE_SIZE_LIMIT ((size_t)128 << 20)

/* Writes "folder/name" and returns `path`. */
const char *path_join(char path[PATH_MAX], const char *folder, const char *name);
bool file_exists(const char *folder, const char *name);

/* The bytes of a file, ending in a NUL that `size` does not count. The caller frees them. */
char *file_read(const char *path, size_t *size, struct problem *problem);

/*
 * Both skip a byte order mark, read whatever JavaScript does (see mending.h), and return a new
 * reference, or NULL. `flags` are jansson's: pass JSON_REJECT_DUPLICATES for anything that people
 * type. `file` may be NULL.
 */
json_t *parse_json(const char *text, size_t size, size_t flags, const char *file,
                   struct problem *problem);
json_t *file_read_json(const char *path, size_t flags, struct problem *problem);

/* For JSON as large as a game: a deep copy, and text to free. NULL if there is no memory for it. */
json_t *copy_json(json_t *json, struct problem *problem);
char *print_json(json_t *json, struct problem *problem);

#endif
