/* The file that holds a game's route. */
#include "proto/story.h"
#include "server/cli/flags.h"
#include "server/cli/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static bool save_route(const char *path, json_t *route, struct problem *problem)
{
    char *text = route_text(route);
    bool is_saved =
        output_replace(path, &(struct writer){ .bytes = text, .size = strlen(text) }, problem);

    free(text);
    return is_saved;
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
    struct problem problem = { 0 };

    if (save_route(target, route, &problem))
        return json_string(target);
    fprintf(stderr,
            "fray curve: the drafted route could not be written (%s); name another file with "
            "--route\n",
            problem.detail);
    return NULL;
}

json_t *cli_keep_route(struct story *story, const char *out, struct problem *problem)
{
    json_t *draft = story_route(story, problem);
    char home[PATH_MAX];
    char path[PATH_MAX];

    if (!route_is_draft(draft))
        return NULL;
    json_t *route = route_kept(draft);

    story->codec->find_home(home, story->folder);
    save_route(path_join(path, out ? out : home, ROUTE_FILE), route, problem);
    json_decref(route);
    return json_string(path);
}
