/* What all reports share: the opening and the notices. */
#include "proto/report/sections.h"

/* "Rat x2, Bat". */
static const char *list_names(struct page *page, json_t *names)
{
    const char *list = "";

    for (size_t i = 0, same = 0; i < json_array_size(names); i += same) {
        json_t *name = json_array_get(names, i);

        for (same = 1; json_equal(name, json_array_get(names, i + same));)
            same++;
        list = page_join(page, list, ", ", text_at(name, ""));
        if (same > 1)
            list = page_text(page, "%s x%zu", list, same);
    }
    return list;
}

static void say_fact(struct page *page, const char *label, const char *text)
{
    if (*text)
        page_line(page, LINE_PLAIN, "%s: %s", label, text);
}

/* "Maren (level 6: Cutlass, Coat)". */
static const char *member_text(struct page *page, json_t *member)
{
    const char *level =
        value_at(member, "level") ? page_text(page, "level %.0f", number_at(member, "level")) : "";
    const char *facts =
        page_join(page, level, ": ", list_names(page, value_at(member, "equipment")));

    return *facts ? page_text(page, "%s (%s)", text_at(member, "name"), facts)
                  : text_at(member, "name");
}

static void say_outfit(struct page *page, json_t *scenario)
{
    const char *members = "";
    const char *bag = "";
    bool tells_more = false;

    EACH_JSON_ITEM(i, member, value_at(scenario, "members")) {
        members = page_join(page, members, ", ", member_text(page, member));
        tells_more |= value_at(member, "level") || value_at(member, "equipment.0");
    }
    EACH_JSON_ITEM(i, item, value_at(scenario, "bag"))
        bag =
            page_join(page, bag, ", ",
                      page_text(page, "%s x%.0f", text_at(item, "name"), number_at(item, "count")));
    if (tells_more)
        say_fact(page, "Members", members);
    if (value_at(scenario, "bag"))
        say_fact(page, "Bag", *bag ? bag : "empty");
}

static void say_scenario(struct page *page, json_t *scenario)
{
    const char *party = list_names(page, value_at(scenario, "party"));
    const char *edits = "";

    if (value_at(scenario, "level"))
        party = page_text(page, "%s at level %.0f", party, number_at(scenario, "level"));
    EACH_JSON_MEMBER(path, value, value_at(scenario, "set"))
        edits = page_join(page, edits, ", ",
                          page_text(page, "%s = %s", path, page_value(page, value, "", CELL_TEXT)));
    say_fact(page, "Party", party);
    say_outfit(page, scenario);
    say_fact(page, "From the save", text_at(scenario, "save"));
    if (value_at(scenario, "left_out"))
        page_line(page, LINE_WARNING,
                  "Left out, as the save names them and the game lacks them: %s",
                  list_names(page, value_at(scenario, "left_out")));
    say_fact(page, "Enemies", list_names(page, value_at(scenario, "enemies")));
    if (value_at(scenario, "story"))
        say_fact(page, "In the story",
                 value_at(scenario, "story.how")
                     ? page_join(page, text_at(scenario, "story.place"), "; ",
                                 staging_text(page, value_at(scenario, "story")))
                     : "no map or event starts this troop");
    say_fact(page, "Encounters", list_names(page, value_at(scenario, "encounters")));
    if (value_at(scenario, "heal_with"))
        page_line(
            page, LINE_PLAIN, "Between fights: %.0f steps, and healing under %.0f%% HP with %s",
            number_at(scenario, "steps"), number_at(scenario, "heal_below") * 100,
            strcmp(text_at(scenario, "heal_with"), "both") == 0 ? "skills and items"
                                                                : text_at(scenario, "heal_with"));
    say_fact(page, "Policy", text_at(scenario, "policy"));
    say_fact(page, "Opponent's policy", text_at(scenario, "opponent"));
    say_fact(page, "What if", edits);
    say_fact(page, "Without", list_names(page, value_at(scenario, "ban")));
}

/* Says the notices of one level, each with its row in front. */
static void say_notices(struct page *page, json_t *notices, const char *level, const char *heading)
{
    if (entry_named(notices, "level", level))
        page_line(page, LINE_HEADING, "%s", heading);
    EACH_JSON_ITEM(i, notice, notices) {
        if (strcmp(text_at(notice, "level"), level) != 0)
            continue;
        const char *row = page_join(page, text_at(notice, "table"), " ",
                                    page_value(page, notice, "id", CELL_EXACT));

        if (json_is_number(value_at(notice, "id")) && *text_at(notice, "name"))
            row = page_text(page, "%s (%s)", row, text_at(notice, "name"));
        page_line(page, LINE_LOG, "%s", page_join(page, row, ": ", text_at(notice, "message")));
    }
}

static void say_findings(struct page *page, json_t *result)
{
    json_t *notices = value_at(result, "notices");

    page_table(page, "Where the real game would crash or hang",
               COLUMNS({ "Battles", "battles", CELL_COUNT }, { "Seed", "seed", CELL_EXACT },
                       { "Cause", "cause", CELL_TEXT }),
               value_at(result, "errors"));
    say_notices(page, notices, "mistake", "Mistakes in the game");
    say_notices(page, notices, "unmodelled", "Not modelled: the real game may differ");
    say_notices(page, notices, "info", "Notes");
}

static void say_check(struct page *page, json_t *result)
{
    page_line(page, LINE_ANSWER, "The game can be played. Mistakes: %.0f. Not modelled: %.0f.",
              number_at(result, "counts.mistake"), number_at(result, "counts.unmodelled"));
    if (value_at(result, "culprits"))
        page_line(page, LINE_HEADING, "What changes the rules, and so makes the scripts play");
    EACH_JSON_ITEM(i, culprit, value_at(result, "culprits")) {
        const char *plugin = text_at(culprit, "plugin");

        page_line(page, LINE_LOG, "%s: %s",
                  *plugin ? plugin : "The engine or a script in the data, with no plugin",
                  text_at(culprit, "difference"));
    }
}

static void say_effort(struct page *page, json_t *result)
{
    page_line(page, LINE_PLAIN, "Played: %s battles from seed %.0f in %.2f s%s%s",
              page_value(page, result, "battles", CELL_COUNT), number_at(result, "seed"),
              number_at(result, "seconds"), value_at(result, "date") ? ", on " : "",
              text_at(result, "date"));
}

static void say_backend(struct page *page, json_t *result)
{
    say_fact(page, "Back end",
             page_join(page, text_at(result, "backend"), "; ", text_at(result, "backend_reason")));
}

/* The notices come last, where a reader of the answer alone would miss them. */
static void say_caution(struct page *page, json_t *notices)
{
    if (entry_named(notices, "level", "mistake") || entry_named(notices, "level", "unmodelled"))
        page_line(page, LINE_WARNING,
                  "Something in these battles is a mistake or is not modelled: see the end.");
}

static const struct report check_report = {
    "Check", say_check, .list = "notices", WORDS("level", "code", "table", "id", "name", "message")
};

const struct report *report_of(json_t *result)
{
#define X(name)                                       \
    if (strcmp(text_at(result, "study"), #name) == 0) \
        return &name##_report;
    STUDIES(X)
#undef X
    return &check_report;
}

void page_opening(struct page *page, json_t *result)
{
    const struct report *report = report_of(result);

    page_line(page, LINE_TITLE, "%s",
              page_join(page, report->title, ": ",
                        page_join(page, text_at(result, "scenario.troop"), " in ",
                                  text_at(result, "title"))));
    say_scenario(page, value_at(result, "scenario"));
    if (report != &check_report && report != &replay_report && report != &story_report)
        say_effort(page, result);
    say_backend(page, result);
    say_fact(page, "Command", text_at(result, "command"));
    EACH_JSON_ITEM(i, warning, value_at(result, "warnings"))
        page_line(page, LINE_WARNING, "%s", text_at(warning, "message"));
    if (report != &check_report)
        say_caution(page, value_at(result, "notices"));
    if (json_is_true(value_at(result, "interrupted")))
        page_line(page, LINE_WARNING, "Interrupted: this is the result so far.");
}

void page_answer(struct page *page, json_t *result)
{
    report_of(result)->say(page, result);
    if (value_at(result, "written"))
        page_line(page, LINE_ANSWER, "Written to %s", text_at(result, "written.folder"));
    EACH_JSON_ITEM(i, backup, value_at(result, "written.backups"))
        page_line(page, LINE_PLAIN, "The file as it was is kept as %s", text_at(backup, ""));
    if (value_at(result, "written.route"))
        page_line(page, LINE_PLAIN,
                  "The route that this answer is for is kept as %s; delete it to draft one from "
                  "the maps again",
                  text_at(result, "written.route"));
}

void page_report(struct page *page, json_t *result)
{
    page_opening(page, result);
    page_answer(page, result);
    say_findings(page, result);
}

void page_findings(struct page *page, json_t *result)
{
    say_backend(page, result);
    say_findings(page, result);
}
