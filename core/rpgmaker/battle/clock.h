/* Battle time, frames and turns. */
#ifndef CORE_RPGMAKER_BATTLE_CLOCK_H
#define CORE_RPGMAKER_BATTLE_CLOCK_H

#include "core/rpgmaker/battle/battle.h"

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
    uint64_t before = battle->frame;

    battle->frame += frames;
    battle->base.time += (int64_t)((before + frames) * 1000 / RM_FRAMES_PER_SECOND -
                                   before * 1000 / RM_FRAMES_PER_SECOND);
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

#endif
