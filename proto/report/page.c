#include "proto/report/page.h"

#include "core/math/functions.h"

#include <stdlib.h>

const char *page_text(struct page *page, const char *format, ...)
{
    struct writer text = { 0 };
    va_list arguments;

    va_start(arguments, format);
    write_vformat(&text, format, arguments);
    va_end(arguments);
    return text_keep(&text, &page->arena);
}

void page_line(struct page *page, enum emphasis emphasis, const char *format, ...)
{
    struct writer text = { 0 };
    va_list arguments;

    va_start(arguments, format);
    write_vformat(&text, format, arguments);
    va_end(arguments);
    page->style->line(page->out, emphasis, writer_text(&text));
    free(text.bytes);
}

const char *page_join(struct page *page, const char *list, const char *separator, const char *more)
{
    return page_text(page, "%s%s%s", list, *list && *more ? separator : "", more);
}

static const char *with_commas(struct page *page, double number)
{
    const char *digits = page_text(page, "%.0f", number);
    struct writer text = { 0 };

    for (size_t left = strlen(digits); left; left--, digits++) {
        write_raw(&text, digits, 1);
        if (left > 1 && left % 3 == 1 && *digits != '-')
            write_raw(&text, ",", 1);
    }
    return text_keep(&text, &page->arena);
}

static const char *with_decimals(struct page *page, double number, int decimals)
{
    double least = math_pow(10, -decimals);

    if (number > 0 && number < least / 2)
        return page_text(page, "<%g", least);
    return decimals && number != 0 ? page_text(page, "%.*f", decimals, number)
                                   : with_commas(page, number);
}

/* Rounding must not turn "rarely" into "never", nor "nearly always" into "always". */
static const char *percentage(struct page *page, double share)
{
    if (share > 0 && share < 0.0005)
        return "<0.1";
    if (share < 1 && share >= 0.9995)
        return ">99.9";
    return page_text(page, "%.1f", share * 100);
}

const char *page_number(struct page *page, double number, enum cell_format format)
{
    if (format == CELL_PERCENT || format == CELL_HEAT)
        return page_text(page, "%s%%", percentage(page, number));
    if (format == CELL_TEXT || format == CELL_EXACT || number == 0)
        return page_text(page, "%.16g", number);
    if (format == CELL_COUNT || fabs(number) >= 99.95)
        return with_commas(page, number);
    return with_decimals(page, number, fabs(number) < 9.995 ? 2 : 1);
}

static const char *estimate_text(struct page *page, struct estimate it, enum cell_format format)
{
    if (format == CELL_RATE)
        return page_text(page, "%s%% (%.1f-%.1f)", percentage(page, it.value), it.low * 100,
                         it.high * 100);
    if (format == CELL_MEAN)
        return page_text(page, "%s ±%.2f", page_number(page, it.value, CELL_NUMBER),
                         estimate_margin(it));
    if (format == CELL_POINTS)
        return page_text(page, "%+.1f (%+.1f to %+.1f)", it.value * 100, it.low * 100,
                         it.high * 100);
    return page_text(page, "%+.2f (%+.2f to %+.2f)", it.value, it.low, it.high);
}

const char *page_value(struct page *page, json_t *json, const char *path, enum cell_format format)
{
    json_t *value = value_at(json, path);
    struct writer text = { 0 };

    if (!value || json_is_string(value))
        return text_at(value, "");
    if (format >= CELL_RATE)
        return estimate_text(page, estimate_at(value, ""), format);
    if (json_is_number(value))
        return page_number(page, json_number_value(value), format);
    write_json(&text, value);
    return text_keep(&text, &page->arena);
}

/* A column of plain numbers has one number of decimals, so that its points line up. */
static int decimals_of(const struct column *column, json_t *rows)
{
    double largest = 0;
    bool whole = true;

    for (size_t i = 0; i < json_array_size(rows); i++) {
        double number = number_at(json_array_get(rows, i), column->path);

        largest = fmax(largest, fabs(number));
        whole &= number == trunc(number);
    }
    if (whole || largest >= 1000)
        return 0;
    return largest >= 100 ? 1 : 2;
}

static struct cell cell_of(struct page *page, const struct column *column, json_t *row,
                           int decimals)
{
    json_t *value = value_at(row, column->path);
    struct cell cell = { page_value(page, value, "", column->format), column->format != CELL_TEXT,
                         -1 };

    if (!value && cell.numeric)
        cell.text = "-";
    else if (column->format == CELL_NUMBER || column->format == CELL_IF_ANY)
        cell.text = with_decimals(page, json_number_value(value), decimals);
    else if (column->format == CELL_HEAT || column->format == CELL_RATE)
        cell.shade = number_at(value, column->format == CELL_RATE ? "value" : "");
    return cell;
}

static bool is_filled(const struct column *column, json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *value = value_at(json_array_get(rows, i), column->path);

        if (value && (column->format != CELL_IF_ANY || json_number_value(value) != 0))
            return true;
    }
    return false;
}

void page_table(struct page *page, const char *heading, const struct column *columns, json_t *rows)
{
    struct spreadsheet sheet = { .rows = 1 + json_array_size(rows) };

    for (const struct column *column = columns; column->title; column++)
        sheet.columns += is_filled(column, rows);
    if (!sheet.columns)
        return;
    struct cell *cells = arena_new(&page->arena, sheet.rows * sheet.columns, sizeof *cells);

    sheet.cells = cells;
    for (const struct column *column = columns; column->title; column++) {
        if (!is_filled(column, rows))
            continue;
        int decimals = decimals_of(column, rows);

        *cells = (struct cell){ column->title, column->format != CELL_TEXT, -1 };
        for (size_t row = 1; row < sheet.rows; row++)
            cells[row * sheet.columns] =
                cell_of(page, column, json_array_get(rows, row - 1), decimals);
        cells++;
    }
    if (heading)
        page_line(page, LINE_HEADING, "%s", heading);
    page->style->sheet(page->out, &sheet);
}
