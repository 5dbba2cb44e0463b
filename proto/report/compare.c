#include "proto/report/sections.h"

static void say_compare(struct page *page, json_t *result)
{
    json_t *variants = value_at(result, "variants");
    json_t *changes = json_array();

    page_table(page, "Each variant, with 95% intervals",
               COLUMNS({ "Variant", "name", CELL_TEXT }, { "Win rate", "win_rate", CELL_RATE },
                       { "Turns", "turns.mean", CELL_MEAN },
                       { "HP left", "hp_left.value", CELL_PERCENT }),
               variants);
    json_array_extend(changes, variants);
    json_array_remove(changes, 0);
    page_table(page, "Against the baseline on the same seeds; an interval that spans 0 may be luck",
               COLUMNS({ "Variant", "name", CELL_TEXT },
                       { "Win rate, points", "difference.win_rate", CELL_POINTS },
                       { "Turns", "difference.turns", CELL_CHANGE },
                       { "HP left, points", "difference.hp_left", CELL_POINTS }),
               changes);
    json_decref(changes);
}

const struct report compare_report = {
    "Comparison", say_compare, .list = "variants",
    WORDS("name", BATTLE_FIELDS, ESTIMATE("hp_left"), ESTIMATE("difference.win_rate"),
          ESTIMATE("difference.turns"), ESTIMATE("difference.hp_left"))
};
