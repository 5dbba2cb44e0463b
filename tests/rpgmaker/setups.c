/* Set-ups, good and bad. */
#include "tests/rpgmaker/client.h"

static void stock_the_game(int mode)
{
    new_game(mode);
    set_param("Weapons/1", ATK, 5);
    edit("Weapons/2", "{'wtypeId': 2}");
    set_param("Armors/1", MHP, 200);
    edit("Skills/5", "{}");
    edit("States/3", "{'name': 'Venom'}");
    edit("Actors/6", "{'classId': 9}");
}

LOOP_TEST(a_member_is_built_in_order_and_clamped, ENGINES)
{
    stock_the_game(_i);
    edit(BO, "{'maxLevel': 7}");
    start_party("{'party': [{'actor': 1, 'level': 5, 'equips': [1, 0, 1], 'skills': [5], "
                "'states': [3], 'mp': 10}, {'actor': 2, 'level': 9, 'equips': [2], 'hp': 5000}]}");
    assert_shown("party.0",
                 "{'actor':1,'level':5,'name':'Ada','class':1,'exp':695,'exp_to_next_level':485,"
                 "'equips':[1,0,1],'skills':[3,4,5],'hp':1200,'mp':10,'tp':0,"
                 "'params':[1200,100,15,10,10,10,100,10],'buffs':[0,0,0,0,0,0,0,0],'states':[3]}");
    assert_shown("party.1.level", "7");
    assert_shown("party.1.exp_to_next_level", "null");
    assert_shown("party.1.equips", "[0,0,0]");
    assert_shown("party.1.hp", "1000");
    assert_shown("weapons", "{}");
    assert_shown("draws", "1");
    ck_assert_str_eq(events(), "");
}
END_TEST

TEST(a_set_up_fills_the_bag_switches_and_variables)
{
    stock_the_game(MV);
    start("{'troop': 1, 'items': {'1': 3}, 'weapons': {'1': 0, '2': 1}, 'gold': 40, "
          "'switches': [20, 7], 'variables': {'2': -10, '3': 0}}");
    assert_shown("items", "{'1':3}");
    assert_shown("switches", "[7,20]");
    assert_shown("variables", "{'2':-10}");
    assert_shown("gold", "40");
    play(ESCAPE);
    assert_shown("weapons", "{'2':1}");
}
END_TEST

TEST(rows_may_be_named_and_null_counts_as_absent)
{
    stock_the_game(MV);
    start(
        "{'troop': 'yard', 'advantage': null, 'items': {'Potion': 2.0}, 'party': [{'actor': 'Bo', "
        "'level': 2.0, 'equips': ['Weapon 1', null], 'states': ['Venom'], 'hp': null}]}");
    assert_shown("party.0.actor", "2");
    assert_shown("party.0.params.2", "15");
    assert_shown("party.0.states", "[3]");
    assert_shown("items", "{'1':2}");
}
END_TEST

LOOP_TEST(the_starting_party_is_the_default_without_its_dangling_ids, ENGINES)
{
    new_game(_i);
    edit("System", "{'partyMembers': [3, 77, 1]}");
    start(ALONE);
    assert_shown("party.0.actor", "3");
    assert_shown("party.1.actor", "1");
    assert_shown("party.2", "absent");
}
END_TEST

static const struct {
    double first, second;
    const char *told;
} openings[] = {
    { 0.049, 0, "opening preemptive; " },
    { 0.05, 0.029, "opening surprise; " },
    { 0.05, 0.03, "" },
};

LOOP_TEST(a_rolled_opening_favours_the_faster_side, COUNT_OF(openings))
{
    new_game(MV);
    edit("fray", "{'start_tp': 0}");
    page(AT_THE_START);
    line(0, CHOICES, "[['Go on'], -1]");
    prepare("{'troop': 1, 'advantage': 'roll'}", (struct setup_context){ 0 });
    ROLLS(openings[_i].first, openings[_i].second);
    advance();
    ck_assert_str_eq(events(), openings[_i].told);
}
END_TEST

#define WITH(fields) "{'troop': 1, " fields "}"
#define ADA_WITH(fields) WITH("'party': [{'actor': 1, " fields "}]")

static const struct {
    const char *setup, *problem;
} bad[] = {
    { "[]", "wrong_type : the top level must be an object" },
    { "{}", "missing_field /troop: troop is missing" },
    { "{'troop': 0}", "unknown_id /troop: the game's troops have no id 0" },
    { "{'troop': 'Yards'}", "the nearest are \"Yard\" (1)" },
    { WITH("'maxTurns': 5"), "unknown field \"maxTurns\"; did you mean \"max_turns\"?" },
    { WITH("'max_turns': 0"), "out_of_range /max_turns" },
    { WITH("'advantage': 'ambush'"), "expected one of: none, preemptive, surprise, roll" },
    { WITH("'can_escape': 'no'"), "wrong_type /can_escape: can_escape must be true or false" },
    { WITH("'party': []"), "invalid /party: a party needs a member" },
    { WITH("'party': [1]"), "wrong_type /party/0: an entry of party must be an object" },
    { WITH("'party': {'actor': 1}"), "wrong_type /party: party must be a list" },
    { WITH("'party': [{'actor': 9}]"), "unknown_id /party/0/actor" },
    { WITH("'party': [{'actor': 1}, {'actor': 'Ada'}]"),
      "invalid /party/1/actor: actor 1 is in the party twice" },
    { WITH("'party': [{'actor': 6}]"), "bad_game /party: the game would crash: an actor's class" },
    { ADA_WITH("'lvl': 3"), "unknown_field /party/0/lvl" },
    { ADA_WITH("'level': 0"), "out_of_range /party/0/level: level must be from 1 to 99" },
    { ADA_WITH("'level': 2.5"), "level must be a whole number" },
    { ADA_WITH("'level': '5'"), "level must be a number, not text" },
    { ADA_WITH("'equips': [0, 0, 0, 0]"), "equips has 4 entries; the limit is 3" },
    { ADA_WITH("'equips': [0, 0, 2]"), "/party/0/equips/2: the game's armors have no id 2" },
    { ADA_WITH("'skills': [77]"), "unknown_id /party/0/skills/0" },
    { ADA_WITH("'states': [77]"), "unknown_id /party/0/states/0" },
    { ADA_WITH("'hp': -1"), "out_of_range /party/0/hp" },
    { WITH("'items': [1]"), "wrong_type /items: items must be an object" },
    { WITH("'items': {'9': 1}"), "unknown_id /items/9" },
    { WITH("'items': {'1': 100}"), "out_of_range /items/1" },
    { WITH("'items': {'1': 1, 'Potion': 2}"), "invalid /items/Potion: items 1 is listed twice" },
    { WITH("'gold': -1"), "out_of_range /gold" },
    { WITH("'switches': [21]"), "an entry of switches must be from 1 to 20, not 21" },
    { WITH("'switches': {'7': true}"), "wrong_type /switches" },
    { WITH("'variables': {'21': 1}"), "unknown_id /variables/21" },
    { WITH("'variables': {'rank': 1}"), "variables are numbered from 1 to 20" },
    { WITH("'variables': {'2': 'Bo'}"), "wrong_type /variables/2" },
    { WITH("'ban': {'states': [3]}"), "unknown_field /ban/states" },
    { WITH("'ban': {'skills': [77]}"), "unknown_id /ban/skills/0" },
    { WITH("'ban': {'skills': [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3], 'items': [1]}"),
      "out_of_range /ban: a set-up may ban 16 skills and items in all" },
};

LOOP_TEST(a_bad_set_up_is_refused_with_its_field_and_cause, COUNT_OF(bad))
{
    stock_the_game(MZ);
    assert_contains(setup_refusal(bad[_i].setup, (struct setup_context){ 0 }), bad[_i].problem);
}
END_TEST
