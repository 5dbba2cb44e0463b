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

/* Takes the next living battle member off the queue; 0 if there is none. */
static INLINED rm_ref next_subject(struct rm_battle *battle)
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

static INLINED bool try_action(struct rm_battle *battle, struct rm_battler *who)
{
    struct rm_action *action = rm_actions(battle, who);

    if (rm_is_confused(who) && !action->forced)
        action->usable = who->attack;
    if (SELDOM(!rm_is_valid(battle, who, *action))) {
        rm_drop_action(battle, who);
        return false;
    }
    rm_start_action(battle, who);
    return true;
}

/* The subject, or else the next in the queue, finishes or starts an action. Gives who started. */
static INLINED struct rm_battler *take_go(struct rm_battle *battle)
{
    if (!battle->subject)
        battle->subject = next_subject(battle);
    if (SELDOM(!battle->subject)) {
        if (!battle->timed)
            rm_end_turn(battle);
        return NULL;
    }
    struct rm_battler *who = rm_battler(battle, battle->subject);

    if (who->action_count)
        return try_action(battle, who) ? who : NULL;
    if (battle->mz) {
        rm_end_action(battle, who);
    } else {
        rm_finish_acting(battle, who);
        battle->subject = next_subject(battle);
    }
    return NULL;
}

INLINED bool rm_play_events(struct rm_battle *battle)
{
    if (rm_is_action_forced(battle)) {
        rm_start_forced_action(battle);
        return true;
    }
    if (SELDOM(battle->call_count)) {
        rm_run_event(battle);
        if (battle->call_count || rm_check_battle_end(battle))
            return true;
    } else if (rm_is_decided(battle)) {
        return rm_check_battle_end(battle);
    }
    return SELDOM(battle->reserved_count | battle->watches_pages) && rm_start_event(battle);
}

static INLINED bool turn_runs_on(struct rm_battle *battle, uint64_t limit)
{
    return USUALLY(!battle->alerts && battle->phase == RM_PHASE_TURN) &&
           rm_count_frame(battle, limit);
}

static INLINED void play_goes(struct rm_battle *battle, bool is_timed, int64_t horizon,
                              uint64_t limit)
{
    do {
        if (is_timed)
            rm_run_gauges(battle, horizon);
        struct rm_battler *user = take_go(battle);

        if (is_timed)
            rm_pass_frames(battle, 1);
        if (user && !(rm_action_runs_on(battle, limit) && rm_continue_action(battle, user, limit)))
            return;
    } while (turn_runs_on(battle, limit) && !rm_play_events(battle));
}

/* Each battle system gets a loop of its own from the compiler. */
OUT_OF_LINE void rm_continue_turn(struct rm_battle *battle, int64_t horizon, uint64_t limit)
{
    if (battle->timed)
        play_goes(battle, true, horizon, limit);
    else
        play_goes(battle, false, horizon, limit);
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
    rm_watch_pages(battle);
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
