#include "proto/study/staging.h"

#include "proto/lookup.h"

#include <stdlib.h>
#include <string.h>

#define SAVED_FIELDS "party", "absent", "saved", "items", "weapons", "armors", "gold", "counts"

enum { REGION_LIMIT = 255 };

/* A save is slow to read, and a study opens the same set-up many times. Takes it over. */
static json_t *expand(struct scenario_base *base, json_t *setup, const struct node *blamed)
{
    struct problem problem = { 0 };

    if (!json_equal(setup, base->named)) {
        json_decref(base->named);
        json_decref(base->expanded);
        base->named = json_incref(setup);
        base->expanded = json_deep_copy(setup);
        story_expand_setup(base->story,
                           (struct node[]){ node_root(base->expanded, NULL, &problem) });
    }
    if (*problem.file)
        problem_raise_at(blamed->problem, problem.kind, problem.file, problem.pointer,
                         problem.detail);
    else if (problem.kind)
        node_fail(blamed, problem.kind, "%s", problem.detail);
    json_decref(setup);
    return json_deep_copy(base->expanded);
}

static int32_t troop_of(const struct story *story, const struct node *troop)
{
    return troop->json && story->codec ? read_row(troop, &story->game->tables[TABLE_TROOPS]) : -1;
}

json_t *stage_setup(struct scenario_base *base, const struct node *given, const struct node *save,
                    const struct node *party, const struct node *troop)
{
    json_t *setup = given->json ? json_deep_copy(given->json) : json_object();
    int32_t id = troop_of(base->story, troop);

    for (const char *const *field = WORDS(SAVED_FIELDS); save->json && *field; field++)
        json_object_del(setup, *field);
    json_object_set(setup, "save", save->json);
    json_object_set_new(setup, "party", json_deep_copy(party->json));
    if (id >= 0 && !strcmp(text_at(setup, "party"), "story"))
        json_object_set_new(setup, "troop", json_integer(id));
    if (setup_names_party(setup)) {
        /* With both, a list of members is read first, and is the likelier to be wrong. */
        setup = expand(base, setup, party->json ? party : save->json ? save : given);
    }
    struct node staged = *party;

    staged.json = setup;
    if (node_ok(given))
        story_require_party(base->story, &staged);
    if (id >= 0 && node_ok(given))
        story_add_terms(setup, story_staging(base->story, id));
    return setup;
}

static json_t *last_setup(struct story *story)
{
    json_t *fights = story_fights(story, &(struct problem){ 0 });

    return value_at(json_array_get(fights, json_array_size(fights) - 1), "setup");
}

bool takes_story_party(struct story *story, const struct node *request)
{
    return !MEMBER(request, "setup")->json && !MEMBER(request, "save")->json &&
           !MEMBER(request, "party")->json && last_setup(story);
}

json_t *story_party(struct story *story, const struct node *request, int32_t troop)
{
    if (!takes_story_party(story, request))
        return NULL;
    json_t *own = story_setup_for(story, troop);
    json_t *setup = json_copy(own ? own : last_setup(story));

    for (const char *const *term = WORDS("troop", "can_escape", "can_lose", "advantage"); *term;
         term++)
        json_object_del(setup, *term);
    return setup;
}

void describe_staging(json_t *description, struct story *story, const struct node *troop,
                      json_t *setup)
{
    int32_t id = troop_of(story, troop);

    json_object_set(description, "save", value_at(setup, "saved.name"));
    if (value_at(setup, "saved.left_out.0"))
        json_object_set(description, "left_out", value_at(setup, "saved.left_out"));
    if (id >= 0)
        json_object_set(description, "story", story_staging(story, id));
}

/* The outline's entry for the map that a field names, or NULL. */
static json_t *read_map(struct story *story, const struct node *name)
{
    json_t *maps = value_at(story_outline(story, name->problem), "maps");
    struct table table = {
        "maps",
        .count = (int32_t)number_at(json_array_get(maps, json_array_size(maps) - 1), "id") + 1
    };
    json_t *found = NULL;

    table.names = memory_new((size_t)table.count, sizeof *table.names);
    EACH_JSON_ITEM(index, map, maps)
        table.names[(size_t)number_at(map, "id")] = text_at(map, "name");
    int32_t id = maps ? read_row(name, &table) : -1;

    EACH_JSON_ITEM(index, map, maps)
        found = number_at(map, "id") == id ? map : found;
    free((void *)table.names);
    return found;
}

static bool has_region(json_t *zone, int region)
{
    json_t *regions = value_at(zone, "regions");

    for (size_t i = 0; i < json_array_size(regions); i++) {
        if (json_integer_value(json_array_get(regions, i)) == region)
            return true;
    }
    return false;
}

/* Those of one region, or of all for -1. */
static json_t *list_encounters(json_t *map, int region)
{
    json_t *encounters = json_array();

    EACH_JSON_ITEM(index, zone, value_at(map, "zones")) {
        json_t *list = region < 0 || has_region(zone, region) ? value_at(zone, "encounters") : NULL;

        for (size_t i = 0; i < json_array_size(list); i++) {
            json_t *entry = json_pick(json_array_get(list, i), WORDS("troop", "weight"));

            json_object_set(entry, "regions", value_at(zone, "regions"));
            json_array_append_new(encounters, entry);
        }
    }
    return encounters;
}

void stage_map(struct story *story, const struct node *request)
{
    struct node name = node_member(request, "map");
    struct node region = node_member(request, "region");

    if (region.json && !name.json)
        node_fail(&region, PROBLEM_INVALID, "a region needs its map");
    if (name.json && (MEMBER(request, "troops")->json || MEMBER(request, "encounters")->json))
        node_fail(&name, PROBLEM_INVALID, "give either a map or troops, not both");
    json_t *map = name.json && node_ok(request) ? read_map(story, &name) : NULL;

    if (!map)
        return;
    json_t *encounters = list_encounters(map, read_int_or(&region, 0, REGION_LIMIT, -1));

    if (value_at(map, "error"))
        node_fail(&name, PROBLEM_BAD_GAME, "the map cannot be read: %s", text_at(map, "error"));
    else if (!json_array_size(encounters))
        node_fail(region.json ? &region : &name, PROBLEM_INVALID,
                  "this %s has no random encounters", region.json ? "region of the map" : "map");
    json_object_del(request->json, "map");
    json_object_del(request->json, "region");
    json_object_update_missing_new(request->json, json_pack("{s:o, s:O}", "encounters", encounters,
                                                            "steps", value_at(map, "steps")));
}
