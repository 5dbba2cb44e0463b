/* What happens to one battler as battles, turns and steps go by. */
#ifndef CORE_RPGMAKER_BATTLERS_UPKEEP_H
#define CORE_RPGMAKER_BATTLERS_UPKEEP_H

#include "core/rpgmaker/battlers/battler.h"

/* The gauge speed of the party's fastest member, without traits and buffs. */
double rm_reference_speed(const struct rm_battle *battle);

/* These add to a charge the frames that it is owed. Outside a step, none is owed any. */
void rm_update_charge(const struct rm_battle *battle, struct rm_battler *who);
void rm_update_charges(const struct rm_battle *battle);
/* Call it before the party's members change. */
void rm_forget_paces(struct rm_battle *battle);

void rm_enter_battle(struct rm_battle *battle, struct rm_battler *who, bool has_advantage);
void rm_after_actions(struct rm_battle *battle, struct rm_battler *who);
void rm_after_turn(struct rm_battle *battle, struct rm_battler *who);
/* The same for each member, with its pop-up. */
void rm_end_side_turn(struct rm_battle *battle, const struct rm_side *side);
/* Finds out whether it is quiet, and changes nothing else. */
void rm_check_quiet(struct rm_battler *who);
void rm_exit_battle(struct rm_battle *battle, struct rm_battler *who);

/* Call it once the party's `steps` has been counted up. */
void rm_after_step(struct rm_battle *battle, struct rm_battler *actor, bool on_damage_floor);

#endif
