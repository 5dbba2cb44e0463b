#include "proto/report/chart.h"
#include "proto/report/sections.h"

static const double safe = 0.9;

static void say_findings(struct page *page, json_t *result)
{
    json_t *findings = value_at(result, "findings");

    page_line(page, LINE_ANSWER,
              "%zu stops. The party ends at level %.0f if it rushes, and %.0f if it explores. "
              "Findings: %zu.",
              json_array_size(value_at(result, "stops")), number_at(result, "end.rush.level"),
              number_at(result, "end.explore.level"), json_array_size(findings));
    if (json_is_true(value_at(result, "drafted")))
        page_line(page, LINE_WARNING,
                  "The route is a guess from the maps and their events. Where players go another "
                  "way, edit %s.",
                  value_at(result, "route_file")
                      ? text_at(result, "route_file")
                      : "it and save it beside the game as fray-route.json");
    else
        page_line(page, LINE_PLAIN, "The route is the one that you edited.");
    if (json_array_size(findings))
        page_line(page, LINE_HEADING, "What needs a look");
    for (size_t i = 0; i < json_array_size(findings); i++)
        page_line(page, LINE_PLAIN, "%s", text_at(json_array_get(findings, i), "message"));
}

static void say_charts(struct page *page, json_t *stops, json_t *saves)
{
    page_chart(
        page,
        &(struct chart){ CHART_LINES, "Chance to get through", "Stop", .of_shares = true,
                         .target = &safe },
        SERIES({ "Explores", stops, "stop", "name", "explore.chance", .note = "explore.spike" },
               { "Rushes", stops, "stop", "name", .y = "rush.chance" }));
    page_chart(page, &(struct chart){ CHART_LINES, "Level on arrival", .x_title = "Stop" },
               SERIES({ "Explores", stops, "stop", "name", .y = "explore.level" },
                      { "Rushes", stops, "stop", "name", .y = "rush.level" },
                      { "Saves", saves, "stop", "name", "level", .dots = true }));
    page_chart(page, &(struct chart){ CHART_LINES, "Gold on arrival", .x_title = "Stop" },
               SERIES({ "Explores", stops, "stop", "name", .y = "explore.gold" },
                      { "Rushes", stops, "stop", "name", .y = "rush.gold" },
                      { "Saves", saves, "stop", "name", "gold", .dots = true }));
}

static const char *counted(struct page *page, double count, const char *noun)
{
    return page_text(page, "%.0f %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *grind_text(struct page *page, json_t *record)
{
    const char *text = counted(page, number_at(record, "grind.levels"), "level");

    if (!value_at(record, "chance"))
        return "skipped";
    if (!value_at(record, "grind"))
        return "never";
    if (number_at(record, "grind.levels") <= 0)
        return "";
    return value_at(record, "grind.battles")
               ? page_text(page, "+%s, %s", text,
                           counted(page, number_at(record, "grind.battles"), "battle"))
               : page_text(page, "+%s", text);
}

static const char *remark_text(struct page *page, json_t *stop, json_t *record)
{
    const char *text = json_is_true(value_at(stop, "can_lose")) ? "may be lost" : "";

    if (json_is_true(value_at(stop, "optional")))
        text = page_join(page, text, ", ", "optional");
    if (value_at(record, "ground"))
        text = page_join(page, text, ", ",
                         page_text(page, "grinds %s",
                                   counted(page, number_at(record, "ground.battles"), "battle")));
    return text;
}

static double items_used(json_t *record)
{
    double sum = 0;

    for (size_t i = 0; i < json_array_size(value_at(record, "items")); i++)
        sum += number_at(json_array_get(value_at(record, "items"), i), "used");
    return sum;
}

/* One player's figures at each stop, flat. */
static json_t *rows_of(struct page *page, json_t *stops, const char *player)
{
    json_t *rows = json_array();

    EACH_JSON_ITEM(i, stop, stops) {
        json_t *record = value_at(stop, player);
        json_t *row = json_copy(stop);
        const char *grind = grind_text(page, record);
        const char *remark = remark_text(page, stop, record);

        json_object_update(row, record);
        json_object_update_new(row,
                               json_pack("{s:s, s:f, s:s*, s:s*}", "player", player, "items_used",
                                         items_used(record), "to_safety", *grind ? grind : NULL,
                                         "remark", *remark ? remark : NULL));
        json_array_append_new(rows, row);
    }
    return rows;
}

static void say_player(struct page *page, const char *heading, json_t *stops, const char *player)
{
    json_t *rows = rows_of(page, stops, player);

    page_table(
        page, heading,
        COLUMNS({ "Stop", "stop", CELL_COUNT }, { "What", "name", CELL_TEXT },
                { "Battles", "battles", CELL_COUNT }, { "Level", "level", CELL_NUMBER },
                { "Gold", "gold", CELL_COUNT }, { "Gets through", "chance.value", CELL_HEAT },
                { "HP lost", "hp_cost", CELL_PERCENT }, { "MP spent", "mp_cost", CELL_PERCENT },
                { "Items", "items_used", CELL_IF_ANY }, { "To reach 90%", "to_safety", CELL_TEXT },
                { "Note", "remark", CELL_TEXT }),
        rows);
    json_decref(rows);
}

static void say_curve(struct page *page, json_t *result)
{
    json_t *stops = value_at(result, "stops");

    if (!json_array_size(stops))
        return;
    say_findings(page, result);
    say_charts(page, stops, value_at(result, "saves"));
    say_player(page, "A player who explores", stops, "explore");
    say_player(page, "A player who rushes", stops, "rush");
    page_table(page, "The game's saves, beside the levels that the curve predicts",
               COLUMNS({ "Save", "name", CELL_TEXT }, { "Before stop", "stop", CELL_COUNT },
                       { "Level", "level", CELL_NUMBER },
                       { "Explores", "explore_level", CELL_NUMBER },
                       { "Rushes", "rush_level", CELL_NUMBER }, { "Gold", "gold", CELL_COUNT },
                       { "Cannot be read", "error", CELL_TEXT }),
               value_at(result, "saves"));
}

static void put_curve(struct writer *out, json_t *result)
{
    const char *const *paths =
        WORDS("player", "stop", "name", "map", "how", "optional", "can_lose", "battles", "level",
              "gold", "chance.value", "chance.low", "chance.high", "turns", "hp_cost", "mp_cost",
              "items_used", "grind.levels", "grind.battles");
    struct page page = { 0 };

    csv_titles(out, paths);
    for (const char *const *player = WORDS("explore", "rush"); *player; player++) {
        json_t *rows = rows_of(&page, value_at(result, "stops"), *player);

        for (size_t i = 0; i < json_array_size(rows); i++) {
            csv_fields(out, json_array_get(rows, i), paths);
            csv_end(out);
        }
        json_decref(rows);
    }
    arena_release(&page.arena);
}

const struct report curve_report = { "Difficulty curve", say_curve, .put = put_curve };
