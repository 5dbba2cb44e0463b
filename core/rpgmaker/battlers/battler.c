/* A battler's HP, MP, TP and buffs. */
#include "core/rpgmaker/battlers/battler.h"

#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/sides.h"

/* All are judged first, so two states that resist each other both go. */
static void erase_resisted_states(struct rm_battle *battle, struct rm_battler *who)
{
    uint16_t resisted[RM_STATE_LIMIT];
    size_t count = 0;

    who->recheck_states = false;
    for (size_t i = 0; i < who->state_count; i++) {
        if (rm_resists(battle, who, who->states[i].id))
            resisted[count++] = who->states[i].id;
    }
    for (size_t i = 0; i < count; i++)
        rm_erase_state(battle, who, resisted[i]);
}

void rm_refresh_fully(struct rm_battle *battle, struct rm_battler *who)
{
    rm_unsettle(who);
    if (who->recheck_gear)
        rm_release_equips(battle, who, true);
    if (who->recheck_states)
        erase_resisted_states(battle, who);
    if (isnan(who->hp + who->stats[RM_MHP]))
        rm_fault(battle, RM_FAULT_NOT_A_NUMBER, who->is_actor ? TABLE_HEROES : TABLE_ENEMIES,
                 who->id);
    who->hp = rm_clamp(who->hp, 0, who->stats[RM_MHP]);
    who->mp = rm_clamp(who->mp, 0, who->stats[RM_MMP]);
    who->tp = rm_clamp(who->tp, 0, RM_MAX_TP);
    if (who->hp == 0 && !who->dead)
        rm_add_state(battle, who, RM_DEATH);
    else if (who->hp != 0 && who->dead)
        rm_remove_state(battle, who, RM_DEATH);
}

INLINED void rm_check_settled(struct rm_battler *who)
{
    bool hp_fits = who->dead ? who->hp == 0 && who->stats[RM_MHP] >= 0 : rm_has_living_hp(who);

    who->is_settled = hp_fits && !(who->recheck_states | who->recheck_gear) &&
                      rm_is_within(who->mp, who->stats[RM_MMP]) && rm_is_within(who->tp, RM_MAX_TP);
}

OUT_OF_LINE void rm_refresh(struct rm_battle *battle, struct rm_battler *who)
{
    rm_check_settled(who);
    if (!who->is_settled)
        rm_refresh_fully(battle, who);
}

void rm_set_hp(struct rm_battle *battle, struct rm_battler *who, double hp)
{
    who->hp = hp;
    rm_refresh(battle, who);
}

void rm_set_mp(struct rm_battle *battle, struct rm_battler *who, double mp)
{
    who->mp = mp;
    rm_refresh(battle, who);
}

void rm_gain_hp(struct rm_battle *battle, struct rm_battler *who, double amount)
{
    rm_shift_hp(who, amount);
    if (amount != 0)
        rm_emit(battle, .type = amount < 0 ? EVENT_HIT : EVENT_HEAL, .target = rm_who(who),
                .amount = fabs(amount));
    rm_refresh(battle, who);
}

void rm_gain_mp(struct rm_battle *battle, struct rm_battler *who, double amount)
{
    who->result.mp_damage = -amount;
    rm_set_mp(battle, who, who->mp + amount);
    if (amount != 0)
        rm_emit(battle, .type = RM_EVENT_MP, .target = rm_who(who), .amount = amount);
}

void rm_gain_tp(struct rm_battle *battle, struct rm_battler *who, double amount)
{
    who->result.tp_damage = -amount;
    rm_set_tp(battle, who, who->tp + amount);
    if (amount != 0)
        rm_emit(battle, .type = RM_EVENT_TP, .target = rm_who(who), .amount = amount);
}

static bool is_param(int32_t param)
{
    return param >= 0 && param < RM_PARAMS;
}

static void set_buff(struct rm_battle *battle, struct rm_battler *who, int32_t param, int level)
{
    static const char *const names[RM_PARAMS] = {
        "mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk",
    };

    who->buffs[param] = (int8_t)level;
    rm_derive_stats(battle, who, 1U << param);
    rm_emit(battle, .type = RM_EVENT_BUFF, .target = rm_who(who), .amount = level,
            .detail = names[param]);
    rm_refresh(battle, who);
}

void rm_add_buff(struct rm_battle *battle, struct rm_battler *who, int32_t param, int direction,
                 double turns)
{
    if (!rm_is_alive(who) || !is_param(param))
        return;
    int level = (int)rm_clamp(who->buffs[param] + direction, -RM_MAX_BUFF, RM_MAX_BUFF);

    if (level * direction > 0 && turns > who->buff_turns[param])
        who->buff_turns[param] = (uint16_t)rm_min(ceil(turns), UINT16_MAX);
    set_buff(battle, who, param, level);
}

void rm_remove_buff(struct rm_battle *battle, struct rm_battler *who, int32_t param)
{
    if (!rm_is_alive(who) || !is_param(param) || !who->buffs[param])
        return;
    who->buff_turns[param] = 0;
    set_buff(battle, who, param, 0);
}

void rm_grow(struct rm_battle *battle, struct rm_battler *who, int32_t param, double amount)
{
    if (is_param(param)) {
        who->growth[param] += amount;
        rm_derive_all(battle, who);
    }
    rm_refresh_fully(battle, who);
}

void rm_recover_all(struct rm_battle *battle, struct rm_battler *who)
{
    rm_clear_states(battle, who);
    double missing = who->stats[RM_MHP] - who->hp;

    who->hp = who->stats[RM_MHP];
    who->mp = who->stats[RM_MMP];
    if (missing > 0 && who->place >= 0)
        rm_emit(battle, .type = EVENT_HEAL, .target = rm_who(who), .amount = missing);
}

void rm_set_hidden(struct rm_battle *battle, struct rm_battler *who, bool hidden)
{
    if (who->hidden == hidden)
        return;
    who->hidden = hidden;
    rm_derive_from_states(battle, who, &(struct rm_digest){ 0 });
    if (who->is_actor)
        rm_update_party(battle);
    else
        rm_note_life(battle, who);
    if (battle->in_battle)
        rm_emit(battle, .type = hidden ? RM_EVENT_FLEE : RM_EVENT_APPEAR, .target = rm_who(who));
}

void rm_flee(struct rm_battle *battle, struct rm_battler *who)
{
    if (battle->in_battle)
        rm_set_hidden(battle, who, true);
    who->action_count = 0;
    rm_clear_states(battle, who);
}

void rm_remove_buffs(struct rm_battle *battle, struct rm_battler *who)
{
    EACH_BIT(param, rm_buffed_params(who))
        rm_remove_buff(battle, who, (int32_t)param);
}

void rm_clear_buffs(struct rm_battle *battle, struct rm_battler *who)
{
    uint32_t buffed = rm_buffed_params(who);

    memset(who->buffs, 0, sizeof who->buffs);
    memset(who->buff_turns, 0, sizeof who->buff_turns);
    if (buffed)
        rm_derive_stats(battle, who, buffed);
}
