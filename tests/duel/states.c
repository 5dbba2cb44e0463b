/* The hooks of a state, beyond the worked examples. */
#include "tests/duel/ring.h"

#define START_A HOLD(left) "," SLOT(1)
#define FLOORING_A "'a':{'ticks':1,'attack':{'direction':6,'pure':1,'stamina':100}}"

TEST(F3_a_fighter_starts_idle_full_and_holding_nothing)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_play(&ring, SLOT(6), "", 1);
    assert_state(&ring, 0, "idle");
    assert_vitals(ring.first, 100, 100);
    ring_close(&ring);
}

TEST(F1_stamina_stays_between_zero_and_its_maximum)
{
    struct ring ring;

    ring_open(&ring, "'idle':{'stamina_use':-7},'a':{'stamina_use':30,'ticks':4}", "");
    ring_play(&ring, START_A, "", 4);
    ck_assert_int_eq(ring.first->stamina, 0);
    ck_assert_int_eq(ring.second->stamina, 100);
    ring_play(&ring, "", "", 2);
    ck_assert_int_eq(ring.first->stamina, 14);
    ring_close(&ring);
}

TEST(F3_down_lasts_90_ticks_and_ignores_slots_but_not_hold)
{
    struct ring ring;

    ring_open(&ring, FLOORING_A, "");
    ring_play(&ring, START_A, "", 1);
    ring_play(&ring, "", HOLD(right) "," SLOT(6), 89);
    assert_state(&ring, 1, "down");
    ring_play(&ring, "", "", 1);
    assert_state(&ring, 1, "idle");
    ring_play(&ring, "", SLOT(6), 1);
    assert_state(&ring, 1, "guard_6");
    ring_close(&ring);
}

TEST(S7_a_hit_on_a_downed_fighter_does_not_keep_it_down_longer)
{
    struct ring ring;

    ring_open(&ring, FLOORING_A ",'down':{'ticks':5}", "");
    ring_play(&ring, START_A, "", 3);
    ring_play(&ring, SLOT(1), "", 3);
    ck_assert_int_eq(ring.second->hp, 98);
    assert_state(&ring, 1, "idle");
    ring_close(&ring);
}

TEST(S7_neither_own_spending_nor_a_blocked_hit_knocks_down)
{
    struct ring ring;

    ring_open(&ring, FLOORING_A ",'guard_6':{'defends':[6],'stamina_use':100}", "");
    ring_play(&ring, START_A, HOLD(right) "," SLOT(6), 1);
    assert_vitals(ring.second, 100, 0);
    assert_state(&ring, 1, "guard_6");
    ring_close(&ring);
}

TEST(S7_an_unblocked_hit_without_damage_still_knocks_down_the_exhausted)
{
    struct ring ring;

    ring_open(&ring, "'a':{'attack':{'direction':6}}", "");
    ring.second->stamina = 0;
    ring_play(&ring, START_A, "", 1);
    assert_state(&ring, 1, "down");
    ring_close(&ring);
}

TEST(S3_a_state_shows_its_guards_its_attack_its_next_and_the_slot_that_led_there)
{
    struct ring ring;

    ring_open(&ring,
              "'a':{'defends':[2,3],'attack':{'direction':8},'next':{'slot':9,'state':'a'},"
              "'ticks':2,'then':'windup'}",
              "");
    ring_play(&ring, START_A, "", 1);
    assert_contains(ring_view(&ring, 1, "fighters.shown"), "{\"shown\":[1,2,3,8,9]}");
    assert_contains(ring_events(&ring, 1), "\"id\":\"a\",\"detail\":\"12389\"");
    ring_play(&ring, "", "", 1);
    assert_contains(ring_view(&ring, 1, "fighters.shown"), "{\"shown\":[6]}");
    ring_close(&ring);
}

TEST(S2_a_charge_rounds_down_and_passes_through_then_as_well)
{
    struct ring ring;

    ring_open(&ring,
              "'a':{'charge_ticks':3,'ticks':2,'then':'b'},"
              "'b':{'attack':{'direction':6,'pure':50,'stamina':10}}",
              "");
    ring_play(&ring, START_A, "", 2);
    assert_vitals(ring.second, 67, 94);
    ring_close(&ring);
}

TEST(S2_a_charge_stops_at_full)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_play(&ring, HOLD(left) "," SLOT(6), "", 300);
    ring_play(&ring, SLOT(6), "", 1);
    assert_vitals(ring.second, 96, 80);
    ring_close(&ring);
}

TEST(S5_a_lost_map_wins_over_then_in_the_last_tick)
{
    struct ring ring;

    ring_open(&ring, "'a':{'needs_map':'left','ticks':3,'then':'slash'}", "");
    ring_play(&ring, START_A, "", 2);
    ring_play(&ring, HOLD(right), "", 1);
    assert_state(&ring, 0, "idle");
    ring_close(&ring);
}

TEST(T1_a_guard_raised_in_the_tick_of_the_blow_blocks_it)
{
    struct ring ring;

    ring_open(&ring, FLOORING_A, "");
    ring_play(&ring, START_A, HOLD(right) "," SLOT(6), 1);
    assert_vitals(ring.second, 100, 100);
    ring_close(&ring);
}

TEST(T1_every_hit_aimed_in_a_tick_lands_in_order)
{
    struct ring ring;

    ring_open(&ring,
              "'a':{'attack':{'direction':6,'normal':50,'stamina':10},"
              "'next':{'slot':1,'state':'a'},'ticks':1,'then':'a'}",
              "");
    ring_play(&ring, HOLD(left), "", 1);
    ring_play(&ring, SLOT(1) "," SLOT(1) "," SLOT(1) "," SLOT(1), "", 1);
    assert_vitals(ring.second, 100 - (0 + 5 + 10 + 15 + 20), 50);
    ring_close(&ring);
}

TEST(T2_a_death_in_the_last_tick_is_no_timeout)
{
    struct ring ring;

    ring_open(&ring, "'a':{'attack':{'direction':6,'pure':500}}", "'max_ticks':5");
    ring_play(&ring, "", "", 4);
    ring_play(&ring, "", START_A, 1);
    ck_assert_int_eq(ring.first->hp, 0);
    ck_assert_int_eq(ring.battle->outcome, FRAY_DEFEAT);
    ring_close(&ring);
}

TEST(T2_a_duel_times_out_after_3600_ticks)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_play(&ring, "", "", 5000);
    ck_assert_int_eq(ring.battle->outcome, FRAY_TIMEOUT);
    ck_assert_int_eq(ring.battle->turn, 3600);
    ring_close(&ring);
}

TEST(T2_a_move_that_leads_to_dead_loses_the_duel)
{
    struct ring ring;

    ring_open(&ring, "'a':{'ticks':1,'then':'dead'}", "");
    ring_play(&ring, START_A, "", 1);
    ck_assert_int_eq(ring.battle->outcome, FRAY_DEFEAT);
    ring_close(&ring);
}

TEST(a_ban_takes_a_move_from_the_first_seat_only)
{
    struct ring ring;

    ring_open(&ring, "", "'ban':{'skills':['windup']}");
    ring_play(&ring, HOLD(left) "," SLOT(6), HOLD(left) "," SLOT(6), 1);
    assert_state(&ring, 0, "idle");
    assert_state(&ring, 1, "windup");
    ck_assert_ptr_null(strstr(ring_view(&ring, 0, "request"), "windup"));
    ring_close(&ring);
}
