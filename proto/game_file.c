#include "proto/game_file.h"

#include "proto/files.h"

#include <string.h>

json_t *game_file_read(const char *folder, struct problem *problem)
{
    char path[PATH_MAX];
    json_t *game =
        file_read_json(path_join(path, folder, GAME_FILE), JSON_REJECT_DUPLICATES, problem);

    return game ? json_pack("{s:o}", GAME_FILE, game) : NULL;
}

bool game_file_claims(const char *folder, const char *ruleset, const char *telltale)
{
    if (!file_exists(folder, GAME_FILE))
        return false;
    json_t *files = game_file_read(folder, &(struct problem){ 0 });
    const json_t *game = json_object_get(files, GAME_FILE);
    const char *named = json_string_value(json_object_get(game, "ruleset"));
    bool claimed = !game || json_object_get(game, telltale) || (named && !strcmp(named, ruleset));

    json_decref(files);
    return claimed;
}
