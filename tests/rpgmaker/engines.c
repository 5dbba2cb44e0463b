/* Where MV and MZ differ. Each test plays both. */
#include "tests/rpgmaker/client.h"

#define VENOM "States/3"

LOOP_TEST(an_action_for_turn_1_comes_a_turn_late_in_mv, ENGINES)
{
    new_game(_i);
    edit(DUMMY, "{'actions': [{'skillId': 1, 'rating': 5, 'conditionType': 1, "
                "'conditionParam1': 1, 'conditionParam2': 0}]}");
    start(ALONE);
    play(ATTACK);
    assert_shown("party.0.hp", BY_ENGINE("1000", "900"));
    play(ATTACK);
    assert_shown("party.0.hp", "900");
}
END_TEST

LOOP_TEST(only_mv_caps_parameters, ENGINES)
{
    new_game(_i);
    set_param("Classes/1", MHP, 9000);
    set_param("Classes/1", ATK, 900);
    add_trait(ADA, PARAM_RATE, MHP, 2);
    add_trait(ADA, PARAM_RATE, ATK, 2);
    set_param(DUMMY, MHP, 2000000);
    start(ALONE);
    assert_shown("party.0.params.0", BY_ENGINE("9999", "18000"));
    assert_shown("party.0.params.2", BY_ENGINE("999", "1800"));
    assert_shown("troop.0.hp", BY_ENGINE("999999", "2000000"));
}
END_TEST

LOOP_TEST(mz_lets_all_parameters_but_hp_fall_to_0, ENGINES)
{
    new_game(_i);
    edit(DUMMY, "{'params': [0, 0, 0, 0, 0, 0, 0, 0]}");
    start(ALONE);
    assert_shown("troop.0.params", BY_ENGINE("[1,0,1,1,1,1,1,1]", "[1,0,0,0,0,0,0,0]"));
}
END_TEST

LOOP_TEST(mv_does_not_add_a_state_that_the_same_hit_removed, ENGINES)
{
    new_game(_i);
    edit(VENOM, "{}");
    edit(TRICK, "{'scope': 7}");
    add_effect(TRICK, REMOVE_STATE, 3, 1);
    add_effect(TRICK, ADD_STATE, 3, 1);
    start("{'troop': 1, 'party': [{'actor': 1, 'states': [3]}]}");
    play(USE_TRICK);
    assert_shown("party.0.states", BY_ENGINE("[]", "[3]"));
}
END_TEST

LOOP_TEST(mz_rolls_a_gauge_even_in_a_turn_based_battle, ENGINES)
{
    new_game(_i);
    prepare(ALONE, (struct setup_context){ 0 });
    if (_i == MV)
        ROLLS(0.2, 0.999);
    else
        ROLLS(ANY, 0.2, ANY, 0.999);
    advance();
    assert_shown("party.0.tp", "5");
    assert_shown("troop.0.tp", "24");
}
END_TEST

LOOP_TEST(only_mz_has_the_trait_attack_skill, ENGINES)
{
    new_game(_i);
    add_trait(ADA, ATTACK_SKILL, 3, 1);
    start(ALONE);
    play(ATTACK);
    assert_told(BY_ENGINE("action p0 #1;", "action p0 #3;"));
}
END_TEST

LOOP_TEST(only_mz_has_a_scope_for_everyone, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'scope': 14}");
    set_formula(TRICK, "7");
    start(ALONE);
    play(USE_TRICK);
    ck_assert_str_eq(events(), BY_ENGINE("turn 1; action p0 #3; ",
                                         "turn 1; action p0 #3; hit p0>t0 #3 7; hit p0>p0 #3 7; "));
}
END_TEST

LOOP_TEST(only_mz_asks_whom_to_guard, ENGINES)
{
    new_game(_i);
    edit("Skills/2", "{'scope': 7}");
    start(PAIR);
    assert_shown("request.slots.0.options.1.targets", BY_ENGINE("absent", "[0,1]"));
}
END_TEST

LOOP_TEST(mz_looks_past_a_substitute_who_is_the_target, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'scope': 7, 'hitType': 1}");
    set_formula(TRICK, "10");
    add_trait("Classes/1", FLAG, SUBSTITUTE, 1);
    start("{'troop': 1, 'party': [{'actor': 1, 'hp': 100}, {'actor': 2}]}");
    play(USE_TRICK "," USE_FEINT);
    assert_told(BY_ENGINE("hit p0>p0 #3 10;", "hit p0>p1 #3 10;"));
}
END_TEST

LOOP_TEST(mv_goes_on_hitting_a_target_that_has_fled, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'repeats': 2}");
    set_formula(TRICK, "10");
    add_effect(TRICK, FLEE, 0, 0);
    start(ALONE);
    play(USE_TRICK);
    assert_shown("troop.0.hp", BY_ENGINE("980", "990"));
}
END_TEST

LOOP_TEST(auto_battle_in_mv_does_nothing_that_is_worth_nothing, ENGINES)
{
    new_game(_i);
    set_formula("Skills/1", "0");
    add_trait(ADA, FLAG, AUTO_BATTLE, 1);
    start("{'troop': 1, 'max_turns': 1}");
    ck_assert_str_eq(events(), BY_ENGINE("turn 1; end timeout; ",
                                         "turn 1; action p0 #1; hit p0>t0 #1 0; end timeout; "));
}
END_TEST

LOOP_TEST(regeneration_comes_before_the_turns_last_page_in_mv, ENGINES)
{
    new_game(_i);
    add_trait(ADA, EX_PARAM, HRG, -0.1);
    page(AT_TURN_END);
    line(0, ENEMY_HP, "[0, 1, 0, 5, false]");
    start(ALONE);
    play(USE_TRICK);
    assert_told(BY_ENGINE("hit p0 100; hit t0 5;", "hit t0 5; hit p0 100;"));
}
END_TEST

LOOP_TEST(a_forced_action_stops_the_clock_of_states_in_mv, ENGINES)
{
    new_game(_i);
    page(IN_TURN_1);
    line(0, FORCE_ACTION, "[0, 0, 3, 0]");
    start(ALONE);
    play(GUARD);
    assert_told("action t0 #3;");
    assert_shown("party.0.states", BY_ENGINE("[2]", "[]"));
}
END_TEST

LOOP_TEST(mz_drops_a_forced_action_without_a_skill_and_mv_crashes, ENGINES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, FORCE_ACTION, "[0, 0, 77, 0]");
    start(ALONE);
    assert_shown("outcome", BY_ENGINE("'error'", "absent"));
    assert_shown("error", BY_ENGINE("'the game would crash: a forced action has no skill or no "
                                    "target (troops 1, \\'Yard\\')'",
                                    "absent"));
}
END_TEST

LOOP_TEST(mz_holds_back_a_forced_action_once_a_side_is_wiped_out, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'scope': 11}");
    page(AT_THE_START);
    line(0, ENEMY_HP, "[0, 1, 0, 1000, true]");
    line(0, FORCE_ACTION, "[1, 1, 3, 0]");
    start(ALONE);
    assert_shown("outcome", "'victory'");
    ck_assert_int_eq(strstr(events(), "action p0 #3;") != NULL, _i == MV);
}
END_TEST

LOOP_TEST(mv_keeps_only_the_last_common_event_of_a_skill, ENGINES)
{
    new_game(_i);
    add_effect(TRICK, START_EVENT, 1, 0);
    add_effect(TRICK, START_EVENT, 2, 0);
    common_event(1);
    line(0, SWITCHES, "[1, 1, 0]");
    common_event(2);
    line(0, SWITCHES, "[2, 2, 0]");
    start(ALONE);
    play(USE_TRICK);
    assert_shown("switches", BY_ENGINE("[2]", "[1,2]"));
}
END_TEST

LOOP_TEST(mz_passes_over_a_missing_common_event_and_mv_crashes, ENGINES)
{
    new_game(_i);
    add_effect(TRICK, START_EVENT, 9, 0);
    start(ALONE);
    play(USE_TRICK);
    assert_shown("error", BY_ENGINE("'the game would crash: it starts a common event that does "
                                    "not exist (common_events 9)'",
                                    "absent"));
}
END_TEST

LOOP_TEST(mz_draws_for_each_variable_that_an_event_sets, ENGINES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, VARIABLES, "[1, 3, 0, 0, 7]");
    start(ALONE);
    assert_shown("variables", "{'1':7,'2':7,'3':7}");
    assert_shown("draws", BY_ENGINE("2", "7"));
}
END_TEST

LOOP_TEST(only_events_of_mz_read_tp_and_the_last_action, ENGINES)
{
    new_game(_i);
    edit("fray", "{'start_tp': 30}");
    page(AT_TURN_END);
    line(0, VARIABLES, "[1, 1, 0, 3, 3, 1, 12]");
    line(0, VARIABLES, "[2, 2, 0, 3, 8, 0, 0]");
    start(ALONE);
    play(USE_FEINT);
    assert_shown("variables", BY_ENGINE("{}", "{'1':30,'2':4}"));
}
END_TEST

LOOP_TEST(only_mz_has_the_command_skip, ENGINES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, SKIP, "[]");
    line(1, SWITCHES, "[1, 1, 0]");
    start(ALONE);
    assert_shown("switches", BY_ENGINE("[1]", "[]"));
}
END_TEST

LOOP_TEST(mz_starts_and_ends_the_battle_for_those_who_join_and_leave, ENGINES)
{
    new_game(_i);
    edit("fray", "{'start_tp': 30}");
    page(AT_THE_START);
    line(0, MEMBER, "[3, 0, false]");
    line(0, MEMBER, "[2, 1, false]");
    line(0, SCRIPT, "['$gameVariables.setValue(1, $gameActors.actor(2).tp)']");
    start(PAIR);
    ck_assert_str_eq(events(), "join p2 #3; leave p1 #2; ");
    assert_shown("party.1.tp", BY_ENGINE("0", "30"));
    assert_shown("variables", BY_ENGINE("{'1':30}", "{}"));
}
END_TEST

LOOP_TEST(one_member_fled_and_one_dead_is_an_escape_in_mz, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'scope': 11}");
    add_effect(TRICK, FLEE, 0, 0);
    start("{'troop': 1, 'party': [{'actor': 1}, {'actor': 2, 'hp': 0}]}");
    play(USE_TRICK);
    assert_told("flee p0;");
    assert_shown("outcome", BY_ENGINE("'defeat'", "'escape'"));
}
END_TEST

LOOP_TEST(a_battle_without_members_is_an_escape_in_mv, ENGINES)
{
    new_game(_i);
    edit("System", "{'partyMembers': []}");
    assert_contains(setup_refusal(ALONE, (struct setup_context){ 0 }), "starts with nobody");
    start_party("{}");
    enlist(ALONE);
    assert_shown("outcome", BY_ENGINE("'escape'", "'defeat'"));
}
END_TEST

LOOP_TEST(a_new_class_in_mz_teaches_its_skills_so_far, ENGINES)
{
    new_game(_i);
    edit("Skills/5", "{}");
    edit("Classes/2", "{'learnings': [{'level': 2, 'skillId': 5}]}");
    start_party("{'party': [{'actor': 1, 'level': 5}]}");
    play("{'action': 'change_class', 'member': 0, 'id': 2, 'keep_exp': true}");
    assert_shown("party.0.level", "5");
    assert_shown("party.0.skills", BY_ENGINE("[3,4]", "[3,4,5]"));
}
END_TEST
