#include "proto/rpgmaker/check/check.h"

#include "core/text.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/values.h"

#include <stdio.h>
#include <string.h>

uint32_t rm_report(const struct rm_site *site, enum notice_level level, const char *code,
                   const char *format, ...)
{
    struct fray_game *game = &site->game->base;
    char message[RM_FINDING_SIZE];
    struct problem printable = { 0 };

    FORMAT_ARGUMENTS(message, sizeof message, format);
    /* The game's own text may hold control codes, or have been cut in mid-character. */
    problem_raise_at(&printable, PROBLEM_BAD_GAME, NULL, "", message);
    if (game->notice_count) {
        const struct notice *last = &game->notices[game->notice_count - 1];

        if (last->row.table == site->row.table && last->row.id == site->row.id &&
            !strcmp(last->message, printable.detail))
            return game->notice_count - 1;
    }
    return game_add_notice(
        game, (struct notice){
                  .code = code, .message = printable.detail, .level = level, .row = site->row });
}

void rm_repeat_everywhere(const struct rm_site *whole, uint32_t notice)
{
    whole->game->base.notices[notice].everywhere = true;
}

json_t *rm_saved_row(const struct rm_site *site, int32_t table, int32_t id)
{
    return json_array_get(json_object_get(site->files, rm_table_files[table]), (size_t)id);
}

const char *rm_line_text(const struct rm_site *site, int32_t line, char text[RM_FINDING_SIZE])
{
    if (site->page)
        snprintf(text, RM_FINDING_SIZE, "page %zu, line %d", site->page_number, line + 1);
    else
        snprintf(text, RM_FINDING_SIZE, "line %d", line + 1);
    return text;
}

static void check_event(const struct rm_site *site)
{
    rm_check_event_ids(site);
    rm_check_flow(site);
    rm_check_skipped_commands(site);
}

static void check_pages(struct rm_site site, const json_t *pages)
{
    const struct rm_troop *troop = &site.game->troops[site.row.id];

    for (size_t i = 0; i < troop->page_count; i++) {
        struct rm_page *page = &troop->pages[i];

        site.page = page;
        site.page_number = i + 1;
        site.event = &page->event;
        site.lines = json_object_get(json_array_get(pages, i), "list");
        if (page->at_turn_end || page->on_turn || page->on_enemy || page->on_actor ||
            page->on_switch)
            check_event(&site);
        else if (page->event.count > 1)
            rm_report(&site, NOTICE_INFO, "page_never_runs",
                      "page %zu has commands but no condition, so it never runs", site.page_number);
    }
}

static void check_row(struct rm_site site)
{
    json_t *row = rm_saved_row(&site, site.row.table, site.row.id);
    json_t *id = json_object_get(row, "id");

    if (site.row.table == TABLE_TROOPS)
        check_pages(site, json_object_get(row, "pages"));
    if (site.row.table == RM_COMMON_EVENTS) {
        site.event = &site.game->common_events[site.row.id];
        site.lines = json_object_get(row, "list");
        if (site.event->reachable)
            check_event(&site);
        if (rm_integer_of(json_object_get(row, "trigger")) && site.event->count > 1)
            rm_report(&site, NOTICE_UNMODELLED, "map_trigger",
                      "on the map it runs by itself while switch %d is on, which it does not for a "
                      "party in fray",
                      rm_integer_of(json_object_get(row, "switchId")));
    }
    if (id && rm_integer_of(id) != site.row.id)
        rm_report(&site, NOTICE_UNMODELLED, "misplaced_row",
                  "its id is %d but its place in the file is %d; the engine uses now one and now "
                  "the other, and fray only the place",
                  rm_integer_of(id), site.row.id);
    rm_check_row_ids(&site);
}

/* The first <tag> of a row's note, or NULL. */
static const char *note_tag(json_t *row)
{
    const char *note = json_string_value(json_object_get(row, "note"));
    const char *tag = note ? strchr(note, '<') : NULL;

    return tag && strchr(tag, '>') ? tag : NULL;
}

static void check_note_tags(const struct rm_site *whole, int32_t table)
{
    enum { SHOWN = 40 };
    const char *example = NULL;
    size_t count = 0;

    for (int32_t id = whole->game->base.tables[table].count; id-- > 1;) {
        const char *tag = note_tag(rm_saved_row(whole, table, id));

        count += tag != NULL;
        example = tag ? tag : example;
    }
    if (!example)
        return;
    size_t length = strcspn(example, ":>\r\n");

    rm_report(whole, NOTICE_INFO, "note_tags",
              "%zu of the %s %s note tags such as %.*s>, which only plugins read", count,
              whole->game->base.tables[table].label, count == 1 ? "has" : "have",
              length < SHOWN ? (int)length : SHOWN, example);
}

static void check_table(struct rm_site site, int32_t table)
{
    if (json_is_object(rm_saved_row(&site, table, 0)) &&
        (table == TABLE_SKILLS || !rm_exists(site.game, table, 0)))
        RM_REPORT_EVERYWHERE(&site, "row_zero",
                             "%s begins with a row where the editor saves null; the engine uses "
                             "that row wherever an id is 0, and fray may not",
                             rm_table_files[table]);
    check_note_tags(&site, table);
    for (int32_t id = 1; id < site.game->base.tables[table].count; id++) {
        site.row = (struct row){ table, id };
        if (rm_exists(site.game, table, id))
            check_row(site);
    }
}

void rm_check(struct rm_game *game, json_t *files)
{
    const struct rm_site whole = { .game = game, .files = files };

    rm_check_scripts(&whole);
    rm_check_game_ids(&whole);
    for (int32_t table = TABLE_HEROES; table < RM_TABLE_END; table++)
        check_table(whole, table);
    rm_check_enemy_actions(game);
    rm_check_recursion(game);
}
