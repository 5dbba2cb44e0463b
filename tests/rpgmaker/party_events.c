/* Common events that an item starts between battles. */
#include "tests/rpgmaker/client.h"

#define RING "{'action': 'use_item', 'id': 2}"
#define WITH_BELL "{'items': {'2': 2}}"

/* Its event is then open for lines. */
static void make_bell(int mode)
{
    new_game(mode);
    edit("Items/2", "{'scope': 0}");
    add_effect("Items/2", START_EVENT, 1, 0);
    common_event(1);
}

LOOP_TEST(an_items_event_runs_before_the_next_command, ENGINES)
{
    make_bell(_i);
    line(0, MEMBER, "[2, 0, false]");
    line(0, WAIT, "[60]");
    line(0, CHANGE_HP, "[0, 0, 1, 0, 500, false]");
    line(0, ITEMS, "[1, 0, 0, 1]");
    line(0, SCRIPT, "['$gameSwitches.setValue(4, !$gameParty.inBattle())']");
    start_party(WITH_BELL);
    play(RING ", {'action': 'use_item', 'id': 1, 'target': 1}");
    assert_shown("party.0.hp", "500");
    assert_shown("party.1.hp", "600");
    assert_shown("switches", "[4]");
    assert_shown("time", "0");
}
END_TEST

LOOP_TEST(a_choice_holds_the_party_until_it_is_answered, ENGINES)
{
    struct problem problem = { 0 };

    make_bell(_i);
    line(0, CHOICES, "[['Gold', 'Nothing'], -1]");
    line(0, WHEN, "[0]");
    line(1, GOLD, "[0, 0, 30]");
    start_party(WITH_BELL);
    assert_refused(RING "," RING, "illegal_command /1: an event has shown a choice");
    play(RING);
    assert_shown("request", "{'type':'choice','options':['Gold','Nothing']}");
    ck_assert(!codec_of(the_game())->parties->can_fight(current, &problem));
    ck_assert_str_eq(problem.detail, "the party has a choice to answer first");
    assert_refused(CHOOSE(2), "out_of_range /0/index");
    play(CHOOSE(0) "," RING "," CHOOSE(1));
    assert_shown("gold", "30");
    assert_shown("request", "{'type':'menu'}");
}
END_TEST

LOOP_TEST(commands_for_battles_do_nothing_on_the_map, ENGINES)
{
    make_bell(_i);
    line(0, ABORT, "[]");
    line(0, FORCE_ACTION, "[1, 1, 1, -1]");
    line(0, ENEMY_HP, "[-1, 1, 0, 5, true]");
    line(0, SWITCHES, "[1, 1, 0]");
    start_party(WITH_BELL);
    play(RING);
    ck_assert_str_eq(events(), "action p0 #2; spend p0 #2; ");
    assert_shown("switches", "[1]");
    assert_shown("status", "'awaiting'");
}
END_TEST

LOOP_TEST(transfers_and_shops_are_skipped_with_a_notice, 2)
{
    make_bell(MV);
    line(0, _i ? SHOP : TRANSFER, "[0, 1, 0, 0, 0]");
    line(0, SWITCHES, "[1, 1, 0]");
    start_party(WITH_BELL);
    play(RING);
    assert_shown("switches", "[1]");
    assert_shown("notices.0.code", "'map_command'");
}
END_TEST

LOOP_TEST(an_event_can_end_the_game, ENGINES)
{
    struct problem problem = { 0 };

    make_bell(_i);
    line(0, GAME_OVER, "[]");
    start_party(WITH_BELL);
    play(RING);
    assert_shown("outcome", "'defeat'");
    ck_assert(!codec_of(the_game())->parties->can_fight(current, &problem));
    ck_assert_int_eq(problem.kind, PROBLEM_ENDED);
}
END_TEST

LOOP_TEST(a_dead_party_is_saved_only_within_the_same_frame, 2 * ENGINES)
{
    bool waits = _i >= ENGINES;

    make_bell(_i % ENGINES);
    line(0, CHANGE_STATE, "[0, 0, 0, 1]");
    line(0, WAIT, waits ? "[1]" : "[0]");
    line(0, RECOVER_ALL, "[0, 0]");
    start_party(WITH_BELL);
    play(RING);
    assert_shown("outcome", waits ? "'defeat'" : "absent");
}
END_TEST

LOOP_TEST(an_item_that_would_hang_or_crash_the_game_is_refused, 2 * ENGINES)
{
    bool hangs = _i >= ENGINES;

    make_bell(_i % ENGINES);
    line(0, LABEL, "['again']");
    line(0, hangs ? JUMP : CALL, hangs ? "['again']" : "[1]");
    start_party(WITH_BELL);
    assert_refused(RING, hangs ? "illegal_command /0: the game would hang"
                               : "illegal_command /0: the game would crash");
}
END_TEST
