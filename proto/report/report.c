/* What all reports share: the opening, the notices, and charts made from lists. */
#include "proto/report/sections.h"

enum { BAR_LIMIT = 16 };

void say_curve(struct page *page, struct chart chart, json_t *rows, const char *x_path,
               const char *y_path)
{
    struct point *points = arena_new(&page->arena, json_array_size(rows), sizeof *points);
    json_t *row = NULL;
    size_t i = 0;

    json_array_foreach(rows, i, row) {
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
    json_t *row = NULL;
    size_t i = 0;

    json_array_foreach(rows, i, row) {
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
    json_array_foreach(rows, i, row) {
        if (value_at(row, x_path))
            bars[(size_t)fmin(BAR_LIMIT, (number_at(row, x_path) - low) / width)].y.value +=
                (weight_path ? number_at(row, weight_path) : 1) / total;
    }
    for (i = 0; i < chart.count; i++) {
        double from = low + width * (double)i;

        bars[i].label = width > 1 ? page_text(page, "%.0f-%.0f", from, from + width - 1)
                                  : page_text(page, "%.0f", from);
        bars[i].share = page_number(page, bars[i].y.value, CELL_PERCENT);
    }
    chart.points = bars;
    chart.of_shares = true;
    page->style->bars(page->out, &chart);
}

/* "Rat x2, Bat". */
static const char *list_names(struct page *page, json_t *names)
{
    const char *list = "";

    for (size_t i = 0, same = 0; i < json_array_size(names); i += same) {
        json_t *name = json_array_get(names, i);

        for (same = 1; json_equal(name, json_array_get(names, i + same));)
            same++;
        list = page_join(page, list, ", ", text_at(name, ""));
        if (same > 1)
            list = page_text(page, "%s x%zu", list, same);
    }
    return list;
}

static void say_fact(struct page *page, const char *label, const char *text)
{
    if (*text)
        page_line(page, LINE_PLAIN, "%s: %s", label, text);
}

static void say_scenario(struct page *page, json_t *scenario)
{
    const char *party = list_names(page, value_at(scenario, "party"));
    const char *edits = "";
    const char *path = NULL;
    json_t *value = NULL;

    if (value_at(scenario, "level"))
        party = page_text(page, "%s at level %.0f", party, number_at(scenario, "level"));
    json_object_foreach(value_at(scenario, "set"), path, value)
        edits = page_join(page, edits, ", ",
                          page_text(page, "%s = %s", path, page_value(page, value, "", CELL_TEXT)));
    say_fact(page, "Party", party);
    say_fact(page, "Enemies", list_names(page, value_at(scenario, "enemies")));
    say_fact(page, "Encounters", list_names(page, value_at(scenario, "encounters")));
    if (value_at(scenario, "heal_with"))
        page_line(
            page, LINE_PLAIN, "Between fights: %.0f steps, and healing under %.0f%% HP with %s",
            number_at(scenario, "steps"), number_at(scenario, "heal_below") * 100,
            strcmp(text_at(scenario, "heal_with"), "both") == 0 ? "skills and items"
                                                                : text_at(scenario, "heal_with"));
    say_fact(page, "Policy", text_at(scenario, "policy"));
    say_fact(page, "Opponent's policy", text_at(scenario, "opponent"));
    say_fact(page, "What if", edits);
    say_fact(page, "Without", list_names(page, value_at(scenario, "ban")));
}

/* Says the notices of one level, each with its row in front. */
static void say_notices(struct page *page, json_t *notices, const char *level, const char *heading)
{
    json_t *notice = NULL;
    size_t i = 0;

    json_array_foreach(notices, i, notice) {
        if (strcmp(text_at(notice, "level"), level) != 0)
            continue;
        const char *row = page_join(page, text_at(notice, "table"), " ",
                                    page_value(page, notice, "id", CELL_EXACT));

        if (json_is_number(value_at(notice, "id")) && *text_at(notice, "name"))
            row = page_text(page, "%s (%s)", row, text_at(notice, "name"));
        if (heading)
            page_line(page, LINE_HEADING, "%s", heading);
        heading = NULL;
        page_line(page, LINE_LOG, "%s", page_join(page, row, ": ", text_at(notice, "message")));
    }
}

void page_findings(struct page *page, json_t *result)
{
    json_t *notices = value_at(result, "notices");

    page_table(page, "Where the real game would crash or hang",
               COLUMNS({ "Battles", "battles", CELL_COUNT }, { "Seed", "seed", CELL_EXACT },
                       { "Cause", "cause", CELL_TEXT }),
               value_at(result, "errors"));
    say_notices(page, notices, "mistake", "Mistakes in the game");
    say_notices(page, notices, "unmodelled", "Not modelled: the real game may differ");
    say_notices(page, notices, "info", "Notes");
}

static void say_check(struct page *page, json_t *result)
{
    page_line(page, LINE_ANSWER, "The game can be played. Mistakes: %.0f. Not modelled: %.0f.",
              number_at(result, "counts.mistake"), number_at(result, "counts.unmodelled"));
}

static void say_effort(struct page *page, json_t *result)
{
    page_line(page, LINE_PLAIN, "Played: %s battles from seed %.0f in %.2f s",
              page_value(page, result, "battles", CELL_COUNT), number_at(result, "seed"),
              number_at(result, "seconds"));
}

/* The notices come last, where a reader of the answer alone would miss them. */
static void say_caution(struct page *page, json_t *notices)
{
    for (size_t i = 0; i < json_array_size(notices); i++) {
        if (strcmp(text_at(json_array_get(notices, i), "level"), "info") != 0) {
            page_line(page, LINE_WARNING,
                      "Something in these battles is a mistake or is not modelled: see the end.");
            return;
        }
    }
}

void page_report(struct page *page, json_t *result)
{
    static const struct {
        const char *study, *title;
        void (*say)(struct page *page, json_t *result);
    } reports[] = {
        { "", "Check", say_check },
        { "replay", "Replay", say_replay },
        { "sim", "Simulation", say_sim },
        { "compare", "Comparison", say_compare },
        { "sweep", "Sweep", say_grid },
        { "matchups", "Match-ups", say_grid },
        { "solve", "Solution", say_solve },
        { "audit", "Audit", say_audit },
        { "campaign", "Campaign", say_campaign },
    };
    size_t kind = COUNT_OF(reports) - 1;

    while (kind && strcmp(reports[kind].study, text_at(result, "study")) != 0)
        kind--;
    page_line(page, LINE_TITLE, "%s",
              page_join(page, reports[kind].title, ": ",
                        page_join(page, text_at(result, "scenario.troop"), " in ",
                                  text_at(result, "title"))));
    say_scenario(page, value_at(result, "scenario"));
    if (kind && reports[kind].say != say_replay)
        say_effort(page, result);
    if (kind)
        say_caution(page, value_at(result, "notices"));
    if (json_is_true(value_at(result, "interrupted")))
        page_line(page, LINE_WARNING, "Interrupted: this is the result so far.");
    reports[kind].say(page, result);
    page_findings(page, result);
}
