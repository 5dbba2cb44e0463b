/* What an audit makes of its figures: how much each troop needs a look, and why, in a sentence. */
#ifndef PROTO_STUDY_VERDICT_H
#define PROTO_STUDY_VERDICT_H

#include <jansson.h>

/* Gives a troop's entry and each of its flags a "severity" and a "summary". */
void judge_troop(json_t *entry);

/* Adds to an audit's result its "ranking": the ids of the flagged troops, worst first. */
void rank_troops(json_t *result);

#endif
