/*
 * The rules of RPG Maker MV and MZ. Each folder here uses only those before it in this list, and
 * the files beside this one may use them all:
 *
 *     data, battle, battlers, actions, script, events, flow, menus, link
 */
#ifndef CORE_RPGMAKER_RULESET_H
#define CORE_RPGMAKER_RULESET_H

#include "core/rpgmaker/data/database.h"

extern const struct ruleset rm_ruleset;

/* An empty game with its tables labelled and the engine's own house rules. */
NEVER_NULL struct rm_game *rm_game_new(enum rm_engine engine);

#endif
