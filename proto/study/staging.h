/* What the story adds to a study: who fights, on what terms, and what is met on a map. */
#ifndef PROTO_STUDY_STAGING_H
#define PROTO_STUDY_STAGING_H

#include "proto/study/scenario.h"

/*
 * A new copy of a set-up, which may be absent like the rest. A save or a party takes the place of
 * its own, and a troop brings the terms that the set-up leaves open.
 */
json_t *stage_setup(struct scenario_base *base, const struct node *given, const struct node *save,
                    const struct node *party, const struct node *troop);

/* Whether a request leaves it open who fights, in a game whose route tells. */
bool takes_story_party(struct story *story, const struct node *request);
/*
 * If so, a new set-up with the party that the route brings to a troop, or to its last fight for a
 * troop that is not on it. Else NULL.
 */
json_t *story_party(struct story *story, const struct node *request, int32_t troop);

/* Adds the "save" and the "story" to a scenario's description. */
void describe_staging(json_t *description, struct story *story, const struct node *troop,
                      json_t *setup);

/* Replaces a request's "map" and "region", if it has them, by "encounters" and "steps". */
void stage_map(struct story *story, const struct node *request);

#endif
