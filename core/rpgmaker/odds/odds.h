/*
 * What a skill or an item would do, worked out instead of rolled. Nothing here changes a battle or
 * draws from it: a formula that might do either runs on `spare`, a block of the battle's size.
 */
#ifndef CORE_RPGMAKER_ODDS_ODDS_H
#define CORE_RPGMAKER_ODDS_ODDS_H

#include "core/rpgmaker/actions/action.h"

enum { RM_BUFF_ODDS_LIMIT = 64 };

struct rm_range {
    double least, mean, most;
};

/* Only a formula's side effects reach the user. */
struct rm_state_odds {
    int32_t state;
    bool on_user, removes;
    double chance;
};

struct rm_buff_odds {
    int32_t param;
    bool on_user;
    int change; /* In levels. */
    double turns, chance;
};

/* Of one hit on one target, as the battle stands now. */
struct rm_odds {
    const struct rm_battler *struck; /* The target, or the substitute who covers it. */
    double repeats;                  /* How many such hits the action makes. */
    /* These add up to 1, or to less if it does not apply, as a potion does not to the dead. */
    double counter, reflect, miss, evade, hit;

    /* The rest is given that it hits. */
    double critical, kill;
    /* To HP or MP, by the damage type; negative for a recovery, and whatever the target has. */
    struct rm_range damage, critical_damage;
    double hp, mp, tp; /* What effects, and the formula's side effects, give the target. */
    double user_hp;    /* What the formula's side effects give the user. */
    bool exact;        /* False if the formula draws, so that its figures come from samples. */

    /* What would change on a target that survives the damage. */
    size_t state_count, buff_count;
    struct rm_state_odds states[RM_STATE_LIMIT];
    struct rm_buff_odds buffs[RM_BUFF_ODDS_LIMIT];
};

void rm_weigh(const struct rm_battle *battle, const struct rm_battler *user,
              const struct rm_usable *usable, const struct rm_battler *target,
              struct rm_battle *spare, struct rm_odds *odds);

/*
 * For a policy, which weighs many. It takes few samples, and leaves out all that depends on the
 * target's HP outside the formula: a substitute, `kill`, and the states that damage ends.
 */
void rm_weigh_roughly(const struct rm_battle *battle, const struct rm_battler *user,
                      const struct rm_usable *usable, const struct rm_battler *target,
                      struct rm_battle *spare, struct rm_odds *odds);

/*
 * Quicker still: the mean damage of a normal hit, before its cost is paid and after its user has
 * lost `setback` HP. `has_copy` says whether the spare is a copy of the battle already, so that
 * many calls can share one.
 */
double rm_quick_damage(const struct rm_battle *battle, const struct rm_battler *user,
                       const struct rm_usable *usable, const struct rm_battler *target,
                       double setback, struct rm_battle *spare, bool *has_copy);

/* The chance that a roll from 0 to 1 is below `threshold`. */
static inline double rm_chance(double threshold)
{
    return threshold > 0 ? rm_min(threshold, 1) : 0;
}

/* The chances that the target answers a hit, instead of taking it. */
static inline double rm_counter_chance(const struct rm_usable *usable,
                                       const struct rm_battler *target)
{
    return usable->hit_type == RM_PHYSICAL && rm_can_move(target) ? rm_chance(target->stats[RM_CNT])
                                                                  : 0;
}

static inline double rm_reflect_chance(const struct rm_usable *usable,
                                       const struct rm_battler *target)
{
    return usable->hit_type == RM_MAGICAL ? rm_chance(target->stats[RM_MRF]) : 0;
}

/* The `hit` of its odds, where it applies and nobody covers the target. */
static inline double rm_hit_chance(const struct rm_battler *user, const struct rm_usable *usable,
                                   const struct rm_battler *target)
{
    return (1 - rm_counter_chance(usable, target) - rm_reflect_chance(usable, target)) *
           rm_chance(rm_accuracy(user, usable)) * (1 - rm_chance(rm_evasion(target, usable)));
}

/* Over normal and critical hits. */
static inline double rm_mean_damage(const struct rm_odds *odds)
{
    return odds->damage.mean + odds->critical * (odds->critical_damage.mean - odds->damage.mean);
}

/* A bit for each member of the user's side and of the other. */
struct rm_targets {
    uint64_t friends, opponents;
};

/* Whom an action may reach. `chosen` is the index of its target, or -1. */
struct rm_targets rm_possible_targets(const struct rm_battle *battle, const struct rm_battler *user,
                                      const struct rm_usable *usable, int32_t chosen);
/* How often, on average, the action picks one of those: 1 unless it picks at random. */
double rm_target_share(const struct rm_battle *battle, const struct rm_usable *usable,
                       const struct rm_battler *target, int32_t chosen);

#endif
