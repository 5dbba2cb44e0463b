/* The warnings that keep a result from misleading: what the user asked for did not come about. */
#ifndef PROTO_STUDY_WARNINGS_H
#define PROTO_STUDY_WARNINGS_H

#include "proto/study/scenario.h"

/* Notes in the scenario's base what its set-up has dropped, and which what-ifs can touch it. */
void note_warnings(struct scenario_base *base, const struct scenario *scenario);

/*
 * A new list of {"code", "message"}. A what-if is listed if it can touch none of the scenarios
 * that had it; `sees_all` is false where there may be others. Plugins may use any row.
 */
json_t *list_warnings(const struct scenario_base *base, bool sees_all, bool is_scripted);

/* Adds a warning for each value that a whole result shows to have changed nothing at all. */
void warn_of_sameness(json_t *result);

#endif
