#include "server/cli/tree.h"

#include "proto/files.h"

#include <strings.h>
#include <uv.h>

enum { DEPTH_LIMIT = 32 }; /* Links can make a circle. */

typedef int stat_call(uv_loop_t *, uv_fs_t *, const char *, uv_fs_cb);

/* Zeroed if there is nothing at the path. */
static uv_stat_t status_of(const char *path, stat_call *call)
{
    uv_fs_t request;
    uv_stat_t status = call(NULL, &request, path, NULL) ? (uv_stat_t){ 0 } : request.statbuf;

    uv_fs_req_cleanup(&request);
    return status;
}

static int finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result < 0 ? result : 0;
}

bool is_folder(const char *path)
{
    return (status_of(path, uv_fs_stat).st_mode & S_IFMT) == S_IFDIR;
}

bool is_vacant(const char *path)
{
    uv_fs_t listing;
    int entries = uv_fs_scandir(NULL, &listing, path, 0, NULL);

    uv_fs_req_cleanup(&listing);
    return entries == 0 || entries == UV_ENOENT;
}

static bool is_among(const char *name, const char *const *names)
{
    while (names && *names && strcasecmp(*names, name) != 0)
        names++;
    return names && *names;
}

/* The copy is there to be edited, even if the original may not be. */
static int copy_file(const char *from, const char *to, const uv_stat_t *status)
{
    uv_fs_t request;
    int error =
        finish(&request, uv_fs_copyfile(NULL, &request, from, to, UV_FS_COPYFILE_EXCL, NULL));

    return error ? error
                 : finish(&request, uv_fs_chmod(NULL, &request, to,
                                                (int)(status->st_mode & 0777) | 0200, NULL));
}

static int make_folder(const char *path)
{
    uv_fs_t request;

    return is_folder(path) ? 0 : finish(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
}

static int copy_entries(const char *from, const char *to, const char *const *left_out,
                        const uv_stat_t *copy, int depth)
{
    char source[PATH_MAX];
    char target[PATH_MAX];
    uv_dirent_t entry;
    uv_fs_t listing;
    int error = uv_fs_scandir(NULL, &listing, from, 0, NULL);

    if (error >= 0)
        error = depth > DEPTH_LIMIT ? UV_ELOOP : make_folder(to);
    /* To the end, since libuv 1.44 leaks the last entry of a listing that stops at it. */
    while (uv_fs_scandir_next(&listing, &entry) == 0) {
        uv_stat_t status = status_of(path_join(source, from, entry.name), uv_fs_stat);

        if (error || *entry.name == '.' || is_among(entry.name, left_out) ||
            (status.st_dev == copy->st_dev && status.st_ino == copy->st_ino))
            continue;
        path_join(target, to, entry.name);
        if ((status.st_mode & S_IFMT) == S_IFDIR)
            error = copy_entries(source, target, NULL, copy, depth + 1);
        else if ((status.st_mode & S_IFMT) == S_IFREG)
            error = copy_file(source, target, &status);
    }
    return finish(&listing, error);
}

int tree_copy(const char *from, const char *to, const char *const *left_out)
{
    int error = make_folder(to);
    uv_stat_t copy = status_of(to, uv_fs_stat);

    return error ? error : copy_entries(from, to, left_out, &copy, 0);
}

int tree_remove(const char *path)
{
    char inner[PATH_MAX];
    uv_dirent_t entry;
    uv_fs_t request;

    if ((status_of(path, uv_fs_lstat).st_mode & S_IFMT) != S_IFDIR)
        return finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
    uv_fs_scandir(NULL, &request, path, 0, NULL);
    while (uv_fs_scandir_next(&request, &entry) == 0)
        tree_remove(path_join(inner, path, entry.name));
    uv_fs_req_cleanup(&request);
    return finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}
