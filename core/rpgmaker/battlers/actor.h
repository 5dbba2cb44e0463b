/* An actor's levels, skills and equipment. */
#ifndef CORE_RPGMAKER_BATTLERS_ACTOR_H
#define CORE_RPGMAKER_BATTLERS_ACTOR_H

#include "core/rpgmaker/battle/dictionary.h"

/* The actor with that id, made on first use, in or out of the party. NULL if there is none. */
struct rm_battler *rm_actor(struct rm_battle *battle, int32_t id);
/* NULL if it has not been made. */
struct rm_battler *rm_find_actor(const struct rm_battle *battle, int32_t id);
/* Back to the database's level, class, skills and equipment. */
void rm_reset_actor(struct rm_battle *battle, struct rm_battler *actor);
/* The same, as if the database gave it that class. */
void rm_start_in_class(struct rm_battle *battle, struct rm_battler *actor, int32_t class_id);

/* Of an actor or an enemy. */
const char *rm_name(const struct rm_battle *battle, const struct rm_battler *who);
void rm_rename(struct rm_battle *battle, struct rm_battler *actor, const char *name);

double rm_exp_formula(const struct rm_class *class, int32_t level);
double rm_exp_for_level(const struct rm_battle *battle, const struct rm_battler *actor,
                        int32_t level);
/* `shown` is whether the game would show a level-up message. */
void rm_change_exp(struct rm_battle *battle, struct rm_battler *actor, double exp, bool shown);
void rm_change_level(struct rm_battle *battle, struct rm_battler *actor, double level, bool shown);
/* As a battle's reward, with the actor's EXP rate. */
void rm_gain_exp(struct rm_battle *battle, struct rm_battler *actor, double exp);
/* Whether no change of its EXP can be a fault. */
bool rm_levels_safely(const struct rm_battle *battle, const struct rm_battler *actor);
void rm_change_class(struct rm_battle *battle, struct rm_battler *actor, int32_t class_id,
                     bool keep_exp);

void rm_learn(struct rm_battle *battle, struct rm_battler *actor, int32_t skill);
void rm_forget(struct rm_battle *battle, struct rm_battler *actor, int32_t skill);
bool rm_has_learned(const struct rm_battle *battle, const struct rm_battler *actor, int32_t skill);
/* Learned, or added by a trait. */
bool rm_has_skill(const struct rm_battle *battle, const struct rm_battler *actor, int32_t skill);
/* The lowest such skill above `after`; 0 if there is none. */
int32_t rm_next_skill(const struct rm_battle *battle, const struct rm_battler *actor,
                      int32_t after);

/* Equipment is named by its dictionary key, and 0 is none. */

static inline const struct rm_gear *rm_gear(const struct rm_game *game, uint32_t gear)
{
    return &(rm_key_kind(gear) == RM_KEY_WEAPON ? game->weapons : game->armors)[rm_key_id(gear)];
}

/* The equipment type that a slot takes. */
int32_t rm_slot_type(const struct rm_battle *battle, const struct rm_battler *actor, int32_t slot);
/* The weapon or the armor with that id, whichever the slot takes. */
uint32_t rm_gear_for_slot(const struct rm_battle *battle, const struct rm_battler *actor,
                          int32_t slot, int32_t id);
bool rm_can_wear(const struct rm_battle *battle, const struct rm_battler *actor, uint32_t gear);
bool rm_can_change_slot(const struct rm_battle *battle, const struct rm_battler *actor,
                        int32_t slot);
/* The first slot that holds it, or -1. */
int32_t rm_slot_holding(const struct rm_battle *battle, const struct rm_battler *actor,
                        uint32_t gear);
bool rm_holds_weapon_type(const struct rm_battle *battle, const struct rm_battler *actor,
                          int32_t type);

/* Replaces everything worn, by one id a slot, without the bag. */
void rm_init_equips(struct rm_battle *battle, struct rm_battler *actor, const int32_t *ids,
                    size_t count);
/* The same, by one key for each slot. */
void rm_wear(struct rm_battle *battle, struct rm_battler *actor, const uint32_t *gear);
/* Trades with the bag. */
void rm_change_equip(struct rm_battle *battle, struct rm_battler *actor, int32_t slot,
                     uint32_t gear);
/* Neither takes from the bag nor gives to it. */
void rm_force_equip(struct rm_battle *battle, struct rm_battler *actor, int32_t slot,
                    uint32_t gear);
void rm_discard_equip(struct rm_battle *battle, struct rm_battler *actor, uint32_t gear);
void rm_release_equips(struct rm_battle *battle, struct rm_battler *actor, bool to_bag);
void rm_clear_equips(struct rm_battle *battle, struct rm_battler *actor);
void rm_optimize_equips(struct rm_battle *battle, struct rm_battler *actor);

#endif
