#include "proto/files.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

#include <float.h>

static struct problem problem;
static struct node root;

static const struct node *given(const char *text)
{
    json_decref(root.json);
    problem = (struct problem){ 0 };
    root = node_root(test_json(text), "setup.json", &problem);
    return &root;
}

static const char *message(void)
{
    static char text[PROBLEM_TEXT_SIZE];

    return problem_text(&problem, text);
}

TEST(a_whole_number_may_be_written_with_a_point)
{
    ck_assert_int_eq(read_int(MEMBER(given("{'level': 5.0}"), "level"), 1, 99), 5);
    ck_assert(node_ok(&root));
    read_int(MEMBER(given("{'level': 5.5}"), "level"), 1, 99);
    ck_assert_str_eq(message(), "setup.json: /level: level must be a whole number, not 5.5");
}

TEST(the_first_problem_is_kept_with_its_pointer)
{
    const struct node *list = MEMBER(given("{'a/b': [1, 200, 'x']}"), "a/b");

    EACH_ITEM(item, list)
        read_int(&item, 1, 99);
    ck_assert_str_eq(problem.pointer, "/a~1b/1");
    ck_assert_str_eq(problem.detail, "an entry of a/b must be from 1 to 99, not 200");
}

TEST(an_unknown_field_is_named_with_a_suggestion)
{
    ck_assert(!read_object(given("{'levle': 1}"), WORDS("actor", "level")));
    ck_assert_str_eq(problem.detail, "unknown field \"levle\"; did you mean \"level\"?");
    ck_assert_int_eq(problem_status(&problem), 400);
}

TEST(a_row_is_found_by_id_or_by_name_in_any_case)
{
    const char *names[] = { NULL, "Ogre Chief", "Bat", "Bat", "Élan" };
    struct table table = { "troops", names, 5, false };

    ck_assert_int_eq(read_row(given("2"), &table), 2);
    ck_assert_int_eq(read_row(given("'ogre chief'"), &table), 1);
    ck_assert_int_eq(read_row(given("'e\\u0301LAN'"), &table), 4);
    ck_assert_int_eq(read_row(given("'Bat'"), &table), -1);
    assert_contains(message(), "names several troops: \"Bat\" (2), \"Bat\" (3)");
    ck_assert_int_eq(read_row(given("'Ogre'"), &table), -1);
    assert_contains(message(), "the nearest are \"Ogre Chief\" (1)");
    ck_assert_int_eq(read_row(given("0"), &table), -1);
    assert_contains(message(), "troops have no id 0");
}

TEST(a_byte_order_mark_is_skipped_and_broken_json_has_a_position)
{
    json_t *json = parse_json("\xEF\xBB\xBF[1]", 6, 0, NULL, &problem);

    ck_assert_uint_eq(json_array_size(json), 1);
    json_decref(json);
    ck_assert_ptr_null(parse_json("{\n\"a\": }", 8, 0, "x.json", &problem));
    assert_contains(message(), "x.json: not valid JSON at line 2, column 6");
}

TEST(a_message_holds_no_control_codes_or_broken_characters)
{
    problem = (struct problem){ 0 };
    problem_raise(&problem, PROBLEM_INVALID, "%s", "\x1b[2J é \xC3");
    ck_assert_str_eq(problem.detail, "?[2J é ?");
}

TEST(json_that_javascript_reads_is_read)
{
    const char *text =
        "{\"k\\u0000\": [\"a\\u0000b\\\\u0000\", \"\\ud83d.\\uDE00\\ud83d\\ud83d\\ude00\", "
        "\"\\\"1e999\", -123456789012345678901, 9223372036854775807, -1e999, 1e-999]}";
    json_t *json = parse_json(text, strlen(text), 0, NULL, &problem);
    json_t *expected =
        json_pack("{s:[sssfIff]}", "k\uFFFD", "a\uFFFDb\\u0000", "\uFFFD.\uFFFD\uFFFD\U0001F600",
                  "\"1e999", -123456789012345678901.0, (json_int_t)INT64_MAX, -DBL_MAX, 0.0);

    ck_assert(json_equal(json, expected));
    json_decref(json);
    json_decref(expected);
    ck_assert_ptr_null(parse_json("[\"\\u0000\",\n\"\\u00", 16, 0, "x.json", &problem));
    assert_contains(message(), "x.json: not valid JSON at line 2");
}
