#include "proto/report/report.h"
#include "tests/story/stories.h"

#include <stdlib.h>

#define CURVE(more) study("{'study': 'curve', 'runs': 40" more "}")
#define FINDINGS(result) TABLE(value_at(result, "findings"), "kind", "from", "to")

TEST(the_example_has_no_finding_and_its_save_lies_before_the_boss)
{
    json_t *result = CURVE("");

    ck_assert_str_eq(FINDINGS(result), "[]");
    ck_assert_str_eq(TABLE(value_at(result, "stops"), "map", "how"),
                     "[[1,'encounter'],[2,'encounter'],[4,'encounter'],[4,'event'],[4,'encounter'],"
                     "[5,'event']]");
    ck_assert_str_eq(TABLE(value_at(result, "saves"), "stop", "level"), "[[6,6.0]]");
    ck_assert(number_at(result, "stops.5.explore.level") > number_at(result, "stops.5.rush.level"));
    ck_assert(number_at(result, "stops.0.explore.level") == 3 &&
              json_is_true(value_at(result, "drafted")));
}
END_TEST

TEST(a_boss_with_doubled_attack_is_the_only_spike)
{
    edit("Enemies.json", "10.params", "2", "92");
    json_t *result = CURVE("");

    ck_assert_str_eq(FINDINGS(result), "[['spike',6,6]]");
    ck_assert(number_at(result, "stops.5.explore.grind.levels") >= 1 &&
              number_at(result, "stops.5.explore.grind.battles") >= 1);
}
END_TEST

TEST(a_shop_that_nobody_can_afford_is_the_only_finding)
{
    json_t *result =
        CURVE(", 'set': {'armors.Iron Helm.price': 50000, 'armors.Plank Shield.price': 40000}");

    ck_assert_str_eq(TABLE(value_at(result, "findings"), "kind", "place"),
                     "[['unaffordable','Gull Rest']]");
    ck_assert_str_eq(TABLE(value_at(result, "findings.0.goods"), "name"),
                     "[['Plank Shield'],['Iron Helm']]");
}
END_TEST

TEST(a_fortune_piles_up)
{
    add_event(CAUSEWAY, "{'trigger': 3}", "[[0,125,0,0,90000]]");
    assert_contains(FINDINGS(CURVE("")), "['spare_gold',2,6]");
}
END_TEST

TEST(fights_that_attacks_win_need_no_thought)
{
    ck_assert_str_eq(
        FINDINGS(CURVE(", 'route': {'steps': [{'fight': 10}, {'change': 'all', 'levels': 20},"
                       "{'fight': 1}, {'fight': 2}, {'fight': 3}]}")),
        "[['spike',1,1],['no_thought',2,4]]");
}
END_TEST

TEST(the_party_earns_buys_wears_and_grinds)
{
    json_t *result = CURVE(
        ", 'route': {'steps': [{'gain': {'gold': 520}}, {'gain': {'gold': 9}, 'optional': true},"
        "{'shop': {'weapons': ['Harbor Pike']}}, {'fight': 1, 'optional': true},"
        "{'walk': [{'troop': 3}], 'rush': 1, 'explore': 2}, {'fight': 10}, {'fight': 1}]}");

    ck_assert_str_eq(
        TABLE(keep(json_pack("[O, O]", value_at(result, "stops.0"), value_at(result, "stops.1"))),
              "rush.battles", "rush.gold", "explore.battles", "explore.gold"),
        "[[0,0,1,9],[1,0,2,25]]");
    ck_assert(number_at(result, "stops.2.rush.chance.value") < 0.5 &&
              number_at(result, "stops.2.rush.ground.battles") > 0);
    ck_assert(number_at(result, "stops.3.rush.level") >=
              3 + number_at(result, "stops.2.rush.ground.levels"));
    ck_assert(json_is_false(value_at(result, "drafted")));
}
END_TEST

TEST(a_fight_that_may_be_lost_is_no_spike_and_pays_nothing_when_it_is)
{
    json_t *result = CURVE(", 'route': {'steps': [{'fight': 10, 'can_lose': true}]}");

    ck_assert_str_eq(FINDINGS(result), "[]");
    ck_assert(number_at(result, "stops.0.explore.chance.value") < 0.5 &&
              number_at(result, "end.explore.gold") == 0);
}
END_TEST

TEST(a_curve_says_what_it_lacks)
{
    assert_contains(refusal("{'study': 'curve', 'route': {'steps': [{'inn': 1}]}}"),
                    "no battle lies on the way");
    assert_contains(refusal("{'study': 'curve', 'route': {'steps': [{'fihgt': 1}]}}"),
                    "/route/steps/0: a step must have");
    assert_contains(refusal("{'study': 'curve', 'route': {}}"), "list of steps");
    assert_contains(refusal("{'study': 'curve', 'policy': 'nobody'}"), "/policy");
}
END_TEST

TEST(a_curve_without_a_party_asks_for_one)
{
    edit("System.json", "", "partyMembers", "[]");
    assert_contains(refusal("{'study': 'curve'}"),
                    "nobody has joined the party before this battle");
}
END_TEST

TEST(a_curve_has_a_row_for_each_player_and_stop)
{
    struct writer out = { 0 };
    size_t rows = 0;

    report_csv(&out, CURVE(""));
    for (const char *at = writer_text(&out); (at = strchr(at, '\n')); at++)
        rows++;
    ck_assert_uint_eq(rows, 1 + 2 * 6);
    assert_contains(out.bytes, "rush,6,The Tide Widow,5,event");
    free(out.bytes);
}
END_TEST
