#include "proto/report/sections.h"

enum { CHART_ROWS_LIMIT = 25 };

/* A new list. */
static json_t *troops_where(json_t *troops, bool moved, size_t limit)
{
    json_t *rows = json_array();

    EACH_JSON_ITEM(i, troop, troops) {
        if (json_is_true(value_at(troop, "moved")) == moved && json_array_size(rows) < limit)
            json_array_append(rows, troop);
    }
    return rows;
}

static void say_troops(struct page *page, json_t *troops, bool moved, const char *heading)
{
    json_t *rows = troops_where(troops, moved, SIZE_MAX);

    page_table(page, heading,
               COLUMNS({ "Id", "id", CELL_EXACT }, { "Troop", "name", CELL_TEXT },
                       { "Level", "level", CELL_NUMBER },
                       { "Before", "before.win_rate.value", CELL_HEAT },
                       { "After", "after.win_rate.value", CELL_HEAT },
                       { "Win rate, points", "difference.win_rate", CELL_POINTS },
                       { "Turns", "difference.turns", CELL_CHANGE },
                       { "HP left, points", "difference.hp_left", CELL_POINTS }),
               rows);
    json_decref(rows);
}

static void say_answer(struct page *page, json_t *result)
{
    json_t *moved = troops_where(value_at(result, "troops"), true, SIZE_MAX);

    page_line(page, LINE_ANSWER,
              "Edits: %zu. Fights that they can reach: %.0f of %.0f. Fights whose odds moved: %zu.",
              json_array_size(value_at(result, "edits")), number_at(result, "fights_reached"),
              number_at(result, "fights_in_game"), json_array_size(moved));
    if (json_is_true(value_at(result, "exceeded")))
        page_line(page, LINE_WARNING, "A win rate moved by the threshold of %g points or more.",
                  number_at(result, "threshold") * 100);
    json_decref(moved);
}

static void say_diff(struct page *page, json_t *result)
{
    json_t *troops = value_at(result, "troops");

    if (!value_at(result, "edits.0")) {
        page_line(page, LINE_ANSWER, "No edit bears on battles.");
        return;
    }
    json_t *drawn = troops_where(troops, true, CHART_ROWS_LIMIT);

    say_answer(page, result);
    page_table(page, "Edits",
               COLUMNS({ "Fights", "fights", CELL_COUNT }, { "What changed", "text", CELL_TEXT }),
               value_at(result, "edits"));
    page_chart(page, &(struct chart){ CHART_ROWS, RATE_TITLE, NULL, .of_shares = true },
               SERIES({ "Before", drawn, .label = "name", .y = "before.win_rate" },
                      { "After", drawn, .label = "name", .y = "after.win_rate" }));
    say_troops(page, troops, true, "Fights whose odds moved, on the same seeds");
    say_troops(page, troops, false, "Fights that go differently, at much the same odds");
    page_table(page, "Fights that the older version cannot stage",
               COLUMNS({ "Id", "id", CELL_EXACT }, { "Troop", "name", CELL_TEXT },
                       { "Cause", "cause", CELL_TEXT }),
               value_at(result, "unplayed"));
    json_decref(drawn);
}

const struct report diff_report = {
    "Changes", say_diff, .list = "troops",
    WORDS("id", "name", "level", ESTIMATE("before.win_rate"), ESTIMATE("after.win_rate"),
          ESTIMATE("difference.win_rate"), ESTIMATE("difference.turns"),
          ESTIMATE("difference.hp_left"), "moved", "exceeds")
};
