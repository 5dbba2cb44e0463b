/* Skills and items: who may use them, whom they reach, and what they do. */
#ifndef CORE_RPGMAKER_ACTIONS_ACTION_H
#define CORE_RPGMAKER_ACTIONS_ACTION_H

#include "core/rpgmaker/battlers/battler.h"

static inline double rm_mp_cost(const struct rm_battler *who, const struct rm_usable *skill)
{
    return rm_bits(skill->mp_cost) ? rm_floor(skill->mp_cost * who->stats[RM_MCR]) : 0;
}

static inline bool rm_suits_occasion(const struct rm_battle *battle, const struct rm_usable *usable)
{
    return usable->occasion == RM_ALWAYS ||
           usable->occasion == (battle->in_battle ? RM_IN_BATTLE : RM_IN_MENU);
}

/* Whoever has enough for the cost before it is rounded down is spared the rounding. */
static inline bool rm_can_afford(const struct rm_battler *who, const struct rm_usable *skill)
{
    double cost = skill->mp_cost * who->stats[RM_MCR];

    return who->tp >= skill->tp_cost && (USUALLY(who->mp >= cost) || who->mp >= rm_floor(cost));
}

/* Whatever it costs, whether it is sealed, and whether the party has any. */
bool rm_is_allowed(const struct rm_battle *battle, const struct rm_battler *who,
                   const struct rm_usable *usable);
bool rm_meets_conditions(const struct rm_battle *battle, const struct rm_battler *who,
                         const struct rm_usable *usable);

/* False for NULL. Most skills in most battles need only be paid for. */
static inline bool rm_can_use(const struct rm_battle *battle, const struct rm_battler *who,
                              const struct rm_usable *usable)
{
    if (SELDOM(!usable))
        return false;
    if (SELDOM((usable->is_plain & who->unhindered & battle->in_battle) <= battle->ban_count))
        return rm_meets_conditions(battle, who, usable);
    return USUALLY(usable->is_free & who->is_settled) || rm_can_afford(who, usable);
}

static inline bool rm_is_valid(const struct rm_battle *battle, const struct rm_battler *who,
                               struct rm_action action)
{
    return (SELDOM(action.forced) && action.usable) || rm_can_use(battle, who, action.usable);
}

/* Removes the first of its actions, which it must have. */
static inline void rm_drop_action(const struct rm_battle *battle, struct rm_battler *who)
{
    struct rm_action *actions = rm_actions(battle, who);

    who->action_count--;
    for (size_t i = 0; SELDOM(i < who->action_count); i++)
        actions[i] = actions[i + 1];
}

static inline bool rm_has_type_of(const struct rm_battle *battle, const struct rm_battler *actor,
                                  const struct rm_usable *skill)
{
    return actor->digest.skill_types & skill->type_bit &&
           (USUALLY(skill->type_bit != rm_type_bit(INT32_MAX)) ||
            rm_has_trait(battle, actor, RM_TRAIT_SKILL_TYPE_ADD, skill->skill_type));
}

bool rm_party_can_use(const struct rm_battle *battle, const struct rm_usable *usable);
/* Usable, known, and of a skill type that the actor's menu has. */
bool rm_is_in_menu(const struct rm_battle *battle, const struct rm_battler *actor,
                   const struct rm_usable *skill);
void rm_pay(struct rm_battle *battle, struct rm_battler *who, const struct rm_usable *usable);

static inline double rm_repeats(const struct rm_battler *who, const struct rm_usable *usable)
{
    if (USUALLY(rm_bits(usable->repeats) == rm_bits(1) && !rm_bits(who->attack_times)))
        return 1;
    return floor(usable->repeats + (usable == who->attack ? who->attack_times : 0));
}

/* The same, as a count. */
static inline uint32_t rm_hits(const struct rm_battler *who, const struct rm_usable *usable)
{
    uint32_t of_attack = who->attack_hits, of_other = usable->hits;

    return usable == who->attack ? of_attack : of_other;
}

/* What the chance of a state or a debuff is multiplied by. */
static inline double rm_luck_rate(const struct rm_battler *user, const struct rm_battler *target)
{
    return rm_max(1 + (user->stats[RM_LUK] - target->stats[RM_LUK]) * 0.001, 0);
}

static inline double rm_accuracy(const struct rm_battler *user, const struct rm_usable *usable)
{
    return usable->hit_type == RM_PHYSICAL ? usable->hit_chance * user->stats[RM_HIT]
                                           : usable->hit_chance;
}

static inline double rm_evasion(const struct rm_battler *target, const struct rm_usable *usable)
{
    if (usable->hit_type == RM_PHYSICAL)
        return target->stats[RM_EVA];
    return usable->hit_type == RM_MAGICAL ? target->stats[RM_MEV] : 0;
}

static inline double rm_tp_gain(const struct rm_battler *user, const struct rm_usable *usable)
{
    return rm_floor(usable->tp_gain * user->stats[RM_TCR]);
}

static inline double rm_tp_from_damage(const struct rm_battler *who, double damage)
{
    enum { TP_FOR_ALL_HP = 50 };

    return rm_floor(TP_FOR_ALL_HP * (damage / who->stats[RM_MHP]) * who->stats[RM_TCR]);
}

static inline bool rm_has_effects(const struct rm_battler *user, const struct rm_usable *usable)
{
    return usable->has_own_effects || rm_has_kind(user, RM_TRAIT_ATTACK_STATE);
}

static inline void rm_note_target(struct rm_battle *battle, const struct rm_battler *target)
{
    battle->last[(size_t)RM_LAST_TARGET_ENEMY - target->is_actor] = target->number;
}

/* How many targets a scope with RM_AIM_RANDOM picks. */
static inline int32_t rm_random_picks(const struct rm_usable *usable)
{
    return usable->scope - 2;
}

/* The chosen one if it is still among the `suitable`, else the first of those. */
static inline uint64_t rm_chosen_or_first(int32_t chosen, uint64_t suitable)
{
    uint64_t wanted = chosen < 64 ? UINT64_C(1) << (chosen > 0 ? chosen : 0) : 0;

    return suitable & wanted ? wanted : suitable & -suitable;
}

static inline bool rm_needs_cover(const struct rm_usable *usable, const struct rm_battler *target)
{
    return usable->hit_type != RM_CERTAIN && rm_is_dying(target);
}

/* The same, unless the battle knows that nobody could give any. */
static inline bool rm_may_be_covered(const struct rm_battle *battle, const struct rm_usable *usable,
                                     const struct rm_battler *target)
{
    return SELDOM(battle->flags_seen & 1U << RM_SUBSTITUTE) && rm_needs_cover(usable, target);
}

/* Who takes a hit for a target that needs cover; the target itself if nobody does. */
struct rm_battler *rm_substitute(const struct rm_battle *battle, const struct rm_battler *target);

/* Whether it would do anything to the target. */
bool rm_applies(const struct rm_battle *battle, const struct rm_usable *usable,
                const struct rm_battler *target);
/* One hit, from the roll to hit to the user's TP. `drainer` gets what it drains. */
void rm_apply(struct rm_battle *battle, struct rm_battler *user, const struct rm_usable *usable,
              struct rm_battler *target, struct rm_battler *drainer);
/* The same, sooner, if the battle keeps a matchup for it. False if it has done nothing. */
bool rm_apply_matchup(struct rm_battle *battle, struct rm_battler *user,
                      const struct rm_usable *usable, struct rm_battler *target);
/* What happens once for each use: common events, and MZ's record of the last action. */
void rm_apply_once(struct rm_battle *battle, const struct rm_battler *user,
                   const struct rm_usable *usable);

/* The id with which Add State stands for the states of the user's normal attack. */
enum { RM_ATTACK_STATES = 0 };

/* One hit of a skill or an item, for the figures of its effects. */
struct rm_hit {
    const struct rm_battle *battle;
    const struct rm_battler *user, *target;
    const struct rm_usable *usable;
};

/* Of an effect that recovers HP or MP. */
double rm_recovery(const struct rm_hit *hit, const struct rm_effect *effect);
/* These three may pass 1. `base` is the effect's own chance. */
double rm_state_chance(const struct rm_hit *hit, int32_t state, double base);
double rm_attack_state_chance(const struct rm_hit *hit, int32_t state, double base);
double rm_debuff_chance(const struct rm_hit *hit, int32_t param);

void rm_apply_effects(struct rm_battle *battle, struct rm_battler *user,
                      const struct rm_usable *usable, struct rm_battler *target);
bool rm_effect_matters(const struct rm_battle *battle, const struct rm_battler *target,
                       const struct rm_effect *effect);

/* The turn that an enemy's patterns are held against when it picks. */
int32_t rm_pattern_turn(const struct rm_battle *battle, const struct rm_battler *enemy);
bool rm_pattern_is_due(const struct rm_battle *battle, const struct rm_battler *enemy,
                       const struct rm_pattern *pattern);
/* Its odds beside the other patterns that are open. */
uint32_t rm_pattern_weight(const struct rm_pattern *pattern, int32_t best_rating);

/* Gives each of an enemy's actions, of which it has at least one, a skill by its patterns. */
void rm_pick_patterns(struct rm_battle *battle, struct rm_battler *enemy);
/* Its patterns must have their skills, and those must be linked. */
void rm_link_lotteries(struct rm_enemy *enemy, struct arena *arena);

/* Fills in a battler's actions for a turn: empty ones for a player, else as the engine picks. */
void rm_plan_actions(struct rm_battle *battle, struct rm_battler *who);
void rm_plan_party(struct rm_battle *battle);
void rm_plan_troop(struct rm_battle *battle);
/* Lists the skills that Auto Battle weighs in the actor's `kept_skills`, if they fit. */
void rm_keep_skills(const struct rm_battle *battle, struct rm_battler *actor);
/* Replaces an actor's actions with Auto Battle's picks. */
void rm_plan_automatically(struct rm_battle *battle, struct rm_battler *actor);

enum { RM_TARGET_LAST = -2, RM_TARGET_RANDOM = -1 };

/* Replaces its actions with a forced one; rm_force_battler() then makes it act next. */
void rm_force_action(struct rm_battle *battle, struct rm_battler *who, int32_t skill,
                     int32_t target);

void rm_transform(struct rm_battle *battle, struct rm_battler *enemy, int32_t id);

#endif
