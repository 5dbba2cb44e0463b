/* A battler's HP, MP, TP, states and buffs. */
#ifndef CORE_RPGMAKER_BATTLERS_BATTLER_H
#define CORE_RPGMAKER_BATTLERS_BATTLER_H

#include "core/rpgmaker/battlers/traits.h"

#include <string.h>

enum { RM_MAX_TP = 100, RM_MAX_BUFF = 2 };

/* A hidden battler is neither alive nor dead. */
static inline bool rm_is_alive(const struct rm_battler *who)
{
    return who->alive;
}

static inline bool rm_is_dead(const struct rm_battler *who)
{
    return !who->hidden && who->dead;
}

static inline bool rm_is_dying(const struct rm_battler *who)
{
    return rm_is_alive(who) && who->hp < who->stats[RM_MHP] / 4;
}

static inline bool rm_is_restricted(const struct rm_battler *who)
{
    return !who->hidden && who->restriction != RM_FREE;
}

static inline bool rm_can_move(const struct rm_battler *who)
{
    return who->can_move;
}

static inline bool rm_is_confused(const struct rm_battler *who)
{
    return SELDOM(who->restriction != RM_FREE) && rm_can_move(who);
}

static inline bool rm_is_guarding(const struct rm_battler *who)
{
    return SELDOM(rm_has_flag(who, RM_GUARDING)) && rm_can_move(who);
}

static inline bool rm_can_react(const struct rm_battler *who)
{
    return who->digest.stats & (1U << RM_CNT | 1U << RM_MRF);
}

static inline bool rm_is_auto(const struct rm_battle *battle, const struct rm_battler *who)
{
    return (battle->all_auto && who->is_actor) || rm_has_flag(who, RM_AUTO_BATTLE);
}

static inline bool rm_can_input(const struct rm_battle *battle, const struct rm_battler *who)
{
    return who->takes_input && !battle->all_auto &&
           (!battle->timed || who->gauge.stage == RM_CHARGED);
}

static inline double rm_hp_rate(const struct rm_battler *who)
{
    return who->hp / who->stats[RM_MHP];
}

static inline double rm_mp_rate(const struct rm_battler *who)
{
    return who->stats[RM_MMP] > 0 ? who->mp / who->stats[RM_MMP] : 0;
}

static inline void rm_clear_result(struct rm_battler *who)
{
    who->result = (struct rm_result){ 0 };
}

/* The game shows the result over the battler's sprite, and then clears it. A reserve's waits. */
static inline void rm_show_popup(struct rm_battler *who)
{
    if (USUALLY(who->in_front))
        rm_clear_result(who);
    else
        who->pending_popup = true;
}

static inline void rm_empty_gauge(struct rm_battle *battle, struct rm_battler *who)
{
    who->gauge.stage = RM_CHARGING;
    who->gauge.charge = 0;
    who->pace.is_owed = false;
    rm_forget_pace(battle, who);
}

static inline void rm_start_casting(struct rm_battle *battle, struct rm_battler *who)
{
    who->gauge.stage = RM_CASTING;
    who->gauge.cast = 0;
    rm_forget_pace(battle, who);
}

/* A bit for each parameter with a buff or a debuff. */
static inline uint32_t rm_buffed_params(const struct rm_battler *who)
{
    static const int8_t none[RM_PARAMS];
    uint32_t params = 0;

    if (USUALLY(memcmp(who->buffs, none, sizeof none) == 0))
        return 0;
    for (size_t param = 0; param < RM_PARAMS; param++)
        params |= (uint32_t)(who->buffs[param] != 0) << param;
    return params;
}

/* NULL if it does not have the state. */
static inline struct rm_held_state *rm_find_state(const struct rm_battler *who, int32_t state)
{
    for (size_t i = 0; i < who->state_count; i++) {
        if (who->states[i].id == state)
            return rm_at(&who->states[i], 0);
    }
    return NULL;
}

/*
 * What the engine does after every change: drops what may not be worn and states that are
 * resisted, clamps HP, MP and TP, and makes death follow HP. Usually there is nothing to do.
 */
void rm_refresh(struct rm_battle *battle, struct rm_battler *who);
/* The same, without first asking whether there is. */
void rm_refresh_fully(struct rm_battle *battle, struct rm_battler *who);
/* Finds out whether it is settled, and changes nothing else. */
void rm_check_settled(struct rm_battler *who);

/* The subtraction wraps an HP of 0 around, past the maximum. */
static inline bool rm_has_living_hp(const struct rm_battler *who)
{
    return rm_bits(who->hp) - 1 < rm_bits(who->stats[RM_MHP]);
}

static inline void rm_set_tp(struct rm_battle *battle, struct rm_battler *who, double tp)
{
    who->tp = rm_min(tp, RM_MAX_TP);
    if (SELDOM(!who->is_settled || !(tp >= 0)))
        rm_refresh(battle, who);
}

void rm_set_hp(struct rm_battle *battle, struct rm_battler *who, double hp);
void rm_set_mp(struct rm_battle *battle, struct rm_battler *who, double mp);

/* The first half of rm_gain_hp(), for a caller that emits its own event and then refreshes. */
static inline void rm_shift_hp(struct rm_battler *who, double amount)
{
    who->result.hp_damage = -amount;
    who->result.hp_affected = true;
    who->hp += amount;
}

/* Changes that the game shows: they go into the result and are events. */
void rm_gain_hp(struct rm_battle *battle, struct rm_battler *who, double amount);
void rm_gain_mp(struct rm_battle *battle, struct rm_battler *who, double amount);
void rm_gain_tp(struct rm_battle *battle, struct rm_battler *who, double amount);

/* Whether its last result lists the state as removed. */
bool rm_was_removed(const struct rm_battle *battle, const struct rm_battler *who, int32_t state);
bool rm_can_add_state(const struct rm_battle *battle, const struct rm_battler *who, int32_t state);
void rm_add_state(struct rm_battle *battle, struct rm_battler *who, int32_t state);
/* Gives it a state as a saved game has it, with no draw and none of what adding one entails. */
void rm_hold_state(struct rm_battle *battle, struct rm_battler *who, struct rm_held_state held);
void rm_remove_state(struct rm_battle *battle, struct rm_battler *who, int32_t state);
/* These two neither revive nor refresh. */
void rm_erase_state(struct rm_battle *battle, struct rm_battler *who, int32_t state);
void rm_clear_states(struct rm_battle *battle, struct rm_battler *who);

/* Takes its HP, states and buffs. The death state comes with the next refresh. */
void rm_die(struct rm_battle *battle, struct rm_battler *who);
void rm_announce_death(struct rm_battle *battle, struct rm_battler *who);

void rm_remove_ended_states(struct rm_battle *battle, struct rm_battler *who,
                            enum rm_ending ending);

/* Removes the states that end in that way and whose time has come. Most battlers have none. */
static inline void rm_end_states(struct rm_battle *battle, struct rm_battler *who,
                                 enum rm_ending ending)
{
    if (SELDOM(who->digest.endings & ending))
        rm_remove_ended_states(battle, who, ending);
}

/* `direction` is 1 for a buff and -1 for a debuff. A parameter that does not exist is ignored. */
void rm_add_buff(struct rm_battle *battle, struct rm_battler *who, int32_t param, int direction,
                 double turns);
void rm_remove_buff(struct rm_battle *battle, struct rm_battler *who, int32_t param);
void rm_remove_buffs(struct rm_battle *battle, struct rm_battler *who);
/* Unlike removing them, this neither refreshes nor asks whether it is alive. */
void rm_clear_buffs(struct rm_battle *battle, struct rm_battler *who);
void rm_grow(struct rm_battle *battle, struct rm_battler *who, int32_t param, double amount);

void rm_recover_all(struct rm_battle *battle, struct rm_battler *who);
void rm_set_hidden(struct rm_battle *battle, struct rm_battler *who, bool hidden);
void rm_flee(struct rm_battle *battle, struct rm_battler *who);

#endif
