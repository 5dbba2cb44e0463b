#include "tests/support/folders.h"

#include "proto/files.h"
#include "server/cli/tree.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <uv.h>

void folder_make_temporary(char folder[PATH_MAX])
{
    char top[PATH_MAX];
    uv_fs_t request;

    ck_assert_int_eq(uv_os_tmpdir(top, &(size_t){ sizeof top }), 0);
    ck_assert_int_eq(uv_fs_mkdtemp(NULL, &request, path_join(folder, top, "fray-XXXXXX"), NULL), 0);
    ck_assert_ptr_nonnull(realpath(request.path, folder));
    uv_fs_req_cleanup(&request);
}

void folder_write(const char *folder, const char *path, const char *text)
{
    char whole[PATH_MAX];

    path_join(whole, folder, path);
    for (char *slash = whole + strlen(folder); slash; slash = strchr(slash + 1, '/')) {
        uv_fs_t request;

        *slash = '\0';
        uv_fs_mkdir(NULL, &request, whole, 0700, NULL);
        uv_fs_req_cleanup(&request);
        *slash = '/';
    }
    FILE *file = fopen(whole, "wb");

    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    ck_assert_int_eq(fclose(file), 0);
}

void folder_copy(const char *from, const char *to)
{
    ck_assert_int_eq(tree_copy(from, to, NULL), 0);
}

void folder_remove(const char *folder)
{
    ck_assert_int_eq(tree_remove(folder), 0);
}
