/* What a request offers. */
#include "core/rpgmaker/flow/options.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/flow/flow.h"

static bool takes_input(const struct rm_battle *battle)
{
    if (!battle->timed)
        return battle->phase == RM_PHASE_INPUT;
    return battle->phase == RM_PHASE_TURN || battle->phase == RM_PHASE_ACTION ||
           battle->phase == RM_PHASE_TURN_END;
}

bool rm_open_request(struct rm_battle *battle)
{
    uint8_t count = 0;

    RM_EACH_MEMBER(actor, battle, &battle->party) {
        for (size_t i = rm_can_input(battle, actor) ? actor->action_count : 0; i; i--)
            battle->slots[count++] = (uint8_t)actor->index;
    }
    battle->slot_count = count && takes_input(battle) ? count : 0;
    return battle->slot_count;
}

/* The menu lists living enemies, and all members whatever they need. */
static uint64_t targets_of(const struct rm_battle *battle, const struct rm_usable *usable)
{
    uint64_t places = 0;

    if (usable->aim & RM_AIM_OPPONENTS)
        return battle->troop.alive;
    RM_EACH_MEMBER(actor, battle, &battle->party)
        places |= UINT64_C(1) << actor->place;
    return places;
}

static inline bool offers_usable(const struct rm_battle *battle, const struct rm_battler *actor,
                                 int32_t verb, int32_t id, struct fray_option *option)
{
    struct fray_command command = { actor->place, verb, id, FRAY_NO_TARGET };
    const struct rm_usable *usable = rm_command_usable(battle, actor, &command);

    if (verb == RM_DO_SKILL  ? !rm_is_in_menu(battle, actor, usable)
        : verb == RM_DO_ITEM ? !rm_party_can_use(battle, usable)
                             : !rm_can_use(battle, actor, usable))
        return false;
    option->targets = rm_asks_target(battle, usable, verb) ? targets_of(battle, usable) : 0;
    command.target = option->targets ? lowest_bit(option->targets) : FRAY_NO_TARGET;
    option->command = command;
    return true;
}

static size_t list_commands(const struct rm_battle *battle, const struct rm_battler *actor,
                            struct fray_option *options, size_t room)
{
    size_t count = offers_usable(battle, actor, RM_DO_ATTACK, 0, options);

    if (count == room)
        return count;
    count += offers_usable(battle, actor, RM_DO_GUARD, 0, options + count);
    for (int32_t id = 0; count < room && (id = rm_next_skill(battle, actor, id));)
        count += offers_usable(battle, actor, RM_DO_SKILL, id, options + count);
    RM_EACH_ENTRY(entry, battle, RM_KEY_ITEM) {
        if (count < room)
            count +=
                offers_usable(battle, actor, RM_DO_ITEM, rm_key_id(entry->key), options + count);
    }
    if (!count)
        options[count++] =
            (struct fray_option){ { actor->place, RM_DO_WAIT, 0, FRAY_NO_TARGET }, 0 };
    return count;
}

bool rm_offers(const struct rm_battle *battle, const struct rm_battler *actor,
               const struct fray_command *command, struct fray_option *option)
{
    if (command->action != RM_DO_WAIT)
        return offers_usable(battle, actor, command->action, command->id, option);
    list_commands(battle, actor, option, 1);
    return option->command.action == RM_DO_WAIT;
}

size_t rm_slots(const struct fray_battle *base, int seat)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;

    (void)seat;
    return battle->request == RM_REQUEST_COMMANDS ? battle->slot_count
                                                  : battle->request == RM_REQUEST_CHOICE;
}

size_t rm_options(const struct fray_battle *base, int seat, size_t slot,
                  struct fray_option *options, size_t room)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;
    size_t count = 0;

    (void)seat;
    if (battle->request == RM_REQUEST_COMMANDS)
        return list_commands(battle, rm_slot_actor(battle, slot), options, room);
    for (; count < room && (int32_t)count < rm_answer_count(rm_choice(battle)); count++)
        options[count] =
            (struct fray_option){ { 0, RM_DO_CHOOSE, (int32_t)count, FRAY_NO_TARGET }, 0 };
    return count;
}
