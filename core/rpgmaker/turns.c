/* The order of a battle: its opening, input, and who acts when. */
#include "core/rpgmaker/action.h"
#include "core/rpgmaker/flow.h"
#include "core/rpgmaker/sides.h"
#include "core/rpgmaker/upkeep.h"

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
void rm_open_battle(struct rm_battle *battle)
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
    rm_muster_party(battle);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        rm_enter_battle(battle, enemy, battle->advantage == RM_SURPRISE);
}

void rm_start_input(struct rm_battle *battle)
{
    battle->phase = RM_PHASE_INPUT;
    RM_EACH_MEMBER(actor, battle, &battle->party)
        rm_plan_actions(battle, actor);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        rm_plan_actions(battle, enemy);
    if (battle->advantage == RM_SURPRISE || battle->all_auto)
        rm_start_turn(battle);
    else
        battle->alerts |= RM_ALERT_INPUT;
}

static double roll_speed(struct rm_battle *battle, const struct rm_battler *who,
                         struct rm_action action)
{
    const struct rm_usable *usable = action.usable;
    double agility = who->stats[RM_AGI];
    double speed = agility + rm_random_int(battle, floor(5 + agility / 4));

    if (!usable)
        return speed;
    speed += usable->speed;
    return usable == who->attack ? speed + who->attack_speed : speed;
}

/* A battler is as slow as its slowest action, so one without any comes first. */
static double roll_battler_speed(struct rm_battle *battle, const struct rm_battler *who)
{
    double speed = INFINITY;

    for (size_t i = 0; i < who->action_count; i++)
        speed = rm_min(roll_speed(battle, who, rm_actions(battle, who)[i]), speed);
    return isnan(speed) ? 0 : speed;
}

/* A stable sort, by counting who is ahead of each: there is no branch for the rolls to upset. */
static void order_actions(struct rm_battle *battle)
{
    const struct rm_side *sides[] = { &battle->party, &battle->troop };
    const bool sits_out[] = { battle->advantage == RM_SURPRISE,
                              battle->advantage == RM_PREEMPTIVE };
    /* The fallen come first, so only an event could get one up in time for its go. */
    bool has_events = battle->has_pages | battle->reserved_count | battle->call_count;
    rm_ref refs[RM_FRONT_LIMIT + RM_TROOP_LIMIT];
    double speeds[COUNT_OF(refs)];
    uint8_t places[COUNT_OF(refs)];
    uint8_t count = 0;

    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        for (int32_t i = 0; !sits_out[side] && i < sides[side]->count; i++) {
            const struct rm_battler *who = rm_member(battle, sides[side], (size_t)i);

            refs[count] = who->ref;
            speeds[count] = roll_battler_speed(battle, who);
            count = (uint8_t)(count + (who->action_count || rm_is_alive(who) || has_events));
        }
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t ahead = 0;

        for (size_t earlier = 0; earlier < i; earlier++) {
            bool overtakes = speeds[i] > speeds[earlier];

            places[earlier] += overtakes;
            ahead += !overtakes;
        }
        places[i] = ahead;
    }
    for (size_t i = 0; i < count; i++)
        battle->queue[places[i]] = refs[i];
    battle->queue_next = 0;
    battle->queue_count = count;
}

void rm_start_turn(struct rm_battle *battle)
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

/* Leaves out `who`, and those who have had their go. */
static void compact_queue(struct rm_battle *battle, rm_ref who)
{
    uint8_t kept = 0;

    for (size_t i = battle->queue_next; i < battle->queue_count; i++) {
        if (battle->queue[i] != who)
            battle->queue[kept++] = battle->queue[i];
    }
    battle->queue_next = 0;
    battle->queue_count = kept;
}

void rm_enqueue(struct rm_battle *battle, const struct rm_battler *who)
{
    compact_queue(battle, 0);
    if (battle->queue_count < RM_QUEUE_LIMIT)
        battle->queue[battle->queue_count++] = who->ref;
    else
        rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_NONE, 0);
}

void rm_force_battler(struct rm_battle *battle, struct rm_battler *who)
{
    if (!battle->in_battle || (battle->mz && !who->action_count))
        return;
    battle->forced = who->ref;
    compact_queue(battle, who->ref);
}

static rm_ref next_subject(struct rm_battle *battle)
{
    while (battle->queue_next < battle->queue_count) {
        const struct rm_battler *who = rm_battler(battle, battle->queue[battle->queue_next++]);

        if (who->in_front && rm_is_alive(who))
            return who->ref;
    }
    return 0;
}

void rm_finish_acting(struct rm_battle *battle, struct rm_battler *who)
{
    rm_after_actions(battle, who);
    rm_empty_gauge(who);
    rm_show_popup(who);
}

static void try_action(struct rm_battle *battle, struct rm_battler *who)
{
    struct rm_action *action = rm_actions(battle, who);

    if (rm_is_confused(who) && !action->forced)
        action->usable = who->attack;
    if (rm_is_valid(battle, who, *action))
        rm_start_action(battle);
    else
        rm_drop_action(battle, who);
}

void rm_continue_turn(struct rm_battle *battle)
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

static void end_battlers_turn(struct rm_battle *battle)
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
