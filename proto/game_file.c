#include "proto/game_file.h"

#include "core/text.h"
#include "proto/files.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

json_t *game_file_read(const char *folder, struct problem *problem)
{
    char path[PATH_MAX];
    json_t *game =
        file_read_json(path_join(path, folder, GAME_FILE), JSON_REJECT_DUPLICATES, problem);

    return game ? json_pack("{s:o}", GAME_FILE, game) : NULL;
}

bool game_file_claims(const char *folder, const char *ruleset, const char *telltale)
{
    if (!file_exists(folder, GAME_FILE))
        return false;
    json_t *files = game_file_read(folder, &(struct problem){ 0 });
    const json_t *game = json_object_get(files, GAME_FILE);
    const char *named = json_string_value(json_object_get(game, "ruleset"));
    bool claimed = !game || json_object_get(game, telltale) || (named && !strcmp(named, ruleset));

    json_decref(files);
    return claimed;
}

bool read_noted_object(const struct node *node, const char *const *known)
{
    read_text_or(MEMBER(node, "note"), NULL);
    return read_object(node, known);
}

static bool is_good_name(const char *name)
{
    size_t length = 0;
    utf8proc_int32_t code = 0;

    for (const uint8_t *at = (const uint8_t *)name; *at; length++) {
        utf8proc_ssize_t width = utf8proc_iterate(at, -1, &code);

        if (width < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
            return false;
        at += width;
    }
    return length >= 1 && length <= GAME_NAME_LIMIT;
}

bool game_file_check_name(const struct node *place, const char *name)
{
    return is_good_name(name) ||
           node_fail(place, PROBLEM_INVALID,
                     "a name must have 1 to %d characters, none of them a control code",
                     GAME_NAME_LIMIT);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct table game_file_table(struct fray_game *game, const struct node *rows,
                             struct table_plan plan)
{
    const char **names = arena_new(&game->arena, plan.limit + plan.spare, sizeof *names);
    size_t count = 0;

    for (; plan.built_in && plan.built_in[count]; count++)
        names[count] = plan.built_in[count];
    size_t built_in = count;

    EACH_MEMBER(row, rows) {
        if (plan.built_in && find_word(row.key, strlen(row.key), plan.built_in) >= 0)
            continue;
        if (count == plan.limit)
            node_fail(rows, PROBLEM_OUT_OF_RANGE, "a game may have at most %zu %s", plan.limit,
                      rows->key);
        else if (game_file_check_name(&row, row.key))
            names[count++] = arena_text(&game->arena, row.key);
    }
    qsort((void *)(names + built_in), count - built_in, sizeof *names, compare_names);
    return (struct table){ rows->key, names, node_ok(rows) ? (int32_t)count : 0, true };
}

uint32_t game_file_notice(struct fray_game *game, struct row row, enum notice_level level,
                          const char *code, const char *format, ...)
{
    char message[2 * GAME_NAME_SIZE];

    FORMAT_ARGUMENTS(message, sizeof message, format);
    return game_add_notice(
        game, (struct notice){ .code = code, .message = message, .level = level, .row = row });
}
