#include "server/base/folders.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

bool user_file(char path[PATH_MAX], enum user_folder kind, const char *name)
{
    char folder[PATH_MAX];

    if (!platform_user_folder(folder, kind) ||
        snprintf(path, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX)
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
