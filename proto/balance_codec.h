/* What a ruleset provides so that a whole game can be ranked, compared and rebalanced. */
#ifndef PROTO_BALANCE_CODEC_H
#define PROTO_BALANCE_CODEC_H

#include "core/ruleset.h"
#include "proto/files.h"

enum { TROOP_SIZE_LIMIT = 32 };

/* A value of an enemy that may be changed, by its alias, and the most that the editor takes. */
struct enemy_stat {
    const char *name;
    double most;
    bool sets_danger, sets_length; /* Whether it is changed by default, for each kind of target. */
};

struct balance_codec {
    /* Writes the ids of a troop's enemies, and returns how many there are. */
    size_t (*enemies_of)(const struct fray_game *game, int32_t troop,
                         int32_t ids[TROOP_SIZE_LIMIT]);
    const struct enemy_stat *enemy_stats; /* Ending in a NULL name. */

    /*
     * A new list of all that a set-up's party has, or could have bought among `wares`, which is a
     * list of a route's shops. Each is {"table", "id", "name", "has", "set" or "ban", and perhaps
     * "cost", "points" and "beaten_by"}. The what-if takes it away if the party has it, and else
     * adds it. `fields` is the set-up as JSON.
     */
    json_t *(*list_assets)(const struct fray_setup *setup, json_t *fields, json_t *wares);

    /* For each of `count` rows, whether a battle of the set-up, at any level, could read it. */
    void (*find_reached)(const struct fray_setup *setup, const struct row *rows, size_t count,
                         bool *reached);
    const char *const *cosmetic_fields; /* Those of a row that only change what is shown. */
    /* The values outside the tables that bear on battles: a file, a path in it, and so on. */
    const char *const *settings;

    /* Writes where one of a source's "files" lies, given a game's folder. */
    bool (*find_file)(char path[PATH_MAX], const char *folder, const char *name);
    const char *const *media_folders; /* Those of a game that no battle needs. */
};

#endif
