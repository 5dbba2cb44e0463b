/* One troop's staging is the same whether all maps are read or only those that bear on it. */
#include "tests/story/stories.h"

#include <uv.h>

static const size_t layouts[] = { JSON_COMPACT | JSON_SORT_KEYS, JSON_COMPACT, JSON_INDENT(2) };
enum { AS_THE_EDITOR };

static char folder[PATH_MAX];

static void save_files(size_t layout)
{
    char path[PATH_MAX];
    size_t size = sizeof folder;
    const char *name = NULL;
    json_t *json = NULL;
    uv_fs_t request;

    ck_assert_int_eq(uv_os_tmpdir(folder, &size), 0);
    ck_assert_int_eq(uv_fs_mkdtemp(NULL, &request, path_join(path, folder, "fray-XXXXXX"), NULL),
                     0);
    snprintf(folder, sizeof folder, "%s", request.path);
    uv_fs_req_cleanup(&request);
    json_object_foreach(file(NULL), name, json)
        ck_assert_int_eq(json_dump_file(json, path_join(path, folder, name), layout), 0);
}

static void remove_files(void)
{
    char path[PATH_MAX];
    const char *name = NULL;
    json_t *json = NULL;
    uv_fs_t request;

    json_object_foreach(file(NULL), name, json)
        remove(path_join(path, folder, name));
    uv_fs_rmdir(NULL, &request, folder, NULL);
    uv_fs_req_cleanup(&request);
}

/* Returns for how many troops all the maps were read. */
static int compare_stagings(size_t layout)
{
    int whole_reads = 0;

    save_files(layout);
    for (int32_t troop = 1; troop < the_story()->game->tables[TABLE_TROOPS].count; troop++) {
        struct story *fresh = story_new(the_story()->game, the_story()->source, folder);

        ck_assert_msg(json_equal(story_staging(fresh, troop), story_staging(the_story(), troop)),
                      "troop %d is staged as %s", troop, text_of(story_staging(fresh, troop)));
        whole_reads += fresh->maps != NULL;
        ck_assert(json_equal(story_staging(fresh, 1), story_staging(the_story(), 1)));
        story_release(fresh);
    }
    remove_files();
    return whole_reads;
}

LOOP_TEST(encounters_events_and_script_are_found_in_any_layout, COUNT_OF(layouts))
{
    edit("Map004.json", "", "regionTiles", "[300, 0, 40]");
    add_event(GULL_REST, "{}", "[[0,301,0,5,false,true]]");
    add_event(SALTMARSH, "{}", "[[0,355,'BattleManager.setup(6, false, true);']]");
    int whole_reads = compare_stagings(layouts[_i]);

    ck_assert(_i != AS_THE_EDITOR || !whole_reads);
}
END_TEST

TEST(a_variable_may_be_set_on_any_map)
{
    edit("Map002.json", "", "encounterList", "[]");
    edit("Map004.json", "", "encounterList", "[]");
    add_event(GULL_REST, "{}", "[[0,301,1,90,false,true]]");
    add_event(SALTMARSH, "{}", "[[0,122,90,90,0,0,5]]");
    ck_assert_int_gt(compare_stagings(layouts[AS_THE_EDITOR]), 0);
    ck_assert_int_eq(number_at(story_staging(the_story(), 5), "map"), GULL_REST);
}
END_TEST

TEST(a_common_event_may_be_called_on_any_map)
{
    edit("Map002.json", "", "encounterList", "[]");
    edit("Map004.json", "", "encounterList", "[]");
    json_object_set_new(value_at(file("CommonEvents.json"), "1"), "list",
                        lines("[[0,301,0,5,true,false]]"));
    add_event(GULL_REST, "{}", "[[0,117,1]]");
    ck_assert_int_eq(compare_stagings(layouts[AS_THE_EDITOR]), 1);
    ck_assert_int_eq(number_at(story_staging(the_story(), 5), "map"), GULL_REST);
}
END_TEST
