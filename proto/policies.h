/* Policies as requests name them. */
#ifndef PROTO_POLICIES_H
#define PROTO_POLICIES_H

#include "core/policy/bot.h"
#include "proto/reader.h"

/*
 * Reads a name, such as "attack", or an object with a name and settings, such as
 * {"name": "search", "budget": 500} or {"name": "rules", "rules": [...]}. An absent value gives
 * usual_policy(). The policy lasts as long as `arena` and the game. NULL on failure.
 */
const struct policy *read_policy(const struct fray_game *game, const struct node *node,
                                 struct arena *arena);

#endif
