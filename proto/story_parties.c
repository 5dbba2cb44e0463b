/* The parties that a set-up can name: a save's, the editor's test party, the story's, or a list. */
#include "core/ruleset.h"
#include "proto/lookup.h"
#include "proto/story.h"
#include "proto/writer.h"

#include <stdio.h>
#include <stdlib.h>

enum { LISTED_LIMIT = 6, NAME_SIZE = 256 };

#define BLANKS " \t"

static const char *text_or_null(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_t *story_unpack_save(const struct story *story, const char *bytes, size_t size,
                          const char *name, struct problem *problem)
{
    if (story->codec)
        return story->codec->open_save(bytes, size, name, problem);
    problem_raise(problem, PROBLEM_UNSUPPORTED, "games of the %s ruleset have no saves",
                  story->game->rules->name);
    return NULL;
}

json_t *story_open_save(const struct story *story, const char *path, struct problem *problem)
{
    size_t size = 0;
    char *bytes = file_read(path, &size, problem);
    json_t *save = bytes ? story_unpack_save(story, bytes, size, path, problem) : NULL;

    free(bytes);
    return save;
}

static json_t *list_saves(const struct story *story)
{
    json_t *packed = json_object_get(story->files, "saves");

    if (story->codec && story->folder)
        return story->codec->list_saves(story->folder);
    return story->codec && json_is_array(packed) ? json_incref(packed) : json_array();
}

/* {"name", "contents"} of an entry of that list. Only a folder's own list may name a path. */
static json_t *open_entry(const struct story *story, json_t *entry, struct problem *problem)
{
    struct problem own = { 0 };
    json_t *save = story->folder
                       ? story_open_save(story, text_or_null(entry, "path"), &own)
                       : json_pack("{s:O}", "contents", json_object_get(entry, "contents"));

    json_object_set(save, "name", json_object_get(entry, "name"));
    if (!save)
        problem_raise_at(problem, PROBLEM_MALFORMED, text_or_null(entry, "name"), "",
                         text_or_null(entry, "error") ? text_or_null(entry, "error") : own.detail);
    return save;
}

/* Of saves of the same date, as when the game's index is lost, the one in the highest slot. */
static json_t *latest_of(json_t *saves)
{
    json_t *latest = NULL;

    EACH_JSON_ITEM(index, save, saves)
        latest = number_at(save, "time") >= number_at(latest, "time") ? save : latest;
    return latest;
}

static json_t *list_members(const struct story *story, json_t *setup)
{
    json_t *members = json_array();

    EACH_JSON_ITEM(index, member, json_object_get(setup, "party")) {
        struct row row = { TABLE_HEROES, (int32_t)number_at(member, "actor") };
        const char *name = text_or_null(member, "name");

        json_array_append_new(members, json_pack("{s:i, s:s, s:O}", "actor", row.id, "name",
                                                 name ? name : game_name(story->game, row), "level",
                                                 json_object_get(member, "level")));
    }
    return members;
}

static json_t *describe_save(const struct story *story, json_t *entry, bool is_latest)
{
    struct problem problem = { 0 };
    json_t *opened = open_entry(story, entry, &problem);
    json_t *read =
        opened ? story->codec->read_save(story->game, story->files, opened, &problem) : NULL;
    json_t *save = json_pack("{s:O?, s:O?, s:b}", "slot", json_object_get(entry, "slot"), "name",
                             json_object_get(entry, "name"), "latest", is_latest);

    if (read)
        json_object_set_new(save, "party", list_members(story, json_object_get(read, "setup")));
    json_object_update_new(save, read ? read : json_pack("{s:s}", "error", problem.detail));
    json_decref(opened);
    return save;
}

json_t *story_saves(struct story *story)
{
    json_t *entries = list_saves(story);
    json_t *latest = latest_of(entries);
    json_t *saves = json_array();

    EACH_JSON_ITEM(index, entry, entries)
        json_array_append_new(saves, describe_save(story, entry, entry == latest));
    json_decref(entries);
    return saves;
}

/* Takes over the set-up. */
static json_t *members_of(const struct story *story, json_t *setup)
{
    json_t *members = list_members(story, setup);

    json_decref(setup);
    return members;
}

static json_t *list_actors(const struct story *story)
{
    const struct table *heroes = &story->game->tables[TABLE_HEROES];
    json_t *actors = json_array();

    for (int32_t id = 0; story->codec && id < heroes->count; id++) {
        if (heroes->names[id] && *heroes->names[id])
            json_array_append_new(actors,
                                  json_pack("{s:i, s:s}", "actor", id, "name", heroes->names[id]));
    }
    return actors;
}

static json_t *name_of_map(struct story *story, json_t *id)
{
    EACH_JSON_ITEM(index, map,
                   json_object_get(story_outline(story, &(struct problem){ 0 }), "maps")) {
        if (json_equal(json_object_get(map, "id"), id))
            return json_object_get(map, "name");
    }
    return NULL;
}

json_t *story_parties(struct story *story)
{
    json_t *saves = story_saves(story);

    EACH_JSON_ITEM(index, save, saves) {
        json_t *setup = json_object_get(save, "setup");

        if (setup)
            json_object_update_new(save, json_pack("{s:O*, s:I}", "place",
                                                   name_of_map(story, json_object_get(save, "map")),
                                                   "gold", (json_int_t)number_at(setup, "gold")));
        json_object_del(save, "setup");
        json_object_del(save, "done");
    }
    return json_pack(
        "{s:o, s:o, s:o, s:o}", "saves", saves, "test",
        members_of(story,
                   story->codec ? story->codec->test_party(story->game, story->files) : NULL),
        "start", members_of(story, story->codec ? story->codec->starting_party(story->game) : NULL),
        "actors", list_actors(story));
}

/* The first few values of a key, for a message; takes over the list. */
static const char *list_text(struct writer *out, json_t *list, const char *key)
{
    out->size = 0;
    EACH_JSON_ITEM(index, entry, list) {
        const char *comma = index ? ", " : "";

        if (index < LISTED_LIMIT && text_or_null(entry, key))
            write_format(out, "%s%.24s", comma, text_or_null(entry, key));
        else if (index < LISTED_LIMIT)
            write_format(out, "%s%.0f", comma, number_at(entry, key));
        else if (index == LISTED_LIMIT)
            write_format(out, " and %zu more", json_array_size(list) - index);
    }
    json_decref(list);
    return out->size ? writer_text(out) : "none";
}

static json_t *find_save(const struct story *story, const struct node *choice)
{
    if (json_is_object(choice->json))
        return read_object(choice, WORDS("name", "contents")) &&
                       *read_text(MEMBER(choice, "contents"))
                   ? json_incref(choice->json)
                   : NULL;
    bool wants_latest = json_is_string(choice->json) && !read_word(choice, WORDS("latest"));
    int slot = wants_latest ? -1 : read_int(choice, 0, INT32_MAX);
    json_t *entries = list_saves(story);
    json_t *found = wants_latest ? latest_of(entries) : NULL;
    struct writer slots = { 0 };

    for (size_t i = 0; i < json_array_size(entries); i++)
        found = number_at(json_array_get(entries, i), "slot") == slot ? json_array_get(entries, i)
                                                                      : found;
    json_t *save = found && node_ok(choice) ? open_entry(story, found, choice->problem) : NULL;

    if (!found)
        node_fail(choice, PROBLEM_NOT_FOUND,
                  "the game's save folder has no such save; its slots: %s",
                  list_text(&slots, json_incref(entries), "slot"));
    json_decref(entries);
    free(slots.bytes);
    return save;
}

/* The members that a set-up lists come as the save has them, and the save's others stay behind. */
static void pick_members(const struct story *story, const struct node *party, json_t *saved)
{
    json_t *others = json_copy(json_object_get(saved, "party"));

    json_array_extend(others, json_object_get(saved, "absent"));
    EACH_ITEM(member, party) {
        int32_t id = read_row(MEMBER(&member, "actor"), &story->game->tables[TABLE_HEROES]);

        for (size_t i = json_array_size(others); i--;) {
            if (number_at(json_array_get(others, i), "actor") != id)
                continue;
            json_object_set_new(member.json, "actor", json_integer(id));
            json_object_update_missing(member.json, json_array_get(others, i));
            json_array_remove(others, i);
        }
    }
    json_object_set_new(saved, "absent", others);
}

/* A back end that runs the game's scripts loads the "saved" contents, and then what differs. */
static void expand_save(const struct story *story, const struct node *setup)
{
    json_t *save = find_save(story, MEMBER(setup, "save"));
    json_t *read =
        save ? story->codec->read_save(story->game, story->files, save, setup->problem) : NULL;
    json_t *fields = json_deep_copy(json_object_get(read, "setup"));

    if (fields) {
        if (MEMBER(setup, "party")->json)
            pick_members(story, MEMBER(setup, "party"), fields);
        json_object_update_missing(setup->json, fields);
        json_object_set_new(
            setup->json, "saved",
            json_pack("{s:O*, s:O, s:O, s:O}", "name", json_object_get(save, "name"), "left_out",
                      json_object_get(read, "left_out"), "contents",
                      json_object_get(save, "contents"), "setup", json_object_get(read, "setup")));
        json_object_del(setup->json, "save");
    } else {
        node_fail(MEMBER(setup, "save"), PROBLEM_INVALID, "the save is empty");
    }
    json_decref(fields);
    json_decref(read);
    json_decref(save);
}

/* "Harold:12" */
static json_t *read_member(const struct story *story, const struct node *party, const char *text,
                           size_t length)
{
    char name[NAME_SIZE];

    snprintf(name, sizeof name, "%.*s", (int)length, text);
    char *colon = strrchr(name, ':');
    char *end = NULL;
    long level = colon ? strtol(colon + 1, &end, 10) : 0;
    bool has_level = colon && end > colon + 1 && !end[strspn(end, BLANKS)];

    for (length = has_level ? (size_t)(colon - name) : strlen(name);
         length && strchr(BLANKS, name[length - 1]);)
        length--;
    name[length] = '\0';
    return json_pack("{s:i, s:o*}", "actor",
                     read_row_text(party, name, &story->game->tables[TABLE_HEROES]), "level",
                     has_level ? json_integer(level) : NULL);
}

static json_t *read_members(const struct story *story, const struct node *party)
{
    json_t *members = json_array();

    for (const char *at = read_text(party); node_ok(party) && *(at += strspn(at, "," BLANKS));
         at += strcspn(at, ","))
        json_array_append_new(members, read_member(story, party, at, strcspn(at, ",")));
    return json_pack("{s:o}", "party", members);
}

static json_t *party_of_story(struct story *story, const struct node *setup)
{
    int32_t troop = read_row(MEMBER(setup, "troop"), &story->game->tables[TABLE_TROOPS]);
    json_t *found = story_fights(story, setup->problem) ? story_setup_for(story, troop) : NULL;

    if (found)
        return json_deep_copy(found);
    node_fail(MEMBER(setup, "party"), PROBLEM_NOT_FOUND,
              "this troop is not on the route through the game, so name its party another way");
    return NULL;
}

static void expand_party(struct story *story, const struct node *setup)
{
    struct node party = node_member(setup, "party");
    const char *text = read_text(&party);
    json_t *fields = NULL;

    if (!strcmp(text, "story"))
        fields = party_of_story(story, setup);
    else if (!strcmp(text, "test"))
        fields = story->codec->test_party(story->game, story->files);
    else
        fields = strcmp(text, "start") ? read_members(story, &party)
                                       : story->codec->starting_party(story->game);
    if (!json_array_size(json_object_get(fields, "party")))
        node_fail(&party, PROBLEM_INVALID, "nobody is in that party");
    json_object_del(setup->json, "party");
    json_object_update_missing_new(setup->json, fields);
}

/* A study adds these by itself. With them, a single battle is the one that the study played. */
static void expand_terms(struct story *story, const struct node *setup)
{
    read_word(MEMBER(setup, "terms"), WORDS("story"));
    int32_t troop = read_row(MEMBER(setup, "troop"), &story->game->tables[TABLE_TROOPS]);

    json_object_del(setup->json, "terms");
    if (node_ok(setup))
        story_add_terms(setup->json, story_staging(story, troop));
}

bool setup_names_party(json_t *setup)
{
    json_t *save = json_object_get(setup, "save");

    return (save && !json_is_null(save)) || text_or_null(setup, "party") ||
           text_or_null(setup, "terms");
}

bool story_expand_setup(struct story *story, const struct node *setup)
{
    const char *party = text_or_null(setup->json, "party");
    bool has_save = MEMBER(setup, "save")->json;

    if (!setup_names_party(setup->json))
        return true;
    if (!story->codec)
        return node_fail(MEMBER(setup, has_save ? "save"
                                       : party  ? "party"
                                                : "terms"),
                         PROBLEM_UNSUPPORTED, "in the %s ruleset a set-up must list who fights",
                         story->game->rules->name);
    if (has_save && party && !strcmp(party, "story"))
        return node_fail(MEMBER(setup, "party"), PROBLEM_INVALID,
                         "the story's party does not go with a save");
    if (party)
        expand_party(story, setup);
    if (has_save && node_ok(setup))
        expand_save(story, setup);
    if (MEMBER(setup, "terms")->json && node_ok(setup))
        expand_terms(story, setup);
    return node_ok(setup);
}

bool story_require_party(struct story *story, const struct node *setup)
{
    if (!story->codec || MEMBER(setup, "party")->json || MEMBER(setup, "party_id")->json)
        return true;
    json_t *start = members_of(story, story->codec->starting_party(story->game));
    struct writer texts[3] = { 0 };

    if (!json_array_size(start))
        node_fail(
            setup, PROBLEM_MISSING_FIELD,
            "the game starts with nobody in the party, so say who fights. --save SLOT takes a save "
            "(slots: %s), --party test the Battle Test party (%s), --party story those who have "
            "joined by then, and --party \"NAME:LEVEL, NAME\" any actors (%s)",
            list_text(&texts[0], list_saves(story), "slot"),
            list_text(&texts[1],
                      members_of(story, story->codec->test_party(story->game, story->files)),
                      "name"),
            list_text(&texts[2], list_actors(story), "name"));
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i].bytes);
    json_decref(start);
    return node_ok(setup);
}
