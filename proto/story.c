#include "proto/story.h"

#include "proto/codec.h"
#include "proto/lookup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct story *story_new(const struct fray_game *game, json_t *source, const char *folder)
{
    struct story *story = memory_new(1, sizeof *story);

    story->game = game;
    story->codec = codec_of(game)->story;
    story->source = source;
    story->files = json_object_get(source, "files");
    story->folder = folder ? memory_copy(folder, strlen(folder) + 1) : NULL;
    return story_hold(story);
}

struct story *story_hold(struct story *story)
{
    story->holds++;
    return story;
}

void story_release(struct story *story)
{
    if (!story || --story->holds)
        return;
    json_decref(story->maps);
    json_decref(story->outline);
    json_decref(story->first_staging);
    json_decref(story->stagings);
    json_decref(story->route);
    json_decref(story->fights);
    free(story->folder);
    free(story);
}

typedef json_t *maker(struct story *story, struct problem *problem);

/* Takes over what was made. If two threads race to make it, the loser's is thrown away. */
static json_t *keep_first(_Atomic(json_t *) *kept, json_t *made)
{
    json_t *first = NULL;

    if (atomic_compare_exchange_strong(kept, &first, made))
        return made;
    json_decref(made);
    return first;
}

static json_t *once(struct story *story, _Atomic(json_t *) *kept, maker *make,
                    struct problem *problem)
{
    return *kept ? *kept : keep_first(kept, make(story, problem));
}

static json_t *read_maps(struct story *story, struct problem *problem)
{
    if (story->codec)
        return story->folder ? story->codec->read_maps(story->folder, problem)
                             : json_incref(story->files);
    problem_raise(problem, PROBLEM_NOT_FOUND, "games of the %s ruleset have no maps",
                  story->game->rules->name);
    return NULL;
}

static json_t *make_outline(struct story *story, struct problem *problem)
{
    json_t *maps = once(story, &story->maps, read_maps, problem);

    return maps ? story->codec->outline(story->game, story->files, maps, problem) : NULL;
}

json_t *story_outline(struct story *story, struct problem *problem)
{
    return once(story, &story->outline, make_outline, problem);
}

/* A new reference; NULL without a problem if there is none. */
static json_t *read_own_route(const struct story *story, struct problem *problem)
{
    char home[PATH_MAX];
    char path[PATH_MAX];
    json_t *route = json_incref(json_object_get(story->files, ROUTE_FILE));

    if (story->folder && story->codec) {
        story->codec->find_home(home, story->folder);
        if (file_exists(home, ROUTE_FILE))
            route =
                file_read_json(path_join(path, home, ROUTE_FILE), JSON_REJECT_DUPLICATES, problem);
    }
    if (!route_is_draft(route))
        return route;
    json_decref(route);
    return NULL;
}

/* A draft that nobody has edited is made again, so that it follows the maps. */
static json_t *make_route(struct story *story, struct problem *problem)
{
    struct problem own = { 0 };
    json_t *route = read_own_route(story, &own);
    json_t *maps = route || own.kind ? NULL : once(story, &story->maps, read_maps, &own);
    json_t *steps = maps ? story->codec->draft_route(story->game, story->files, maps, &own) : NULL;

    if (own.kind)
        problem_raise_at(problem, own.kind, own.file, own.pointer, own.detail);
    return steps ? route_of_draft(steps) : route;
}

json_t *story_route(struct story *story, struct problem *problem)
{
    return once(story, &story->route, make_route, problem);
}

static void add_first_fights(json_t *fights, bool *listed, json_t *stop, json_t *setup)
{
    json_t *encounter = NULL;
    size_t index = 0;

    json_array_foreach(json_object_get(stop, "encounters"), index, encounter) {
        json_t *troop = json_object_get(encounter, "troop");

        if (listed[json_integer_value(troop)])
            continue;
        json_t *fight = json_pack("{s:O, s:O, s:o}", "troop", troop, "name",
                                  json_object_get(encounter, "name"), "setup", json_copy(setup));

        listed[json_integer_value(troop)] = true;
        json_object_set(json_object_get(fight, "setup"), "troop", troop);
        for (const char *const *key = WORDS("map", "place", "how", "optional", "can_lose", "level");
             *key; key++)
            json_object_set(fight, *key, json_object_get(stop, *key));
        json_array_append_new(fights, fight);
    }
    json_decref(setup);
}

static json_t *make_fights(struct story *story, struct problem *problem)
{
    struct problem own = { 0 };
    struct node route = node_root(story_route(story, problem), ROUTE_FILE, &own);

    if (!route.json)
        return NULL;
    const struct traveller_codec *codec = story->codec->travellers;
    struct node steps = route_steps(&route);
    struct traveller *traveller = codec->begin(story->game, &steps, true);
    bool *listed = memory_new((size_t)story->game->tables[TABLE_TROOPS].count, sizeof *listed);
    json_t *fights = json_array();

    for (json_t *stop = NULL; (stop = codec->next(traveller)); json_decref(stop)) {
        add_first_fights(fights, listed, stop, codec->setup(traveller, 0, true));
        codec->pass(traveller, &(struct toll){ NAN, NAN, NAN, NAN, NULL });
    }
    codec->end(traveller);
    free(listed);
    if (!own.kind)
        return fights;
    problem_raise_at(problem, own.kind, own.file, own.pointer, own.detail);
    json_decref(fights);
    return NULL;
}

json_t *story_fights(struct story *story, struct problem *problem)
{
    return once(story, &story->fights, make_fights, problem);
}

json_t *story_setup_for(struct story *story, int32_t troop)
{
    json_t *fight = NULL;
    size_t index = 0;

    json_array_foreach(story_fights(story, &(struct problem){ 0 }), index, fight) {
        if (number_at(fight, "troop") == troop)
            return value_at(fight, "setup");
    }
    return NULL;
}

static bool is_text(json_t *object, const char *key, const char *text)
{
    return strcmp(text_at(object, key), text) == 0;
}

/* A random encounter outranks an event, and then a fight that must be won one that need not. */
static int rank_of(json_t *fight)
{
    return 2 * is_text(fight, "how", "encounter") + is_text(fight, "loss", "game_over");
}

/* By troop, with "" for those that are never fought. */
static json_t *stagings_of(json_t *outline)
{
    json_t *stagings = outline ? json_pack("{s:{s:b}}", "", "never_fought", true) : NULL;
    json_t *fight = NULL;
    size_t index = 0;

    json_array_foreach(json_object_get(outline, "fights"), index, fight) {
        const char *key = ID_KEY((int32_t)number_at(fight, "troop"));
        json_t *best = json_object_get(stagings, key);

        if (!best || rank_of(fight) > rank_of(best))
            json_object_set(stagings, key, fight);
    }
    return stagings;
}

static json_t *make_stagings(struct story *story, struct problem *problem)
{
    return stagings_of(story_outline(story, problem));
}

static json_t *staging_among(json_t *stagings, int32_t troop)
{
    json_t *staging = json_object_get(stagings, ID_KEY(troop));

    return staging ? staging : json_object_get(stagings, "");
}

/* An object with that troop's staging alone, or with nothing if it takes all the maps. */
static json_t *stage_alone(const struct story *story, int32_t troop)
{
    json_t *maps = story->codec->sift_maps(story->game, story->folder, troop);
    json_t *outline =
        maps ? story->codec->outline(story->game, story->files, maps, &(struct problem){ 0 })
             : NULL;
    json_t *stagings = stagings_of(outline);
    json_t *alone = json_pack("{s:O*}", ID_KEY(troop), staging_among(stagings, troop));

    json_decref(stagings);
    json_decref(outline);
    json_decref(maps);
    return alone;
}

/* Most commands are about one fight, and need not wait for all the maps. */
json_t *story_staging(struct story *story, int32_t troop)
{
    if (!story->codec)
        return NULL;
    if (story->folder && !story->maps && !story->first_staging)
        keep_first(&story->first_staging, stage_alone(story, troop));
    json_t *first = json_object_get(story->first_staging, ID_KEY(troop));

    return first ? first
                 : staging_among(
                       once(story, &story->stagings, make_stagings, &(struct problem){ 0 }), troop);
}

void story_add_terms(json_t *setup, json_t *staging)
{
    if (json_object_get(staging, "how"))
        json_object_update_missing_new(
            setup,
            json_pack("{s:O, s:b, s:s}", "can_escape", json_object_get(staging, "can_escape"),
                      "can_lose", !is_text(staging, "loss", "game_over"), "advantage",
                      is_text(staging, "how", "encounter") ? "roll" : "none"));
}

static json_t *pack_saves(const struct story *story)
{
    json_t *saves = story->codec->list_saves(story->folder);
    json_t *save = NULL;
    size_t index = 0;

    json_array_foreach(saves, index, save) {
        struct problem problem = { 0 };
        json_t *opened =
            story_open_save(story, json_string_value(json_object_get(save, "path")), &problem);

        json_object_update_missing_new(save, opened ? opened
                                                    : json_pack("{s:s}", "error", problem.detail));
        json_object_del(save, "path");
    }
    return saves;
}

bool story_pack(struct story *story, json_t *files, struct problem *problem)
{
    if (!story->codec || !story->folder)
        return true;
    json_t *saves = pack_saves(story);

    json_object_update(files, once(story, &story->maps, read_maps, &(struct problem){ 0 }));
    json_object_set_new(files, ROUTE_FILE, read_own_route(story, problem));
    if (json_array_size(saves))
        json_object_set(files, "saves", saves);
    json_decref(saves);
    return !problem->kind;
}
