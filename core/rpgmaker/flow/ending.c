/* Deaths, and the ways in which a battle ends. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/flow/flow.h"

static struct rm_battler *next_fallen(const struct rm_battle *battle)
{
    RM_EACH_MEMBER(enemy, battle, &battle->troop) {
        if (enemy->unannounced_death)
            return enemy;
    }
    RM_EACH_IN_ROSTER(actor, battle) {
        if (actor->unannounced_death)
            return actor;
    }
    return NULL;
}

bool rm_check_deaths(struct rm_battle *battle)
{
    struct rm_battler *fallen = next_fallen(battle);

    if (fallen)
        rm_announce_death(battle, fallen);
    else
        battle->alerts &= (uint8_t)~RM_ALERT_DEATHS;
    return fallen;
}

static void announce_all_deaths(struct rm_battle *battle)
{
    while (battle->alerts & RM_ALERT_DEATHS)
        rm_check_deaths(battle);
}

static void remove_battle_states(struct rm_battle *battle)
{
    RM_EACH_MEMBER(actor, battle, &battle->party)
        rm_end_states(battle, actor, RM_ENDS_WITH_BATTLE);
}

static void head_for(struct rm_battle *battle, enum fray_outcome result)
{
    battle->phase = RM_PHASE_BATTLE_END;
    battle->result = (uint8_t)result;
    battle->wins += result == FRAY_VICTORY;
    battle->escapes += result != FRAY_VICTORY && battle->escaped;
    /* MV keeps the common event of the last blow, and runs it on the map. */
    if (battle->mz)
        battle->reserved_count = 0;
}

OUT_OF_LINE static void abort_battle(struct rm_battle *battle)
{
    remove_battle_states(battle);
    head_for(battle, FRAY_ESCAPE);
}

static void roll_drops(struct rm_battle *battle, const struct rm_battler *enemy, double rate)
{
    const struct rm_enemy *row = &rm_game(battle)->enemies[enemy->id];

    for (const struct rm_drop *drop = row->drops; drop < row->drops + row->drop_count; drop++) {
        if (drop->kind <= 0 || !(rm_random(battle) * drop->denominator < rate))
            continue;
        uint32_t goods = rm_goods(rm_game(battle), (enum rm_key_kind)drop->kind, drop->id);

        if (!goods) {
            rm_fault(battle, RM_FAULT_NO_DROP, TABLE_ENEMIES, enemy->id);
            return;
        }
        rm_gain_goods(battle, goods, 1);
        rm_emit(battle, .type = EVENT_REWARD, .row = rm_goods_row(goods), .amount = 1);
    }
}

/* A new level changes no roll and no outcome, so it is left out where nobody will see it. */
static void share_exp(struct rm_battle *battle)
{
    RM_EACH_IN_ROSTER(actor, battle) {
        if (!battle->base.only_tallied || !actor->is_settled || !rm_levels_safely(battle, actor))
            rm_gain_exp(battle, actor, battle->base.exp);
    }
}

/* Enemies that fled or never appeared give nothing. */
static void pay_rewards(struct rm_battle *battle)
{
    struct fray_battle *base = &battle->base;
    double drop_rate = 1 + rm_party_has_ability(battle, RM_DROPS_DOUBLE);

    EACH_BIT(index, rm_dead_members(battle, &battle->troop)) {
        const struct rm_battler *enemy = rm_member(battle, &battle->troop, index);

        base->exp += rm_game(battle)->enemies[enemy->id].exp;
        base->gold += rm_game(battle)->enemies[enemy->id].gold;
        roll_drops(battle, enemy, drop_rate);
    }
    base->gold *= 1 + rm_party_has_ability(battle, RM_GOLD_DOUBLE);
    rm_emit(battle, .type = EVENT_REWARD, .detail = "exp", .amount = base->exp);
    rm_emit(battle, .type = EVENT_REWARD, .detail = "gold", .amount = base->gold);
    share_exp(battle);
    rm_gain_gold(battle, base->gold);
}

static void win(struct rm_battle *battle)
{
    announce_all_deaths(battle);
    remove_battle_states(battle);
    pay_rewards(battle);
    head_for(battle, FRAY_VICTORY);
}

/* MV also aborts a battle whose members have all fled, and then goes on with the frame. */
INLINED bool rm_check_abort(struct rm_battle *battle)
{
    if (battle->phase != RM_PHASE_ABORTING && (battle->mz || battle->party.count))
        return false;
    battle->escaped |= !battle->mz;
    abort_battle(battle);
    return battle->mz;
}

static bool has_member_fled(const struct rm_battle *battle)
{
    RM_EACH_IN_ROSTER(actor, battle) {
        if (actor->hidden && actor->place < rm_game(battle)->house.battle_members)
            return true;
    }
    return false;
}

OUT_OF_LINE static void decide(struct rm_battle *battle)
{
    if (battle->party.alive) {
        win(battle);
    } else if (battle->mz && has_member_fled(battle)) {
        battle->escaped = true;
        abort_battle(battle);
    } else {
        head_for(battle, FRAY_DEFEAT);
    }
}

INLINED bool rm_check_battle_end(struct rm_battle *battle)
{
    if (!battle->mz)
        rm_check_abort(battle);
    if (!rm_is_decided(battle))
        return false;
    decide(battle);
    return true;
}

void rm_try_escape(struct rm_battle *battle)
{
    if (battle->advantage == RM_PREEMPTIVE || rm_random(battle) < battle->escape_ratio) {
        battle->escaped = true;
        abort_battle(battle);
        return;
    }
    rm_emit(battle, .type = RM_EVENT_ESCAPE_FAILED);
    battle->escape_ratio += 0.1;
    RM_EACH_MEMBER(actor, battle, &battle->party) {
        actor->action_count = 0;
        actor->gauge.stage = RM_CHARGING;
        actor->gauge.charge -= battle->timed;
        rm_forget_pace(battle, actor);
    }
    if (!battle->timed)
        rm_start_turn(battle);
    battle->base.time += RM_MESSAGE_MS;
}

/* Losing its battle states can still kill a party that has won. With Can Lose, it gets up again. */
void rm_leave_scene(struct rm_battle *battle)
{
    battle->alerts |= RM_ALERT_LEAVING;
    if (battle->escaped || battle->party.alive)
        return;
    battle->result = FRAY_DEFEAT;
    EACH_BIT(index, battle->can_lose ? rm_dead_members(battle, &battle->party) : 0)
        rm_remove_state(battle, rm_member(battle, &battle->party, index), RM_DEATH);
}

bool rm_is_tidy(const struct rm_battle *battle)
{
    bool is_tidy = true;

    RM_EACH_IN_ROSTER(actor, battle)
        is_tidy &= actor->is_settled & !(actor->digest.endings & RM_ENDS_WITH_BATTLE);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        is_tidy &= enemy->is_settled & !(enemy->digest.endings & RM_ENDS_WITH_BATTLE);
    return is_tidy;
}

void rm_clean_up(struct rm_battle *battle)
{
    battle->in_battle = false;
    rm_update_party(battle);
    RM_EACH_IN_ROSTER(actor, battle)
        rm_exit_battle(battle, actor);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        rm_exit_battle(battle, enemy);
    announce_all_deaths(battle);
}
