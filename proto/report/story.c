#include "proto/report/sections.h"

/* "Cove (4), event 2 (Ambush), page 1" */
static const char *place_text(struct page *page, json_t *entry)
{
    const char *text = "";
    json_t *regions = value_at(entry, "regions");
    const char *list = "";

    if (value_at(entry, "map"))
        text = page_text(page, "%s (map %.0f)", text_at(entry, "place"), number_at(entry, "map"));
    if (value_at(entry, "event"))
        text = page_text(page, "%s, event %.0f", text, number_at(entry, "event"));
    if (value_at(entry, "common_event"))
        text = page_join(page, text, ", ",
                         page_text(page, "common event %.0f", number_at(entry, "common_event")));
    for (size_t i = 0; i < json_array_size(regions); i++)
        list = page_join(page, list, ", ",
                         page_value(page, json_array_get(regions, i), "", CELL_EXACT));
    return *list && strcmp(list, "0") != 0 ? page_text(page, "%s, region %s", text, list) : text;
}

const char *staging_text(struct page *page, json_t *fight)
{
    const char *loss = text_at(fight, "loss");
    const char *text = !strcmp(text_at(fight, "how"), "encounter")   ? "random encounter"
                       : json_is_true(value_at(fight, "can_escape")) ? "can escape"
                                                                     : "no escape";

    if (!strcmp(loss, "story_goes_on"))
        text = page_join(page, text, ", ", "the story goes on after a loss");
    else if (!strcmp(loss, "try_again"))
        text = page_join(page, text, ", ", "can lose and try again");
    else if (json_is_true(value_at(fight, "can_lose")))
        text = page_join(page, text, ", ", "a loss leads to Game Over");
    return json_is_true(value_at(fight, "aborts"))
               ? page_join(page, text, ", ", "its own event can end it")
               : text;
}

/* Each of these says what an entry of one list amounts to. */
typedef const char *describer(struct page *page, json_t *entry);

static const char *goods_text(struct page *page, json_t *entry)
{
    const char *text =
        number_at(entry, "gold") > 0 ? page_text(page, "%.0f gold", number_at(entry, "gold")) : "";

    EACH_JSON_ITEM(i, ware, value_at(entry, "goods")) {
        const char *name = text_at(ware, "name");

        if (value_at(ware, "price"))
            name = page_text(page, "%s (%.0f)", name, number_at(ware, "price"));
        else if (number_at(ware, "count") != 1)
            name = page_text(page, "%s x%.0f", name, number_at(ware, "count"));
        text = page_join(page, text, ", ", name);
    }
    return text;
}

static const char *join_text(struct page *page, json_t *entry)
{
    (void)page;
    return json_is_true(value_at(entry, "leaves")) ? "leaves" : "joins";
}

static const char *inn_text(struct page *page, json_t *entry)
{
    return number_at(entry, "price") > 0 ? page_text(page, "%.0f gold", number_at(entry, "price"))
                                         : "free";
}

static const char *unused_text(struct page *page, json_t *entry)
{
    (void)page;
    (void)entry;
    return NULL;
}

static const char *fault_text(struct page *page, json_t *entry)
{
    (void)page;
    return text_at(entry, "message");
}

static const struct part {
    const char *list, *heading, *who, *what;
    describer *describe;
} parts[] = {
    { "fights", "Where troops are fought", "Troop", "Terms", staging_text },
    { "never_fought", "Troops that no map or event starts, though a plugin may", "Troop", "",
      unused_text },
    { "joins", "Who joins and leaves", "Actor", "Change", join_text },
    { "shops", "Shops", "", "Goods", goods_text },
    { "inns", "Inns and other places of rest", "", "Price", inn_text },
    { "chests", "Chests and gifts", "", "Contents", goods_text },
    { "faults", "What needs a look", "", "What", fault_text },
};

static json_t *rows_of(struct page *page, json_t *result, const struct part *part)
{
    json_t *rows = json_array();

    EACH_JSON_ITEM(i, entry, value_at(result, part->list)) {
        json_t *id = value_at(entry, value_at(entry, "troop") ? "troop" : "actor");
        const char *place = place_text(page, entry);

        json_array_append_new(rows, json_pack("{s:s, s:O*, s:O*, s:s*, s:s*}", "list", part->list,
                                              "id", *part->who ? id : NULL, "name",
                                              *part->who ? value_at(entry, "name") : NULL, "where",
                                              *place ? place : NULL, "what",
                                              part->describe(page, entry)));
    }
    return rows;
}

static void say_saves(struct page *page, json_t *saves)
{
    json_t *rows = json_array();

    EACH_JSON_ITEM(i, save, saves) {
        const char *party = text_at(save, "error");

        EACH_JSON_ITEM(j, member, value_at(save, "party"))
            party = page_join(
                page, party, ", ",
                page_text(page, "%s %.0f", text_at(member, "name"), number_at(member, "level")));
        json_array_append_new(
            rows, json_pack("{s:s, s:O*, s:s}", "slot",
                            page_text(page, "%.0f%s", number_at(save, "slot"),
                                      json_is_true(value_at(save, "latest")) ? " (latest)" : ""),
                            "place", value_at(save, "place"), "party", party));
    }
    page_table(page, "Saves",
               COLUMNS({ "Slot", "slot", CELL_TEXT }, { "Where", "place", CELL_TEXT },
                       { "Party, with levels", "party", CELL_TEXT }),
               rows);
    json_decref(rows);
}

static void say_story(struct page *page, json_t *result)
{
    page_line(page, LINE_ANSWER,
              "Maps: %zu. Places where a troop is fought: %zu. Troops never fought: %zu.",
              json_array_size(value_at(result, "maps")),
              json_array_size(value_at(result, "fights")),
              json_array_size(value_at(result, "never_fought")));
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++) {
        json_t *rows = rows_of(page, result, part);

        page_table(page, part->heading,
                   COLUMNS({ "Id", "id", CELL_EXACT }, { part->who, "name", CELL_TEXT },
                           { "Where", "where", CELL_TEXT }, { part->what, "what", CELL_TEXT }),
                   rows);
        json_decref(rows);
    }
    say_saves(page, value_at(result, "parties.saves"));
}

static void put_story(struct writer *out, json_t *result)
{
    const char *const *paths = WORDS("list", "id", "name", "where", "what");
    struct page page = { 0 };

    csv_titles(out, paths);
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++) {
        json_t *rows = rows_of(&page, result, part);

        for (size_t i = 0; i < json_array_size(rows); i++) {
            csv_fields(out, json_array_get(rows, i), paths);
            csv_end(out);
        }
        json_decref(rows);
    }
    arena_release(&page.arena);
}

const struct report story_report = { "Story", say_story, .put = put_story };
