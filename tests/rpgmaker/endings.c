/* The five outcomes, and each cause of an error. Those of MV alone are in engines.c. */
#include "tests/rpgmaker/client.h"

static void assert_error(const char *part)
{
    assert_shown("outcome", "'error'");
    assert_shown("request", "absent");
    assert_shown("rewards", "absent");
    assert_told("end error; ");
    assert_contains(shown("error"), part);
}

LOOP_TEST(a_victory_pays_rewards_and_cleans_up, ENGINES)
{
    new_game(_i);
    edit(DUMMY,
         "{'exp': 60, 'gold': 9, 'dropItems': [{'kind': 1, 'dataId': 1, 'denominator': 1}]}");
    edit("States/3", "{'removeAtBattleEnd': true}");
    edit("States/4", "{}");
    set_param(DUMMY, MHP, 100);
    edit(TRICK, "{'scope': 11}");
    add_effect(TRICK, ADD_BUFF, ATK, 9);
    start("{'troop': 1, 'gold': 1, 'party': [{'actor': 1, 'states': [3, 4]}]}");
    play(USE_TRICK);
    assert_shown("party.0.buffs", "[0,0,1,0,0,0,0,0]");
    play(ATTACK);
    ck_assert_str_eq(timed_events(),
                     "turn 2 @1000; action p0 #1 @1000; hit p0>t0 #1 100 @1500; death t0 @2000; "
                     "state_end p0 #3 @2500; reward #1 1 @2500; reward 60 exp @2500; "
                     "reward 9 gold @2500; level p0 2 @2500; buff p0 0 atk @2500; "
                     "end victory @2500; ");
    assert_shown("rewards", "{'exp':60,'gold':9}");
    assert_shown("gold", "10");
    assert_shown("party.0.states", "[4]");
    assert_shown("party.0.tp", "0");
}
END_TEST

LOOP_TEST(enemies_that_never_appeared_give_nothing, MODES)
{
    new_game(_i);
    edit(DUMMY, "{'exp': 5, 'gold': 2}");
    set_param(DUMMY, MHP, 100);
    edit("Troops/1", "{'members': [{'enemyId': 1, 'hidden': true}, {'enemyId': 1}]}");
    start(ALONE);
    assert_shown("request.slots.0.options.0.targets", "[1]");
    play(ATTACK);
    assert_shown("rewards", "{'exp':5,'gold':2}");
}
END_TEST

LOOP_TEST(a_troop_without_members_is_beaten_at_once, MODES)
{
    new_game(_i);
    edit("Troops/1", "{'members': [{'enemyId': 9}]}");
    start(ALONE);
    assert_shown("troop", "[]");
    assert_shown("outcome", "'victory'");
}
END_TEST

LOOP_TEST(a_battle_against_a_troop_with_a_deleted_enemy_can_be_stored, ENGINES)
{
    new_game(_i);
    edit("Troops/1", "{'members': [{'enemyId': 1}, {'enemyId': 9}, {'enemyId': 1}]}");
    struct fray_setup *setup = test_setup(the_game(), "{'troop': 1, 'max_turns': 3}");

    assert_forks_share_the_future(setup, 1);
    fray_setup_free(setup);
}
END_TEST

LOOP_TEST(a_living_reserve_does_not_prevent_a_defeat, MODES)
{
    new_game(_i);
    edit("fray", "{'battle_members': 1}");
    set_formula(TRICK, "1000");
    add_action(DUMMY, 3, 5);
    start("{'troop': 1, 'advantage': 'surprise', 'party': [{'actor': 1}, {'actor': 2}]}");
    assert_told("opening surprise;");
    assert_told("death p0;");
    assert_shown("outcome", "'defeat'");
    assert_shown("party.1.hp", "1000");
}
END_TEST

LOOP_TEST(game_over_and_the_title_screen_are_defeats, 2 * MODES)
{
    new_game(_i % MODES);
    page(AT_THE_START);
    line(0, _i < MODES ? GAME_OVER : TITLE, "[]");
    line(0, SWITCHES, "[1, 1, 0]");
    start(ALONE);
    assert_shown("outcome", "'defeat'");
    assert_shown("switches", "[]");
}
END_TEST

LOOP_TEST(each_failed_escape_adds_a_tenth_to_its_chance, ENGINES)
{
    new_game(_i);
    set_param(DUMMY, AGI, 200);
    start(ALONE);
    ROLLS(0.25, ANY); /* Then the enemy's speed. */
    play(ESCAPE);
    ck_assert_str_eq(events(), "escape_failed; turn 1; ");
    ROLLS(0.34);
    play(ESCAPE);
    assert_shown("outcome", "'escape'");
}
END_TEST

LOOP_TEST(a_preemptive_party_escapes_without_a_roll, ENGINES)
{
    new_game(_i);
    set_param(DUMMY, AGI, 999);
    start("{'troop': 1, 'advantage': 'preemptive'}");
    uint64_t draws = current->rng.draws;

    play(ESCAPE);
    assert_shown("outcome", "'escape'");
    ck_assert_uint_eq(current->rng.draws, draws);
}
END_TEST

LOOP_TEST(an_aborted_battle_is_an_escape, MODES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, ABORT, "[]");
    start("{'troop': 1, 'can_escape': false}");
    assert_shown("outcome", "'escape'");
}
END_TEST

LOOP_TEST(a_transfer_after_an_abort_is_no_hang, MODES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, ABORT, "[]");
    line(0, TRANSFER, "[0, 1, 0, 0, 0, 0]");
    line(0, SWITCHES, "[1, 1, 0]");
    start(ALONE);
    assert_shown("outcome", "'escape'");
    assert_shown("switches", "[]");
}
END_TEST

LOOP_TEST(the_turn_past_the_limit_draws_its_order_and_no_more, ENGINES)
{
    new_game(_i);
    start("{'troop': 1, 'max_turns': 1}");
    play(ATTACK);
    assert_shown("status", "'awaiting'");
    ROLLS(SPEEDS);
    play(ATTACK);
    ck_assert_str_eq(events(), "end timeout; ");
    assert_shown("turn", "1");
    assert_shown("troop.0.hp", "900");
}
END_TEST

LOOP_TEST(a_battle_in_which_nobody_can_act_times_out_after_100_turns, MODES)
{
    new_game(_i);
    edit("States/3", "{'restriction': 4}");
    start("{'troop': 1, 'party': [{'actor': 1, 'states': [3]}]}");
    assert_shown("outcome", "'timeout'");
    assert_shown("turn", "100");
}
END_TEST

LOOP_TEST(an_endless_loop_is_an_error_with_or_without_a_wait, 2 * MODES)
{
    new_game(_i % MODES);
    page(AT_THE_START);
    line(0, LOOP, "[]");
    line(1, WAIT, _i < MODES ? "[0]" : "[60]");
    line(0, REPEAT, "[]");
    start(ALONE);
    assert_error("the game would hang: it goes on without reaching a decision or a new turn "
                 "(troops 1, \\'Yard\\')");
}
END_TEST

LOOP_TEST(a_page_that_is_always_due_is_an_error, MODES)
{
    new_game(_i);
    edit("Troops/1", "{'pages': [{'conditions': {'switchValid': true, 'switchId': 1}, 'span': 2, "
                     "'list': [{'code': 0}]}]}");
    start("{'troop': 1, 'switches': [1]}");
    assert_error("the game would hang");
}
END_TEST

LOOP_TEST(a_skill_that_forces_itself_is_an_error, ENGINES)
{
    new_game(_i);
    add_effect(TRICK, START_EVENT, 1, 0);
    common_event(1);
    line(0, FORCE_ACTION, "[1, 1, 3, 0]");
    start(ALONE);
    submit(USE_TRICK);
    while (fray_battle_step(current, FRAY_FOREVER) == FRAY_WAIT_AGAIN)
        continue;
    assert_contains(shown("error"), "the game would hang");
}
END_TEST

LOOP_TEST(a_transfer_in_battle_is_an_error, MODES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, TRANSFER, "[0, 1, 0, 0, 0, 0]");
    start(ALONE);
    assert_error("the game would hang: Transfer Player waits for a battle to end (troops 1");
}
END_TEST

LOOP_TEST(the_hundredth_nested_call_is_an_error, ENGINES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, CALL, "[1]");
    common_event(1);
    line(0, VARIABLES, "[1, 1, 1, 0, 1]");
    line(0, CALL, "[1]");
    start(ALONE);
    assert_error("the game would crash: common events call each other 100 deep (common_events 1");
    assert_shown("variables", "{'1':99}");
}
END_TEST

static const struct {
    enum command code;
    const char *parameters, *error;
} crashes[] = {
    { TRANSFORM, "[0, 9]", "an enemy turns into one that does not exist (enemies 9)" },
    { MEMBER, "[6, 0, false]", "class does not exist (actors 6, \\'Actor 6\\')" },
    { FORCE_ACTION, "[0, 0, 77, -1]", "a skill that does not exist (skills 77)" },
    { CHANGE_EQUIP, "[1, 9, 0]", "an equipment slot that does not exist (actors 1" },
    { SCRIPT, "['$gameTroop.members()[5].appear()']", "script throws an error (troops 1" },
    { SCRIPT, "['(']", "script throws an error (troops 1" },
    { IF, "[12, 'null.hp']", "script throws an error (troops 1" },
    { SCRIPT, "['while (true) {}']", "the game would hang: a script does not end (troops 1" },
};

LOOP_TEST(a_command_that_stops_the_game_is_an_error, COUNT_OF(crashes) * ENGINES)
{
    new_game(_i % ENGINES);
    edit("Actors/6", "{'classId': 9}");
    page(AT_THE_START);
    line(0, crashes[_i / ENGINES].code, crashes[_i / ENGINES].parameters);
    line(0, SWITCHES, "[1, 1, 0]");
    start(ALONE);
    assert_error(crashes[_i / ENGINES].error);
    assert_shown("switches", "[]");
}
END_TEST

LOOP_TEST(hp_that_is_not_a_number_is_an_error, ENGINES)
{
    new_game(_i);
    set_formula(TRICK, "b.gainHp(v[1]); 1");
    start(ALONE);
    submit(USE_TRICK);
    fray_battle_step(current, FRAY_FOREVER);
    assert_contains(shown("error"), "HP is no longer a number (enemies 1, \\'Dummy\\')");
}
END_TEST

LOOP_TEST(a_formula_that_does_not_end_is_an_error, ENGINES)
{
    new_game(_i);
    set_formula(TRICK, "for (;;) {}");
    start(ALONE);
    play(USE_TRICK);
    assert_error("a script does not end (skills 3, \\'Trick\\')");
}
END_TEST

TEST(a_death_that_resists_itself_is_an_error)
{
    new_game(MZ);
    edit("States/1", "{'traits': [{'code': 14, 'dataId': 1}]}");
    set_param(DUMMY, MHP, 100);
    start(ALONE);
    play(ATTACK);
    assert_error("states add and remove each other without end (states 1, \\'Down\\')");
}
END_TEST

LOOP_TEST(a_drop_that_does_not_exist_is_an_error, ENGINES)
{
    new_game(_i);
    edit(DUMMY, "{'dropItems': [{'kind': 2, 'dataId': 9, 'denominator': 1}]}");
    set_param(DUMMY, MHP, 100);
    start(ALONE);
    play(ATTACK);
    assert_error("an enemy drops something that does not exist (enemies 1");
}
END_TEST

LOOP_TEST(a_level_that_teaches_a_missing_skill_is_an_error, ENGINES)
{
    new_game(_i);
    edit("Classes/1", "{'learnings': [{'level': 2, 'skillId': 77}]}");
    edit(DUMMY, "{'exp': 50}");
    set_param(DUMMY, MHP, 100);
    start(ALONE);
    play(ATTACK);
    assert_error("teaches a skill that does not exist (classes 1");
}
END_TEST

LOOP_TEST(a_seventeenth_action_is_more_than_fray_holds, 2)
{
    new_game(MV);
    for (int extra = 0; extra < 15 + _i; extra++)
        add_trait(ADA, ACTION_PLUS, 0, 1);
    start(ALONE);
    if (_i)
        assert_error("needs more states, actions, actors or variables than fray holds (actors 1");
    else
        assert_shown("request.slots.15.member", "0");
}
END_TEST
