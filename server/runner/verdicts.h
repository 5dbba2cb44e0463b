/*
 * What comparing the back ends has shown of one game, kept in the user's cache folder. A cache that
 * cannot be read or written only costs time.
 */
#ifndef SERVER_RUNNER_VERDICTS_H
#define SERVER_RUNNER_VERDICTS_H

#include <jansson.h>

/* A new reference to the object last saved for a game's hash by this very program, or an empty one.
 */
json_t *verdicts_load(const char *hash);
void verdicts_save(const char *hash, json_t *verdicts);

#endif
