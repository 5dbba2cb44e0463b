#include "proto/report/sections.h"

#define RATING(role) role ".level_50", role ".level_90", ESTIMATE(role ".win_rate")

/* As the command line takes it. */
static const char *policy_flags(struct page *page, json_t *policy)
{
    const char *name = text_at(policy, json_is_object(policy) ? "name" : "");

    if (!value_at(policy, "budget"))
        return name;
    return page_text(page, "%s --budget %.0f", name, number_at(policy, "budget"));
}

static const char *replay_flags(struct page *page, json_t *troop, json_t *flag)
{
    const char *quote = json_is_string(value_at(troop, "id")) ? "\"" : "";
    const char *level =
        value_at(flag, "level") ? page_text(page, " --level %.0f", number_at(flag, "level")) : "";

    return page_text(page, "--troop %s%s%s%s --policy %s --seed %.0f", quote,
                     page_value(page, troop, "id", CELL_EXACT), quote, level,
                     policy_flags(page, value_at(flag, "policy")), number_at(flag, "seed"));
}

/* Appends a row for each of the troop's flags, and returns their names. */
static const char *list_flags(struct page *page, json_t *troop, json_t *rows)
{
    const char *names = json_is_true(value_at(troop, "empty")) ? "(no enemies)" : "";

    EACH_JSON_ITEM(i, flag, value_at(troop, "flags")) {
        names = page_join(page, names, ", ", text_at(flag, "flag"));
        json_array_append_new(rows, json_pack("{s:s, s:s, s:s}", "troop", text_at(troop, "name"),
                                              "flag", text_at(flag, "flag"), "replay",
                                              replay_flags(page, troop, flag)));
    }
    return names;
}

static void say_audit(struct page *page, json_t *result)
{
    json_t *troops = value_at(result, "troops");
    json_t *rows = json_array();
    json_t *flags = json_array();
    bool by_level = number_at(result, "levels.0") < number_at(result, "levels.1");
    size_t flagged = 0;

    EACH_JSON_ITEM(i, troop, troops) {
        json_t *id = value_at(troop, "id");

        if (value_at(troop, "empty") && !*text_at(troop, "name"))
            continue;
        flagged += value_at(troop, "flags.0") != NULL;
        json_array_append_new(rows, json_pack("{s:O, s:O?, s:O, s:s}", "troop", troop, "id",
                                              json_is_number(id) ? id : NULL,
                                              by_level ? "levels" : "rates", troop, "flags",
                                              list_flags(page, troop, flags)));
    }
    page_line(page, LINE_PLAIN, "Weak policy: %s. Strong policy: %s.",
              policy_flags(page, value_at(result, "weak")),
              policy_flags(page, value_at(result, "strong")));
    page_line(page, LINE_ANSWER, "%zu of %zu troops are flagged", flagged, json_array_size(rows));
    page_table(page, by_level ? "The levels at which each policy wins so often" : "Win rates",
               COLUMNS({ "Id", "id", CELL_EXACT }, { "Troop", "troop.name", CELL_TEXT },
                       { "Weak 50%", "levels.weak.level_50", CELL_COUNT },
                       { "90%", "levels.weak.level_90", CELL_COUNT },
                       { "Strong 50%", "levels.strong.level_50", CELL_COUNT },
                       { "90%", "levels.strong.level_90", CELL_COUNT },
                       { "Weak", "rates.weak.win_rate", CELL_RATE },
                       { "Strong", "rates.strong.win_rate", CELL_RATE },
                       { "Hits to kill", "troop.hits_to_kill", CELL_NUMBER },
                       { "to be killed", "troop.hits_to_be_killed", CELL_NUMBER },
                       { "Flags", "flags", CELL_TEXT }),
               rows);
    page_table(page, "To see a flag for yourself: fray replay, with the same game and party",
               COLUMNS({ "Troop", "troop", CELL_TEXT }, { "Flag", "flag", CELL_TEXT },
                       { "Replay with", "replay", CELL_TEXT }),
               flags);
    if (by_level)
        page_histogram(page, "Share of the troops that the strong policy can beat",
                       "Level at which it wins half", troops, "strong.level_50", NULL);
    json_decref(flags);
    json_decref(rows);
}

/* A column for each flag, holding the seed that shows it. */
static void put_audit(struct writer *out, json_t *result)
{
    const char *const *paths = WORDS("id", "name", "level", RATING("weak"), RATING("strong"),
                                     "hits_to_kill", "hits_to_be_killed");
    const char *const *names = WORDS("unwinnable", "endless", "attack_only", "crashes");

    for (const char *const *path = paths; *path; path++)
        csv_text(out, *path);
    for (const char *const *name = names; *name; name++)
        write_format(out, "%s.level,%s.seed,", *name, *name);
    csv_end(out);
    EACH_JSON_ITEM(i, troop, value_at(result, "troops")) {
        csv_fields(out, troop, paths);
        for (const char *const *name = names; *name; name++)
            csv_fields(out, entry_named(value_at(troop, "flags"), "flag", *name),
                       WORDS("level", "seed"));
        csv_end(out);
    }
}

const struct report audit_report = { "Audit", say_audit, .put = put_audit };
