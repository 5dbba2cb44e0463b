/* The parts of the event interpreter. */
#ifndef CORE_RPGMAKER_EVENTS_INTERPRETER_H
#define CORE_RPGMAKER_EVENTS_INTERPRETER_H

#include "core/rpgmaker/data/codes.h"
#include "core/rpgmaker/events/events.h"
#include "core/rpgmaker/script/script.h"

/*
 * What a call's `branches` hold besides the number of a choice. The engine compares these as
 * JavaScript values, in which null, false and true count as 0 or more. These numbers are stored.
 */
enum {
    RM_BRANCH_CANCELLED = -2,
    RM_BRANCH_UNSET = -1,
    RM_BRANCH_LEFT = 1000, /* By a jump. */
    RM_BRANCH_FALSE,
    RM_BRANCH_TRUE,
};

static inline const struct rm_event *rm_event_of(const struct rm_battle *battle,
                                                 const struct rm_call *call)
{
    const struct rm_game *game = rm_game(battle);

    return call->common_event ? &game->common_events[call->common_event]
                              : &game->troops[battle->troop_id].pages[call->page].event;
}

/* Starts a common event or, for 0, a page of the troop, inside the event in progress if any. */
void rm_call_event(struct rm_battle *battle, int32_t common_event, int32_t page);

/* Blames the event in progress. */
void rm_fault_in_event(struct rm_battle *battle, enum rm_fault fault);
struct rm_script_result rm_run_event_script(struct rm_battle *battle,
                                            const struct rm_command *command);

bool rm_test(struct rm_battle *battle, const struct rm_command *conditional_branch);
void rm_control_variables(struct rm_battle *battle, const struct rm_command *command);

/* Carries out a command that changes the party or the troop, and ignores any other. */
void rm_change_world(struct rm_battle *battle, const struct rm_command *command);

#endif
