/* The parts of a weighing. */
#ifndef CORE_RPGMAKER_ODDS_PARTS_H
#define CORE_RPGMAKER_ODDS_PARTS_H

#include "core/rpgmaker/odds/odds.h"

struct rm_weighing {
    const struct rm_battle *battle;
    const struct rm_battler *user, *target;
    const struct rm_usable *usable;
    struct rm_battle *spare;
    bool is_rough;
    struct rm_odds *odds;
    double wounding; /* The chance that a hit takes any HP. */
};

/* Fills in the damage, and what the formula does besides. */
void rm_weigh_damage(struct rm_weighing *weighing);
void rm_weigh_effects(const struct rm_weighing *weighing);

/* The entry for a state, which is added if it is new. NULL if the list is full. */
struct rm_state_odds *rm_list_state(const struct rm_weighing *weighing,
                                    const struct rm_battler *who, int32_t state);
void rm_list_buff(struct rm_odds *odds, struct rm_buff_odds buff);

#endif
