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
               "Crits redefines Game_Action.applyCritical, so it can change the rules of damage; "
               "fray.json can set critical_multiplier");
    the_notice(game, "battle_plugin", "YEP_DamageCore is known to change");
    the_notice(game, "plugin", "ui/Clock is enabled");
    the_notice(game, "unclear_plugin", "戦 is enabled, but its file is missing");
    ck_assert(the_notice(game, "battle_plugins", ": Crits, YEP_DamageCore")->everywhere);
    ck_assert(the_notice(game, "unclear_plugins", ": 戦")->everywhere);
    ck_assert_uint_eq(game->base.notice_count, 6);
    fray_game_free(&game->base);
}
END_TEST

/* A plugin's text, and the code of its notice. */
static const char *const plugins[][2] = {
    { "Game_Action.prototype['itemHit']\n= f;", "battle_plugin" },
    { "var old=BattleManager.makeEscapeRatio;BattleManager.makeEscapeRatio=f", "battle_plugin" },
    { "x = /['/*]/; y = a / b; Game_Action.prototype.itemHit = f; z = c / d;", "battle_plugin" },
    { "BattleManager.startAction = f;", "unclear_plugin" },
    { "($ => { $.addState = f; })(Game_Battler.prototype);", "unclear_plugin" },
    { "Game_Action.prototype.sparkle = f; Game_Action.prototype.", "unclear_plugin" },
    { "Game_Interpreter.prototype.pluginCommand = f; x instanceof Game_Enemy", "plugin" },
    { "var old = Game_Action.prototype.itemHit;", "plugin" },
    { "if (Game_Action.prototype.itemHit === f) {}", "plugin" },
    { "/* Game_Action.prototype.itemHit = f; */ // Game_Action.prototype.itemEva = f;", "plugin" },
    { "help = `\nGame_Action.prototype.itemHit = f`;", "plugin" },
    { "'never closed \\", "plugin" },
};

LOOP_TEST(a_plugin_is_judged_by_what_its_code_assigns, COUNT_OF(plugins))
{
    struct rm_game *game =
        load_with_scripts(WORDS("js/plugins.js", ONE_PLUGIN, "js/plugins/P.js", plugins[_i][0]));

    ck_assert_str_eq(game->base.notices->code, plugins[_i][1]);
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

    the_notice(game, "unclear_plugin", "its file is obfuscated");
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

TEST(an_edit_outside_the_known_methods_shows_only_in_the_release_that_is_played)
{
#define LEVEL_UP "Game_Actor.prototype.levelUp = function() { this.recoverAll(); };"
    struct rm_game *played =
        load_with_scripts(WORDS("js/rpg_objects.js", "// rpg_objects.js v1.6.2\n" LEVEL_UP));
    struct rm_game *older =
        load_with_scripts(WORDS("js/rpg_objects.js", "// rpg_objects.js v1.5.0\n" LEVEL_UP));

    the_notice(played, "engine_edited", "edited in Game_Actor,");
    ck_assert_uint_eq(count_notices(older, "engine_edited"), 0);
    fray_game_free(&played->base);
    fray_game_free(&older->base);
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
