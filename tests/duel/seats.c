/* Lock step, real time, and what a seat may send and see. */
#include "tests/duel/ring.h"

#include <stdlib.h>

#define WIND_UP HOLD(left) "," SLOT(6)

TEST(T4_lock_step_advances_by_the_smaller_number_and_keeps_the_rest_as_credit)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_send(&ring, 0, WAIT(10));
    ck_assert_int_eq(ring_step(&ring, FRAY_FOREVER), FRAY_WAIT_DECISION);
    ck_assert_int_eq(ring.battle->turn, 0);
    assert_contains(ring_view(&ring, 0, "status"), "running");
    assert_contains(ring_view(&ring, 1, "status"), "awaiting");
    ring_send(&ring, 1, WAIT(4));
    ring_step(&ring, FRAY_FOREVER);
    ck_assert_int_eq(ring.battle->turn, 4);
    ck_assert_int_eq(ring.battle->awaited, 2);
    ring_send(&ring, 1, WAIT(20));
    ring_step(&ring, FRAY_FOREVER);
    ck_assert_int_eq(ring.battle->turn, 10);
    ck_assert_int_eq(ring.battle->awaited, 1);
    ck_assert_int_eq(ring.second->credit, 14);
    ring_close(&ring);
}

TEST(T4_a_seat_with_credit_may_still_send_inputs)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_send(&ring, 0, WAIT(10));
    ring_send(&ring, 0, WIND_UP);
    ck_assert_int_eq(ring.first->credit, 10);
    ring_send(&ring, 1, WAIT(1));
    ring_step(&ring, FRAY_FOREVER);
    assert_state(&ring, 0, "windup");
    ring_close(&ring);
}

TEST(T4_an_answer_without_a_wait_still_lets_a_tick_pass)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_send(&ring, 0, WAIT(10));
    ring_send(&ring, 1, "");
    ring_step(&ring, FRAY_FOREVER);
    ck_assert_int_eq(ring.battle->turn, 1);
    ring_close(&ring);
}

TEST(T4_real_time_waits_for_nobody_and_an_input_counts_from_the_next_tick)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring.battle->real_time = true;
    ck_assert_int_eq(ring_step(&ring, 999), FRAY_WAIT_TIME);
    ck_assert_int_eq(ring.battle->turn, 60);
    ck_assert_int_eq(ring.battle->time, 1000);
    ring_send(&ring, 1, WIND_UP "," WAIT(500));
    ck_assert_int_eq(ring.battle->awaited, 3);
    ring_step(&ring, 999);
    assert_state(&ring, 1, "idle");
    ring_step(&ring, 1000);
    assert_state(&ring, 1, "windup");
    assert_contains(ring_events(&ring, 1), "\"tick\":60,\"detail\":\"6\"");
    ring_close(&ring);
}

TEST(a_long_duel_hands_back_control_between_shares_of_work)
{
    struct ring ring;

    ring_open(&ring, "", "'max_ticks':216000");
    ring.battle->real_time = true;
    ck_assert_int_eq(ring_step(&ring, FRAY_FOREVER), FRAY_WAIT_AGAIN);
    ck_assert_int_lt(ring.battle->turn, 10000);
    ring_close(&ring);
}

static const struct {
    const char *commands, *pointer, *cause;
} refusals[] = {
    { SLOT(1) "," SLOT(2) "," SLOT(3), "/2", "at most 4 inputs" },
    { SLOT(1) "," SLOT(0), "/1/slot", "from 1 to 9" },
    { HOLD(up), "/0/map", "cannot be \"up\"" },
    { WAIT(0), "/0/ticks", "from 1 to" },
    { WAIT(1) "," SLOT(1), "/1", "must come last" },
    { "{'action':'slot','slot':1,'ticks':3}", "/0/ticks", "unknown field" },
    { "{'action':'attack'}", "/0/action", "hold, slot, wait" },
    { "6", "/0", "must be an object" },
};

LOOP_TEST(T3_a_refused_request_names_its_fault_and_changes_nothing, COUNT_OF(refusals))
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_send(&ring, 0, WIND_UP);
    struct fray_battle *before = fray_battle_fork(ring.battle);

    ck_assert(!ring_try(&ring, 0, refusals[_i].commands));
    ck_assert_str_eq(ring.problem.pointer, refusals[_i].pointer);
    assert_contains(ring.problem.detail, refusals[_i].cause);
    ck_assert_mem_eq(before, ring.battle, before->size);
    free(before);
    ring_close(&ring);
}

TEST(T5_a_client_cannot_play_the_seat_of_a_policy)
{
    struct ring ring;

    ring_open(&ring, "", "'seats':[{},{'policy':'random'}]");
    ck_assert_int_eq(ring.battle->seats, 1);
    ck_assert(!ring_try(&ring, 1, SLOT(1)));
    ck_assert_int_eq(ring.problem.kind, PROBLEM_NOT_AWAITING);
    ring_close(&ring);
}

/* Two duels differ only in what the second seat has sent, held and pressed to no effect. */
static void open_twins(struct ring *quiet, struct ring *busy)
{
    ring_open(quiet, "", "");
    ring_open(busy, "", "");
    ring_play(quiet, WIND_UP, "", 5);
    ring_play(busy, WIND_UP, HOLD(right) "," SLOT(9), 5);
    ring_send(busy, 1, SLOT(6) "," WAIT(77));
}

TEST(T3_a_seat_sees_nothing_of_the_inputs_of_the_other)
{
    struct ring quiet;
    struct ring busy;

    open_twins(&quiet, &busy);
    ck_assert_str_eq(ring_view(&quiet, 0, NULL), ring_view(&busy, 0, NULL));
    ck_assert_str_eq(ring_events(&quiet, 0), ring_events(&busy, 0));
    ck_assert_str_eq(ring_view(&quiet, SEAT_SPECTATOR, NULL),
                     ring_view(&busy, SEAT_SPECTATOR, NULL));
    assert_contains(
        ring_view(&busy, 1, NULL),
        "\"held\":\"right\",\"queued\":[{\"action\":\"slot\",\"slot\":6}],\"credit\":77");
    assert_contains(ring_view(&busy, 1, NULL),
                    "\"state\":\"windup\",\"state_ticks\":5,\"shown\":[6],\"charge\":16}");
    ring_close(&quiet);
    ring_close(&busy);
}

TEST(T3_a_concealed_fork_keeps_no_byte_of_the_inputs_of_the_other)
{
    struct ring quiet;
    struct ring busy;

    open_twins(&quiet, &busy);
    duel_rules.conceal(quiet.battle, 0);
    duel_rules.conceal(busy.battle, 0);
    ck_assert_mem_eq(quiet.duel->seats, busy.duel->seats, sizeof quiet.duel->seats);
    ck_assert_int_eq(busy.battle->awaited, 3);
    ring_close(&quiet);
    ring_close(&busy);
}

LOOP_TEST(a_seat_that_forfeits_loses, DUEL_SEATS)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_send(&ring, duel_opponent(_i), WAIT(1));
    duel_rules.forfeit(ring.battle, _i, &ring.sink);
    duel_rules.forfeit(ring.battle, duel_opponent(_i), &ring.sink);
    ck_assert_int_eq(ring.battle->outcome, _i == 0 ? FRAY_DEFEAT : FRAY_VICTORY);
    ck_assert_int_eq(ring_step(&ring, FRAY_FOREVER), FRAY_WAIT_NOTHING);
    assert_contains(ring_events(&ring, 0), "\"forfeit\"");
    ring_close(&ring);
}

TEST(a_duel_that_both_seats_leave_times_out)
{
    struct ring ring;

    ring_open(&ring, "", "");
    duel_rules.forfeit(ring.battle, 0, &ring.sink);
    ck_assert_int_eq(ring.battle->outcome, FRAY_TIMEOUT);
    ring_close(&ring);
}
