/*
 * The routines of a battle. The engines advance by frames, and look at events and at the end of the
 * battle between any two, so fray does too: each function here is one frame, or part of one.
 */
#ifndef CORE_RPGMAKER_FLOW_FLOW_H
#define CORE_RPGMAKER_FLOW_FLOW_H

#include "core/rpgmaker/battle/clock.h"
#include "core/rpgmaker/events/events.h"

enum fray_wait rm_step(struct fray_battle *base, int64_t horizon, struct sink *sink);

/* Turns. */
void rm_open_battle(struct rm_battle *battle);
void rm_start_input(struct rm_battle *battle);
void rm_start_turn(struct rm_battle *battle);
/* Rolls each battler's speed, and queues the fastest first. */
void rm_order_actions(struct rm_battle *battle);
/* Takes the next living battle member off the queue; 0 if there is none. */
rm_ref rm_next_subject(struct rm_battle *battle);
/* The subject, or else the next battler in the queue, acts or finishes. */
void rm_continue_turn(struct rm_battle *battle);
void rm_end_turn(struct rm_battle *battle);
void rm_after_turn_end(struct rm_battle *battle);
void rm_finish_acting(struct rm_battle *battle, struct rm_battler *who);

/* The action routine. It takes the subject's first action, which must not be nothing. */
void rm_start_action(struct rm_battle *battle);
void rm_continue_action(struct rm_battle *battle, int64_t horizon);

void rm_end_action(struct rm_battle *battle);
void rm_start_forced_action(struct rm_battle *battle);

/* Counts the frame of an action's last hit, if nothing has to come between it and the next. */
static inline bool rm_may_end_action(struct rm_battle *battle)
{
    return !(battle->alerts & ~RM_ALERT_DEATHS) && battle->party.count &&
           rm_spend_work(battle, RM_FRAME_WORK);
}

/*
 * In place of rm_continue_turn() and the frames after it, plays the next actions for as long as
 * they are of the commonest kind. There must be no sink, horizon or ban. Returns true at the end
 * of a frame, and false where rm_continue_turn() is due.
 */
bool rm_play_shortcuts(struct rm_battle *battle);

/*
 * One frame of all gauges. It first passes the frames, up to `horizon`, in which nothing would
 * happen, so no event may be due.
 */
void rm_run_gauges(struct rm_battle *battle, int64_t horizon);

/* The death check: announces one death, or finds that there are no more and returns false. */
bool rm_check_deaths(struct rm_battle *battle);

static inline bool rm_is_decided(const struct rm_battle *battle)
{
    return SELDOM(!battle->party.alive || !battle->troop.alive);
}

/* These two return whether they have used up the frame. */
bool rm_check_abort(struct rm_battle *battle);
bool rm_check_battle_end(struct rm_battle *battle);
void rm_try_escape(struct rm_battle *battle);
void rm_leave_scene(struct rm_battle *battle);
/* What the engine does as the scene closes. */
void rm_clean_up(struct rm_battle *battle);
/* Whether that would neither draw nor meet a fault. */
bool rm_is_tidy(const struct rm_battle *battle);

#endif
