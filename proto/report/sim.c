#include "proto/report/sections.h"

static void say_outcomes(struct page *page, json_t *result)
{
    json_t *rows = json_array();

    EACH_JSON_MEMBER(name, count, value_at(result, "outcomes")) {
        if (json_number_value(count) > 0)
            json_array_append_new(
                rows, json_pack("{s:s, s:O, s:f, s:O?}", "outcome", name, "battles", count, "share",
                                json_number_value(count) / number_at(result, "battles"), "seed",
                                json_object_get(value_at(result, "examples"), name)));
    }
    page_table(page, "Outcomes",
               COLUMNS({ "Outcome", "outcome", CELL_TEXT }, { "Battles", "battles", CELL_COUNT },
                       { "Share", "share", CELL_PERCENT }, { "Example seed", "seed", CELL_EXACT }),
               rows);
    json_decref(rows);
}

static void say_turns(struct page *page, json_t *result)
{
    json_t *turns = value_at(result, "turns");

    page_line(page, LINE_HEADING, "Turns: mean %s, median %.0f, nine in ten within %.0f",
              page_value(page, turns, "mean", CELL_MEAN), number_at(turns, "median"),
              number_at(turns, "p90"));
    page_histogram(page, "Share of battles", "Turns", value_at(turns, "histogram"), "turns",
                   "battles");
}

static void say_examples(struct page *page, json_t *result)
{
    static const struct {
        const char *name, *turns;
    } examples[] = { { "short", "min" }, { "typical", "median" }, { "long", "max" } };
    json_t *rows = json_array();

    for (size_t i = 0; i < COUNT_OF(examples); i++)
        json_array_append_new(
            rows, json_pack("{s:s, s:O?, s:O?}", "fight", examples[i].name, "turns",
                            value_at(value_at(result, "turns"), examples[i].turns), "seed",
                            value_at(value_at(result, "examples"), examples[i].name)));
    page_table(page, "To read one: fray replay, with the same fight and --seed",
               COLUMNS({ "Fight", "fight", CELL_TEXT }, { "Turns", "turns", CELL_COUNT },
                       { "Seed", "seed", CELL_EXACT }),
               rows);
    json_decref(rows);
}

static void say_narrowing(struct page *page, json_t *result)
{
    page_line(
        page, LINE_PLAIN,
        "The stock rules agreed on win or loss in %s of these battles, so fray played %s quick "
        "ones by them to see how lucky these were. The interval is as narrow as %s battles "
        "would make it.",
        page_value(page, result, "narrowed.alike", CELL_COUNT),
        page_value(page, result, "narrowed.native_battles", CELL_COUNT),
        page_value(page, result, "narrowed.worth", CELL_COUNT));
}

static void say_sim(struct page *page, json_t *result)
{
    if (number_at(result, "battles") <= 0)
        return;
    say_rate(page, "Win rate", estimate_at(result, "win_rate"));
    if (value_at(result, "narrowed"))
        say_narrowing(page, result);
    say_outcomes(page, result);
    say_turns(page, result);
    say_details(page, result, "battle");
    say_examples(page, result);
}

static void put_measure(struct writer *out, const char *section, json_t *row, const char *field)
{
    csv_text(out, section);
    csv_fields(out, row, WORDS("side", "id"));
    csv_value(out, value_at(row, value_at(row, "rule") ? "rule" : "name"));
    csv_text(out, field);
    csv_value(out, value_at(row, field));
    csv_end(out);
}

/* A simulation has several tables, so it is written as one measure to a record. */
static void put_sim(struct writer *out, json_t *result)
{
    const char *const *fields =
        WORDS(BATTLE_FIELDS, "turns.total", "turns.min", "turns.median", "turns.p90", "turns.max",
              "draws", "rewards.exp", "rewards.gold", "hits_to_kill", "hits_to_be_killed");
    const char *const *lists =
        WORDS("members", "skills", "items", "states", "rewards.drops", "rules");

    csv_titles(out, WORDS("section", "side", "id", "name", "measure", "value"));
    for (; *fields; fields++) {
        if (value_at(result, *fields))
            put_measure(out, "summary", result, *fields);
    }
    EACH_JSON_ITEM(i, row, value_at(result, "turns.histogram")) {
        write_format(out, "turns,,%.0f,,battles,%.0f,", number_at(row, "turns"),
                     number_at(row, "battles"));
        csv_end(out);
    }
    for (; *lists; lists++) {
        EACH_JSON_ITEM(i, row, value_at(result, *lists)) {
            EACH_JSON_MEMBER(key, value, row) {
                if (json_is_number(value) && strcmp(key, "id") != 0)
                    put_measure(out, *lists, row, key);
            }
        }
    }
}

const struct report sim_report = { "Simulation", say_sim, .put = put_sim };
