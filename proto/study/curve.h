/* What the parts of `curve` share. */
#ifndef PROTO_STUDY_CURVE_H
#define PROTO_STUDY_CURVE_H

#include "proto/story.h"

enum { CURVE_RUSHER, CURVE_EXPLORER, CURVE_PLAYERS };

/* The member of a stop that holds each player's figures. */
extern const char *const curve_players[CURVE_PLAYERS];

/* These two give new references. The second takes over the traveller's out_of_reach(). */
json_t *curve_stop_name(json_t *stop);
json_t *curve_findings(json_t *stops, json_t *gear);

/* A new list of the game's saves, each beside what the travellers, who are at the end, had there.
 */
json_t *curve_saves(struct story *story, struct traveller *const *travellers);

#endif
