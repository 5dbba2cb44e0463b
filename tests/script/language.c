/* What differential.js does not generate, and what it cannot judge. */
#include "tests/script/sandbox.h"
#include "tests/support/test.h"

static const struct {
    const char *text;
    double number;
} values[] = {
    { "a.x^2", 8 },
    { "if (a.x > 1) {7} else {9}", 7 },
    { "7; if (b.y) 8", NAN },
    { "3; var n = 4", 3 },
    { "2 ** 3 ** 2", 512 },
    { "Math.round(-2.5) + Math.round(0.49999999999999994)", -2 },
    { "0.1 * 3 - 0.3", 0x1p-54 },
    { "a.x / 3 * 3", 10 },
    { "a.x ?.5 : 1", 0.5 },
    { "a['x'] + a['' + 'y']", 12.5 },
    { "Math.max.apply(null, [1, 5, 2])", 5 },
    { "var 攻撃 = 4;\u3000攻撃 * 2", 8 },
    { "function f(n) { return n < 2 ? 1 : n * f(n - 1) } f(10)", 3628800 },
    { "var n = 0; while (n < 5) n += 2; n", 6 },
    { "var let = 3; let; let + 1", 4 },
    { "a.x = 3; a.x", 10 },
    { "typeof plugin === 'undefined' ? 1 : plugin.rate", 1 },
    { "'é😀'.length", 3 },
    { "1 /* one */ + // and\r\n2", 3 },
};

LOOP_TEST(scripts_give_what_javascript_gives, COUNT_OF(values))
{
    struct trial trial;

    sandbox_run(&trial, values[_i].text);
    ck_assert_msg(trial.compiled && trial.outcome.end == SCRIPT_COMPLETED, "%s", values[_i].text);
    ck_assert_msg(trial.outcome.number == values[_i].number ||
                      (isnan(trial.outcome.number) && isnan(values[_i].number)),
                  "%s gave %g", values[_i].text, trial.outcome.number);
}
END_TEST

TEST(a_throw_keeps_earlier_effects)
{
    struct trial trial;

    sandbox_run(&trial, "out(1); nope(); out(2)");
    ck_assert_int_eq(trial.outcome.end, SCRIPT_MISSED);
    ck_assert_str_eq(trial.trace, "1;");
}
END_TEST

TEST(a_call_that_is_not_modelled_is_skipped_and_reported)
{
    struct trial trial;

    sandbox_run(&trial, "out(1); a.rotate(90); out(2)");
    ck_assert_int_eq(trial.outcome.end, SCRIPT_COMPLETED);
    ck_assert(trial.outcome.skipped_beyond);
    ck_assert_str_eq(trial.trace, "1;2;");
}
END_TEST

TEST(a_value_that_is_not_modelled_ends_the_run)
{
    struct trial trial;

    sandbox_run(&trial, "var turned = a.rotate(90); out(turned)");
    ck_assert_int_eq(trial.outcome.end, SCRIPT_BEYOND);
    ck_assert_str_eq(trial.trace, "");
}
END_TEST

static const struct {
    const char *text;
    enum script_flaw flaw;
    uint32_t line, column;
    const char *words;
} flawed[] = {
    { "a.x * (2 + b.y", SCRIPT_SYNTAX_ERROR, 1, 15, "expected `)`, but the text ends" },
    { "a.x 4", SCRIPT_SYNTAX_ERROR, 1, 5, "expected an operator" },
    { "'é' +\n  4a.x", SCRIPT_SYNTAX_ERROR, 2, 3, "without an operator" },
    { "'é' × 2", SCRIPT_SYNTAX_ERROR, 1, 5, "not an ASCII character" },
    { "return 5", SCRIPT_SYNTAX_ERROR, 1, 1, "only inside a function" },
    { "var a = 1", SCRIPT_SYNTAX_ERROR, 1, 5, "already declared" },
    { "2 * a.magnitdue()", SCRIPT_MISSPELT_NAME, 1, 7, "did you mean `magnitude`?" },
    { "math.max(1, 2)", SCRIPT_MISSPELT_NAME, 1, 1, "did you mean `Math`?" },
    { "A.x", SCRIPT_MISSPELT_NAME, 1, 1, "did you mean `a`?" },
    { "x * 2", SCRIPT_MISSPELT_NAME, 1, 1, "did you mean `a.x`?" },
    { "a.shield", SCRIPT_UNKNOWN_NAME, 1, 3, "no `shield` on a point" },
    { "a.rotate()", SCRIPT_UNSUPPORTED_NAME, 1, 3, "has `rotate` on a point, but fray" },
    { "JSON.parse('1')", SCRIPT_UNSUPPORTED_NAME, 1, 1, "has `JSON`" },
    { "a.magnitude * 2", SCRIPT_MISUSE, 1, 3, "did you mean `magnitude()`?" },
    { "2 (a.x)", SCRIPT_MISUSE, 1, 1, "is a `*` missing?" },
    { "a.x = 2", SCRIPT_MISUSE, 1, 3, "read-only" },
    { "new Date()", SCRIPT_UNSUPPORTED_SYNTAX, 1, 1, "`new`" },
    { "try { 1 } catch (e) { 2 }", SCRIPT_UNSUPPORTED_SYNTAX, 1, 1, "`try`" },
    { "/x/.test('x')", SCRIPT_UNSUPPORTED_SYNTAX, 1, 1, "regular expressions" },
};

LOOP_TEST(a_flaw_is_named_with_its_place, COUNT_OF(flawed))
{
    struct trial trial;
    const struct script_finding *finding = &trial.findings.list[0];

    sandbox_run(&trial, flawed[_i].text);
    ck_assert_uint_eq(trial.findings.count, 1);
    assert_contains(finding->message, flawed[_i].words);
    ck_assert_int_eq(finding->flaw, flawed[_i].flaw);
    ck_assert_uint_eq(finding->line, flawed[_i].line);
    ck_assert_uint_eq(finding->column, flawed[_i].column);
}
END_TEST

static const struct {
    const char *text;
    bool is_futile;
} outlooks[] = {
    { "a.z * 4 - b.x", true },      { "Math.max(a.z, 1)", true }, { "out(1); nope(); 50", true },
    { "var n = a.z; n + 1", true }, { "a.z || 5", false },        { "a.x > 1 ? a.z : 5", false },
    { "b.y && nope(); 5", false },  { "a.z | 3", false },         { "a.z ** 0", false },
};

LOOP_TEST(a_script_is_futile_only_if_no_run_gives_a_number, COUNT_OF(outlooks))
{
    struct trial trial;

    sandbox_run(&trial, outlooks[_i].text);
    ck_assert_int_eq(trial.outline.is_futile, outlooks[_i].is_futile);
}
END_TEST
