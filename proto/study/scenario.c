#include "proto/study/scenario.h"

#include "core/units.h"
#include "proto/attempt.h"
#include "proto/codec.h"
#include "proto/files.h"
#include "proto/policies.h"
#include "proto/study/edits.h"
#include "proto/study/layers.h"
#include "proto/study/outfit.h"
#include "proto/study/staging.h"
#include "proto/study/warnings.h"

#include <stdlib.h>

json_t *row_json(const struct fray_game *game, struct row row)
{
    return game->tables[row.table].keyed ? json_string(game_name(game, row)) : json_integer(row.id);
}

static bool edits_game(const struct node *set)
{
    EACH_MEMBER(edit, set) {
        if (is_in_game(edit.key))
            return true;
    }
    return false;
}

struct undo {
    struct place place;
    json_t *old;
};

/* Makes the edits, or only checks them if there is no `undo`. Returns how many it made. */
static size_t edit_files(const struct fray_game *game, json_t *files, const struct node *set,
                         struct undo *undo)
{
    size_t made = 0;

    EACH_MEMBER(edit, set) {
        struct place place;

        if (!is_in_game(edit.key) || !place_in_game(game, files, &edit, &place))
            continue;
        json_t *value = edit_value(game, &edit, &place);

        if (value && undo) {
            undo[made++] = (struct undo){ place, json_incref(place_get(&place)) };
            place_put(&place, json_incref(value));
        }
        json_decref(value);
    }
    return made;
}

static struct fray_game *load_edited(struct scenario_base *base, const struct layers *layers,
                                     int top)
{
    struct undo *undo = memory_new((size_t)LAYERS * SCENARIO_EDIT_LIMIT, sizeof *undo);
    const struct node *blamed = &layers->set[top];
    struct problem problem = { 0 };
    struct fray_game *game = NULL;
    size_t made = 0;

    if (!base->copy)
        base->copy = copy_json(base->source, blamed->problem);
    for (int i = REQUEST; base->copy && i <= top; i++)
        made += edit_files(base->game, json_object_get(base->copy, "files"), &layers->set[i],
                           undo + made);
    if (node_ok(blamed))
        game = source_load(base->copy, &problem);
    if (problem.kind == PROBLEM_NO_MEMORY)
        attempt_fail(blamed->problem);
    else if (problem.kind)
        node_fail(blamed, PROBLEM_BAD_GAME, "the edited game does not load: %s",
                  problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    while (made--)
        place_put(&undo[made].place, undo[made].old);
    free(undo);
    return game;
}

static bool holds_text(json_t *json)
{
    EACH_JSON_ITEM(i, item, json) {
        if (holds_text(item))
            return true;
    }
    EACH_JSON_MEMBER(key, value, json) {
        if (holds_text(value))
            return true;
    }
    return json_is_string(json);
}

static bool find_place(const struct scenario_base *base, const char *path, struct place *place)
{
    struct node root = node_root(NULL, NULL, &(struct problem){ 0 });

    return is_in_game(path) && place_in_game(base->game, json_object_get(base->source, "files"),
                                             MEMBER(&root, path), place);
}

static bool sets_tag(const struct scenario_base *base, const char *path)
{
    struct place place;

    return find_place(base, path, &place) && place.tag;
}

static void list_game_edits(struct scenario *scenario, const struct node *set)
{
    EACH_MEMBER(edit, set) {
        if (!is_in_game(edit.key))
            continue;
        json_object_del(scenario->game_edits, edit.key);
        json_object_set(scenario->game_edits, edit.key, edit.json);
        scenario->edits_text |= holds_text(edit.json) || sets_tag(scenario->base, edit.key);
    }
}

json_t *scenario_source(const struct scenario *scenario, json_t *source)
{
    struct node edits = node_root(scenario->game_edits, NULL, &(struct problem){ 0 });
    struct undo *undo = memory_new(json_object_size(edits.json), sizeof *undo);
    json_t *files = json_deep_copy(json_object_get(source, "files"));
    json_t *edited = json_copy(source);

    for (size_t made = edit_files(scenario->base->game, files, &edits, undo); made; made--)
        json_decref(undo[made - 1].old);
    json_object_set_new(edited, "files", files);
    json_object_set(edited, SCRIPTS_KEY, scenario->base->scripts);
    free(undo);
    return edited;
}

static const struct fray_game *open_game(struct scenario *scenario, struct scenario_base *base,
                                         const struct layers *layers)
{
    for (int i = REQUEST; i < LAYERS; i++) {
        if (json_object_size(layers->set[i].json) > SCENARIO_EDIT_LIMIT)
            node_fail(&layers->set[i], PROBLEM_OUT_OF_RANGE, "at most %d values can be set",
                      SCENARIO_EDIT_LIMIT);
        list_game_edits(scenario, &layers->set[i]);
        if (base->checking)
            edit_files(base->game, json_object_get(base->source, "files"), &layers->set[i], NULL);
    }
    if (base->checking)
        return base->game;
    if (edits_game(&layers->set[CHANGE]))
        return scenario->own_game = load_edited(base, layers, CHANGE);
    if (!base->edited && edits_game(&layers->set[REQUEST]))
        base->edited = load_edited(base, layers, REQUEST);
    return base->edited ? base->edited : base->game;
}

const struct fray_game *scenario_base_game(struct scenario_base *base)
{
    struct node unchanged = node_root(NULL, NULL, base->request->problem);
    struct layers layers;

    layers_open(&layers, base->request, &unchanged);
    const struct fray_game *game = open_game(&(struct scenario){ .base = base }, base, &layers);

    return node_ok(base->request) ? game : NULL;
}

void scenario_base_close(struct scenario_base *base)
{
    json_decref(base->dropped);
    json_decref(base->idle_edits);
    json_decref(base->named);
    json_decref(base->expanded);
    json_decref(base->copy);
    fray_game_free(base->edited);
}

json_t *scenario_base_value(const struct scenario_base *base, const char *path)
{
    struct place place;

    return find_place(base, path, &place) && !place.tag ? place_get(&place) : NULL;
}

static void read_policies(struct scenario *scenario, const struct layers *layers, uint8_t seats)
{
    const struct policy **policies = scenario->policies;
    struct node policy = layers_setting(layers, "policy");
    struct node opponent = layers_setting(layers, "opponent");

    if (opponent.json && !(seats & 2))
        node_fail(&opponent, PROBLEM_INVALID, "this set-up leaves no second seat to be played");
    /* A change of policy leaves the opponent alone, or it would not show which plays better. */
    if (!opponent.json && seats & 2)
        opponent = node_member(&layers->whole[REQUEST], "policy");
    scenario->policy_json = json_incref(policy.json);
    policies[0] = read_policy(scenario->game, &policy, &scenario->arena);
    policies[1] = read_policy(scenario->game, &opponent, &scenario->arena);
}

/* Many games leave rows without a name. */
static json_t *row_title(const struct fray_game *game, struct row row)
{
    const char *name = game_name(game, row);

    return name && *name ? json_string(name)
                         : json_sprintf("%s %d", game->tables[row.table].label, row.id);
}

static json_t *unit_names(const struct fray_battle *battle, enum side side)
{
    json_t *names = json_array();
    struct unit unit;

    for (int place = 0; unit_at(battle, side, place, &unit); place++)
        json_array_append_new(names, row_title(battle->game, unit_row(unit.who)));
    return names;
}

static json_t *describe(const struct scenario *scenario, const struct layers *layers,
                        const struct fray_battle *start, json_t *setup)
{
    const struct table *troops = &scenario->game->tables[TABLE_TROOPS];
    const struct policy *const *policies = scenario->policies;
    struct node root = node_root(setup, NULL, &(struct problem){ 0 });
    int32_t troop = read_row(MEMBER(&root, "troop"), troops);
    json_t *set = json_object();
    json_t *ban = json_array();

    for (int i = REQUEST; i < LAYERS; i++) {
        json_object_update(set, layers->set[i].json);
        json_array_extend(ban, node_member(&layers->whole[i], "ban").json);
    }
    return json_pack("{s:s*, s:O*, s:o, s:o, s:s*, s:s*, s:o, s:o}", "troop",
                     troop < 0 ? NULL : troops->names[troop], "level",
                     layers_setting(layers, "level").json, "party", unit_names(start, SIDE_PARTY),
                     "enemies", unit_names(start, SIDE_TROOP), "policy",
                     start->seats & 1 ? policies[0]->name : NULL, "opponent",
                     start->seats & 2 ? policies[1]->name : NULL, "set", set, "ban", ban);
}

bool scenario_open(struct scenario *scenario, struct scenario_base *base, const struct node *change)
{
    struct layers layers;

    layers_open(&layers, base->request, change);
    *scenario =
        (struct scenario){ .base = base, .game_edits = json_object(), .edits_text = base->scripts };
    scenario->game = open_game(scenario, base, &layers);
    if (!node_ok(change))
        return false;
    json_t *setup = scenario->setup_json = layers_compose_setup(scenario->game, base, &layers);

    if (node_ok(change))
        scenario->setup = layers_read_setup(scenario->game, &layers, setup, base->carried);
    if (scenario->setup) {
        struct fray_battle *start = fray_battle_new(scenario->setup, 0);

        read_policies(scenario, &layers, start->seats);
        scenario->can_lose = json_is_true(json_object_get(setup, "can_lose"));
        if (node_ok(change)) {
            scenario->description = describe(scenario, &layers, start, setup);
            describe_outfit(scenario, start);
            if (!base->checking)
                note_warnings(base, scenario);
            describe_staging(scenario->description, base->story,
                             (struct node[]){ layers_setting(&layers, "troop") }, setup);
        }
        fray_battle_free(start);
    }
    return node_ok(change);
}

void scenario_close(struct scenario *scenario)
{
    json_decref(scenario->description);
    json_decref(scenario->setup_json);
    json_decref(scenario->policy_json);
    json_decref(scenario->game_edits);
    fray_setup_free(scenario->setup);
    arena_release(&scenario->arena);
    fray_game_free(scenario->own_game);
    *scenario = (struct scenario){ 0 };
}
