/* What a party sets out with, for a result to show. */
#ifndef PROTO_STUDY_OUTFIT_H
#define PROTO_STUDY_OUTFIT_H

#include "proto/study/scenario.h"

/* Adds "members" and "bag" to a scenario's description. `start` is one of its battles, unplayed. */
void describe_outfit(const struct scenario *scenario, const struct fray_battle *start);

/* Takes them out again if a value that is varied may change them. */
void hide_varied_outfit(json_t *description, const char *path);

#endif
