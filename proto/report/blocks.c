/* Reports as JSON, for a page that lays them out itself. */
#include "proto/report/page.h"
#include "proto/report/report.h"

static void open_block(struct writer *out, const char *type)
{
    write_open(out, '{');
    write_text(write_key(out, "type"), type);
}

static void put_line(struct writer *out, enum emphasis emphasis, const char *text)
{
    static const char *const types[] = {
        [LINE_PLAIN] = "plain",   [LINE_TITLE] = "title",     [LINE_HEADING] = "heading",
        [LINE_ANSWER] = "answer", [LINE_WARNING] = "warning", [LINE_LOG] = "log",
    };

    open_block(out, types[emphasis]);
    write_text(write_key(out, "text"), text);
    write_close(out, '}');
}

static void put_cell(struct writer *out, const struct cell *cell)
{
    write_open(out, '{');
    write_text(write_key(out, "text"), cell->text);
    if (cell->numeric)
        write_bool(write_key(out, "numeric"), true);
    if (cell->shade >= 0)
        write_number(write_key(out, "shade"), cell->shade);
    write_close(out, '}');
}

static void put_sheet(struct writer *out, const struct spreadsheet *sheet)
{
    open_block(out, "table");
    write_open(write_key(out, "rows"), '[');
    for (size_t row = 0; row < sheet->rows; row++) {
        write_open(out, '[');
        for (size_t column = 0; column < sheet->columns; column++)
            put_cell(out, &sheet->cells[row * sheet->columns + column]);
        write_close(out, ']');
    }
    write_close(out, ']');
    write_close(out, '}');
}

static void put_chart(struct page *page, json_t *chart)
{
    open_block(page->out, "chart");
    write_json(write_key(page->out, "chart"), chart);
    write_close(page->out, '}');
}

static void put_part(struct page *page, const char *name, void (*say)(struct page *, json_t *),
                     json_t *result)
{
    write_open(write_key(page->out, name), '[');
    say(page, result);
    write_close(page->out, ']');
}

void report_blocks(struct writer *out, json_t *result)
{
    static const struct style style = { put_line, put_sheet, put_chart };
    struct page page = { .style = &style, .out = out };

    write_open(out, '{');
    put_part(&page, "opening", page_opening, result);
    put_part(&page, "answer", page_answer, result);
    put_part(&page, "findings", page_findings, result);
    write_close(out, '}');
    arena_release(&page.arena);
}
