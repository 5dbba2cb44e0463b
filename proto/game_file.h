/* What the data-driven rulesets share: a game is one game.json, whose "ruleset" says which. */
#ifndef PROTO_GAME_FILE_H
#define PROTO_GAME_FILE_H

#include "proto/reader.h"

#define GAME_FILE "game.json"

enum {
    GAME_NAME_LIMIT = 64,                     /* Characters. */
    GAME_NAME_SIZE = 4 * GAME_NAME_LIMIT + 1, /* Bytes that hold any name. */
};

/*
 * For codec.claims. So that its author hears what is wrong, a file is also claimed if it does not
 * parse, or has the member `telltale`, which only this ruleset's games have.
 */
bool game_file_claims(const char *folder, const char *ruleset, const char *telltale);

/* For codec.read_folder. */
json_t *game_file_read(const char *folder, struct problem *problem);

/* As read_object(), and "note", which is for the author, must be text. */
bool read_noted_object(const struct node *node, const char *const *known);

/* A name that a game gives to something of its own. */
bool game_file_check_name(const struct node *place, const char *name);

/* How a member of the file becomes a table. */
struct table_plan {
    const char *const *built_in; /* Optional: names that come first, whether or not it has them. */
    size_t limit;
    size_t spare; /* Room for names that the caller adds. */
};

/*
 * Numbers the members of `rows` in the byte order of their names, so that the order of keys in a
 * file changes nothing. Stored battles hold these ids. Its label is the key of `rows`, which must
 * be a literal. After a problem it is empty.
 */
struct table game_file_table(struct fray_game *game, const struct node *rows,
                             struct table_plan plan);

/* As game_add_notice(). */
PRINTF_LIKE(5, 6)
uint32_t game_file_notice(struct fray_game *game, struct row row, enum notice_level level,
                          const char *code, const char *format, ...);

#endif
