/* Requests to the player, and the commands that answer them. */
#ifndef CORE_RPGMAKER_FLOW_OPTIONS_H
#define CORE_RPGMAKER_FLOW_OPTIONS_H

#include "core/rpgmaker/battlers/traits.h"

/*
 * The `action` of a struct fray_command. Its `actor` and an ally `target` are places in the whole
 * party, an enemy `target` is a place in the troop, and `id` is a skill, an item or a choice.
 */
enum rm_verb {
    RM_DO_ATTACK,
    RM_DO_GUARD,
    RM_DO_SKILL,
    RM_DO_ITEM,
    RM_DO_WAIT,
    RM_DO_ESCAPE,
    RM_DO_CHOOSE
};

/* Why a command is not allowed. */
enum rm_refusal {
    RM_ALLOWED,
    RM_WRONG_REQUEST,
    RM_WRONG_COUNT,
    RM_WRONG_MEMBER,
    RM_NOT_AN_OPTION,
    RM_WRONG_TARGET,
    RM_NO_ESCAPE,
};

static inline bool rm_takes_input(const struct rm_battle *battle)
{
    if (!battle->timed)
        return battle->phase == RM_PHASE_INPUT;
    return battle->phase == RM_PHASE_TURN || battle->phase == RM_PHASE_ACTION ||
           battle->phase == RM_PHASE_TURN_END;
}

/* Lists the slots of the members that can take input. Returns whether there are any. */
bool rm_open_request(struct rm_battle *battle);

static inline void rm_close_request(struct rm_battle *battle)
{
    battle->request = RM_NO_REQUEST;
    battle->base.awaited = 0;
    battle->menus = NULL;
}

/* The actor that a slot of a request for commands is for. */
static inline struct rm_battler *rm_slot_actor(const struct rm_battle *battle, size_t slot)
{
    return rm_member(battle, &battle->party, battle->slots[slot]);
}

/* The skill or item behind a command of that actor; NULL if there is none. */
static inline const struct rm_usable *rm_command_usable(const struct rm_battle *battle,
                                                        const struct rm_battler *actor,
                                                        const struct fray_command *command)
{
    const struct rm_game *game = rm_game(battle);

    if (command->action == RM_DO_ATTACK)
        return actor->attack;
    if (command->action == RM_DO_GUARD || command->action == RM_DO_SKILL)
        return rm_skill(battle, command->action == RM_DO_GUARD ? RM_GUARD_SKILL : command->id);
    return command->action == RM_DO_ITEM && rm_exists(game, TABLE_ITEMS, command->id)
               ? &game->items[command->id]
               : NULL;
}

/* Whether the game would ask for a target. MV's menu never asks whom to guard. */
static inline bool rm_asks_target(const struct rm_battle *battle, const struct rm_usable *usable,
                                  int32_t verb)
{
    return usable && usable->aim & RM_AIM_CHOSEN && (verb != RM_DO_GUARD || battle->mz);
}

/* Whether the actor's menus offer the command, whatever its target. If so, fills in `option`. */
bool rm_offers(const struct rm_battle *battle, const struct rm_battler *actor,
               const struct fray_command *command, struct fray_option *option);

/* `culprit` gets the index of the command at fault. */
enum rm_refusal rm_check_commands(const struct rm_battle *battle,
                                  const struct fray_command *commands, size_t count,
                                  size_t *culprit);

/* Gives each slot what Auto Battle would pick, and closes the request. */
void rm_answer_automatically(struct rm_battle *battle, struct sink *sink);

/*
 * Has the members that can take input attack, as their first options would. Returns false at one
 * whose first option is something else; the request must then be made after all.
 */
bool rm_attack_unasked(struct rm_battle *battle);

/* For the ruleset's table. */
size_t rm_slots(const struct fray_battle *base, int seat);
size_t rm_options(const struct fray_battle *base, int seat, size_t slot,
                  struct fray_option *options, size_t room);
bool rm_submit(struct fray_battle *base, int seat, const struct fray_command *commands,
               size_t count, struct sink *sink);
bool rm_submit_options(struct fray_battle *base, int seat, const struct fray_command *commands,
                       size_t count, struct sink *sink);
bool rm_submit_attacks(struct fray_battle *base, int seat, struct sink *sink);

#endif
