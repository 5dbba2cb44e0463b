/* The file that holds the route of `fray curve`. */
#include "proto/story.h"
#include "server/cli/flags.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* A half-written draft would count as an edited one, so it is put in place whole. */
static int replace_file(const char *path, const char *text)
{
    char temporary[PATH_MAX + sizeof ".new"];
    uv_fs_t request;

    snprintf(temporary, sizeof temporary, "%s.new", path);
    FILE *file = fopen(temporary, "wb");

    if (!file)
        return uv_translate_sys_error(errno);
    bool is_written = fputs(text, file) >= 0;
    int error = fclose(file) == 0 && is_written
                    ? uv_fs_rename(NULL, &request, temporary, path, NULL)
                    : UV_EIO;

    if (error)
        remove(temporary);
    return error;
}

/* The file named with --route, if it is there and the designer has edited it. */
static bool take_edited(struct arguments *args, const char *path)
{
    FILE *file = fopen(path, "rb");

    if (!file)
        return errno != ENOENT &&
               !problem_raise_at(&args->problem, PROBLEM_NOT_FOUND, path, "", strerror(errno));
    fclose(file);
    json_t *route = file_read_json(path, JSON_REJECT_DUPLICATES, &args->problem);
    bool is_edited = !route_is_draft(route);

    if (is_edited) {
        json_object_set(args->request, "route", route);
        json_object_set_new(args->files, "route", json_string_nocheck(path));
    }
    json_decref(route);
    return is_edited;
}

json_t *cli_prepare_route(struct arguments *args, struct story *story)
{
    const char *named = option_text(args, "--route");
    char home[PATH_MAX];
    char path[PATH_MAX];

    if (!story->codec || (named && take_edited(args, named)))
        return NULL;
    json_t *route = story_route(story, &args->problem);

    if (!route_is_draft(route))
        return NULL;
    story->codec->find_home(home, story->folder);
    const char *target = named ? named : path_join(path, home, ROUTE_FILE);
    char *text = route_text(route);
    int error = replace_file(target, text);

    free(text);
    if (error)
        fprintf(stderr,
                "fray curve: the drafted route could not be written (%s); name another file with "
                "--route\n",
                uv_strerror(error));
    return error ? NULL : json_string(target);
}
