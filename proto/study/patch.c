#include "proto/study/patch.h"

#include "proto/lookup.h"
#include "proto/study/edits.h"
#include "proto/writer.h"

#include <stdlib.h>

static void write_step(struct writer *pointer, const char *key)
{
    write_raw(pointer, "/", 1);
    for (; *key; key++) {
        if (*key == '~' || *key == '/')
            write_format(pointer, "~%d", *key == '/');
        else
            write_raw(pointer, key, 1);
    }
}

static bool write_way(struct writer *pointer, json_t *from, const json_t *to);

static bool write_way_by(struct writer *pointer, const char *key, json_t *from, const json_t *to)
{
    size_t size = pointer->size;

    if (!json_is_object(from) && !json_is_array(from))
        return false;
    write_step(pointer, key);
    if (write_way(pointer, from, to))
        return true;
    pointer->size = size;
    return false;
}

/* Writes the steps from one value to another inside it. False, with none written, if it is not. */
static bool write_way(struct writer *pointer, json_t *from, const json_t *to)
{
    if (from == to)
        return true;
    EACH_JSON_ITEM(i, item, from) {
        if (write_way_by(pointer, ID_KEY((int32_t)i), item, to))
            return true;
    }
    EACH_JSON_MEMBER(key, member, from) {
        if (write_way_by(pointer, key, member, to))
            return true;
    }
    return false;
}

const char *patch_add(json_t *patch, const struct scenario_base *base, const char *path,
                      json_t *value)
{
    json_t *files = value_at(base->source, "files");
    struct node root = node_root(NULL, NULL, &(struct problem){ 0 });
    struct node edit = { value, &root, path, 0, root.problem };
    struct writer pointer = { 0 };
    struct place place;

    if (!place_in_game(base->game, files, &edit, &place))
        return NULL;
    json_t *old = place_get(&place);

    write_way(&pointer, files, place.parent);
    write_step(&pointer, place.key);
    if (old)
        json_array_append_new(patch, json_pack("{s:s, s:s, s:O}", "op", "test", "path",
                                               writer_text(&pointer), "value", old));
    json_t *change =
        json_pack("{s:s, s:s, s:o}", "op", old ? "replace" : "add", "path", writer_text(&pointer),
                  "value", edit_value(base->game, &edit, &place));

    json_array_append_new(patch, change);
    free(pointer.bytes);
    return text_at(change, "path");
}

json_t *patch_of_request(const struct scenario_base *base)
{
    json_t *patch = json_array();

    EACH_JSON_MEMBER(path, value, value_at(base->request->json, "set"))
        patch_add(patch, base, path, value);
    return patch;
}
