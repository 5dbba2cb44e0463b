/* MZ's time-progress battles. Ada's gauge sets the pace, and the Dummy's is 4.16 / 11 as fast. */
#include "core/rpgmaker/battlers/battler.h"
#include "tests/rpgmaker/client.h"

#include <stdlib.h>

enum { SECOND = 1000 };

static const struct setup_context live = { .real_time = true };

/* Both gauges begin empty. */
static void begin(struct setup_context context)
{
    edit("fray", "{'start_tp': 0}");
    prepare(ALONE, context);
    ROLLS(0, 0);
    advance_to(0);
}

static double number(const char *path)
{
    return strtod(shown(path), NULL);
}

LOOP_TEST(the_fastest_member_charges_in_one_second_or_in_four_if_active, 2)
{
    new_game(TIME_WAIT + _i);
    begin((struct setup_context){ 0 });
    advance_to(_i ? 2 * SECOND : SECOND / 2);
    assert_shown("status", "'running'");
    assert_shown("party.0.gauge.stage", "'charging'");
    ck_assert_double_eq_tol(number("party.0.gauge.charge"), 0.5, 0.02);
    advance();
    assert_shown("party.0.gauge", "{'stage':'charged','charge':1}");
    ck_assert_double_eq_tol(number("time"), _i ? 4 * SECOND : SECOND, 20);
    ck_assert_double_eq_tol(number("troop.0.gauge.charge"), 4.162 / 11, 0.01);
}
END_TEST

LOOP_TEST(the_battle_stands_still_for_a_request_unless_it_is_active_and_paced, 2)
{
    new_game(TIME_WAIT + _i);
    begin((struct setup_context){ .real_time = !_i });
    advance();
    int64_t time = current->time;

    advance_to(time + 60LL * SECOND);
    ck_assert_int_eq(current->time, time);
    assert_shown("status", "'awaiting'");
}
END_TEST

TEST(an_active_battle_goes_on_while_a_request_is_open)
{
    new_game(TIME_ACTIVE);
    add_action(DUMMY, 1, 5);
    begin(live);
    advance_to(5LL * SECOND);
    assert_shown("request.slots.0.member", "0");
    assert_shown("party.0.hp", "1000");
    advance_to(13LL * SECOND);
    assert_shown("request.slots.0.member", "0");
    assert_shown("party.0.hp", "900");
    submit(ATTACK);
    assert_shown("status", "'running'");
    advance_to(15LL * SECOND);
    assert_shown("troop.0.hp", "900");
}
END_TEST

TEST(a_request_closes_when_its_member_can_no_longer_act)
{
    new_game(TIME_ACTIVE);
    edit("States/3", "{'restriction': 4}");
    add_effect(TRICK, ADD_STATE, 3, 1);
    add_action(DUMMY, 3, 5);
    begin(live);
    advance_to(5LL * SECOND);
    assert_shown("status", "'awaiting'");
    advance_to(13LL * SECOND);
    assert_shown("request", "absent");
    assert_refused(ATTACK, "not_awaiting");
}
END_TEST

TEST(a_player_who_never_answers_loses)
{
    new_game(TIME_ACTIVE);
    add_action(DUMMY, 1, 5);
    begin(live);
    advance();
    assert_shown("outcome", "'defeat'");
    assert_shown("request", "absent");
}
END_TEST

TEST(a_live_request_may_be_answered_for_some_of_its_members)
{
    new_game(TIME_ACTIVE);
    add_trait(BO, ACTION_PLUS, 0, 1);
    prepare(PAIR, live);
    advance_to(5LL * SECOND);
    assert_shown("request.slots.2.member", "1");
    assert_refused("{'member': 1, 'action': 'attack'}", "one command for each");
    assert_refused("{'member': 1, 'action': 'guard'}, {'member': 1, 'action': 'guard'}, "
                   "{'member': 0, 'action': 'guard'}",
                   "/2/member: member 0 is not waiting for a command, or is out of order");
    submit("{'member': 1, 'action': 'attack'}, {'member': 1, 'action': 'attack'}");
    advance_to(8LL * SECOND);
    assert_shown("troop.0.hp", "800");
    assert_shown("request.slots.0.member", "0");
    assert_shown("request.slots.1", "absent");
}
END_TEST

TEST(a_choice_stops_even_a_live_battle)
{
    new_game(TIME_ACTIVE);
    page(IN_TURN_1);
    line(0, CHOICES, "[['Go on'], -1]");
    begin(live);
    advance();
    assert_shown("request.type", "'choice'");
    int64_t time = current->time;

    advance();
    ck_assert_int_eq(current->time, time);
    submit(CHOOSE(0));
    advance_to(time + SECOND);
    assert_shown("request.type", "'commands'");
}
END_TEST

/* The party's gauges move before the troop's, and a member picks as its own gauge moves. */
TEST(a_member_who_turns_to_auto_battle_sees_the_troops_gauges_before_they_move)
{
    new_game(TIME_ACTIVE);
    add_trait("States/3", FLAG, AUTO_BATTLE, 0);
    edit("Skills/1", "{'damage': {'type': 1, 'formula': 'v[1] = b.tpbChargeTime(); 1'}}");
    begin(live);
    advance_to(5LL * SECOND);
    struct rm_battle *battle = (struct rm_battle *)current;
    double charge = number("troop.0.gauge.charge");

    rm_add_state(battle, rm_member(battle, &battle->party, 0), 3);
    advance_to(current->time);
    ck_assert_double_eq(number("variables.1"), charge);
    ck_assert_double_gt(number("troop.0.gauge.charge"), charge);
}
END_TEST

TEST(a_negative_speed_is_time_spent_casting)
{
    new_game(TIME_WAIT);
    edit(TRICK, "{'speed': -121}"); /* The root of it is Ada's own speed. */
    begin((struct setup_context){ 0 });
    advance();
    int64_t time = current->time;

    submit(USE_TRICK);
    advance_to(time + 950);
    assert_shown("party.0.gauge.stage", "'casting'");
    advance_to(time + 1050);
    assert_shown("party.0.gauge.stage", "'acting'");
    assert_told("action p0 #3;");
}
END_TEST

TEST(a_failed_escape_empties_the_gauges)
{
    new_game(TIME_WAIT);
    set_param(DUMMY, AGI, 999);
    begin((struct setup_context){ 0 });
    advance();
    SCRIPT_ROLLS(&current->rng, 0.9);
    submit(ESCAPE);
    ck_assert_str_eq(events(), "escape_failed; ");
    assert_shown("party.0.gauge", "{'stage':'charging','charge':0}");
}
END_TEST

TEST(the_troops_turn_is_that_of_its_most_advanced_enemy)
{
    new_game(TIME_WAIT);
    edit("States/3", "{'restriction': 4}");
    edit(TRICK, "{'scope': 0}");
    add_action(DUMMY, 3, 5);
    edit("Troops/1", "{'members': [{'enemyId': 1}, {'enemyId': 2}]}");
    set_param("Enemies/2", AGI, 0);
    start("{'troop': 1, 'max_turns': 2, 'party': [{'actor': 1, 'states': [3]}]}");
    ck_assert_str_eq(events(), "turn 1; action t0 #3; turn 2; action t0 #3; end timeout; ");
}
END_TEST
