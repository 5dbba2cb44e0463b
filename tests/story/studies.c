/* What the story changes in the other studies. */
#include "tests/story/stories.h"

#define HOPELESS "'set': {'enemies.Wrecker.hp': 999999, 'enemies.Wrecker.atk': 999}"
#define QUICK_AUDIT \
    "'study': 'audit', 'weak': 'attack', 'strong': 'attack', 'battles': 4, 'level': 5"

static const char *draws_of(const char *request)
{
    return text_of(value_at(study(request), "draws"));
}

TEST(a_troop_is_fought_on_the_storys_terms_unless_the_set_up_has_its_own)
{
    const char *staged = draws_of("{'study': 'sim', 'troop': 1, 'battles': 50}");
    const char *plain = draws_of("{'study': 'sim', 'setup': {'troop': 1}, 'battles': 50}");

    ck_assert_str_ne(staged, plain);
    ck_assert_str_eq(
        staged,
        draws_of("{'study': 'sim', 'setup': {'troop': 1, 'advantage': 'roll'}, 'battles': 50}"));
    ck_assert_str_eq(
        plain,
        draws_of("{'study': 'sim', 'troop': 1, 'setup': {'advantage': 'none'}, 'battles': 50}"));
    ck_assert_str_eq(
        text_at(study("{'study': 'sim', 'troop': 11, 'battles': 1}"), "scenario.story.loss"),
        "story_goes_on");
}
END_TEST

TEST(a_loss_that_the_story_allows_does_not_end_a_campaign)
{
    json_t *allowed = study("{'study': 'campaign', 'troops': [11, 1], 'runs': 5, 'policy': "
                            "'attack', 'level': 20, " HOPELESS "}");
    json_t *fatal = study(
        "{'study': 'campaign', 'troops': [11, 1], 'runs': 5, 'policy': 'attack', 'level': 20, "
        "'setup': {'can_lose': false}, " HOPELESS "}");

    ck_assert(number_at(allowed, "outcomes.defeat") == 5 &&
              number_at(allowed, "outcomes.victory") == 5);
    ck_assert(number_at(allowed, "finish_rate.value") == 1 &&
              number_at(allowed, "fights.0.hp") < 0.01);
    ck_assert(number_at(fatal, "fights.1.reached") == 0);
}
END_TEST

TEST(a_campaign_crosses_one_region_after_another)
{
    json_t *whole = study("{'study': 'campaign', 'map': 4, 'fights': 4, 'runs': 20, 'level': 20}");
    json_t *part = study("{'study': 'campaign', 'map': 4, 'region': 2, 'runs': 1}");

    ck_assert_str_eq(TABLE(value_at(whole, "fights"), "regions"), "[[[1]],[[1]],[[2]],[[2]]]");
    ck_assert_str_eq(text_of(value_at(part, "scenario.encounters")),
                     "['Witch and Wisps','Drowned Crew']");
    ck_assert(number_at(part, "scenario.steps") == 18);
    whole = study("{'study': 'campaign', 'map': 4, 'fights': 4, 'runs': 20, 'level': 20, 'policy': "
                  "'attack', 'set': {"
                  "'enemies.Bog Witch.hp': 999999, 'enemies.Bog Witch.atk': 999, 'enemies.Bog "
                  "Witch.mat': 999}}");
    ck_assert_str_eq(TABLE(value_at(whole, "fights"), "reached"), "[[20],[20],[20],[0]]");
    assert_contains(refusal("{'study': 'campaign', 'map': 4, 'region': 9}"),
                    "/region: this region of the map has no");
    assert_contains(refusal("{'study': 'campaign', 'map': 'Gull Rest'}"),
                    "/map: this map has no random encounters");
    assert_contains(refusal("{'study': 'campaign', 'map': 'Saltmarch'}"),
                    "the nearest are \"Saltmarsh\" (1)");
}
END_TEST

TEST(an_audit_excuses_what_need_not_be_won)
{
    edit("Map005.json", "", "events", "[]");
    edit("Troops.json", "5.pages.0.conditions", "turnValid", "true");
    json_object_set_new(value_at(file("Troops.json"), "5.pages.0"), "list", lines("[[0,340]]"));
    json_t *troops = value_at(
        study("{" QUICK_AUDIT ", 'troops': [5, 6, 10, 11], 'party': 'Maren', " HOPELESS "}"),
        "troops");

    ck_assert_str_eq(
        TABLE(troops, "id", "story", "flags.0.flag"),
        "[[5,'aborts',null],[6,null,'unwinnable'],[10,'never_fought',null],[11,'may_lose',null]]");
}
END_TEST

TEST(an_audit_takes_the_party_that_the_story_brings)
{
    edit("System.json", "", "partyMembers", "[]");
    add_event(GULL_REST, "{'trigger': 3}",
              "[[0,129,1,0,false],[0,317,0,1,2,0,0,900],[0,317,0,1,0,0,0,9000]]");
    ck_assert(
        number_at(study("{" QUICK_AUDIT ", 'troops': [10]}"), "troops.0.weak.win_rate.value") == 1);
}
END_TEST
