/* Tells a battle's events as the sentences of a replay. */
#ifndef PROTO_STUDY_NARRATOR_H
#define PROTO_STUDY_NARRATOR_H

#include "core/ruleset.h"

#include <jansson.h>

enum { NARRATOR_LINE_LIMIT = 50000 };

struct narrator {
    struct sink sink;
    json_t *log;
    struct event last; /* The last that was told. */
    bool cut;          /* The log reached its limit. */
};

void narrator_open(struct narrator *narrator);

/* Closes the narrator. Adds the log and the end to a result, and the findings to its sums. */
void narrator_finish(struct narrator *narrator, const struct fray_battle *battle, json_t *result,
                     json_t *sums);

#endif
