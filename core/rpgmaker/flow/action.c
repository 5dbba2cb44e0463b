/* The action routine: targets and cost, then one frame for each hit, then the user's recovery. */
#include "core/rpgmaker/actions/action.h"

#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/flow/flow.h"

enum reaction { TAKES_IT, COUNTERS, REFLECTS };

static void add_target(struct rm_running_action *running, const struct rm_battler *target)
{
    if (target)
        running->targets[running->target_count++] = target->ref;
}

static void add_targets(struct rm_running_action *running, const struct rm_side *side,
                        uint64_t members)
{
    EACH_BIT(index, members)
        running->targets[running->target_count++] = side->members[index];
}

static struct rm_battler *confused_target(struct rm_battle *battle, const struct rm_battler *user)
{
    bool hits_opponent = user->restriction == RM_HIT_ENEMY ||
                         (user->restriction == RM_HIT_ANYONE && rm_random_int(battle, 2) == 0);

    return rm_random_target(battle,
                            hits_opponent ? rm_opponents(battle, user) : rm_friends(battle, user));
}

static INLINED void aim_at_one(struct rm_battle *battle, const struct rm_side *side)
{
    struct rm_running_action *running = &battle->running;

    if (running->action.target < 0)
        add_target(running, rm_target_by_roll(battle, side, rng_next(&battle->base.rng)));
    else if (USUALLY(side->alive))
        running->targets[running->target_count++] =
            side->members[lowest_bit(rm_chosen_or_first(running->action.target, side->alive))];
}

static void aim_at_living(struct rm_battle *battle, const struct rm_usable *usable,
                          const struct rm_side *side)
{
    if (usable->aim & RM_AIM_ALL) {
        add_targets(&battle->running, side, side->alive);
    } else if (usable->aim & RM_AIM_RANDOM) {
        for (int32_t picks = rm_random_picks(usable); picks > 0; picks--)
            add_target(&battle->running, rm_random_target(battle, side));
    } else {
        aim_at_one(battle, side);
    }
}

static void aim_at_friends(struct rm_battle *battle, const struct rm_battler *user,
                           const struct rm_usable *usable)
{
    const struct rm_side *side = rm_friends(battle, user);
    struct rm_running_action *running = &battle->running;

    if (usable->aim & RM_AIM_USER) {
        add_target(running, user);
    } else if (usable->aim & RM_AIM_LIVING) {
        aim_at_living(battle, usable, side);
    } else if (usable->aim & RM_AIM_DEAD) {
        uint64_t dead = rm_dead_members(battle, side);

        add_targets(running, side,
                    usable->aim & RM_AIM_ALL ? dead
                                             : rm_chosen_or_first(running->action.target, dead));
    } else if (usable->aim & RM_AIM_ALL) {
        add_targets(running, side, (UINT64_C(1) << side->count) - 1);
    } else {
        add_target(running, rm_find_member(battle, side, running->action.target));
    }
}

OUT_OF_LINE static void aim(struct rm_battle *battle, const struct rm_battler *user,
                            const struct rm_usable *usable)
{
    if (rm_is_confused(user) && !battle->running.action.forced) {
        add_target(&battle->running, confused_target(battle, user));
        return;
    }
    if (usable->aim & RM_AIM_OPPONENTS)
        aim_at_living(battle, usable, rm_opponents(battle, user));
    if (usable->aim & RM_AIM_FRIENDS)
        aim_at_friends(battle, user, usable);
}

INLINED void rm_start_action(struct rm_battle *battle, struct rm_battler *user)
{
    struct rm_running_action *running = &battle->running;
    const struct rm_usable *usable = rm_actions(battle, user)->usable;

    running->action = *rm_actions(battle, user);
    running->user = user->ref;
    running->reflector = running->repeats_done = 0;
    running->target_count = running->next_target = 0;
    running->repeats = rm_hits(user, usable);
    if (USUALLY(usable->aim == RM_AIM_ONE_OPPONENT && user->restriction == RM_FREE))
        aim_at_one(battle, rm_opponents(battle, user));
    else
        aim(battle, user, usable);
    if (SELDOM(!running->repeats))
        running->target_count = 0;
    battle->phase = RM_PHASE_ACTION;
    rm_pay(battle, user, usable);
    rm_apply_once(battle, user, usable);
    rm_drop_action(battle, user);
    battle->base.time += RM_WIND_UP_MS;
}

OUT_OF_LINE void rm_start_forced_action(struct rm_battle *battle)
{
    struct rm_battler *user = rm_battler(battle, battle->forced);

    /* MZ ends the interrupted battler's go. MV forgets it, and stops the clock of states. */
    if (battle->mz && battle->subject)
        rm_finish_acting(battle, rm_battler(battle, battle->subject));
    battle->forced_turn = !battle->mz;
    battle->subject = battle->forced;
    battle->forced = 0;
    if (user->action_count && rm_actions(battle, user)->usable)
        rm_start_action(battle, user);
    else
        rm_fault(battle, RM_FAULT_NO_ACTION, TABLE_TROOPS, battle->troop_id);
}

/* `other` is the second battler whose result the game displays. */
static INLINED void show_result(struct rm_battler *target, struct rm_battler *other)
{
    if (USUALLY(target->result.used)) {
        rm_show_popup(target);
        rm_show_popup(other);
    }
}

OUT_OF_LINE static void counter(struct rm_battle *battle, struct rm_battler *defender,
                                struct rm_battler *attacker)
{
    const struct rm_usable *attack = defender->attack;

    rm_emit(battle, .type = RM_EVENT_COUNTER, .source = rm_who(defender),
            .target = rm_who(attacker));
    if (!attack) {
        rm_fault(battle, RM_FAULT_NO_SKILL, TABLE_SKILLS, defender->attack_skill);
        return;
    }
    rm_apply(battle, defender, attack, attacker, defender);
    show_result(attacker, defender);
}

static struct rm_battler *cover(struct rm_battle *battle, struct rm_battler *target)
{
    struct rm_battler *substitute = rm_substitute(battle, target);

    if (substitute != target)
        rm_emit(battle, .type = RM_EVENT_SUBSTITUTE, .source = rm_who(substitute),
                .target = rm_who(target));
    return substitute;
}

static INLINED enum reaction roll_reaction(struct rm_battle *battle, const struct rm_usable *usable,
                                           const struct rm_battler *target)
{
    if (USUALLY(!rm_can_react(target))) {
        rng_skip_two(&battle->base.rng);
        return TAKES_IT;
    }
    bool can_counter = usable->hit_type == RM_PHYSICAL && rm_can_move(target);

    if (rm_random(battle) < target->stats[RM_CNT] && can_counter)
        return COUNTERS;
    return rm_random(battle) < target->stats[RM_MRF] && usable->hit_type == RM_MAGICAL ? REFLECTS
                                                                                       : TAKES_IT;
}

OUT_OF_LINE static void reflect(struct rm_battle *battle, struct rm_battler *reflector,
                                struct rm_battler *user)
{
    const struct rm_usable *usable = battle->running.action.usable;

    battle->running.reflector = reflector->ref;
    rm_emit(battle, .type = RM_EVENT_REFLECT, .source = rm_who(reflector), .target = rm_who(user),
            .row = usable->row);
    rm_apply(battle, user, usable, user, reflector);
    show_result(user, reflector);
}

static INLINED void strike(struct rm_battle *battle, struct rm_battler *user,
                           const struct rm_usable *usable, struct rm_battler *target)
{
    rm_ref reflector = battle->running.reflector;

    if (rm_may_be_covered(battle, usable, target))
        target = cover(battle, target);
    /* Whoever has reflected an action gets what its later hits drain too. */
    if (SELDOM(!rm_apply_matchup(battle, user, usable, target)))
        rm_apply(battle, user, usable, target, reflector ? rm_battler(battle, reflector) : user);
    show_result(target, user);
}

static INLINED void hit(struct rm_battle *battle, struct rm_battler *user,
                        struct rm_battler *target)
{
    const struct rm_usable *usable = battle->running.action.usable;
    enum reaction reaction = roll_reaction(battle, usable, target);

    if (USUALLY(reaction == TAKES_IT))
        strike(battle, user, usable, target);
    else if (reaction == COUNTERS)
        counter(battle, target, user);
    else
        reflect(battle, target, user);
    user->last_target = target->index;
}

INLINED void rm_end_action(struct rm_battle *battle, struct rm_battler *user)
{
    battle->phase = RM_PHASE_TURN;
    /* MV does this a frame later, after a look at the events. */
    if (battle->mz && !user->action_count) {
        rm_finish_acting(battle, user);
        battle->subject = 0;
    }
}

static INLINED void next_hit(struct rm_battle *battle, struct rm_battler *user)
{
    struct rm_running_action *running = &battle->running;
    struct rm_battler *target = rm_battler(battle, running->targets[running->next_target]);

    if (USUALLY(++running->repeats_done == running->repeats)) {
        running->repeats_done = 0;
        running->next_target++;
    }
    hit(battle, user, target);
    battle->base.time += RM_HIT_MS;
}

INLINED bool rm_continue_action(struct rm_battle *battle, struct rm_battler *user, uint64_t limit)
{
    while (battle->running.next_target < battle->running.target_count) {
        next_hit(battle, user);
        if (!rm_action_runs_on(battle, limit))
            return false;
    }
    rm_end_action(battle, user);
    battle->base.time += RM_RECOVERY_MS;
    return true;
}
