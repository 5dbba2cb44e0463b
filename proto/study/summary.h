/* The members of a result that follow from sums. Each function adds them to an object. */
#ifndef PROTO_STUDY_SUMMARY_H
#define PROTO_STUDY_SUMMARY_H

#include "proto/study/sums.h"

/* From a tally's sums: battles, outcomes, win_rate, other_rate, turns, examples and perhaps
 * narrowed. */
void summarize_battles(json_t *result, json_t *sums);

/* From the details': members, skills, items, states, rewards and hits, as means over `battles`. */
void summarize_details(json_t *result, json_t *details, int64_t battles);

/*
 * What every result ends with: errors and notices. If the sums are those of one whole simulation,
 * its summary comes first, with the "details" and "rules" that they hold.
 */
void summarize_study(json_t *result, json_t *sums);

/* New references. */
json_t *estimate_json(struct estimate estimate);
json_t *mean_json(int64_t sum, int64_t count); /* null for a mean of nothing. */

#endif
