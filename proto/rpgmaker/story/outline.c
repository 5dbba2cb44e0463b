/* Where troops are fought, actors join and goods are had, found without playing anything. */
#include "core/rpgmaker/battle/dictionary.h"
#include "proto/lookup.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/story/maps.h"
#include "proto/rpgmaker/story/story.h"
#include "proto/rpgmaker/story/world.h"

#include <stdlib.h>

enum { CANDIDATE_LIMIT = 64 }; /* Troops that one variable may stand for. */

static const char *const loss_words[] = { "game_over", "try_again", "story_goes_on" };

struct survey {
    const struct rm_world *world;
    json_t *outline;
    bool *fought;                    /* By troop. */
    const struct rm_scene **callers; /* By common event: the first page that leads to it. */
    json_t *values;                  /* By variable, once asked for: what any event sets it to. */
};

/* A new object that says where a scene is. A common event is where it is first called. */
static json_t *locate(const struct survey *survey, const struct rm_scene *scene)
{
    const struct rm_scene *page = scene->map ? scene : survey->callers[scene->id];
    json_t *place = page ? json_pack("{s:i, s:s, s:i, s:s, s:i}", "map", page->map, "place",
                                     survey->world->maps[page->map].name, "event", page->id,
                                     "event_name", page->name, "page", page->page + 1)
                         : json_object();

    if (!scene->map)
        json_object_set_new(place, "common_event", json_integer(scene->id));
    return place;
}

/* Takes over both objects. Many events say the same thing in several arms. */
static void add(const struct survey *survey, const char *list, json_t *entry, json_t *place)
{
    json_t *entries = json_object_get(survey->outline, list);

    json_object_update_new(entry, place);
    if (!json_equal(entry, json_array_get(entries, json_array_size(entries) - 1)))
        json_array_append(entries, entry);
    json_decref(entry);
}

static json_t *name_row(const struct survey *survey, const char *key, struct row row)
{
    return json_pack("{s:i, s:s?}", key, row.id, "name",
                     game_name(&survey->world->game->base, row));
}

/* Takes over the entry, its place and its message. */
static void add_fault(const struct survey *survey, const char *code, json_t *entry, json_t *place,
                      json_t *what)
{
    struct writer where = { 0 };

    if (value_at(place, "common_event"))
        write_format(&where, "common event %.0f", number_at(place, "common_event"));
    else
        write_format(&where, "map %.0f (%s)", number_at(place, "map"), text_at(place, "place"));
    if (value_at(place, "event") && !value_at(place, "common_event"))
        write_format(&where, ", event %.0f, page %.0f", number_at(place, "event"),
                     number_at(place, "page"));
    json_object_update_new(
        entry,
        json_pack("{s:s, s:b, s:o}", "code", code, "mistake", value_at(entry, "troop") != NULL,
                  "message", json_sprintf("%s: %s", writer_text(&where), json_string_value(what))));
    add(survey, "faults", entry, place);
    json_decref(what);
    free(where.bytes);
}

static bool can_abort(const struct rm_world *world, int32_t id)
{
    const struct rm_troop *troop = &world->game->troops[id];
    unsigned does = 0;

    for (size_t i = 0; troop->has_events && i < troop->page_count; i++)
        does |= rm_lines_do(world, &troop->pages[i].event, 0, troop->pages[i].event.count);
    return does & RM_ABORTS;
}

/* Takes over both objects. */
static void add_fight(const struct survey *survey, int32_t troop, json_t *terms, json_t *place)
{
    const struct rm_game *game = survey->world->game;
    json_t *entry = name_row(survey, "troop", (struct row){ TABLE_TROOPS, troop });
    bool exists = rm_exists(game, TABLE_TROOPS, troop);

    if (exists)
        survey->fought[troop] = true;
    if (rm_is_real_troop(game, troop)) {
        json_object_update(entry, terms);
        json_object_set_new(entry, "aborts", json_boolean(can_abort(survey->world, troop)));
        add(survey, "fights", entry, place);
    } else {
        add_fault(survey, exists ? "empty_troop" : "missing_troop", entry, place,
                  json_sprintf(
                      exists
                          ? "a battle against troop %d, which has no enemies, is won as it begins"
                          : "a battle against troop %d, which does not exist, never starts",
                      troop));
    }
    json_decref(terms);
}

static void survey_zone(const struct survey *survey, int32_t id, const struct rm_zone *zone,
                        json_t *zones)
{
    const struct rm_map *map = &survey->world->maps[id];
    json_t *encounters = json_array();
    json_t *entry = NULL;
    size_t index = 0;

    json_array_foreach(zone->encounters, index, entry) {
        int32_t troop = rm_integer_of(json_object_get(entry, "troop"));
        json_t *named = name_row(survey, "troop", (struct row){ TABLE_TROOPS, troop });

        json_object_update(named, entry);
        if (rm_is_real_troop(survey->world->game, troop))
            json_array_append(encounters, named);
        json_decref(named);
        add_fight(
            survey, troop,
            json_pack("{s:s, s:b, s:b, s:s}", "how", "encounter", "can_escape", true, "can_lose",
                      false, "loss", loss_words[RM_GAME_OVER]),
            json_pack("{s:i, s:s, s:O}", "map", id, "place", map->name, "regions", zone->regions));
    }
    if (json_array_size(encounters))
        json_array_append_new(
            zones, json_pack("{s:O, s:O}", "regions", zone->regions, "encounters", encounters));
    json_decref(encounters);
}

static void survey_map(const struct survey *survey, int32_t id)
{
    const struct rm_map *map = &survey->world->maps[id];
    json_t *zones = json_array();

    for (size_t i = 0; i < map->zone_count; i++)
        survey_zone(survey, id, &map->zones[i], zones);
    add(survey, "maps", json_pack("{s:i, s:s}", "id", id, "name", map->name),
        json_pack("{s:i, s:o, s:s*}", "steps", map->steps, "zones", zones, "error", map->error));
    if (map->error)
        add_fault(survey, "unreadable_map", json_object(),
                  json_pack("{s:i, s:s}", "map", id, "place", map->name),
                  json_sprintf("left out of the story: %s", map->error));
}

static void add_value(json_t *values, int64_t value)
{
    for (size_t i = 0; i < json_array_size(values); i++) {
        if (json_integer_value(json_array_get(values, i)) == value)
            return;
    }
    if (value > 0 && json_array_size(values) < CANDIDATE_LIMIT)
        json_array_append_new(values, json_integer(value));
}

static void gather_values(const struct rm_event *event, int32_t variable, json_t *values)
{
    for (int32_t line = 0; line < event->count; line++) {
        const struct rm_command *at = &event->commands[line];
        const int32_t *p = at->p;
        int64_t last = p[3] == RM_OPERAND_RANDOM ? p[5] : p[4];

        if (at->code != RM_CODE_VARIABLES || variable < p[0] || variable > p[1] || p[2] ||
            (p[3] != RM_OPERAND_CONSTANT && p[3] != RM_OPERAND_RANDOM))
            continue;
        for (int64_t value = p[4]; value <= last && value - p[4] < CANDIDATE_LIMIT; value++)
            add_value(values, value);
    }
}

/* A new list of what the scene itself sets the variable to or, if nothing, what any scene does. */
static json_t *values_of(const struct survey *survey, const struct rm_scene *scene,
                         int32_t variable)
{
    json_t *values = json_array();
    json_t *known = json_object_get(survey->values, ID_KEY(variable));

    gather_values(&scene->event, variable, values);
    if (!json_array_size(values) && known) {
        json_array_extend(values, known);
    } else if (!json_array_size(values)) {
        for (size_t i = 0; i < survey->world->scene_count; i++)
            gather_values(&survey->world->scenes[i].event, variable, values);
        json_object_set(survey->values, ID_KEY(variable), values);
    }
    return values;
}

/* A battle "same as random encounters" adds no troop to those of the map. */
static void survey_fight(const struct survey *survey, const struct rm_scene *scene, int32_t line)
{
    struct rm_fight fight = rm_fight_of(&scene->event.commands[line]);
    bool is_named = fight.kind == RM_NAMED_TROOP;
    json_t *troops = is_named                      ? json_pack("[i]", fight.id)
                     : fight.kind == RM_MAPS_TROOP ? NULL
                                                   : values_of(survey, scene, fight.id);

    if (troops && !json_array_size(troops))
        add_fault(
            survey, "unknown_troop", json_object(), locate(survey, scene),
            json_sprintf(
                "a battle takes its troop from variable %d, and fray cannot tell which that is",
                fight.id));
    for (size_t i = 0; i < json_array_size(troops); i++) {
        int32_t troop = rm_integer_of(json_array_get(troops, i));

        if (is_named || rm_is_real_troop(survey->world->game, troop))
            add_fight(survey, troop,
                      json_pack("{s:s, s:b, s:b, s:s}", "how", "event", "can_escape",
                                fight.can_escape, "can_lose", fight.can_lose, "loss",
                                loss_words[rm_judge_loss(survey->world, &scene->event, line)]),
                      locate(survey, scene));
    }
    json_decref(troops);
}

static void add_goods(const struct survey *survey, json_t *goods, struct row row, const char *key,
                      double value)
{
    const struct fray_game *game = &survey->world->game->base;

    json_array_append_new(goods, json_pack("{s:s, s:i, s:s, s:I}", "table",
                                           game->tables[row.table].label, "id", row.id, "name",
                                           game_name(game, row), key, (json_int_t)value));
}

static void survey_shop(const struct survey *survey, const struct rm_scene *scene, int32_t line)
{
    const struct rm_game *game = survey->world->game;
    json_t *goods = json_array();

    do {
        struct rm_ware ware = rm_ware_of(&scene->event.commands[line]);

        if (rm_exists(game, ware.row.table, ware.row.id))
            add_goods(survey, goods, ware.row, "price",
                      ware.price < 0 ? rm_price(game, ware.row) : ware.price);
    } while (++line < scene->event.count && scene->event.commands[line].code == RM_CODE_MORE_SHOP);
    add(survey, "shops", json_pack("{s:o}", "goods", goods), locate(survey, scene));
}

/* What all of a scene's arms give together, in amounts that are fixed. */
struct gifts {
    json_t *goods;
    json_int_t gold, price;
    bool heals;
};

static void note_gift(const struct survey *survey, const struct rm_command *command,
                      struct gifts *gifts)
{
    const int32_t *p = command->p;

    if (command->code == RM_CODE_RECOVER) {
        gifts->heals |= !p[0] && !p[1];
    } else if (command->code == RM_CODE_GOLD && !p[1]) {
        gifts->gold += p[0] ? 0 : p[2];
        gifts->price = p[0] && !gifts->price ? p[2] : gifts->price;
    } else if (command->code >= RM_CODE_ITEMS && command->code <= RM_CODE_ARMORS) {
        uint32_t goods =
            rm_goods(survey->world->game,
                     (enum rm_key_kind)(command->code - RM_CODE_ITEMS + RM_KEY_ITEM), p[0]);

        if (goods && !p[1] && !p[2])
            add_goods(survey, gifts->goods, rm_goods_row(goods), "count", p[3]);
    }
}

static void survey_scene(const struct survey *survey, const struct rm_scene *scene)
{
    struct gifts gifts = { .goods = json_array() };

    for (int32_t line = 0; line < scene->event.count; line++) {
        const struct rm_command *command = &scene->event.commands[line];

        if (rm_fight_of(command).kind) {
            survey_fight(survey, scene, line);
        } else if (command->code == RM_CODE_SHOP) {
            survey_shop(survey, scene, line);
        } else if (command->code == RM_CODE_MEMBER) {
            json_t *entry = name_row(survey, "actor", (struct row){ TABLE_HEROES, command->p[0] });

            json_object_set_new(entry, "leaves", json_boolean(command->p[1]));
            add(survey, "joins", entry, locate(survey, scene));
        } else if (command->code == RM_CODE_SKIP) {
            line = rm_arm_end(&scene->event, line) - 1;
        } else {
            note_gift(survey, command, &gifts);
        }
    }
    if (gifts.gold || json_array_size(gifts.goods))
        add(survey, "chests", json_pack("{s:I, s:O}", "gold", gifts.gold, "goods", gifts.goods),
            locate(survey, scene));
    if (gifts.heals && !scene->starts_itself && !(scene->does & RM_FIGHTS))
        add(survey, "inns", json_pack("{s:I}", "price", gifts.price), locate(survey, scene));
    json_decref(gifts.goods);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the engine's own limit on calls. */
static void trace_calls(const struct survey *survey, const struct rm_scene *page,
                        const struct rm_scene *scene, int depth)
{
    for (int32_t line = 0; line < scene->event.count && depth < RM_CALL_LIMIT; line++) {
        const struct rm_scene *called =
            rm_called_scene(survey->world, &scene->event.commands[line]);

        if (called && !survey->callers[called->id]) {
            survey->callers[called->id] = page;
            trace_calls(survey, page, called, depth + 1);
        }
    }
}

static json_t *survey_world(const struct rm_world *world)
{
    const struct rm_game *game = world->game;
    struct survey survey = {
        world,
        empty_outline(),
        memory_new((size_t)game->base.tables[TABLE_TROOPS].count, sizeof *survey.fought),
        memory_new(world->common_count, sizeof(struct rm_scene *)),
        json_object(),
    };

    for (int32_t id = 1; id < world->map_count; id++) {
        const struct rm_map *map = rm_find_map(world, id);

        if (map)
            survey_map(&survey, id);
        for (size_t i = 0; map && i < map->scene_count; i++) {
            const struct rm_scene *page = &world->scenes[map->first_scene + i];

            trace_calls(&survey, page, page, 0);
            survey_scene(&survey, page);
        }
    }
    for (size_t id = 0; id < world->common_count; id++)
        survey_scene(&survey, &world->scenes[id]);
    RM_EACH_ID(id, game, TABLE_TROOPS) {
        if (!survey.fought[id] && rm_is_real_troop(game, id))
            add(&survey, "never_fought",
                name_row(&survey, "troop", (struct row){ TABLE_TROOPS, id }), json_object());
    }
    free(survey.fought);
    free((void *)survey.callers);
    json_decref(survey.values);
    return survey.outline;
}

json_t *rm_outline(const struct fray_game *game, json_t *files, json_t *maps,
                   struct problem *problem)
{
    struct rm_world world;
    json_t *outline =
        rm_world_open(&world, game, files, maps, problem) ? survey_world(&world) : NULL;

    rm_world_close(&world);
    return outline;
}
