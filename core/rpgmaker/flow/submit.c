/* The commands that answer a request. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/flow/flow.h"
#include "core/rpgmaker/flow/options.h"

static enum rm_refusal check_command(const struct rm_battle *battle, const struct rm_battler *actor,
                                     const struct fray_command *command)
{
    struct fray_option option;

    if (command->action == RM_DO_ESCAPE || command->action == RM_DO_CHOOSE)
        return command->action == RM_DO_ESCAPE ? RM_WRONG_COUNT : RM_WRONG_REQUEST;
    if (command->actor != actor->place)
        return RM_WRONG_MEMBER;
    if (!rm_offers(battle, actor, command, &option))
        return RM_NOT_AN_OPTION;
    if (command->target == FRAY_NO_TARGET || !option.targets)
        return RM_ALLOWED;
    return (uint32_t)command->target < 64 && option.targets >> command->target & 1
               ? RM_ALLOWED
               : RM_WRONG_TARGET;
}

/*
 * While time goes on, more members may have become ready than the client has seen, so it may leave
 * some out. Returns the first slot from `slot` on that is the command's, or else the last tried.
 */
static size_t find_slot(const struct rm_battle *battle, size_t slot,
                        const struct fray_command *command)
{
    while (slot + 1 < battle->slot_count && rm_slot_actor(battle, slot)->place < command->actor)
        slot += rm_slot_actor(battle, slot)->action_count;
    return slot;
}

static enum rm_refusal check_slots(const struct rm_battle *battle,
                                   const struct fray_command *commands, size_t count,
                                   size_t *culprit)
{
    bool may_skip = battle->base.real_time;
    size_t slot = 0;

    if (!count || (!may_skip && count != battle->slot_count))
        return RM_WRONG_COUNT;
    for (size_t i = 0; i < count; i++, slot++) {
        bool starts_member = !slot || battle->slots[slot - 1] != battle->slots[slot % SLOT_LIMIT];

        *culprit = i;
        slot = may_skip && starts_member ? find_slot(battle, slot, &commands[i]) : slot;
        if (slot >= battle->slot_count)
            return RM_WRONG_MEMBER;
        enum rm_refusal refusal = check_command(battle, rm_slot_actor(battle, slot), &commands[i]);

        if (refusal)
            return refusal;
    }
    bool ends_member = slot == battle->slot_count || battle->slots[slot - 1] != battle->slots[slot];

    return ends_member ? RM_ALLOWED : RM_WRONG_COUNT;
}

enum rm_refusal rm_check_commands(const struct rm_battle *battle,
                                  const struct fray_command *commands, size_t count,
                                  size_t *culprit)
{
    int32_t verb = count ? commands[0].action : RM_DO_WAIT;

    *culprit = 0;
    if (battle->request != (verb == RM_DO_CHOOSE ? RM_REQUEST_CHOICE : RM_REQUEST_COMMANDS))
        return RM_WRONG_REQUEST;
    if (verb != RM_DO_CHOOSE && verb != RM_DO_ESCAPE)
        return check_slots(battle, commands, count, culprit);
    if (count != 1)
        return RM_WRONG_COUNT;
    if (verb == RM_DO_ESCAPE)
        return battle->can_escape ? RM_ALLOWED : RM_NO_ESCAPE;
    return commands[0].id >= 0 && commands[0].id < rm_answer_count(rm_choice(battle))
               ? RM_ALLOWED
               : RM_NOT_AN_OPTION;
}

static void enter(const struct rm_battle *battle, const struct rm_battler *actor,
                  const struct fray_command *command, struct rm_action *action)
{
    const struct rm_usable *usable = rm_command_usable(battle, actor, command);

    if (!usable)
        return;
    action->usable = usable;
    if (command->target == FRAY_NO_TARGET || !rm_asks_target(battle, usable, command->action))
        return;
    if (!(usable->aim & RM_AIM_OPPONENTS))
        action->target = rm_battler(battle, battle->roster[command->target])->index;
    else if (battle->troop.alive)
        action->target = (int16_t)command->target;
}

static void finish_input(struct rm_battle *battle)
{
    if (!battle->timed)
        rm_start_turn(battle);
}

static void enter_all(struct rm_battle *battle, const struct fray_command *commands, size_t count)
{
    for (size_t i = 0; i < count;) {
        struct rm_battler *actor = rm_battler(battle, battle->roster[commands[i].actor]);

        for (size_t action = 0; action < actor->action_count; action++)
            enter(battle, actor, &commands[i++], &rm_actions(battle, actor)[action]);
        rm_start_casting(battle, actor);
    }
    finish_input(battle);
}

static void take_request(struct rm_battle *battle, struct sink *sink)
{
    battle->sink = sink;
    rm_close_request(battle);
    rm_note_progress(battle);
}

bool rm_submit_options(struct fray_battle *base, int seat, const struct fray_command *commands,
                       size_t count, struct sink *sink)
{
    struct rm_battle *battle = (struct rm_battle *)base;

    battle_announce(base, seat, commands, count, sink);
    take_request(battle, sink);
    if (commands[0].action == RM_DO_CHOOSE)
        rm_choose(battle, commands[0].id);
    else if (commands[0].action == RM_DO_ESCAPE)
        rm_try_escape(battle);
    else
        enter_all(battle, commands, count);
    battle->sink = NULL;
    return true;
}

bool rm_submit(struct fray_battle *base, int seat, const struct fray_command *commands,
               size_t count, struct sink *sink)
{
    return !rm_check_commands((struct rm_battle *)base, commands, count, &(size_t){ 0 }) &&
           rm_submit_options(base, seat, commands, count, sink);
}

/* An attack that is aimed at an ally is left to rm_submit(). */
static INLINED bool can_attack(const struct rm_battle *battle, const struct rm_battler *actor)
{
    return rm_can_use(battle, actor, actor->attack) && actor->attack->aim == RM_AIM_ONE_OPPONENT;
}

/* The actor must have an action, and the troop someone alive. */
static INLINED void enter_attacks(struct rm_battle *battle, struct rm_battler *actor)
{
    struct rm_action *actions = rm_actions(battle, actor);
    size_t i = 0;

    do {
        actions[i].usable = actor->attack;
        actions[i].target = (int16_t)lowest_bit(battle->troop.alive);
    } while (SELDOM(++i < actor->action_count));
    rm_start_casting(battle, actor);
}

OUT_OF_LINE bool rm_attack_unasked(struct rm_battle *battle)
{
    bool has_attacked = false;

    if (!battle->troop.alive || !rm_takes_input(battle))
        return false;
    RM_EACH_MEMBER(actor, battle, &battle->party) {
        if (!rm_can_input(battle, actor) || !actor->action_count)
            continue;
        if (SELDOM(!can_attack(battle, actor)))
            return false;
        enter_attacks(battle, actor);
        has_attacked = true;
    }
    if (has_attacked)
        rm_note_progress(battle);
    return true;
}

static bool can_all_attack(const struct rm_battle *battle)
{
    for (size_t slot = 0; slot < battle->slot_count; slot++) {
        if (!can_attack(battle, rm_slot_actor(battle, slot)))
            return false;
    }
    return true;
}

bool rm_submit_attacks(struct fray_battle *base, int seat, struct sink *sink)
{
    struct rm_battle *battle = (struct rm_battle *)base;

    (void)seat;
    if (SELDOM(sink) && sink->hear)
        return false;
    if (battle->request != RM_REQUEST_COMMANDS || !battle->troop.alive || !can_all_attack(battle))
        return false;
    take_request(battle, sink);
    for (size_t slot = 0; slot < battle->slot_count;
         slot += rm_slot_actor(battle, slot)->action_count)
        enter_attacks(battle, rm_slot_actor(battle, slot));
    finish_input(battle);
    battle->sink = NULL;
    return true;
}

/* Auto Battle fills in actions, not commands. */
static void announce(const struct rm_battle *battle, const struct rm_battler *actor,
                     const struct rm_action *action, struct sink *sink)
{
    const struct rm_usable *usable = action->usable;
    struct fray_command command = { actor->place, RM_DO_WAIT, 0, FRAY_NO_TARGET };

    if (usable) {
        command.action = usable == actor->attack ? RM_DO_ATTACK : RM_DO_SKILL;
        command.id = usable->row.id;
    }
    if (action->target >= 0 && rm_asks_target(battle, usable, command.action))
        command.target = usable->aim & RM_AIM_OPPONENTS
                             ? action->target
                             : rm_member(battle, &battle->party, (size_t)action->target)->place;
    battle_announce(&battle->base, 0, &command, 1, sink);
}

void rm_answer_automatically(struct rm_battle *battle, struct sink *sink)
{
    rm_ref ready[SLOT_LIMIT];
    size_t count = 0;

    for (size_t slot = 0; slot < battle->slot_count; slot++) {
        if (!slot || battle->slots[slot] != battle->slots[slot - 1])
            ready[count++] = rm_slot_actor(battle, slot)->ref;
    }
    take_request(battle, sink);
    RM_EACH_REF(actor, battle, ready, count) {
        rm_plan_automatically(battle, actor);
        for (size_t i = 0; SELDOM(sink) && i < actor->action_count; i++)
            announce(battle, actor, &rm_actions(battle, actor)[i], sink);
        rm_start_casting(battle, actor);
    }
    finish_input(battle);
    battle->sink = NULL;
}
