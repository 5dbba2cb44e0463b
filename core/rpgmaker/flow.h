/*
 * The routines of a battle. The engines advance by frames, and look at events and at the end of the
 * battle between any two, so fray does too: each function here is one frame, or part of one.
 */
#ifndef CORE_RPGMAKER_FLOW_H
#define CORE_RPGMAKER_FLOW_H

#include "core/rpgmaker/battle.h"

/* Battle time in ms, close to what the game's log window takes. */
enum {
    RM_WIND_UP_MS = 500,
    RM_HIT_MS = 250,
    RM_RECOVERY_MS = 250,
    RM_COLLAPSE_MS = 500,
    RM_MESSAGE_MS = 1000,
};

enum { RM_FRAMES_PER_SECOND = 60, RM_FRAME_WORK = 5 };

/* Lets frames of the game's own clock go by. */
static inline void rm_pass_frames(struct rm_battle *battle, uint32_t frames)
{
    int64_t before = battle->frame;

    battle->frame += frames;
    battle->base.time +=
        (before + frames) * 1000 / RM_FRAMES_PER_SECOND - before * 1000 / RM_FRAMES_PER_SECOND;
}

/* The editor's "turn A + B * X". */
static inline bool rm_is_turn(int32_t turn, double first, double period)
{
    if (period == 0 || turn < first)
        return turn == first;
    if (rm_to_id(first) < 0 || rm_to_id(period) < 0)
        return turn > 0 && fmod(turn, period) == fmod(first, period);
    return turn > 0 && (turn - (int32_t)first) % (int32_t)period == 0;
}

enum fray_wait rm_step(struct fray_battle *base, int64_t horizon, struct sink *sink);

/* Turns. */
void rm_open_battle(struct rm_battle *battle);
void rm_start_input(struct rm_battle *battle);
void rm_start_turn(struct rm_battle *battle);
/* The next battler in the queue acts, or finishes. */
void rm_continue_turn(struct rm_battle *battle);
void rm_end_turn(struct rm_battle *battle);
void rm_after_turn_end(struct rm_battle *battle);
void rm_enqueue(struct rm_battle *battle, const struct rm_battler *who);
void rm_finish_acting(struct rm_battle *battle, struct rm_battler *who);

/* The action routine. It takes the subject's first action, which must not be nothing. */
void rm_start_action(struct rm_battle *battle);
void rm_continue_action(struct rm_battle *battle, int64_t horizon);
void rm_end_action(struct rm_battle *battle);
void rm_start_forced_action(struct rm_battle *battle);

/* MZ holds a forced action back while either side is wiped out. */
static inline bool rm_is_action_forced(const struct rm_battle *battle)
{
    return SELDOM(battle->forced) && (!battle->mz || (battle->party.alive && battle->troop.alive));
}

/* The death check: announces one death, or finds that there are no more and returns false. */
bool rm_check_deaths(struct rm_battle *battle);

static inline void rm_abort(struct rm_battle *battle)
{
    if (battle->in_battle)
        battle->phase = RM_PHASE_ABORTING;
}

/* Leaves the scene at once, whoever is alive. */
static inline void rm_end_game(struct rm_battle *battle)
{
    battle->result = FRAY_DEFEAT;
    battle->alerts |= RM_ALERT_LEAVING;
}

/* These two return whether they have used up the frame. */
bool rm_check_abort(struct rm_battle *battle);
bool rm_check_battle_end(struct rm_battle *battle);
void rm_try_escape(struct rm_battle *battle);
void rm_leave_scene(struct rm_battle *battle);
/* What the engine does as the scene closes. */
void rm_clean_up(struct rm_battle *battle);

/* Works out which pages a new turn allows. */
void rm_turn_pages(struct rm_battle *battle);
/* Starts a reserved common event or a troop's page, if one is due. */
void rm_start_event(struct rm_battle *battle);
/* Runs the event in progress until it ends or waits for a later frame. */
void rm_run_event(struct rm_battle *battle);
/* The choice that is open. */
const struct rm_command *rm_choice(const struct rm_battle *battle);
/* How many answers it has: its texts, and last its branch for cancelling if it has one. */
int32_t rm_answer_count(const struct rm_command *choice);
void rm_choose(struct rm_battle *battle, int32_t answer);

#endif
