#include "proto/report/sections.h"

enum { BAR_LIMIT = 16 };

void say_curve(struct page *page, struct chart chart, json_t *rows, const char *x_path,
               const char *y_path)
{
    struct point *points = arena_new(&page->arena, json_array_size(rows), sizeof *points);

    EACH_JSON_ITEM(i, row, rows) {
        points[i] = (struct point){ number_at(row, x_path), estimate_at(row, y_path), NULL, NULL };
        if (i && points[i].x <= points[i - 1].x)
            return;
    }
    chart.points = points;
    chart.count = json_array_size(rows);
    if (chart.count > 1 && page->style->curve)
        page->style->curve(page->out, &chart);
}

void say_histogram(struct page *page, struct chart chart, json_t *rows, const char *x_path,
                   const char *weight_path)
{
    struct point bars[BAR_LIMIT + 1] = { 0 };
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
    chart.count = (size_t)fmin(BAR_LIMIT, (high - low) / width) + 1;
    EACH_JSON_ITEM(i, row, rows) {
        if (value_at(row, x_path))
            bars[(size_t)fmin(BAR_LIMIT, (number_at(row, x_path) - low) / width)].y.value +=
                (weight_path ? number_at(row, weight_path) : 1) / total;
    }
    for (size_t i = 0; i < chart.count; i++) {
        double from = low + width * (double)i;

        bars[i].label = width > 1 ? page_text(page, "%.0f-%.0f", from, from + width - 1)
                                  : page_text(page, "%.0f", from);
        bars[i].share = page_number(page, bars[i].y.value, CELL_PERCENT);
    }
    chart.points = bars;
    chart.of_shares = true;
    page->style->bars(page->out, &chart);
}

static void say_rewards(struct page *page, json_t *rewards, const char *unit)
{
    const char *list = "";

    if (number_at(rewards, "exp") > 0 || number_at(rewards, "gold") > 0)
        list = page_text(page, "%s EXP, %s gold", page_value(page, rewards, "exp", CELL_NUMBER),
                         page_value(page, rewards, "gold", CELL_NUMBER));
    EACH_JSON_ITEM(i, drop, value_at(rewards, "drops"))
        list = page_join(page, list, ", ",
                         page_text(page, "%s %s", page_value(page, drop, "gained", CELL_NUMBER),
                                   text_at(drop, "name")));
    if (!*list)
        return;
    page_line(page, LINE_HEADING, "Rewards, for each %s", unit);
    page_line(page, LINE_LOG, "%s", list);
}

void say_details(struct page *page, json_t *result, const char *unit)
{
    page_table(page, page_text(page, "Members, at the end of a %s", unit),
               COLUMNS({ "Member", "name", CELL_TEXT }, { "Level", "level", CELL_IF_ANY },
                       { "HP", "hp", CELL_COUNT }, { "of", "max_hp", CELL_COUNT },
                       { "MP", "mp", CELL_COUNT }, { "of", "max_mp", CELL_COUNT },
                       { "Down", "down", CELL_PERCENT }, { "Deaths", "deaths", CELL_NUMBER },
                       { "Dealt", "damage", CELL_COUNT }, { "Taken", "taken", CELL_COUNT },
                       { "Healed", "healing", CELL_IF_ANY }),
               value_at(result, "members"));
    page_table(page, page_text(page, "Skills, for each %s", unit),
               COLUMNS({ "Side", "side", CELL_TEXT }, { "Skill", "name", CELL_TEXT },
                       { "Uses", "uses", CELL_NUMBER }, { "Hits", "hits", CELL_NUMBER },
                       { "Misses", "misses", CELL_IF_ANY }, { "Damage", "damage", CELL_NUMBER },
                       { "Healing", "healing", CELL_IF_ANY }),
               value_at(result, "skills"));
    page_table(page, page_text(page, "Items spent, for each %s", unit),
               COLUMNS({ "Item", "name", CELL_TEXT }, { "Spent", "spent", CELL_NUMBER }),
               value_at(result, "items"));
    page_table(page, "States, and the share of a side's living turns spent in them",
               COLUMNS({ "Side", "side", CELL_TEXT }, { "State", "name", CELL_TEXT },
                       { "Applied", "applied", CELL_NUMBER }, { "Uptime", "uptime", CELL_PERCENT }),
               value_at(result, "states"));
    say_rewards(page, value_at(result, "rewards"), unit);
    page_table(page, "Rules",
               COLUMNS({ "Fired", "fired", CELL_COUNT }, { "Rule", "rule", CELL_TEXT }),
               value_at(result, "rules"));
}

void say_rate(struct page *page, const char *what, struct estimate rate)
{
    page_line(page, LINE_ANSWER, "%s %s (95%% interval: %s to %s)", what,
              page_number(page, rate.value, CELL_PERCENT),
              page_number(page, rate.low, CELL_PERCENT),
              page_number(page, rate.high, CELL_PERCENT));
}
