/* What the members of a set-up wear, and what they were given and do not. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/traits.h"
#include "core/rpgmaker/setup.h"
#include "proto/rpgmaker/inspect.h"
#include "proto/rpgmaker/party/party.h"

static const struct rm_battle *model_of(const struct fray_setup *setup)
{
    return ((const struct rm_setup *)setup)->model;
}

json_t *rm_list_equipment(const struct fray_setup *setup, int place)
{
    const struct rm_battle *battle = model_of(setup);
    const uint32_t *worn = rm_equips(battle, rm_battler(battle, battle->roster[place]));
    json_t *names = json_array();

    for (int32_t slot = 0; slot < rm_game(battle)->slot_count; slot++) {
        if (worn[slot])
            json_array_append_new(names,
                                  json_string(game_name(setup->game, rm_goods_row(worn[slot]))));
    }
    return names;
}

/* NULL if the actor wears it. */
static json_t *explain(const struct rm_battle *battle, const struct rm_battler *actor, int32_t slot,
                       uint32_t gear)
{
    if (!gear || rm_equips(battle, actor)[slot] == gear)
        return NULL;
    struct row row = rm_goods_row(gear);
    bool fits = rm_gear(rm_game(battle), gear)->equip_type == rm_slot_type(battle, actor, slot);

    return json_sprintf("%s cannot equip %s (%s %d)%s, and fights without it.",
                        rm_name(battle, actor), game_name(battle->base.game, row),
                        battle->base.game->tables[row.table].label, row.id,
                        fits ? "" : " in that slot");
}

static void check_own_row(const struct rm_battle *battle, const struct rm_battler *actor,
                          json_t *list)
{
    const struct rm_actor *row = &rm_game(battle)->actors[actor->id];

    for (int32_t slot = 0; slot < rm_game(battle)->slot_count && (size_t)slot < row->equip_count;
         slot++) {
        int32_t id = row->equips[slot];
        uint32_t gear = rm_gear_for_slot(battle, actor, slot, id);
        bool is_weapon = rm_slot_type(battle, actor, slot) == RM_WEAPON_TYPE;

        if (id > 0 && !gear)
            json_array_append_new(
                list, json_sprintf("The game has no %s %d, so %s fights without it.",
                                   is_weapon ? "weapon" : "armor", id, rm_name(battle, actor)));
        else if (id > 0)
            json_array_append_new(list, explain(battle, actor, slot, gear));
    }
}

json_t *rm_list_dropped(const struct fray_setup *setup, json_t *json)
{
    const struct rm_battle *battle = model_of(setup);
    struct problem problem = { 0 };
    struct node party = node_root(json_object_get(json, "party"), NULL, &problem);
    json_t *list = json_array();

    RM_EACH_IN_ROSTER(actor, battle) {
        struct node member =
            node_root(json_array_get(party.json, (size_t)actor->place), NULL, &problem);
        struct node given = node_member(&member, "equips");

        if (!given.json)
            check_own_row(battle, actor, list);
        EACH_ITEM(id, &given) {
            int32_t slot = (int32_t)id.index;

            json_array_append_new(
                list, explain(battle, actor, slot, rm_read_gear(battle, actor, slot, &id)));
        }
    }
    return list;
}
