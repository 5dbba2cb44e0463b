#include "tests/rpgmaker/editor.h"

#include <stdio.h>
#include <stdlib.h>

enum { PARAMS = 8, LEVELS = 100, FLAGS = 21, NAME_SIZE = 64 };

#define USABLE                                                                    \
    "'occasion': 0, 'hitType': 0, 'speed': 0, 'successRate': 100, 'repeats': 1, " \
    "'tpGain': 0, 'effects': [], 'damage': {'type': 0, 'elementId': 0, 'variance': 0}"
#define GEAR "'params': [0, 0, 0, 0, 0, 0, 0, 0], 'traits': []"

static const struct {
    const char *table, *noun, *row;
} blanks[] = {
    { "Actors", "Actor", "{'classId': 1, 'initialLevel': 1, 'maxLevel': 99, 'traits': []}" },
    { "Classes", "Class", "{'expParams': [30, 20, 30, 30], 'traits': []}" },
    { "Skills", "Skill",
      "{" USABLE ", 'scope': 1, 'stypeId': 1, 'mpCost': 0, 'tpCost': 0, 'requiredWtypeId1': 0, "
      "'requiredWtypeId2': 0}" },
    { "Items", "Item", "{" USABLE ", 'scope': 7, 'itypeId': 1, 'consumable': true}" },
    { "Weapons", "Weapon", "{" GEAR ", 'etypeId': 1, 'wtypeId': 1}" },
    { "Armors", "Armor", "{" GEAR ", 'etypeId': 3, 'atypeId': 1}" },
    { "Enemies", "Enemy",
      "{'params': [1000, 100, 10, 10, 10, 10, 10, 10], 'exp': 0, 'gold': 0, 'actions': [], "
      "'traits': [{'code': 22, 'dataId': 0, 'value': 1}]}" },
    { "Troops", "Troop", "{'members': [{'enemyId': 1}], 'pages': []}" },
    { "States", "State", "{'restriction': 0, 'priority': 50, 'traits': []}" },
    { "CommonEvents", "Event", "{'list': [{'code': 0}]}" },
};

static json_t *files;
static json_t *open_list; /* Of the event that is being written. */
static struct fray_game *game;

static json_t *repeated(json_t *value, size_t count)
{
    json_t *list = json_array();

    while (json_array_size(list) < count)
        json_array_append(list, value);
    json_decref(value);
    return list;
}

static json_t *file_of(const char *table)
{
    char name[NAME_SIZE];

    snprintf(name, sizeof name, "%s.json", table);
    if (!json_object_get(files, name))
        json_object_set_new(files, name, json_object());
    return json_object_get(files, name);
}

static void fill_class(json_t *class)
{
    static const int values[PARAMS] = { 1000, 100, 10, 10, 10, 10, 100, 10 };
    json_t *curves = json_array();

    for (size_t param = 0; param < PARAMS; param++)
        json_array_append_new(curves, repeated(json_integer(values[param]), LEVELS));
    json_object_set_new(class, "params", curves);
    json_object_set_new(class, "traits",
                        test_json("[{'code': 22, 'dataId': 0, 'value': 1}, "
                                  "{'code': 41, 'dataId': 1}, {'code': 51, 'dataId': 1}, "
                                  "{'code': 52, 'dataId': 1}]"));
}

static json_t *row_of(size_t kind, size_t id)
{
    json_t *rows = file_of(blanks[kind].table);

    while (json_array_size(rows) <= id)
        json_array_append_new(rows, json_null());
    if (json_is_null(json_array_get(rows, id))) {
        json_t *row = test_json(blanks[kind].row);

        json_object_set_new(row, "id", json_integer((json_int_t)id));
        json_object_set_new(row, "name", json_sprintf("%s %zu", blanks[kind].noun, id));
        if (json_object_get(row, "expParams"))
            fill_class(row);
        json_array_set_new(rows, id, row);
    }
    return json_array_get(rows, id);
}

static json_t *find(const char *place)
{
    size_t length = strcspn(place, "/");

    ck_assert_msg(!game, "%s is edited after the game was loaded", place);
    for (size_t kind = 0; kind < COUNT_OF(blanks); kind++) {
        if (strncmp(place, blanks[kind].table, length) == 0)
            return row_of(kind, strtoul(place + length + 1, NULL, 10));
    }
    return file_of(place);
}

void edit(const char *place, const char *json)
{
    json_t *changes = test_json(json);

    ck_assert_int_eq(json_object_update_recursive(find(place), changes), 0);
    json_decref(changes);
}

static void append(const char *place, const char *list, json_t *entry)
{
    ck_assert_int_eq(json_array_append_new(json_object_get(find(place), list), entry), 0);
}

void set_formula(const char *place, const char *formula)
{
    json_object_update_new(json_object_get(find(place), "damage"),
                           json_pack("{s:i, s:s}", "type", 1, "formula", formula));
}

void set_param(const char *place, int param, int value)
{
    json_t *params = json_object_get(find(place), "params");
    bool is_curve = json_is_array(json_array_get(params, 0));

    json_array_set_new(params, (size_t)param,
                       is_curve ? repeated(json_integer(value), LEVELS) : json_integer(value));
}

void add_trait(const char *place, enum trait code, int id, double value)
{
    append(place, "traits",
           json_pack("{s:i, s:i, s:f}", "code", code, "dataId", id, "value", value));
}

void add_effect(const char *place, enum effect code, int id, double value)
{
    append(place, "effects",
           json_pack("{s:i, s:i, s:f, s:i}", "code", code, "dataId", id, "value1", value, "value2",
                     0));
}

void add_action(const char *enemy, int skill, int rating)
{
    append(enemy, "actions", json_pack("{s:i, s:i}", "skillId", skill, "rating", rating));
}

void page(const char *conditions)
{
    open_list = test_json("[{'code': 0}]");
    append("Troops/1", "pages",
           json_pack("{s:o, s:i, s:o}", "conditions", test_json(conditions), "span", 0, "list",
                     open_list));
}

void common_event(int id)
{
    char place[NAME_SIZE];

    snprintf(place, sizeof place, "CommonEvents/%d", id);
    open_list = json_object_get(find(place), "list");
}

void line(int indent, enum command code, const char *parameters)
{
    json_array_insert_new(open_list, json_array_size(open_list) - 1,
                          json_pack("{s:i, s:i, s:o}", "code", code, "indent", indent, "parameters",
                                    test_json(parameters)));
}

static void make_system(int mode)
{
    edit("System", "{'partyMembers': [1], 'equipTypes': ['', 'Weapon', 'Shield', 'Body']}");
    json_object_set_new(find("System"), "switches", repeated(json_string(""), FLAGS));
    json_object_set_new(find("System"), "variables", repeated(json_string(""), FLAGS));
    if (mode != MV)
        edit("System", "{'advanced': {}, 'battleSystem': 0}");
    if (mode >= TIME_WAIT)
        edit("System", mode == TIME_ACTIVE ? "{'battleSystem': 1}" : "{'battleSystem': 2}");
}

static void make_battlers(void)
{
    edit("Classes/1", "{'learnings': [{'level': 1, 'skillId': 3}, {'level': 1, 'skillId': 4}]}");
    edit(ADA, "{'name': 'Ada'}");
    edit(BO, "{'name': 'Bo'}");
    for (size_t id = 3; id <= 6; id++)
        row_of(0, id);
    edit(DUMMY, "{'name': 'Dummy'}");
    edit("Troops/1", "{'name': 'Yard'}");
}

static void make_moves(void)
{
    edit("States/1", "{'name': 'Down', 'restriction': 4, 'priority': 100}");
    edit("States/2", "{'name': 'Guard', 'autoRemovalTiming': 2, 'minTurns': 1, 'maxTurns': 1}");
    add_trait("States/2", FLAG, GUARDING, 1);
    edit("Skills/1", "{'name': 'Attack', 'hitType': 1, 'stypeId': 0}");
    set_formula("Skills/1", "100");
    edit("Skills/2", "{'name': 'Guard', 'scope': 11, 'speed': 2000, 'stypeId': 0, 'occasion': 1}");
    add_effect("Skills/2", ADD_STATE, 2, 1);
    edit(TRICK, "{'name': 'Trick'}");
    edit(FEINT, "{'name': 'Feint'}");
    edit(POTION, "{'name': 'Potion'}");
    add_effect(POTION, RECOVER_HP, 0, 0.1);
}

void new_game(int mode)
{
    if (game)
        fray_game_free(game);
    game = NULL;
    json_decref(files);
    files = json_object();
    for (size_t kind = 0; kind < COUNT_OF(blanks); kind++) {
        char name[NAME_SIZE];

        snprintf(name, sizeof name, "%s.json", blanks[kind].table);
        json_object_set_new(files, name, test_json("[null]"));
    }
    make_system(mode);
    make_battlers();
    make_moves();
}

const struct fray_game *the_game(void)
{
    struct problem problem = { 0 };

    if (game)
        return game;
    json_t *source = json_pack("{s:s, s:O}", "ruleset", "rpgmaker", "files", files);

    game = source_load(source, &problem);
    json_decref(source);
    ck_assert_msg(game, "%s", problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    return game;
}
