#include "proto/study/check.h"
#include "tests/story/stories.h"

#include <stdlib.h>

static json_t *part(const char *name)
{
    return value_at(story_outline(the_story(), &(struct problem){ 0 }), name);
}

static json_t *fights_on(int map)
{
    json_t *fights = keep(json_array());

    for (size_t i = 0; i < json_array_size(part("fights")); i++) {
        if (number_at(json_array_get(part("fights"), i), "map") == map)
            json_array_append(fights, json_array_get(part("fights"), i));
    }
    return fights;
}

TEST(the_example_has_its_story)
{
    ck_assert_str_eq(TABLE(fights_on(COVE), "troop", "regions", "can_escape", "can_lose", "aborts"),
                     "[[5,[1],true,false,false],[6,[1],true,false,true],[7,[2],true,false,false],"
                     "[8,[2],true,false,false],[11,null,false,true,false]]");
    ck_assert_str_eq(TABLE(part("joins"), "name", "leaves", "map"),
                     "[['Tobin',true,4],['Brannock',false,4]]");
    ck_assert_str_eq(TABLE(part("shops"), "map", "goods.4.name", "goods.4.price"),
                     "[[3,'Plank Shield',70],[4,'Harbor Pike',520]]");
    ck_assert_str_eq(TABLE(part("inns"), "map", "price"), "[[3,20],[4,30]]");
    ck_assert_str_eq(TABLE(part("chests"), "gold", "goods.0.count"),
                     "[[0,2],[200,null],[100,1],[0,1],[150,1],[150,2],[0,1],[0,1]]");
    ck_assert_str_eq(text_of(part("never_fought")), "[]");
}
END_TEST

TEST(a_folder_and_its_pack_and_raw_maps_tell_the_same_story)
{
    json_object_set_new(file(NULL), "Map004.json",
                        file_read_json(EXAMPLE "/data/Map004.json", 0, &(struct problem){ 0 }));
    for (const char *const *folder = WORDS(EXAMPLE, EXAMPLE "/data"); *folder; folder++) {
        struct story *story = story_new(the_story()->game, the_story()->source, *folder);

        ck_assert(json_equal(story_outline(story, &(struct problem){ 0 }), part("")));
        ck_assert(json_equal(story_route(story, &(struct problem){ 0 }),
                             story_route(the_story(), &(struct problem){ 0 })));
        ck_assert(json_equal(keep(story_parties(story)), keep(story_parties(the_story()))));
        story_release(story);
    }
}
END_TEST

TEST(what_follows_a_loss_is_read_from_its_branch)
{
    add_event(GULL_REST, "{}", "[[0,301,0,1,true,true],[0,601],[0,602],[0,603],[1,353]]");
    add_event(GULL_REST, "{}",
              "[[0,301,0,2,false,true],[0,601],[1,121,1,1,0],[0,603],[1,201,0,3,1,1]]");
    add_event(GULL_REST, "{}", "[[0,301,0,3,false,true],[0,601],[0,603],[1,115],[0,121,1,1,0]]");
    add_event(GULL_REST, "{}",
              "[[0,301,0,4,false,true],[0,601],[1,121,1,1,0],[0,603],[1,121,1,1,0]]");
    ck_assert_str_eq(TABLE(fights_on(GULL_REST), "loss"),
                     "[['game_over'],['try_again'],['try_again'],['story_goes_on']]");
}
END_TEST

TEST(battles_are_found_in_common_events_variables_and_script)
{
    json_object_set_new(value_at(file("CommonEvents.json"), "1"), "list",
                        lines("[[0,301,0,9,true,false]]"));
    add_event(GULL_REST, "{}", "[[0,122,3,3,0,2,1,2],[0,301,1,3,false,false],[0,117,1]]");
    add_event(GULL_REST, "{}", "[[0,355,'x = 1;'],[0,655,'BattleManager.setup(7, false, true);']]");
    ck_assert_str_eq(TABLE(fights_on(GULL_REST), "troop", "event", "common_event", "can_lose"),
                     "[[1,6,null,false],[2,6,null,false],[7,7,null,true],[9,6,1,false]]");
}
END_TEST

TEST(a_troop_of_an_unpainted_region_is_never_fought)
{
    edit("Map004.json", "", "regionTiles", "[300, 0, 40]");
    edit("Map002.json", "", "encounterList", "[{'troopId': 6, 'weight': 0, 'regionSet': []}]");
    ck_assert_str_eq(TABLE(part("never_fought"), "troop"), "[[5],[6]]");
}
END_TEST

TEST(check_reports_empty_and_missing_troops_and_a_broken_map_spoils_no_other)
{
    struct writer text = { 0 };

    edit("Troops.json", "9", "members", "[]");
    edit("Map002.json", "", "encounterList", "7");
    add_event(GULL_REST, "{}", "[[0,301,0,99,true,false]]");
    write_check(&text, the_story());
    json_t *check = keep(json_loads(writer_text(&text), 0, NULL));

    assert_contains(text_of(check), "'mistake':2");
    assert_contains(
        TABLE(value_at(check, "notices"), "code", "id", "message"),
        "['empty_troop',9,'map 1 (Saltmarsh): a battle against troop 9, which has no enemies");
    assert_contains(text_of(check), "map 2 (Causeway): left out of the story: /encounterList");
    assert_contains(text_of(check),
                    "map 3 (Gull Rest), event 6, page 1: a battle against troop 99");
    assert_contains(refusal("{'study': 'sim', 'troop': 9}"), "has no enemies");
    ck_assert_uint_eq(json_array_size(fights_on(COVE)), 5);
    free(text.bytes);
}
END_TEST
