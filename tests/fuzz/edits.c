/*
 * An input that is a set of edits to a large document, such as {"files/Enemies.json/1/exp": -1}:
 * small to keep, quick to parse, and seldom refused at once.
 */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { PATH_SIZE = 512, EDIT_LIMIT = 12 };

/* A copy with `value` at `path`, which shares all that is off the path. */
static json_t *edited(json_t *json, const char *path, json_t *value)
{
    size_t length = strcspn(path, "/");
    size_t index = strtoul(path, NULL, 10);
    json_t *old =
        json_is_array(json) ? json_array_get(json, index) : json_object_getn(json, path, length);
    json_t *new = path[length] ? edited(old, path + length + 1, value) : json_incref(value);
    json_t *copy = json ? json_copy(json) : json_object();

    if (!json_is_array(copy))
        json_object_setn_new_nocheck(copy, path, length, new);
    else if (old)
        json_array_set_new(copy, index, new);
    else
        json_array_append_new(copy, new);
    return copy;
}

json_t *fuzz_apply_edits(json_t *document, json_t *edits)
{
    document = json_incref(document);
    EACH_JSON_MEMBER(path, value, edits) {
        json_t *next = edited(document, path, value);

        json_decref(document);
        document = next;
    }
    return document;
}

void fuzz_truncate(json_t *list, size_t length)
{
    while (json_array_size(list) > length)
        json_array_remove(list, length);
}

static void add_edit(json_t *edits, json_t *document, struct rng *rng)
{
    json_t *at = document;
    const char *key = NULL;
    char path[PATH_SIZE] = "/";
    int length = 0;

    while (json_array_size(at) + json_object_size(at) && (!length || rng_below(rng, 12))) {
        size_t index = rng_below(rng, (uint32_t)json_array_size(at));

        key = fuzz_any_key(at, rng);
        at = key ? json_object_get(at, key) : json_array_get(at, index);
        length += key ? snprintf(path + length, sizeof path - length, "/%s", key)
                      : snprintf(path + length, sizeof path - length, "/%zu", index);
    }
    json_object_set_new(edits, path + 1,
                        rng_below(rng, 8) ? fuzz_variant(at, key, document, rng) : json_incref(at));
}

void fuzz_mutate_edits(json_t *edits, json_t *document, struct rng *rng)
{
    uint32_t roll = json_object_size(edits) ? rng_below(rng, 8) : 0;

    if (roll < 5 && json_object_size(edits) < EDIT_LIMIT)
        add_edit(edits, document, rng);
    else if (roll < 7)
        fuzz_mutate_inside(edits, document, rng);
    else
        json_object_del(edits, fuzz_any_key(edits, rng));
}
