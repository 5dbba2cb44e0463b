#include "proto/report/chart.h"

enum { BAR_LIMIT = 16 };

/* NULL for an empty text. */
static const char *optional_text(struct page *page, json_t *row, const char *path)
{
    const char *text = path ? page_value(page, row, path, CELL_TEXT) : "";

    return *text ? text : NULL;
}

static json_t *describe_point(struct page *page, const struct series *series, json_t *row)
{
    json_t *y = value_at(row, series->y);
    json_t *point = json_is_number(y) ? json_pack("{s:O}", "value", y) : json_copy(y);

    json_object_update_new(point, json_pack("{s:s*, s:s*}", "label",
                                            optional_text(page, row, series->label), "note",
                                            optional_text(page, row, series->note)));
    return point;
}

static json_t *list_points(struct page *page, const struct series *series)
{
    json_t *points = json_array();

    EACH_JSON_ITEM(i, row, series->rows) {
        json_t *point = describe_point(page, series, row);
        json_t *x = series->x ? json_incref(value_at(row, series->x)) : json_real((double)i + 1);

        if (json_is_number(x) && json_is_number(value_at(point, "value"))) {
            json_object_set(point, "x", x);
            json_array_append(points, point);
        }
        json_decref(x);
        json_decref(point);
    }
    return points;
}

void page_chart(struct page *page, const struct chart *chart, const struct series *series)
{
    static const char *const kinds[] = { "bars", "lines", "rows" };
    json_t *list = json_array();
    json_t *spec =
        json_pack("{s:s, s:s, s:s*, s:b, s:b, s:b, s:o*, s:o}", "kind", kinds[chart->kind], "title",
                  chart->title, "x_title", chart->x_title, "labelled", !series->x, "of_shares",
                  chart->of_shares, "of_changes", chart->of_changes, "target",
                  chart->target ? json_real(*chart->target) : NULL, "series", list);
    size_t count = 0;

    for (; series->y; series++) {
        json_t *points = list_points(page, series);

        count += json_array_size(points);
        json_array_append_new(list, json_pack("{s:s*, s:b, s:o}", "name", series->name, "dots",
                                              series->dots, "points", points));
    }
    if (count > (chart->kind == CHART_LINES))
        page->style->chart(page, spec);
    json_decref(spec);
}

static json_t *list_bars(struct page *page, const double *shares, size_t count, double low,
                         double width)
{
    json_t *bars = json_array();

    for (size_t i = 0; i < count; i++) {
        double from = low + width * (double)i;
        const char *label = width > 1 ? page_text(page, "%.0f-%.0f", from, from + width - 1)
                                      : page_text(page, "%.0f", from);

        json_array_append_new(bars, json_pack("{s:s, s:f}", "label", label, "share", shares[i]));
    }
    return bars;
}

void page_histogram(struct page *page, const char *title, const char *x_title, json_t *rows,
                    const char *x_path, const char *weight_path)
{
    double shares[BAR_LIMIT + 1] = { 0 };
    double low = INFINITY;
    double high = 0;
    double total = 0;

    EACH_JSON_ITEM(i, row, rows) {
        if (!value_at(row, x_path))
            continue;
        low = fmin(low, number_at(row, x_path));
        high = fmax(high, number_at(row, x_path));
        total += weight_path ? number_at(row, weight_path) : 1;
    }
    if (total <= 0 || low < 0)
        return;
    double width = round_step(fmax(1, (high - low + 1) / BAR_LIMIT));

    low = floor(low / width) * width;
    EACH_JSON_ITEM(i, row, rows) {
        if (value_at(row, x_path))
            shares[(size_t)fmin(BAR_LIMIT, (number_at(row, x_path) - low) / width)] +=
                (weight_path ? number_at(row, weight_path) : 1) / total;
    }
    json_t *bars =
        list_bars(page, shares, (size_t)fmin(BAR_LIMIT, (high - low) / width) + 1, low, width);

    page_chart(page, &(struct chart){ CHART_BARS, title, x_title, .of_shares = true },
               SERIES({ .rows = bars, .label = "label", .y = "share" }));
    json_decref(bars);
}
