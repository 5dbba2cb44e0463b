/* Shows a worker's reports as a battle, to whatever reads battles or counts their events. */
#ifndef SERVER_RUNNER_SHOWN_H
#define SERVER_RUNNER_SHOWN_H

#include "server/scripts/result.h"

/* It points into itself, so it stays where it was opened. */
struct shown_battle {
    struct fray_battle base;
    /* Copies of the game's and its ruleset's tables, whose readers answer from this battle. */
    struct fray_game game;
    struct ruleset rules;
    struct script_units units;
    json_t *items;
    const char *error;
    char error_text[PROBLEM_TEXT_SIZE];
};

void shown_open(struct shown_battle *shown, const struct fray_game *game);
void shown_close(struct shown_battle *shown);

/* Goes to the start of the battle whose first report this is. */
void shown_begin(struct shown_battle *shown, const struct script_result *first);

/*
 * Gives a report's events to a sink, which may be NULL, and leaves the battle as the report has it.
 * Between the events that carry the units, it follows their HP and states from the others.
 */
void shown_tell(struct shown_battle *shown, const struct script_result *report, struct sink *sink);

/* How many of an item the "items" of a report hold. */
double script_stock(const json_t *items, int32_t item);

#endif
