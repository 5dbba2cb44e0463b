/* The statistics, held to fights whose odds can be worked out. */
#include "tests/study/studies.h"

TEST(wilson_interval_matches_published_values)
{
    /* Newcombe (1998), table I. */
    ck_assert_double_eq_tol(estimate_rate(81, 263).low, 0.2553, 5e-5);
    ck_assert_double_eq_tol(estimate_rate(81, 263).high, 0.3662, 5e-5);
    ck_assert_double_eq(estimate_rate(0, 20).low, 0);
    ck_assert_double_eq_tol(estimate_rate(0, 20).high, 0.1611, 5e-5);
    ck_assert_double_eq(estimate_rate(20, 20).high, 1);
}
END_TEST

TEST(a_mean_of_few_values_has_students_interval)
{
    /* 1 to 10: the standard error is 0.9574, and t for 9 degrees of freedom is 2.262. */
    struct estimate mean = estimate_mean(55, 385, 10);

    ck_assert_double_eq(mean.value, 5.5);
    ck_assert_double_eq_tol(estimate_margin(mean), 2.262 * 0.9574, 0.01);
    /* 1 and 3: the standard error is 1. */
    ck_assert_double_eq_tol(estimate_margin(estimate_mean(4, 10, 2)), 12.706, 0.01);
}
END_TEST

TEST(counts_saturate_and_take_any_amount)
{
    int64_t sum = INT64_MAX - 1;

    count_up(&sum, 5);
    ck_assert_int_eq(sum, INT64_MAX);
    ck_assert_int_eq(count_of_amount(NAN), 0);
    ck_assert_int_eq(count_of_amount(-3), 0);
    ck_assert_int_gt(count_of_amount(INFINITY), 0);
}
END_TEST

/* Of 400 intervals, 380 are expected to cover, with a standard deviation of 4.4. */
enum { INTERVALS = 400, FEWEST_COVERING = 367, MOST_COVERING = 393, BATTLES = 250 };

static double mean_turns(int hp)
{
    double sum = 0;

    /* A turn is played if those before it had fewer than `hp` heads. */
    for (int before = 0; before < 10; before++) {
        double ways = 1;

        for (int heads = 0; heads < hp && heads <= before; heads++) {
            sum += ways / pow(2, before);
            ways = ways * (before - heads) / (heads + 1);
        }
    }
    return sum;
}

TEST(about_95_percent_of_intervals_cover_the_truth)
{
    int covering[4] = { 0 };

    for (int i = 0; i < INTERVALS; i++) {
        json_t *result = study_of("rpgmaker", 1,
                                  "{'study': 'compare', 'battles': %d, 'seed': %d, " COIN_TOSSES
                                  "}, 'variants': [{'set': {'enemies.9.hp': 6}}]}",
                                  BATTLES, i * BATTLES);

        covering[0] += covers(estimate_at(result, "variants.0.win_rate"), chance_of_heads(5));
        covering[1] += covers(estimate_at(result, "variants.0.turns.mean"), mean_turns(5));
        covering[2] += covers(estimate_at(result, "variants.1.difference.win_rate"),
                              chance_of_heads(6) - chance_of_heads(5));
        covering[3] += covers(estimate_at(result, "variants.1.difference.turns"),
                              mean_turns(6) - mean_turns(5));
    }
    for (size_t i = 0; i < COUNT_OF(covering); i++)
        ck_assert_msg(covering[i] >= FEWEST_COVERING && covering[i] <= MOST_COVERING,
                      "measure %zu: %d of %d cover", i, covering[i], INTERVALS);
}
END_TEST

TEST(a_variant_that_changes_nothing_differs_by_exactly_nothing)
{
    json_t *result = RPG_STUDY("{'study': 'compare', 'troop': 10, 'level': 10, 'battles': 200, "
                               "'policy': 'random', 'variants': [{'set': {'enemies.1.hp': 1}}]}");

    ck_assert_double_eq(number_at(result, "variants.1.difference.win_rate.value"), 0);
    ck_assert_double_eq(estimate_margin(estimate_at(result, "variants.1.difference.turns")), 0);
    ck_assert_double_gt(estimate_margin(estimate_at(result, "variants.1.turns.mean")), 0);
}
END_TEST

TEST(precision_plays_until_the_interval_is_that_narrow_and_not_much_longer)
{
    json_t *result = RPG_STUDY("{'study': 'sim', 'precision': 0.005, " COIN_TOSSES "}}");
    double needed = trials_for_margin(chance_of_heads(5), 0.005);

    ck_assert_double_le(estimate_margin(estimate_at(result, "win_rate")), 0.005);
    ck_assert_double_eq_tol(number_at(result, "battles"), needed, needed * 0.05);
    result = RPG_STUDY("{'study': 'sim', 'precision': 0.005, 'battles': 777, " COIN_TOSSES "}}");
    ck_assert_double_eq(number_at(result, "battles"), 777);
}
END_TEST

TEST(a_sweep_follows_the_binomial_distribution)
{
    json_t *result = RPG_STUDY("{'study': 'sweep', 'battles': 20000, " COIN_TOSSES
                               "}, 'vary': [{'path': 'enemies.9.hp', 'from': 1, 'to': 10}]}");

    ck_assert_uint_eq(json_array_size(value_at(result, "cells")), 10);
    for (int hp = 1; hp <= 10; hp++) {
        json_t *cell = json_array_get(value_at(result, "cells"), (size_t)hp - 1);

        ck_assert_double_eq(number_at(cell, "values.0"), hp);
        ck_assert_double_eq_tol(number_at(cell, "win_rate.value"), chance_of_heads(hp), 0.012);
    }
}
END_TEST

static json_t *solve(const char *axis, const char *target)
{
    return RPG_STUDY("{'study': 'solve', 'battles': 5000, " COIN_TOSSES "}, 'vary': [%s], %s}",
                     axis, target);
}

#define HP_AXIS "{'path': 'enemies.9.hp', 'from': 1, 'to': 200}"

TEST(solve_finds_the_known_hp_and_confirms_it_on_other_seeds)
{
    json_t *result = solve(HP_AXIS, "'win_rate': 0.828");

    ck_assert_str_eq(text_at(result, "verdict"), "confirmed");
    ck_assert_double_eq(number_at(result, "value"), 4);
    ck_assert_double_ge(number_at(result, "confirmation.seed"), number_at(result, "seed") + 5000);
}
END_TEST

TEST(solve_finds_the_known_chance_when_more_is_better)
{
    /* Five or more of ten is as likely as not at 45.17%. */
    json_t *result =
        solve("{'path': 'skills.1.successRate', 'from': 0, 'to': 100}", "'win_rate': 0.5");

    ck_assert_double_eq(number_at(result, "value"), 45);
}
END_TEST

TEST(solve_finds_the_known_length)
{
    char target[64];

    snprintf(target, sizeof target, "'turns': %f", mean_turns(3));
    ck_assert_double_eq(number_at(solve(HP_AXIS, target), "value"), 3);
}
END_TEST

TEST(solve_says_when_the_target_lies_between_two_values)
{
    json_t *result = solve(HP_AXIS, "'win_rate': 0.5");

    ck_assert_str_eq(text_at(result, "verdict"), "stepped_over");
    ck_assert_ptr_null(value_at(result, "value"));
    ck_assert_double_eq(number_at(result, "between.0.value"), 5);
    ck_assert_double_eq(number_at(result, "between.1.value"), 6);
}
END_TEST

TEST(solve_says_when_no_value_comes_near)
{
    json_t *result = solve("{'path': 'enemies.9.hp', 'from': 7, 'to': 20}", "'win_rate': 0.9");

    ck_assert_str_eq(text_at(result, "verdict"), "out_of_reach");
    ck_assert(json_is_false(value_at(result, "found")));
    ck_assert_double_eq(number_at(result, "nearest.value"), 7);
}
END_TEST

TEST(details_add_up_to_what_the_fight_must_do)
{
    json_t *result =
        RPG_STUDY("{'study': 'sim', 'details': true, 'battles': 4000, " COIN_TOSSES
                  ", 'setup.max_turns': 200, 'enemies.9.exp': 7, 'enemies.9.gold': 3}}");
    json_t *attack = entry_with(result, "skills", "name", "Attack");
    json_t *hero = entry_with(result, "members", "name", "Maren");

    ck_assert_double_eq(number_at(attack, "hits"), 5);
    ck_assert_double_eq(number_at(attack, "damage"), 5);
    ck_assert_double_eq(number_at(attack, "uses"), number_at(result, "turns.mean.value"));
    ck_assert_double_eq_tol(number_at(attack, "misses"), 5, 0.2);
    ck_assert_double_eq(number_at(hero, "hp"), number_at(hero, "max_hp"));
    ck_assert_double_eq(number_at(hero, "damage"), 5);
    ck_assert_double_eq(number_at(hero, "deaths"), 0);
    ck_assert_double_eq(number_at(result, "hits_to_kill"), 5);
    ck_assert_ptr_null(value_at(result, "hits_to_be_killed"));
    ck_assert_double_eq(number_at(result, "rewards.exp"), 7);
    ck_assert_double_eq(number_at(result, "rewards.gold"), 3);
}
END_TEST

TEST(a_state_on_one_of_two_members_is_up_half_of_the_time)
{
    json_t *result = RPG_STUDY("{'study': 'sim', 'details': true, 'battles': 50, " COIN_TOSSES
                               ", 'states.3.traits': [], 'states.3.autoRemovalTiming': 0, "
                               "'setup.party': [{'actor': 1, 'states': [3]}, {'actor': 2}]}}");

    ck_assert_double_eq(number_at(result, "states.0.id"), 3);
    ck_assert_double_eq(number_at(result, "states.0.uptime"), 0.5);
}
END_TEST

TEST(a_campaign_of_independent_fights_is_survived_by_a_power_of_the_odds)
{
    json_t *result = RPG_STUDY(
        "{'study': 'campaign', 'runs': 10000, 'troops': [9], 'fights': 3, " COIN_TOSSES "}}");

    for (int i = 0; i < 3; i++)
        ck_assert_double_eq_tol(
            number_at(json_array_get(value_at(result, "fights"), (size_t)i), "survival.value"),
            pow(chance_of_heads(5), i + 1), 0.015);
}
END_TEST
