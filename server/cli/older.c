/* An older version is another folder, or a revision of the git repository that holds the game. */
#include "proto/balance_codec.h"
#include "proto/codec.h"
#include "proto/study/changes.h"
#include "server/cli/flags.h"
#include "server/cli/tree.h"
#include "server/cli/versions.h"
#include "server/scripts/bundle.h"

#include <stdlib.h>
#include <uv.h>

enum { GIT_ARGUMENT_LIMIT = 32 };

static void on_exit_of(uv_process_t *process, int64_t status, int signal)
{
    *(int *)process->data = status || signal;
    uv_close((uv_handle_t *)process, NULL);
}

/* Returns 0, 1 if git failed and said why on standard error, or an error of libuv's. */
static int run_git(const char *folder, const char *const *arguments)
{
    uv_stdio_container_t streams[] = { { UV_IGNORE, { 0 } },
                                       { UV_IGNORE, { 0 } },
                                       { UV_INHERIT_FD, { .fd = 2 } } };
    uv_process_options_t options = { .exit_cb = on_exit_of,
                                     .file = arguments[0],
                                     .args = (char **)arguments,
                                     .cwd = folder,
                                     .stdio_count = COUNT_OF(streams),
                                     .stdio = streams };
    int status = 0;
    uv_process_t process = { .data = &status };
    uv_loop_t loop;
    int error = uv_loop_init(&loop);

    if (error)
        return error;
    error = uv_spawn(&loop, &process, &options);
    if (error)
        uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return error ? error : status;
}

static const char *keep(struct arena *arena, const char *format, const char *text)
{
    json_t *joined = json_sprintf(format, text);
    const char *kept = arena_text(arena, joined ? json_string_value(joined) : "");

    json_decref(joined);
    return kept;
}

/* With an index of its own, git leaves the project's own index and files alone. */
static int check_out(const char *home, const char *revision, const char *const *media,
                     const char *scratch)
{
    struct arena arena = { 0 };
    const char *restore[GIT_ARGUMENT_LIMIT] = {
        "git", "--work-tree", scratch, "restore", "--", ":/"
    };

    for (size_t count = 6; *media && count + 1 < GIT_ARGUMENT_LIMIT; media++)
        restore[count++] = keep(&arena, ":(top,exclude)%s", *media);
    uv_os_setenv("GIT_INDEX_FILE", keep(&arena, "%s/.index", scratch));
    int error = run_git(home, WORDS("git", "read-tree", "--", keep(&arena, "%s:./", revision)));

    if (!error)
        error = run_git(home, restore);
    uv_os_unsetenv("GIT_INDEX_FILE");
    arena_release(&arena);
    return error;
}

/* The scripts go along only where they differ, as they then make every fight worth playing. */
static json_t *read_folder(const char *folder, const struct story *story, struct problem *problem)
{
    json_t *old = source_read(folder, problem);
    json_t *current = json_copy(story->source);

    if (old && bundle_add(old, folder, problem) && bundle_add(current, story->folder, problem) &&
        (!bundle_is_in(current) || !scripts_differ(old, current)))
        json_object_del(old, SCRIPTS_KEY);
    json_decref(current);
    return old;
}

static int make_scratch(char path[PATH_MAX])
{
    char temporary[PATH_MAX];
    size_t size = sizeof temporary;
    uv_fs_t request;
    int error = uv_os_tmpdir(temporary, &size);

    if (error)
        return error;
    error = uv_fs_mkdtemp(NULL, &request, path_join(path, temporary, "fray-XXXXXX"), NULL);
    if (!error)
        snprintf(path, PATH_MAX, "%s", request.path);
    uv_fs_req_cleanup(&request);
    return error;
}

static json_t *read_revision(const char *revision, const struct story *story,
                             struct problem *problem)
{
    char home[PATH_MAX];
    char scratch[PATH_MAX];
    json_t *old = NULL;
    int error = make_scratch(scratch);

    if (error) {
        problem_raise(problem, PROBLEM_STORAGE, "no temporary folder: %s", uv_strerror(error));
        return NULL;
    }
    story->codec->find_home(home, story->folder);
    error = check_out(home, revision, codec_of(story->game)->balance->media_folders, scratch);
    if (error)
        problem_raise(problem, PROBLEM_NOT_FOUND, "--against: \"%.200s\" is no folder, and %s%s",
                      revision,
                      error > 0 ? "git has no such revision of the game" : "git cannot be run: ",
                      error > 0 ? "" : uv_strerror(error));
    else
        old = read_folder(scratch, story, problem);
    tree_remove(scratch);
    return old;
}

void read_older_version(struct arguments *args, const struct story *story)
{
    const char *name = option_text(args, "--against");

    if (!name || !codec_of(story->game)->balance)
        return;
    json_object_set_new(
        args->request, "against",
        (is_folder(name) ? read_folder : read_revision)(name, story, &args->problem));
}
