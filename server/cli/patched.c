/* Writes a result's change into a copy of the game, or into the game itself beside a backup. */
#include "proto/balance_codec.h"
#include "proto/codec.h"
#include "proto/lookup.h"
#include "proto/splice.h"
#include "proto/study/staging.h"
#include "server/cli/flags.h"
#include "server/cli/output.h"
#include "server/cli/tree.h"
#include "server/cli/versions.h"

#include <stdlib.h>
#include <uv.h>

enum { BACKUP_LIMIT = 1000 };

bool can_write_patched(struct arguments *args, const struct story *story)
{
    const char *out = option_text(args, "--out");
    bool in_place = option_text(args, "--in-place");

    if (out && in_place)
        return problem_raise(&args->problem, PROBLEM_INVALID, "give --out or --in-place, not both");
    if ((out || in_place) && !codec_of(story->game)->balance)
        return problem_raise(&args->problem, PROBLEM_UNSUPPORTED,
                             "only an RPG Maker game can be written");
    return !out || is_vacant(out) ||
           problem_raise_at(&args->problem, PROBLEM_CONFLICT, out, "",
                            "something is there already; name a new or an empty folder for --out");
}

/* The pointer within that file, or NULL if the operation is on another. */
static const char *pointer_in(json_t *operation, const char *file)
{
    const char *path = text_at(operation, "path") + 1;

    return strncmp(path, file, strlen(file)) == 0 && path[strlen(file)] == '/' ? path + strlen(file)
                                                                               : NULL;
}

static bool is_patched(json_t *patch, const char *file)
{
    EACH_JSON_ITEM(i, operation, patch) {
        if (pointer_in(operation, file))
            return true;
    }
    return false;
}

/* The editor may have saved while the study ran, and the answer is for what was there before. */
static bool read_unchanged(struct writer *text, const char *path, json_t *content,
                           struct problem *problem)
{
    size_t size = 0;
    char *bytes = file_read(path, &size, problem);
    json_t *now = bytes ? parse_json(bytes, size, 0, path, problem) : NULL;

    if (bytes && json_equal(now, content))
        write_raw(text, bytes, size);
    else
        problem_raise_at(problem, PROBLEM_CONFLICT, path, "",
                         "the file changed while the battles were played; run this again");
    json_decref(now);
    free(bytes);
    return !problem->kind;
}

/* An earlier backup is never written over. */
static bool back_up(const char *path, json_t *backups, struct problem *problem)
{
    int error = UV_EEXIST;

    for (int number = 1; error == UV_EEXIST && number <= BACKUP_LIMIT; number++) {
        char backup[PATH_MAX + 16];
        uv_fs_t request;

        snprintf(backup, sizeof backup, "%s.%d.bak", path, number);
        error = uv_fs_copyfile(NULL, &request, path, backup, UV_FS_COPYFILE_EXCL, NULL);
        uv_fs_req_cleanup(&request);
        if (!error)
            json_array_append_new(backups, json_string(backup));
    }
    return !error || problem_raise_at(problem, PROBLEM_STORAGE, path, "", uv_strerror(error));
}

/* `backups` is NULL where none is wanted. */
static void patch_file(const char *path, const char *name, json_t *content, json_t *patch,
                       json_t *backups, struct problem *problem)
{
    struct writer text = { 0 };

    read_unchanged(&text, path, content, problem);
    EACH_JSON_ITEM(i, operation, patch) {
        const char *pointer = pointer_in(operation, name);

        if (pointer && strcmp(text_at(operation, "op"), "test") != 0 &&
            !splice_json(&text, pointer, json_object_get(operation, "value")))
            problem_raise_at(problem, PROBLEM_UNSUPPORTED, path, pointer,
                             "the file has no such value; add it in the editor first");
    }
    if (!problem->kind && (!backups || back_up(path, backups, problem)))
        output_save(path, &text, problem);
    free(text.bytes);
}

static bool copy_game(const struct story *story, const char *out, struct problem *problem)
{
    char home[PATH_MAX];

    story->codec->find_home(home, story->folder);
    int error = tree_copy(home, out, codec_of(story->game)->balance->media_folders);

    return !error || problem_raise_at(problem, PROBLEM_STORAGE, out, "", uv_strerror(error));
}

static bool rests_on_route(struct arguments *args, struct story *story, json_t *result)
{
    struct node request = node_root(args->request, NULL, &args->problem);

    return !strcmp(text_at(args->request, "party"), "story") ||
           !strcmp(text_at(args->request, "setup.party"), "story") ||
           (value_at(result, "troops") && takes_story_party(story, &request));
}

void write_patched(struct arguments *args, struct story *story, json_t *result)
{
    const char *out = option_text(args, "--out");
    const char *folder = out ? out : story->folder;
    json_t *patch = value_at(result, "patch");
    char path[PATH_MAX];

    if ((!out && !option_text(args, "--in-place")) || json_is_true(value_at(result, "interrupted")))
        return;
    if (!patch) {
        problem_raise(&args->problem, PROBLEM_INVALID,
                      "nothing was written, as the answer is no change to the game's data");
        return;
    }
    json_t *backups = out ? NULL : json_array();

    if (out)
        copy_game(story, out, &args->problem);
    EACH_JSON_MEMBER(name, content, story->files) {
        if (args->problem.kind || !is_patched(patch, name))
            continue;
        if (codec_of(story->game)->balance->find_file(path, folder, name))
            patch_file(path, name, content, patch, backups, &args->problem);
        else
            problem_raise_at(&args->problem, PROBLEM_NOT_FOUND, name, "", "it is not a data file");
    }
    json_t *route = NULL;

    if (!args->problem.kind && json_array_size(patch) && rests_on_route(args, story, result))
        route = cli_keep_route(story, out, &args->problem);
    if (!args->problem.kind)
        json_object_set_new(result, "written",
                            json_pack("{s:o*, s:O*, s:O*}", "folder", json_string(folder),
                                      "backups", backups, "route", route));
    json_decref(route);
    json_decref(backups);
}
