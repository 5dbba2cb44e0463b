/* The table of the codec's parts, and the small ones. */
#include "core/rpgmaker/ruleset.h"
#include "core/rpgmaker/setup.h"
#include "proto/rpgmaker/balance/balance.h"
#include "proto/rpgmaker/check/check.h"
#include "proto/rpgmaker/check/verdict.h"
#include "proto/rpgmaker/inspect.h"
#include "proto/rpgmaker/load/loader.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/mirror/choose.h"
#include "proto/rpgmaker/priorities.h"
#include "proto/rpgmaker/rpgmaker.h"
#include "proto/rpgmaker/story/story.h"
#include "proto/rpgmaker/tags.h"
#include "proto/story.h"

#include <string.h>

struct fray_game *rm_load(json_t *files, struct problem *problem)
{
    struct rm_game *game = rm_load_game(files, problem);

    if (!game)
        return NULL;
    rm_check(game, files);
    return &game->base;
}

static bool command(struct fray_battle *base, int seat, const struct node *commands,
                    struct sink *sink)
{
    struct rm_battle *battle = (struct rm_battle *)base;

    (void)seat;
    return (battle->troop_id ? rm_command_battle : rm_command_party)(battle, commands, sink);
}

static bool can_fight(const struct fray_battle *party, struct problem *problem)
{
    if (party->outcome)
        return problem_raise(problem, PROBLEM_ENDED, "the party's game is over");
    if (((const struct rm_battle *)party)->request == RM_REQUEST_CHOICE)
        return problem_raise(problem, PROBLEM_CONFLICT, "the party has a choice to answer first");
    return true;
}

static void absorb(struct fray_battle *party, const struct fray_battle *battle)
{
    rm_absorb((struct rm_battle *)party, (const struct rm_battle *)battle);
}

static json_t *describe(const struct fray_battle *party)
{
    return rm_describe_party((const struct rm_battle *)party);
}

static void add_member(json_t *party, int32_t actor)
{
    json_t *member = json_pack("{s:i}", "actor", actor);

    for (size_t i = 0; i < json_array_size(party); i++) {
        if (json_equal(json_array_get(party, i), member)) {
            json_decref(member);
            return;
        }
    }
    json_array_append_new(party, member);
}

static json_t *starting_party(const struct rm_game *game)
{
    json_t *party = json_array();

    for (size_t i = 0; i < game->starting_party_count; i++) {
        if (rm_is_playable(game, game->starting_party[i]))
            add_member(party, game->starting_party[i]);
    }
    return party;
}

static int32_t first_troop(const struct rm_game *game)
{
    RM_EACH_ID(id, game, TABLE_TROOPS) {
        if (game->troops[id].member_count)
            return id;
    }
    return rm_next_id(game, TABLE_TROOPS, 0);
}

static void aim_setup(const struct fray_game *base, json_t *setup, int32_t troop, int level)
{
    const struct rm_game *game = (const struct rm_game *)base;

    if (troop >= 0 || !json_object_get(setup, "troop"))
        json_object_set_new(setup, "troop", json_integer(troop >= 0 ? troop : first_troop(game)));
    if (!json_object_get(setup, "party"))
        json_object_set_new(setup, "party", starting_party(game));
    json_t *party = json_object_get(setup, "party");

    for (size_t i = 0; level && i < json_array_size(party); i++)
        json_object_set_new(json_array_get(party, i), "level", json_integer(level));
}

static const struct party_codec party_codec = {
    .read_setup = rm_read_party_setup,
    .can_fight = can_fight,
    .absorb = absorb,
    .describe = describe,
    .write_options = rm_write_party_options,
};

static bool decides_battles(const char *file)
{
    return strncmp(file, "Map", strlen("Map")) != 0 && strcmp(file, RM_SCRIPTS_FILE) != 0 &&
           strcmp(file, ROUTE_FILE) != 0 && strcmp(file, "saves") != 0;
}

const struct codec rpgmaker_codec = {
    .rules = &rm_ruleset,
    .claims = rm_claims,
    .read_folder = rm_read_folder,
    .decides_battles = decides_battles,
    .load = rm_load,
    .read_setup = rm_read_setup,
    .command = command,
    .write_command = rm_write_command,
    .write_odds = rm_write_odds,
    .write_state = rm_write_state,
    .state_fields = rm_state_fields,
    .save = rm_save,
    .restore = rm_restore,
    .check_snapshot = rm_check_snapshot,
    .aim_setup = aim_setup,
    .find_row = rm_find_row,
    .add_troop = rm_add_troop,
    .list_equipment = rm_list_equipment,
    .list_dropped = rm_list_dropped,
    .why_idle = rm_why_idle,
    .member_field = "actor",
    .tag_field = "note",
    .set_tag = rm_set_tag,
    .aliases = rm_aliases,
    .read_policy = rm_read_policy,
    .balance = &rm_balance_codec,
    .story = &rm_story_codec,
    .parties = &party_codec,
    .choose = rm_choose_commands,
    .why_scripts = rm_why_scripts,
    .skipped_script = rm_skipped_script,
};
