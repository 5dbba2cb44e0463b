/* Digests are stored, so they must stay as they are. */
#ifndef SERVER_BASE_DIGEST_H
#define SERVER_BASE_DIGEST_H

#include <jansson.h>
#include <stdint.h>

/* The same for values that differ only in the order of members or in how a number is spelled. */
uint64_t digest_json(json_t *json);

#endif
