/* Common events and the troop's pages. */
#ifndef CORE_RPGMAKER_EVENTS_EVENTS_H
#define CORE_RPGMAKER_EVENTS_EVENTS_H

#include "core/rpgmaker/battle/battle.h"

/* Works out which pages a new turn allows. */
void rm_turn_pages(struct rm_battle *battle);
/* Starts a reserved common event or a troop's page. Returns false if none is due. */
bool rm_start_event(struct rm_battle *battle);
/* Runs the event in progress until it ends or waits for a later frame. */
void rm_run_event(struct rm_battle *battle);
/* The choice that is open. */
const struct rm_command *rm_choice(const struct rm_battle *battle);
/* How many answers it has: its texts, and last its branch for cancelling if it has one. */
int32_t rm_answer_count(const struct rm_command *choice);
void rm_choose(struct rm_battle *battle, int32_t answer);

#endif
