/* From a source's files to a playable game, and back to the JSON of its rows. */
#include "core/rpgmaker/link/link.h"
#include "core/rpgmaker/ruleset.h"
#include "proto/rpgmaker/load/loader.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/values.h"

static struct node optional_file(json_t *files, const char *name, struct problem *problem)
{
    return node_root(json_object_get(files, name), name, problem);
}

static struct node required_file(json_t *files, const char *name, struct problem *problem)
{
    struct node file = optional_file(files, name, problem);

    if (!file.json)
        node_fail(&file, PROBLEM_MISSING_FIELD, "the game has no such file, and battles need it");
    return file;
}

static bool writes_wide_letters(const json_t *system)
{
    const char *locale = json_string_value(json_object_get(system, "locale"));

    return locale &&
           (!strncmp(locale, "ja", 2) || !strncmp(locale, "zh", 2) || !strncmp(locale, "ko", 2));
}

static void load_system(struct rm_game *game, const struct node *system)
{
    struct arena *arena = &game->base.arena;
    struct node party = node_member(system, "partyMembers");
    struct node equip_types = node_member(system, "equipTypes");
    struct node battle_system = node_member(system, "battleSystem");

    game->base.title = rm_read_string(MEMBER(system, "gameTitle"), arena);
    if (game->engine == RM_MZ && battle_system.json)
        game->system = (enum rm_battle_system)read_int(&battle_system, RM_TURN_BASED, RM_TIME_WAIT);
    game->has_wide_letters = writes_wide_letters(system->json);
    game->slip_death = rm_read_flag(MEMBER(system, "optSlipDeath"));
    game->floor_death = rm_read_flag(MEMBER(system, "optFloorDeath"));
    game->reserves_gain_exp = rm_read_flag(MEMBER(system, "optExtraExp"));
    game->slot_count = (int32_t)read_length(&equip_types, RM_SLOT_LIMIT + 1) - 1;
    if (game->slot_count < 0)
        node_fail(&equip_types, PROBLEM_MISSING_FIELD, "equipTypes must list the equipment slots");
    game->switch_count = (int32_t)read_length(MEMBER(system, "switches"), RM_ID_LIMIT + 1);
    game->variable_count = (int32_t)read_length(MEMBER(system, "variables"), RM_ID_LIMIT + 1);
    game->starting_party = rm_allocate_list(&party, RM_PARTY_LIMIT, sizeof *game->starting_party,
                                            arena, &game->starting_party_count);
    EACH_ITEM(member, &party)
        game->starting_party[member.index] = rm_read_id(&member);
}

struct rm_game *rm_load_game(json_t *files, struct problem *problem)
{
    struct node system = required_file(files, RM_SYSTEM_FILE, problem);
    struct node house = optional_file(files, RM_HOUSE_FILE, problem);
    struct rm_game *game = rm_game_new(rm_choose_engine(&system, &house));

    read_object(&system, NULL);
    load_system(game, &system);
    game->has_plugins =
        json_array_size(json_object_get(json_object_get(files, RM_SCRIPTS_FILE), "plugins"));
    rm_load_house_rules(game, &house);
    for (int32_t table = TABLE_HEROES; table < RM_TABLE_END; table++) {
        struct node file = required_file(files, rm_table_files[table], problem);

        rm_load_table(game, table, &file);
    }
    if (node_ok(&system)) {
        rm_link(game);
        return game;
    }
    fray_game_free(&game->base);
    return NULL;
}

json_t *rm_find_row(const struct fray_game *game, json_t *files, struct row row)
{
    if (!game_name(game, row))
        return NULL;
    return json_array_get(json_object_get(files, rm_table_files[row.table]), (size_t)row.id);
}

/* clang-format off */
#define ALIAS(table, name, path) { (enum table_kind)(table), name, path }
#define PARAM_ALIASES(table) \
    ALIAS(table, "hp", "params.0"), ALIAS(table, "mhp", "params.0"), \
    ALIAS(table, "mp", "params.1"), ALIAS(table, "mmp", "params.1"), \
    ALIAS(table, "atk", "params.2"), ALIAS(table, "def", "params.3"), \
    ALIAS(table, "mat", "params.4"), ALIAS(table, "mdf", "params.5"), \
    ALIAS(table, "agi", "params.6"), ALIAS(table, "luk", "params.7")
#define USABLE_ALIASES(table) \
    ALIAS(table, "formula", "damage.formula"), ALIAS(table, "variance", "damage.variance"), \
    ALIAS(table, "critical", "damage.critical"), ALIAS(table, "element", "damage.elementId"), \
    ALIAS(table, "success_rate", "successRate"), ALIAS(table, "hit_type", "hitType"), \
    ALIAS(table, "tp_gain", "tpGain")
/* clang-format on */

const struct alias rm_aliases[] = {
    PARAM_ALIASES(TABLE_ENEMIES),
    PARAM_ALIASES(RM_WEAPONS),
    PARAM_ALIASES(RM_ARMORS),
    USABLE_ALIASES(TABLE_SKILLS),
    USABLE_ALIASES(TABLE_ITEMS),
    ALIAS(TABLE_SKILLS, "mp_cost", "mpCost"),
    ALIAS(TABLE_SKILLS, "tp_cost", "tpCost"),
    ALIAS(TABLE_STATES, "min_turns", "minTurns"),
    ALIAS(TABLE_STATES, "max_turns", "maxTurns"),
    ALIAS(TABLE_HEROES, "level", "initialLevel"),
    ALIAS(TABLE_HEROES, "max_level", "maxLevel"),
    ALIAS(TABLE_HEROES, "class", "classId"),
    ALIAS(TABLE_NONE, NULL, NULL),
};
