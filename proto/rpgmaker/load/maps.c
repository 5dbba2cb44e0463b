/* A map's table of random encounters. Maps are large and many, so they are read only on demand. */
#include "proto/rpgmaker/load/folder.h"
#include "proto/rpgmaker/load/loader.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/values.h"

#include <stdio.h>

#define MAP_LIST_FILE "MapInfos.json"

enum { STEP_LIMIT = 100000, WEIGHT_LIMIT = 1000000 };

/* The id of the map with this name or number, or -1. */
static int32_t find_map(const char *data, const char *typed, struct problem *problem)
{
    json_t *json = rm_read_data_file(data, MAP_LIST_FILE, problem);
    struct node list = node_root(json, MAP_LIST_FILE, problem);
    struct arena arena = { 0 };
    struct table maps = { .label = "maps" };
    size_t count = 0;

    maps.names = rm_allocate_list(&list, RM_ID_LIMIT + 1, sizeof *maps.names, &arena, &count);
    maps.count = (int32_t)count;
    EACH_ITEM(map, &list) {
        if (map.json)
            maps.names[map.index] = rm_read_string(MEMBER(&map, "name"), &arena);
    }
    int32_t id = node_ok(&list) ? read_row_text(&list, typed, &maps) : -1;

    arena_release(&arena);
    json_decref(json);
    return id;
}

static json_t *read_encounters(const struct node *map)
{
    struct node list = node_member(map, "encounterList");
    json_t *encounters = json_array();

    EACH_ITEM(entry, &list) {
        int32_t troop = rm_read_id(MEMBER(&entry, "troopId"));
        int32_t weight = rm_read_count(MEMBER(&entry, "weight"), 0, WEIGHT_LIMIT);

        if (weight)
            json_array_append_new(encounters,
                                  json_pack("{s:i, s:i}", "troop", troop, "weight", weight));
    }
    if (!json_array_size(encounters))
        node_fail(&list, PROBLEM_INVALID, "this map has no random encounters");
    return json_pack("{s:i, s:o}", "steps",
                     rm_read_count(MEMBER(map, "encounterStep"), 0, STEP_LIMIT), "encounters",
                     encounters);
}

json_t *rm_read_encounters(const char *folder, const char *map, struct problem *problem)
{
    char data[PATH_MAX];
    char name[32];
    int32_t id = rm_find_data(data, folder, problem) ? find_map(data, map, problem) : -1;

    if (id < 0)
        return NULL;
    snprintf(name, sizeof name, "Map%03d.json", id);
    json_t *json = rm_read_data_file(data, name, problem);
    struct node root = node_root(json, name, problem);
    json_t *result = read_encounters(&root);

    json_decref(json);
    if (node_ok(&root))
        return result;
    json_decref(result);
    return NULL;
}
