/* Puts the real request to a policy on a mirror, and says its answer in the real options. */
#include "proto/rpgmaker/mirror/choose.h"

#include "core/policy/bot.h"
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/flow/options.h"
#include "core/rpgmaker/setup.h"
#include "proto/rpgmaker/mirror/mirror.h"

#include <stdlib.h>

#define GET json_object_get

/* The actor that a slot is for; NULL if the mirror has it in no position to act. */
static struct rm_battler *actor_of(const struct rm_battle *battle, const json_t *slot)
{
    int32_t place = rm_reported_id(GET(slot, "member"));

    if (place < 0 || place >= battle->roster_count)
        return NULL;
    struct rm_battler *actor = rm_battler(battle, battle->roster[place]);

    return actor->in_front ? actor : NULL;
}

/* Returns its skill or item, or NULL for an option that only a plugin understands. */
static const struct rm_usable *read_option(const struct rm_battle *battle,
                                           const struct rm_battler *actor, const json_t *option,
                                           struct fray_command *command)
{
    static const char *const verbs[] = {
        [RM_DO_ATTACK] = "attack",
        [RM_DO_GUARD] = "guard",
        [RM_DO_SKILL] = "skill",
        [RM_DO_ITEM] = "item",
    };
    const char *verb = json_string_value(GET(option, "action"));

    *command = (struct fray_command){ actor->place, RM_DO_WAIT, 0, FRAY_NO_TARGET };
    for (int32_t i = 0; verb && i < (int32_t)COUNT_OF(verbs); i++)
        command->action = strcmp(verb, verbs[i]) ? command->action : i;
    if (command->action == RM_DO_SKILL || command->action == RM_DO_ITEM)
        command->id = rm_reported_id(GET(option, "id"));
    return rm_command_usable(battle, actor, command);
}

/* Those of its targets that the mirror has, on the side that the native rules aim it at. */
static uint64_t read_targets(const struct rm_battle *battle, const struct rm_usable *usable,
                             const json_t *targets)
{
    uint64_t listed = 0, known = 0;

    for (size_t i = 0; i < json_array_size(targets); i++) {
        int32_t place = rm_reported_id(json_array_get(targets, i));

        listed |= place >= 0 && place < 64 ? UINT64_C(1) << place : 0;
    }
    RM_EACH_MEMBER(who, battle, usable->aim & RM_AIM_OPPONENTS ? &battle->troop : &battle->party)
        known |= UINT64_C(1) << who->place;
    return listed & known;
}

static struct rm_menu read_menu(const struct rm_battle *battle, const struct rm_battler *actor,
                                const json_t *options, struct arena *arena)
{
    struct fray_option *list = arena_new(arena, json_array_size(options) + 1, sizeof *list);
    size_t count = 0;

    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *json = json_array_get(options, i);
        struct fray_option option = { 0 };
        const struct rm_usable *usable = read_option(battle, actor, json, &option.command);

        if (!usable)
            continue;
        if (rm_asks_target(battle, usable, option.command.action))
            option.targets = read_targets(battle, usable, GET(json, "targets"));
        if (option.targets)
            option.command.target = lowest_bit(option.targets);
        list[count++] = option;
    }
    if (!count)
        list[count++].command =
            (struct fray_command){ actor->place, RM_DO_WAIT, 0, FRAY_NO_TARGET };
    return (struct rm_menu){ list, count };
}

/* Those who are not asked, such as the rest of the party under a count-time plugin, attack. */
static void guess_actions(struct rm_battle *battle, const struct rm_side *side)
{
    RM_EACH_MEMBER(who, battle, side) {
        if (who->action_count || (battle->timed && who->gauge.stage != RM_CHARGED))
            continue;
        rm_plan_actions(battle, who);
        for (size_t i = 0; who->is_actor && i < who->action_count; i++) {
            if (!rm_actions(battle, who)[i].usable)
                rm_actions(battle, who)[i].usable = who->attack;
        }
        rm_start_casting(battle, who);
    }
}

static void open_request(struct rm_battle *battle, const json_t *slots,
                         struct rm_menu menus[RM_FRONT_LIMIT], struct arena *arena)
{
    for (size_t i = 0; i < json_array_size(slots); i++) {
        const json_t *slot = json_array_get(slots, i);
        struct rm_battler *actor = actor_of(battle, slot);

        if (!actor || actor->action_count == RM_ACTION_LIMIT)
            continue;
        if (!actor->action_count)
            menus[actor->index] = read_menu(battle, actor, GET(slot, "options"), arena);
        rm_actions(battle, actor)[actor->action_count++] = (struct rm_action){ .target = -1 };
        actor->gauge.stage = RM_CHARGED;
    }
    RM_EACH_MEMBER(actor, battle, &battle->party) {
        for (size_t i = 0; i < actor->action_count; i++)
            battle->slots[battle->slot_count++] = (uint8_t)actor->index;
    }
    guess_actions(battle, &battle->party);
    guess_actions(battle, &battle->troop);
    battle->menus = menus;
    battle->request = RM_REQUEST_COMMANDS;
    battle->base.awaited = 1;
}

static void consult(struct rm_battle *battle, const struct policy *policy, struct player *player)
{
    struct player visitor = *player;
    struct bot bot;

    bot_open(&bot, policy, &battle->base, 0);
    visitor.scratch = bot.player.scratch;
    policy->act(policy, &visitor, &battle->base, 0, NULL);
    player->rng = visitor.rng;
    bot_close(&bot);
}

/* The option as a command, aimed at `place` if it lists that target and else at its first. */
static json_t *as_command(const json_t *slot, const json_t *option, int32_t place)
{
    const json_t *targets = GET(option, "targets");
    json_t *target = json_array_get(targets, 0);
    json_t *command = json_object();

    for (size_t i = 0; place >= 0 && i < json_array_size(targets); i++) {
        if (rm_reported_id(json_array_get(targets, i)) == place)
            target = json_array_get(targets, i);
    }
    json_object_set_new(command, "member", json_deep_copy(GET(slot, "member")));
    json_object_set_new(command, "action", json_deep_copy(GET(option, "action")));
    json_object_set_new(command, "id", json_deep_copy(GET(option, "id")));
    json_object_set_new(command, "target", json_deep_copy(target));
    return command;
}

/* `answered` counts each member's slots so far. */
static json_t *answer_slot(const struct rm_battle *battle, const json_t *slot,
                           size_t answered[RM_FRONT_LIMIT])
{
    const struct rm_battler *actor = actor_of(battle, slot);
    const json_t *options = GET(slot, "options");
    struct rm_action action = { 0 };

    if (actor && answered[actor->index] < actor->action_count)
        action = rm_actions(battle, actor)[answered[actor->index]++];
    for (size_t i = 0; action.usable && i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);

        if (read_option(battle, actor, option, &(struct fray_command){ 0 }) != action.usable)
            continue;
        const struct rm_battler *target = rm_find_member(
            battle, action.usable->aim & RM_AIM_OPPONENTS ? &battle->troop : &battle->party,
            action.target);

        return as_command(slot, option, target ? target->place : -1);
    }
    return as_command(slot, json_array_get(options, 0), -1);
}

static json_t *choose_for_slots(const struct rm_battle *model, const json_t *report,
                                const json_t *slots, const struct policy *policy,
                                struct player *player)
{
    struct rm_menu menus[RM_FRONT_LIMIT] = { 0 };
    size_t answered[RM_FRONT_LIMIT] = { 0 };
    struct arena arena = { 0 };
    struct rm_mirror mirror;
    json_t *commands = json_array();

    rm_mirror_open(&mirror, model, report);
    rng_seed(&mirror.battle->base.rng, rng_next(&player->rng));
    open_request(mirror.battle, slots, menus, &arena);
    if (mirror.battle->slot_count)
        consult(mirror.battle, policy, player);
    for (size_t i = 0; i < json_array_size(slots); i++)
        json_array_append_new(commands,
                              answer_slot(mirror.battle, json_array_get(slots, i), answered));
    rm_mirror_close(&mirror);
    arena_release(&arena);
    return commands;
}

json_t *rm_choose_commands(const struct fray_setup *setup, const json_t *report,
                           const struct policy *policy, struct player *player)
{
    const json_t *request = GET(GET(report, "state"), "request");
    uint32_t answers = (uint32_t)json_array_size(GET(request, "options"));

    /* What a choice leads to is in events, which the mirror does not run. */
    if (answers)
        return json_pack("[{s:s, s:i}]", "action", "choose", "index",
                         policy == &random_policy ? (int)rng_below(&player->rng, answers) : 0);
    return choose_for_slots(((const struct rm_setup *)setup)->model, report, GET(request, "slots"),
                            policy, player);
}
