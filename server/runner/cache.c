#include "server/runner/cache.h"

#include "core/fray.h"
#include "server/base/folders.h"

#include <stdio.h>
#include <uv.h>

/* A file is named after the first digits of a hash, so edits to a game never fill a disk. */
static bool find_file(char path[PATH_MAX], const char *kind, const char *hash)
{
    char name[32];

    snprintf(name, sizeof name, "%s/%.2s.json", kind, hash);
    return user_file(path, USER_CACHE, name);
}

/* Another build of one version may have other rules, and other workers. */
static json_t *describe_origin(const char *hash)
{
    char program[PATH_MAX];
    uv_fs_t file = { 0 };

    if (uv_exepath(program, &(size_t){ sizeof program }) == 0)
        uv_fs_stat(NULL, &file, program, NULL);
    json_t *origin =
        json_pack("[s, s, I, I]", hash, fray_version(), (json_int_t)file.statbuf.st_size,
                  (json_int_t)file.statbuf.st_mtim.tv_sec);

    uv_fs_req_cleanup(&file);
    return origin;
}

json_t *cache_load(const char *kind, const char *hash)
{
    char path[PATH_MAX];
    json_t *saved =
        find_file(path, kind, hash) ? file_read_json(path, 0, &(struct problem){ 0 }) : NULL;
    json_t *origin = describe_origin(hash);
    json_t *object = json_object_get(saved, "content");
    bool holds = json_is_object(object) && json_equal(json_object_get(saved, "origin"), origin);

    object = holds ? json_incref(object) : json_object();
    json_decref(origin);
    json_decref(saved);
    return object;
}

/* A file that two processes wrote at once does not parse, and so counts as none. */
void cache_save(const char *kind, const char *hash, json_t *object)
{
    char path[PATH_MAX];
    FILE *file = find_file(path, kind, hash) ? fopen(path, "wb") : NULL;

    if (!file)
        return;
    json_t *saved = json_pack("{s:o, s:O}", "origin", describe_origin(hash), "content", object);

    json_dumpf(saved, file, JSON_COMPACT);
    fclose(file);
    json_decref(saved);
}
