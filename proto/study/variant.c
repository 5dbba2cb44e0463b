#include "proto/study/variant.h"

#include "proto/files.h"
#include "proto/study/edits.h"
#include "proto/study/scenario.h"

static bool has_own_troop(const struct fray_game *game, const struct node *setup)
{
    return json_is_array(MEMBER(setup, "troop")->json) && codec_of(game)->add_troop;
}

bool variant_is_asked(const struct fray_game *game, const struct node *setup)
{
    return MEMBER(setup, "set")->json || has_own_troop(game, setup);
}

json_t *variant_edits(const struct fray_game *game, const struct node *setup)
{
    json_t *troop = has_own_troop(game, setup) ? MEMBER(setup, "troop")->json : NULL;

    return json_pack("{s:o*, s:o*}", "set", json_deep_copy(MEMBER(setup, "set")->json), "troop",
                     json_deep_copy(troop));
}

bool variant_has_text(const json_t *edits)
{
    EACH_JSON_MEMBER(path, value, json_object_get(edits, "set")) {
        if (!json_is_number(value) && !json_is_boolean(value))
            return true;
    }
    return false;
}

static void set_values(const struct fray_game *game, json_t *files, const struct node *set)
{
    if (set->json && read_object(set, NULL) && json_object_size(set->json) > SCENARIO_EDIT_LIMIT)
        node_fail(set, PROBLEM_OUT_OF_RANGE, "at most %d values can be set", SCENARIO_EDIT_LIMIT);
    EACH_MEMBER(edit, set) {
        struct place place;
        json_t *value = NULL;

        if (!strchr(edit.key, '.') || strncmp(edit.key, "setup.", strlen("setup.")) == 0)
            node_fail(&edit, PROBLEM_INVALID,
                      "a battle's set takes paths into the game, such as enemies.1.hp; the rest "
                      "are fields of the set-up");
        else if (place_in_game(game, files, &edit, &place) &&
                 (value = edit_value(game, &edit, &place)))
            place_put(&place, value);
    }
}

json_t *variant_source(const struct fray_game *game, json_t *source, const struct node *edits)
{
    json_t *files = copy_json(json_object_get(source, "files"), edits->problem);

    if (!files)
        return NULL;
    json_t *copy = json_copy(source);

    json_object_set_new(copy, "files", files);
    set_values(game, files, MEMBER(edits, "set"));
    if (has_own_troop(game, edits))
        codec_of(game)->add_troop(game, files, MEMBER(edits, "troop"));
    if (node_ok(edits))
        return copy;
    json_decref(copy);
    return NULL;
}

json_t *variant_setup(const struct fray_game *variant, const struct node *setup)
{
    json_t *copy = json_deep_copy(setup->json);

    json_object_del(copy, "set");
    if (has_own_troop(variant, setup))
        json_object_set_new(copy, "troop", json_integer(variant->tables[TABLE_TROOPS].count - 1));
    return copy;
}
