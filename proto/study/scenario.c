#include "proto/study/scenario.h"

#include "core/units.h"
#include "proto/attempt.h"
#include "proto/codec.h"
#include "proto/files.h"
#include "proto/policies.h"
#include "proto/spelling.h"
#include "proto/study/edits.h"
#include "proto/study/outfit.h"
#include "proto/study/staging.h"
#include "proto/study/warnings.h"

#include <stdlib.h>

#define SETUP_PREFIX "setup."

enum { REQUEST, CHANGE, LAYERS };

/* The request and the change on top of it. */
struct layers {
    struct node whole[LAYERS], set[LAYERS];
};

json_t *row_json(const struct fray_game *game, struct row row)
{
    return game->tables[row.table].keyed ? json_string(game_name(game, row)) : json_integer(row.id);
}

/* So that a sweep can vary them, "set" takes these fields too. */
static bool is_setting(const char *path)
{
    return find_word(path, strlen(path),
                     WORDS("troop", "hero", "level", "policy", "opponent", "save", "party")) >= 0;
}

static bool is_in_setup(const char *path)
{
    return strncmp(path, SETUP_PREFIX, strlen(SETUP_PREFIX)) == 0;
}

static bool is_in_game(const char *path)
{
    return !is_setting(path) && !is_in_setup(path);
}

/* The field from the topmost layer that has it. */
static struct node setting(const struct layers *layers, const char *key)
{
    for (int i = CHANGE; i >= REQUEST; i--) {
        if (is_setting(key) && node_member(&layers->set[i], key).json)
            return node_member(&layers->set[i], key);
        if (node_member(&layers->whole[i], key).json)
            return node_member(&layers->whole[i], key);
    }
    return node_member(&layers->whole[REQUEST], key);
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
    struct layers layers = { .whole = { *base->request,
                                        node_root(NULL, NULL, base->request->problem) } };

    for (int i = REQUEST; i < LAYERS; i++)
        layers.set[i] = node_member(&layers.whole[i], "set");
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

static void aim(const struct fray_game *game, const struct layers *layers, json_t *setup)
{
    const struct codec *codec = codec_of(game);
    struct node troop = setting(layers, "troop");
    struct node hero = setting(layers, "hero");
    struct node level = setting(layers, "level");

    if (hero.json && game->rules->seat_count == 1)
        node_fail(&hero, PROBLEM_UNSUPPORTED, "in the %s ruleset a party fights, not one hero",
                  game->rules->name);
    int32_t troop_id = troop.json ? read_row(&troop, &game->tables[TABLE_TROOPS]) : -1;
    int32_t hero_id = hero.json ? read_row(&hero, &game->tables[TABLE_HEROES]) : -1;

    if (level.json && !game->max_level)
        node_fail(&level, PROBLEM_UNSUPPORTED, "this game has no levels that change a fight");
    int level_value = read_int_or(&level, 1, game->max_level, 0);

    if (node_ok(&troop) && hero.json)
        json_object_set_new(setup, "hero", row_json(game, (struct row){ TABLE_HEROES, hero_id }));
    if (node_ok(&troop) && (troop.json || level.json || !setting(layers, "setup").json))
        codec->aim_setup(game, setup, troop_id, level_value);
}

static void edit_setup(const struct fray_game *game, const struct node *set, json_t *setup)
{
    EACH_MEMBER(edit, set) {
        struct place place;

        if (is_in_setup(edit.key) &&
            place_in_setup(game, setup, edit.key + strlen(SETUP_PREFIX), &edit, &place) &&
            (edit.json || node_fail(&edit, PROBLEM_MISSING_FIELD, "the new value is missing")))
            place_put(&place, json_deep_copy(edit.json));
    }
}

/* How far the text is from the nearest name in a table. */
static size_t distance_to(const struct table *table, const char *text)
{
    size_t nearest = 0;

    return spelling_nearest(text, table->names, (size_t)table->count, &nearest, 1)
               ? spelling_distance(text, table->names[nearest])
               : SIZE_MAX;
}

/* What follows "LABEL." at the start of the text, or NULL. */
static const char *after_label(const struct table *table, const char *text)
{
    size_t length = table->label ? strlen(table->label) : 0;

    return length && strncmp(text, table->label, length) == 0 && text[length] == '.'
               ? text + length + 1
               : NULL;
}

/* "skills.Fire" or "items.3"; a name that only one of the two tables has needs no table. */
static struct row read_banned(const struct fray_game *game, const struct node *node)
{
    const struct table *skills = &game->tables[TABLE_SKILLS];
    const struct table *items = &game->tables[TABLE_ITEMS];
    const char *text = read_text(node);

    if (after_label(skills, text))
        return (struct row){ TABLE_SKILLS, read_row_text(node, after_label(skills, text), skills) };
    if (after_label(items, text))
        return (struct row){ TABLE_ITEMS, read_row_text(node, after_label(items, text), items) };
    bool is_skill = row_named(skills, text) >= 0;
    bool is_item = row_named(items, text) >= 0;

    if (is_skill && is_item)
        node_fail(node, PROBLEM_INVALID, "say %s.%.60s or %s.%.60s; the game has both",
                  skills->label, text, items->label, text);
    if (is_item || (!is_skill && distance_to(items, text) < distance_to(skills, text)))
        return (struct row){ TABLE_ITEMS, read_row_text(node, text, items) };
    return (struct row){ TABLE_SKILLS, read_row_text(node, text, skills) };
}

static void ban_rows(const struct fray_game *game, const struct node *bans, json_t *setup)
{
    read_length(bans, SCENARIO_EDIT_LIMIT);
    EACH_ITEM(ban, bans) {
        struct row row = read_banned(game, &ban);
        struct place list;

        if (!node_ok(&ban) ||
            !place_in_setup(game, setup, row.table == TABLE_SKILLS ? "ban.skills" : "ban.items",
                            bans, &list))
            return;
        if (!place_get(&list))
            place_put(&list, json_array());
        json_array_append_new(place_get(&list), row_json(game, row));
    }
}

/* A new reference to the set-up with all that the layers do to it. */
static json_t *compose_setup(const struct fray_game *game, struct scenario_base *base,
                             const struct layers *layers)
{
    struct node given = setting(layers, "setup");
    struct node troop = setting(layers, "troop");

    if (given.json && !read_object(&given, NULL))
        return NULL;
    if (node_member(&given, "party_id").json)
        node_fail(MEMBER(&given, "party_id"), PROBLEM_UNSUPPORTED,
                  "only a server has stored parties, and only for a whole study");
    json_t *setup = stage_setup(base, &given, (struct node[]){ setting(layers, "save") },
                                (struct node[]){ setting(layers, "party") }, &troop);

    json_object_del(setup, "backend");
    aim(game, layers, setup);
    for (int i = REQUEST; i < LAYERS; i++) {
        edit_setup(game, &layers->set[i], setup);
        ban_rows(game, MEMBER(&layers->whole[i], "ban"), setup);
    }
    return setup;
}

/* The topmost what-if that changed the field of the set-up that a pointer starts with. */
static bool find_culprit(const struct layers *layers, const char *pointer, struct node *culprit)
{
    const char *field = pointer + (*pointer == '/');
    size_t length = strcspn(field, "/");

    for (int i = CHANGE; i >= REQUEST; i--) {
        EACH_MEMBER(edit, &layers->set[i]) {
            const char *path = is_in_setup(edit.key) ? edit.key + strlen(SETUP_PREFIX) : "";

            *culprit = edit;
            if (length && strcspn(path, ".") == length && strncmp(path, field, length) == 0)
                return true;
        }
    }
    return false;
}

/* A fault is blamed on a what-if where one is to blame, or the user would search a sound file. */
static struct fray_setup *read_setup(const struct fray_game *game, const struct layers *layers,
                                     json_t *json, bool carried)
{
    struct problem problem = { 0 };
    struct node root = node_root(json, NULL, &problem);
    struct setup_context context = { .carried = carried };
    struct fray_setup *setup = codec_of(game)->read_setup(game, &root, &context);
    struct node place;

    if (setup)
        return setup;
    if (find_culprit(layers, problem.pointer, &place)) {
        node_fail(&place, problem.kind, "%s", problem.detail);
        return NULL;
    }
    place = setting(layers, "setup");
    place.json = json;
    return codec_of(game)->read_setup(game, &place, &context);
}

static void read_policies(struct scenario *scenario, const struct layers *layers, uint8_t seats)
{
    const struct policy **policies = scenario->policies;
    struct node policy = setting(layers, "policy");
    struct node opponent = setting(layers, "opponent");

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
                     setting(layers, "level").json, "party", unit_names(start, SIDE_PARTY),
                     "enemies", unit_names(start, SIDE_TROOP), "policy",
                     start->seats & 1 ? policies[0]->name : NULL, "opponent",
                     start->seats & 2 ? policies[1]->name : NULL, "set", set, "ban", ban);
}

bool scenario_open(struct scenario *scenario, struct scenario_base *base, const struct node *change)
{
    struct layers layers = { .whole = { *base->request, *change } };

    for (int i = REQUEST; i < LAYERS; i++)
        layers.set[i] = node_member(&layers.whole[i], "set");
    *scenario =
        (struct scenario){ .base = base, .game_edits = json_object(), .edits_text = base->scripts };
    scenario->game = open_game(scenario, base, &layers);
    if (!node_ok(change))
        return false;
    json_t *setup = scenario->setup_json = compose_setup(scenario->game, base, &layers);

    if (node_ok(change))
        scenario->setup = read_setup(scenario->game, &layers, setup, base->carried);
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
                             (struct node[]){ setting(&layers, "troop") }, setup);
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
