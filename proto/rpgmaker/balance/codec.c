/* The table of the parts, and the small ones. */
#include "proto/rpgmaker/balance/balance.h"
#include "proto/rpgmaker/load/folder.h"
#include "proto/rpgmaker/load/parts.h"

_Static_assert((int)RM_TROOP_LIMIT <= (int)TROOP_SIZE_LIMIT, "a study has room for any troop");

static size_t enemies_of(const struct fray_game *base, int32_t id, int32_t ids[TROOP_SIZE_LIMIT])
{
    const struct rm_game *game = (const struct rm_game *)base;
    const struct rm_troop *troop = &game->troops[id];
    size_t count = 0;

    for (size_t i = 0; i < troop->member_count; i++) {
        if (rm_exists(game, TABLE_ENEMIES, troop->members[i].enemy))
            ids[count++] = troop->members[i].enemy;
    }
    return count;
}

static bool find_file(char path[PATH_MAX], const char *folder, const char *name)
{
    char data[PATH_MAX];

    return rm_find_data(data, folder, &(struct problem){ 0 }) && rm_find_path(path, data, name);
}

static const struct enemy_stat enemy_stats[] = {
    { "hp", 999999, true, true }, { "mp", 9999, false, false }, { "atk", 999, true, false },
    { "def", 999, false, false }, { "mat", 999, true, false },  { "mdf", 999, false, false },
    { "agi", 999, false, false }, { "luk", 999, false, false }, { NULL, 0, false, false },
};

const struct balance_codec rm_balance_codec = {
    .enemies_of = enemies_of,
    .enemy_stats = enemy_stats,
    .list_assets = rm_list_assets,
    .find_reached = rm_find_reached,
    .cosmetic_fields = WORDS(
        "name", "nickname", "profile", "description", "iconIndex", "animationId", "message1",
        "message2", "message3", "message4", "messageType", "battlerName", "battlerHue",
        "characterName", "characterIndex", "faceName", "faceIndex", "motion", "overlay", "x", "y"),
    /* clang-format off */
    .settings = WORDS(RM_SYSTEM_FILE, "battleSystem", RM_SYSTEM_FILE, "optSlipDeath",
                      RM_SYSTEM_FILE, "optExtraExp", RM_SYSTEM_FILE, "partyMembers",
                      RM_SYSTEM_FILE, "equipTypes", RM_HOUSE_FILE, ""),
    /* clang-format on */
    .find_file = find_file,
    .media_folders = WORDS("img", "audio", "movies", "effects"),
};
