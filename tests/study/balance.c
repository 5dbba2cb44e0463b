/* The parts of rank, diff and rebalance that play no battle. */
#include "core/rng.h"
#include "proto/splice.h"
#include "proto/study/levers.h"
#include "tests/study/studies.h"

#include <stdlib.h>

static const char *spliced(const char *text, const char *pointer)
{
    static char result[256];
    struct writer writer = { 0 };
    json_t *value = json_integer(77);

    write_raw(&writer, text, strlen(text));
    bool found = splice_json(&writer, pointer, value);

    snprintf(result, sizeof result, "%s", writer_text(&writer));
    ck_assert(found || strcmp(result, text) == 0);
    json_decref(value);
    free(writer.bytes);
    return found ? result : "none";
}

TEST(a_splice_leaves_every_other_byte)
{
    ck_assert_str_eq(
        spliced("\xEF\xBB\xBF[\r\nnull,\r\n{\"n\":\"\\\"],\\u00e9\", \"p\": [1.0, 2e1 ]}\r\n]",
                "/1/p/1"),
        "\xEF\xBB\xBF[\r\nnull,\r\n{\"n\":\"\\\"],\\u00e9\", \"p\": [1.0, 77 ]}\r\n]");
    ck_assert_str_eq(spliced("{\"a\":{\"b\":1},\"b\":2,\"b\":[3]}", "/b"),
                     "{\"a\":{\"b\":1},\"b\":2,\"b\":77}");
    ck_assert_str_eq(spliced("{\"a\\/~\":\"x\"}", "/a~1~0"), "{\"a\\/~\":77}");
}

TEST(a_splice_needs_a_value_to_replace)
{
    ck_assert_str_eq(spliced("[1,2]", "/2"), "none");
    ck_assert_str_eq(spliced("[]", "/0"), "none");
    ck_assert_str_eq(spliced("{\"a\":1}", "/a/b"), "none");
    ck_assert_str_eq(spliced("{\"a\":[\"cut", "/b"), "none");
}

TEST(intervals_widen_with_the_number_of_comparisons)
{
    struct estimate one = { 0, -1.959964, 1.959964 };

    ck_assert_double_eq(estimate_at_risk(one, USUAL_RISK).high, one.high);
    ck_assert_double_eq_tol(estimate_at_risk(one, USUAL_RISK / 10).high, 2.807034, 0.001);
    ck_assert_double_eq_tol(estimate_at_risk(one, USUAL_RISK / 500).low, -3.890592, 0.001);
}

TEST(round_numbers_keep_their_first_digits)
{
    ck_assert_double_eq(round_to_digits(2649, 2), 2600);
    ck_assert_double_eq(round_to_digits(2649, 3), 2650);
    ck_assert_double_eq(round_to_digits(99.6, 2), 100);
    ck_assert_double_eq(round_to_digits(7.4, 2), 7);
}

enum { TROOPS = 8, ENEMIES = 9 };

static void check_levers(const struct id_set *troops)
{
    struct lever levers[TROOPS];
    struct arena arena = { 0 };
    size_t count = levers_plan(troops, TROOPS, levers, &arena);
    bool is_fitted[TROOPS] = { false };

    for (const struct lever *lever = levers; lever < levers + count; lever++) {
        ck_assert_uint_gt(lever->enemies.count, 0);
        for (size_t troop = 0; troop < TROOPS; troop++) {
            for (size_t i = 0; i < lever->enemies.count && is_fitted[troop]; i++)
                ck_assert(!id_set_has(&troops[troop], lever->enemies.ids[i]));
        }
        for (size_t i = 0; i < lever->troop_count; i++)
            is_fitted[lever->troops[i]] = true;
    }
    for (size_t troop = 0; troop < TROOPS; troop++)
        ck_assert(is_fitted[troop] == (troops[troop].count > 0));
    arena_release(&arena);
}

TEST(no_lever_upsets_a_troop_that_is_fitted_already)
{
    struct rng rng = { 0 };

    rng_seed(&rng, 1);
    for (int game = 0; game < 200; game++) {
        struct id_set troops[TROOPS] = { 0 };

        for (size_t troop = 0; troop < TROOPS; troop++) {
            for (int32_t enemy = 1; enemy <= ENEMIES; enemy++) {
                if (rng_below(&rng, 4) == 0)
                    troops[troop].ids[troops[troop].count++] = enemy;
            }
        }
        check_levers(troops);
    }
}
