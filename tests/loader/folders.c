#include "proto/fray-json.h"
#include "tests/loader/games.h"

#include <stdio.h>
#include <stdlib.h>

static void save_example(const char *folder)
{
    scratch_open();
    scratch_save(folder, edited_files(WORDS(NULL)), JSON_COMPACT);
}

static void assert_folder_refused(const char *folder, const char *part)
{
    struct problem problem = { 0 };

    ck_assert_ptr_null(game_open(scratch(folder), &problem));
    assert_problem(&problem, part);
    scratch_close();
}

/* Where the tables are, where fray.json is, and the folder that is named. */
static const char *const layouts[][3] = {
    { "game/data", "game/fray.json", "game" },
    { "game/data", "game/fray.json", "game/data/" },
    { "game/data", "game/data/fray.json", "game" },
    { "game/www/data", "game/fray.json", "game" },
    { "game/www/data", "game/fray.json", "game/www" },
    { "game/www/data", "game/www/fray.json", "game/www/data" },
    { "game/WWW/Data", "game/Fray.JSON", "game" },
    { "勇者の旅 (v2)/data", "勇者の旅 (v2)/fray.json", "勇者の旅 (v2)" },
    { "tables", "tables/fray.json", "tables" },
    { "a.app/Contents/Resources/app.nw/data", "a.app/Contents/Resources/app.nw/fray.json",
      "a.app" },
};

LOOP_TEST(a_game_is_found_from_any_of_its_folders, COUNT_OF(layouts))
{
    save_example(layouts[_i][0]);
    scratch_write(layouts[_i][1], "{\"stack_size\": 7}");
    struct rm_game *game = load_folder(scratch(layouts[_i][2]));

    ck_assert_int_eq(game->house.stack_size, 7);
    fray_game_free(&game->base);
    scratch_close();
}
END_TEST

TEST(file_names_match_in_any_case_and_names_may_be_in_any_language)
{
    scratch_open();
    scratch_save("data", edited_files(WORDS("Weapons.json=", "Actors.json/1/name='マレン'")),
                 JSON_ENSURE_ASCII);
    scratch_write("data/weapons.JSON", "[null]");
    struct rm_game *game = load_folder(scratch("."));

    ck_assert_str_eq(game->base.tables[TABLE_HEROES].names[1], "マレン");
    ck_assert_int_eq(game->base.tables[RM_WEAPONS].count, 1);
    fray_game_free(&game->base);
    scratch_close();
}
END_TEST

static const char *const other_engines[][2] = {
    { "Game.rxproj", "an RPG Maker XP game" },
    { "Game.rvproj", "an RPG Maker VX game" },
    { "Data/Actors.rvdata2", "an RPG Maker VX Ace game" },
    { "Game.rgss3a", "an RPG Maker VX Ace game" },
    { "RPG_RT.ldb", "2000 or 2003" },
    { "Game.rpgproject", "has no data folder" },
    { "data/CommonEvents.rpgdata", "System.json: no such file" },
    { "notes.txt", "no game here" },
};

LOOP_TEST(a_folder_without_tables_is_named_for_what_it_is, COUNT_OF(other_engines))
{
    scratch_open();
    scratch_write(other_engines[_i][0], "");
    assert_folder_refused(".", other_engines[_i][1]);
}
END_TEST

static const char *const bad_files[][3] = {
    { "data/Troops.json", "[\nnull,\n{\"id\":1,]", "Troops.json: not valid JSON at line 3" },
    { "data/Troops.json", "N4IgLgngDgpiBcIDOMBOBLAhgGxAGh", "encrypted or compressed" },
    { "data/Troops.json", "// mine\n[null]", "line 1, column 1: '[' or '{' expected near '/'" },
    { "data/Troops.json", "\r\n", "Troops.json: the file is empty" },
    { "fray.json", "{\"engine\": \"mz\", \"engine\": \"mv\"}", "duplicate" },
    { "fray.json", "{\"engine\": \"mz\",}", "fray.json: not valid JSON at line 1" },
};

LOOP_TEST(a_file_that_is_not_json_is_named_with_the_cause, COUNT_OF(bad_files))
{
    save_example("data");
    scratch_write(bad_files[_i][0], bad_files[_i][1]);
    assert_folder_refused(".", bad_files[_i][2]);
}
END_TEST

TEST(a_missing_table_is_named_with_what_stands_in_its_place)
{
    save_example("data");
    ck_assert_int_eq(remove(scratch("data/States.json")), 0);
    scratch_write("data/States.json.gz", "");
    assert_folder_refused(".", "States.json: no such file, though there is States.json.gz");
}
END_TEST

TEST(two_files_of_house_rules_are_ambiguous)
{
    save_example("data");
    scratch_write("fray.json", "{}");
    scratch_write("data/fray.json", "{}");
    assert_folder_refused(".", "keep only one");
}
END_TEST

/* A BOM, CRLF, tabs, sorted keys and 5.0 for 5. The caller frees the text. */
static char *saved_otherwise(const json_t *json)
{
    char *plain = json_dumps(json, 0);
    json_t *reals = json_loads(plain, JSON_DECODE_INT_AS_REAL, NULL);
    char *lines = json_dumps(reals, JSON_INDENT(1) | JSON_SORT_KEYS);
    struct writer text = { 0 };

    write_raw(&text, "\xEF\xBB\xBF", 3);
    for (const char *at = lines; *at; at++)
        write_raw(&text, *at == '\n' ? "\r\n\t" : at, *at == '\n' ? 3 : 1);
    free(plain);
    free(lines);
    json_decref(reals);
    return (char *)writer_text(&text);
}

/* The last states of some battles, as text that the caller frees. */
static char *play(const char *folder)
{
    char path[PATH_MAX];
    char error[PROBLEM_TEXT_SIZE] = "";
    struct rm_game *game = load_folder(folder);
    size_t size = 0;
    char *text = file_read(path_join(path, folder, "setup.json"), &size, &(struct problem){ 0 });
    struct fray_setup *setup = fray_setup_parse(&game->base, text, error, sizeof error);
    struct writer states = { 0 };
    struct rng chooser = { 0 };

    ck_assert_msg(setup, "%s", error);
    rng_seed(&chooser, 1);
    for (uint64_t seed = 0; seed < 5; seed++) {
        struct fray_battle *battle = fray_battle_new(setup, seed);

        for (enum fray_wait wait; (wait = fray_battle_step(battle, FRAY_FOREVER));) {
            if (wait == FRAY_WAIT_DECISION)
                test_play_randomly(battle, &chooser, NULL);
        }
        write_state(&states, battle, &(struct view){ 0 });
        fray_battle_free(battle);
    }
    free(text);
    fray_setup_free(setup);
    fray_game_free(&game->base);
    return (char *)writer_text(&states);
}

TEST(files_saved_in_other_ordinary_ways_give_the_same_battles)
{
    json_t *files = edited_files(WORDS("js="));
    const char *name = NULL;
    json_t *content = NULL;

    json_object_set_new(files, "setup.json", json_load_file(EXAMPLE "/setup.json", 0, NULL));
    scratch_open();
    json_object_foreach(files, name, content) {
        char *text = saved_otherwise(content);

        scratch_write(name, text);
        free(text);
    }
    char *clean = play(EXAMPLE);
    char *other = play(scratch("."));

    assert_contains(clean, "\"ended\"");
    ck_assert(!strcmp(clean, other));
    free(clean);
    free(other);
    json_decref(files);
    scratch_close();
}
END_TEST
