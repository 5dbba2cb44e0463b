/* Troop pages and common events in battle: choices, script, notices and battle time. */
#include "tests/rpgmaker/client.h"

/* Sets variable 1 to 1 or 2, or to 3 if it is cancelled. */
static void write_choice(const char *parameters)
{
    line(0, TEXT, "['', 0, 0, 2]");
    line(0, MORE_TEXT, "['It begs for mercy.']");
    line(0, CHOICES, parameters);
    line(0, WHEN, "[0]");
    line(1, VARIABLES, "[1, 1, 0, 0, 1]");
    line(0, WHEN, "[1]");
    line(1, VARIABLES, "[1, 1, 0, 0, 2]");
    line(0, WHEN_CANCELLED, "[]");
    line(1, VARIABLES, "[1, 1, 0, 0, 3]");
}

LOOP_TEST(a_choice_runs_the_branch_of_its_answer, 3 * MODES)
{
    static const char *const answers[] = { CHOOSE(0), CHOOSE(1), CHOOSE(2) };
    static const char *const results[] = { "{'1':1}", "{'1':2}", "{'1':3}" };

    new_game(_i % MODES);
    page(AT_THE_START);
    write_choice("[['Spare it', '倒す'], -2]");
    start(ALONE);
    assert_shown("request", "{'type':'choice','options':['Spare it','倒す',null]}");
    play(answers[_i / MODES]);
    assert_shown("variables", results[_i / MODES]);
    assert_shown("request.type", "'commands'");
}
END_TEST

LOOP_TEST(a_choice_without_a_branch_for_it_cannot_be_cancelled, 2)
{
    new_game(MV);
    page(AT_THE_START);
    write_choice(_i ? "[['Yes', 'No'], 1]" : "[['Yes', 'No'], -1]");
    start(ALONE);
    assert_shown("request.options", "['Yes','No']");
    assert_refused(CHOOSE(2), "out_of_range /0/index: index must be from 0 to 1, not 2");
    assert_refused("{'action': 'choose'}", "missing_field /0/index");
    assert_refused(ATTACK, "illegal_command /0: an event has shown a choice");
    assert_refused(CHOOSE(0) "," CHOOSE(1), "illegal_command : an event has shown a choice");
}
END_TEST

LOOP_TEST(a_skills_choice_comes_before_the_next_action, ENGINES)
{
    new_game(_i);
    add_action(DUMMY, 1, 5);
    add_effect(TRICK, START_EVENT, 1, 0);
    common_event(1);
    write_choice("[['Yes', 'No'], -1]");
    start(ALONE);
    play(USE_TRICK);
    ck_assert_str_eq(events(), "turn 1; action p0 #3; ");
    play(CHOOSE(1));
    ck_assert_str_eq(events(), "action t0 #1; hit t0>p0 #1 100; ");
}
END_TEST

LOOP_TEST(a_page_for_low_hp_calls_help_and_transforms, ENGINES)
{
    new_game(_i);
    edit("Troops/1", "{'members': [{'enemyId': 1}, {'enemyId': 1, 'hidden': true}]}");
    set_param("Enemies/2", MHP, 300);
    page("{'enemyValid': true, 'enemyIndex': 0, 'enemyHp': 80}");
    line(0, APPEAR, "[1]");
    line(0, TRANSFORM, "[0, 2]");
    start(ALONE);
    play(ATTACK);
    assert_shown("troop.1.hidden", "true");
    play(ATTACK);
    assert_told("hit p0>t0 #1 100; appear t1; transform t0 #2; ");
    assert_shown("troop.0.enemy", "2");
    assert_shown("troop.0.hp", "300");
}
END_TEST

LOOP_TEST(loops_and_labels_count_to_three, ENGINES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, LOOP, "[]");
    line(1, VARIABLES, "[1, 1, 1, 0, 1]");
    line(1, IF, "[1, 1, 0, 3, 1]");
    line(2, BREAK, "[]");
    line(0, REPEAT, "[]");
    line(0, LABEL, "['again']");
    line(0, VARIABLES, "[2, 2, 1, 0, 1]");
    line(0, IF, "[1, 2, 1, 1, 4]");
    line(1, JUMP, "['again']");
    start(ALONE);
    assert_shown("variables", "{'1':3,'2':3}");
}
END_TEST

LOOP_TEST(script_serves_as_command_condition_and_operand, ENGINES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, SCRIPT, "['$gameTroop.members()[0].gainHp(-250)']");
    line(0, IF, "[12, '$gameTroop.members()[0].hpRate() > 0.9']");
    line(1, SWITCHES, "[1, 1, 0]");
    line(0, ELSE, "[]");
    line(1, VARIABLES, "[1, 1, 0, 4, '$gameTroop.members()[0].hp / 4']");
    start(ALONE);
    assert_shown("switches", "[]");
    assert_shown("variables", "{'1':187}");
}
END_TEST

static const struct {
    enum command code;
    const char *parameters, *notice;
} skipped[] = {
    { TIMER, "[0, 30]", "'timer'" },
    { INPUT_NUMBER, "[1, 2]", "'player_input'" },
    { IF, "[11, 'ok']", "'player_input'" },
    { PLUGIN, "['Quest add 3']", "'plugin_command'" },
    { SCRIPT, "['Quests.advance(3)']", "'script_unknown_name'" },
    { VARIABLES, "[1, 1, 0, 4, '$gameParty.leader().name()']", "'script_unsupported'" },
};

LOOP_TEST(what_is_skipped_is_noticed_once_and_when_it_is_reached, COUNT_OF(skipped) * ENGINES)
{
    new_game(_i % ENGINES);
    add_effect(TRICK, START_EVENT, 1, 0);
    common_event(1);
    line(0, skipped[_i / ENGINES].code, skipped[_i / ENGINES].parameters);
    line(0, VARIABLES, "[2, 2, 1, 0, 1]");
    start(ALONE);
    assert_shown("notices", "[]");
    play(USE_TRICK);
    play(USE_TRICK);
    assert_shown("variables", "{'2':2}");
    assert_shown("notices.0.code", skipped[_i / ENGINES].notice);
    assert_shown("notices.0.name", "'Event 1'");
    assert_shown("notices.1", "absent");
}
END_TEST

TEST(a_formula_for_a_plugin_deals_0_with_a_notice)
{
    new_game(MZ);
    set_formula(TRICK, "a.comboCount() * 10");
    start(ALONE);
    play(ATTACK);
    assert_shown("notices", "[]");
    play(USE_TRICK);
    assert_told("hit p0>t0 #3 0;");
    assert_shown("notices.0.code", "'script_unknown_name'");
    assert_shown("notices.0.name", "'Trick'");
}
END_TEST

TEST(a_battle_says_when_it_met_more_notices_than_it_lists)
{
    new_game(MV);
    for (int i = 0; i <= NOTICE_LIMIT; i++) {
        page(AT_THE_START);
        line(0, TIMER, "[0, 30]");
    }
    start(ALONE);
    assert_shown("notices.23.code", "'timer'");
    assert_shown("notices.24.code", "'more_notices'");
}
END_TEST

LOOP_TEST(an_event_can_change_an_actor_outside_the_party, ENGINES)
{
    new_game(_i);
    page(AT_THE_START);
    line(0, CHANGE_HP, "[0, 2, 1, 0, 300, false]");
    line(0, MEMBER, "[2, 0, false]");
    start(ALONE);
    ck_assert_str_eq(events(), "hit p-1 300; join p1 #2; ");
    assert_shown("party.1.hp", "700");
}
END_TEST

LOOP_TEST(texts_waits_and_hits_take_battle_time, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'repeats': 2}");
    set_formula(TRICK, "1");
    page(AT_THE_START);
    line(0, TEXT, "['', 0, 0, 2]");
    line(0, MORE_TEXT, "['Halt!']");
    line(0, WAIT, "[30]");
    start(ALONE);
    assert_shown("time", "1500");
    submit(USE_TRICK);
    advance_to(2000);
    assert_shown("status", "'running'");
    assert_shown("troop.0.hp", "999");
    assert_refused(ATTACK, "not_awaiting : the battle is not waiting for commands");
    advance();
    assert_shown("troop.0.hp", "998");
    assert_shown("time", "2750");
}
END_TEST
