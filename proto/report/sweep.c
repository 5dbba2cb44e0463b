#include "proto/report/sections.h"

#define OTHER_TITLE "Neither won nor lost"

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

    EACH_JSON_ITEM(i, cell, cells)
        json_array_append_new(rows,
                              json_pack("{s:O?, s:O}", "label",
                                        json_array_get(value_at(axis, "labels"), i), "cell", cell));
    const char *x = json_is_number(value_at(rows, "0.label")) ? "label" : NULL;
    enum chart_kind kind = x ? CHART_LINES : CHART_ROWS;

    page_chart(page, &(struct chart){ kind, RATE_TITLE, path, .of_shares = true },
               SERIES({ NULL, rows, x, "label", .y = "cell.win_rate" }));
    page_chart(page, &(struct chart){ kind, TURNS_TITLE, .x_title = path },
               SERIES({ NULL, rows, x, "label", .y = "cell.turns.mean" }));
    page_table(page, "Each value, with 95% intervals",
               COLUMNS({ path, "label", x ? CELL_EXACT : CELL_TEXT },
                       { "Win rate", "cell.win_rate", CELL_RATE },
                       { OTHER_TITLE, has_other_endings(cells) ? "cell.other_rate" : "none",
                         CELL_PERCENT },
                       { "Turns", "cell.turns.mean", CELL_MEAN },
                       { "Battles", "cell.battles", CELL_COUNT }),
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

    columns[0] = (struct column){ "", "label", CELL_TEXT };
    for (size_t x = 0; x < width; x++)
        columns[x + 1] =
            (struct column){ page_value(page, json_array_get(across, x), "", CELL_TEXT),
                             page_text(page, "cells.%zu.%s", x, shown.path), shown.format };
    for (size_t y = 0; width && y * width < json_array_size(cells); y++) {
        json_t *row = json_pack("{s:O?, s:[]}", "label", json_array_get(down, y), "cells");

        for (size_t x = 0; x < width; x++)
            json_array_append(value_at(row, "cells"), json_array_get(cells, y * width + x));
        json_array_append_new(rows, row);
    }
    page_table(page,
               page_text(page, "%s: %s down, %s across", measure, text_at(result, "axes.0.path"),
                         text_at(result, "axes.1.path")),
               columns, rows);
    json_decref(rows);
}

static void say_narrowing(struct page *page, json_t *cells)
{
    size_t count = 0;

    EACH_JSON_ITEM(i, cell, cells)
        count += value_at(cell, "narrowed") != NULL;
    if (count)
        page_line(
            page, LINE_PLAIN,
            "In %zu of %zu cells the stock rules mostly win the same battles as your game, so "
            "quick battles by them have narrowed the win rate's interval.",
            count, json_array_size(cells));
}

static void say_grid(struct page *page, json_t *result)
{
    json_t *cells = value_at(result, "cells");
    double margin = 0;
    double longest = 0;

    say_narrowing(page, cells);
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

static void put_grid(struct writer *out, json_t *result)
{
    json_t *axes = value_at(result, "axes");

    for (size_t axis = 0; axis < json_array_size(axes); axis++)
        csv_text(out, text_at(json_array_get(axes, axis), "path"));
    csv_titles(out, WORDS(BATTLE_FIELDS));
    EACH_JSON_ITEM(i, cell, value_at(result, "cells")) {
        for (size_t axis = 0; axis < json_array_size(axes); axis++)
            csv_value(out, json_array_get(value_at(cell, "values"), axis));
        csv_fields(out, cell, WORDS(BATTLE_FIELDS));
        csv_end(out);
    }
}

const struct report sweep_report = { "Sweep", say_grid, .put = put_grid };
const struct report matchups_report = { "Match-ups", say_grid, .put = put_grid };
