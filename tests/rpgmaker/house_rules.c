/* The fields of fray.json, in play. */
#include "tests/rpgmaker/client.h"

#define SIX                                                                           \
    "{'troop': 1, 'party': [{'actor': 1}, {'actor': 2}, {'actor': 3}, {'actor': 4}, " \
    "{'actor': 5}, {'actor': 6}]}"

LOOP_TEST(four_members_fight_and_reserves_gain_no_exp, ENGINES)
{
    new_game(_i);
    edit(DUMMY, "{'exp': 7}");
    set_param(DUMMY, MHP, 400);
    start(SIX);
    play(ATTACK "," ATTACK "," ATTACK "," ATTACK);
    assert_shown("party.3.exp", "7");
    assert_shown("party.4.exp", "0");
}
END_TEST

LOOP_TEST(battle_members_sets_who_fights_and_gains_exp, ENGINES)
{
    new_game(_i);
    edit("fray", "{'battle_members': 5}");
    edit(DUMMY, "{'exp': 7}");
    set_param(DUMMY, MHP, 500);
    start(SIX);
    play(ATTACK "," ATTACK "," ATTACK "," ATTACK "," ATTACK);
    assert_shown("party.4.exp", "7");
    assert_shown("party.5.exp", "0");
}
END_TEST

LOOP_TEST(caps_hold_for_one_side_and_leave_the_others_stock, ENGINES)
{
    new_game(_i);
    edit("fray", "{'actor_caps': {'mhp': 15000}, 'enemy_caps': {'atk': 4}}");
    set_param("Classes/1", MHP, 20000);
    set_param("Classes/1", ATK, 2000);
    start(ALONE);
    assert_shown("party.0.hp", "15000");
    assert_shown("party.0.params.2", BY_ENGINE("999", "2000"));
    assert_shown("troop.0.params", "[1000,100,4,10,10,10,10,10]");
}
END_TEST

LOOP_TEST(the_critical_multiplier_is_3_unless_it_is_set, 2)
{
    new_game(MV);
    edit("fray", _i ? "{'critical_multiplier': 1.5}" : "{}");
    edit("Skills/1", "{'damage': {'critical': true}}");
    add_trait(ADA, EX_PARAM, CRI, 0.25);
    start(ALONE);
    ROLLS(SPEEDS, NO_ANSWER, LANDS, 0.24, ANY, ANY);
    play(AIMED_ATTACK);
    assert_told(_i ? "hit p0>t0 #1 150 critical;" : "hit p0>t0 #1 300 critical;");
    ROLLS(SPEEDS, NO_ANSWER, LANDS, 0.25, ANY, ANY);
    play(AIMED_ATTACK);
    assert_told("hit p0>t0 #1 100;");
}
END_TEST

TEST(a_fixed_start_tp_draws_nothing)
{
    new_game(MV);
    edit("fray", "{'start_tp': 50}");
    start(ALONE);
    assert_shown("party.0.tp", "50");
    assert_shown("troop.0.tp", "50");
    assert_shown("draws", "0");
}
END_TEST

TEST(a_range_of_start_tp_includes_both_ends)
{
    new_game(MV);
    edit("fray", "{'start_tp': {'min': 10, 'max': 30}}");
    prepare(ALONE, (struct setup_context){ 0 });
    ROLLS(0, 0.999);
    advance();
    assert_shown("party.0.tp", "10");
    assert_shown("troop.0.tp", "30");
}
END_TEST

TEST(stack_size_bounds_set_ups_commands_and_drops)
{
    new_game(MV);
    edit("fray", "{'stack_size': 150}");
    edit(DUMMY, "{'dropItems': [{'kind': 1, 'dataId': 1, 'denominator': 1}]}");
    set_param(DUMMY, MHP, 1);
    assert_contains(setup_refusal("{'troop': 1, 'items': {'1': 151}}", (struct setup_context){ 0 }),
                    "must be from 0 to 150");
    start_party("{'items': {'1': 120}}");
    play("{'action': 'gain_item', 'id': 1, 'amount': 40}");
    assert_shown("items", "{'1':150}");
    enlist(ALONE);
    play(ATTACK);
    assert_told("reward #1 1;");
    assert_shown("items", "{'1':150}");
}
END_TEST

TEST(the_engine_and_the_battle_system_can_be_overridden)
{
    new_game(MV);
    edit("fray", "{'engine': 'mz', 'battle_system': 'time_wait'}");
    start(ALONE);
    assert_shown("party.0.gauge.stage", "'charged'");
    new_game(TIME_ACTIVE);
    edit("fray", "{'engine': 'mv'}");
    start(ALONE);
    assert_shown("party.0.gauge", "absent");
    assert_shown("draws", "2");
}
END_TEST
