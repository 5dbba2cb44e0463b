/* The built-in policies, and the options that serve all others. */
#include "tests/duel/ring.h"

#include <stdlib.h>

#define REACTIVE "'seats':[{},{'policy':'reactive','reaction_ticks':8}]"
#define WIND_UP HOLD(left) "," SLOT(6)

TEST(T5_reactive_guards_exactly_its_reaction_time_after_a_blow_shows)
{
    struct ring ring;

    ring_open(&ring, "", REACTIVE);
    ring_play(&ring, WIND_UP, "", 1 + 8);
    assert_state(&ring, 1, "windup");
    ring_play(&ring, "", "", 2); /* One tick to let go of its own move, and one to guard. */
    assert_state(&ring, 1, "guard_6");
    ring_play(&ring, "", "", 30);
    ring_play(&ring, SLOT(6), "", 1);
    assert_vitals(ring.second, 100, 100);
    ring_close(&ring);
}

TEST(T5_reactive_is_hit_by_what_is_faster_than_its_reaction)
{
    struct ring ring;

    ring_open(&ring, "'a':{'ticks':8,'then':'slash'}", REACTIVE);
    ring_play(&ring, HOLD(left) "," SLOT(1), "", 8);
    assert_vitals(ring.second, 96, 80);
    ring_close(&ring);
}

TEST(T5_reactive_charges_fully_before_it_strikes)
{
    struct ring ring;

    ring_open(&ring, "", REACTIVE);
    ring_play(&ring, "", "", 31);
    assert_vitals(ring.first, 96, 80);
    ring_close(&ring);
}

TEST(T5_reactive_attacks_only_a_slot_that_it_saw_undefended)
{
    struct ring ring;

    ring_open(&ring,
              "'a':{'ticks':20,'then':'b'},'b':{'attack':{'direction':2,'pure':1},'ticks':1}",
              REACTIVE);
    ring_play(&ring, HOLD(right) "," SLOT(6), "", 600);
    ck_assert_int_lt(ring.first->hp, 80);
    ck_assert_ptr_null(strstr(ring_events(&ring, 0), "\"block\""));
    ring_close(&ring);
}

static void take_first_option(struct ring *ring)
{
    struct fray_option option;

    ck_assert_uint_eq(fray_battle_options(ring->battle, 0, 0, &option, 1), 1);
    ck_assert(fray_battle_submit(ring->battle, 0, &option.command, 1));
    ring_step(ring, FRAY_FOREVER);
}

TEST(first_options_add_up_to_a_fully_charged_blow)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ring_send(&ring, 1, WAIT(1000));
    while (ring.second->hp == 100 && ring.battle->turn < 100)
        take_first_option(&ring);
    assert_vitals(ring.second, 96, 80);
    assert_contains(ring_events(&ring, 0), "{\"type\":\"hit\",\"time\":500,");
    ring_close(&ring);
}

TEST(an_option_stops_in_time_to_continue_a_short_state)
{
    struct ring ring;

    ring_open(&ring, "'a':{'ticks':3,'next':{'slot':2,'state':'slash'}}", "");
    ring_send(&ring, 1, WAIT(1000));
    take_first_option(&ring);
    take_first_option(&ring);
    assert_vitals(ring.second, 96, 80);
    ring_close(&ring);
}

TEST(a_command_that_is_no_option_is_refused)
{
    struct ring ring;

    ring_open(&ring, "", "");
    ck_assert(!fray_battle_submit(
        ring.battle, 0, &(struct fray_command){ .action = DUEL_START_LEFT, .id = 99 }, 1));
    ck_assert_int_eq(ring.battle->awaited, 3);
    ring_close(&ring);
}

static void count_outcomes(const char *text, int outcomes[OUTCOME_COUNT])
{
    struct fray_game *game = test_game("examples/duel");
    struct fray_setup *setup = test_setup(game, text);

    for (uint64_t seed = 0; seed < 200; seed++) {
        struct fray_battle *battle = fray_battle_new(setup, 0);

        fray_battle_reseed(battle, seed);
        while (fray_battle_step(battle, FRAY_FOREVER)) {
        }
        ck_assert_uint_eq(battle->rng.draws, 0);
        outcomes[battle->outcome]++;
        free(battle);
    }
    fray_setup_free(setup);
    fray_game_free(game);
}

TEST(T5_random_follows_the_seed_of_a_reseeded_duel)
{
    int outcomes[OUTCOME_COUNT] = { 0 };

    count_outcomes(
        "{'hero':'Bram','troop':'Bram','seats':[{'policy':'random'},{'policy':'random'}]}",
        outcomes);
    ck_assert_int_gt(outcomes[FRAY_VICTORY], 70);
    ck_assert_int_gt(outcomes[FRAY_DEFEAT], 70);
}

TEST(T5_reactive_beats_random)
{
    int outcomes[OUTCOME_COUNT] = { 0 };

    count_outcomes(
        "{'hero':'Bram','troop':'Bram','seats':[{'policy':'reactive'},{'policy':'random'}]}",
        outcomes);
    ck_assert_int_gt(outcomes[FRAY_VICTORY], 140);
}
