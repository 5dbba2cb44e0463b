/* A troop that a client has made up. */
#include "proto/rpgmaker/load/loader.h"
#include "proto/rpgmaker/load/parts.h"

/* A row across the stock screen, since plugins order and aim at enemies by where they stand. */
enum { SCREEN_WIDTH = 816, GROUND = 436 };

void rm_add_troop(const struct fray_game *game, json_t *files, const struct node *enemies)
{
    int count = (int)read_length(enemies, RM_TROOP_LIMIT);
    json_t *troops = json_object_get(files, rm_table_files[TABLE_TROOPS]);
    json_t *members = json_array();

    if (!count)
        node_fail(enemies, PROBLEM_INVALID, "a troop needs an enemy");
    EACH_ITEM(enemy, enemies) {
        int32_t id = read_row(&enemy, &game->tables[TABLE_ENEMIES]);
        int x = SCREEN_WIDTH * ((int)enemy.index + 1) / (count + 1);

        json_array_append_new(members, json_pack("{s:i, s:i, s:i, s:b}", "enemyId", id, "x", x, "y",
                                                 GROUND, "hidden", false));
    }
    if (!json_array_size(troops))
        json_array_append_new(troops, json_null());
    json_array_append_new(troops,
                          json_pack("{s:i, s:s, s:o, s:[]}", "id", (int)json_array_size(troops),
                                    "name", "Own troop", "members", members, "pages"));
}
