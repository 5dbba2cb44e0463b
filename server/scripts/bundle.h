/*
 * A game's scripts and the text files that they may read, as the member "scripts" of its source:
 * {PATH: TEXT}. Paths start at the folder of index.html. Saves, pictures and sound stay out.
 */
#ifndef SERVER_SCRIPTS_BUNDLE_H
#define SERVER_SCRIPTS_BUNDLE_H

#include "proto/problem.h"

#include <jansson.h>

#define BUNDLE_KEY "scripts"

enum {
    BUNDLE_FILE_LIMIT = 20000,
    BUNDLE_SIZE_LIMIT = 256 << 20,
    BUNDLE_PATH_LIMIT = 1024,
};

/* Takes any folder that source_read() takes. A game without an engine is left as it is. */
bool bundle_add(json_t *source, const char *folder, struct problem *problem);

/* Whether the source has an engine to run. */
bool bundle_is_in(const json_t *source);

/* Checks the shape and the limits of a bundle from elsewhere. A source may have none. */
bool bundle_check(const json_t *source, struct problem *problem);

#endif
