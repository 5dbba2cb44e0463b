#include "core/rpgmaker/battlers/upkeep.h"

enum { STEPS_PER_TURN = 20, FLOOR_DAMAGE = 10 };

double rm_reference_speed(const struct rm_battle *battle)
{
    double fastest = rm_gauge_speed(0);

    RM_EACH_MEMBER(actor, battle, &battle->party)
        fastest = rm_max(fastest, actor->base_speed);
    return fastest;
}

/* One addition for each frame, since a product would round differently. */
void rm_update_charge(const struct rm_battle *battle, struct rm_battler *who)
{
    double charge = who->gauge.charge;

    if (!who->pace.is_owed || who->pace.since == battle->track.frame)
        return;
    for (int64_t frame = who->pace.since; frame < battle->track.frame; frame++)
        charge += who->pace.rate;
    who->gauge.charge = charge;
    who->pace.since = battle->track.frame;
}

void rm_update_charges(const struct rm_battle *battle)
{
    RM_EACH_MEMBER(actor, battle, &battle->party)
        rm_update_charge(battle, actor);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        rm_update_charge(battle, enemy);
}

/* Before the gauges first run, the party's members may still be those of another battle. */
void rm_forget_paces(struct rm_battle *battle)
{
    battle->track.reference = 0;
    if (!battle->track.frame)
        return;
    rm_update_charges(battle);
    RM_EACH_MEMBER(actor, battle, &battle->party)
        actor->pace = (struct rm_pace){ 0 };
}

static void start_gauge(struct rm_battle *battle, struct rm_battler *who, bool has_advantage)
{
    double speed = who->speed / rm_reference_speed(battle);
    double charge = has_advantage ? 1 : speed * rm_random(battle) * 0.5;

    who->gauge = (struct rm_gauge){ .charge = rm_is_restricted(who) ? 0 : charge };
    who->pace.is_owed = false;
    rm_forget_pace(battle, who);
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

static bool regenerates(const struct rm_battler *who)
{
    return who->digest.stats & (1U << RM_HRG | 1U << RM_MRG | 1U << RM_TRG);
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

static INLINED bool has_turns_left(const struct rm_battler *who)
{
    static const uint16_t none[RM_PARAMS];
    uint16_t turns = 0;

    for (size_t i = 0; i < who->state_count; i++)
        turns |= who->states[i].turns;
    return turns || memcmp(who->buff_turns, none, sizeof none) != 0;
}

INLINED void rm_check_quiet(struct rm_battler *who)
{
    who->is_quiet = (!rm_is_alive(who) || (who->is_settled && !regenerates(who))) &&
                    !(who->digest.endings & RM_ENDS_AFTER_TURN) && !has_turns_left(who);
}

OUT_OF_LINE static void live_through_turn(struct rm_battle *battle, struct rm_battler *who)
{
    if (rm_is_alive(who)) {
        if (regenerates(who))
            regenerate(battle, who);
        rm_refresh(battle, who);
    }
    if (USUALLY(!battle->forced_turn))
        count_down(who);
    rm_end_states(battle, who, RM_ENDS_AFTER_TURN);
    rm_check_quiet(who);
}

INLINED void rm_after_turn(struct rm_battle *battle, struct rm_battler *who)
{
    rm_clear_result(who);
    if (SELDOM(!who->is_quiet))
        live_through_turn(battle, who);
}

INLINED void rm_end_side_turn(struct rm_battle *battle, const struct rm_side *side)
{
    RM_EACH_MEMBER(who, battle, side) {
        bool has_result = !who->is_quiet;

        rm_after_turn(battle, who);
        if (SELDOM(has_result))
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
