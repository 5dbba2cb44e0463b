/*
 * The routines of a battle. The engines advance by frames, and look at events and at the end of the
 * battle between any two, so fray does too: each function here is one frame, or part of one. Those
 * that take a `limit` run on for as long as the frame loop would find nothing between two frames,
 * and the battle's work stays within it.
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
/* The part of a frame between actions. Returns whether it has used up the frame. */
bool rm_play_events(struct rm_battle *battle);
/* The gauges run, and the battlers in the queue have their goes. */
void rm_continue_turn(struct rm_battle *battle, int64_t horizon, uint64_t limit);
void rm_end_turn(struct rm_battle *battle);
void rm_after_turn_end(struct rm_battle *battle);
void rm_finish_acting(struct rm_battle *battle, struct rm_battler *who);

/* The action routine, for the subject. It takes its first action, which must not be nothing. */
void rm_start_action(struct rm_battle *battle, struct rm_battler *user);
/* Returns whether the action has ended. */
bool rm_continue_action(struct rm_battle *battle, struct rm_battler *user, uint64_t limit);
void rm_end_action(struct rm_battle *battle, struct rm_battler *user);
void rm_start_forced_action(struct rm_battle *battle);

/* In place of the frame loop, for a routine that runs on. False, without counting, at the limit. */
static inline bool rm_count_frame(struct rm_battle *battle, uint64_t limit)
{
    if (SELDOM(battle->work + RM_FRAME_WORK > limit))
        return false;
    battle->work += RM_FRAME_WORK;
    return true;
}

/* Deaths are announced only after the action. */
static inline bool rm_action_runs_on(struct rm_battle *battle, uint64_t limit)
{
    return USUALLY(!(battle->alerts & ~RM_ALERT_DEATHS) && battle->phase == RM_PHASE_ACTION &&
                   battle->party.count) &&
           rm_count_frame(battle, limit);
}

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
