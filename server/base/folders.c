#include "server/base/folders.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

bool user_file(char path[PATH_MAX], const char *variable, const char *usual, const char *name)
{
    char folder[PATH_MAX];
    int length = PATH_MAX;

    /* The XDG Base Directory Specification ignores a relative path. */
    if (uv_os_getenv(variable, folder, &(size_t){ sizeof folder }) == 0 && *folder == '/')
        length = snprintf(path, PATH_MAX, "%s/fray/%s", folder, name);
    else if (uv_os_homedir(folder, &(size_t){ sizeof folder }) == 0)
        length = snprintf(path, PATH_MAX, "%s/%s/fray/%s", folder, usual, name);
    if (length >= PATH_MAX)
        return false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        uv_fs_t request;

        *slash = '\0';
        uv_fs_mkdir(NULL, &request, path, 0700, NULL);
        uv_fs_req_cleanup(&request);
        *slash = '/';
    }
    return true;
}
