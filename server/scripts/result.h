/*
 * A worker's report as C values. The report comes from a game's scripts, so everything is checked:
 * numbers are finite and in range, ids name rows of the game, and text is fit for a terminal.
 */
#ifndef SERVER_SCRIPTS_RESULT_H
#define SERVER_SCRIPTS_RESULT_H

#include "core/ruleset.h"
#include "server/scripts/pool.h"

enum { SCRIPT_STATE_LIMIT = 64, SCRIPT_UNIT_LIMIT = 1024, SCRIPT_TURN_LIMIT = 1000000 };

struct script_unit {
    struct unit unit;
    double tp;
    int32_t states[SCRIPT_STATE_LIMIT]; /* Without death. */
    size_t state_count;
};

/* The party, then the troop. */
struct script_units {
    struct script_unit *units;
    size_t count;
};

struct script_event {
    struct event event;
    /* Only on the turns, the actions and the end of a traced battle. */
    int64_t draws;
    struct script_units units;
};

struct script_result {
    enum fray_wait wait;
    enum fray_outcome outcome;
    int32_t turn;
    int64_t time, draws, actions;
    double exp, gold;
    const char *error; /* For FRAY_ERROR. */
    struct script_units units;
    struct script_event *events;
    size_t event_count;
    struct notice *notices;
    size_t notice_count;
    json_t *answer; /* For the rest, such as "state", "items" and "save", which are not checked. */
    struct arena arena;
};

/* Reads an answer that is a report, and keeps a reference to it. */
bool script_result_read(struct script_result *result, const struct fray_game *game, json_t *answer,
                        struct problem *problem);
/* Harmless on a result that could not be read. */
void script_result_close(struct script_result *result);

#endif
