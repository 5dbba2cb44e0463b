#include "tests/loader/games.h"

#include "tests/support/folders.h"

#include <stdio.h>
#include <stdlib.h>

static json_t *part_of(json_t *json, const char *key)
{
    return json_is_array(json) ? json_array_get(json, strtoul(key, NULL, 10))
                               : json_object_get(json, key);
}

static void apply(json_t *parent, const char *edit)
{
    char key[64];
    size_t length = strcspn(edit, "/=");
    const char *rest = edit + length + 1;

    snprintf(key, sizeof key, "%.*s", (int)length, edit);
    if (edit[length] == '/')
        apply(part_of(parent, key), rest);
    else if (!*rest)
        ck_assert_int_eq(json_object_del(parent, key), 0);
    else if (json_is_array(parent))
        ck_assert_int_eq(json_array_set_new(parent, strtoul(key, NULL, 10), test_json(rest)), 0);
    else
        ck_assert_int_eq(json_object_set_new(parent, key, test_json(rest)), 0);
}

json_t *edited_files(const char *const *edits)
{
    json_t *files = rm_read_folder(EXAMPLE, &(struct problem){ 0 });

    ck_assert_ptr_nonnull(files);
    for (; *edits; edits++)
        apply(files, *edits);
    return files;
}

static struct rm_game *expect_game(struct fray_game *game, const struct problem *problem)
{
    ck_assert_msg(game, "%s", problem_text(problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    return (struct rm_game *)game;
}

struct rm_game *load_files(json_t *files)
{
    struct problem problem = { 0 };
    struct fray_game *game = rm_load(files, &problem);

    json_decref(files);
    return expect_game(game, &problem);
}

struct rm_game *load_folder(const char *folder)
{
    struct problem problem = { 0 };

    return expect_game(game_open(folder, &problem), &problem);
}

void assert_problem(const struct problem *problem, const char *part)
{
    char text[PROBLEM_TEXT_SIZE];

    ck_assert_msg(problem->kind, "no problem, where \"%s\" was expected", part);
    assert_contains(problem_text(problem, text), part);
}

void assert_refused(const char *edit, const char *part)
{
    struct problem problem = { 0 };
    json_t *files = edited_files(WORDS(edit));

    ck_assert_msg(!rm_load(files, &problem), "%s was accepted", edit);
    assert_problem(&problem, part);
    json_decref(files);
}

const struct notice *the_notice(const struct rm_game *game, const char *code, const char *part)
{
    const struct notice *found = NULL;
    const char *other = "none";

    for (uint32_t i = 0; i < game->base.notice_count; i++) {
        const struct notice *notice = &game->base.notices[i];

        other = notice->message;
        if (strcmp(notice->code, code) != 0 || !strstr(notice->message, part))
            continue;
        ck_assert_msg(!found, "\"%s\" is reported twice", part);
        found = notice;
    }
    ck_assert_msg(found, "no %s with \"%s\"; the last notice: %s", code, part, other);
    return found;
}

size_t count_notices(const struct rm_game *game, const char *code)
{
    size_t count = 0;

    for (uint32_t i = 0; i < game->base.notice_count; i++)
        count += !strcmp(game->base.notices[i].code, code);
    return count;
}

static char scratch_folder[PATH_MAX];

void scratch_open(void)
{
    folder_make_temporary(scratch_folder);
}

void scratch_close(void)
{
    folder_remove(scratch_folder);
}

const char *scratch(const char *path)
{
    static char whole[PATH_MAX];

    return path_join(whole, scratch_folder, path);
}

void scratch_write(const char *path, const char *text)
{
    folder_write(scratch_folder, path, text);
}

void scratch_save(const char *folder, json_t *files, size_t flags)
{
    char path[PATH_MAX];
    const char *name = NULL;
    json_t *content = NULL;

    json_object_del(files, "js");
    json_object_foreach(files, name, content) {
        char *text = json_dumps(content, flags);

        scratch_write(path_join(path, folder, name), text);
        free(text);
    }
    json_decref(files);
}
