/* Reports for a terminal. */
#include "proto/letters.h"
#include "proto/report/page.h"
#include "proto/report/report.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { BAR_WIDTH = 40, GAP = 2 };

/* Returns how many columns the text takes. With no `out`, it only measures. */
static size_t put_text(struct writer *out, const char *text)
{
    size_t columns = 0;

    while (*text) {
        struct letter letter = letter_take(&text);

        if (out)
            write_raw(out, letter.bytes, letter.size);
        columns += (size_t)utf8proc_charwidth(letter.code);
    }
    return columns;
}

static void pad(struct writer *out, size_t spaces)
{
    write_format(out, "%*s", (int)spaces, "");
}

static void end_line(struct writer *out)
{
    while (out->size && out->bytes[out->size - 1] == ' ')
        out->size--;
    write_raw(out, "\n", 1);
}

static void draw_line(struct writer *out, enum emphasis emphasis, const char *text)
{
    if (emphasis == LINE_HEADING || emphasis == LINE_ANSWER || emphasis == LINE_WARNING)
        end_line(out);
    if (emphasis == LINE_LOG)
        pad(out, GAP);
    put_text(out, text);
    end_line(out);
}

static void draw_sheet(struct writer *out, const struct spreadsheet *sheet)
{
    size_t *widths = memory_new(sheet->columns, sizeof *widths);
    size_t count = sheet->rows * sheet->columns;

    for (size_t i = 0; i < count; i++) {
        size_t width = put_text(NULL, sheet->cells[i].text);

        if (width > widths[i % sheet->columns])
            widths[i % sheet->columns] = width;
    }
    for (size_t i = 0; i < count; i++) {
        const struct cell *cell = &sheet->cells[i];
        size_t spare = widths[i % sheet->columns] - put_text(NULL, cell->text);

        pad(out, GAP + (cell->numeric ? spare : 0));
        put_text(out, cell->text);
        pad(out, cell->numeric ? 0 : spare);
        if ((i + 1) % sheet->columns == 0)
            end_line(out);
    }
    free(widths);
}

static void draw_bar(struct writer *out, double share)
{
    static const char *const eighths[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
    int length = (int)ceil(share * BAR_WIDTH * 8);

    for (; length >= 8; length -= 8)
        write_format(out, "█");
    write_format(out, "%s", eighths[length > 0 ? length : 0]);
}

/* A terminal shows histograms only; the other charts have their figures in a table. */
static void draw_chart(struct page *page, json_t *chart)
{
    struct writer *out = page->out;
    json_t *bars = value_at(chart, "series.0.points");
    size_t width = 0;
    double top = 0;

    if (strcmp(text_at(chart, "kind"), "bars") != 0)
        return;
    enum cell_format format =
        json_is_true(value_at(chart, "of_shares")) ? CELL_PERCENT : CELL_NUMBER;

    EACH_JSON_ITEM(i, bar, bars) {
        size_t label = put_text(NULL, text_at(bar, "label"));

        width = label > width ? label : width;
        top = fmax(top, number_at(bar, "value"));
    }
    EACH_JSON_ITEM(i, bar, bars) {
        pad(out, GAP + width - put_text(NULL, text_at(bar, "label")));
        put_text(out, text_at(bar, "label"));
        write_format(out, " %7s ", page_value(page, bar, "value", format));
        draw_bar(out, top > 0 ? number_at(bar, "value") / top : 0);
        end_line(out);
    }
}

static void draw(struct writer *out, json_t *result, void (*say)(struct page *, json_t *))
{
    static const struct style style = { draw_line, draw_sheet, draw_chart };
    struct page page = { .style = &style, .out = out };

    say(&page, result);
    arena_release(&page.arena);
}

void report_text(struct writer *out, json_t *result)
{
    draw(out, result, page_report);
}

void report_findings(struct writer *out, json_t *result)
{
    draw(out, result, page_findings);
}
