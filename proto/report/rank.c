#include "proto/report/sections.h"

enum { CHART_ROWS_LIMIT = 25 };

static const char *name_of(struct page *page, json_t *entry)
{
    const char *name = text_at(entry, "name");

    if (value_at(entry, "points"))
        return page_text(page, "%s +%.0f each", name, number_at(entry, "points"));
    return *name ? name
                 : page_text(page, "%s %.0f", text_at(entry, "table"), number_at(entry, "id"));
}

/* A new list of the entries that pass, each with the words that a table shows. */
static json_t *rows_where(struct page *page, json_t *ranking, bool clear, size_t limit)
{
    json_t *rows = json_array();

    EACH_JSON_ITEM(i, entry, ranking) {
        if (json_is_true(value_at(entry, "clear")) != clear || json_array_size(rows) == limit)
            continue;
        json_t *row = json_copy(entry);

        json_object_update_new(row,
                               json_pack("{s:s, s:s}", "name", name_of(page, entry), "how",
                                         json_is_true(value_at(entry, "has")) ? "had" : "added"));
        json_array_append_new(rows, row);
    }
    return rows;
}

static const char *verdict_text(struct page *page, json_t *entry)
{
    if (value_at(entry, "beaten_by"))
        return page_text(page, "%s does as much or more, and costs no more",
                         text_at(entry, "beaten_by"));
    if (strcmp(text_at(entry, "verdict"), "carries") == 0)
        return page_text(page, "without it, the win rate falls by %.0f points",
                         number_at(entry, "worth.win_rate.value") * 100);
    return page_text(page, "at hand in %.0f of the fights", number_at(entry, "fights"));
}

static void say_verdicts(struct page *page, json_t *ranking, const char *verdict,
                         const char *heading)
{
    EACH_JSON_ITEM(i, entry, ranking) {
        if (strcmp(text_at(entry, "verdict"), verdict) != 0)
            continue;
        if (heading)
            page_line(page, LINE_HEADING, "%s", heading);
        heading = NULL;
        page_line(page, LINE_LOG, "%s (%s): %s", name_of(page, entry), text_at(entry, "table"),
                  verdict_text(page, entry));
    }
}

/* Where most fights are won anyway, only the HP that is left tells things apart.
 */
static void draw_worth(struct page *page, json_t *ranking)
{
    json_t *rows = rows_where(page, ranking, true, CHART_ROWS_LIMIT);
    json_t *middling = json_array_get(rows, json_array_size(rows) / 4);
    bool of_wins = number_at(middling, "worth.win_rate.low") > 0;

    page_chart(
        page,
        &(struct chart){ CHART_ROWS, of_wins ? "Win rate gained" : "HP left gained", NULL,
                         .of_shares = true, .of_changes = true },
        SERIES(
            { .rows = rows, .label = "name", .y = of_wins ? "worth.win_rate" : "worth.hp_left" }));
    json_decref(rows);
}

static void say_unclear(struct page *page, json_t *ranking)
{
    json_t *rows = rows_where(page, ranking, false, SIZE_MAX);
    const char *list = "";

    EACH_JSON_ITEM(i, row, rows) {
        if (!value_at(row, "verdict"))
            list = page_join(page, list, ", ", text_at(row, "name"));
    }
    if (*list) {
        page_line(page, LINE_HEADING, "Not ranked, as their effect could be luck");
        page_line(page, LINE_LOG, "%s", list);
    }
    json_decref(rows);
}

static void say_rank(struct page *page, json_t *result)
{
    json_t *ranking = value_at(result, "ranking");
    json_t *rows = rows_where(page, ranking, true, SIZE_MAX);

    page_line(page, LINE_ANSWER,
              "%zu of %zu things make a clear difference, in %zu of the %.0f fights.",
              json_array_size(rows), json_array_size(ranking),
              json_array_size(value_at(result, "fights")), number_at(result, "fights_in_game"));
    say_verdicts(page, ranking, "carries", "Carries the game");
    say_verdicts(page, ranking, "dominated", "Pointless beside something else");
    say_verdicts(
        page, ranking, "never_used",
        page_text(page, "Never used by the %s player", text_at(result, "scenario.policy")));
    draw_worth(page, ranking);
    page_table(page,
               "What the party gains by having each; all intervals hold together 95% of the time",
               COLUMNS({ "Name", "name", CELL_TEXT }, { "Kind", "table", CELL_TEXT },
                       { "Is", "how", CELL_TEXT }, { "Price", "cost", CELL_COUNT },
                       { "Fights", "fights", CELL_COUNT },
                       { "Win rate, points", "worth.win_rate", CELL_POINTS },
                       { "Turns", "worth.turns", CELL_CHANGE },
                       { "HP left, points", "worth.hp_left", CELL_POINTS }),
               rows);
    say_unclear(page, ranking);
    page_table(page, "The fights",
               COLUMNS({ "Id", "id", CELL_EXACT }, { "Troop", "name", CELL_TEXT },
                       { "Where", "place", CELL_TEXT }, { "Level", "level", CELL_NUMBER },
                       { "Win rate", "win_rate", CELL_RATE }, { "Turns", "turns.mean", CELL_MEAN }),
               value_at(result, "fights"));
    json_decref(rows);
}

const struct report rank_report = { "Ranking", say_rank, .list = "ranking",
                                    WORDS("table", "id", "name", "has", "cost", "points", "fights",
                                          "pairs", ESTIMATE("worth.win_rate"),
                                          ESTIMATE("worth.turns"), ESTIMATE("worth.hp_left"),
                                          "clear", "verdict", "beaten_by") };
