#include "proto/report/sections.h"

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
                       { "Healed", "healing", CELL_IF_ANY },
                       { "Dealt to allies", "damage_to_own_side", CELL_IF_ANY },
                       { "Healed enemies", "healing_to_other_side", CELL_IF_ANY }),
               value_at(result, "members"));
    page_table(page, page_text(page, "Skills, for each %s", unit),
               COLUMNS({ "Side", "side", CELL_TEXT }, { "Skill", "name", CELL_TEXT },
                       { "Uses", "uses", CELL_NUMBER }, { "Hits", "hits", CELL_NUMBER },
                       { "Misses", "misses", CELL_IF_ANY }, { "Damage", "damage", CELL_NUMBER },
                       { "Healing", "healing", CELL_IF_ANY },
                       { "To own side", "damage_to_own_side", CELL_IF_ANY },
                       { "Healed other side", "healing_to_other_side", CELL_IF_ANY }),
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
