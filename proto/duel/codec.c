/* A duel's folder, and the table of the codec's parts. */
#include "proto/duel/duel.h"
#include "proto/files.h"

static json_t *read_game_file(const char *folder, struct problem *problem)
{
    char path[PATH_MAX];

    return file_read_json(path_join(path, folder, DUEL_GAME_FILE), JSON_REJECT_DUPLICATES, problem);
}

/* A file that does not parse is claimed too, so that its author hears what is wrong with it. */
static bool claims(const char *folder)
{
    struct problem problem = { 0 };

    if (!file_exists(folder, DUEL_GAME_FILE))
        return false;
    json_t *game = read_game_file(folder, &problem);
    const char *ruleset = json_string_value(json_object_get(game, "ruleset"));
    bool claimed = !game || (ruleset && strcmp(ruleset, duel_rules.name) == 0);

    json_decref(game);
    return claimed;
}

static json_t *read_folder(const char *folder, struct problem *problem)
{
    json_t *game = read_game_file(folder, problem);

    return game ? json_pack("{s:o}", DUEL_GAME_FILE, game) : NULL;
}

/* A game may leave idle and down unsaid, and a what-if may still want to set their fields. */
static json_t *find_row(const struct fray_game *game, json_t *files, struct row row)
{
    bool is_state = row.table == TABLE_STATES || row.table == TABLE_SKILLS;
    json_t *file = json_object_get(files, DUEL_GAME_FILE);
    json_t *rows = json_object_get(file, is_state ? "states" : "fighters");
    const char *name = game_name(game, row);

    if (!name)
        return NULL;
    if (is_state && row.id < DUEL_DEAD && !json_is_object(json_object_get(rows, name)))
        json_object_set_new(rows, name, json_object());
    return json_object_get(rows, name);
}

static const struct alias aliases[] = {
    { TABLE_SKILLS, "pure", "attack.pure" },
    { TABLE_SKILLS, "normal", "attack.normal" },
    { TABLE_STATES, "pure", "attack.pure" },
    { TABLE_STATES, "normal", "attack.normal" },
    { TABLE_NONE, NULL, NULL },
};

static const char *const state_fields[] = {
    "max_ticks",
    "request",
    "fighters",
    "fighters.fighter",
    "fighters.policy",
    "fighters.hp",
    "fighters.max_hp",
    "fighters.stamina",
    "fighters.max_stamina",
    "fighters.state",
    "fighters.state_ticks",
    "fighters.shown",
    "fighters.charge",
    "fighters.held",
    "fighters.queued",
    "fighters.credit",
    NULL,
};

const struct codec duel_codec = {
    .rules = &duel_rules,
    .claims = claims,
    .read_folder = read_folder,
    .load = duel_load,
    .read_setup = duel_read_setup,
    .command = duel_command,
    .write_state = duel_write_state,
    .state_fields = state_fields,
    .save = duel_save,
    .restore = duel_restore,
    .aim_setup = duel_aim_setup,
    .find_row = find_row,
    .aliases = aliases,
};
