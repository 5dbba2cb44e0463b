#include "proto/report/sections.h"

static void say_campaign(struct page *page, json_t *result)
{
    json_t *fights = value_at(result, "fights");

    if (number_at(result, "runs") <= 0)
        return;
    say_rate(page, "Parties that get through:", estimate_at(result, "finish_rate"));
    page_line(page, LINE_PLAIN, "%s parties survive %s of %zu fights on average.",
              page_value(page, result, "runs", CELL_COUNT),
              page_value(page, result, "fights_survived", CELL_NUMBER), json_array_size(fights));
    page_chart(page,
               &(struct chart){ CHART_LINES, "Parties still going, with the 95% interval", "Fight",
                                .of_shares = true },
               SERIES({ .rows = fights, .x = "fight", .y = "survival" }));
    page_table(page, "After each fight, and what the survivors have left",
               COLUMNS({ "Fight", "fight", CELL_COUNT }, { "Troop", "troop", CELL_TEXT },
                       { "Regions", "regions", CELL_TEXT },
                       { "Still going", "survival", CELL_RATE }, { "Turns", "turns", CELL_NUMBER },
                       { "HP", "hp", CELL_PERCENT }, { "MP", "mp", CELL_PERCENT },
                       { "Items", "items", CELL_IF_ANY }, { "Level", "level", CELL_IF_ANY }),
               fights);
    page_table(page, "Supplies, at the end of a run",
               COLUMNS({ "Item", "name", CELL_TEXT }, { "Start", "start", CELL_COUNT },
                       { "Left", "left", CELL_NUMBER }, { "None left", "ran_out", CELL_PERCENT }),
               value_at(result, "supplies"));
    say_details(page, result, "run");
}

const struct report campaign_report = { "Campaign", say_campaign, .list = "fights",
                                        WORDS("fight", "troop", "reached", ESTIMATE("survival"),
                                              "turns", "hp", "mp", "level", "items") };
