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

static const char *replay_flags(struct page *page, json_t *request)
{
    const char *quote = json_is_string(value_at(request, "troop")) ? "\"" : "";
    const char *level = value_at(request, "level")
                            ? page_text(page, " --level %.0f", number_at(request, "level"))
                            : "";

    return page_text(page, "--troop %s%s%s%s%s --policy %s --seed %.0f", quote,
                     page_value(page, request, "troop", CELL_EXACT), quote,
                     value_at(request, "party") ? " --party story" : "", level,
                     policy_flags(page, value_at(request, "policy")), number_at(request, "seed"));
}

/* "Ogre (12)". */
static const char *title_of(struct page *page, json_t *troop)
{
    if (!json_is_number(value_at(troop, "id")))
        return text_at(troop, "name");
    return page_join(page, text_at(troop, "name"), " ",
                     page_text(page, "(%.0f)", number_at(troop, "id")));
}

static json_t *troop_with(json_t *troops, json_t *id)
{
    for (size_t i = 0; i < json_array_size(troops); i++) {
        if (json_equal(value_at(json_array_get(troops, i), "id"), id))
            return json_array_get(troops, i);
    }
    return NULL;
}

static void say_ranking(struct page *page, json_t *result)
{
    json_t *ranking = value_at(result, "ranking");

    if (json_array_size(ranking))
        page_line(page, LINE_HEADING,
                  "Worst first, each with the flags that make fray replay show it");
    EACH_JSON_ITEM(i, id, ranking) {
        json_t *troop = troop_with(value_at(result, "troops"), id);
        const char *sentences = text_at(troop, "summary");

        EACH_JSON_ITEM(j, flag, value_at(troop, "flags")) {
            if (!json_equal(value_at(flag, "summary"), value_at(troop, "summary")))
                sentences = page_join(page, sentences, " ", text_at(flag, "summary"));
        }
        page_line(page, LINE_LOG, "%zu. %s: %s [%s]", i + 1, title_of(page, troop), sentences,
                  replay_flags(page, value_at(troop, "request")));
    }
}

static const char *note_on(struct page *page, json_t *troop)
{
    const char *story = text_at(troop, "story");
    const char *note = value_at(troop, "empty")         ? "no enemies"
                       : strcmp(story, "may_lose") == 0 ? "may be lost"
                       : strcmp(story, "aborts") == 0   ? "ended by its event"
                                                        : "";

    EACH_JSON_ITEM(i, flag, value_at(troop, "flags"))
        note = page_join(page, note, ", ", text_at(flag, "flag"));
    return note;
}

/* The troops that are never fought, or else the others. A new list. */
static json_t *list_rows(struct page *page, json_t *result, bool never_fought)
{
    bool by_level = number_at(result, "levels.0") < number_at(result, "levels.1");
    json_t *rows = json_array();

    EACH_JSON_ITEM(i, troop, value_at(result, "troops")) {
        if ((value_at(troop, "empty") && !*text_at(troop, "name")) ||
            (strcmp(text_at(troop, "story"), "never_fought") == 0) != never_fought)
            continue;
        json_array_append_new(
            rows, json_pack("{s:s, s:O, s:O, s:s}", "title", title_of(page, troop), "troop", troop,
                            by_level ? "levels" : "rates", troop, "note", note_on(page, troop)));
    }
    return rows;
}

static void say_ratings(struct page *page, const char *heading, json_t *rows)
{
    page_table(page, heading,
               COLUMNS({ "Troop", "title", CELL_TEXT },
                       { "Met at level", "troop.expected_level", CELL_COUNT },
                       { "Careful wins half", "levels.strong.level_50", CELL_COUNT },
                       { "9 in 10", "levels.strong.level_90", CELL_COUNT },
                       { "Careless wins half", "levels.weak.level_50", CELL_COUNT },
                       { "9 in 10", "levels.weak.level_90", CELL_COUNT },
                       { "Careful wins", "rates.strong.win_rate", CELL_RATE },
                       { "Careless wins", "rates.weak.win_rate", CELL_RATE },
                       { "Hits to fell an enemy", "troop.hits_to_kill", CELL_NUMBER },
                       { "a member", "troop.hits_to_be_killed", CELL_NUMBER },
                       { "Notes", "note", CELL_TEXT }),
               rows);
}

static void say_audit(struct page *page, json_t *result)
{
    bool by_level = number_at(result, "levels.0") < number_at(result, "levels.1");
    json_t *fought = list_rows(page, result, false);
    json_t *unfought = list_rows(page, result, true);
    size_t flagged = json_array_size(value_at(result, "ranking"));

    page_line(page, LINE_PLAIN, "The careful player: %s. The careless player: %s.",
              policy_flags(page, value_at(result, "strong")),
              policy_flags(page, value_at(result, "weak")));
    page_line(page, LINE_ANSWER, "%zu of %zu troops %s a look", flagged, json_array_size(fought),
              flagged == 1 ? "needs" : "need");
    say_ranking(page, result);
    say_ratings(page,
                by_level ? "The lowest level at which each player wins so often; blank if none"
                         : "How often each player wins",
                fought);
    if (by_level) {
        page_line(page, LINE_HEADING, "How the troops spread over the levels");
        page_histogram(page, "Share of the troops that the careful player can beat",
                       "Level at which it wins half", fought, "troop.strong.level_50", NULL);
    }
    say_ratings(page, "Troops that no map or event starts", unfought);
    json_decref(unfought);
    json_decref(fought);
}

/* A column for each flag, holding the seed that shows it. */
static void put_audit(struct writer *out, json_t *result)
{
    const char *const *paths = WORDS("id", "name", "level", RATING("weak"), RATING("strong"),
                                     "hits_to_kill", "hits_to_be_killed");
    const char *const *names = WORDS("unwinnable", "endless", "attack_only", "crashes", "too_hard",
                                     "luck", "slog", "harmless");
    const char *const *verdict = WORDS("expected_level", "story", "severity", "summary");

    for (const char *const *path = paths; *path; path++)
        csv_text(out, *path);
    for (const char *const *name = names; *name; name++)
        write_format(out, "%s.level,%s.seed,", *name, *name);
    csv_titles(out, verdict);
    EACH_JSON_ITEM(i, troop, value_at(result, "troops")) {
        csv_fields(out, troop, paths);
        for (const char *const *name = names; *name; name++)
            csv_fields(out, entry_named(value_at(troop, "flags"), "flag", *name),
                       WORDS("level", "seed"));
        csv_fields(out, troop, verdict);
        csv_end(out);
    }
}

const struct report audit_report = { "Audit", say_audit, .put = put_audit };
