/* Cheap battles that narrow the win rate of dear ones. */
#include "core/stats/twins.h"

#include "tests/study/studies.h"

/* Of 1,000 intervals, 950 are expected to cover, with a standard deviation of 7. */
enum { INTERVALS = 1000, FEWEST_COVERING = 935, BATTLES = 200, EXTRAS = 4000 };

static const struct {
    double cheap;           /* The win rate of the twins. */
    double if_won, if_lost; /* That of the dear battles, by what their twin did. */
    double width;           /* The most that is left of the plain width, on average. */
} links[] = {
    { 0.5, 1, 0, 0.5 },
    { 0.5, 0.9, 0.1, 0.7 },
    { 0.5, 0.75, 0.25, 0.95 },
    { 0.5, 0.5, 0.5, 1 },
    { 0.5, 0.1, 0.9, 0.7 },
    { 0.5, 0.6, 0, 0.85 },
    { 0.02, 0.95, 0.01, 0.85 },
    { 0.98, 0.99, 0.05, 0.85 },
    { 0.005, 0.98, 0.002, 0.9 },
    { 0.995, 0.998, 0.02, 0.9 },
    { 0.3, 0, 0, 1 },
    { 0.3, 1, 1, 1 },
    { 1, 0.7, 0, 1 },
};

static bool comes_up(struct rng *rng, double chance)
{
    return rng_to_unit(rng_next(rng)) < chance;
}

static struct twins draw_twins(struct rng *rng, size_t link)
{
    struct twins twins = { .extra.battles = EXTRAS };

    for (int i = 0; i < BATTLES; i++) {
        bool is_won = comes_up(rng, links[link].cheap);

        twins_count(&twins, comes_up(rng, is_won ? links[link].if_won : links[link].if_lost),
                    is_won);
    }
    for (int i = 0; i < EXTRAS; i++)
        twins.extra.wins += comes_up(rng, links[link].cheap);
    return twins;
}

LOOP_TEST(a_narrowed_interval_covers_the_truth_and_is_never_wider, COUNT_OF(links))
{
    double truth = links[_i].cheap * links[_i].if_won + (1 - links[_i].cheap) * links[_i].if_lost;
    struct rng rng = { 0 };
    double width = 0;
    int covering = 0;
    int sound = 0;

    rng_seed(&rng, 1);
    for (int i = 0; i < INTERVALS; i++) {
        struct twins twins = draw_twins(&rng, (size_t)_i);
        struct estimate plain = estimate_rate(twins.won.wins + twins.lost.wins, BATTLES);
        struct estimate rate = twins_narrow(&twins, plain);

        sound += rate.value == plain.value && covers(rate, rate.value) && rate.low >= 0 &&
                 rate.high <= 1 && estimate_margin(rate) <= estimate_margin(plain);
        covering += covers(rate, truth);
        width += estimate_margin(rate) / estimate_margin(plain);
    }
    ck_assert_int_eq(sound, INTERVALS);
    ck_assert_int_ge(covering, FEWEST_COVERING);
    ck_assert_double_le(width / INTERVALS, links[_i].width);
}
END_TEST

TEST(twins_without_extras_narrow_nothing)
{
    struct twins twins = { .won = { 100, 100 }, .lost = { 100, 0 } };
    struct estimate plain = estimate_rate(100, 200);

    ck_assert(twins_are_linked(&twins));
    ck_assert_double_eq(twins_narrow(&twins, plain).low, plain.low);
}
END_TEST
