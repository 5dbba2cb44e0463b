/* Derives what the rules read from a game. A battle cannot grow, so that includes its size. */
#ifndef CORE_RPGMAKER_LINK_LINK_H
#define CORE_RPGMAKER_LINK_LINK_H

#include "core/rpgmaker/data/database.h"

/* Makes a filled-in game playable. Compiles formulas and the script of events that can run. */
void rm_link(struct rm_game *game);

/* Finds where each line's block ends, and the next line that does anything. */
void rm_link_lines(struct rm_event *event);

/* Its last two steps. The first finds the events that can run, and what they can add. */
void rm_link_events(struct rm_game *game);
void rm_measure_capacities(struct rm_game *game);

#endif
