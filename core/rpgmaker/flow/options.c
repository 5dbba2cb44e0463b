/* What a request offers. */
#include "core/rpgmaker/flow/options.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/flow/flow.h"

bool rm_open_request(struct rm_battle *battle)
{
    size_t count = 0;

    RM_EACH_MEMBER(actor, battle, &battle->party) {
        size_t slots = actor->action_count * (size_t)rm_can_input(battle, actor);

        /* The first is written in any case, which spares a branch on who is standing. */
        battle->slots[count] = (uint8_t)actor->index;
        for (size_t i = 1; SELDOM(i < slots); i++)
            battle->slots[count + i] = (uint8_t)actor->index;
        count += slots;
    }
    battle->slot_count = count && rm_takes_input(battle) ? (uint8_t)count : 0;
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

static inline void fill_option(const struct rm_battle *battle, const struct rm_usable *usable,
                               struct fray_command command, struct fray_option *option)
{
    option->targets =
        rm_asks_target(battle, usable, command.action) ? targets_of(battle, usable) : 0;
    command.target = option->targets ? lowest_bit(option->targets) : FRAY_NO_TARGET;
    option->command = command;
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
    fill_option(battle, usable, command, option);
    return true;
}

/* A bit for each skill: the learned ones, or `room` with those that traits add as well. */
static const uint64_t *known_skills(const struct rm_battle *battle, const struct rm_battler *actor,
                                    uint64_t *room)
{
    if (USUALLY(!rm_has_kind(actor, RM_TRAIT_SKILL_ADD)))
        return rm_learned(battle, actor);
    memcpy(room, rm_learned(battle, actor), rm_skill_words(rm_game(battle)) * sizeof *room);
    RM_EACH_TRAIT(trait, battle, actor, RM_TRAIT_SKILL_ADD) {
        if (rm_skill(battle, trait.at->id))
            room[trait.at->id / 64] |= UINT64_C(1) << trait.at->id % 64;
    }
    return room;
}

/* The same as asking rm_is_in_menu() of each skill, with one walk over the traits. */
static size_t list_skills(const struct rm_battle *battle, const struct rm_battler *actor,
                          struct fray_option *options, size_t room)
{
    uint64_t words[RM_ID_LIMIT / 64 + 1];
    const uint64_t *known = known_skills(battle, actor, words);
    uint64_t types = 0;
    size_t count = 0;

    RM_EACH_TRAIT(trait, battle, actor, RM_TRAIT_SKILL_TYPE_ADD)
        types |= rm_id_bit(trait.at->id);
    for (size_t word = 0, end = rm_skill_words(rm_game(battle)); word < end; word++) {
        EACH_BIT(bit, known[word]) {
            int32_t id = (int32_t)(word * 64 + bit);
            const struct rm_usable *skill = &rm_game(battle)->skills[id];
            uint64_t type = rm_id_bit(skill->skill_type);

            if (count == room || !id || !(types & type) || !rm_can_use(battle, actor, skill) ||
                (SELDOM(type == rm_id_bit(INT32_MAX)) && !rm_is_in_menu(battle, actor, skill)))
                continue;
            fill_option(battle, skill, (struct fray_command){ actor->place, RM_DO_SKILL, id, 0 },
                        &options[count++]);
        }
    }
    return count;
}

static size_t list_commands(const struct rm_battle *battle, const struct rm_battler *actor,
                            struct fray_option *options, size_t room)
{
    size_t count = offers_usable(battle, actor, RM_DO_ATTACK, 0, options);

    if (count == room)
        return count;
    count += offers_usable(battle, actor, RM_DO_GUARD, 0, options + count);
    count += list_skills(battle, actor, options + count, room - count);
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

static size_t list_menu(const struct rm_menu *menu, struct fray_option *options, size_t room)
{
    size_t count = SMALLER(menu->count, room);

    memcpy(options, menu->options, count * sizeof *options);
    return count;
}

static bool menu_offers(const struct rm_menu *menu, const struct fray_command *command,
                        struct fray_option *option)
{
    for (size_t i = 0; i < menu->count; i++) {
        *option = menu->options[i];
        if (option->command.action == command->action && option->command.id == command->id)
            return true;
    }
    return false;
}

bool rm_offers(const struct rm_battle *battle, const struct rm_battler *actor,
               const struct fray_command *command, struct fray_option *option)
{
    if (battle->menus)
        return menu_offers(&battle->menus[actor->index], command, option);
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
    if (battle->menus)
        return list_menu(&battle->menus[battle->slots[slot]], options, room);
    if (battle->request == RM_REQUEST_COMMANDS)
        return list_commands(battle, rm_slot_actor(battle, slot), options, room);
    for (; count < room && (int32_t)count < rm_answer_count(rm_choice(battle)); count++)
        options[count] =
            (struct fray_option){ { 0, RM_DO_CHOOSE, (int32_t)count, FRAY_NO_TARGET }, 0 };
    return count;
}
