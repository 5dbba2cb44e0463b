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
    rm_plan_side(battle, &battle->party);
    rm_plan_side(battle, &battle->troop);
    if (battle->advantage == RM_SURPRISE || battle->all_auto)
        rm_start_turn(battle);
    else
        battle->alerts |= RM_ALERT_INPUT;
}

static INLINED double roll_speed(struct rm_battle *battle, const struct rm_battler *who,
                                 const struct rm_usable *usable)
{
    double agility = who->stats[RM_AGI];
    /* For any real agility the product of the roll is exact, so integers give the same. */
    double speed = agility + (USUALLY(rm_is_within(agility, 1e6))
                                  ? rng_below(&battle->base.rng, 5 + (uint32_t)agility / 4)
                                  : rm_random_int(battle, floor(5 + agility / 4)));

    if (!usable)
        return speed;
    speed += usable->speed;
    return usable == who->attack ? speed + who->attack_speed : speed;
}

/* A battler is as slow as its slowest action, so one without any comes first. */
static INLINED double roll_battler_speed(struct rm_battle *battle, const struct rm_battler *who)
{
    const struct rm_action *actions = rm_actions(battle, who);
    double speed = INFINITY;

    if (USUALLY(who->action_count == 1))
        return rm_min(speed, roll_speed(battle, who, actions->usable));
    for (size_t i = 0; i < who->action_count; i++)
        speed = rm_min(speed, roll_speed(battle, who, actions[i].usable));
    return speed;
}

struct line_up {
    size_t count;
    rm_ref refs[RM_FRONT_LIMIT + RM_TROOP_LIMIT];
    double speeds[RM_FRONT_LIMIT + RM_TROOP_LIMIT];
    size_t places[RM_FRONT_LIMIT + RM_TROOP_LIMIT];
};

/* A stable sort, by counting who is ahead of each: there is no branch for the rolls to upset. */
static INLINED void rank(struct line_up *line, rm_ref who, double speed)
{
    size_t last = line->count++;
    size_t overtaken = 0;

    for (size_t earlier = 0; earlier < last; earlier++) {
        bool overtakes = speed > line->speeds[earlier];

        line->places[earlier] += overtakes;
        overtaken += overtakes;
    }
    line->refs[last] = who;
    line->speeds[last] = speed;
    line->places[last] = last - overtaken;
}

/* The fallen come first, so only an event could get one up in time for its go. */
static INLINED void line_up_side(struct rm_battle *battle, const struct rm_side *side,
                                 struct line_up *line)
{
    bool has_events = battle->has_pages | battle->reserved_count | battle->call_count;

    RM_EACH_MEMBER(who, battle, side) {
        if (who->action_count || rm_is_alive(who) || has_events)
            rank(line, who->ref, roll_battler_speed(battle, who));
    }
}

static void order_actions(struct rm_battle *battle)
{
    struct line_up line;

    line.count = 0;
    if (battle->advantage != RM_SURPRISE)
        line_up_side(battle, &battle->party, &line);
    if (battle->advantage != RM_PREEMPTIVE)
        line_up_side(battle, &battle->troop, &line);
    for (size_t i = 0; i < line.count; i++)
        battle->queue[line.places[i]] = line.refs[i];
    battle->queue_next = 0;
    battle->queue_count = (uint8_t)line.count;
}

OUT_OF_LINE void rm_start_turn(struct rm_battle *battle)
{
    battle->phase = RM_PHASE_TURN;
    rm_note_progress(battle);
    if (!battle->timed)
        order_actions(battle);
    if (battle->base.turn == battle->max_turns) {
        battle->alerts |= RM_ALERT_TIMEOUT;
        return;
    }
    battle->base.turn++;
    if (battle->has_pages)
        rm_turn_pages(battle);
    rm_emit(battle, .type = EVENT_TURN, .amount = battle->base.turn);
}

static INLINED rm_ref next_subject(struct rm_battle *battle)
{
    while (battle->queue_next < battle->queue_count) {
        const struct rm_battler *who = rm_battler(battle, battle->queue[battle->queue_next++]);

        if (who->in_front && rm_is_alive(who))
            return who->ref;
    }
    return 0;
}

INLINED void rm_finish_acting(struct rm_battle *battle, struct rm_battler *who)
{
    rm_after_actions(battle, who);
    rm_empty_gauge(who);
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
        battle->subject = next_subject(battle);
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
        battle->subject = next_subject(battle);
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
