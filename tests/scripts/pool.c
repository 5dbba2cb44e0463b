/* Gathering a game's files, and the pool of workers. */
#include "tests/scripts/games.h"

#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

static struct stage stage;

static const char *bundled(const json_t *source, const char *path)
{
    return json_string_value(json_object_get(json_object_get(source, BUNDLE_KEY), path));
}

TEST(a_bundle_has_the_text_files_of_a_game_and_nothing_else)
{
    static const char *const left_out[] = {
        "save/config.json", ".git/x.json", "img/a.png", "key.pem", "www/data/System.json",
    };

    stage_make(&stage, "");
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        stage_write(&stage, left_out[i], "{}");
    stage_write(&stage, "quests/One.TXT", "caf\xE9!");
    stage_load(&stage);
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        ck_assert_msg(!bundled(stage.source, left_out[i]), "%s", left_out[i]);
    ck_assert_str_eq(bundled(stage.source, "quests/One.TXT"), "caf\xEF\xBF\xBD!");
    stage_close(&stage);
}
END_TEST

#ifndef _WIN32 /* Only an administrator may make links there. */
static void link_to(const char *target, const char *name)
{
    ck_assert(!symlink(target, path_join((char[PATH_MAX]){ "" }, stage.folder, name)));
}

TEST(a_bundle_follows_links_only_within_the_game)
{
    stage_make(&stage, "");
    stage_write(&stage, "../outside/x.txt", "outside");
    stage_write(&stage, "quests/one.txt", "one");
    link_to("quests", "inside");
    link_to("../outside", "away");
    link_to(".", "quests/circle");
    stage_load(&stage);
    ck_assert_ptr_null(bundled(stage.source, "away/x.txt"));
    ck_assert_str_eq(bundled(stage.source, "inside/one.txt"), "one");
    stage_close(&stage);
}
END_TEST
#endif

TEST(a_bundle_is_the_same_from_the_data_folder_and_absent_without_an_engine)
{
    stage_open(&stage, "Cosmetic");
    json_t *source = stage_json(&stage, "{'ruleset':'rpgmaker'}");

    ck_assert(bundle_add(source, SOURCE_DIR "/examples/rpgmaker", &stage.problem));
    ck_assert(!bundle_is_in(source));
    ck_assert(bundle_add(source, path_join((char[PATH_MAX]){ "" }, stage.folder, "data"),
                         &stage.problem));
    ck_assert(json_equal(at(source, BUNDLE_KEY), at(stage.source, BUNDLE_KEY)));
    ck_assert(!bundle_check(stage_json(&stage, "{'scripts':{'js/main.js':1}}"), &stage.problem));
    stage_close(&stage);
}
END_TEST

TEST(a_bundle_over_the_limit_is_refused_before_it_is_read)
{
    char path[PATH_MAX];

    stage_make(&stage, "");
    stage_write(&stage, "js/huge.js", " ");
    ck_assert(!truncate(path_join(path, stage.folder, "js/huge.js"), BUNDLE_SIZE_LIMIT + 1));
    ck_assert(
        !bundle_add(stage_json(&stage, "{'ruleset':'rpgmaker'}"), stage.folder, &stage.problem));
    ck_assert_int_eq(stage.problem.kind, PROBLEM_TOO_LARGE);
    assert_contains(stage.problem.file, "huge.js");
    stage_close(&stage);
}
END_TEST

static struct script_worker *take(uint64_t tag, const atomic_bool *stop)
{
    return script_pool_take(stage.pool, stage.scripts, tag, stop, &stage.problem);
}

TEST(a_pool_keeps_its_size_and_gives_back_the_worker_that_holds_a_battle)
{
    static const atomic_bool stop = true;

    stage_open(&stage, "");
    struct script_worker *first = take(0, NULL);
    struct script_worker *second = take(0, NULL);

    ck_assert(first && second && !take(0, &stop));
    ck_assert_int_eq(stage.problem.kind, PROBLEM_BUSY);
    script_pool_give(stage.pool, first, 7);
    script_pool_give(stage.pool, second, 8);
    ck_assert_ptr_eq(take(8, NULL), second);
    script_pool_give(stage.pool, second, 0);
    ck_assert_ptr_eq(take(9, NULL), second);
    script_pool_give(stage.pool, second, 0);
    stage_close(&stage);
}
END_TEST

TEST(a_pool_that_shrinks_keeps_the_workers_that_were_used_last)
{
    static const atomic_bool stop = true;
    struct script_worker *workers[3];

    stage_open(&stage, "");
    script_pool_grow(stage.pool, 1);
    for (size_t i = 0; i < COUNT_OF(workers); i++)
        ck_assert_ptr_nonnull(workers[i] = take(0, NULL));
    for (size_t i = 0; i < COUNT_OF(workers); i++)
        script_pool_give(stage.pool, workers[i], i + 1);
    script_pool_shrink(stage.pool, 1);
    ck_assert_ptr_eq(take(1, NULL), workers[1]);
    ck_assert_ptr_eq(take(1, NULL), workers[2]);
    ck_assert_ptr_null(take(0, &stop));
    script_pool_give(stage.pool, workers[1], 0);
    script_pool_give(stage.pool, workers[2], 0);
    stage_close(&stage);
}
END_TEST

TEST(without_node_the_problem_says_what_is_needed)
{
    stage_open(&stage, "");
    uv_os_setenv("FRAY_NODE", "/no/such/node");
    ck_assert_ptr_null(take(0, NULL));
    uv_os_unsetenv("FRAY_NODE");
    ck_assert_int_eq(stage.problem.kind, PROBLEM_UNSUPPORTED);
    assert_contains(stage.problem.detail, "Node.js 18");
    stage_close(&stage);
}
END_TEST
