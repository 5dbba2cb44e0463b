/* What a party does between battles: the game's menus, walking, and changes that events make. */
#ifndef CORE_RPGMAKER_MENUS_MENU_H
#define CORE_RPGMAKER_MENUS_MENU_H

#include "core/rpgmaker/battle/battle.h"

/* Why the menus would not allow something. Nothing has changed then. */
enum rm_objection {
    RM_NO_OBJECTION,
    RM_SLOT_LOCKED,
    RM_WRONG_SLOT,
    RM_CANNOT_WEAR,
    RM_NOT_IN_BAG,
    RM_NOT_USABLE,
    RM_NEEDS_TARGET,
    RM_NO_EFFECT,
};

/* `gear` is a dictionary key, or 0 to take off what is there. */
enum rm_objection rm_check_equip(const struct rm_battle *party, const struct rm_battler *actor,
                                 int32_t slot, uint32_t gear);

/* Who would give an item: the member with the best pharmacology. NULL if nobody can move. */
struct rm_battler *rm_item_user(const struct rm_battle *party);

/* Whether the menu would open its list of members for it, and ask for one of them. */
bool rm_menu_asks_target(const struct rm_usable *usable);

/* `user` and `target` may be NULL. */
enum rm_objection rm_check_use(const struct rm_battle *party, const struct rm_battler *user,
                               const struct rm_usable *usable, const struct rm_battler *target);
/* For what that allows. A common event that it starts runs at the next step. */
void rm_use(struct rm_battle *party, struct rm_battler *user, const struct rm_usable *usable,
            struct rm_battler *target);

void rm_swap(struct rm_battle *party, int32_t place, int32_t other);
void rm_take_steps(struct rm_battle *party, int32_t steps, bool on_damage_floor);

/* Heals as a thrifty player would, walks, and heals again. */
void rm_spend_interlude(struct rm_battle *party, const struct interlude *interlude);

#endif
