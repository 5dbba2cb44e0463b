#include "tests/loader/games.h"

#include <stdlib.h>

#define ONE_PLUGIN "var $plugins = [{\"name\":\"P\",\"status\":true}];"

/* The example with a js folder of these paths and texts. */
static struct rm_game *load_with_scripts(const char *const *files)
{
    scratch_open();
    scratch_save("data", edited_files(WORDS(NULL)), JSON_COMPACT);
    for (; *files; files += 2)
        scratch_write(files[0], files[1]);
    struct rm_game *game = load_folder(scratch("data"));

    scratch_close();
    return game;
}

TEST(enabled_plugins_are_named_and_battle_plugins_are_repeated_in_one_notice)
{
    struct rm_game *game = load_with_scripts(WORDS(
        "js/plugins.js",
        "\xEF\xBB\xBF// [generated]\r\nvar $plugins = [\r\n"
        "{\"name\":\"Crits\",\"status\":true,\"parameters\":{\"name\":\"x\",\"a\":\"]}\\\"\"}},\r\n"
        "{ status: true, name: 'ui/Clock', parameters: { status: false } },\r\n"
        "{\"name\":\"Off\",\"status\":false}, /* {\"name\":\"Gone\",\"status\":true}, */\r\n"
        "{\"name\":\"YEP_DamageCore\",\"status\":true}, {\"name\":\"\\u6226\",\"status\":true},\r\n"
        "{\"name\":\"Crits\",\"status\":true},];",
        "js/plugins/crits.js", "Game_Action.prototype.applyCritical = d => d * 2;",
        "js/plugins/ui/Clock.js", "Scene_Map.prototype.update = function() {};",
        "js/plugins/Off.js", "Game_Action.prototype.itemHit = () => 1;"));

    the_notice(game, "battle_plugin",
               "Crits redefines the rules of damage (Game_Action.applyCritical)");
    the_notice(game, "battle_plugin", "YEP_DamageCore is known to change");
    the_notice(game, "plugin", "ui/Clock is enabled");
    the_notice(game, "unread_plugin", "戦 is enabled, but its file is missing");
    ck_assert(the_notice(game, "battle_plugins", ": Crits, YEP_DamageCore")->everywhere);
    ck_assert_uint_eq(game->base.notice_count, 5);
    fray_game_free(&game->base);
}
END_TEST

static const struct {
    const char *text;
    size_t redefines;
} plugins[] = {
    { "Game_Action.prototype['itemHit']\n= f;", 1 },
    { "var old=BattleManager.makeEscapeRatio;BattleManager.makeEscapeRatio=function(){}", 1 },
    { "x = /['/*]/; y = a / b; Game_Action.prototype.itemHit = f; z = c / d;", 1 },
    { "var old = Game_Action.prototype.itemHit;", 0 },
    { "if (Game_Action.prototype.itemHit === f) {}", 0 },
    { "/* Game_Action.prototype.itemHit = f; */ // Game_Action.prototype.itemEva = f;", 0 },
    { "help = `\nGame_Action.prototype.itemHit = f`;", 0 },
    { "Game_Action.prototype.sparkle = f; Game_Action.prototype.", 0 },
    { "'never closed \\", 0 },
};

LOOP_TEST(only_an_assignment_in_code_redefines_a_rule, COUNT_OF(plugins))
{
    struct rm_game *game =
        load_with_scripts(WORDS("js/plugins.js", ONE_PLUGIN, "js/plugins/P.js", plugins[_i].text));

    ck_assert_uint_eq(count_notices(game, "battle_plugin"), plugins[_i].redefines);
    ck_assert_uint_eq(count_notices(game, "plugin"), !plugins[_i].redefines);
    fray_game_free(&game->base);
}
END_TEST

TEST(an_obfuscated_plugin_is_not_called_harmless)
{
    struct writer text = { 0 };

    for (int i = 0; i < 100; i++)
        write_raw(&text, "_0x1f(),", strlen("_0x1f(),"));
    struct rm_game *game = load_with_scripts(
        WORDS("js/plugins.js", ONE_PLUGIN, "js/plugins/P.js", writer_text(&text)));

    the_notice(game, "unread_plugin", "its file is obfuscated");
    free(text.bytes);
    fray_game_free(&game->base);
}
END_TEST

TEST(a_list_of_plugins_that_is_cut_short_is_not_taken_for_an_empty_one)
{
    struct rm_game *game = load_with_scripts(WORDS("js/plugins.js", "var $plugins = [{"));

    the_notice(game, "plugins_unknown", "no readable");
    fray_game_free(&game->base);
}
END_TEST

static const char *const engines[][3] = {
    { "js/rpg_objects.js", "// rpg_objects.js v1.6.2\n", NULL },
    { "js/rpg_objects.js", "// rpg_objects.js v1.3.1\n", "is MV 1.3.1; fray plays by MV 1.6.2" },
    { "js/rpg_objects.js", "// rpg_objects.js\n", "MV of no stated version" },
    { "js/rmmz_objects.js", "// rmmz_objects.js v1.9.0\n", "is MZ 1.9.0; fray plays by MV 1.6.2" },
};

LOOP_TEST(another_version_than_the_one_played_bears_on_every_battle, COUNT_OF(engines))
{
    struct rm_game *game = load_with_scripts(WORDS(engines[_i][0], engines[_i][1]));

    if (engines[_i][2])
        ck_assert(the_notice(game, "engine_version", engines[_i][2])->everywhere);
    else
        ck_assert_uint_eq(count_notices(game, "engine_version"), 0);
    fray_game_free(&game->base);
}
END_TEST

TEST(an_edited_rule_is_told_from_a_reformatted_one)
{
    struct rm_game *game = load_with_scripts(
        WORDS("js/rpg_objects.js",
              "Game_Party.prototype.maxBattleMembers = function () { return 5 }\n"
              "Game_BattlerBase.prototype.maxTp=function(){/* as it was */return (100);};"));
    const struct notice *notice = the_notice(game, "engine_edited", "Game_Party.maxBattleMembers");

    ck_assert(notice->everywhere);
    ck_assert_ptr_null(strstr(notice->message, "maxTp"));
    fray_game_free(&game->base);
}
END_TEST
