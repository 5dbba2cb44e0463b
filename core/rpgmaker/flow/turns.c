/* The order of a battle: its opening, input, and who acts when. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/flow/flow.h"

static void roll_advantage(struct rm_battle *battle, bool is_faster)
{
    double preemptive =
        (is_faster ? 0.05 : 0.03) * (rm_party_has_ability(battle, RM_RAISE_PREEMPTIVE) ? 4 : 1);
    double surprise = (is_faster ? 0.03 : 0.05) * !rm_party_has_ability(battle, RM_CANCEL_SURPRISE);
    bool is_preemptive = rm_random(battle) < preemptive;
    bool is_surprise = rm_random(battle) < surprise;

    battle->advantage = is_surprise ? RM_SURPRISE : RM_EVEN;
    if (is_preemptive)
        battle->advantage = RM_PREEMPTIVE;
}

/* The party is not in battle yet, so its reserves count and roll too. */
OUT_OF_LINE void rm_open_battle(struct rm_battle *battle)
{
    double ours = rm_agility(battle, &battle->party);
    double theirs = rm_agility(battle, &battle->troop);

    battle->escape_ratio = 0.5 * ours / theirs;
    if (battle->advantage == RM_ROLLED)
        roll_advantage(battle, ours >= theirs);
    if (battle->advantage != RM_EVEN)
        rm_emit(battle, .type = RM_EVENT_OPENING,
                .detail = battle->advantage == RM_PREEMPTIVE ? "preemptive" : "surprise");
    battle->phase = RM_PHASE_START;
    battle->battles++;
    if (battle->has_pages)
        rm_turn_pages(battle);
    RM_EACH_MEMBER(actor, battle, &battle->party)
        rm_enter_battle(battle, actor, battle->advantage == RM_PREEMPTIVE);
    battle->in_battle = true;
    rm_update_party(battle);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        rm_enter_battle(battle, enemy, battle->advantage == RM_SURPRISE);
}

OUT_OF_LINE void rm_start_input(struct rm_battle *battle)
{
    battle->phase = RM_PHASE_INPUT;
    rm_plan_party(battle);
    rm_plan_troop(battle);
    if (battle->advantage == RM_SURPRISE || battle->all_auto)
        rm_start_turn(battle);
    else
        battle->alerts |= RM_ALERT_INPUT;
}

OUT_OF_LINE void rm_start_turn(struct rm_battle *battle)
{
    battle->phase = RM_PHASE_TURN;
    rm_note_progress(battle);
    if (!battle->timed)
        rm_order_actions(battle);
    if (battle->base.turn == battle->max_turns) {
        battle->alerts |= RM_ALERT_TIMEOUT;
        return;
    }
    battle->base.turn++;
    if (battle->has_pages)
        rm_turn_pages(battle);
    rm_emit(battle, .type = EVENT_TURN, .amount = battle->base.turn);
}

INLINED rm_ref rm_next_subject(struct rm_battle *battle)
{
    while (battle->queue_next < battle->queue_count) {
        rm_ref ref = battle->queue[battle->queue_next++];
        const struct rm_battler *who = rm_battler(battle, ref);

        if (USUALLY(who->in_front && rm_is_alive(who)))
            return ref;
    }
    return 0;
}

INLINED void rm_finish_acting(struct rm_battle *battle, struct rm_battler *who)
{
    rm_after_actions(battle, who);
    rm_empty_gauge(battle, who);
    rm_show_popup(who);
}

static INLINED void try_action(struct rm_battle *battle, struct rm_battler *who)
{
    struct rm_action *action = rm_actions(battle, who);

    if (rm_is_confused(who) && !action->forced)
        action->usable = who->attack;
    if (USUALLY(rm_is_valid(battle, who, *action)))
        rm_start_action(battle);
    else
        rm_drop_action(battle, who);
}

INLINED void rm_continue_turn(struct rm_battle *battle)
{
    if (!battle->subject)
        battle->subject = rm_next_subject(battle);
    if (!battle->subject) {
        if (!battle->timed)
            rm_end_turn(battle);
        return;
    }
    struct rm_battler *who = rm_battler(battle, battle->subject);

    if (who->action_count) {
        try_action(battle, who);
    } else if (battle->mz) {
        rm_end_action(battle);
    } else {
        rm_finish_acting(battle, who);
        battle->subject = rm_next_subject(battle);
    }
}

OUT_OF_LINE static void end_battlers_turn(struct rm_battle *battle)
{
    rm_end_side_turn(battle, &battle->party);
    rm_end_side_turn(battle, &battle->troop);
}

/* Regeneration and states come before the pages for a turn's end in MV, and after them in MZ. */
void rm_end_turn(struct rm_battle *battle)
{
    battle->phase = RM_PHASE_TURN_END;
    battle->advantage = RM_EVEN;
    if (!battle->mz)
        end_battlers_turn(battle);
    battle->forced_turn = false;
}

void rm_after_turn_end(struct rm_battle *battle)
{
    if (battle->timed) {
        rm_start_turn(battle);
    } else if (battle->mz) {
        end_battlers_turn(battle);
        battle->phase = RM_PHASE_START;
    } else {
        rm_start_input(battle);
    }
}
