/* Stopping early: the intervals still hold, and the answers are those of the full count. */
#include "core/stats/looks.h"

#include "tests/study/studies.h"

TEST(looks_double_up_to_the_full_count_and_share_the_usual_risk)
{
    for (int64_t most = 1; most < 2000; most += 1 + most / 7) {
        double risk = 0;
        int64_t trials = 0;

        while (trials < most) {
            ck_assert_int_gt(next_look(trials, most), trials);
            trials = next_look(trials, most);
            risk += look_risk(trials, most);
        }
        ck_assert_int_eq(trials, most);
        ck_assert_double_eq_tol(risk, USUAL_RISK, 1e-12);
    }
    ck_assert_int_eq(next_look(0, 10000), 157);
    ck_assert_int_eq(next_look(13, 100), 25);
}
END_TEST

TEST(a_look_at_a_rate_is_clopper_and_pearsons_interval)
{
    /* Six trials have no early look, and so the usual risk. The ends solve binomial tails of 2.5%.
     */
    ck_assert_double_eq_tol(look_at_rate(6, 6, 6).low, pow(0.025, 1.0 / 6), 1e-5);
    ck_assert_double_eq_tol(look_at_rate(1, 6, 6).low, 1 - pow(0.975, 1.0 / 6), 1e-5);
    ck_assert_double_eq_tol(look_at_rate(3, 6, 6).high, 0.8819, 1e-4);
    ck_assert_double_eq(look_at_rate(0, 6, 6).low, 0);
    ck_assert_double_eq(look_at_rate(6, 6, 6).high, 1);
    /* With many trials it nears the normal interval, here for a risk of 4.5%. */
    ck_assert_double_eq_tol(estimate_margin(look_at_rate(500000, 1000000, 1000000)), 0.001003,
                            1e-6);
}
END_TEST

enum { MOST = 200 };

/* What a look makes of its counts. */
enum call { GO_ON, RIGHT, WRONG };

/* Works out the chance of a wrong call from the chance of every path, and so needs no rolls. */
static double chance_of_error(double rate, int64_t most, double target,
                              enum call (*call)(int64_t wins, int64_t trials, int64_t most,
                                                double rate, double target))
{
    double chances[MOST + 1] = { 1 };
    double wrong = 0;

    for (int64_t trials = 1; trials <= most; trials++) {
        for (int64_t wins = trials; wins >= 0; wins--)
            chances[wins] = chances[wins] * (1 - rate) + (wins ? chances[wins - 1] * rate : 0);
        for (int64_t wins = 0; next_look(trials - 1, most) == trials && wins <= trials; wins++) {
            enum call made = call(wins, trials, most, rate, target);

            wrong += made == WRONG ? chances[wins] : 0;
            chances[wins] = made == GO_ON ? chances[wins] : 0;
        }
    }
    return wrong;
}

/* The worst rule there is: stop as soon as an interval misses. */
static enum call stop_at_a_miss(int64_t wins, int64_t trials, int64_t most, double rate,
                                double target)
{
    (void)target;
    return covers(look_at_rate(wins, trials, most), rate) ? GO_ON : WRONG;
}

static const double rates[] = { 0,   0.0002, 0.001, 0.004, 0.02,  0.1,   0.3,
                                0.5, 0.7,    0.9,   0.98,  0.996, 0.999, 1 };
static const int64_t counts[] = { 16, 60, MOST };

LOOP_TEST(all_looks_at_a_rate_cover_it_95_percent_of_the_time, COUNT_OF(rates))
{
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        ck_assert_double_le(chance_of_error(rates[_i], counts[i], 0, stop_at_a_miss), USUAL_RISK);
}
END_TEST

/* A wrong side that the full count would give too is not the fault of stopping. */
static enum call take_a_side(int64_t wins, int64_t trials, int64_t most, double rate, double target)
{
    bool says_above = (double)wins / (double)trials >= target;
    double final = (double)(says_above ? wins : wins + most - trials) / (double)most;

    if (!is_side_clear(wins, trials, most, target))
        return GO_ON;
    return says_above == (rate >= target) || says_above == (final >= target) ? RIGHT : WRONG;
}

TEST(an_early_verdict_is_right_95_percent_of_the_time_even_at_the_target)
{
    static const double targets[] = { 0.02, 0.5, 0.83, 0.9, 0.99 };

    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (const double *at = targets; at < targets + COUNT_OF(targets); at++) {
            ck_assert_double_le(chance_of_error(*at, counts[i], *at, take_a_side), USUAL_RISK);
            ck_assert_double_le(chance_of_error(*at - 1e-6, counts[i], *at, take_a_side),
                                USUAL_RISK);
        }
    }
    ck_assert(is_side_clear(7, 7, 100, 0.5));
    ck_assert(!is_side_clear(25, 25, 100, 0.9));
    ck_assert(is_side_clear(50, 50, 100, 0.9));
    /* Two losses leave at most 14 of 16. */
    ck_assert(is_side_clear(6, 8, 16, 0.9));
}
END_TEST

/* Of 2,000 series, 1,900 are expected to cover, with a standard deviation of 10. */
enum { SERIES = 2000, FEWEST_COVERING = 1875 };

/* Battles that go on with these chances after each turn: nearly all alike, or with a long tail. */
static const double lingering[] = { 0.1, 0.5, 0.8 };

LOOP_TEST(the_look_that_ends_a_series_covers_its_mean_length, COUNT_OF(lingering))
{
    double truth = 1 / (1 - lingering[_i]);
    struct rng rng = { 0 };
    int covering = 0;

    rng_seed(&rng, 1);
    for (int i = 0; i < SERIES; i++) {
        double target = truth * (0.5 + (double)i / SERIES);
        struct estimate mean = { 0, -INFINITY, INFINITY };
        double sum = 0, squares = 0;

        for (int64_t trials = 0; trials < 400 && covers(mean, target);) {
            for (int64_t look = next_look(trials, 400); trials < look; trials++) {
                double turns = 1;

                while (rng_to_unit(rng_next(&rng)) < lingering[_i])
                    turns++;
                sum += turns;
                squares += turns * turns;
            }
            mean = look_at_mean(sum, squares, trials, 400);
        }
        covering += covers(mean, truth);
    }
    ck_assert_int_ge(covering, FEWEST_COVERING);
}
END_TEST

/* The chances that a pair gains a win, and that it loses one. */
static const double changes[][2] = {
    { 0.002, 0 }, { 0.02, 0 }, { 0.1, 0.1 }, { 0, 0.5 }, { 0.99, 0 }
};

LOOP_TEST(all_looks_at_a_change_of_rate_cover_it, COUNT_OF(changes))
{
    const double *chances = changes[_i];
    struct rng rng = { 0 };
    int covering = 0;

    rng_seed(&rng, 1);
    for (int i = 0; i < SERIES; i++) {
        int64_t gained = 0, lost = 0;
        bool all_cover = true;

        for (int64_t pairs = 0; pairs < 1000;) {
            for (int64_t look = next_look(pairs, 1000); pairs < look; pairs++) {
                double roll = rng_to_unit(rng_next(&rng));

                gained += roll < chances[0];
                lost += roll >= 1 - chances[1];
            }
            all_cover &= covers(
                estimate_at_risk(estimate_change(gained, lost, pairs), look_risk(pairs, 1000)),
                chances[0] - chances[1]);
        }
        covering += all_cover;
    }
    ck_assert_int_ge(covering, FEWEST_COVERING);
}
END_TEST

#define SOLVE                         \
    "{'study': 'solve', " COIN_TOSSES \
    "}, 'vary': [{'path': 'enemies.9.hp', 'from': 1, 'to': 200}], "

static const char *const targets[] = { "'win_rate': 0.828", "'win_rate': 0.505", "'turns': 5.9" };

LOOP_TEST(solve_gives_the_answer_of_the_full_count_from_fewer_battles, COUNT_OF(targets))
{
    json_t *early = study_of("rpgmaker", 1, SOLVE "%s}", targets[_i]);
    json_t *full = RPG_STUDY(SOLVE "%s, 'battles': 10000}", targets[_i]);

    ck_assert(json_equal(early, study_of("rpgmaker", 3, SOLVE "%s}", targets[_i])));
    ck_assert_str_eq(text_at(early, "verdict"), text_at(full, "verdict"));
    ck_assert(json_equal(value_at(early, "confirmation"), value_at(full, "confirmation")));
    ck_assert_double_lt(number_at(early, "battles"), number_at(full, "battles") / 3);
    ck_assert_double_eq(number_at(early, "probes.0.battles"), 157);
    EACH_JSON_ITEM(i, probe, value_at(full, "probes"))
        ck_assert_double_eq(number_at(probe, "battles"), 10000);
}
END_TEST
