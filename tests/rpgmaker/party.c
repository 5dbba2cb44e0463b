/* A party's commands, apart from those for equipment. */
#include "tests/rpgmaker/client.h"

#define VENOM "States/3"
#define DRINK(target) "{'action': 'use_item', 'id': 1, 'target': " #target "}"
#define WALK(steps) "{'action': 'walk', 'steps': " #steps "}"
#define WADE(steps) "{'action': 'walk', 'steps': " #steps ", 'damage_floor': true}"
#define GAIN_EXP(member, amount) \
    "{'action': 'gain_exp', 'member': " #member ", 'amount': " #amount "}"
#define GAIN_GOLD(amount) "{'action': 'gain_gold', 'amount': " #amount "}"
#define BECOME(id) "{'action': 'change_class', 'member': 0, 'id': " #id "}"

LOOP_TEST(the_best_pharmacist_who_can_move_gives_an_item, ENGINES)
{
    new_game(_i);
    add_trait(BO, SP_PARAM, PHA, 2);
    add_trait("Actors/3", SP_PARAM, PHA, 3);
    start_party("{'items': {'1': 2}, 'party': [{'actor': 1, 'hp': 1}, {'actor': 2}, "
                "{'actor': 3, 'hp': 0}]}");
    play(DRINK(0));
    ck_assert_str_eq(events(), "action p1 #1; spend p1 #1; heal p1>p0 #1 200; ");
    assert_shown("items", "{'1':1}");
}
END_TEST

LOOP_TEST(a_skill_for_all_allies_reaches_reserves_and_ignores_a_target, ENGINES)
{
    new_game(_i);
    edit("fray", "{'battle_members': 1}");
    edit(TRICK, "{'scope': 8, 'mpCost': 7, 'damage': {'type': 3, 'formula': '40'}}");
    start_party("{'party': [{'actor': 1}, {'actor': 2, 'hp': 960}]}");
    play("{'action': 'use_skill', 'member': 0, 'id': 3, 'target': 99}");
    ck_assert_str_eq(events(), "action p0 #3; heal p0>p1 #3 40; ");
    assert_shown("party.0.mp", "93");
    assert_refused("{'action': 'use_skill', 'member': 0, 'id': 3}",
                   "illegal_command /0/id: Trick would have no effect on anyone");
}
END_TEST

LOOP_TEST(what_is_not_for_allies_is_paid_for_and_does_nothing, ENGINES)
{
    new_game(_i);
    edit(POTION, "{'scope': 1}");
    start_party("{'items': {'1': 1}}");
    play("{'action': 'use_item', 'id': 1}");
    ck_assert_str_eq(events(), "action p0 #1; spend p0 #1; ");
    assert_shown("items", "{}");
}
END_TEST

LOOP_TEST(a_revival_is_only_for_the_dead, ENGINES)
{
    new_game(_i);
    edit(POTION, "{'scope': 9, 'effects': []}");
    add_effect(POTION, REMOVE_STATE, 1, 1);
    start_party("{'items': {'1': 1}, 'party': [{'actor': 1}, {'actor': 2, 'hp': 0}]}");
    assert_refused(DRINK(0), "/0/target: Potion would have no effect on Ada");
    play(DRINK(1));
    assert_told("revive p1;");
    assert_shown("party.1.hp", "1");
}
END_TEST

LOOP_TEST(levels_go_up_with_their_skills_and_down_without, ENGINES)
{
    new_game(_i);
    edit("Classes/1", "{'learnings': [{'level': 3, 'skillId': 3}, {'level': 4, 'skillId': 4}]}");
    add_trait(ADA, SP_PARAM, EXR, 1.5);
    start_party("{}");
    play(GAIN_EXP(0, 108));
    ck_assert_str_eq(events(), "level p0 3; learn p0 #3; ");
    assert_shown("party.0.exp_to_next_level", "204");
    play(GAIN_EXP(0, -1000));
    ck_assert_str_eq(events(), "level p0 1; ");
    assert_shown("party.0.exp", "0");
    assert_shown("party.0.skills", "[3]");
}
END_TEST

LOOP_TEST(a_reserve_gains_exp_if_the_game_says_so_or_after_a_swap, 2)
{
    new_game(MZ);
    edit("fray", "{'battle_members': 1}");
    edit("System", _i ? "{'optExtraExp': true}" : "{}");
    start_party("{'party': [{'actor': 1}, {'actor': 2}]}");
    play(GAIN_EXP(1, 5) ", {'action': 'swap', 'member': 1, 'with': 0}," GAIN_EXP(0, 10));
    assert_shown("party.0.actor", "2");
    assert_shown("party.0.exp", _i ? "15" : "10");
}
END_TEST

LOOP_TEST(a_level_is_clamped_to_the_actors_range, ENGINES)
{
    new_game(_i);
    edit(ADA, "{'maxLevel': 6}");
    start_party("{}");
    play("{'action': 'set_level', 'member': 0, 'level': 500}");
    assert_shown("party.0.level", "6");
    play("{'action': 'set_level', 'member': 0, 'level': -3}");
    assert_shown("party.0.level", "1");
}
END_TEST

LOOP_TEST(each_class_keeps_its_own_exp, ENGINES)
{
    new_game(_i);
    edit("Classes/2", "{}");
    start_party("{'party': [{'actor': 1, 'level': 5}]}");
    play(BECOME(2) "," GAIN_EXP(0, 60));
    assert_shown("party.0.class", "2");
    assert_shown("party.0.level", "2");
    play(BECOME(1));
    assert_shown("party.0.exp", "695");
    play(BECOME(2));
    assert_shown("party.0.exp", "60");
}
END_TEST

TEST(a_skill_from_a_trait_cannot_be_forgotten)
{
    new_game(MV);
    add_trait(ADA, SKILL_ADD, 4, 1);
    start_party("{}");
    play("{'action': 'learn', 'member': 0, 'id': 1}, {'action': 'forget', 'member': 0, 'id': 3}, "
         "{'action': 'forget', 'member': 0, 'id': 4}");
    assert_shown("party.0.skills", "[1,4]");
}
END_TEST

LOOP_TEST(a_full_recovery_revives, ENGINES)
{
    new_game(_i);
    start_party("{'party': [{'actor': 1, 'hp': 0, 'mp': 0}, {'actor': 2}]}");
    play("{'action': 'recover_all', 'member': 0}");
    ck_assert_str_eq(events(), "revive p0; heal p0 1000; ");
    assert_shown("party.0.mp", "100");
}
END_TEST

LOOP_TEST(twenty_steps_are_a_turn, ENGINES)
{
    new_game(_i);
    edit(VENOM, "{'autoRemovalTiming': 2, 'minTurns': 5, 'maxTurns': 5}");
    add_trait(VENOM, EX_PARAM, HRG, -0.1);
    start_party("{'party': [{'actor': 1, 'states': [3]}]}");
    play(WALK(15) "," WALK(84));
    assert_shown("party.0.hp", "600");
    assert_shown("party.0.states", "[3]");
    play(WALK(1));
    ck_assert_str_eq(events(), "hit p0 100; state_end p0 #3; ");
}
END_TEST

LOOP_TEST(a_state_can_wear_off_by_steps, ENGINES)
{
    new_game(_i);
    edit(VENOM, "{'removeByWalking': true, 'stepsToRemove': 7}");
    start_party("{'party': [{'actor': 1, 'states': [3]}]}");
    play(WALK(6));
    assert_shown("party.0.states", "[3]");
    play(WALK(1));
    assert_shown("party.0.states", "[]");
}
END_TEST

LOOP_TEST(a_damage_floor_takes_10_a_step_and_spares_the_last_hp, ENGINES)
{
    new_game(_i);
    add_trait(BO, SP_PARAM, FDR, 0.5);
    start_party("{'party': [{'actor': 1, 'hp': 25}, {'actor': 2}]}");
    play(WADE(4));
    assert_shown("party.0.hp", "1");
    assert_shown("party.1.hp", "980");
}
END_TEST

LOOP_TEST(a_walk_ends_with_the_game, ENGINES)
{
    new_game(_i);
    edit("System", "{'optFloorDeath': true}");
    start_party("{'party': [{'actor': 1, 'hp': 15}]}");
    assert_refused(WADE(9) "," WALK(1), "illegal_command /1: the game is over before this command");
    play(WADE(9));
    ck_assert_str_eq(events(), "hit p0 10; hit p0 5; death p0; end defeat; ");
    assert_shown("status", "'ended'");
}
END_TEST

LOOP_TEST(who_leaves_comes_back_as_they_were_unless_reset, ENGINES)
{
    new_game(_i);
    start_party("{'party': [{'actor': 1, 'level': 5, 'hp': 9}]}");
    play("{'action': 'rename', 'member': 0, 'name': 'Áda'}, {'action': 'leave', 'member': 0}");
    assert_shown("party", "[]");
    assert_refused("{'action': 'leave', 'member': 0}", "the party has no members");
    play("{'action': 'join', 'actor': 'Bo'}, {'action': 'join', 'actor': 1}");
    ck_assert_str_eq(events(), "join p0 #2; join p1 #1; ");
    assert_shown("party.1.name", "'Áda'");
    assert_shown("party.1.hp", "9");
    play("{'action': 'join', 'actor': 1, 'reset': true}");
    assert_shown("party.1.name", "'Ada'");
    assert_shown("party.1.level", "1");
    assert_shown("party.2", "absent");
}
END_TEST

TEST(the_bag_and_gold_are_clamped)
{
    new_game(MV);
    edit("Weapons/1", "{}");
    edit("Armors/1", "{}");
    start_party("{'items': {'1': 2}, 'gold': 5}");
    play("{'action': 'gain_item', 'id': 1, 'amount': -3}, "
         "{'action': 'gain_weapon', 'id': 1, 'amount': 500}, "
         "{'action': 'gain_armor', 'id': 1, 'amount': 2}," GAIN_GOLD(-9));
    assert_shown("items", "{}");
    assert_shown("weapons", "{'1':99}");
    assert_shown("armors", "{'1':2}");
    assert_shown("gold", "0");
    play(GAIN_GOLD(123456789));
    assert_shown("gold", "99999999");
}
END_TEST

TEST(a_command_that_changes_nothing_succeeds)
{
    new_game(MV);
    start_party("{}");
    play(
        "{'action': 'swap', 'member': 0, 'with': 0}, {'action': 'join', 'actor': 1}, "
        "{'action': 'equip', 'member': 0, 'slot': 1, 'id': 0}, "
        "{'action': 'discard', 'member': 0, 'slot': 1}, {'action': 'learn', 'member': 0, 'id': 3}, "
        "{'action': 'forget', 'member': 0, 'id': 1}," WALK(0));
    ck_assert_str_eq(events(), "");
}
END_TEST

TEST(a_list_applies_whole_or_not_at_all)
{
    new_game(MV);
    start_party("{'items': {'1': 1}, 'party': [{'actor': 1, 'hp': 1}]}");
    assert_refused(GAIN_GOLD(5) "," DRINK(0) "," DRINK(0),
                   "illegal_command /2/id: Potion cannot be used: the party has none");
    play(DRINK(0) ", {'action': 'gain_item', 'id': 1, 'amount': 1}," DRINK(0));
    assert_shown("party.0.hp", "201");
}
END_TEST

#define TEN "0123456789"

static const struct {
    const char *commands, *problem;
} illegal[] = {
    { "", "invalid : there must be at least one command" },
    { "{'action': 'attack'}", "invalid /0/action: action cannot be \"attack\"" },
    { "{'action': 'optimise', 'member': 0}", "did you mean \"optimize\"?" },
    { CHOOSE(0), "illegal_command /0: there is no choice to answer" },
    { "{'action': 'recover_all'}", "missing_field /0/member" },
    { "{'action': 'recover_all', 'member': 2}", "member must be from 0 to 1, not 2" },
    { "{'action': 'walk', 'member': 0, 'steps': 1}", "unknown_field /0/member" },
    { WALK(-1), "out_of_range /0/steps" },
    { WALK(60000) "," WALK(60000), "out_of_range /1/steps: a list may walk 100000 steps in all" },
    { "{'action': 'use_item', 'id': 1}", "/0/target: Potion needs a target" },
    { DRINK(0), "Potion would have no effect on Ada" },
    { DRINK(1), "Potion would have no effect on Bo" },
    { DRINK(2), "out_of_range /0/target" },
    { "{'action': 'use_item', 'id': 2, 'target': 0}", "it is not for use in the menu" },
    { "{'action': 'use_item', 'id': 3, 'target': 0}", "the menu hides it" },
    { "{'action': 'use_item', 'id': 9}", "unknown_id /0/id" },
    { "{'action': 'use_skill', 'member': 0, 'id': 1}", "it is not a known skill" },
    { "{'action': 'use_skill', 'member': 0, 'id': 3}", "there is not enough MP" },
    { "{'action': 'use_skill', 'member': 1, 'id': 4}", "its user cannot move" },
    { "{'action': 'swap', 'member': 0, 'with': 2}", "out_of_range /0/with" },
    { GAIN_EXP(0, 0.5), "amount must be a whole number" },
    { "{'action': 'set_level', 'member': 0}", "missing_field /0/level" },
    { BECOME(9), "unknown_id /0/id: the game's classes have no id 9" },
    { "{'action': 'learn', 'member': 0, 'id': 77}", "unknown_id /0/id" },
    { "{'action': 'forget', 'member': 0, 'id': 77}", "unknown_id /0/id" },
    { "{'action': 'rename', 'member': 0, 'name': 5}", "wrong_type /0/name" },
    { "{'action': 'rename', 'member': 0, 'name': '" TEN TEN TEN TEN TEN TEN TEN TEN "'}",
      "a name has at most 79 bytes" },
    { "{'action': 'join', 'actor': 77}", "unknown_id /0/actor" },
    { "{'action': 'join', 'actor': 6}", "an actor's class does not exist" },
    { "{'action': 'gain_weapon', 'id': 1, 'amount': 1}", "the game's weapons have no id 1" },
    { "{'action': 'gain_item', 'id': 1}", "missing_field /0/amount" },
};

LOOP_TEST(an_illegal_command_is_refused_with_its_cause, COUNT_OF(illegal))
{
    new_game(MZ);
    edit("Items/2", "{'occasion': 1}");
    edit("Items/3", "{'itypeId': 3}");
    edit(TRICK, "{'mpCost': 101}");
    edit("Actors/6", "{'classId': 9}");
    start_party(
        "{'items': {'1': 1, '2': 1, '3': 1}, 'party': [{'actor': 1}, {'actor': 2, 'hp': 0}]}");
    assert_refused(illegal[_i].commands, illegal[_i].problem);
}
END_TEST

LOOP_TEST(options_list_what_would_be_accepted, ENGINES)
{
    new_game(_i);
    edit("Items/2", "{'scope': 9}");
    edit("Items/3", "{'scope': 0}");
    edit(FEINT, "{'occasion': 1}");
    edit("Weapons/1", "{}");
    edit("Weapons/2", "{'wtypeId': 2}");
    edit("Armors/1", "{}");
    add_trait(BO, EQUIP_LOCK, 1, 1);
    start_party("{'items': {'1': 1, '2': 1, '3': 1}, 'weapons': {'1': 1, '2': 1}, "
                "'armors': {'1': 1}, 'party': [{'actor': 1}, {'actor': 2, 'hp': 1}]}");
    ck_assert_str_eq(party_options("items"), "[{'id':1,'targets':[1]},{'id':3}]");
    ck_assert_str_eq(party_options("party.0"), "{'member':0,'skills':[{'id':3}],'slots':["
                                               "{'table':'weapons','locked':false,'ids':[1]},"
                                               "{'table':'armors','locked':false,'ids':[]},"
                                               "{'table':'armors','locked':false,'ids':[1]}]}");
    ck_assert_str_eq(party_options("party.1.slots.0"),
                     "{'table':'weapons','locked':true,'ids':[]}");
}
END_TEST
