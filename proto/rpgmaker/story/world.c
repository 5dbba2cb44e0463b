#include "proto/rpgmaker/story/world.h"

#include "core/rpgmaker/link/link.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/story/maps.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_AUTOMATIC_TRIGGER = 3, CALL_DEPTH = 16 };

const struct rm_map *rm_find_map(const struct rm_world *world, int32_t id)
{
    return id > 0 && id < world->map_count && world->maps[id].name ? &world->maps[id] : NULL;
}

const struct rm_scene *rm_called_scene(const struct rm_world *world,
                                       const struct rm_command *command)
{
    return command->code == RM_CODE_CALL && rm_exists(world->game, RM_COMMON_EVENTS, command->p[0])
               ? &world->scenes[command->p[0]]
               : NULL;
}

static int32_t whole(const json_t *object, const char *key)
{
    return rm_integer_of(json_object_get(object, key));
}

static void add_scene(struct rm_world *world, struct rm_scene scene)
{
    world->scenes = memory_extend(world->scenes, world->scene_count, 1, sizeof scene);
    scene.first_line = world->line_count;
    world->line_count += (size_t)scene.event.count;
    world->scenes[world->scene_count++] = scene;
}

static void add_common_events(struct rm_world *world, const json_t *rows)
{
    const struct table *table = &world->game->base.tables[RM_COMMON_EVENTS];

    for (int32_t id = 0; id < table->count; id++) {
        const json_t *row = json_array_get(rows, (size_t)id);
        struct rm_scene scene = { .name = table->names[id], .id = id, .page_count = 1 };

        if (scene.name) {
            scene.event = world->game->common_events[id];
            scene.event.commands =
                arena_copy(&world->arena, scene.event.commands,
                           (size_t)scene.event.count * sizeof *scene.event.commands);
            rm_link_lines(&scene.event);
            scene.starts_itself = whole(row, "trigger") > 0;
            scene.conditions.switches[0] = whole(row, "switchId");
        }
        add_scene(world, scene);
    }
    world->common_count = world->scene_count;
}

static struct rm_conditions read_conditions(const json_t *json)
{
    const char *letter = json_string_value(json_object_get(json, "selfSwitchCh"));

    return (struct rm_conditions){
        .switches = { whole(json, "switch1Valid") ? whole(json, "switch1Id") : 0,
                      whole(json, "switch2Valid") ? whole(json, "switch2Id") : 0 },
        .variable = whole(json, "variableValid") ? whole(json, "variableId") : 0,
        .at_least = whole(json, "variableValue"),
        .item = whole(json, "itemValid") ? whole(json, "itemId") : 0,
        .actor = whole(json, "actorValid") ? whole(json, "actorId") : 0,
        .self_switch = (char)(whole(json, "selfSwitchValid") && letter ? *letter : 0),
    };
}

static void add_pages(struct rm_world *world, int32_t map, const struct node *event)
{
    struct node pages = node_member(event, "pages");
    struct rm_scene scene = {
        .name = rm_read_string(MEMBER(event, "name"), &world->arena),
        .map = map,
        .id = (int32_t)event->index,
        .page_count = (int32_t)read_length(&pages, RM_PAGE_LIMIT),
        .region = whole(event->json, "region"),
    };

    EACH_ITEM(page, &pages) {
        scene.page = (int32_t)page.index;
        scene.starts_itself = whole(page.json, "trigger") >= FIRST_AUTOMATIC_TRIGGER;
        scene.conditions = read_conditions(MEMBER(&page, "conditions")->json);
        rm_load_event(&scene.event, MEMBER(&page, "list"), &world->arena);
        rm_link_lines(&scene.event);
        add_scene(world, scene);
    }
}

/* One broken map should not hide the rest, so it is only left empty. */
static void load_map(struct rm_world *world, int32_t id, json_t *file)
{
    struct rm_map *map = &world->maps[id];
    struct problem problem = { 0 };
    struct node digest = node_root(rm_digest_map(file), NULL, &problem);
    struct node events = node_member(&digest, "events");
    const char *error = file ? read_text_or(MEMBER(&digest, "error"), NULL) : "no such file";

    map->first_scene = world->scene_count;
    map->steps =
        (int32_t)fmin(fmax(whole(digest.json, "encounterStep"), 1), RM_ENCOUNTER_STEP_LIMIT);
    rm_load_zones(world, map, &digest);
    EACH_ITEM(event, &events)
        add_pages(world, id, &event);
    if (problem.kind) {
        world->scene_count = map->first_scene;
        map->zone_count = 0;
        map->error =
            arena_text(&world->arena, problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    } else if (error) {
        map->error = arena_text(&world->arena, error);
    }
    map->scene_count = world->scene_count - map->first_scene;
    json_decref(digest.json);
}

/* Works out what a scene does and how dangerous it is. Returns whether either has changed. */
static bool sum_up(const struct rm_world *world, struct rm_scene *scene)
{
    struct rm_scene before = *scene;

    scene->does = rm_lines_do(world, &scene->event, 0, scene->event.count);
    for (int32_t line = 0; scene->does & RM_FIGHTS && line < scene->event.count; line++) {
        const struct rm_scene *called = rm_called_scene(world, &scene->event.commands[line]);
        struct rm_fight fight = rm_fight_of(&scene->event.commands[line]);

        if (called)
            scene->danger = fmax(scene->danger, called->danger);
        else if (fight.kind == RM_NAMED_TROOP)
            scene->danger = fmax(scene->danger, rm_troop_danger(world->game, fight.id));
    }
    return scene->does != before.does || scene->danger > before.danger;
}

static void sum_up_all(struct rm_world *world)
{
    bool has_news = true;

    for (int round = 0; has_news && round < CALL_DEPTH; round++) {
        has_news = false;
        for (size_t i = 0; i < world->common_count; i++)
            has_news |= sum_up(world, &world->scenes[i]);
    }
    for (size_t i = world->common_count; i < world->scene_count; i++)
        sum_up(world, &world->scenes[i]);
}

bool rm_world_open(struct rm_world *world, const struct fray_game *game, json_t *files,
                   json_t *maps, struct problem *problem)
{
    struct node list =
        node_root(json_object_get(maps, RM_MAP_LIST_FILE), RM_MAP_LIST_FILE, problem);
    char name[RM_MAP_NAME_SIZE];
    size_t count = 0;

    *world = (struct rm_world){
        .game = (const struct rm_game *)game,
        .kept = json_array(),
        .start_map = whole(json_object_get(files, RM_SYSTEM_FILE), "startMapId"),
    };
    if (!list.json)
        return node_fail(&list, PROBLEM_NOT_FOUND,
                         "this copy of the game has no maps; `fray pack` includes them");
    add_common_events(world, json_object_get(files, rm_table_files[RM_COMMON_EVENTS]));
    world->maps =
        rm_allocate_list(&list, RM_ID_LIMIT + 1, sizeof *world->maps, &world->arena, &count);
    world->map_count = (int32_t)count;
    EACH_ITEM(info, &list) {
        if (!info.index || !json_is_object(info.json))
            continue;
        world->maps[info.index].name = rm_read_string(MEMBER(&info, "name"), &world->arena);
        load_map(world, (int32_t)info.index,
                 json_object_get(maps, rm_map_file((int32_t)info.index, name)));
    }
    sum_up_all(world);
    return node_ok(&list);
}

void rm_world_close(struct rm_world *world)
{
    json_decref(world->kept);
    free(world->scenes);
    arena_release(&world->arena);
}
