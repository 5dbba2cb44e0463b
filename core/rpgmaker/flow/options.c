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

/* An actor's options in the making. Its functions are inline, so that it stays in registers. */
struct listing {
    const struct rm_battle *battle;
    const struct rm_battler *actor;
    struct fray_option *next, *end;
};

/* The menu lists living enemies, and all members whatever they need. */
static INLINED void offer(struct listing *listing, int32_t verb, int32_t id, size_t choice)
{
    const uint64_t choices[RM_TARGET_CHOICES] = {
        [RM_CHOOSE_OPPONENT] = listing->battle->troop.alive,
        [RM_CHOOSE_FRIEND] = listing->battle->party.places,
    };
    uint64_t targets = choices[choice];
    /* No processor could predict whether there are any. FRAY_NO_TARGET has every bit. */
    int32_t first = lowest_bit(targets | UINT64_C(1) << 63) | -(int32_t)!targets;

    if (listing->next < listing->end)
        *listing->next++ =
            (struct fray_option){ { listing->actor->place, verb, id, first }, targets };
}

static INLINED bool offer_usable(struct listing *listing, int32_t verb, int32_t id)
{
    const struct rm_battle *battle = listing->battle;
    const struct rm_usable *usable =
        rm_command_usable(battle, listing->actor, &(struct fray_command){ 0, verb, id, 0 });

    if (verb == RM_DO_SKILL  ? !rm_is_in_menu(battle, listing->actor, usable)
        : verb == RM_DO_ITEM ? !rm_party_can_use(battle, usable)
                             : !rm_can_use(battle, listing->actor, usable))
        return false;
    offer(listing, verb, id,
          rm_asks_target(battle, usable, verb) ? usable->target_choice : RM_NO_CHOICE);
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

static INLINED void offer_skills(struct listing *listing)
{
    const struct rm_battle *battle = listing->battle;
    uint64_t words[RM_ID_LIMIT / 64 + 1];
    const uint64_t *known = known_skills(battle, listing->actor, words);

    for (size_t word = 0, end = rm_skill_words(rm_game(battle)); word < end; word++) {
        EACH_BIT(bit, known[word]) {
            const struct rm_usable *skill = &rm_game(battle)->skills[word * 64 + bit];

            if (rm_has_type_of(battle, listing->actor, skill) && skill->row.id &&
                rm_can_use(battle, listing->actor, skill))
                offer(listing, RM_DO_SKILL, skill->row.id, skill->target_choice);
        }
    }
}

/* An actor who takes input can move, and so may use whatever item any member may. */
static INLINED void offer_items(struct listing *listing)
{
    RM_EACH_ENTRY(entry, listing->battle, RM_KEY_ITEM) {
        const struct rm_usable *item = &rm_game(listing->battle)->items[rm_key_id(entry->key)];

        if (entry->value > 0 && rm_is_allowed(listing->battle, listing->actor, item))
            offer(listing, RM_DO_ITEM, item->row.id, item->target_choice);
    }
}

static size_t list_commands(const struct rm_battle *battle, const struct rm_battler *actor,
                            struct fray_option *options, size_t room)
{
    struct listing listing = { battle, actor, options, options + room };

    offer_usable(&listing, RM_DO_ATTACK, 0);
    if (listing.next == listing.end)
        return room;
    offer_usable(&listing, RM_DO_GUARD, 0);
    offer_skills(&listing);
    offer_items(&listing);
    if (listing.next == options)
        offer(&listing, RM_DO_WAIT, 0, RM_NO_CHOICE);
    return (size_t)(listing.next - options);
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
        return offer_usable(&(struct listing){ battle, actor, option, option + 1 }, command->action,
                            command->id);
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
