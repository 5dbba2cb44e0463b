/* The kinds of thing that have happened in compared battles, as a set of hashes that threads share.
 */
#ifndef SERVER_RUNNER_FEATURES_H
#define SERVER_RUNNER_FEATURES_H

#include "core/ruleset.h"

#include <jansson.h>
#include <stdatomic.h>

enum { FEATURE_BITS = 1 << 18, NEW_FEATURE_LIMIT = 64 };

struct features {
    atomic_uint_least64_t words[FEATURE_BITS / 64];
};

/* As a list of numbers. Loading takes any JSON. */
json_t *features_save(const struct features *features);
void features_load(struct features *features, const json_t *saved);

/* `salt` keeps apart the features of games whose scripts may differ. */
uint32_t feature_of_notice(const char *message, uint64_t salt);
bool features_have(const struct features *features, uint32_t feature);

/* Finds the features of one battle that a set lacks, and passes its events on. */
struct scanner {
    struct sink sink;
    struct sink *next; /* May be NULL. */
    struct features *known;
    uint64_t salt;
    uint32_t found[NEW_FEATURE_LIMIT];
    size_t found_count;
};

void scanner_open(struct scanner *scanner, struct features *known, uint64_t salt);
/* Adds the notices that an ended battle met. True if one of them is new. */
bool scanner_take_notices(struct scanner *scanner, const struct fray_battle *battle);
/* Adds what it has found to the set. */
void scanner_commit(const struct scanner *scanner);

#endif
