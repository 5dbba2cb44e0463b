#include "proto/study/outfit.h"

#include "core/units.h"
#include "proto/codec.h"

#include <string.h>

static json_t *list_members(const struct scenario *scenario, const struct fray_battle *start)
{
    const struct codec *codec = codec_of(scenario->game);
    json_t *names = json_object_get(scenario->description, "party");
    json_t *members = json_array();
    struct unit unit;

    for (int place = 0; unit_at(start, SIDE_PARTY, place, &unit); place++)
        json_array_append_new(
            members,
            json_pack("{s:O, s:o*, s:o*}", "name", json_array_get(names, (size_t)place), "level",
                      scenario->game->max_level ? json_integer(unit.level) : NULL, "equipment",
                      codec->list_equipment ? codec->list_equipment(scenario->setup, place)
                                            : NULL));
    return members;
}

static json_t *list_bag(const struct fray_battle *start)
{
    const struct table *items = &start->game->tables[TABLE_ITEMS];
    json_t *bag = json_array();

    for (int32_t id = 0; id < items->count; id++) {
        double count = items->names[id] ? start->game->rules->stock(start, id) : 0;

        if (count > 0)
            json_array_append_new(
                bag, json_pack("{s:s, s:I}", "name", items->names[id], "count", (json_int_t)count));
    }
    return bag;
}

void describe_outfit(const struct scenario *scenario, const struct fray_battle *start)
{
    json_object_set_new(scenario->description, "members", list_members(scenario, start));
    if (start->game->rules->stock)
        json_object_set_new(scenario->description, "bag", list_bag(start));
}

void hide_varied_outfit(json_t *description, const char *path)
{
    for (const char *const *start = WORDS("level", "party", "save", "setup.", "actors.", "hero");
         *start; start++) {
        if (strncmp(path, *start, strlen(*start)) == 0)
            json_object_del(description, "members");
    }
    if (strncmp(path, "setup.items", strlen("setup.items")) == 0 || strcmp(path, "save") == 0)
        json_object_del(description, "bag");
}
