/* What holds for a whole fight, worked out once on the rested battle. */
#ifndef CORE_RPGMAKER_SKILLED_BASELINE_H
#define CORE_RPGMAKER_SKILLED_BASELINE_H

#include "core/rpgmaker/skilled/view.h"

/* The damage that each member does to one enemy in a turn, over a fight of some length. */
struct rm_powers {
    double of[RM_FRONT_LIMIT];
};

/* The best uses that a member has for MP and TP. Damage is that beyond its normal attack. */
struct rm_kit {
    double healing_per_mp, damage_per_mp, damage_per_tp;
    double mp_per_turn; /* What its strongest attack costs. */
};

/* What a state or a buff does to a battler while it lasts. */
struct rm_shift {
    double offence, exposure; /* Changes to the damage that it does and takes, as shares. */
    double regeneration;      /* HP a turn. */
};

/* These two point into the view's `facts`. */
const struct rm_powers *rm_powers_against(struct rm_view *view, const struct rm_battler *enemy);
const struct rm_kit *rm_kit_of(struct rm_view *view, const struct rm_battler *actor);

struct rm_shift rm_shift_by_state(struct rm_view *view, const struct rm_battler *who,
                                  int32_t state);
/* Of one level; `direction` is 1 or -1. */
struct rm_shift rm_shift_by_buff(struct rm_view *view, const struct rm_battler *who, int32_t param,
                                 int direction);

/* How many actions it has in a turn, on average. */
double rm_mean_actions(const struct rm_battle *battle, const struct rm_battler *who);

#endif
