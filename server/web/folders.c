#include "server/web/folders.h"

#include "proto/codec.h"
#include "server/platform/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>
#include <xxhash.h>

/* Deep enough for the plugins of a deployed game, in www/js/plugins and folders below that. */
enum { WATCHED_DEPTH = 5 };

static bool is_separator(char letter)
{
    return letter && strchr(PLATFORM_SEPARATORS, letter);
}

/* Returns a libuv error code. */
static int look_at(const char *path, uv_stat_t *status)
{
    uv_fs_t request;
    int error = uv_fs_stat(NULL, &request, path, NULL);

    *status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return error;
}

static bool is_folder(const char *path)
{
    uv_stat_t status;

    return !look_at(path, &status) && (status.st_mode & S_IFMT) == S_IFDIR;
}

/* JSON has no way to name a file whose name is not UTF-8. */
static bool is_text(const char *path)
{
    json_t *text = json_string(path);

    json_decref(text);
    return text != NULL;
}

const char *folder_name(const char *folder)
{
    const char *name = folder + strlen(folder);

    while (name > folder && !is_separator(name[-1]))
        name--;
    return *name ? name : folder;
}

bool folder_locate(char folder[PATH_MAX], const char *path, struct problem *problem)
{
    char above[PATH_MAX];
    int error = platform_real_path(folder, path);

    if (!error && !is_folder(folder)) {
        snprintf(above, sizeof above, "%.*s", (int)(folder_name(folder) - folder), folder);
        error = platform_real_path(folder, above);
    }
    if (!error && !is_text(folder))
        error = UV_ECHARSET;
    return !error ||
           problem_raise(problem, PROBLEM_NOT_FOUND, "%.300s: %s", path, uv_strerror(error));
}

static void open_entry(struct writer *out, const char *name, const char *path)
{
    write_open(out, '{');
    write_text(write_key(out, "name"), name);
    write_text(write_key(out, "path"), path);
}

/* Writes a list of the folders that a file manager would show. Returns a libuv error code. */
static int list_folders(struct writer *out, const char *folder)
{
    char path[PATH_MAX];
    uv_fs_t listing;
    uv_dirent_t entry;
    int count = uv_fs_scandir(NULL, &listing, folder, 0, NULL);

    write_open(out, '[');
    while (count > 0 && uv_fs_scandir_next(&listing, &entry) == 0) {
        snprintf(path, sizeof path, "%s%.*s%s", folder, folder_name(folder) != folder,
                 PLATFORM_SEPARATORS, entry.name);
        if (*entry.name == '.' || !is_folder(path) || !is_text(path))
            continue;
        open_entry(out, entry.name, path);
        write_bool(write_key(out, "game"), source_is_in(path));
        write_close(out, '}');
    }
    write_close(out, ']');
    uv_fs_req_cleanup(&listing);
    return count < 0 ? count : 0;
}

static void add_place(struct writer *out, const char *name, const char *path)
{
    if (!is_folder(path) || !is_text(path))
        return;
    open_entry(out, name, path);
    write_close(out, '}');
}

static void list_places(struct writer *out, const char *home)
{
    static const char *const usual[] = { "Documents", "Desktop", "Downloads" };
    char path[PATH_MAX];

    write_open(out, '[');
    add_place(out, "Home", home);
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        add_place(out, usual[i], path_join(path, home, usual[i]));
    for (int drive = 0; platform_drive(drive, path); drive++)
        add_place(out, path, path);
    write_close(out, ']');
}

bool folder_describe(struct writer *out, const char *path, struct problem *problem)
{
    char home[PATH_MAX];
    char folder[PATH_MAX];
    char above[PATH_MAX];
    char parent[PATH_MAX];

    if (uv_os_homedir(home, &(size_t){ sizeof home }) != 0 || !is_folder(home))
        platform_drive(0, home);
    if (!folder_locate(folder, *path ? path : home, problem))
        return false;
    bool has_parent =
        !platform_real_path(parent, path_join(above, folder, "..")) && strcmp(parent, folder) != 0;

    open_entry(out, folder_name(folder), folder);
    write_bool(write_key(out, "game"), source_is_in(folder));
    write_text(write_key(out, "parent"), has_parent ? parent : NULL);
    list_places(write_key(out, "places"), home);
    int error = list_folders(write_key(out, "folders"), folder);

    write_close(out, '}');
    return !error ||
           problem_raise(problem, PROBLEM_FORBIDDEN, "%.300s: %s", folder, uv_strerror(error));
}

void folder_list_examples(struct writer *out)
{
    /* In an unpacked package, an installed one, and a build folder. */
    static const char *const places[] = { "examples", "../share/fray/examples", "../examples" };
    char program[PATH_MAX] = "";
    char path[PATH_MAX];
    char examples[PATH_MAX] = "";

    uv_exepath(program, &(size_t){ sizeof program });
    program[folder_name(program) - program] = '\0';
    for (size_t i = 0; i < COUNT_OF(places) && !*examples; i++) {
        if (platform_real_path(examples, path_join(path, program, places[i])) != 0)
            *examples = '\0';
    }
    list_folders(out, examples);
}

static bool is_among(const char *name, const char *const *names)
{
    return find_word(name, strlen(name), names) >= 0;
}

/* The sum does not depend on the order of the listing. */
static uint64_t sum_stamps(const char *folder, int depth)
{
    char path[PATH_MAX];
    uv_fs_t listing;
    uv_dirent_t entry;
    uv_stat_t status;
    uint64_t sum = 0;
    int count = uv_fs_scandir(NULL, &listing, folder, 0, NULL);

    while (count > 0 && uv_fs_scandir_next(&listing, &entry) == 0) {
        const char *ending = strrchr(entry.name, '.');

        if (*entry.name == '.' || is_among(entry.name, WORDS("audio", "effects", "img", "movies",
                                                             "node_modules", "save")))
            continue;
        path_join(path, folder, entry.name);
        if (ending && is_among(ending, WORDS(".json", ".js")) && !look_at(path, &status)) {
            int64_t stamp[] = { status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                (int64_t)status.st_size };

            sum += XXH3_64bits_withSeed(path, strlen(path), XXH3_64bits(stamp, sizeof stamp));
        } else if (depth > 1 && entry.type != UV_DIRENT_FILE) {
            sum += sum_stamps(path, depth - 1);
        }
    }
    uv_fs_req_cleanup(&listing);
    return sum;
}

uint64_t folder_revision(const char *folder)
{
    return sum_stamps(folder, WATCHED_DEPTH);
}

/* Both paths are real ones, so neither ".." nor a link can lead out. */
static bool is_inside(const char *path, const char *folder)
{
    size_t length = strlen(folder);

    return strncmp(path, folder, length) == 0 && is_separator(path[length]);
}

bool folder_read_picture(struct writer *out, const char *folder, const char *kind, const char *name)
{
    static const char *const places[] = { "img", "www/img", "Contents/Resources/app.nw/img" };
    char path[PATH_MAX];
    char real[PATH_MAX];
    char *bytes = NULL;
    size_t size = 0;

    for (size_t i = 0; i < COUNT_OF(places) && !bytes; i++) {
        int length = snprintf(path, sizeof path, "%s/%s/%s/%s.png", folder, places[i], kind, name);

        if (length < PATH_MAX && !platform_real_path(real, path) && is_inside(real, folder))
            bytes = file_read(real, &size, &(struct problem){ 0 });
    }
    bool found = bytes != NULL;

    if (found)
        write_raw(out, bytes, size);
    free(bytes);
    return found;
}
