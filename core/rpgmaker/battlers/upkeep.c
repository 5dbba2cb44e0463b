#include "core/rpgmaker/battlers/upkeep.h"

enum { STEPS_PER_TURN = 20, FLOOR_DAMAGE = 10 };

double rm_reference_speed(const struct rm_battle *battle)
{
    double fastest = rm_gauge_speed(0);

    RM_EACH_MEMBER(actor, battle, &battle->party)
        fastest = rm_max(fastest, actor->base_speed);
    return fastest;
}

static void start_gauge(struct rm_battle *battle, struct rm_battler *who, bool has_advantage)
{
    double speed = who->speed / rm_reference_speed(battle);
    double charge = has_advantage ? 1 : speed * rm_random(battle) * 0.5;

    who->gauge = (struct rm_gauge){ .charge = rm_is_restricted(who) ? 0 : charge };
}

static double start_tp(struct rm_battle *battle)
{
    const struct rm_house_rules *house = &rm_game(battle)->house;
    uint32_t spread = (uint32_t)(house->start_tp_max - house->start_tp_min);

    return (double)house->start_tp_min + (spread ? rng_below(&battle->base.rng, spread + 1) : 0);
}

INLINED void rm_enter_battle(struct rm_battle *battle, struct rm_battler *who, bool has_advantage)
{
    if (battle->timed)
        start_gauge(battle, who, has_advantage);
    else if (battle->mz && !has_advantage)
        rm_random(battle); /* MZ rolls a gauge in turn-based battles too. */
    if (!rm_has_flag(who, RM_PRESERVE_TP))
        rm_set_tp(battle, who, start_tp(battle));
}

INLINED void rm_after_actions(struct rm_battle *battle, struct rm_battler *who)
{
    rm_clear_result(who);
    rm_end_states(battle, who, RM_ENDS_AFTER_ACTIONS);
    EACH_BIT(param, rm_buffed_params(who)) {
        if (!who->buff_turns[param])
            rm_remove_buff(battle, who, (int32_t)param);
    }
}

/* The most that slip or floor damage may take. */
static double expendable_hp(const struct rm_battler *who, bool can_kill)
{
    return can_kill ? who->hp : rm_max(who->hp - 1, 0);
}

static void regenerate(struct rm_battle *battle, struct rm_battler *who)
{
    double hp = rm_max(floor(who->stats[RM_MHP] * who->stats[RM_HRG]),
                       -expendable_hp(who, rm_game(battle)->slip_death));

    if (hp != 0)
        rm_gain_hp(battle, who, hp);
    double mp = floor(who->stats[RM_MMP] * who->stats[RM_MRG]);

    if (mp != 0)
        rm_gain_mp(battle, who, mp);
    who->tp += floor(RM_MAX_TP * who->stats[RM_TRG]);
}

static uint16_t one_less(uint16_t turns)
{
    return (uint16_t)(turns - (turns > 0));
}

static INLINED void count_down(struct rm_battler *who)
{
    for (size_t i = 0; i < who->state_count; i++)
        who->states[i].turns = one_less(who->states[i].turns);
    for (size_t param = 0; param < RM_PARAMS; param++)
        who->buff_turns[param] = one_less(who->buff_turns[param]);
}

INLINED void rm_after_turn(struct rm_battle *battle, struct rm_battler *who)
{
    rm_clear_result(who);
    if (rm_is_alive(who)) {
        if (SELDOM(who->digest.stats & (1U << RM_HRG | 1U << RM_MRG | 1U << RM_TRG)))
            regenerate(battle, who);
        rm_refresh(battle, who);
    }
    if (USUALLY(!battle->forced_turn))
        count_down(who);
    rm_end_states(battle, who, RM_ENDS_AFTER_TURN);
}

INLINED void rm_end_side_turn(struct rm_battle *battle, const struct rm_side *side)
{
    RM_EACH_MEMBER(who, battle, side) {
        rm_after_turn(battle, who);
        rm_show_popup(who);
    }
}

void rm_exit_battle(struct rm_battle *battle, struct rm_battler *who)
{
    rm_clear_result(who);
    rm_end_states(battle, who, RM_ENDS_WITH_BATTLE);
    rm_remove_buffs(battle, who);
    who->action_count = 0;
    if (!rm_has_flag(who, RM_PRESERVE_TP))
        rm_set_tp(battle, who, 0);
    if (who->hidden)
        rm_set_hidden(battle, who, false);
}

void rm_after_step(struct rm_battle *battle, struct rm_battler *actor, bool on_damage_floor)
{
    rm_clear_result(actor);
    if (on_damage_floor)
        rm_gain_hp(battle, actor,
                   -rm_min(floor(FLOOR_DAMAGE * actor->stats[RM_FDR]),
                           expendable_hp(actor, rm_game(battle)->floor_death)));
    if (battle->steps % STEPS_PER_TURN == 0)
        rm_after_turn(battle, actor);
    rm_end_states(battle, actor, RM_ENDS_BY_WALKING);
}
