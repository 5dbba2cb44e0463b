#include "proto/lookup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *value_at(json_t *json, const char *path)
{
    while (*path) {
        size_t length = strcspn(path, ".");

        json = json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10))
                                   : json_object_getn(json, path, length);
        path += length + (path[length] == '.');
    }
    return json_is_null(json) ? NULL : json;
}

double number_at(json_t *json, const char *path)
{
    return json_number_value(value_at(json, path));
}

const char *text_at(json_t *json, const char *path)
{
    const char *text = json_string_value(value_at(json, path));

    return text ? text : "";
}

struct estimate estimate_at(json_t *json, const char *path)
{
    json = value_at(json, path);
    return (struct estimate){ number_at(json, "value"), number_at(json, "low"),
                              number_at(json, "high") };
}

json_t *json_pick(json_t *object, const char *const *keys)
{
    json_t *picked = json_object();

    for (; *keys; keys++)
        json_object_set(picked, *keys, json_object_get(object, *keys));
    return picked;
}

json_t *json_part(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

const char *id_key(int32_t id, char key[ID_KEY_SIZE])
{
    snprintf(key, ID_KEY_SIZE, "%d", id);
    return key;
}

json_t *entry_named(json_t *list, const char *path, const char *text)
{
    size_t i = 0;

    while (i < json_array_size(list) && strcmp(text_at(json_array_get(list, i), path), text) != 0)
        i++;
    return json_array_get(list, i);
}

struct sorted {
    json_t *item;
    size_t place;
    int (*compare)(const void *, const void *);
};

static int compare_sorted(const void *a, const void *b)
{
    const struct sorted *first = a, *second = b;
    int order = first->compare((const void *)&first->item, (const void *)&second->item);

    return order ? order : (first->place > second->place) - (first->place < second->place);
}

void json_sort(json_t *list, int (*compare)(const void *, const void *))
{
    size_t count = json_array_size(list);
    struct sorted *items = memory_new(count, sizeof *items);

    EACH_JSON_ITEM(i, item, list)
        items[i] = (struct sorted){ json_incref(item), i, compare };
    qsort(items, count, sizeof *items, compare_sorted);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(list, i, items[i].item);
    free(items);
}
