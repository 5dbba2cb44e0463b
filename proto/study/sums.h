/*
 * Counts as JSON that can be added up without the game. A result is derived from its sums alone,
 * so the sums of shards give exactly the result of the whole.
 *
 * Objects add by key and whole numbers add, except that an "id" stays and the lowest "seed" wins.
 * Where an object stands for a list, its keys sort in the list's order.
 */
#ifndef PROTO_STUDY_SUMS_H
#define PROTO_STUDY_SUMS_H

#include "core/stats/details.h"
#include "core/stats/tally.h"

#include <jansson.h>

/* New references. */
json_t *sums_of_tally(const struct tally *tally);
json_t *sums_of_details(const struct details *details);
json_t *sums_of_lines(const struct policy *policy, const uint64_t *fired);

/* Reads back the twins in a tally's sums. */
struct twins sums_twins(const json_t *sums);

/* Puts a notice into the "notices" of some sums. */
void sums_set_notice(json_t *sums, const struct fray_game *game, const struct notice *notice,
                     int64_t battles);

void sums_add(json_t *sums, json_t *more);
/* Adds only the battles, errors and notices of a tally. */
void sums_add_findings(json_t *sums, const struct tally *tally);

/* A new list of the members of an object, in the order of their keys. */
json_t *sums_list(json_t *object);

static inline int64_t sums_count(const json_t *sums, const char *key)
{
    return json_integer_value(json_object_get(sums, key));
}

#endif
