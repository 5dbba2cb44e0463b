#include "server/cli/output.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

/* Returns an errno, or 0. */
static int write_whole(const char *path, const char *mode, const struct writer *text)
{
    FILE *file = fopen(path, mode);
    bool written = file && fwrite(text->bytes, 1, text->size, file) == text->size;

    if (file && fclose(file) != 0)
        written = false;
    return written ? 0 : errno;
}

/* The file behind any links, which is made if it is missing. */
static bool find_target(const char *path, char target[PATH_MAX])
{
    FILE *created = fopen(path, "ab");

    return created && fclose(created) == 0 && realpath(path, target);
}

static void copy_mode(const char *from, const char *to)
{
    struct stat status;
    uv_fs_t request;

    if (stat(from, &status) != 0)
        return;
    uv_fs_chmod(NULL, &request, to, (int)status.st_mode & 0777, NULL);
    uv_fs_req_cleanup(&request);
}

/* Returns what went wrong, or NULL. */
static const char *replace(const char *target, const struct writer *text)
{
    char draft[PATH_MAX + sizeof ".4294967295.tmp"];
    uv_fs_t request;

    snprintf(draft, sizeof draft, "%s.%u.tmp", target, (unsigned)uv_os_getpid());
    remove(draft); /* Whatever lies there, such as a link, is not written through. */
    int error = write_whole(draft, "wbx", text);
    const char *cause = error ? strerror(error) : NULL;

    if (!cause) {
        copy_mode(target, draft);
        error = uv_fs_rename(NULL, &request, draft, target, NULL);
        uv_fs_req_cleanup(&request);
        cause = error ? uv_strerror(error) : NULL;
    }
    if (cause)
        remove(draft);
    return cause;
}

bool output_replace(const char *path, const struct writer *text, struct problem *problem)
{
    const char *cause = replace(path, text);

    return !cause || problem_raise_at(problem, PROBLEM_STORAGE, path, "", cause);
}

bool output_save(const char *path, const struct writer *text, struct problem *problem)
{
    char target[PATH_MAX];
    struct stat status;
    const char *cause = NULL;

    /* A device or a pipe cannot be replaced. */
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        cause = write_whole(path, "wb", text) ? strerror(errno) : NULL;
    else if (find_target(path, target))
        cause = replace(target, text);
    else
        cause = strerror(errno);
    return !cause || problem_raise_at(problem, PROBLEM_STORAGE, path, "", cause);
}
