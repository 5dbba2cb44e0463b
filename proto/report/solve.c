#include "proto/report/sections.h"

/* "a win rate of 70.0%", or "8.00 turns". */
static const char *amount_text(struct page *page, bool of_rate, double amount)
{
    return of_rate ? page_text(page, "a win rate of %s", page_number(page, amount, CELL_PERCENT))
                   : page_text(page, "%s turns", page_number(page, amount, CELL_NUMBER));
}

/* "900 gives a win rate of 70.0%". */
static const char *probe_text(struct page *page, bool of_rate, json_t *probe)
{
    return page_text(page, "%s gives %s", page_value(page, probe, "value", CELL_TEXT),
                     amount_text(page, of_rate, number_at(probe, "measure.value")));
}

static void say_verdict(struct page *page, json_t *result, bool of_rate)
{
    const char *verdict = text_at(result, "verdict");
    const char *path = text_at(result, "path");
    const char *target = amount_text(page, of_rate, number_at(result, "target"));
    const char *nearest = page_value(page, result, "nearest.value", CELL_TEXT);
    json_t *probes = value_at(result, "probes");

    if (strcmp(verdict, "confirmed") == 0)
        page_line(page, LINE_ANSWER, "For %s, set %s = %s", target, path, nearest);
    else if (strcmp(verdict, "unconfirmed") == 0)
        page_line(
            page, LINE_WARNING,
            "%s = %s seemed to give %s, but fresh seeds do not bear it out; play more battles",
            path, nearest, target);
    else if (strcmp(verdict, "stepped_over") == 0)
        page_line(page, LINE_WARNING, "No value of %s gives %s: %s, and %s", path, target,
                  probe_text(page, of_rate, value_at(result, "between.0")),
                  probe_text(page, of_rate, value_at(result, "between.1")));
    else
        page_line(page, LINE_WARNING, "No value of %s from %s to %s gives %s", path,
                  page_value(page, probes, "0.value", CELL_TEXT),
                  page_value(page, json_array_get(probes, json_array_size(probes) - 1), "value",
                             CELL_TEXT),
                  target);
    page_line(page, LINE_PLAIN, "%s, on %s fresh seeds: %s gives %s, in %s turns",
              json_is_true(value_at(result, "found")) ? "Confirmed" : "The nearest",
              page_value(page, result, "confirmation.battles", CELL_COUNT), nearest,
              page_value(page, result, "confirmation.win_rate", CELL_RATE),
              page_value(page, result, "confirmation.turns.mean", CELL_MEAN));
}

static void say_solve(struct page *page, json_t *result)
{
    bool of_rate = strcmp(text_at(result, "measure"), "win_rate") == 0;
    const char *path = text_at(result, "path");
    double target = number_at(result, "target");

    if (value_at(result, "verdict"))
        say_verdict(page, result, of_rate);
    if (json_is_false(value_at(result, "monotonic")))
        page_line(
            page, LINE_WARNING,
            "The measure both rises and falls with %s, so values that were not tried may do too.",
            path);
    if (value_at(result, "original"))
        page_line(page, LINE_PLAIN, "The game has %s.",
                  page_value(page, result, "original", CELL_TEXT));
    page_chart(page,
               &(struct chart){ CHART_LINES, of_rate ? RATE_TITLE : TURNS_TITLE, path,
                                .of_shares = of_rate, .target = &target },
               SERIES({ .rows = value_at(result, "probes"), .x = "value", .y = "measure" }));
    page_table(
        page, "Values tried",
        COLUMNS({ path, "value", CELL_EXACT },
                { of_rate ? "Win rate" : "Turns", "measure", of_rate ? CELL_RATE : CELL_MEAN },
                { "Battles", "battles", CELL_COUNT }),
        value_at(result, "probes"));
}

const struct report solve_report = { "Solution", say_solve, .list = "probes",
                                     WORDS("value", ESTIMATE("measure"), "battles") };
