/* The party and the troop as groups. */
#ifndef CORE_RPGMAKER_BATTLERS_SIDES_H
#define CORE_RPGMAKER_BATTLERS_SIDES_H

#include "core/rpgmaker/battle/battle.h"

/* Works out the party's members again, after a change of formation, hiding or `in_battle`. */
void rm_update_party(struct rm_battle *battle);
/* Brings its side up to date with its life and its target rate. */
void rm_note_life(struct rm_battle *battle, const struct rm_battler *who);

void rm_join(struct rm_battle *battle, int32_t actor_id);
void rm_leave(struct rm_battle *battle, int32_t actor_id);

/* Sets up the enemy at the end of the troop. */
void rm_add_enemy(struct rm_battle *battle, int32_t id, bool hidden);

/* A bit for each dead member. */
uint64_t rm_dead_members(const struct rm_battle *battle, const struct rm_side *side);
/* These two draw as the engine does, and give NULL where there is nobody. */
struct rm_battler *rm_random_target(struct rm_battle *battle, const struct rm_side *side);
struct rm_battler *rm_random_dead_target(struct rm_battle *battle, const struct rm_side *side);
/* Whom rm_random_target() gives for that output of the generator. */
struct rm_battler *rm_target_by_roll(const struct rm_battle *battle, const struct rm_side *side,
                                     uint32_t roll);

double rm_agility(const struct rm_battle *battle, const struct rm_side *side);
double rm_highest_level(const struct rm_battle *battle);
bool rm_party_has_ability(const struct rm_battle *battle, enum rm_ability ability);
bool rm_party_can_input(const struct rm_battle *battle);

bool rm_party_has_goods(const struct rm_battle *battle, uint32_t goods, bool or_worn);
/* With `or_worn`, what the bag cannot give up is taken off the members. */
void rm_party_gain_goods(struct rm_battle *battle, uint32_t goods, double amount, bool or_worn);

#endif
