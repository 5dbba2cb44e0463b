/* A value that a study varies, and what it is tried at. */
#ifndef PROTO_STUDY_AXIS_H
#define PROTO_STUDY_AXIS_H

#include "proto/study/batch.h"

struct axis {
    const char *path;
    json_t *values; /* Borrowed. If NULL, the values are `from`, `from` + `step` and so on. */
    double from, step;
    size_t count;
};

/*
 * Reads {"path", "values"} or {"path", "from", "to", "step"}. A range that is left out is one
 * around the game's own value, and a step that is left out gives at most about `points` values.
 */
void axis_read(struct study *study, const struct node *node, size_t points, struct axis *axis);

/* The table whose rows are the values of a path; TABLE_NONE if they are not rows. */
int32_t axis_table(const char *path);

/* A new reference. */
json_t *axis_value(const struct axis *axis, size_t index);

/* Opens the scenario in which each of `count` axes has the value with that index. */
bool axis_open(struct scenario *scenario, struct study *study, const struct axis *axes,
               const size_t *indexes, size_t count);

/* Raises the problem, if any, with the first or the last values of the axes. */
void axis_try(struct study *study, const struct axis *axes, size_t count);

/* The description of a scenario, less what the axes vary. Returns a new reference. */
json_t *axis_describe(const struct scenario *scenario, const struct axis *axes, size_t count);

enum { AXIS_LIMIT = 2 };

#endif
