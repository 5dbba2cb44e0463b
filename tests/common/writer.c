#include "proto/view.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

TEST(commas_fall_between_values_only)
{
    struct writer w = { 0 };

    write_open(&w, '{');
    write_open(write_key(&w, "a"), '[');
    write_int(&w, INT64_MIN);
    write_number(&w, 0.1);
    write_number(&w, NAN);
    write_text(&w, "ends in [");
    write_bool(&w, false);
    write_close(&w, ']');
    write_text(write_int_key(&w, 7), "\"\\\n");
    write_close(&w, '}');
    ck_assert_str_eq(writer_text(&w), "{\"a\":[-9223372036854775808,0.1,null,\"ends in [\",false],"
                                      "\"7\":\"\\\"\\\\\\u000a\"}");
    free(w.bytes);
}

TEST(jansson_reads_back_every_number_and_text)
{
    struct writer w = { 0 };
    struct rng rng = { 0 };

    rng_seed(&rng, 1);
    for (int i = 0; i < 5000; i++) {
        double number = ldexp(rng_unit(&rng) - 0.5, (int)rng_below(&rng, 200) - 100);
        char text[9] = "";

        for (int j = 0; j < 8; j++)
            text[j] = (char)rng_below(&rng, 128);
        w.size = 0;
        write_open(&w, '[');
        write_number(&w, number);
        write_text(&w, text);
        write_close(&w, ']');
        json_t *pair = json_loads(writer_text(&w), 0, NULL);

        ck_assert_msg(pair, "%s", w.bytes);
        ck_assert_double_eq(json_number_value(json_array_get(pair, 0)), number);
        ck_assert_str_eq(json_string_value(json_array_get(pair, 1)), text);
        json_decref(pair);
    }
    free(w.bytes);
}

TEST(a_view_selects_whole_fields_or_parts_of_their_entries)
{
    struct view view = { .fields = "turn,party.hp,troop" };

    ck_assert(view_wants(&view, NULL, "turn"));
    ck_assert(view_wants(&view, NULL, "party"));
    ck_assert(view_wants(&view, "party", "hp"));
    ck_assert(view_wants(&view, "troop", "mp"));
    ck_assert(!view_wants(&view, "party", "mp"));
    ck_assert(!view_wants(&view, NULL, "tur"));
    ck_assert(!view_wants(&view, NULL, "hp"));
}

TEST(a_tree_reads_back_as_it_was)
{
    const char *text = "{\"a\\n\\\"\":[0,-9223372036854775808,9223372036854775807,0.1,1e300],"
                       "\"\":{},\"b\":[[],true,false,null,\"\",\"\\u0001\\\\\",\"x\\u0000y\"]}";
    json_t *tree = json_loads(text, JSON_ALLOW_NUL, NULL);
    struct writer w = { 0 };

    write_json(&w, tree);
    json_t *again = json_loads(writer_text(&w), JSON_ALLOW_NUL, NULL);

    ck_assert_msg(json_equal(tree, again), "%s", w.bytes);
    json_decref(tree);
    json_decref(again);
    free(w.bytes);
}
