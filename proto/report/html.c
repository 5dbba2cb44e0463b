/*
 * Reports as one page. A chart places its text by percentages and stretches only its shapes, so it
 * stays readable at any width without a script.
 */
#include "proto/report/page.h"
#include "proto/report/report.h"

enum { TICKS = 5, BAR_LABELS = 6 };

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\""
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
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
    "figure { margin: 1rem 0; max-width: 46rem }\n"
    "figcaption { font-size: .85rem; opacity: .8 }\n"
    "figcaption + svg { display: block; box-sizing: border-box; width: 100%; height: 18rem;"
    " padding: .8rem 1.4rem 2.8rem 3.2rem }\n"
    "svg { overflow: visible }\n"
    "text { font-size: 12px; fill: currentColor; text-anchor: middle }\n"
    "text.y { text-anchor: end }\n"
    "line { stroke: var(--rule) }\n"
    "line.target { stroke: #dd6b20; stroke-dasharray: 6 4; stroke-width: 2 }\n"
    "rect, circle, polygon { fill: var(--ink) }\n"
    "polygon { opacity: .25 }\n"
    "polyline { fill: none; stroke: var(--ink); stroke-width: 2;"
    " vector-effect: non-scaling-stroke }\n"
    "@media (max-width: 30rem) { h1 { font-size: 1.25rem } table { font-size: .8rem }"
    " th { font-size: .75rem } th, td { padding: .2rem .3rem } }\n"
    "</style>\n";

static void put_text(struct writer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            write_format(out, "&#%d;", *text);
        else
            write_raw(out, (unsigned char)*text < ' ' ? " " : text, 1);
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

static void draw_sheet(struct writer *out, const struct sheet *sheet)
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

/* What an axis spans, and the round step between its ticks. */
struct scale {
    double low, high, step;
};

static struct scale scale_over(double low, double high)
{
    if (!(high - low > fabs(high) * 1e-9) || !isfinite(high - low))
        return (struct scale){ 0, 1, 1 };
    return (struct scale){ low, high, round_step((high - low) / TICKS) };
}

static double percent_along(struct scale scale, double value)
{
    return 100 * (value - scale.low) / (scale.high - scale.low);
}

/* Opens the figure and draws the vertical axis, from 0 to a round value at or above `top`. */
static struct scale open_chart(struct writer *out, const struct chart *chart, double top)
{
    struct scale y = scale_over(0, top);

    y.high = ceil(y.high / y.step - 1e-9) * y.step;
    put_element(out, "<figure><figcaption>", chart->y_title, "</figcaption><svg role=\"img\">\n");
    for (int tick = 0; tick <= lround(y.high / y.step); tick++) {
        double at = 100 - percent_along(y, tick * y.step);

        write_format(out,
                     "<line x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>"
                     "<text class=\"y\" x=\"-6\" y=\"%.2f%%\" dy=\"4\">%.10g%s</text>\n",
                     at, at, at, tick * y.step * (chart->of_shares ? 100 : 1),
                     chart->of_shares ? "%" : "");
    }
    return y;
}

static void close_chart(struct writer *out, const struct chart *chart)
{
    put_element(out, "<text x=\"50%\" y=\"100%\" dy=\"38\">", chart->x_title,
                "</text></svg></figure>\n");
}

static void open_x_label(struct writer *out, double at)
{
    write_format(out, "<text x=\"%.2f%%\" y=\"100%%\" dy=\"18\">", at);
}

static double highest(const struct chart *chart)
{
    double top = chart->target ? *chart->target : 0;

    for (size_t i = 0; i < chart->count; i++)
        top = fmax(top, fmax(chart->points[i].y.value, chart->points[i].y.high));
    return top;
}

static void draw_bars(struct writer *out, const struct chart *chart)
{
    struct scale y = open_chart(out, chart, highest(chart));
    double width = 100 / (double)chart->count;

    for (size_t i = 0; i < chart->count; i++) {
        const struct point *bar = &chart->points[i];
        double height = percent_along(y, bar->y.value);

        write_format(out, "<rect x=\"%.2f%%\" y=\"%.2f%%\" width=\"%.2f%%\" height=\"%.2f%%\">",
                     width * ((double)i + 0.08), 100 - height, width * 0.84, height);
        put_element(out, "<title>", bar->label, ": ");
        put_element(out, "", bar->share, "</title></rect>\n");
        if (i % ((chart->count + BAR_LABELS - 1) / BAR_LABELS) == 0) {
            open_x_label(out, width * ((double)i + 0.5));
            put_element(out, "", bar->label, "</text>\n");
        }
    }
    close_chart(out, chart);
}

static void put_vertex(struct writer *out, struct scale x, struct scale y, double at, double value)
{
    write_format(out, "%.2f,%.2f ", percent_along(x, at), 100 - percent_along(y, value));
}

static void draw_band(struct writer *out, const struct chart *chart, struct scale x, struct scale y)
{
    const struct point *points = chart->points;

    write_format(out,
                 "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\"><polygon points=\"");
    for (size_t i = 0; i < chart->count; i++)
        put_vertex(out, x, y, points[i].x, points[i].y.high);
    for (size_t i = chart->count; i--;)
        put_vertex(out, x, y, points[i].x, fmax(0, points[i].y.low));
    write_format(out, "\"/><polyline points=\"");
    for (size_t i = 0; i < chart->count; i++)
        put_vertex(out, x, y, points[i].x, points[i].y.value);
    write_format(out, "\"/></svg>\n");
}

static void draw_curve(struct writer *out, const struct chart *chart)
{
    struct scale x = scale_over(chart->points[0].x, chart->points[chart->count - 1].x);
    struct scale y = open_chart(out, chart, chart->of_shares ? 1 : highest(chart));

    for (int i = 0; i <= TICKS; i++) {
        double tick = (ceil(x.low / x.step - 1e-9) + i) * x.step;

        if (percent_along(x, tick) > 100.01)
            break;
        open_x_label(out, percent_along(x, tick));
        write_format(out, "%.10g</text>\n", tick);
    }
    draw_band(out, chart, x, y);
    for (const struct point *at = chart->points; at < chart->points + chart->count; at++)
        write_format(out, "<circle cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"2.5\"/>\n",
                     percent_along(x, at->x), 100 - percent_along(y, at->y.value));
    if (chart->target) {
        double at = 100 - percent_along(y, *chart->target);

        write_format(out, "<line class=\"target\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>\n", at,
                     at);
    }
    close_chart(out, chart);
}

void report_html(struct writer *out, json_t *result)
{
    static const struct style style = { draw_line, draw_sheet, draw_bars, draw_curve };
    struct page page = { .style = &style, .out = out };

    write_raw(out, head, strlen(head));
    page_report(&page, result);
    write_format(out, "</html>\n");
    arena_release(&page.arena);
}
