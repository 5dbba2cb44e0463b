/* The worked examples of docs/rulesets/duel.md. W10 is in properties.c. */
#include "tests/duel/ring.h"

#define WIND_UP HOLD(left) "," SLOT(6)

/* The first seat winds up for `updates` ticks and slashes at a defender with that stamina. */
static void slash_after(struct ring *ring, int updates, const char *defence, int stamina)
{
    ring_open(ring, "", "");
    ring->second->stamina = stamina;
    ring_play(ring, WIND_UP, defence, updates);
    ring_play(ring, SLOT(6), "", 1);
    assert_state(ring, 0, "slash");
}

TEST(W1_half_the_stamina_comes_off_normal_damage)
{
    struct ring ring;

    slash_after(&ring, 30, "", 50);
    assert_vitals(ring.second, 81, 30);
    assert_state(&ring, 1, "idle");
    ring_close(&ring);
}

TEST(W2_half_a_charge_halves_each_part)
{
    struct ring ring;

    slash_after(&ring, 15, "", 31);
    assert_vitals(ring.second, 93, 21);
    ring_close(&ring);
}

TEST(W3_pure_damage_passes_any_stamina)
{
    struct ring ring;

    slash_after(&ring, 30, "", 100);
    assert_vitals(ring.second, 96, 80);
    ring_close(&ring);
}

TEST(W4_a_hit_that_takes_the_last_stamina_knocks_down)
{
    struct ring ring;

    slash_after(&ring, 30, "", 20);
    assert_vitals(ring.second, 66, 0);
    assert_state(&ring, 1, "down");
    ring_close(&ring);
}

TEST(W5_a_guard_in_the_right_direction_blocks_everything)
{
    struct ring ring;

    slash_after(&ring, 30, HOLD(right) "," SLOT(6), 50);
    assert_vitals(ring.second, 100, 50);
    assert_state(&ring, 1, "guard_6");
    assert_contains(ring_events(&ring, 1), "\"block\"");
    ring_close(&ring);
}

TEST(W5_a_guard_in_another_direction_blocks_nothing)
{
    struct ring ring;

    slash_after(&ring, 30, HOLD(right) "," SLOT(4), 50);
    assert_vitals(ring.second, 81, 30);
    assert_state(&ring, 1, "guard_4");
    ring_close(&ring);
}

TEST(W6_letting_go_of_the_map_cancels_in_that_tick)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_play(&ring, WIND_UP, "", 10);
    assert_state(&ring, 0, "windup");
    ring_play(&ring, HOLD(none), "", 1);
    assert_state(&ring, 0, "idle");
    assert_vitals(ring.second, 100, 100);
    ring_close(&ring);
}

TEST(W7_a_slot_that_is_not_next_leaves_the_charge_running)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_play(&ring, WIND_UP, "", 10);
    ring_play(&ring, SLOT(4), "", 5);
    assert_state(&ring, 0, "windup");
    ck_assert_int_eq(duel_charge_rate(ring.duel, 0), 50);
    ring_close(&ring);
}

TEST(W8_min_power_is_the_floor_of_an_uncharged_blow)
{
    struct ring ring;

    ring_open(&ring,
              "'slash':{'attack':{'direction':6,'pure':4,'normal':40,'stamina':20,'min_power':25}}",
              "");
    ring.second->stamina = 0;
    ring_play(&ring, WIND_UP "," SLOT(6), "", 1);
    assert_vitals(ring.second, 89, 0);
    assert_contains(ring_events(&ring, 0), "\"stamina\":5");
    assert_state(&ring, 1, "down");
    ring_close(&ring);
}

TEST(W9_two_fatal_hits_in_one_tick_are_a_tie)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring.first->hp = ring.second->hp = 4;
    ring_play(&ring, WIND_UP, WIND_UP, 30);
    ring_play(&ring, SLOT(6), SLOT(6), 1);
    assert_state(&ring, 0, "dead");
    assert_state(&ring, 1, "dead");
    ck_assert_int_eq(ring.battle->outcome, FRAY_TIE);
    ring_close(&ring);
}
