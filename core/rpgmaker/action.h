/* Skills and items: who may use them, whom they reach, and what they do. */
#ifndef CORE_RPGMAKER_ACTION_H
#define CORE_RPGMAKER_ACTION_H

#include "core/rpgmaker/battler.h"

/* NULL for an action that is nothing. */
static inline const struct rm_usable *rm_usable_of(const struct rm_battle *battle,
                                                   struct rm_action action)
{
    const struct rm_game *game = rm_game(battle);

    return action.id ? &(action.is_item ? game->items : game->skills)[action.id] : NULL;
}

/* NULL if the game has no such skill. */
static inline const struct rm_usable *rm_skill(const struct rm_battle *battle, int32_t id)
{
    return id && rm_exists(rm_game(battle), TABLE_SKILLS, id) ? &rm_game(battle)->skills[id] : NULL;
}

static inline double rm_mp_cost(const struct rm_battler *who, const struct rm_usable *skill)
{
    return skill->mp_cost != 0 ? rm_floor(skill->mp_cost * who->stats[RM_MCR]) : 0;
}

static inline bool rm_suits_occasion(const struct rm_battle *battle, const struct rm_usable *usable)
{
    return usable->occasion == RM_ALWAYS ||
           usable->occasion == (battle->in_battle ? RM_IN_BATTLE : RM_IN_MENU);
}

static inline bool rm_can_afford(const struct rm_battler *who, const struct rm_usable *skill)
{
    return who->tp >= skill->tp_cost && who->mp >= rm_mp_cost(who, skill);
}

/* How the record of the last action names a battler. */
static inline int32_t rm_last_number(const struct rm_battler *who)
{
    return who->is_actor ? who->id : who->index + 1;
}

/* False for NULL. */
bool rm_can_use(const struct rm_battle *battle, const struct rm_battler *who,
                const struct rm_usable *usable);

static inline bool rm_is_valid(const struct rm_battle *battle, const struct rm_battler *who,
                               struct rm_action action)
{
    return (action.forced && action.id) || rm_can_use(battle, who, rm_usable_of(battle, action));
}

/* Removes the first of its actions, which it must have. */
static inline void rm_drop_action(const struct rm_battle *battle, struct rm_battler *who)
{
    struct rm_action *actions = rm_actions(battle, who);

    who->action_count--;
    for (size_t i = 0; i < who->action_count; i++)
        actions[i] = actions[i + 1];
}

bool rm_party_can_use(const struct rm_battle *battle, const struct rm_usable *usable);
/* Usable, known, and of a skill type that the actor's menu has. */
bool rm_is_in_menu(const struct rm_battle *battle, const struct rm_battler *actor,
                   const struct rm_usable *skill);
void rm_pay(struct rm_battle *battle, struct rm_battler *who, const struct rm_usable *usable);

static inline bool rm_is_attack(const struct rm_battler *who, const struct rm_usable *usable)
{
    return usable->row.id == who->attack_skill && usable->row.table == TABLE_SKILLS;
}

static inline double rm_repeats(const struct rm_battler *who, const struct rm_usable *usable)
{
    return rm_floor(usable->repeats + (rm_is_attack(who, usable) ? who->attack_times : 0));
}

static inline bool rm_affects_hp(const struct rm_usable *usable)
{
    return usable->damage_type == RM_HP_DAMAGE || usable->damage_type == RM_HP_RECOVER ||
           usable->damage_type == RM_HP_DRAIN;
}

/* Makes an action a skill, or nothing if the game has no such skill. Its target stays. */
static inline void rm_set_skill(const struct rm_battle *battle, struct rm_action *action,
                                int32_t skill)
{
    action->id = rm_skill(battle, skill) ? (uint16_t)skill : 0;
    action->is_item = false;
}

double rm_action_element_rate(const struct rm_battle *battle, const struct rm_battler *user,
                              const struct rm_usable *usable, const struct rm_battler *target);

/* The rounded amount that a hit would take, negative for a recovery. Draws twice. */
double rm_damage(struct rm_battle *battle, struct rm_battler *user, const struct rm_usable *usable,
                 struct rm_battler *target, bool critical);

/* Whether it would do anything to the target. */
bool rm_applies(const struct rm_battle *battle, const struct rm_usable *usable,
                const struct rm_battler *target);
/* One hit, from the roll to hit to the user's TP. `drainer` gets what it drains. */
void rm_apply(struct rm_battle *battle, struct rm_battler *user, const struct rm_usable *usable,
              struct rm_battler *target, struct rm_battler *drainer);
/* What happens once for each use: common events, and MZ's record of the last action. */
void rm_apply_once(struct rm_battle *battle, const struct rm_battler *user,
                   const struct rm_usable *usable);

void rm_apply_effects(struct rm_battle *battle, struct rm_battler *user,
                      const struct rm_usable *usable, struct rm_battler *target);
bool rm_effect_matters(const struct rm_battle *battle, const struct rm_battler *target,
                       const struct rm_effect *effect);

/* Fills in a battler's actions for a turn: empty ones for a player, else as the engine picks. */
void rm_plan_actions(struct rm_battle *battle, struct rm_battler *who);
/* Replaces an actor's actions with Auto Battle's picks. */
void rm_plan_automatically(struct rm_battle *battle, struct rm_battler *actor);

enum { RM_TARGET_LAST = -2, RM_TARGET_RANDOM = -1 };

/* Replaces its actions with a forced one; rm_force_battler() then makes it act next. */
void rm_force_action(struct rm_battle *battle, struct rm_battler *who, int32_t skill,
                     int32_t target);
void rm_force_battler(struct rm_battle *battle, struct rm_battler *who);

void rm_reserve_event(struct rm_battle *battle, int32_t common_event);

#endif
