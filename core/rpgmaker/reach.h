/* A battle cannot grow, so a game is surveyed for the most that its battles can need. */
#ifndef CORE_RPGMAKER_REACH_H
#define CORE_RPGMAKER_REACH_H

#include "core/rpgmaker/database.h"

/* Finds the events that can run, compiles their script and notes what they can add to a battle. */
void rm_link_events(struct rm_game *game);

/* Sets the room for a battler's states and actions and for calls. Comes after the former. */
void rm_measure_rooms(struct rm_game *game);

#endif
