/* The reports that set many fights side by side. */
#include "proto/report/sections.h"

#define OTHER_TITLE "Neither won nor lost"
#define RATE_TITLE "Win rate, with its 95% interval"
#define TURNS_TITLE "Mean turns, with the 95% interval"

void say_compare(struct page *page, json_t *result)
{
    json_t *variants = value_at(result, "variants");
    json_t *changes = json_array();

    page_table(page, "Each variant, with 95% intervals",
               COLUMNS({ "Variant", "name", CELL_TEXT }, { "Win rate", "win_rate", CELL_RATE },
                       { "Turns", "turns.mean", CELL_MEAN },
                       { "HP left", "hp_left.value", CELL_PERCENT }),
               variants);
    json_array_extend(changes, variants);
    json_array_remove(changes, 0);
    page_table(page, "Against the baseline on the same seeds; an interval that spans 0 may be luck",
               COLUMNS({ "Variant", "name", CELL_TEXT },
                       { "Win rate, points", "difference.win_rate", CELL_POINTS },
                       { "Turns", "difference.turns", CELL_CHANGE },
                       { "HP left, points", "difference.hp_left", CELL_POINTS }),
               changes);
    json_decref(changes);
}

/* A win rate alone would pass off escapes, ties, timeouts and errors as defeats. */
static bool has_other_endings(json_t *cells)
{
    for (size_t i = 0; i < json_array_size(cells); i++) {
        if (number_at(json_array_get(cells, i), "other_rate") >= 0.01)
            return true;
    }
    return false;
}

static void say_line_of_cells(struct page *page, json_t *axis, json_t *cells)
{
    const char *path = text_at(axis, "path");
    json_t *rows = json_array();
    json_t *cell = NULL;
    size_t i = 0;

    json_array_foreach(cells, i, cell)
        json_array_append_new(
            rows, json_pack("[O?, O]", json_array_get(value_at(axis, "labels"), i), cell));
    say_curve(page, (struct chart){ .x_title = path, .y_title = RATE_TITLE, .of_shares = true },
              rows, "0", "1.win_rate");
    say_curve(page, (struct chart){ .x_title = path, .y_title = TURNS_TITLE }, rows, "0",
              "1.turns.mean");
    page_table(
        page, "Each value, with 95% intervals",
        COLUMNS({ path, "0", json_is_number(value_at(rows, "0.0")) ? CELL_EXACT : CELL_TEXT },
                { "Win rate", "1.win_rate", CELL_RATE },
                { OTHER_TITLE, has_other_endings(cells) ? "1.other_rate" : "2", CELL_PERCENT },
                { "Turns", "1.turns.mean", CELL_MEAN }, { "Battles", "1.battles", CELL_COUNT }),
        rows);
    json_decref(rows);
}

/* A row for each value of the first axis, and a column for each value of the second. */
static void say_map(struct page *page, json_t *result, const char *measure, struct column shown)
{
    json_t *down = value_at(result, "axes.0.labels");
    json_t *across = value_at(result, "axes.1.labels");
    json_t *cells = value_at(result, "cells");
    size_t width = json_array_size(across);
    struct column *columns = arena_new(&page->arena, width + 2, sizeof *columns);
    json_t *rows = json_array();

    columns[0] = (struct column){ "", "0", CELL_TEXT };
    for (size_t x = 0; x < width; x++)
        columns[x + 1] =
            (struct column){ page_value(page, json_array_get(across, x), "", CELL_TEXT),
                             page_text(page, "%zu.%s", x + 1, shown.path), shown.format };
    for (size_t y = 0; width && y * width < json_array_size(cells); y++) {
        json_t *row = json_pack("[O?]", json_array_get(down, y));

        for (size_t x = 0; x < width; x++)
            json_array_append(row, json_array_get(cells, y * width + x));
        json_array_append_new(rows, row);
    }
    page_table(page,
               page_text(page, "%s: %s down, %s across", measure, text_at(result, "axes.0.path"),
                         text_at(result, "axes.1.path")),
               columns, rows);
    json_decref(rows);
}

void say_grid(struct page *page, json_t *result)
{
    json_t *cells = value_at(result, "cells");
    double margin = 0;
    double longest = 0;

    if (!value_at(result, "axes.1")) {
        say_line_of_cells(page, value_at(result, "axes.0"), cells);
        return;
    }
    for (size_t i = 0; i < json_array_size(cells); i++) {
        margin = fmax(margin, estimate_margin(estimate_at(json_array_get(cells, i), "win_rate")));
        longest = fmax(longest, number_at(json_array_get(cells, i), "turns.mean.value"));
    }
    say_map(page, result, page_text(page, "Win rate, within ±%.1f points", margin * 100),
            (struct column){ .path = "win_rate.value", .format = CELL_HEAT });
    if (has_other_endings(cells))
        say_map(page, result, OTHER_TITLE,
                (struct column){ .path = "other_rate", .format = CELL_PERCENT });
    say_map(page, result, "Mean turns",
            (struct column){ .path = "turns.mean.value",
                             .format = longest < 100 ? CELL_NUMBER : CELL_COUNT });
}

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

void say_solve(struct page *page, json_t *result)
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
    say_curve(page,
              (struct chart){ .x_title = path,
                              .y_title = of_rate ? RATE_TITLE : TURNS_TITLE,
                              .of_shares = of_rate,
                              .target = &target },
              value_at(result, "probes"), "value", "measure");
    page_table(page, "Values tried",
               COLUMNS({ path, "value", CELL_EXACT }, { of_rate ? "Win rate" : "Turns", "measure",
                                                        of_rate ? CELL_RATE : CELL_MEAN }),
               value_at(result, "probes"));
}

/* As the command line takes it. */
static const char *policy_flags(struct page *page, json_t *policy)
{
    const char *name = text_at(policy, json_is_object(policy) ? "name" : "");

    if (!value_at(policy, "budget"))
        return name;
    return page_text(page, "%s --budget %.0f", name, number_at(policy, "budget"));
}

static const char *replay_flags(struct page *page, json_t *troop, json_t *flag)
{
    const char *quote = json_is_string(value_at(troop, "id")) ? "\"" : "";
    const char *level =
        value_at(flag, "level") ? page_text(page, " --level %.0f", number_at(flag, "level")) : "";

    return page_text(page, "--troop %s%s%s%s --policy %s --seed %.0f", quote,
                     page_value(page, troop, "id", CELL_EXACT), quote, level,
                     policy_flags(page, value_at(flag, "policy")), number_at(flag, "seed"));
}

/* Appends a row for each of the troop's flags, and returns their names. */
static const char *list_flags(struct page *page, json_t *troop, json_t *rows)
{
    const char *names = json_is_true(value_at(troop, "empty")) ? "(no enemies)" : "";
    json_t *flag = NULL;
    size_t i = 0;

    json_array_foreach(value_at(troop, "flags"), i, flag) {
        names = page_join(page, names, ", ", text_at(flag, "flag"));
        json_array_append_new(rows,
                              json_pack("[s, s, s]", text_at(troop, "name"), text_at(flag, "flag"),
                                        replay_flags(page, troop, flag)));
    }
    return names;
}

void say_audit(struct page *page, json_t *result)
{
    json_t *troops = value_at(result, "troops");
    json_t *rows = json_array();
    json_t *flags = json_array();
    bool by_level = number_at(result, "levels.0") < number_at(result, "levels.1");
    size_t flagged = 0;
    json_t *troop = NULL;
    size_t i = 0;

    json_array_foreach(troops, i, troop) {
        json_t *id = value_at(troop, "id");

        if (value_at(troop, "empty") && !*text_at(troop, "name"))
            continue;
        flagged += value_at(troop, "flags.0") != NULL;
        json_array_append_new(rows,
                              json_pack("[O, O?, O?, O?, s]", troop, json_is_number(id) ? id : NULL,
                                        by_level ? troop : NULL, by_level ? NULL : troop,
                                        list_flags(page, troop, flags)));
    }
    page_line(page, LINE_PLAIN, "Weak policy: %s. Strong policy: %s.",
              policy_flags(page, value_at(result, "weak")),
              policy_flags(page, value_at(result, "strong")));
    page_line(page, LINE_ANSWER, "%zu of %zu troops are flagged", flagged, json_array_size(rows));
    page_table(
        page, by_level ? "The levels at which each policy wins so often" : "Win rates",
        COLUMNS(
            { "Id", "1", CELL_EXACT }, { "Troop", "0.name", CELL_TEXT },
            { "Weak 50%", "2.weak.level_50", CELL_COUNT }, { "90%", "2.weak.level_90", CELL_COUNT },
            { "Strong 50%", "2.strong.level_50", CELL_COUNT },
            { "90%", "2.strong.level_90", CELL_COUNT }, { "Weak", "3.weak.win_rate", CELL_RATE },
            { "Strong", "3.strong.win_rate", CELL_RATE },
            { "Hits to kill", "0.hits_to_kill", CELL_NUMBER },
            { "to be killed", "0.hits_to_be_killed", CELL_NUMBER }, { "Flags", "4", CELL_TEXT }),
        rows);
    page_table(page, "To see a flag for yourself: fray replay, with the same game and party",
               COLUMNS({ "Troop", "0", CELL_TEXT }, { "Flag", "1", CELL_TEXT },
                       { "Replay with", "2", CELL_TEXT }),
               flags);
    if (by_level && page->style->curve) {
        page_line(page, LINE_HEADING, "Where the troops lie");
        say_histogram(page,
                      (struct chart){ .x_title = "Level at which the strong policy wins half",
                                      .y_title = "Share of the troops that it can beat" },
                      troops, "strong.level_50", NULL);
    }
    json_decref(flags);
    json_decref(rows);
}
