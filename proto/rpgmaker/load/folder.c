#include "proto/rpgmaker/load/folder.h"

#include "proto/attempt.h"
#include "proto/rpgmaker/load/loader.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/scripts.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Where the tables are: in a project, a game deployed for Windows or macOS, or right here. */
static const char *const data_places[] = {
    "data", "www/data", "Contents/Resources/app.nw/data", "Game.app/Contents/Resources/app.nw/data",
    ".",
};

#define OLD_ENGINE(name) "this is an RPG Maker " name " game; fray reads only MV and MZ games"
#define NO_TABLES "this RPG Maker project has no data folder with System.json in it"

/* What to say of a folder without tables, by the ending of a file's name. */
static const struct {
    const char *ending, *cause;
} signs[] = {
    { ".rvproj2", OLD_ENGINE("VX Ace") },
    { ".rvdata2", OLD_ENGINE("VX Ace") },
    { ".rgss3a", OLD_ENGINE("VX Ace") },
    { ".rvproj", OLD_ENGINE("VX") },
    { ".rvdata", OLD_ENGINE("VX") },
    { ".rgss2a", OLD_ENGINE("VX") },
    { ".rxproj", OLD_ENGINE("XP") },
    { ".rxdata", OLD_ENGINE("XP") },
    { ".rgssad", OLD_ENGINE("XP") },
    { "RPG_RT.ldb", OLD_ENGINE("2000 or 2003") },
    { ".rpgproject", NO_TABLES },
    { ".rmmzproject", NO_TABLES },
    { "package.nw", "this game is packed into package.nw; point fray at its project folder" },
};

typedef bool name_test(const char *name, const char *wanted);

static bool is_named(const char *name, const char *wanted)
{
    return !strcasecmp(name, wanted);
}

static bool ends_in(const char *name, const char *ending)
{
    size_t length = strlen(name);

    return length >= strlen(ending) && is_named(name + length - strlen(ending), ending);
}

static bool has_same_stem(const char *name, const char *wanted)
{
    return !strncasecmp(name, wanted, strcspn(wanted, ".") + 1);
}

/* Of the entries that pass, the first in byte order, so that the file system has no say. */
static bool find_entry(char found[NAME_MAX + 1], const char *folder, name_test *test,
                       const char *wanted)
{
    DIR *listing = opendir(folder);

    *found = '\0';
    if (!listing && errno == ENOMEM)
        attempt_fail(&(struct problem){ 0 });
    if (!listing)
        return false;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing. */
    for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
        if (test(entry->d_name, wanted) && (!*found || strcmp(entry->d_name, found) < 0))
            snprintf(found, NAME_MAX + 1, "%s", entry->d_name);
    }
    closedir(listing);
    return *found;
}

bool rm_find_path(char path[PATH_MAX], const char *folder, const char *relative)
{
    snprintf(path, PATH_MAX, "%s", folder);
    while (*relative) {
        size_t length = strcspn(relative, "/");
        size_t used = strlen(path);
        char wanted[NAME_MAX + 1];
        char found[NAME_MAX + 1];

        snprintf(wanted, sizeof wanted, "%.*s", (int)length, relative);
        relative += length + (relative[length] == '/');
        if (!strcmp(wanted, "."))
            continue;
        bool exact = file_exists(path, wanted);

        if (!exact && !find_entry(found, path, is_named, wanted))
            return false;
        snprintf(path + used, PATH_MAX - used, "%s%s", ends_in(path, "/") ? "" : "/",
                 exact ? wanted : found);
    }
    return true;
}

static bool find_place_of(char data[PATH_MAX], const char *folder, name_test *test,
                          const char *file)
{
    char found[NAME_MAX + 1];

    for (size_t i = 0; i < COUNT_OF(data_places); i++) {
        if (rm_find_path(data, folder, data_places[i]) && find_entry(found, data, test, file))
            return true;
    }
    return false;
}

static const char *cause_of_no_tables(const char *folder)
{
    char data[PATH_MAX];

    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (find_place_of(data, folder, ends_in, signs[i].ending))
            return signs[i].cause;
    }
    return NULL;
}

bool rm_find_data(char data[PATH_MAX], const char *folder, struct problem *problem)
{
    if (find_place_of(data, folder, is_named, RM_SYSTEM_FILE) ||
        find_place_of(data, folder, is_named, rm_table_files[TABLE_HEROES]))
        return true;
    const char *cause = cause_of_no_tables(folder);

    if (cause)
        return problem_raise_at(problem, PROBLEM_UNSUPPORTED, folder, "", cause);
    return find_place_of(data, folder, has_same_stem, rm_table_files[RM_COMMON_EVENTS]) ||
           problem_raise_at(problem, PROBLEM_NOT_FOUND, folder, "", "no RPG Maker game here");
}

bool rm_claims(const char *folder)
{
    struct problem problem = { 0 };
    char data[PATH_MAX];

    if (file_exists(folder, "game.json"))
        return find_place_of(data, folder, is_named, RM_SYSTEM_FILE);
    return rm_find_data(data, folder, &problem) || problem.kind == PROBLEM_UNSUPPORTED;
}

#define UNPACKED_DATA "point fray at the project folder, where the editor saves plain JSON"

static void report_missing(const char *data, const char *name, struct problem *problem)
{
    char path[PATH_MAX];
    char other[NAME_MAX + 1];
    char cause[sizeof problem->detail] = "no such file; the editor saves it with every project";

    if (find_entry(other, data, has_same_stem, name))
        snprintf(cause, sizeof cause,
                 "no such file, though there is %s; if the data is encrypted or compressed, %s",
                 other, UNPACKED_DATA);
    problem_raise_at(problem, PROBLEM_NOT_FOUND, path_join(path, data, name), "", cause);
}

/* Why a file is nothing like JSON; NULL where the parser can say more, as of a comment. */
static const char *cause_of_no_json(const char *text, size_t size)
{
    size_t start = strspn(text, "\xEF\xBB\xBF \t\r\n");

    if (start == size)
        return "the file is empty";
    if (text[start] && strchr("[{/`", text[start]))
        return NULL;
    return "this is not JSON in UTF-8; if the data is encrypted or compressed, " UNPACKED_DATA;
}

json_t *rm_read_data_file(const char *data, const char *name, struct problem *problem)
{
    char path[PATH_MAX];
    size_t size = 0;
    json_t *json = NULL;

    if (!rm_find_path(path, data, name)) {
        report_missing(data, name, problem);
        return NULL;
    }
    char *text = file_read(path, &size, problem);
    const char *cause = text ? cause_of_no_json(text, size) : NULL;

    if (cause)
        problem_raise_at(problem, PROBLEM_MALFORMED, path, "", cause);
    else if (text)
        json = parse_json(text, size, 0, path, problem);
    free(text);
    return json;
}

/* Goes from an absolute path to its parent, if its last part has this name. */
static bool leave(char path[PATH_MAX], const char *slash_and_name)
{
    if (!ends_in(path, slash_and_name))
        return false;
    path[strlen(path) - strlen(slash_and_name)] = '\0';
    return true;
}

static void add_house_rules(json_t *files, const char *folder, struct problem *problem)
{
    char path[PATH_MAX];

    if (!rm_find_path(path, folder, RM_HOUSE_FILE))
        return;
    if (json_object_get(files, RM_HOUSE_FILE))
        problem_raise_at(problem, PROBLEM_INVALID, path, "",
                         "there is another fray.json nearer to the data; keep only one");
    else
        json_object_set_new(files, RM_HOUSE_FILE,
                            file_read_json(path, JSON_REJECT_DUPLICATES, problem));
}

/* What lies around the data counts the same whichever of a game's folders was named. */
static void add_surroundings(json_t *files, const char *data, struct problem *problem)
{
    char around[PATH_MAX];
    char scripts[PATH_MAX];

    add_house_rules(files, data, problem);
    if (!realpath(data, around) || !leave(around, "/data"))
        return;
    add_house_rules(files, around, problem);
    if (rm_find_path(scripts, around, "js"))
        json_object_set_new(files, RM_SCRIPTS_FILE, rm_read_scripts(scripts));
    if (leave(around, "/www"))
        add_house_rules(files, around, problem);
}

json_t *rm_read_folder(const char *folder, struct problem *problem)
{
    char data[PATH_MAX];

    if (!rm_find_data(data, folder, problem))
        return NULL;
    json_t *files = json_object();

    json_object_set_new(files, RM_SYSTEM_FILE, rm_read_data_file(data, RM_SYSTEM_FILE, problem));
    for (int table = TABLE_HEROES; table < RM_TABLE_END && !problem->kind; table++)
        json_object_set_new(files, rm_table_files[table],
                            rm_read_data_file(data, rm_table_files[table], problem));
    if (!problem->kind)
        add_surroundings(files, data, problem);
    if (!problem->kind)
        return files;
    json_decref(files);
    return NULL;
}
