/* The frame loop, which resumes whichever routine the battle is in. */
#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/flow/flow.h"
#include "core/rpgmaker/flow/options.h"

/* What one call does before it lets other battles have a go. */
enum { STEP_WORK = 20000 };

/* Between battles only common events run. The game is over if a frame ends with nobody left. */
OUT_OF_LINE static void play_map(struct rm_battle *battle)
{
    if (!battle->party.alive && battle->party.count) {
        rm_end_game(battle);
    } else if (battle->call_count) {
        rm_run_event(battle);
    } else if (battle->reserved_count) {
        rm_start_event(battle);
    } else {
        battle->alerts |= RM_ALERT_INPUT;
    }
}

static INLINED void play_phase(struct rm_battle *battle, int64_t horizon, uint64_t limit)
{
    if (USUALLY(battle->phase == RM_PHASE_TURN)) {
        rm_continue_turn(battle, horizon, limit);
    } else if (battle->phase == RM_PHASE_TURN_END) {
        rm_after_turn_end(battle);
    } else if (battle->phase == RM_PHASE_START) {
        if (battle->timed)
            battle->phase = RM_PHASE_TURN;
        else
            rm_start_input(battle);
    } else if (battle->phase == RM_PHASE_BATTLE_END) {
        rm_leave_scene(battle);
    }
}

OUT_OF_LINE static void resume_action(struct rm_battle *battle, uint64_t limit)
{
    rm_continue_action(battle, rm_battler(battle, battle->subject), limit);
}

static INLINED void play_frame(struct rm_battle *battle, int64_t horizon, uint64_t limit)
{
    enum { BETWEEN_ACTIONS = 1 << RM_PHASE_START | 1 << RM_PHASE_TURN | 1 << RM_PHASE_TURN_END };
    bool is_used = true;

    if (USUALLY(BETWEEN_ACTIONS >> battle->phase & 1))
        is_used = rm_play_events(battle);
    else if (battle->phase == RM_PHASE_ACTION && (USUALLY(battle->party.count) || battle->mz))
        resume_action(battle, limit);
    else if (battle->phase == RM_PHASE_SETUP)
        rm_open_battle(battle);
    else if (battle->phase == RM_PHASE_MAP)
        play_map(battle);
    else
        is_used = rm_check_abort(battle);
    if (!is_used)
        play_phase(battle, horizon, limit);
}

static enum fray_wait end(struct rm_battle *battle, enum fray_outcome outcome)
{
    battle->request = RM_NO_REQUEST;
    if (outcome != FRAY_VICTORY)
        battle->base.exp = battle->base.gold = 0;
    battle_end(&battle->base, outcome, battle->sink);
    return FRAY_WAIT_NOTHING;
}

static enum fray_wait leave(struct rm_battle *battle)
{
    if (battle->in_battle && !(battle->base.only_tallied && rm_is_tidy(battle)))
        rm_clean_up(battle);
    return end(battle, battle->base.fault ? FRAY_ERROR : battle->result);
}

static enum fray_wait ask(struct rm_battle *battle, enum rm_request request)
{
    battle->request = (uint8_t)request;
    battle->base.awaited = 1;
    return FRAY_WAIT_DECISION;
}

static bool is_anyone_charged(const struct rm_battle *battle)
{
    RM_EACH_IN_ROSTER(actor, battle) {
        if (actor->gauge.stage == RM_CHARGED)
            return true;
    }
    return false;
}

/* An actor with a full gauge may become able to take input after any frame, so the alert stays. */
static enum fray_wait ask_for_input(struct rm_battle *battle)
{
    battle->alerts &= (uint8_t)~RM_ALERT_INPUT;
    if (battle->phase == RM_PHASE_MAP)
        return ask(battle, RM_REQUEST_MENU);
    bool is_answered = battle->base.takes_first_options && rm_attack_unasked(battle);

    if (battle->timed && is_anyone_charged(battle))
        battle->alerts |= RM_ALERT_INPUT;
    else
        is_answered |= battle->timed;
    if (!is_answered && rm_open_request(battle))
        return ask(battle, RM_REQUEST_COMMANDS);
    rm_close_request(battle);
    if (!battle->timed)
        rm_start_turn(battle);
    return battle->alerts & RM_ALERT_TIMEOUT ? end(battle, FRAY_TIMEOUT) : FRAY_WAIT_AGAIN;
}

/* FRAY_WAIT_AGAIN where the battle goes on. */
static enum fray_wait answer_alerts(struct rm_battle *battle)
{
    if (battle->alerts & RM_ALERT_FAULT)
        return end(battle, FRAY_ERROR);
    if (battle->alerts & RM_ALERT_CHOICE)
        return ask(battle, RM_REQUEST_CHOICE);
    if (battle->alerts & RM_ALERT_LEAVING)
        return leave(battle);
    if (battle->alerts & RM_ALERT_TIMEOUT)
        return end(battle, FRAY_TIMEOUT);
    return battle->alerts & RM_ALERT_INPUT ? ask_for_input(battle) : FRAY_WAIT_AGAIN;
}

static bool goes_on_meanwhile(const struct rm_battle *battle)
{
    return battle->base.real_time && battle->request == RM_REQUEST_COMMANDS;
}

/* The death check waits for an action's last hit, and takes battle time but no frame. */
static bool shows_a_death(struct rm_battle *battle)
{
    if (!(battle->alerts & RM_ALERT_DEATHS) || battle->phase == RM_PHASE_ACTION ||
        !rm_check_deaths(battle))
        return false;
    battle->base.time += battle->in_battle ? RM_COLLAPSE_MS : 0;
    return true;
}

static enum fray_wait run(struct rm_battle *battle, int64_t horizon)
{
    uint64_t pause = battle->work + STEP_WORK;
    /* Only this loop looks at the time. A deadline can only move further off. */
    uint64_t limit = horizon == FRAY_FOREVER ? SMALLER(pause, battle->deadline) : 0;

    while (battle->base.time <= horizon) {
        if (SELDOM(battle->alerts)) {
            if (shows_a_death(battle))
                continue;
            enum fray_wait wait = answer_alerts(battle);

            if (wait != FRAY_WAIT_AGAIN && !goes_on_meanwhile(battle))
                return wait;
        }
        play_frame(battle, horizon, limit);
        rm_spend_work(battle, RM_FRAME_WORK);
        /* A command could not be replayed from the middle of one moment, so none is taken there. */
        if (SELDOM(battle->work > pause) && battle->base.time <= horizon) {
            rm_close_request(battle);
            return FRAY_WAIT_AGAIN;
        }
    }
    if (battle->request && !rm_open_request(battle))
        rm_close_request(battle);
    return FRAY_WAIT_TIME;
}

enum fray_wait rm_step(struct fray_battle *base, int64_t horizon, struct sink *sink)
{
    struct rm_battle *battle = (struct rm_battle *)base;

    if (base->outcome)
        return FRAY_WAIT_NOTHING;
    if (battle->request && !goes_on_meanwhile(battle))
        return FRAY_WAIT_DECISION;
    battle->sink = sink;
    enum fray_wait wait = run(battle, horizon);

    battle->sink = NULL;
    if (battle->track.frame)
        rm_update_charges(battle);
    return wait;
}
