/* No text can make the compiler or the machine take unbounded time, stack or memory. */
#include "tests/script/sandbox.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *text;
    enum script_end end;
} greedy[] = {
    { "while (true) {}", SCRIPT_EXHAUSTED },
    { "for (;;) a.rotate()", SCRIPT_EXHAUSTED },
    { "function f(n) { return n && f(n - 1) + f(n - 1) } var n = f(60)", SCRIPT_EXHAUSTED },
    { "function f() { return f() } var n = f()", SCRIPT_BEYOND },
    { "var text = 'x'; for (;;) text += text", SCRIPT_BEYOND },
    { "var list = [1]; for (;;) list = list.concat(list)", SCRIPT_BEYOND },
    { "var list = []; list.push(list); var text = '' + list", SCRIPT_BEYOND },
};

LOOP_TEST(a_greedy_script_is_stopped, COUNT_OF(greedy))
{
    struct trial trial;

    sandbox_run(&trial, greedy[_i].text);
    ck_assert(trial.compiled);
    ck_assert_int_eq(trial.outcome.end, greedy[_i].end);
}
END_TEST

static const char *const repeatable[] = {
    "(", "[", "{", "!", "-a.x+", "a.x**", "n=", "n=>", "if(n)", "n?1:", "new ", "n.", "n++;",
};

LOOP_TEST(a_text_that_goes_on_and_on_is_refused, 2 * COUNT_OF(repeatable))
{
    const char *piece = repeatable[_i / 2];
    size_t size = strlen(piece), length = _i % 2 ? SCRIPT_TEXT_LIMIT - 8 : 2 * SCRIPT_TEXT_LIMIT;
    char *text = memory_new(length + 2, 1);
    struct trial trial;

    for (size_t at = 0; at < length - length % size; at++)
        text[at] = piece[at % size];
    text[strlen(text)] = 'n';
    sandbox_run(&trial, text);
    free(text);
    ck_assert(!trial.compiled);
    ck_assert_int_eq(trial.findings.list[0].flaw, SCRIPT_TOO_LARGE);
}
END_TEST

/* Between them these reach every use of the heap. Each gives 12. */
static const char *const hungry[] = {
    "[...[1, 2, 3], 4, 5].concat([6], 7).map(n => n * 2).filter(n => n > 2).slice(-2)[0]",
    "[3, 12, 1, 5, 4].sort((m, n) => m - n).reverse().splice(0, 1, 7, 8, 9, 10, 11).pop()",
    "[5, 4].unshift(1, 2, 3) + Math.max(...[1, 7]) + ({ k: 0, 1: 2, z: 3 }).k",
    "[1, [2]].join('') * ('1' + 0.5).length / (4).toFixed(1) + 'A'.toLowerCase().indexOf('a')",
};

/* Leaves one more unit of a resource each time, until the script has enough. */
static void sweep(const char *spender, int total, const char *script, enum script_end shortage)
{
    struct trial trial;
    char text[256];
    int left = 0;

    do {
        snprintf(text, sizeof text, "var spent = %s(%d), n = %s; n", spender, total - left++,
                 script);
        sandbox_run(&trial, text);
    } while (trial.outcome.end == shortage);
    ck_assert_int_gt(left, 16);
    ck_assert_int_eq(trial.outcome.end, SCRIPT_COMPLETED);
    ck_assert(!trial.outcome.skipped_beyond);
    ck_assert_double_eq(trial.outcome.number, 12);
}

LOOP_TEST(running_out_of_memory_anywhere_stops_the_run_cleanly, COUNT_OF(hungry))
{
    sweep("fill", SCRIPT_HEAP_SIZE, hungry[_i], SCRIPT_BEYOND);
}
END_TEST

LOOP_TEST(running_out_of_steps_anywhere_stops_the_run_cleanly, COUNT_OF(hungry))
{
    sweep("burn", SCRIPT_STEP_LIMIT, hungry[_i], SCRIPT_EXHAUSTED);
}
END_TEST
