/* Whether the native rules are known to be a game's own. */
#include "proto/rpgmaker/load/parts.h"
#include "tests/loader/games.h"

#define NO_PLUGINS "js/plugins.js", "\xEF\xBB\xBF// Generated.\nvar $plugins =\n[\n];\n"

static char reason[REASON_SIZE];

static const char *why_scripts(struct rm_game *game, const char *setup_text)
{
    struct fray_setup *setup = setup_text ? test_setup(&game->base, setup_text) : NULL;
    const char *why = codec_of(&game->base)->why_scripts(&game->base, setup, reason);

    fray_setup_free(setup);
    fray_game_free(&game->base);
    return why ? why : "native";
}

/* A path, its text, and the verdict on the example with that file and no plugins. */
static const char *const folders[][3] = {
    { "index.html", "<SCRIPT type=\"text/javascript\" src=\"js/main.js\"></script>", "native" },
    { "index.html", "<script src=\"js/main.js\"></script><script src=\"js/cheats.js\">",
      "there is script in index.html" },
    { "index.html", "<script>Game_Action = null</script>", "there is script in index.html" },
    { "js/plugins.js", "var $plugins = [{'name': 'A', 'status': false}]", "native" },
    { "js/plugins.js", "var $plugins = [{'name': 'A', 'status': 1}]", "it has 1 plugin" },
    { "js/plugins.js", "var $plugins = []; Game_Action = null;", "there is script in plugins.js" },
    { "js/plugins.js", "var $plugins = [load()];", "there is script in plugins.js" },
    { "js/plugins.js", "var $plugins = [", "no readable js/plugins.js" },
    { "js/rpg_objects.js", "// rpg_objects.js v1.5.0\n", "is MV 1.5.0" },
    { "js/rpg_objects.js", "// rpg_objects.js v1.6.2\n", "there is script in rpg_objects.js" },
};

LOOP_TEST(only_a_game_without_foreign_script_is_known, COUNT_OF(folders))
{
    scratch_open();
    scratch_save("data", edited_files(WORDS(NULL)), JSON_COMPACT);
    scratch_write(NO_PLUGINS);
    scratch_write(folders[_i][0], folders[_i][1]);
    struct rm_game *game = load_folder(scratch("data"));

    game->has_scripts = true; /* No engine can be part of a test. */
    const char *why = why_scripts(game, NULL);

    scratch_close();
    assert_contains(why, folders[_i][2]);
}
END_TEST

static struct rm_game *with_js_folder(const char *edit)
{
    json_t *files = edited_files(WORDS(edit));

    json_object_set_new(files, RM_SCRIPTS_FILE,
                        test_json("{'engine': 'mv', 'version': '1.6.2', 'plugins': []}"));
    return load_files(files);
}

#define FORMULA "Skills.json/1/damage/formula='new Date()'"
#define PAGE                                                                                     \
    "Troops.json/1/pages/0={'conditions': {'turnValid': true, 'turnA': 0, 'turnB': 0}, 'span': " \
    "0, 'list': "                                                                                \
    "[{'code': 355, 'indent': 0, 'parameters': ['this.wait(1)']}]}"

TEST(a_formula_beyond_the_subset_counts_only_where_there_are_scripts_to_run_it)
{
    ck_assert_str_eq(why_scripts(LOAD(FORMULA), NULL), "native");
    const char *why = why_scripts(with_js_folder(FORMULA), "{'troop': 1}");

    assert_contains(why, "in skills 1 (Attack), the formula `new Date()`");
}
END_TEST

TEST(the_events_of_a_troop_count_only_for_its_own_fight)
{
    ck_assert_str_eq(why_scripts(with_js_folder(PAGE), "{'troop': 2}"), "native");
    ck_assert_str_ne(why_scripts(with_js_folder(PAGE), "{'troop': 1}"), "native");
    ck_assert_str_ne(why_scripts(with_js_folder(PAGE), NULL), "native");
}
END_TEST
