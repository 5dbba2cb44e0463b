/* The saves in a game's folder. */
#include "proto/rpgmaker/load/folder.h"

#include "proto/rpgmaker/save/save.h"
#include "proto/rpgmaker/save/unpack.h"

#include <stdio.h>
#include <stdlib.h>

enum { SLOT_COUNT = 1000, NAME_SIZE = 32 }; /* Plugins add to the engines' 20 slots. */

void rm_find_home(char home[PATH_MAX], const char *folder)
{
    char data[PATH_MAX];
    char path[PATH_MAX];

    if (!rm_find_data(data, folder, &(struct problem){ 0 }) ||
        !rm_find_path(path, data, "../data/System.json"))
        snprintf(home, PATH_MAX, "%s", folder);
    else if (strlen(data) > strlen(folder))
        snprintf(home, PATH_MAX, "%.*s", (int)(strlen(data) - strlen("/data")), data);
    else
        path_join(home, data, "..");
}

json_t *rm_open_save(const char *bytes, size_t size, const char *name, struct problem *problem)
{
    json_t *contents = rm_unpack_save(bytes, size, name, problem);
    json_t *text = json_string(name);

    return json_pack("{s:o, s:o}", "name", text ? text : json_string("the save"), "contents",
                     contents);
}

static bool find_file(char name[NAME_SIZE], const char *folder, const char *stem)
{
    for (const char *const *ending = WORDS("rpgsave", "rmmzsave"); *ending; ending++) {
        snprintf(name, NAME_SIZE, "%.16s.%s", stem, *ending);
        if (file_exists(folder, name))
            return true;
    }
    return false;
}

/* What the game's Load screen shows, by slot. Unlike a file's date, it survives a copy. */
static json_t *read_index(const char *folder)
{
    struct problem problem = { 0 };
    char name[NAME_SIZE];
    char path[PATH_MAX];
    size_t size = 0;
    char *bytes = find_file(name, folder, "global")
                      ? file_read(path_join(path, folder, name), &size, &problem)
                      : NULL;
    json_t *text = bytes ? rm_unpack_save(bytes, size, name, &problem) : NULL;
    json_t *index = text ? parse_json(json_string_value(text), json_string_length(text),
                                      JSON_DECODE_INT_AS_REAL, name, &problem)
                         : NULL;

    free(bytes);
    json_decref(text);
    return index;
}

json_t *rm_list_saves(const char *folder)
{
    char home[PATH_MAX];
    char shelf[PATH_MAX];
    json_t *saves = json_array();

    rm_find_home(home, folder);
    if (!rm_find_path(shelf, home, "save"))
        return saves;
    json_t *index = read_index(shelf);

    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        json_t *time = json_object_get(json_array_get(index, (size_t)slot), "timestamp");
        char stem[NAME_SIZE];
        char name[NAME_SIZE];
        char path[PATH_MAX];

        snprintf(stem, sizeof stem, "file%d", slot);
        if (find_file(name, shelf, stem))
            json_array_append_new(
                saves, json_pack("{s:i, s:s, s:o, s:f}", "slot", slot, "name", name, "path",
                                 json_string_nocheck(path_join(path, shelf, name)), "time",
                                 json_number_value(time)));
    }
    json_decref(index);
    return saves;
}
