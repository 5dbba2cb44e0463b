/* What the walker does next. */
#include "proto/rpgmaker/story/draft.h"

#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/sides.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/story/maps.h"
#include "proto/rpgmaker/story/story.h"

#include <stdlib.h>

enum { RUN_LIMIT = 64 };

#define WORK_LIMIT 100000000 /* In lines run and pages looked at: some seconds. */
/* A boss is a little harder than the area that it guards, and still comes first. */
#define BOSS_ALLOWANCE 1.5

/* Something to do: run a scene, walk through a zone, or else go to the map. */
struct task {
    int32_t map;
    const struct rm_scene *scene;
    const struct rm_zone *zone;
    const struct rm_command *forced;
    double cost;
};

static const struct task no_task = { .cost = INFINITY };

static bool is_met(const struct rm_walker *walker, const struct rm_scene *page)
{
    const struct rm_conditions *needs = &page->conditions;
    const struct rm_battle *party = walker->party;
    const struct rm_battler *actor = needs->actor ? rm_find_actor(party, needs->actor) : NULL;

    return (!needs->switches[0] || rm_switch(party, needs->switches[0])) &&
           (!needs->switches[1] || rm_switch(party, needs->switches[1])) &&
           (!needs->variable || rm_variable(party, needs->variable) >= needs->at_least) &&
           (!needs->self_switch || rm_memory_of(walker, page - page->page)->self_switches &
                                       rm_self_switch_bit(needs->self_switch)) &&
           (!needs->item ||
            rm_stock(party, rm_goods(rm_game(party), RM_KEY_ITEM, needs->item)) > 0) &&
           (!needs->actor || (actor && actor->place >= 0));
}

/* Of the event with that first page; NULL if none is. */
static const struct rm_scene *active_page(struct rm_walker *walker, const struct rm_scene *first)
{
    walker->work_left -= first->page_count;
    for (const struct rm_scene *page = first + first->page_count; page-- > first;) {
        if (is_met(walker, page))
            return page->map || page->starts_itself ? page : NULL;
    }
    return NULL;
}

/* Declares `first` and visits the first page of each event of a map; of map 0, the common ones. */
#define EACH_EVENT(first, world, id)                                                          \
    for (const struct rm_scene *first = (world)->scenes + (world)->maps[id].first_scene,      \
                               *first##_end = (first) + ((id) ? (world)->maps[id].scene_count \
                                                              : (world)->common_count);       \
         (first) < first##_end; (first) += (first)->page_count)

static bool is_worth_running(const struct rm_walker *walker, const struct rm_scene *scene)
{
    const struct rm_memory *memory = scene ? rm_memory_of(walker, scene) : NULL;

    if (!scene || !(scene->does & RM_MATTERS) || memory->runs >= RUN_LIMIT)
        return false;
    for (size_t i = 0; i < memory->obstacle_count; i++) {
        if (rm_walker_test(walker, scene, memory->obstacles[i].test) != memory->obstacles[i].result)
            return true;
    }
    return !memory->runs || memory->has_more;
}

static const struct rm_scene *find_automatic(struct rm_walker *walker, int32_t map)
{
    EACH_EVENT(first, walker->world, map) {
        const struct rm_scene *page = active_page(walker, first);

        if (page && page->starts_itself && is_worth_running(walker, page))
            return page;
    }
    return NULL;
}

static void walk(struct rm_walker *walker, const struct rm_zone *zone)
{
    walker->maps[walker->map].walked[zone - walker->world->maps[walker->map].zones] = true;
    rm_note_walk(walker, zone);
}

static bool is_left_to_walk(const struct rm_walker *walker, int32_t map, size_t zone)
{
    return zone < walker->world->maps[map].zone_count && walker->meets_encounters &&
           !walker->maps[map].walked[zone];
}

/* Runs what starts by itself, wherever that leads, until the player has control. */
static void settle(struct rm_walker *walker)
{
    const struct rm_scene *scene = NULL;

    while (walker->work_left > 0 &&
           ((scene = find_automatic(walker, walker->map)) || (scene = find_automatic(walker, 0)))) {
        int32_t from = walker->map;

        walker->map = rm_visit(walker, scene, NULL);
        walker->maps[from].sends_on |= walker->map != from;
    }
    if (walker->maps[walker->map].is_open)
        return;
    walker->maps[walker->map].is_open = true;
    rm_note_map(walker);
    if (is_left_to_walk(walker, walker->map, 0))
        walk(walker, walker->world->maps[walker->map].zones);
}

/* What lies in a region is reached only through that region's encounters. */
static bool is_behind_zone(const struct rm_walker *walker, const struct rm_scene *scene)
{
    const struct rm_map *map = &walker->world->maps[scene->map];

    for (size_t zone = 0; scene->region && zone < map->zone_count; zone++) {
        for (size_t i = 0; i < json_array_size(map->zones[zone].regions); i++) {
            if (rm_integer_of(json_array_get(map->zones[zone].regions, i)) == scene->region)
                return is_left_to_walk(walker, scene->map, zone);
        }
    }
    return false;
}

static void consider(struct task *best, struct task task)
{
    if (task.cost < best->cost)
        *best = task;
}

static void consider_map(struct rm_walker *walker, int32_t id, struct task *best)
{
    const struct rm_map *map = &walker->world->maps[id];

    if (!walker->maps[id].is_open) {
        const struct rm_scene *welcome = find_automatic(walker, id);

        if (welcome || !walker->maps[id].sends_on)
            consider(best,
                     (struct task){
                         id, .cost = fmax(is_left_to_walk(walker, id, 0) ? map->zones->danger : 0,
                                          welcome ? welcome->danger / BOSS_ALLOWANCE : 0) });
        return;
    }
    EACH_EVENT(first, walker->world, id) {
        const struct rm_scene *page = active_page(walker, first);

        if (is_worth_running(walker, page) && !is_behind_zone(walker, page))
            consider(best, (struct task){ id, page, .cost = page->danger / BOSS_ALLOWANCE });
        if (best->cost <= 0)
            return;
    }
    for (size_t zone = 0; zone < map->zone_count; zone++) {
        if (is_left_to_walk(walker, id, zone))
            consider(best, (struct task){ id, .zone = &map->zones[zone],
                                          .cost = map->zones[zone].danger });
    }
}

static struct task easiest_task(struct rm_walker *walker)
{
    struct task best = no_task;

    consider_map(walker, walker->map, &best);
    for (size_t i = 0; i < walker->found_count && best.cost > 0; i++) {
        if (walker->found[i] != walker->map)
            consider_map(walker, walker->found[i], &best);
    }
    return best;
}

/* Designers number their switches, and count their variables up, as the story goes on. */
static double lateness_of_page(const struct rm_conditions *needs)
{
    return fmax(fmax(needs->switches[0], needs->switches[1]),
                needs->variable ? needs->at_least : 0);
}

static double lateness_of_test(const int32_t *p)
{
    return p[0] == RM_TEST_SWITCH ? p[1] : p[0] == RM_TEST_VARIABLE && !p[2] ? p[3] : 0;
}

static void consider_forcing(struct rm_walker *walker, int32_t map, const struct rm_scene *first,
                             struct task *best)
{
    const struct rm_scene *active = active_page(walker, first);
    const struct rm_memory *memory = active ? rm_memory_of(walker, active) : NULL;

    for (size_t i = 0; active && !memory->was_forced && i < memory->obstacle_count; i++) {
        const struct rm_obstacle *obstacle = &memory->obstacles[i];

        if (obstacle->bars_the_way && obstacle->test->p[0] != RM_TEST_BUTTON)
            consider(best, (struct task){ map, active, NULL, obstacle->test,
                                          lateness_of_test(obstacle->test->p) });
    }
    for (const struct rm_scene *page = active ? active + 1 : first;
         page < first + first->page_count; page++) {
        if ((page->map || page->starts_itself) && !rm_memory_of(walker, page)->runs &&
            page->does & (RM_FIGHTS | RM_MOVES | RM_RECRUITS) &&
            lateness_of_page(&page->conditions) < best->cost &&
            rm_leads_on(walker, page, 0, page->event.count))
            consider(best, (struct task){ map, page, .cost = lateness_of_page(&page->conditions) });
    }
}

/* Puzzles, plugins and battles' own events also open the way, unseen by the walker. */
static struct task forced_task(struct rm_walker *walker)
{
    struct task best = no_task;

    for (size_t i = 0; i < walker->found_count; i++) {
        EACH_EVENT(first, walker->world, walker->found[i])
            consider_forcing(walker, walker->found[i], first, &best);
    }
    EACH_EVENT(first, walker->world, 0)
        consider_forcing(walker, walker->map, first, &best);
    return best;
}

static void force(struct rm_walker *walker, const struct task *task)
{
    const struct rm_scene *scene = task->scene;
    const struct rm_conditions *needs = &scene->conditions;

    walker->map = task->map;
    rm_memory_of(walker, scene)->was_forced = task->forced;
    rm_set_switch(walker->party, needs->switches[0], true);
    rm_set_switch(walker->party, needs->switches[1], true);
    if (rm_variable(walker->party, needs->variable) < needs->at_least)
        rm_set_variable(walker->party, needs->variable, needs->at_least);
    rm_note(walker,
            json_pack("{s:o}", "guess",
                      scene->map ? json_sprintf("event %d, page %d", scene->id, scene->page + 1)
                                 : json_sprintf("common event %d", scene->id)));
}

static bool take_next_task(struct rm_walker *walker)
{
    struct task task = easiest_task(walker);

    if (!task.map && (task = forced_task(walker)).map)
        force(walker, &task);
    if (!task.map)
        return false;
    walker->map = task.map;
    if (task.scene)
        walker->map = rm_visit(walker, task.scene, task.forced);
    else if (task.zone)
        walk(walker, task.zone);
    return true;
}

static void count_stagings(const struct rm_walker *walker)
{
    const struct rm_world *world = walker->world;

    for (size_t i = 0; i < world->scene_count; i++) {
        const struct rm_scene *scene = &world->scenes[i];

        for (int32_t line = 0; scene->does & RM_FIGHTS && line < scene->event.count; line++) {
            struct rm_fight fight = rm_fight_of(&scene->event.commands[line]);

            if (fight.kind == RM_NAMED_TROOP && rm_exists(world->game, TABLE_TROOPS, fight.id))
                walker->stagings[fight.id]++;
        }
    }
}

/* A switch that the story turns off again says nothing about a save. */
static void drop_unsteady_marks(const struct rm_walker *walker)
{
    json_t *step = NULL;
    size_t index = 0;

    json_array_foreach(walker->steps, index, step) {
        int32_t id = rm_integer_of(json_object_get(step, "done"));

        if (id && !rm_switch(walker->party, id))
            json_object_del(step, "done");
    }
}

static json_t *draft(const struct rm_world *world, struct arena *arena)
{
    const struct rm_game *game = world->game;
    struct rm_walker walker = {
        world,
        rm_starting_party(game),
        arena_new(arena, world->scene_count, sizeof *walker.memories),
        arena_new(arena, world->line_count, sizeof *walker.seen),
        arena_new(arena, (size_t)game->variable_count, sizeof *walker.unknown),
        arena_new(arena, (size_t)game->base.tables[TABLE_TROOPS].count, sizeof *walker.stagings),
        arena_new(arena, (size_t)game->base.tables[TABLE_TROOPS].count, sizeof *walker.fought),
        .map = world->start_map,
        .meets_encounters = true,
        .work_left = WORK_LIMIT,
        .found = arena_new(arena, (size_t)world->map_count, sizeof *walker.found),
        .maps = arena_new(arena, (size_t)world->map_count, sizeof *walker.maps),
        .steps = json_array(),
    };

    for (int32_t id = 0; id < world->map_count; id++)
        walker.maps[id].walked = arena_new(arena, world->maps[id].zone_count, sizeof(bool));
    rm_watch_flags(&walker);
    count_stagings(&walker);
    rm_find(&walker, walker.map);
    do
        settle(&walker);
    while (walker.work_left > 0 && take_next_task(&walker));
    drop_unsteady_marks(&walker);
    free(walker.flags);
    free(walker.party);
    return walker.steps;
}

json_t *rm_draft_route(const struct fray_game *game, json_t *files, json_t *maps,
                       struct problem *problem)
{
    struct rm_world world;
    struct arena arena = { 0 };
    json_t *steps = NULL;

    if (rm_world_open(&world, game, files, maps, problem) && rm_find_map(&world, world.start_map))
        steps = draft(&world, &arena);
    else
        problem_raise(problem, PROBLEM_BAD_GAME,
                      "the player's starting position is on no map; set it in the editor");
    arena_release(&arena);
    rm_world_close(&world);
    return steps;
}
