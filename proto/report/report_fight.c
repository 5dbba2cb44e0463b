/* The reports on one fight, or on one chain of fights. */
#include "proto/report/sections.h"

static void say_outcomes(struct page *page, json_t *result)
{
    json_t *rows = json_array();
    const char *name = NULL;
    json_t *count = NULL;

    json_object_foreach(value_at(result, "outcomes"), name, count) {
        if (json_number_value(count) > 0)
            json_array_append_new(rows,
                                  json_pack("[s, O, f, O?]", name, count,
                                            json_number_value(count) / number_at(result, "battles"),
                                            json_object_get(value_at(result, "examples"), name)));
    }
    page_table(page, "Outcomes",
               COLUMNS({ "Outcome", "0", CELL_TEXT }, { "Battles", "1", CELL_COUNT },
                       { "Share", "2", CELL_PERCENT }, { "Example seed", "3", CELL_EXACT }),
               rows);
    json_decref(rows);
}

static void say_turns(struct page *page, json_t *result)
{
    json_t *turns = value_at(result, "turns");

    page_line(page, LINE_HEADING, "Turns: mean %s, median %.0f, nine in ten within %.0f",
              page_value(page, turns, "mean", CELL_MEAN), number_at(turns, "median"),
              number_at(turns, "p90"));
    say_histogram(page, (struct chart){ .x_title = "Turns", .y_title = "Share of battles" },
                  value_at(turns, "histogram"), "turns", "battles");
}

static void say_examples(struct page *page, json_t *result)
{
    static const struct {
        const char *name, *turns;
    } examples[] = { { "short", "min" }, { "typical", "median" }, { "long", "max" } };
    json_t *rows = json_array();

    for (size_t i = 0; i < COUNT_OF(examples); i++)
        json_array_append_new(rows,
                              json_pack("[s, O?, O?]", examples[i].name,
                                        value_at(value_at(result, "turns"), examples[i].turns),
                                        value_at(value_at(result, "examples"), examples[i].name)));
    page_table(page, "To read one: fray replay, with the same fight and --seed",
               COLUMNS({ "Fight", "0", CELL_TEXT }, { "Turns", "1", CELL_COUNT },
                       { "Seed", "2", CELL_EXACT }),
               rows);
    json_decref(rows);
}

static void say_rewards(struct page *page, json_t *rewards, const char *unit)
{
    const char *list = "";
    json_t *drop = NULL;
    size_t i = 0;

    if (number_at(rewards, "exp") > 0 || number_at(rewards, "gold") > 0)
        list = page_text(page, "%s EXP, %s gold", page_value(page, rewards, "exp", CELL_NUMBER),
                         page_value(page, rewards, "gold", CELL_NUMBER));
    json_array_foreach(value_at(rewards, "drops"), i, drop)
        list = page_join(page, list, ", ",
                         page_text(page, "%s %s", page_value(page, drop, "gained", CELL_NUMBER),
                                   text_at(drop, "name")));
    if (!*list)
        return;
    page_line(page, LINE_HEADING, "Rewards, for each %s", unit);
    page_line(page, LINE_LOG, "%s", list);
}

/* `unit` is what the means are taken over. */
static void say_details(struct page *page, json_t *result, const char *unit)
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

static void say_rate(struct page *page, const char *what, struct estimate rate)
{
    page_line(page, LINE_ANSWER, "%s %s (95%% interval: %s to %s)", what,
              page_number(page, rate.value, CELL_PERCENT),
              page_number(page, rate.low, CELL_PERCENT),
              page_number(page, rate.high, CELL_PERCENT));
}

void say_sim(struct page *page, json_t *result)
{
    if (number_at(result, "battles") <= 0)
        return;
    say_rate(page, "Win rate", estimate_at(result, "win_rate"));
    say_outcomes(page, result);
    say_turns(page, result);
    say_details(page, result, "battle");
    say_examples(page, result);
}

void say_replay(struct page *page, json_t *result)
{
    json_t *log = value_at(result, "log");
    bool has_turns = false;
    json_t *line = NULL;
    size_t i = 0;

    json_array_foreach(log, i, line)
        has_turns |= strcmp(text_at(line, "type"), "turn") == 0;
    if (value_at(result, "seed"))
        page_line(page, LINE_PLAIN, "Seed: %.0f", number_at(result, "seed"));
    json_array_foreach(log, i, line) {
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

void say_campaign(struct page *page, json_t *result)
{
    json_t *fights = value_at(result, "fights");

    if (number_at(result, "runs") <= 0)
        return;
    say_rate(page, "Parties that get through:", estimate_at(result, "finish_rate"));
    page_line(page, LINE_PLAIN, "%s parties survive %s of %zu fights on average.",
              page_value(page, result, "runs", CELL_COUNT),
              page_value(page, result, "fights_survived", CELL_NUMBER), json_array_size(fights));
    say_curve(page,
              (struct chart){ .x_title = "Fight",
                              .y_title = "Parties still going, with the 95% interval",
                              .of_shares = true },
              fights, "fight", "survival");
    page_table(page, "After each fight, and what the survivors have left",
               COLUMNS({ "Fight", "fight", CELL_COUNT }, { "Troop", "troop", CELL_TEXT },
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
