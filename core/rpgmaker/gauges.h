/* MZ's time-progress battles, in which each battler acts when its own gauge is full. */
#ifndef CORE_RPGMAKER_GAUGES_H
#define CORE_RPGMAKER_GAUGES_H

#include "core/rpgmaker/battle.h"

void rm_start_gauge(struct rm_battle *battle, struct rm_battler *who, bool has_advantage);

static inline void rm_start_casting(struct rm_battler *who)
{
    who->gauge.stage = RM_CASTING;
    who->gauge.cast = 0;
}

/*
 * One frame of all gauges. It first passes the frames, up to `horizon`, in which nothing would
 * happen, so no event may be due.
 */
void rm_run_gauges(struct rm_battle *battle, int64_t horizon);

#endif
