/* What a battle's request offers, and the commands that it takes and refuses. */
#include "tests/rpgmaker/client.h"

#define GIVE_POTION "{'action': 'item', 'id': 1, 'target': 0}"

LOOP_TEST(a_request_has_a_slot_for_each_action_of_those_who_take_input, ENGINES)
{
    new_game(_i);
    add_trait(BO, ACTION_PLUS, 0, 1);
    add_trait("Actors/3", FLAG, AUTO_BATTLE, 1);
    edit(FEINT, "{'scope': 2}");
    start("{'troop': 1, 'items': {'1': 1}, 'party': [{'actor': 1, 'hp': 0}, {'actor': 2}, "
          "{'actor': 3}]}");
    assert_shown("request.slots.0",
                 "{'member':1,'options':[{'action':'attack','targets':[0]},{'action':'guard'},"
                 "{'action':'skill','id':3,'targets':[0]},{'action':'skill','id':4},"
                 "{'action':'item','id':1,'targets':[0,1,2]}]}");
    assert_shown("request.slots.1.member", "1");
    assert_shown("request.slots.2", "absent");
}
END_TEST

LOOP_TEST(waiting_is_offered_only_where_there_is_nothing_else, MODES)
{
    new_game(_i);
    add_trait(ADA, SKILL_TYPE_SEAL, 0, 1);
    add_trait(ADA, SKILL_TYPE_SEAL, 1, 1);
    start(ALONE);
    assert_shown("request.slots.0.options", "[{'action':'wait'}]");
    play("{'action': 'wait'}");
    assert_not_told("action");
    assert_shown("status", "'awaiting'");
}
END_TEST

LOOP_TEST(without_a_target_the_engine_draws_one, ENGINES)
{
    new_game(_i);
    edit("Troops/1", "{'members': [{'enemyId': 1}, {'enemyId': 1}]}");
    start(ALONE);
    ROLLS(SPEEDS, ANY, 0.51, PLAIN_HIT);
    play(ATTACK);
    assert_told("hit p0>t1 #1 100;");
}
END_TEST

LOOP_TEST(two_members_may_choose_the_last_potion, ENGINES)
{
    new_game(_i);
    start("{'troop': 1, 'items': {'1': 1}, 'party': [{'actor': 1, 'hp': 1}, {'actor': 2}]}");
    play(GIVE_POTION "," GIVE_POTION);
    assert_shown("party.0.hp", "101");
    assert_shown("items", "{}");
}
END_TEST

LOOP_TEST(a_heal_for_the_dead_goes_to_the_first_who_lives, ENGINES)
{
    new_game(_i);
    start(
        "{'troop': 1, 'items': {'1': 1}, 'party': [{'actor': 1, 'hp': 0}, {'actor': 2, 'hp': 1}]}");
    play(GIVE_POTION);
    ck_assert_str_eq(events(), "turn 1; action p1 #1; spend p1 #1; heal p1>p1 #1 100; ");
}
END_TEST

LOOP_TEST(a_revival_for_the_living_is_wasted, ENGINES)
{
    new_game(_i);
    edit(POTION, "{'scope': 9}");
    start("{'troop': 1, 'items': {'1': 1}}");
    play(GIVE_POTION);
    ck_assert_str_eq(events(), "turn 1; action p0 #1; spend p0 #1; ");
}
END_TEST

LOOP_TEST(members_keep_their_numbers_after_one_has_fled, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'scope': 11}");
    add_effect(TRICK, FLEE, 0, 0);
    start("{'troop': 1, 'items': {'1': 1}, 'party': [{'actor': 1}, {'actor': 2}, "
          "{'actor': 3, 'hp': 1}]}");
    play(USE_TRICK "," GUARD "," GUARD);
    assert_shown("party.0.hidden", "true");
    assert_shown("party.1.hidden", "absent");
    assert_shown("request.slots.0.member", "1");
    assert_shown("request.slots.0.options.4.targets", "[1,2]");
    play("{'action': 'item', 'id': 'Potion', 'target': 2}," GUARD);
    assert_told("heal p1>p2 #1 100;");
}
END_TEST

LOOP_TEST(a_ban_binds_actors_and_auto_battle_but_not_enemies, ENGINES)
{
    new_game(_i);
    set_formula(TRICK, "b.isEnemy() ? 999 : 1");
    add_action(DUMMY, 3, 5);
    add_trait(BO, FLAG, AUTO_BATTLE, 1);
    start("{'troop': 1, 'party': [{'actor': 1}, {'actor': 2}], 'items': {'1': 1}, "
          "'ban': {'skills': ['Trick'], 'items': [1]}}");
    assert_shown("request.slots.0.options.2.id", "4");
    assert_shown("request.slots.0.options.3", "absent");
    assert_refused(USE_TRICK, "Ada cannot use Trick: it is banned");
    assert_refused(GIVE_POTION, "Ada cannot use Potion: it is banned");
    play(GUARD);
    assert_told("action p1 #1;");
    assert_told("action t0 #3;");
}
END_TEST

static void stock_skills(void)
{
    edit("Skills/5", "{}");
    edit("Skills/6", "{'mpCost': 101}");
    edit("Skills/7", "{'tpCost': 100}");
    edit("Skills/8", "{'occasion': 2}");
    edit("Skills/9", "{'stypeId': 2}");
    edit("Skills/10", "{'requiredWtypeId1': 1}");
    edit("Skills/11", "{}");
    add_trait(ADA, SKILL_SEAL, 11, 1);
    add_effect("Skills/12", FLEE, 0, 0);
}

#define SKILL(id) "{'action': 'skill', 'id': " #id "}," GUARD

static const struct {
    const char *commands, *problem;
} illegal[] = {
    { "", "illegal_command : the request takes one command for each of its 2 slots" },
    { GUARD, "or an escape alone; got 1" },
    { GUARD "," GUARD "," GUARD, "or an escape alone; got 3" },
    { GUARD "," ESCAPE, "or an escape alone; got 2" },
    { ESCAPE, "illegal_command /0: this battle cannot be escaped" },
    { CHOOSE(0), "illegal_command /0: there is no choice to answer" },
    { "'attack', 'attack'", "wrong_type /0" },
    { GUARD ", {}", "missing_field /1/action" },
    { GUARD ", {'action': 'atack'}", "did you mean \"attack\"?" },
    { GUARD ", {'action': 'attack', 'targets': [0]}", "unknown_field /1/targets" },
    { GUARD ", {'action': 'attack', 'id': 3}", "unknown_field /1/id" },
    { GUARD ", {'action': 'attack', 'index': 1}", "unknown_field /1/index" },
    { GUARD ", {'action': 'wait'}", "/1/action: wait is not among the options of Bo" },
    { GUARD ", {'action': 'guard', 'member': 0}", "/1/member: slot 1 is for member 1, not 0" },
    { GUARD ", {'action': 'guard', 'member': 2}", "out_of_range /1/member" },
    { GUARD ", {'action': 'attack', 'target': 1}", "/1/target: 1 is not among the targets" },
    { GUARD ", {'action': 'attack', 'target': 64}", "/1/target: 64 is not among the targets" },
    { GUARD ", {'action': 'attack', 'target': -1}", "out_of_range /1/target" },
    { GUARD ", {'action': 'skill'}", "missing_field /1/id" },
    { GUARD "," GIVE_POTION, "illegal_command /1/id: Bo cannot use Potion: the party has none" },
    { SKILL(77), "unknown_id /0/id: the game's skills have no id 77" },
    { SKILL(5), "illegal_command /0/id: Ada cannot use Skill 5: it is not a known skill" },
    { SKILL(6), "there is not enough MP" },
    { SKILL(7), "there is not enough TP" },
    { SKILL(8), "it is not for use in battle" },
    { SKILL(9), "the menu does not have its skill type" },
    { SKILL(10), "it needs another weapon" },
    { SKILL(11), "it is sealed" },
    { SKILL(12), "Skill 12: this battle cannot be escaped" },
};

LOOP_TEST(an_illegal_command_is_refused_with_its_cause_and_changes_nothing, COUNT_OF(illegal))
{
    new_game(MZ);
    stock_skills();
    edit("Troops/1", "{'members': [{'enemyId': 1}, {'enemyId': 1, 'hidden': true}]}");
    start("{'troop': 1, 'can_escape': false, 'party': [{'actor': 1, "
          "'skills': [6, 7, 8, 9, 10, 11, 12]}, {'actor': 2}]}");
    assert_refused(illegal[_i].commands, illegal[_i].problem);
}
END_TEST
