/* What `fray check` finds in a game. */
#ifndef PROTO_STUDY_CHECK_H
#define PROTO_STUDY_CHECK_H

#include "core/game.h"
#include "proto/story.h"
#include "proto/writer.h"

/* Writes one object: title, ruleset, playable, counts by level, and notices. */
void write_check(struct writer *writer, struct story *story);

/* Lets a job ask for a check. It has no `run`, as the runner does it, with the game's scripts. */
extern const struct study_kind check_study;

#endif
