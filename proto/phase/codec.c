/* The table of the codec's parts, and the small ones. */
#include "proto/phase/phase.h"

static bool claims(const char *folder)
{
    return game_file_claims(folder, phase_rules.name, "heroes");
}

/* A rank makes no hero stronger, so there is no level to aim at. */
static void aim_setup(const struct fray_game *game, json_t *setup, int32_t troop, int level)
{
    bool has_troop = json_object_get(setup, "troop");
    const char *name = game_name(game, (struct row){ TABLE_TROOPS, phase_max(troop, 0) });

    (void)level;
    if (name && (troop >= 0 || !has_troop))
        json_object_set_new(setup, "troop", json_string(name));
}

static json_t *find_listed_row(const struct fray_game *game, json_t *files, struct row row)
{
    json_t *rows =
        json_object_get(json_object_get(files, GAME_FILE), game->tables[row.table].label);

    return json_object_get(rows, game_name(game, row));
}

/* A move that is not a skill lies inside its owner. */
static json_t *find_row(const struct fray_game *game, json_t *files, struct row row)
{
    const struct phase_game *phase = (const struct phase_game *)game;

    if (!game_name(game, row))
        return NULL;
    if (row.table != TABLE_SKILLS || row.id < phase->skill_count)
        return find_listed_row(game, files, row);
    struct row owner = phase->moves[row.id].owner;
    json_t *json = find_listed_row(game, files, owner);

    if (owner.table == TABLE_HEROES)
        return json_object_get(json, "basic");
    if (owner.table == TABLE_ENEMIES && phase->enemies[owner.id].on_death == row.id)
        return json_object_get(json, "on_death");
    int32_t first = owner.table == TABLE_ENEMIES ? phase->enemies[owner.id].moves.first
                                                 : phase->companions[owner.id].moves.first;

    return json_array_get(json_object_get(json, "moves"), (size_t)(row.id - first));
}

const struct codec phase_codec = {
    .rules = &phase_rules,
    .claims = claims,
    .read_folder = game_file_read,
    .load = phase_load,
    .read_setup = phase_read_setup,
    .command = phase_command,
    .write_command = phase_write_command,
    .write_state = phase_write_state,
    .state_fields = phase_state_fields,
    .save = phase_save,
    .restore = phase_restore,
    .check_snapshot = phase_check_snapshot,
    .aim_setup = aim_setup,
    .find_row = find_row,
    .member_field = "actor",
};
