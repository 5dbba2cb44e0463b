/* What the lines of a scene do to the walker, its party and its route. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/events/interpreter.h"
#include "proto/lookup.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/story/traveller.h"
#include "proto/rpgmaker/story/visit.h"

/* What is noted after a transfer happens on the new map. */
static void arrive(struct rm_visit *visit)
{
    if (visit->destination)
        visit->walker->map = visit->destination;
}

/* To pay when asked, and be healed, is an inn; to pay for nothing is the player's own affair. */
void rm_visit_note_gain(struct rm_visit *visit)
{
    json_int_t gold = json_integer_value(json_object_get(visit->gain, "gold"));
    bool is_purchase = gold < 0 && (visit->is_chosen || visit->rests);

    if (visit->rests) {
        arrive(visit);
        rm_note(visit->walker, json_pack("{s:I}", "inn", gold < 0 ? -gold : 0));
    }
    if (!gold || (is_purchase && (visit->rests || json_object_size(visit->gain) == 1)))
        json_object_del(visit->gain, "gold");
    if (json_object_size(visit->gain))
        rm_note(visit->walker,
                json_pack("{s:O, s:o*}", "gain", visit->gain, "optional",
                          is_purchase || (visit->is_optional && !visit->has_fought) ? json_true()
                                                                                    : NULL));
    json_decref(visit->gain);
    visit->gain = json_object();
    visit->rests = false;
}

static void add_to(json_t *counts, const char *key, double amount)
{
    json_int_t sum = (json_int_t)rm_clamp(json_number_value(json_object_get(counts, key)) + amount,
                                          -RM_MAX_GOLD, RM_MAX_GOLD);

    json_object_set_new(counts, key, json_integer(sum));
}

static void gain(struct rm_visit *visit, const struct rm_command *command)
{
    const struct rm_game *game = visit->walker->world->game;
    const int32_t *p = command->p + (command->code != RM_CODE_GOLD);
    double amount = (p[1] ? rm_variable(visit->walker->party, p[2]) : p[2]) * (p[0] ? -1 : 1);
    uint32_t goods =
        rm_goods(game, (enum rm_key_kind)(command->code - RM_CODE_GOLD), command->p[0]);
    bool is_story_item =
        rm_key_kind(goods) == RM_KEY_ITEM && game->items[rm_key_id(goods)].occasion == RM_NEVER;

    if (command->code == RM_CODE_GOLD)
        add_to(visit->gain, "gold", amount);
    else if (goods && !is_story_item)
        add_to(json_part(visit->gain, game->base.tables[rm_goods_row(goods).table].label),
               ID_KEY(rm_key_id(goods)), amount);
}

/* Somebody who offers to change the party leaves it to the player, who keeps everyone. */
static void change_members(struct rm_visit *visit, const struct rm_command *command)
{
    struct rm_walker *walker = visit->walker;
    const struct rm_battler *actor = rm_find_actor(walker->party, command->p[0]);
    bool is_in = actor && actor->place >= 0;
    bool leaves = command->p[1];

    if (!rm_is_playable(walker->world->game, command->p[0]) || leaves != is_in ||
        (leaves && visit->is_chosen && !visit->scene->starts_itself &&
         !(visit->scene->does & (RM_MOVES | RM_FIGHTS))))
        return;
    rm_visit_note_gain(visit);
    arrive(visit);
    rm_note(walker, json_pack("{s:i, s:s, s:o*}", leaves ? "leave" : "join", command->p[0], "name",
                              game_name(&walker->world->game->base,
                                        (struct row){ TABLE_HEROES, command->p[0] }),
                              "reset", !leaves && command->p[2] && actor ? json_true() : NULL));
    rm_change_world(walker->party, command);
}

static int32_t troop_of(const struct rm_walker *walker, struct rm_fight fight)
{
    const struct rm_map *map = &walker->world->maps[walker->map];

    if (fight.kind == RM_MAPS_TROOP && map->zone_count)
        return rm_integer_of(json_object_get(json_array_get(map->zones->encounters, 0), "troop"));
    if (fight.kind == RM_TROOP_IN_VARIABLE)
        return rm_to_id(rm_variable(walker->party, fight.id));
    return fight.kind == RM_NAMED_TROOP ? fight.id : 0;
}

static void fight(struct rm_visit *visit, const struct rm_event *event, int32_t line)
{
    struct rm_walker *walker = visit->walker;
    struct rm_fight fight = rm_fight_of(&event->commands[line]);

    rm_visit_note_gain(visit);
    arrive(visit);
    if (!rm_is_real_troop(walker->world->game, troop_of(walker, fight)))
        return;
    visit->has_fought = true;
    visit->fight =
        rm_note_fight(walker, troop_of(walker, fight),
                      json_pack("{s:b, s:b}", "can_escape", fight.can_escape, "can_lose",
                                rm_judge_loss(walker->world, event, line) == RM_STORY_GOES_ON),
                      visit->is_optional, !visit->scene->starts_itself);
}

/* The first switch turned on after a fight tells, in a save, that the fight is over. */
static void mark_done(struct rm_visit *visit, json_t *mark)
{
    json_object_set(visit->fight, "done", mark);
    json_decref(mark);
    visit->fight = NULL;
}

static void set_self_switch(struct rm_visit *visit, const struct rm_command *command)
{
    uint8_t *bits = self_switches(visit->walker, visit->scene);
    uint8_t bit = rm_self_switch_bit(*command->text);

    *bits = command->p[1] ? *bits & (uint8_t)~bit : *bits | bit;
    if (!command->p[1] && visit->scene->map)
        mark_done(visit,
                  json_sprintf("%d,%d,%s", visit->scene->map, visit->scene->id, command->text));
}

static void set_unknown(const struct rm_walker *walker, int32_t first, int32_t last, bool unknown)
{
    for (int32_t id = first > 0 ? first : 1; id <= last && id < walker->world->game->variable_count;
         id++)
        walker->unknown[id] = unknown;
}

static void set_variables(struct rm_walker *walker, const struct rm_command *command)
{
    const int32_t *p = command->p;
    bool is_unforeseen =
        p[3] == RM_OPERAND_RANDOM || (p[3] == RM_OPERAND_VARIABLE && is_unknown(walker, p[4])) ||
        (p[3] == RM_OPERAND_GAME_DATA &&
         (p[4] == RM_DATA_CHARACTER || (p[4] == RM_DATA_OTHER && p[5] != RM_OTHER_PARTY_SIZE)));
    bool is_map = p[3] == RM_OPERAND_GAME_DATA && p[4] == RM_DATA_OTHER && p[5] == RM_OTHER_MAP;

    if (is_unforeseen || !p[2])
        set_unknown(walker, p[0], p[1], is_unforeseen && !is_map);
    if (is_map)
        rm_set_variable(walker->party, p[0], walker->map);
    else if (p[3] != RM_OPERAND_SCRIPT)
        rm_change_world(walker->party, command);
}

void rm_visit_change_flags(struct rm_visit *visit, const struct rm_command *command)
{
    struct rm_walker *walker = visit->walker;

    switch (command->code) {
    case RM_CODE_SWITCHES:
        rm_change_world(walker->party, command);
        if (!command->p[2])
            mark_done(visit, json_sprintf("%d", command->p[0]));
        break;
    case RM_CODE_SELF_SWITCH:
        set_self_switch(visit, command);
        break;
    case RM_CODE_VARIABLES:
        set_variables(walker, command);
        break;
    case RM_CODE_INPUT_NUMBER:
    case RM_CODE_SELECT_ITEM:
    case RM_CODE_LOCATION:
        set_unknown(walker, command->p[0], command->p[0], true);
        break;
    case RM_CODE_ENCOUNTERS:
        walker->meets_encounters = command->p[0];
        break;
    case RM_CODE_TRANSFER:
        if (destination_of(walker, command))
            visit->destination = destination_of(walker, command);
        break;
    case RM_CODE_GAME_OVER:
    case RM_CODE_TITLE:
        visit->is_over = true;
        break;
    default:
        break;
    }
}

void rm_visit_change_party(struct rm_visit *visit, const struct rm_event *event, int32_t line)
{
    const struct rm_command *command = &event->commands[line];
    int32_t code = command->code;

    if (rm_fight_of(command).kind) {
        fight(visit, event, line);
    } else if (code == RM_CODE_MEMBER) {
        change_members(visit, command);
    } else if (code == RM_CODE_SHOP) {
        rm_visit_note_gain(visit);
        rm_note_shop(visit->walker, event, line);
    } else if (code == RM_CODE_RECOVER) {
        visit->rests |= !command->p[0] && !command->p[1];
    } else if (code >= RM_CODE_GOLD && code <= RM_CODE_ARMORS) {
        gain(visit, command);
        rm_change_world(visit->walker->party, command);
    } else if ((code >= RM_CODE_EXP && code <= RM_CODE_EQUIP) || code == RM_CODE_CLASS) {
        rm_visit_note_gain(visit);
        rm_note_change(visit->walker, command);
        rm_change_world(visit->walker->party, command);
    }
}
