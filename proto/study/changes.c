#include "proto/study/changes.h"

#include "proto/balance_codec.h"
#include "proto/lookup.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A field with more edits than this, such as a class's curve, is told as one. */
enum { TOLD_EDITS = 4, SHOWN_LENGTH = 120 };

struct search {
    struct changes *changes;
    const struct codec *codec;
    bool has_scripts;
    struct row row;
    json_t *about;      /* What each entry says of the row. */
    const char *title;  /* What a sentence calls it. */
    struct writer path; /* Inside the row. */
};

static bool is_cosmetic(const struct search *search, const char *key)
{
    if (search->codec->tag_field && strcmp(key, search->codec->tag_field) == 0)
        return !search->has_scripts;
    for (const char *const *field = search->codec->balance->cosmetic_fields; *field; field++) {
        if (strcmp(key, *field) == 0)
            return true;
    }
    return false;
}

static const char *alias_of(const struct search *search, const char *path)
{
    for (const struct alias *alias = search->codec->aliases; alias && alias->name; alias++) {
        if ((int32_t)alias->table == search->row.table && strcmp(alias->path, path) == 0)
            return alias->name;
    }
    return path;
}

/* "dropItems.0.dataId" is "drop items 1 data id", since people count from 1. */
static void write_field(struct writer *text, const char *field)
{
    for (const char *at = field; *at; at++) {
        char *end = NULL;

        if (isdigit((unsigned char)*at) && at > field && at[-1] == '.') {
            write_format(text, "%lu", strtoul(at, &end, 10) + 1);
            at = end - 1;
        } else if (isupper((unsigned char)*at)) {
            write_format(text, " %c", tolower((unsigned char)*at));
        } else {
            write_raw(text, *at == '.' || *at == '_' ? " " : at, 1);
        }
    }
}

static bool is_short(json_t *json)
{
    return json && !json_is_array(json) && !json_is_object(json) &&
           json_string_length(json) <= SHOWN_LENGTH;
}

static void write_change(struct writer *text, json_t *old, json_t *new)
{
    if (is_short(old) && is_short(new)) {
        write_format(text, " went from ");
        write_json(text, old);
        write_format(text, " to ");
        write_json(text, new);
    } else if (!old || !new) {
        write_format(text, new ? " was added" : " was removed");
    } else if (json_array_size(old) != json_array_size(new)) {
        write_format(text, " went from %zu to %zu entries", json_array_size(old),
                     json_array_size(new));
    } else {
        write_format(text, " changed");
    }
}

static void add_change(struct search *search, json_t *old, json_t *new)
{
    struct changes *changes = search->changes;
    size_t count = json_array_size(changes->list);
    const char *field = alias_of(search, writer_text(&search->path));
    json_t *entry = json_copy(search->about);
    struct writer text = { 0 };

    write_format(&text, "%s%s", search->title, *field ? ": " : "");
    write_field(&text, field);
    write_change(&text, old, new);
    json_object_update_new(entry,
                           json_pack("{s:s*, s:O*, s:O*, s:s}", "field", *field ? field : NULL,
                                     "before", is_short(old) ? old : NULL, "after",
                                     is_short(new) ? new : NULL, "text", writer_text(&text)));
    json_array_append_new(changes->list, entry);
    changes->rows = memory_extend(changes->rows, count, 1, sizeof *changes->rows);
    changes->rows[count] = search->row;
    free(text.bytes);
}

static void compare(struct search *search, json_t *old, json_t *new);

static void compare_part(struct search *search, const char *key, json_t *old, json_t *new)
{
    json_t *list = search->changes->list;
    size_t count = json_array_size(list);
    size_t size = search->path.size;

    write_format(&search->path, "%s%s", size ? "." : "", key);
    compare(search, old, new);
    if (json_array_size(list) > count + TOLD_EDITS) {
        while (json_array_size(list) > count)
            json_array_remove(list, count);
        add_change(search, old, new);
    }
    search->path.size = size;
}

static void compare_members(struct search *search, json_t *old, json_t *new)
{
    EACH_JSON_MEMBER(key, value, new) {
        if (!is_cosmetic(search, key))
            compare_part(search, key, json_object_get(old, key), value);
    }
    EACH_JSON_MEMBER(key, value, old) {
        if (!is_cosmetic(search, key) && !json_object_get(new, key))
            compare_part(search, key, value, NULL);
    }
}

static void compare(struct search *search, json_t *old, json_t *new)
{
    /* An editor may save 5.0 as 5. */
    if (old == new || json_equal(old, new) ||
        (json_is_number(old) && json_is_number(new) &&
         json_number_value(old) == json_number_value(new)))
        return;
    if (json_is_object(old) && json_is_object(new)) {
        compare_members(search, old, new);
    } else if (json_array_size(new) && json_array_size(old) == json_array_size(new)) {
        EACH_JSON_ITEM(i, item, new)
            compare_part(search, ID_KEY((int32_t)i), json_array_get(old, i), item);
    } else {
        add_change(search, old, new);
    }
}

static json_t *row_of(const struct search *search, struct version version)
{
    return search->codec->find_row(version.game, value_at(version.source, "files"), search->row);
}

static void compare_row(struct search *search, struct version old, struct version new)
{
    const char *label = new.game->tables[search->row.table].label;
    const char *name = game_name(row_of(search, new) ? new.game : old.game, search->row);

    if (!name || json_equal(row_of(search, old), row_of(search, new)))
        return;
    json_t *title = json_sprintf("%s%s(%s %d)", name, *name ? " " : "", label, search->row.id);

    search->title = json_string_value(title);
    search->about =
        json_pack("{s:s, s:i, s:s}", "table", label, "id", search->row.id, "name", name);
    compare(search, row_of(search, old), row_of(search, new));
    json_decref(search->about);
    json_decref(title);
}

/* The scripts come with the data folder, whose tables are compared row by row, and its maps. */
static bool is_script(json_t *source, const char *path)
{
    const char *name = path + strlen("data/");

    return strncmp(path, "data/", strlen("data/")) != 0 ||
           !(json_object_get(value_at(source, "files"), name) ||
             strncmp(name, "Map", strlen("Map")) == 0);
}

static bool has_script_unlike(json_t *source, json_t *other)
{
    EACH_JSON_MEMBER(path, text, value_at(source, SCRIPTS_KEY)) {
        if (is_script(source, path) &&
            !json_equal(text, json_object_get(value_at(other, SCRIPTS_KEY), path)))
            return true;
    }
    return false;
}

bool scripts_differ(json_t *old, json_t *new)
{
    return value_at(old, SCRIPTS_KEY) &&
           (has_script_unlike(old, new) || has_script_unlike(new, old));
}

static void compare_settings(struct search *search, json_t *old, json_t *new)
{
    search->row = (struct row){ TABLE_NONE, 0 };
    search->about = json_object();
    for (const char *const *at = search->codec->balance->settings; *at; at += 2) {
        search->title = at[0];
        compare_part(search, at[1], value_at(json_object_get(value_at(old, "files"), at[0]), at[1]),
                     value_at(json_object_get(value_at(new, "files"), at[0]), at[1]));
    }
    search->title = "The plugins, their parameters or the engine's scripts";
    if (scripts_differ(old, new))
        add_change(search, value_at(old, SCRIPTS_KEY), value_at(old, SCRIPTS_KEY));
    json_decref(search->about);
}

void changes_find(struct changes *changes, struct version old, struct version new, bool has_scripts)
{
    struct search search = { changes, codec_of(new.game), .has_scripts = has_scripts };

    *changes = (struct changes){ .list = json_array() };
    for (int32_t table = TABLE_HEROES; table < TABLE_LIMIT; table++) {
        for (search.row = (struct row){ table, 0 }; search.row.id < new.game->tables[table].count ||
                                                    search.row.id < old.game->tables[table].count;
             search.row.id++)
            compare_row(&search, old, new);
    }
    compare_settings(&search, old.source, new.source);
    free(search.path.bytes);
}

void changes_close(struct changes *changes)
{
    json_decref(changes->list);
    free(changes->rows);
}
