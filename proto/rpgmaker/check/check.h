/* What is wrong with a linked game, or beyond fray. The compiler sees to formulas and script. */
#ifndef PROTO_RPGMAKER_CHECK_CHECK_H
#define PROTO_RPGMAKER_CHECK_CHECK_H

#include "core/rpgmaker/data/database.h"

#include <jansson.h>

/* Adds to the game's notices, in time linear in its size. */
void rm_check(struct rm_game *game, json_t *files);

/* The rest is shared by the checks. */

enum { RM_FINDING_SIZE = 480 };

/* A row, or the event of a row, that is being looked at. */
struct rm_site {
    struct rm_game *game;
    const json_t *files;
    struct row row;
    struct rm_event *event;
    const json_t *lines;        /* The event as the file has it. */
    const struct rm_page *page; /* NULL for a common event. */
    size_t page_number;
};

/* Returns the notice's index. One that only repeats the last is not added. */
PRINTF_LIKE(4, 5)
uint32_t rm_report(const struct rm_site *site, enum notice_level level, const char *code,
                   const char *format, ...);

/* For what bears on every battle, whether or not the battle meets it. */
#define RM_REPORT_EVERYWHERE(whole, ...) \
    rm_repeat_everywhere(whole, rm_report(whole, NOTICE_UNMODELLED, __VA_ARGS__))
void rm_repeat_everywhere(const struct rm_site *whole, uint32_t notice);

/* A row as its file has it, or NULL. */
json_t *rm_saved_row(const struct rm_site *site, int32_t table, int32_t id);

/* "page 2, line 7", or "line 7" in a common event. */
const char *rm_line_text(const struct rm_site *site, int32_t line, char text[RM_FINDING_SIZE]);
#define RM_LINE(site, line) rm_line_text(site, line, (char[RM_FINDING_SIZE]){ "" })

void rm_check_scripts(const struct rm_site *whole);
void rm_check_game_ids(const struct rm_site *whole);
void rm_check_row_ids(const struct rm_site *site);
void rm_check_event_ids(const struct rm_site *site);
void rm_check_enemy_actions(struct rm_game *game);
void rm_check_skipped_commands(const struct rm_site *site);
void rm_check_flow(const struct rm_site *site);
void rm_check_recursion(struct rm_game *game);

#endif
