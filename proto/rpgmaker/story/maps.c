#include "proto/rpgmaker/story/maps.h"

#include "proto/lookup.h"
#include "proto/rpgmaker/load/folder.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/story/world.h"
#include "proto/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TILES_KEY "\"data\":["

enum { REGION_REACH = 2 };

const char *rm_map_file(int32_t id, char name[RM_MAP_NAME_SIZE])
{
    snprintf(name, RM_MAP_NAME_SIZE, "Map%03d.json", id);
    return name;
}

static int64_t whole(const json_t *object, const char *key)
{
    return rm_integer_of(json_object_get(object, key));
}

static bool uses_regions(const json_t *map)
{
    json_t *entry = NULL;
    size_t index = 0;

    json_array_foreach(json_object_get(map, "encounterList"), index, entry) {
        if (json_array_size(json_object_get(entry, "regionSet")))
            return true;
    }
    return false;
}

/* The last layer of a map's tiles. */
struct regions {
    const json_t *tiles;
    int64_t width, height, first;
};

static struct regions regions_of(const json_t *map)
{
    struct regions regions = { json_object_get(map, "data"), whole(map, "width"),
                               whole(map, "height"), 0 };

    regions.first = (int64_t)json_array_size(regions.tiles) - regions.width * regions.height;
    return regions.width > 0 && regions.height > 0 && regions.first >= 0 && uses_regions(map)
               ? regions
               : (struct regions){ 0 };
}

static int32_t region_at(const struct regions *regions, int64_t x, int64_t y)
{
    if (x < 0 || x >= regions->width || y < 0 || y >= regions->height)
        return 0;
    int32_t region = rm_integer_of(
        json_array_get(regions->tiles, (size_t)(regions->first + y * regions->width + x)));

    return region > 0 && region < RM_REGION_LIMIT ? region : 0;
}

/* Designers seldom paint the very tile of a door or a town. */
static int32_t region_near(const struct regions *regions, int64_t x, int64_t y)
{
    for (int reach = 0; reach <= REGION_REACH; reach++) {
        for (int down = -reach; down <= reach; down++) {
            for (int across = -reach; across <= reach; across++) {
                if (region_at(regions, x + across, y + down))
                    return region_at(regions, x + across, y + down);
            }
        }
    }
    return 0;
}

static json_t *count_tiles(const struct regions *regions)
{
    json_int_t counts[RM_REGION_LIMIT] = { 0 };
    json_t *list = json_array();
    int32_t highest = 0;

    for (int64_t tile = 0; tile < regions->width * regions->height; tile++) {
        int32_t region = region_at(regions, tile % regions->width, tile / regions->width);

        counts[region]++;
        highest = region > highest ? region : highest;
    }
    for (int32_t region = 0; region <= highest; region++)
        json_array_append_new(list, json_integer(counts[region]));
    return list;
}

static json_t *digest_page(json_t *page)
{
    json_t *digest = json_pick(page, WORDS("conditions", "trigger"));
    json_t *list = json_array();
    json_t *line = NULL;
    size_t index = 0;

    json_array_foreach(json_object_get(page, "list"), index, line) {
        if (rm_bears_on_story((int32_t)whole(line, "code")))
            json_array_append(list, line);
    }
    json_object_set_new(digest, "list", list);
    return digest;
}

/* Null for scenery. */
static json_t *digest_event(json_t *event, const struct regions *regions)
{
    json_t *digest = json_pick(event, WORDS("name", "region"));
    json_t *pages = json_array();
    json_t *page = NULL;
    size_t index = 0;
    size_t lines = 0;

    json_array_foreach(json_object_get(event, "pages"), index, page) {
        json_array_append_new(pages, digest_page(page));
        lines += json_array_size(json_object_get(json_array_get(pages, index), "list"));
    }
    json_object_set_new(digest, "pages", pages);
    if (regions->tiles)
        json_object_set_new(
            digest, "region",
            json_integer(region_near(regions, whole(event, "x"), whole(event, "y"))));
    if (lines)
        return digest;
    json_decref(digest);
    return json_null();
}

json_t *rm_digest_map(json_t *map)
{
    json_t *digest = json_pick(
        map, WORDS("error", "width", "height", "encounterStep", "encounterList", "regionTiles"));
    struct regions regions = regions_of(map);
    json_t *events = json_array();
    json_t *event = NULL;
    size_t index = 0;

    if (regions.tiles)
        json_object_set_new(digest, "regionTiles", count_tiles(&regions));
    json_array_foreach(json_object_get(map, "events"), index, event)
        json_array_append_new(events, digest_event(event, &regions));
    json_object_set_new(digest, "events", events);
    return digest;
}

/* The last `count` numbers of a list that runs from `start` to its bracket at `end`. */
static json_t *parse_last(const char *start, char *end, int64_t count)
{
    char *at = end;

    while (count > 0 && at >= start)
        count -= *--at == ',';
    *at = '[';
    return json_loadb(at, (size_t)(end + 1 - at), 0, NULL);
}

/*
 * Parsing all tiles would take most of the time, and at most their last layer is needed. NULL
 * unless the file is laid out as the editor does it. No string can hold that line break.
 */
static json_t *parse_quickly(char *text, size_t size)
{
    char *key = strstr(text, "\n" TILES_KEY);
    char *start = key ? key + strlen("\n" TILES_KEY) : NULL;
    char *end = start ? start + strspn(start, "0123456789,nul") : NULL;
    struct writer rest = { 0 };

    if (!end || *end != ']')
        return NULL;
    write_raw(&rest, text, (size_t)(start - text));
    write_raw(&rest, end, (size_t)(text + size - end));
    json_t *map = parse_json(rest.bytes, rest.size, 0, NULL, &(struct problem){ 0 });

    if (uses_regions(map))
        json_object_set_new(map, "data",
                            parse_last(start, end, whole(map, "width") * whole(map, "height")));
    free(rest.bytes);
    return map;
}

/* NULL if it does not pass the test. */
static json_t *read_map(const char *data, const char *name, rm_map_test *test, void *context)
{
    struct problem problem = { 0 };
    char path[PATH_MAX];
    size_t size = 0;
    char *text = rm_find_path(path, data, name) ? file_read(path, &size, &problem) : NULL;

    if (text && test && !test(context, text)) {
        free(text);
        return NULL;
    }
    json_t *map = text ? parse_quickly(text, size) : NULL;

    if (!text && !problem.kind)
        problem_raise(&problem, PROBLEM_NOT_FOUND, "%s is missing", name);
    else if (!map)
        map = rm_read_data_file(data, name, &problem);
    json_t *digest = map ? rm_digest_map(map) : json_pack("{s:s}", "error", problem.detail);

    json_decref(map);
    free(text);
    return digest;
}

json_t *rm_read_some_maps(const char *folder, rm_map_test *test, void *context,
                          struct problem *problem)
{
    char data[PATH_MAX];
    char name[RM_MAP_NAME_SIZE];
    json_t *list = rm_find_data(data, folder, problem)
                       ? rm_read_data_file(data, RM_MAP_LIST_FILE, problem)
                       : NULL;
    json_t *files = list ? json_pack("{s:o}", RM_MAP_LIST_FILE, list) : NULL;

    for (int32_t id = 1; (size_t)id < json_array_size(list) && id <= RM_ID_LIMIT; id++) {
        if (!json_is_object(json_array_get(list, (size_t)id)))
            continue;
        json_t *digest = read_map(data, rm_map_file(id, name), test, context);

        if (digest)
            json_object_set_new(files, name, digest);
        else
            json_array_set_new(list, (size_t)id, json_null());
    }
    return files;
}

json_t *rm_read_maps(const char *folder, struct problem *problem)
{
    return rm_read_some_maps(folder, NULL, NULL, problem);
}
