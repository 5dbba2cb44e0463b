/* Writes down the steps of a drafted route. docs/guide/story.md describes them. */
#include "core/rpgmaker/battle/dictionary.h"
#include "proto/lookup.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/story/draft.h"
#include "proto/rpgmaker/story/traveller.h"

#include <stdio.h>
#include <stdlib.h>

enum { WALK_BATTLE_LIMIT = 20, ROAMERS_PER_RUSHED_BATTLE = 3, ROAMING_STEPS = 20 };

/* How far each player walks through an area, in lengths of its side. */
#define RUSHED_SIDES 2.0
#define EXPLORED_SIDES 5.0

static void watch(struct rm_walker *walker, bool is_switch, int64_t id)
{
    const struct rm_game *game = walker->world->game;

    for (size_t i = 0; i < walker->flag_count; i++) {
        if (walker->flags[i].id == id && walker->flags[i].is_switch == is_switch)
            return;
    }
    if (id > 0 && id < (is_switch ? game->switch_count : game->variable_count))
        walker->flags[walker->flag_count++] = (struct rm_flag_note){ (int32_t)id, is_switch, 0 };
}

static void watch_script(struct rm_walker *walker, const char *text)
{
    for (const char *const *opening = WORDS("v[", "Variables.value(", "Switches.value("); *opening;
         opening++) {
        for (const char *at = text; at && (at = strstr(at, *opening)); at++)
            watch(walker, **opening == 'S', strtol(at + strlen(*opening), NULL, 10));
    }
}

static void watch_event(struct rm_walker *walker, const struct rm_event *event)
{
    for (int32_t line = 0; line < event->count; line++) {
        const struct rm_command *command = &event->commands[line];

        if (command->code == RM_CODE_IF && command->p[0] <= RM_TEST_VARIABLE)
            watch(walker, command->p[0] == RM_TEST_SWITCH, command->p[1]);
        watch_script(walker, command->text);
    }
}

/* Only what battles read goes into the route, which keeps it short. */
void rm_watch_flags(struct rm_walker *walker)
{
    const struct rm_game *game = walker->world->game;

    walker->flags = memory_new((size_t)game->switch_count + (size_t)game->variable_count,
                               sizeof *walker->flags);
    RM_EACH_ID(id, game, TABLE_TROOPS) {
        for (size_t i = 0; i < game->troops[id].page_count; i++) {
            const struct rm_page *page = &game->troops[id].pages[i];

            watch(walker, true, page->on_switch ? page->switch_id : 0);
            watch_event(walker, &page->event);
        }
    }
    RM_EACH_ID(id, game, TABLE_ENEMIES) {
        for (size_t i = 0; i < game->enemies[id].pattern_count; i++) {
            if (game->enemies[id].patterns[i].condition == RM_IF_SWITCH)
                watch(walker, true, rm_to_id(game->enemies[id].patterns[i].param1));
        }
    }
    RM_EACH_ID(id, game, RM_COMMON_EVENTS) {
        if (game->common_events[id].reachable)
            watch_event(walker, &game->common_events[id]);
    }
    RM_EACH_ID(id, game, TABLE_SKILLS)
        watch_script(walker, game->skills[id].formula_text);
    RM_EACH_ID(id, game, TABLE_ITEMS)
        watch_script(walker, game->items[id].formula_text);
}

static void note_flags(struct rm_walker *walker)
{
    json_t *changes = json_object();

    for (struct rm_flag_note *flag = walker->flags; flag < walker->flags + walker->flag_count;
         flag++) {
        double value = flag->is_switch ? rm_switch(walker->party, flag->id)
                                       : rm_clamp(rm_variable(walker->party, flag->id),
                                                  -RM_NUMBER_LIMIT, RM_NUMBER_LIMIT);

        if (value != flag->value)
            json_object_set_new(
                json_part(changes, flag->is_switch ? "switches" : "variables"), ID_KEY(flag->id),
                flag->is_switch ? json_boolean(value != 0) : json_integer((json_int_t)value));
        flag->value = value;
    }
    if (json_object_size(changes))
        rm_note(walker, json_pack("{s:O}", "set", changes));
    json_decref(changes);
}

void rm_note_map(struct rm_walker *walker)
{
    if (walker->noted_map == walker->map)
        return;
    walker->noted_map = walker->map;
    walker->roaming = NULL;
    json_array_append_new(walker->steps, json_pack("{s:i, s:s}", "enter", walker->map, "name",
                                                   walker->world->maps[walker->map].name));
}

void rm_note(struct rm_walker *walker, json_t *step)
{
    rm_note_map(walker);
    json_t *last = json_array_get(walker->steps, json_array_size(walker->steps) - 1);

    if (!json_equal(step, last) || !(json_object_get(step, "inn") || json_object_get(step, "shop")))
        json_array_append(walker->steps, step);
    json_decref(step);
}

static json_int_t increment(json_t *object, const char *key)
{
    json_int_t count = json_integer_value(json_object_get(object, key)) + 1;

    json_object_set_new(object, key, json_integer(count));
    return count;
}

/* Enemies that stand about on a map are one stop, as its random encounters would be. */
static void note_roamer(struct rm_walker *walker, int32_t troop)
{
    json_t *entry = NULL;
    size_t index = 0;

    rm_note_map(walker);
    if (!walker->roaming) {
        note_flags(walker);
        walker->roaming = json_pack("{s:[], s:i, s:i, s:i, s:b}", "walk", "rush", 0, "explore", 0,
                                    "steps", ROAMING_STEPS, "roaming", true);
        rm_note(walker, walker->roaming);
    }
    json_t *troops = json_object_get(walker->roaming, "walk");
    json_int_t battles = increment(walker->roaming, "explore");

    if (battles % ROAMERS_PER_RUSHED_BATTLE == 1)
        increment(walker->roaming, "rush");
    json_array_foreach(troops, index, entry) {
        if (rm_integer_of(json_object_get(entry, "troop")) == troop)
            break;
    }
    if (index == json_array_size(troops))
        json_array_append_new(troops, json_pack("{s:i}", "troop", troop));
    increment(json_array_get(troops, index), "weight");
    if (battles == WALK_BATTLE_LIMIT)
        walker->roaming = NULL;
}

json_t *rm_note_fight(struct rm_walker *walker, int32_t troop, json_t *terms, bool is_optional,
                      bool is_sought)
{
    const struct rm_game *game = walker->world->game;
    json_t *step = NULL;

    if (is_sought && (walker->fought[troop] || (is_optional && walker->stagings[troop] > 1))) {
        note_roamer(walker, troop);
    } else {
        step = json_pack("{s:i, s:s}", "fight", troop, "name",
                         game_name(&game->base, (struct row){ TABLE_TROOPS, troop }));
        json_object_update(step, terms);
        /* One of a kind that allows no escape is a boss, whether or not it sets anything. */
        if (is_optional && json_is_true(json_object_get(terms, "can_escape")))
            json_object_set_new(step, "optional", json_true());
        note_flags(walker);
        rm_note(walker, step);
        walker->roaming = NULL;
    }
    walker->fought[troop] = true;
    json_decref(terms);
    rm_reward_party(walker->party, rm_troop_reward(game, troop), 1);
    return step;
}

static int count_battles(double steps, int32_t steps_per_battle)
{
    return (int)rm_clamp(round(steps / steps_per_battle), 1, WALK_BATTLE_LIMIT);
}

void rm_note_walk(struct rm_walker *walker, const struct rm_zone *zone)
{
    const struct rm_game *game = walker->world->game;
    int32_t steps = walker->world->maps[walker->map].steps;
    int battles = count_battles(EXPLORED_SIDES * sqrt(zone->tiles), steps);
    json_t *troops = json_array();
    json_t *entry = NULL;
    size_t index = 0;

    json_array_foreach(zone->encounters, index, entry) {
        if (rm_is_real_troop(game, rm_integer_of(json_object_get(entry, "troop"))))
            json_array_append(troops, entry);
    }
    if (json_array_size(troops)) {
        note_flags(walker);
        rm_note(walker, json_pack("{s:O, s:i, s:i, s:i}", "walk", troops, "rush",
                                  count_battles(RUSHED_SIDES * sqrt(zone->tiles), steps), "explore",
                                  battles, "steps", steps));
        rm_reward_party(walker->party, rm_mean_reward(game, troops), battles);
    }
    json_decref(troops);
}

void rm_note_shop(struct rm_walker *walker, const struct rm_event *event, int32_t line)
{
    const struct rm_game *game = walker->world->game;
    json_t *shop = json_object();

    do {
        struct rm_ware ware = rm_ware_of(&event->commands[line]);
        const char *table = game->base.tables[ware.row.table].label;

        if (!rm_exists(game, ware.row.table, ware.row.id))
            continue;
        if (!json_object_get(shop, table))
            json_object_set_new(shop, table, json_array());
        json_array_append_new(
            json_object_get(shop, table),
            ware.price < 0 ? json_integer(ware.row.id)
                           : json_pack("{s:i, s:i}", "id", ware.row.id, "price", ware.price));
    } while (++line < event->count && event->commands[line].code == RM_CODE_MORE_SHOP);
    if (json_object_size(shop))
        rm_note(walker, json_pack("{s:O}", "shop", shop));
    json_decref(shop);
}

static int amount_of(const struct rm_walker *walker, const int32_t *p)
{
    double amount = p[1] ? rm_variable(walker->party, p[2]) : p[2];

    return (int)rm_clamp(p[0] ? -amount : amount, -INT32_MAX, INT32_MAX);
}

/* NULL where the command would do nothing. */
static json_t *describe_change(const struct rm_walker *walker, const struct rm_command *command)
{
    const struct rm_game *game = walker->world->game;
    const int32_t *p = command->p;

    switch (command->code) {
    case RM_CODE_EXP:
    case RM_CODE_LEVEL:
        return json_pack("{s:i}", command->code == RM_CODE_EXP ? "exp" : "levels",
                         amount_of(walker, p + 2));
    case RM_CODE_GROW:
        return (size_t)p[2] < RM_PARAMS ? json_pack("{s:{s:i}}", "bonuses", rm_param_words[p[2]],
                                                    amount_of(walker, p + 3))
                                        : NULL;
    case RM_CODE_SKILL:
        return rm_exists(game, TABLE_SKILLS, p[3])
                   ? json_pack("{s:i}", p[2] ? "forget" : "learn", p[3])
                   : NULL;
    case RM_CODE_EQUIP:
        return p[1] > 0 && p[1] <= game->slot_count && p[2] >= 0
                   ? json_pack("{s:i, s:i}", "equip", p[2], "slot", p[1] - 1)
                   : NULL;
    case RM_CODE_CLASS:
        return rm_exists(game, RM_CLASSES, p[1])
                   ? json_pack("{s:i, s:b}", "class", p[1], "keep_exp", p[2])
                   : NULL;
    default:
        return NULL;
    }
}

void rm_note_change(struct rm_walker *walker, const struct rm_command *command)
{
    const int32_t *p = command->p;
    bool names_one = command->code == RM_CODE_EQUIP || command->code == RM_CODE_CLASS;
    int32_t actor = names_one ? p[0] : p[0] ? rm_to_id(rm_variable(walker->party, p[1])) : p[1];
    bool is_everyone = !names_one && !actor;
    json_t *change = is_everyone || rm_is_playable(walker->world->game, actor)
                         ? describe_change(walker, command)
                         : NULL;

    if (!change)
        return;
    json_t *step =
        json_pack("{s:o}", "change", is_everyone ? json_string("all") : json_integer(actor));

    json_object_update_new(step, change);
    rm_note(walker, step);
}
