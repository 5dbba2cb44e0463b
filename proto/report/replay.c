#include "proto/report/sections.h"

static void say_replay(struct page *page, json_t *result)
{
    json_t *log = value_at(result, "log");
    bool has_turns = entry_named(log, "type", "turn");

    if (value_at(result, "seed"))
        page_line(page, LINE_PLAIN, "Seed: %.0f", number_at(result, "seed"));
    EACH_JSON_ITEM(i, line, log) {
        bool turn = strcmp(text_at(line, "type"), "turn") == 0;

        if (!i && !turn)
            page_line(page, LINE_HEADING, "Start");
        if (has_turns)
            page_line(page, turn ? LINE_HEADING : LINE_LOG, "%s", text_at(line, "text"));
        else
            page_line(page, LINE_LOG, "%6.2f s  %s", number_at(line, "time") / 1000,
                      text_at(line, "text"));
    }
    if (json_is_true(value_at(result, "log_cut")))
        page_line(page, LINE_WARNING, "The log is cut off after %zu lines.", json_array_size(log));
    page_line(page, LINE_ANSWER, "Outcome: %s, in turn %.0f", text_at(result, "outcome"),
              number_at(result, "turn"));
    page_table(page, NULL,
               COLUMNS({ "Side", "side", CELL_TEXT }, { "Name", "name", CELL_TEXT },
                       { "HP", "hp", CELL_COUNT }, { "of", "max_hp", CELL_COUNT },
                       { "MP", "mp", CELL_COUNT }, { "of", "max_mp", CELL_COUNT }),
               value_at(result, "units"));
}

const struct report replay_report = { "Replay", say_replay, .list = "log",
                                      WORDS("time", "turn", "type", "text") };
