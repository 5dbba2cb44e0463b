#include "proto/study/edits.h"

#include "proto/codec.h"
#include "proto/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { SUGGESTIONS = 3, NAME_ROOM = 128 };

/* Past any list's end unless the key is a plain number. */
static size_t index_of(const char *key)
{
    return *key && !key[strspn(key, "0123456789")] ? strtoul(key, NULL, 10) : SIZE_MAX;
}

json_t *place_get(const struct place *place)
{
    if (json_is_array(place->parent))
        return json_array_get(place->parent, index_of(place->key));
    return json_object_get(place->parent, place->key);
}

void place_put(const struct place *place, json_t *value)
{
    if (json_is_array(place->parent))
        json_array_set_new(place->parent, index_of(place->key), value);
    else if (value)
        json_object_set_new(place->parent, place->key, value);
    else
        json_object_del(place->parent, place->key);
}

/* Copies the part of a path up to the next dot. Returns what follows the dot, or NULL. */
static const char *take_step(const char *path, char step[EDIT_PATH_SIZE])
{
    size_t length = strcspn(path, ".");

    snprintf(step, EDIT_PATH_SIZE, "%.*s", (int)length, path);
    return path[length] ? path + length + 1 : NULL;
}

/* Follows a path for as long as it leads somewhere. True if only its last step is left. */
static bool walk(json_t *from, const char *path, bool adding, struct place *place)
{
    *place = (struct place){ .parent = from };
    while ((path = take_step(path, place->key))) {
        if (adding && json_is_object(place->parent) && !place_get(place))
            place_put(place, json_object());
        if (!place_get(place))
            return false;
        place->parent = place_get(place);
    }
    return true;
}

static bool has_path(json_t *from, const char *path)
{
    struct place place;

    return walk(from, path, false, &place) && place_get(&place);
}

/* Fails with the keys of the place's parent, and the `aliases` of a table, that are nearest. */
static bool fail_at(const struct node *edit, const struct place *place, const struct alias *aliases,
                    int32_t table)
{
    const char *names[NAME_ROOM];
    size_t nearest[SUGGESTIONS];
    size_t count = 0;
    struct writer list = { 0 };

    if (json_is_array(place->parent))
        return node_fail(edit, PROBLEM_INVALID,
                         "there is no entry \"%s\" in that list of %zu, which counts from 0",
                         place->key, json_array_size(place->parent));
    if (!json_is_object(place->parent))
        return node_fail(edit, PROBLEM_INVALID, "the path should end before \"%s\"", place->key);
    for (; aliases && aliases->name && count < NAME_ROOM; aliases++) {
        if ((int32_t)aliases->table == table)
            names[count++] = aliases->name;
    }
    for (void *at = json_object_iter(place->parent); at && count < NAME_ROOM;
         at = json_object_iter_next(place->parent, at))
        names[count++] = json_object_iter_key(at);
    count = spelling_nearest(place->key, names, count, nearest, SUGGESTIONS);
    for (size_t i = 0; i < count; i++) {
        if (i)
            write_raw(&list, ", ", 2);
        write_text(&list, names[nearest[i]]);
    }
    node_fail(edit, PROBLEM_UNKNOWN_FIELD, "there is no field \"%s\"%s%s", place->key,
              count ? "; the nearest are " : "", writer_text(&list));
    free(list.bytes);
    return false;
}

int32_t row_named(const struct table *table, const char *text)
{
    struct node trial = node_root(NULL, NULL, &(struct problem){ 0 });

    return read_row_text(&trial, text, table);
}

/* TABLE_NONE if the game has no table with that label. */
static int32_t table_named(const struct fray_game *game, const char *label)
{
    for (int32_t table = TABLE_HEROES; table < TABLE_LIMIT; table++) {
        if (game->tables[table].label && strcasecmp(game->tables[table].label, label) == 0)
            return table;
    }
    return TABLE_NONE;
}

/* A name may hold dots itself, so the row is the shortest start of the path that names one. */
static int32_t take_row(const struct node *edit, const struct table *table, const char **path)
{
    char name[EDIT_PATH_SIZE];

    for (const char *dot = strchr(*path, '.'); dot; dot = strchr(dot + 1, '.')) {
        snprintf(name, sizeof name, "%.*s", (int)(dot - *path), *path);
        int32_t id = row_named(table, name);

        if (id >= 0) {
            *path = dot + 1;
            return id;
        }
    }
    take_step(*path, name);
    if (read_row_text(edit, name, table) >= 0)
        node_fail(edit, PROBLEM_INVALID, "name a field too, as in %s.FIELD", edit->key);
    return -1;
}

struct row row_of_path(const struct fray_game *game, const char *path)
{
    struct node trial = node_root(NULL, NULL, &(struct problem){ 0 });
    char first[EDIT_PATH_SIZE];
    const char *rest = take_step(path, first);
    int32_t table = rest ? table_named(game, first) : TABLE_NONE;

    trial.key = path;
    return (struct row){ table, table ? take_row(&trial, &game->tables[table], &rest) : 0 };
}

static const char *alias_path(const struct alias *aliases, int32_t table, const char *name)
{
    for (; aliases && aliases->name; aliases++) {
        if ((int32_t)aliases->table == table && strcasecmp(aliases->name, name) == 0)
            return aliases->path;
    }
    return NULL;
}

/* A field that a row leaves at its default is told from a typo by another row having it. */
static bool is_used_in_table(const struct fray_game *game, json_t *files, int32_t table,
                             const char *path)
{
    for (struct row row = { table, 0 }; row.id < game->tables[table].count; row.id++) {
        if (game_name(game, row) && has_path(codec_of(game)->find_row(game, files, row), path))
            return true;
    }
    return false;
}

static bool place_in_tags(const struct codec *codec, json_t *row, const char *path,
                          struct place *place)
{
    *place = (struct place){ .parent = row };
    place->tag = take_step(path, place->key);
    return place->tag && codec->tag_field && strcmp(place->key, codec->tag_field) == 0 &&
           json_is_string(place_get(place));
}

static bool place_in_row(const struct fray_game *game, json_t *files, int32_t table,
                         const char *path, const struct node *edit, struct place *place)
{
    const struct codec *codec = codec_of(game);
    struct row row = { table, take_row(edit, &game->tables[table], &path) };
    json_t *json = row.id < 0 ? NULL : codec->find_row(game, files, row);
    const char *alias = alias_path(codec->aliases, table, path);

    if (!json)
        return node_fail(edit, PROBLEM_UNSUPPORTED, "that row is not in the game's files");
    if (place_in_tags(codec, json, path, place))
        return true;
    if (walk(json, alias ? alias : path, false, place)) {
        if (place_get(place))
            return true;
        if (json_is_object(place->parent) && (alias || is_used_in_table(game, files, table, path)))
            return true;
    }
    return fail_at(edit, place, place->parent == json ? codec->aliases : NULL, table);
}

/* The stem is in any case, and has no ending. */
static json_t *find_file(json_t *files, const char *stem)
{
    EACH_JSON_MEMBER(name, content, files) {
        if (strcspn(name, ".") == strlen(stem) && strncasecmp(name, stem, strlen(stem)) == 0)
            return content;
    }
    return NULL;
}

static bool fail_at_start(const struct fray_game *game, const struct node *edit, const char *first)
{
    struct writer list = { 0 };

    for (int i = 0; i < TABLE_LIMIT; i++) {
        if (game->tables[i].label)
            write_format(&list, "%s, ", game->tables[i].label);
    }
    node_fail(edit, PROBLEM_INVALID,
              "\"%s\" is not a path such as TABLE.ROW.FIELD, FILE.FIELD, setup.FIELD or level; "
              "the tables are %.*s",
              first, (int)list.size - 2, writer_text(&list));
    free(list.bytes);
    return false;
}

static bool is_short(const struct node *edit)
{
    return strlen(edit->key) < EDIT_PATH_SIZE ||
           node_fail(edit, PROBLEM_TOO_LARGE, "a path may have %d bytes", EDIT_PATH_SIZE - 1);
}

static bool place_at_file(json_t *files, const char *name, struct place *place)
{
    *place = (struct place){ .parent = files };
    snprintf(place->key, sizeof place->key, "%s", name);
    return true;
}

bool place_in_game(const struct fray_game *game, json_t *files, const struct node *edit,
                   struct place *place)
{
    char first[EDIT_PATH_SIZE];
    const char *rest = take_step(edit->key, first);

    if (!is_short(edit))
        return false;
    if (json_object_get(files, edit->key) || (rest && strcmp(rest, "json") == 0))
        return place_at_file(files, edit->key, place);
    if (rest && table_named(game, first))
        return place_in_row(game, files, table_named(game, first), rest, edit, place);
    json_t *file = rest ? find_file(files, first) : NULL;

    if (!file)
        return fail_at_start(game, edit, edit->key);
    return (walk(file, rest, false, place) && place_get(place)) || fail_at(edit, place, NULL, 0);
}

/* A bag may know the row by its id and the path by its name, and must not get it twice. */
static bool place_in_bag(json_t *bag, const struct table *table, const char *name,
                         const struct node *edit, struct place *place)
{
    int32_t id = read_row_text(edit, name, table);

    EACH_JSON_MEMBER(key, count, bag) {
        if (row_named(table, key) == id)
            name = key;
    }
    place->parent = bag;
    snprintf(place->key, sizeof place->key, "%s", name);
    return id >= 0;
}

/* The member of a set-up's party that a path starts with, by name. Moves past the name. */
static json_t *take_member(const struct fray_game *game, json_t *party, const char **path,
                           const struct node *edit)
{
    const struct table *heroes = &game->tables[TABLE_HEROES];
    int32_t id = take_row(edit, heroes, path);

    EACH_JSON_ITEM(i, member, party) {
        struct node trial = node_root(member, NULL, &(struct problem){ 0 });

        if (id >= 0 && read_row(MEMBER(&trial, codec_of(game)->member_field), heroes) == id)
            return member;
    }
    node_fail(edit, PROBLEM_INVALID, "the set-up does not list that member");
    return NULL;
}

bool place_in_setup(const struct fray_game *game, json_t *setup, const char *path,
                    const struct node *edit, struct place *place)
{
    char first[EDIT_PATH_SIZE];
    const char *rest = take_step(path, first);
    int32_t table = table_named(game, first);

    if (!is_short(edit))
        return false;
    if (rest && table && json_is_object(json_object_get(setup, first)))
        return place_in_bag(json_object_get(setup, first), &game->tables[table], rest, edit, place);
    if (rest && codec_of(game)->member_field && strcmp(first, "party") == 0 &&
        !isdigit((unsigned char)*rest)) {
        setup = take_member(game, json_object_get(setup, first), &rest, edit);
        path = rest;
    }
    if (walk(setup, path, true, place) && (place_get(place) || json_is_object(place->parent)))
        return true;
    return fail_at(edit, place, NULL, 0);
}

static const char *type_name(const json_t *json)
{
    if (json_is_number(json))
        return "a number";
    if (json_is_boolean(json))
        return "true or false";
    if (json_is_string(json))
        return "text";
    return json_is_array(json) ? "a list" : "an object";
}

json_t *edit_value(const struct fray_game *game, const struct node *edit, const struct place *place)
{
    json_t *old = place_get(place);

    if (!edit->json) {
        node_fail(edit, PROBLEM_MISSING_FIELD, "the new value is missing");
        return NULL;
    }
    if (place->tag)
        return codec_of(game)->set_tag(json_string_value(old), place->tag, edit);
    /* A formula may be a plain number. */
    if (json_is_string(old) && json_is_number(edit->json))
        return json_sprintf("%.15g", json_number_value(edit->json));
    if (!old || json_is_null(old) || strcmp(type_name(old), type_name(edit->json)) == 0)
        return json_deep_copy(edit->json);
    char *given = json_dumps(edit->json, JSON_ENCODE_ANY);

    node_fail(edit, PROBLEM_WRONG_TYPE, "the game has %s there, so the new value cannot be %.60s",
              type_name(old), given);
    free(given);
    return NULL;
}
