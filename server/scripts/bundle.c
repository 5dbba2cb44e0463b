#include "server/scripts/bundle.h"

#include "proto/files.h"
#include "proto/writer.h"
#include "server/platform/platform.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>
#include <uv.h>

enum { DEPTH_LIMIT = 12, FOLDER_LIMIT = 5000, SIDE_FILE_LIMIT = 16 << 20 };

/* From a folder that a user would point at to the one with index.html. */
static const char *const places[] = {
    ".", "www", "Contents/Resources/app.nw", "Game.app/Contents/Resources/app.nw", "..",
};

/* A list of what is taken keeps keys and other strays out of an upload. */
static const char *const text_endings[] = {
    ".js",  ".json", ".html", ".css", ".txt",  ".csv",  ".tsv",  ".xml",  ".yaml", ".yml",
    ".ini", ".md",   ".po",   ".ink", ".rcsv", ".glsl", ".frag", ".vert", ".fnt",  ".atlas",
};

struct gathering {
    json_t *files;
    size_t size, folders;
    struct problem *problem;
};

/* In any case, as on the systems that make games. */
static bool starts_with(const char *text, const char *lower_start)
{
    while (*lower_start && tolower((unsigned char)*text) == *lower_start) {
        text++;
        lower_start++;
    }
    return !*lower_start;
}

static bool is_named(const char *name, const char *lower_name)
{
    return strlen(name) == strlen(lower_name) && starts_with(name, lower_name);
}

static bool is_text(const char *name)
{
    const char *ending = strrchr(name, '.');

    for (size_t i = 0; ending && i < COUNT_OF(text_endings); i++) {
        if (is_named(ending, text_endings[i]))
            return true;
    }
    return false;
}

static bool find_entry(char path[PATH_MAX], const char *folder, const char *lower_name)
{
    uv_fs_t listing;
    uv_dirent_t entry;
    bool is_found = false;

    if (uv_fs_scandir(NULL, &listing, folder, 0, NULL) > 0) {
        /* To the end, since libuv 1.44 leaks the last entry of a listing that stops at it. */
        while (uv_fs_scandir_next(&listing, &entry) == 0)
            is_found = is_found ||
                       (is_named(entry.name, lower_name) && path_join(path, folder, entry.name));
    }
    uv_fs_req_cleanup(&listing);
    return is_found;
}

static bool holds_game(const char *folder)
{
    char data[PATH_MAX];
    char system[PATH_MAX];

    return find_entry(data, folder, "data") && find_entry(system, data, "system.json");
}

static bool is_inside(const char *real, const char *root)
{
    size_t length = strlen(root);

    return strncmp(real, root, length) == 0 && (real[length] == '/' || real[length] == '\\');
}

/* As a browser reads it: what is not UTF-8, such as a comment in Shift JIS, becomes U+FFFD. */
static json_t *decode(const char *bytes, size_t size)
{
    json_t *text = memchr(bytes, '\0', size) ? NULL : json_stringn(bytes, size);
    struct writer clean = { 0 };

    if (text)
        return text;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t letter = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)bytes + at,
                                                   (utf8proc_ssize_t)(size - at), &letter);

        if (letter > 0)
            write_raw(&clean, bytes + at, (size_t)length);
        else
            write_raw(&clean, "\xEF\xBF\xBD", 3);
        at += length > 0 ? (size_t)length : 1;
    }
    text = json_stringn(clean.bytes, clean.size);
    free(clean.bytes);
    return text;
}

static bool is_within_limits(size_t count, size_t size, const char *file, struct problem *problem)
{
    char cause[sizeof problem->detail];

    if (count <= BUNDLE_FILE_LIMIT && size <= BUNDLE_SIZE_LIMIT)
        return true;
    snprintf(cause, sizeof cause,
             "a game's scripts, data and text files may be %d files and %d MiB in all",
             BUNDLE_FILE_LIMIT, BUNDLE_SIZE_LIMIT >> 20);
    return problem_raise_at(problem, PROBLEM_TOO_LARGE, file, "", cause);
}

static void add_file(struct gathering *gathering, const char *path, const char *name, size_t size)
{
    bool is_needed = starts_with(name, "js/") || starts_with(name, "data/");

    if (!is_text(name) || (!is_needed && size > SIDE_FILE_LIMIT))
        return;
    gathering->size += size;
    if (!is_within_limits(json_object_size(gathering->files) + 1, gathering->size, path,
                          gathering->problem))
        return;
    struct problem passed_over = { 0 };
    char *bytes = file_read(path, &size, is_needed ? gathering->problem : &passed_over);

    if (bytes)
        json_object_set_new(gathering->files, name, decode(bytes, size));
    free(bytes);
}

static void add_folder(struct gathering *gathering, const char *root, const char *folder,
                       const char *prefix, int depth);

/* Projects share these two folders by links. What they hold shows that they are what they say. */
static bool is_shared_folder(const char *name, const char *real)
{
    char marker[PATH_MAX];

    return (is_named(name, "js") && find_entry(marker, real, "plugins.js")) ||
           (is_named(name, "data") && find_entry(marker, real, "system.json"));
}

/* A link is followed only within `root`, or a game could name any file of its user's. */
static void add_entry(struct gathering *gathering, const char *root, const char *path,
                      const char *name, int depth)
{
    char real[PATH_MAX];
    uv_fs_t request;

    if (platform_real_path(real, path) != 0 ||
        !(is_inside(real, root) || is_shared_folder(name, real)))
        return;
    uint64_t type = uv_fs_stat(NULL, &request, real, NULL) ? 0 : request.statbuf.st_mode & S_IFMT;

    if (type == S_IFREG)
        add_file(gathering, real, name, (size_t)request.statbuf.st_size);
    else if (type == S_IFDIR && !holds_game(real)) /* That would be a deployed copy. */
        add_folder(gathering, is_inside(real, root) ? root : real, real, name, depth + 1);
    uv_fs_req_cleanup(&request);
}

/* A player's options, which lie among the saves, would change the battle. */
static bool is_left_out(const uv_dirent_t *entry, int depth)
{
    return entry->name[0] == '.' || is_named(entry->name, "node_modules") ||
           (!depth && is_named(entry->name, "save")) ||
           (entry->type == UV_DIRENT_FILE && !is_text(entry->name));
}

static void add_folder(struct gathering *gathering, const char *root, const char *folder,
                       const char *prefix, int depth)
{
    uv_fs_t listing;
    uv_dirent_t entry;

    if (depth > DEPTH_LIMIT)
        return;
    if (++gathering->folders > FOLDER_LIMIT) {
        problem_raise_at(gathering->problem, PROBLEM_TOO_LARGE, folder, "",
                         "the game has more than 5000 folders; do its links form a circle?");
        return;
    }
    int count = uv_fs_scandir(NULL, &listing, folder, 0, NULL);

    while (count > 0 && uv_fs_scandir_next(&listing, &entry) == 0) {
        char path[PATH_MAX];
        char name[BUNDLE_PATH_LIMIT];
        int length = snprintf(name, sizeof name, "%s%s%s", prefix, depth ? "/" : "", entry.name);

        if (!gathering->problem->kind && length < BUNDLE_PATH_LIMIT && !is_left_out(&entry, depth))
            add_entry(gathering, root, path_join(path, folder, entry.name), name, depth);
    }
    uv_fs_req_cleanup(&listing);
}

static bool find_root(char root[PATH_MAX], const char *folder)
{
    char path[PATH_MAX];

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (platform_real_path(root, path_join(path, folder, places[i])) == 0 && holds_game(root))
            return find_entry(path, root, "js");
    }
    return false;
}

static bool has_engine(json_t *files)
{
    const char *path = NULL;
    json_t *text = NULL;

    json_object_foreach(files, path, text) {
        if (starts_with(path, "js/") && !starts_with(path, "js/plugins") &&
            is_named(path + strlen(path) - strlen(".js"), ".js"))
            return true;
    }
    return false;
}

bool bundle_add(json_t *source, const char *folder, struct problem *problem)
{
    const char *ruleset = json_string_value(json_object_get(source, "ruleset"));
    char root[PATH_MAX];

    if (!ruleset || strcmp(ruleset, "rpgmaker") != 0 || !find_root(root, folder))
        return true;
    struct problem own = { 0 };
    struct gathering gathering = { .files = json_object(), .problem = &own };

    add_folder(&gathering, root, root, "", 0);
    if (own.kind)
        problem_raise_at(problem, own.kind, own.file, own.pointer, own.detail);
    else if (has_engine(gathering.files))
        json_object_set(source, BUNDLE_KEY, gathering.files);
    json_decref(gathering.files);
    return !own.kind;
}

bool bundle_is_in(const json_t *source)
{
    return has_engine(json_object_get(source, BUNDLE_KEY));
}

bool bundle_check(const json_t *source, struct problem *problem)
{
    json_t *files = json_object_get(source, BUNDLE_KEY);
    const char *path = NULL;
    json_t *text = NULL;
    size_t size = 0;
    bool is_sound = !files || json_is_object(files);

    json_object_foreach(files, path, text) {
        is_sound &= json_is_string(text) && strlen(path) < BUNDLE_PATH_LIMIT;
        size += json_string_length(text);
    }
    if (!is_sound)
        return problem_raise_at(problem, PROBLEM_WRONG_TYPE, NULL, "/" BUNDLE_KEY,
                                "scripts must be an object that gives the text of each path");
    return is_within_limits(json_object_size(files), size, NULL, problem);
}
