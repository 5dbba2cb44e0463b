/* Questions about the combatants of a battle of any ruleset. */
#ifndef CORE_UNITS_H
#define CORE_UNITS_H

#include "core/ruleset.h"

/* For `for (int place = 0; unit_at(battle, side, place, &unit); place++)`. */
static inline bool unit_at(const struct fray_battle *battle, enum side side, int place,
                           struct unit *unit)
{
    return battle->game->rules->unit(battle, side, place, unit);
}

/* False if there is no such unit. */
bool unit_find(const struct fray_battle *battle, struct who who, struct unit *unit);

struct row unit_row(struct who who);

static inline const char *side_name(enum side side)
{
    return side == SIDE_PARTY ? "party" : "troop";
}

/* Sums over the units of a side that are in the fight, the dead among them. */
struct strength {
    double hp, max_hp, mp, max_mp;
    int levels, alive, count;
};

struct strength side_strength(const struct fray_battle *battle, enum side side);

/* `part` of `whole`, from 0 to 1. */
static inline double share_of(double part, double whole)
{
    double share = SMALLER(part / whole, 1);

    return ((part > 0) & (whole > 0)) ? share : 0;
}

#endif
