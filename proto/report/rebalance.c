#include "proto/report/sections.h"

static const char *cause_text(const char *cause)
{
    if (strcmp(cause, "out_of_reach") == 0)
        return "even the greatest change that is allowed falls short, so it is left as it is";
    if (strcmp(cause, "shared") == 0)
        return "it has the same enemies as another troop here, so the two meet halfway; give it an "
               "enemy of its own";
    if (strcmp(cause, "kept") == 0)
        return "none of its enemies may be changed";
    return "the smallest step of a stat jumps over the target";
}

static void say_answer(struct page *page, json_t *result)
{
    json_t *troops = value_at(result, "troops");
    size_t reached = 0;

    EACH_JSON_ITEM(i, troop, troops)
        reached += json_is_true(value_at(troop, "reached"));
    if (json_is_true(value_at(result, "smooth")))
        page_line(page, LINE_PLAIN, "Target: no fight is much harder than those around it");
    if (json_array_size(troops))
        page_line(page, LINE_ANSWER, "Troops on target: %zu of %zu. Values changed: %zu.", reached,
                  json_array_size(troops), json_array_size(value_at(result, "changes")));
    else if (!json_is_true(value_at(result, "interrupted")))
        page_line(page, LINE_ANSWER, "None of the %.0f fights needs a change.",
                  number_at(result, "fights_in_game"));
    EACH_JSON_ITEM(i, troop, troops) {
        if (value_at(troop, "cause"))
            page_line(page, LINE_WARNING, "%s (troop %.0f) is not on target: %s.",
                      text_at(troop, "name"), number_at(troop, "id"),
                      cause_text(text_at(troop, "cause")));
    }
}

static void say_patch(struct page *page, json_t *patch)
{
    if (json_array_size(patch))
        page_line(page, LINE_HEADING, "As a JSON Patch of the data files");
    EACH_JSON_ITEM(i, operation, patch)
        page_line(page, LINE_LOG, "%c%s%c", i ? ' ' : '[',
                  page_value(page, operation, "", CELL_TEXT),
                  i + 1 < json_array_size(patch) ? ',' : ']');
}

static void say_rebalance(struct page *page, json_t *result)
{
    bool of_rate = strcmp(text_at(result, "measure"), "win_rate") == 0;
    const char *before = of_rate ? "before.win_rate" : "before.turns.mean";
    const char *after = of_rate ? "after.win_rate" : "after.turns.mean";
    enum cell_format format = of_rate ? CELL_RATE : CELL_MEAN;
    json_t *troops = value_at(result, "troops");
    const struct column *columns =
        COLUMNS({ "Id", "id", CELL_EXACT }, { "Troop", "name", CELL_TEXT },
                { "Level", "level", CELL_NUMBER },
                { "Target", "target", of_rate ? CELL_PERCENT : CELL_NUMBER },
                { "Before", before, format }, { "After", after, format });

    say_answer(page, result);
    page_table(page, "The change",
               COLUMNS({ "Id", "id", CELL_EXACT }, { "Enemy", "name", CELL_TEXT },
                       { "Stat", "stat", CELL_TEXT }, { "From", "before", CELL_EXACT },
                       { "To", "after", CELL_EXACT }),
               value_at(result, "changes"));
    page_chart(page,
               &(struct chart){ CHART_ROWS, of_rate ? RATE_TITLE : TURNS_TITLE, NULL,
                                .of_shares = of_rate },
               SERIES({ "Before", troops, .label = "name", .y = before },
                      { "After", troops, .label = "name", .y = after }));
    page_table(page,
               of_rate ? "Win rates, confirmed on fresh seeds" : "Turns, confirmed on fresh seeds",
               columns, troops);
    page_table(page, "Other troops that have a changed enemy", columns, value_at(result, "others"));
    say_patch(page, value_at(result, "patch"));
}

const struct report rebalance_report = { "Rebalancing", say_rebalance, .list = "changes",
                                         WORDS("id", "name", "stat", "before", "after", "path",
                                               "pointer") };
