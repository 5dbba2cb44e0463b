#include "proto/study/layers.h"

#include "proto/codec.h"
#include "proto/spelling.h"
#include "proto/study/edits.h"
#include "proto/study/staging.h"

#define SETUP_PREFIX "setup."

void layers_open(struct layers *layers, const struct node *request, const struct node *change)
{
    *layers = (struct layers){ .whole = { *request, *change } };
    for (int i = REQUEST; i < LAYERS; i++)
        layers->set[i] = node_member(&layers->whole[i], "set");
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

bool is_in_game(const char *path)
{
    return !is_setting(path) && !is_in_setup(path);
}

struct node layers_setting(const struct layers *layers, const char *key)
{
    for (int i = CHANGE; i >= REQUEST; i--) {
        if (is_setting(key) && node_member(&layers->set[i], key).json)
            return node_member(&layers->set[i], key);
        if (node_member(&layers->whole[i], key).json)
            return node_member(&layers->whole[i], key);
    }
    return node_member(&layers->whole[REQUEST], key);
}

static void aim(const struct fray_game *game, const struct layers *layers, json_t *setup)
{
    const struct codec *codec = codec_of(game);
    struct node troop = layers_setting(layers, "troop");
    struct node hero = layers_setting(layers, "hero");
    struct node level = layers_setting(layers, "level");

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
    if (node_ok(&troop) && (troop.json || level.json || !layers_setting(layers, "setup").json))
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

json_t *layers_compose_setup(const struct fray_game *game, struct scenario_base *base,
                             const struct layers *layers)
{
    struct node given = layers_setting(layers, "setup");
    struct node troop = layers_setting(layers, "troop");

    if (given.json && !read_object(&given, NULL))
        return NULL;
    if (node_member(&given, "party_id").json)
        node_fail(MEMBER(&given, "party_id"), PROBLEM_UNSUPPORTED,
                  "only a server has stored parties, and only for a whole study");
    json_t *setup = stage_setup(base, &given, (struct node[]){ layers_setting(layers, "save") },
                                (struct node[]){ layers_setting(layers, "party") }, &troop);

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
struct fray_setup *layers_read_setup(const struct fray_game *game, const struct layers *layers,
                                     json_t *json, bool carried)
{
    struct problem problem = { 0 };
    struct node root = node_root(json, NULL, &problem);
    struct setup_context context = { .is_studied = true, .carried = carried };
    struct fray_setup *setup = codec_of(game)->read_setup(game, &root, &context);
    struct node place;

    if (setup)
        return setup;
    if (find_culprit(layers, problem.pointer, &place)) {
        node_fail(&place, problem.kind, "%s", problem.detail);
        return NULL;
    }
    place = layers_setting(layers, "setup");
    place.json = json;
    return codec_of(game)->read_setup(game, &place, &context);
}
