#include "proto/fray-json.h"
#include "tests/story/stories.h"

#include <stdio.h>
#include <stdlib.h>

static json_t *expanded(const char *text)
{
    struct problem problem = { 0 };
    struct node setup = node_root(keep(test_json(text)), NULL, &problem);

    ck_assert_msg(story_expand_setup(the_story(), &setup), "%s", problem.detail);
    return setup.json;
}

#define MEMBERS(text) TABLE(value_at(expanded(text), "party"), "actor", "level")

TEST(a_party_can_be_named_in_many_ways)
{
    ck_assert_str_eq(MEMBERS("{'save': 1}"), "[[1,6],[3,6],[4,6],[5,6]]");
    ck_assert_str_eq(MEMBERS("{'party': 'test'}"), "[[1,3],[2,3],[3,3],[4,3]]");
    ck_assert_str_eq(MEMBERS("{'party': ' maren : 12,Edda , 5:2,'}"), "[[1,12],[4,null],[5,2]]");
    ck_assert_str_eq(MEMBERS("{'save': 'latest', 'party': 'Tobin, Maren:9'}"), "[[2,6],[1,9]]");
    ck_assert_str_eq(TABLE(value_at(expanded("{'party': 'story', 'troop': 10}"), "party"), "actor"),
                     "[[1],[3],[4],[5]]");
    ck_assert_str_eq(text_of(value_at(expanded("{'save': 1, 'gold': 5}"), "gold")), "5");
}
END_TEST

TEST(the_latest_save_is_the_one_that_the_game_dates_last)
{
    json_t *first = json_array_get(file("saves"), 0);

    for (int slot = 2; slot <= 3; slot++) {
        json_array_append_new(file("saves"), json_copy(first));
        json_object_update_new(
            json_array_get(file("saves"), (size_t)slot - 1),
            json_pack("{s:i, s:f}", "slot", slot, "time", slot == 2 ? 2e12 : 1.0));
    }
    ck_assert_str_eq(TABLE(keep(story_saves(the_story())), "slot", "latest"),
                     "[[1,false],[2,true],[3,false]]");
}
END_TEST

TEST(a_wrong_name_is_refused_with_its_cause)
{
    assert_contains(refusal("{'study': 'sim', 'troop': 1, 'save': 7}"),
                    "/save: the game's save folder has no such save; its slots: 1");
    assert_contains(refusal("{'study': 'sim', 'troop': 1, 'party': 'Marn'}"), "\"Maren\"");
    assert_contains(refusal("{'study': 'sim', 'troop': 1, 'party': 'Maren:0'}"), "level");
    assert_contains(refusal("{'study': 'sim', 'troop': 1, 'party': ' '}"), "nobody");
}
END_TEST

TEST(no_party_is_invented)
{
    edit("System.json", "", "partyMembers", "[]");
    const char *text = refusal("{'study': 'sim', 'troop': 1, 'level': 5}");

    assert_contains(text, "starts with nobody");
    assert_contains(text, "(slots: 1)");
    assert_contains(text, "Battle Test party (Maren, Tobin, Sable, Edda)");
    assert_contains(text, "Edda, Brannock)");
    assert_contains(refusal("{'study': 'sim', 'setup': {'troop': 1}}"), "starts with nobody");
    study("{'study': 'sim', 'troop': 1, 'party': 'test', 'battles': 1}");
}
END_TEST

/* The first member's state in a new party. */
static json_t *member_of(const char *member)
{
    char text[512];

    snprintf(text, sizeof text, "{'party': [%s]}", member);
    struct node root = node_root(keep(test_json(text)), NULL, &(struct problem){ 0 });
    struct fray_setup *setup =
        codec_of(the_story()->game)->parties->read_setup(the_story()->game, &root);
    struct fray_battle *battle = fray_battle_new(setup, 1);
    char *state = fray_battle_state(battle, 0);
    json_t *json = keep(json_loads(state, 0, NULL));

    free(state);
    fray_battle_free(battle);
    fray_setup_free(setup);
    return keep(json_pack("[O]", value_at(json, "party.0")));
}

TEST(a_member_may_have_a_class_exp_and_bonuses)
{
    ck_assert_str_eq(TABLE(member_of("{'actor': 1, 'class': 'Stormcaller', 'level': 4}"), "class",
                           "skills", "equips"),
                     "[[3,[11,12,14],[0,0,0,0,0]]]");
    ck_assert_str_eq(TABLE(member_of("{'actor': 1, 'exp': 1000}"), "level", "exp"), "[[6,1000]]");
    ck_assert_str_eq(TABLE(member_of("{'actor': 1, 'exp': 1000, 'level': 1}"), "level", "exp"),
                     "[[1,0]]");
    ck_assert_str_eq(
        TABLE(member_of("{'actor': 1, 'bonuses': {'hp': 100}, 'forget': [3], 'profile': 'P'}"),
              "hp", "skills"),
        "[[362,[4]]]");
}
END_TEST

TEST(a_level_and_what_ifs_go_on_top_of_a_save)
{
    json_t *result =
        study("{'study': 'sim', 'troop': 1, 'save': 1, 'level': 20, 'battles': 1, 'details': true,"
              "'set': {'setup.party.Edda.level': 25}}");

    ck_assert_str_eq(text_at(result, "scenario.save"), "file1.rpgsave");
    ck_assert_str_eq(TABLE(value_at(result, "members"), "name", "level"),
                     "[['Maren',20.0],['Sable',20.0],['Edda',25.0],['Brannock',20.0]]");
}
END_TEST
