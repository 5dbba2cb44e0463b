/* A duel's folder, and the table of the codec's parts. */
#include "proto/duel/duel.h"

static bool claims(const char *folder)
{
    return game_file_claims(folder, duel_rules.name, "fighters");
}

/* A game may leave idle and down unsaid, and a what-if may still want to set their fields. */
static json_t *find_row(const struct fray_game *game, json_t *files, struct row row)
{
    bool is_state = row.table == TABLE_STATES || row.table == TABLE_SKILLS;
    json_t *file = json_object_get(files, GAME_FILE);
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
    .read_folder = game_file_read,
    .load = duel_load,
    .read_setup = duel_read_setup,
    .command = duel_command,
    .write_command = duel_write_command,
    .write_state = duel_write_state,
    .state_fields = state_fields,
    .save = duel_save,
    .restore = duel_restore,
    .check_snapshot = duel_check_snapshot,
    .aim_setup = duel_aim_setup,
    .find_row = find_row,
    .aliases = aliases,
};
