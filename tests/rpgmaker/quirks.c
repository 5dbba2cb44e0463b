/* What both engines do that a reader of their manuals would not expect. */
#include "tests/rpgmaker/client.h"

static const struct {
    const char *formula, *hit;
} formulas[] = {
    { "100 + v[1]", "hit p0>t0 #3 0;" }, { "50 + b.level", "hit p0>t0 #3 0;" },
    { "a.atk^2", "hit p0>t0 #3 8;" },    { "if (b.hp > 1) {7} else {9}", "hit p0>t0 #3 7;" },
    { "-5", "hit p0>t0 #3 0;" },
};

LOOP_TEST(a_formula_deals_what_javascript_makes_of_it, COUNT_OF(formulas) * ENGINES)
{
    new_game(_i % ENGINES);
    set_formula(TRICK, formulas[_i / ENGINES].formula);
    start(ALONE);
    ROLLS(SPEEDS, PLAIN_HIT);
    play(USE_TRICK);
    assert_told(formulas[_i / ENGINES].hit);
}
END_TEST

LOOP_TEST(hp_can_be_a_fraction, ENGINES)
{
    new_game(_i);
    set_formula(TRICK, "a.gainHp(-a.mhp * 0.0505)");
    start(ALONE);
    play(USE_TRICK);
    assert_shown("party.0.hp", "949.5");
}
END_TEST

LOOP_TEST(weighing_a_skill_runs_its_formula, ENGINES)
{
    new_game(_i);
    set_formula(TRICK, "a.setMp(0); 1");
    add_trait(BO, FLAG, AUTO_BATTLE, 1);
    start(PAIR);
    assert_shown("turn", "0");
    assert_shown("party.0.mp", "100");
    assert_shown("party.1.mp", "0");
}
END_TEST

LOOP_TEST(guard_halves_damage_and_rounds_a_half_up, ENGINES)
{
    new_game(_i);
    add_trait(DUMMY, FLAG, GUARDING, 1);
    set_formula(TRICK, "b.mhp");
    set_formula(FEINT, "101");
    start(ALONE);
    play(USE_TRICK);
    assert_told("hit p0>t0 #3 500;");
    play(USE_FEINT);
    assert_told("hit p0>t0 #4 51;");
}
END_TEST

LOOP_TEST(a_half_goes_up_below_zero_too, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'scope': 7, 'damage': {'type': 3, 'formula': '50.5'}}");
    start("{'troop': 1, 'party': [{'actor': 1, 'hp': 100}]}");
    play(USE_TRICK);
    assert_shown("party.0.hp", "150");
}
END_TEST

LOOP_TEST(variance_is_the_sum_of_two_rolls, ENGINES)
{
    new_game(_i);
    edit("Skills/1", "{'damage': {'variance': 20}}");
    start(ALONE);
    ROLLS(SPEEDS, NO_ANSWER, LANDS, ANY, 0, 0);
    play(AIMED_ATTACK);
    assert_told("hit p0>t0 #1 80;");
    ROLLS(SPEEDS, NO_ANSWER, LANDS, ANY, 0.999, 0.25);
    play(AIMED_ATTACK);
    assert_told("hit p0>t0 #1 105;");
}
END_TEST

LOOP_TEST(a_miss_spends_no_roll_to_evade, ENGINES)
{
    new_game(_i);
    edit("Skills/1", "{'successRate': 50}");
    add_trait(DUMMY, EX_PARAM, EVA, 0.25);
    start(ALONE);
    ROLLS(SPEEDS, NO_ANSWER, 0.5);
    play(AIMED_ATTACK);
    assert_told("miss p0>t0 #1;");
    ROLLS(SPEEDS, NO_ANSWER, 0.49, 0.24);
    play(AIMED_ATTACK);
    assert_told("miss p0>t0 #1 evaded;");
}
END_TEST

LOOP_TEST(each_repeat_is_countered_before_it_rolls_to_hit, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'hitType': 1, 'repeats': 3}");
    add_trait(DUMMY, EX_PARAM, CNT, 1);
    start(ALONE);
    ROLLS(SPEEDS, ANY, LANDS, DAMAGE, ANY, LANDS, DAMAGE, ANY, LANDS, DAMAGE);
    play(USE_TRICK);
    ck_assert_str_eq(events(),
                     "turn 1; action p0 #3; counter t0>p0; hit t0>p0 #1 100; "
                     "counter t0>p0; hit t0>p0 #1 100; counter t0>p0; hit t0>p0 #1 100; ");
}
END_TEST

LOOP_TEST(a_reflected_drain_feeds_the_reflector, ENGINES)
{
    new_game(_i);
    edit(TRICK, "{'hitType': 2, 'damage': {'type': 5, 'formula': '30'}}");
    add_trait(DUMMY, EX_PARAM, MRF, 1);
    start(ALONE);
    play(USE_TRICK);
    assert_told("reflect t0>p0 #3; hit p0>p0 #3 30; heal t0 30;");
}
END_TEST

static const struct {
    const char *skill, *setup, *told;
} covers[] = {
#define ADA_AT(hp) "{'troop': 1, 'party': [{'actor': 1, 'hp': " #hp "}, {'actor': 2}]}"
    { "{'hitType': 1}", ADA_AT(249), "substitute p1>p0; hit p0>p1 #3 10;" },
    { "{'hitType': 1}", ADA_AT(250), "action p0 #3; hit p0>p0 #3 10;" },
    { "{'hitType': 2, 'damage': {'type': 3}}", ADA_AT(249), "substitute p1>p0; heal p0>p1 #3 10;" },
    { "{'hitType': 0}", ADA_AT(249), "action p0 #3; hit p0>p0 #3 10;" },
};

LOOP_TEST(a_substitute_takes_all_but_certain_hits_below_a_quarter, COUNT_OF(covers) * ENGINES)
{
    new_game(_i % ENGINES);
    edit(TRICK, "{'scope': 7, 'damage': {'type': 1, 'formula': '10'}}");
    edit(TRICK, covers[_i / ENGINES].skill);
    add_trait(BO, FLAG, SUBSTITUTE, 1);
    start(covers[_i / ENGINES].setup);
    play(USE_TRICK "," USE_FEINT);
    assert_told(covers[_i / ENGINES].told);
}
END_TEST

LOOP_TEST(ratings_8_7_6_6_3_share_seven_parts, 7)
{
    static const char *const picks[] = { "#11", "#11", "#11", "#12", "#12", "#13", "#14" };
    static const char *const skills[] = {
        "Skills/15", "Skills/11", "Skills/12", "Skills/13", "Skills/14",
    };
    static const int ids[] = { 15, 11, 12, 13, 14 };
    static const int ratings[] = { 3, 8, 7, 6, 6 };

    new_game(MV);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        edit(skills[i], "{}");
        add_action(DUMMY, ids[i], ratings[i]);
    }
    prepare(ALONE, (struct setup_context){ 0 });
    ROLLS(ANY, ANY, _i / 7.0); /* After the TP of both. */
    advance();
    play(GUARD);
    assert_told(picks[_i]);
}
END_TEST

LOOP_TEST(equal_speeds_keep_the_order_of_the_party_and_then_the_troop, ENGINES)
{
    new_game(_i);
    set_param(DUMMY, AGI, 100);
    edit(TRICK, "{'scope': 0}");
    add_action(DUMMY, 3, 5);
    start(PAIR);
    ROLLS(ANY, ANY, ANY, ANY);
    play(USE_TRICK "," USE_TRICK);
    ck_assert_str_eq(events(), "turn 1; action p0 #3; action p1 #3; action t0 #3; ");
    ROLLS(0.5, 0.6, 0.6, ANY);
    play(USE_TRICK "," USE_TRICK);
    ck_assert_str_eq(events(), "turn 2; action p1 #3; action t0 #3; action p0 #3; ");
}
END_TEST

static const struct {
    const char *command, *exp;
} levels[] = {
#define LEVEL(level, exp)                                                 \
    {                                                                     \
        "{'action': 'set_level', 'member': 0, 'level': " #level "}", #exp \
    }
    LEVEL(2, 50), LEVEL(3, 162), LEVEL(4, 366), LEVEL(5, 695), LEVEL(6, 1180), LEVEL(99, 2547133),
};

LOOP_TEST(the_exp_curve_is_the_editors, ENGINES)
{
    new_game(_i);
    start_party("{}");
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        play(levels[i].command);
        assert_shown("party.0.exp", levels[i].exp);
    }
}
END_TEST
