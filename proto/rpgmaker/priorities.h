/* Priority lists as JSON. docs/guide/policies.md describes them. */
#ifndef PROTO_RPGMAKER_PRIORITIES_H
#define PROTO_RPGMAKER_PRIORITIES_H

#include "core/ruleset.h"
#include "proto/reader.h"

/* For the codec's `read_policy`. NULL, with no problem, for a name other than "rules". */
const struct policy *rm_read_policy(const struct fray_game *game, const char *name,
                                    const struct node *settings, struct arena *arena);

#endif
