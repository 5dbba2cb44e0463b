#include "proto/report/report.h"
#include "tests/study/studies.h"

static const char *render(void (*renderer)(struct writer *, json_t *), json_t *result)
{
    static struct writer out;

    out.size = 0;
    renderer(&out, result);
    return writer_text(&out);
}

static json_t *compare_named(const char *first, const char *second)
{
    return RPG_STUDY("{'study': 'compare', 'troop': 1, 'level': 30, 'battles': 10, "
                     "'variants': [{'name': '%s'}, {'name': '%s'}]}",
                     first, second);
}

TEST(columns_line_up_under_wide_and_combining_characters)
{
    const char *text = render(report_text, compare_named("スライム", "e\\u0301te\\u0301"));

    assert_contains(text, "\n  baseline  100.0%");
    assert_contains(text, "\n  スライム  100.0%");
    assert_contains(text, "\n  e\xCC\x81te\xCC\x81       100.0%");
}
END_TEST

TEST(a_name_cannot_command_the_terminal)
{
    const char *text = render(report_text, compare_named("\\u001b[2J\\u009b", "a\\nb\\u202e"));

    for (const char *const *code = WORDS("\033", "\xC2\x9B", "a\nb", "\xE2\x80\xAE"); *code; code++)
        ck_assert_ptr_null(strstr(text, *code));
}
END_TEST

TEST(names_stay_text_in_csv_and_numbers_stay_numbers)
{
    const char *csv = render(report_csv, compare_named("=1+1", "@a,\\\"b\\\""));

    assert_contains(csv, "\r\n\"'=1+1\",10,1,");
    assert_contains(csv, "\r\n\"'@a,\"\"b\"\"\",10,1,");
    assert_contains(csv, ",0,-0.2");
}
END_TEST

static void report_page(struct writer *out, json_t *result)
{
    report_html(out, result, &(struct chart_program){ "draw()", "digest", "" });
}

TEST(names_stay_text_in_html)
{
    const char *html = render(report_page, compare_named("<script>", "\\\" onload=&"));

    ck_assert_ptr_null(strstr(html, "<script"));
    assert_contains(html, "<td>&#60;script&#62;</td>");
    assert_contains(html, "<td>&#34; onload=&#38;</td>");
}
END_TEST

TEST(control_codes_reach_neither_csv_nor_html)
{
    json_t *result = compare_named("a\\u009b\\u007f\\u202eb\\u2066", "\\u0085=1+1");
    void (*const renderers[])(struct writer *, json_t *) = { report_csv, report_page };

    for (size_t i = 0; i < COUNT_OF(renderers); i++) {
        const char *text = render(renderers[i], result);

        assert_contains(text, "a   b ");
        ck_assert_ptr_null(strstr(text, "\xC2\x85"));
    }
    assert_contains(render(report_csv, result), "\"' =1+1\"");
}
END_TEST

TEST(a_page_with_a_chart_declares_it_and_allows_only_the_script_that_draws_it)
{
    const char *html = render(report_page, RPG_STUDY("{'study': 'sim', 'troop': 1, 'battles': 9}"));

    assert_contains(html, "<figure data-chart=\"{&#34;kind&#34;:&#34;bars&#34;,");
    assert_contains(html, "; script-src 'sha256-digest'\">");
    assert_contains(html, "<script>draw()</script>");
}
END_TEST

TEST(blocks_hold_the_lines_tables_and_charts_of_a_report)
{
    json_t *sweep = RPG_STUDY("{'study': 'sweep', 'troop': 1, 'battles': 10,"
                              " 'vary': [{'path': 'level', 'values': [30, 20]}]}");
    json_t *blocks = json_loads(render(report_blocks, sweep), 0, NULL);

    ck_assert_str_eq(text_at(blocks, "opening.0.type"), "title");
    ck_assert_str_eq(text_at(blocks, "answer.0.chart.kind"), "lines");
    ck_assert_double_eq(number_at(blocks, "answer.0.chart.series.0.points.1.x"), 20);
    ck_assert_double_eq(number_at(blocks, "answer.0.chart.series.0.points.1.value"), 1);
    ck_assert_str_eq(text_at(blocks, "answer.3.rows.2.0.text"), "20");
    json_decref(blocks);
}
END_TEST

TEST(a_rare_outcome_is_not_rounded_to_never)
{
    struct page page = { 0 };

    ck_assert_str_eq(page_number(&page, 0.0001, CELL_PERCENT), "<0.1%");
    ck_assert_str_eq(page_number(&page, 0.9999, CELL_PERCENT), ">99.9%");
    ck_assert_str_eq(page_number(&page, 1, CELL_PERCENT), "100.0%");
    ck_assert_str_eq(page_number(&page, -123456, CELL_COUNT), "-123,456");
    arena_release(&page.arena);
}
END_TEST
