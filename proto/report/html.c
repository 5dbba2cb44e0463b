/* Reports as one page. */
#include "proto/letters.h"
#include "proto/report/page.h"
#include "proto/report/report.h"

#include <stdlib.h>

#define CHART_TAG "<figure data-chart=\""

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; --ink: #2b6cb0; --rule: #8884 }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 0 auto;"
    " padding: 1rem 1rem 3rem }\n"
    "h1 { font-size: 1.5rem; line-height: 1.25; margin: .5rem 0 }\n"
    "h2 { font-size: 1.05rem; margin: 1.8rem 0 .4rem }\n"
    "h1, h2, p, figcaption { overflow-wrap: anywhere }\n"
    "p { margin: .3rem 0 }\n"
    ".answer, .warning { margin: 1rem 0; padding: .6rem .9rem; border-left: 4px solid var(--ink);"
    " background: #2b6cb018 }\n"
    ".answer { font-size: 1.2rem; font-weight: 600 }\n"
    ".warning { border-color: #dd6b20; background: #dd6b2018 }\n"
    ".log { margin: 0 0 0 2rem; text-indent: -1rem }\n"
    ".sheet { overflow-x: auto; margin: .4rem 0 }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .25rem .6rem; text-align: left; vertical-align: top;"
    " border-bottom: 1px solid var(--rule) }\n"
    "th { font-size: .85rem; vertical-align: bottom }\n"
    "td.n { white-space: nowrap }\n"
    ".n { text-align: right }\n"
    ".prose { min-width: 15rem }\n"
    "body > figure.chart { margin: 1.4rem 0 }\n"
    "@media (max-width: 30rem) { h1 { font-size: 1.25rem } table { font-size: .8rem }"
    " th { font-size: .75rem } th, td { padding: .2rem .3rem } }\n"
    "</style>\n";

static void put_text(struct writer *out, const char *text)
{
    while (*text) {
        struct letter letter = letter_take(&text);

        if (strchr("<>&\"'", *letter.bytes))
            write_format(out, "&#%d;", *letter.bytes);
        else
            write_raw(out, letter.bytes, letter.size);
    }
}

static void put_element(struct writer *out, const char *open, const char *text, const char *close)
{
    write_format(out, "%s", open);
    put_text(out, text);
    write_format(out, "%s", close);
}

static void draw_line(struct writer *out, enum emphasis emphasis, const char *text)
{
    static const char *const tags[][2] = {
        [LINE_PLAIN] = { "<p>", "</p>\n" },
        [LINE_TITLE] = { "<h1>", "</h1>\n" },
        [LINE_HEADING] = { "<h2>", "</h2>\n" },
        [LINE_ANSWER] = { "<p class=\"answer\">", "</p>\n" },
        [LINE_WARNING] = { "<p class=\"warning\">", "</p>\n" },
        [LINE_LOG] = { "<p class=\"log\">", "</p>\n" },
    };

    if (emphasis == LINE_TITLE)
        put_element(out, "<title>", text, "</title>\n");
    put_element(out, tags[emphasis][0], text, tags[emphasis][1]);
}

/* Orange for losing and blue for winning, which the colour-blind tell apart too. */
static void draw_cell(struct writer *out, const char *tag, const struct cell *cell)
{
    enum { PROSE_BYTES = 32 };

    write_format(out, "<%s", tag);
    if (cell->numeric || strlen(cell->text) > PROSE_BYTES)
        write_format(out, " class=\"%s\"", cell->numeric ? "n" : "prose");
    if (cell->shade >= 0)
        write_format(out, " style=\"background: rgb(%s / %.2f)\"",
                     cell->shade < 0.5 ? "237 137 54" : "66 153 225",
                     fabs(cell->shade - 0.5) * 1.4);
    put_element(out, ">", cell->text, "");
    write_format(out, "</%s>", tag);
}

static void draw_sheet(struct writer *out, const struct spreadsheet *sheet)
{
    write_format(out, "<div class=\"sheet\"><table>\n");
    for (size_t row = 0; row < sheet->rows; row++) {
        write_format(out, "<tr>");
        for (size_t column = 0; column < sheet->columns; column++)
            draw_cell(out, row ? "td" : "th", &sheet->cells[row * sheet->columns + column]);
        write_format(out, "</tr>\n");
    }
    write_format(out, "</table></div>\n");
}

static void draw_chart(struct page *page, json_t *chart)
{
    struct writer json = { 0 };

    write_json(&json, chart);
    put_element(page->out, CHART_TAG, writer_text(&json), "\"></figure>\n");
    free(json.bytes);
}

void report_html(struct writer *out, json_t *result, const struct chart_program *charts)
{
    static const struct style style = { draw_line, draw_sheet, draw_chart };
    struct writer body = { 0 };
    struct page page = { .style = &style, .out = &body };

    page_report(&page, result);
    /* Names are escaped, so only a chart has that tag. */
    bool scripted = charts && strstr(writer_text(&body), CHART_TAG);

    write_format(out,
                 "%s<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';"
                 " style-src 'unsafe-inline'%s\">\n%s",
                 head, scripted ? page_text(&page, "; script-src 'sha256-%s'", charts->digest) : "",
                 writer_text(&body));
    if (scripted)
        write_format(out, "<style>%s</style>\n<script>%s</script>\n", charts->style,
                     charts->script);
    write_format(out, "</html>\n");
    free(body.bytes);
    arena_release(&page.arena);
}
