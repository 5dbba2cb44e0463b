/* What a party has or could have bought, each with the what-if that takes it away or adds it. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/traits.h"
#include "proto/lookup.h"
#include "proto/rpgmaker/balance/balance.h"
#include "proto/rpgmaker/party/party.h"

#include <stdlib.h>

enum { BOUGHT_ITEMS = 3 };

/* One point seldom shows, so a stat is raised by this share of itself. */
#define STAT_STEP 0.1

struct inventory {
    const struct rm_battle *battle;
    json_t *fields;
    json_t *worn;   /* The party as rm_describe_party() has it, with each member's gear. */
    json_t *prices; /* Of what is on sale, by its dictionary key. */
    json_t *assets;
};

static json_t *add_asset(struct inventory *inventory, struct row row, bool has, json_t *change)
{
    const struct fray_game *game = inventory->battle->base.game;
    json_t *asset = json_pack("{s:s, s:i, s:s, s:b}", "table", game->tables[row.table].label, "id",
                              row.id, "name", game_name(game, row), "has", has);

    json_object_update_new(asset, change);
    json_array_append_new(inventory->assets, asset);
    return asset;
}

static json_t *ban_of(const struct inventory *inventory, struct row row)
{
    return json_pack(
        "{s:[o]}", "ban",
        json_sprintf("%s.%d", inventory->battle->base.game->tables[row.table].label, row.id));
}

static json_t *copy_party(const struct inventory *inventory)
{
    return json_deep_copy(value_at(inventory->fields, "party"));
}

static json_t *with_party(json_t *party)
{
    return json_pack("{s:{s:o}}", "set", "setup.party", party);
}

static void set_beaten(const struct inventory *inventory, json_t *asset, struct row better)
{
    json_object_set_new(asset, "beaten_by", json_string(rm_row_name(inventory->battle, better)));
}

static bool can_choose(const struct rm_battle *battle, const struct rm_battler *actor, int32_t id)
{
    return actor->in_front && id != RM_ATTACK_SKILL && id != RM_GUARD_SKILL &&
           rm_has_skill(battle, actor, id) && rm_is_for_battle(rm_skill(battle, id)) &&
           rm_has_trait(battle, actor, RM_TRAIT_SKILL_TYPE_ADD, rm_skill(battle, id)->skill_type);
}

/* 0 if the actor has none that beats it. */
static int32_t better_skill(const struct rm_battle *battle, const struct rm_battler *actor,
                            const struct rm_usable *skill)
{
    for (int32_t id = 0; (id = rm_next_skill(battle, actor, id));) {
        const struct rm_usable *other = rm_skill(battle, id);

        if (can_choose(battle, actor, id) &&
            rm_beats_usable(battle, actor, other, skill, skill->mp_cost - other->mp_cost))
            return id;
    }
    return 0;
}

static void add_skill(struct inventory *inventory, const struct rm_usable *skill)
{
    const struct rm_battle *battle = inventory->battle;
    bool is_known = false;
    bool is_needed = false;
    int32_t better = 0;

    RM_EACH_IN_ROSTER(actor, battle) {
        if (!can_choose(battle, actor, skill->row.id))
            continue;
        is_known = true;
        better = better_skill(battle, actor, skill);
        is_needed |= !better;
    }
    if (!is_known)
        return;
    json_t *asset = add_asset(inventory, skill->row, true, ban_of(inventory, skill->row));

    if (!is_needed)
        set_beaten(inventory, asset, (struct row){ TABLE_SKILLS, better });
}

static json_t *price_of(const struct inventory *inventory, uint32_t goods)
{
    return json_object_get(inventory->prices, ID_KEY((int32_t)goods));
}

static bool beats(const struct inventory *inventory, uint32_t first, uint32_t second, double saving)
{
    const struct rm_battle *battle = inventory->battle;
    const struct rm_game *game = rm_game(battle);

    if (rm_key_kind(first) != rm_key_kind(second))
        return false;
    if (rm_key_kind(first) != RM_KEY_ITEM)
        return rm_beats_gear(rm_gear(game, first), rm_gear(game, second), saving);
    return rm_beats_usable(battle, rm_battler(battle, battle->roster[0]),
                           &game->items[rm_key_id(first)], &game->items[rm_key_id(second)], saving);
}

/* Only what is paid for can be a bad buy. */
static void add_goods(struct inventory *inventory, uint32_t goods, bool has, json_t *change)
{
    json_t *asset = add_asset(inventory, rm_goods_row(goods), has, change);
    json_t *price = price_of(inventory, goods);

    json_object_set(asset, "cost", price);
    EACH_JSON_MEMBER(key, other_price, price ? inventory->prices : NULL) {
        uint32_t other = (uint32_t)strtol(key, NULL, 10);

        if (beats(inventory, other, goods,
                  json_number_value(price) - json_number_value(other_price)))
            set_beaten(inventory, asset, rm_goods_row(other));
    }
}

static void add_item(struct inventory *inventory, const struct rm_usable *item)
{
    uint32_t goods = rm_key(RM_KEY_ITEM, item->row.id);

    if (!rm_is_for_battle(item))
        return;
    if (rm_stock(inventory->battle, goods) > 0) {
        add_goods(inventory, goods, true, ban_of(inventory, item->row));
    } else if (price_of(inventory, goods)) {
        json_t *path = json_sprintf("setup.items.%d", item->row.id);

        add_goods(inventory, goods, false,
                  json_pack("{s:{s:i}}", "set", json_string_value(path), BOUGHT_ITEMS));
        json_decref(path);
    }
}

/* Takes over `gear`. */
static void put_on(const struct inventory *inventory, json_t *party, const struct rm_battler *actor,
                   int32_t slot, json_t *gear)
{
    json_t *member = json_array_get(party, (size_t)actor->place);
    json_t *worn = json_array_get(value_at(inventory->worn, "party"), (size_t)actor->place);
    json_t *equips = json_deep_copy(value_at(worn, "equips"));

    json_array_set_new(equips, (size_t)slot, gear);
    json_object_set_new(member, "equips", equips);
}

/* Everyone who wears it takes it off. */
static bool add_worn_gear(struct inventory *inventory, uint32_t gear)
{
    json_t *party = NULL;

    RM_EACH_IN_ROSTER(actor, inventory->battle) {
        int32_t slot = actor->in_front ? rm_slot_holding(inventory->battle, actor, gear) : -1;

        if (slot < 0)
            continue;
        party = party ? party : copy_party(inventory);
        put_on(inventory, party, actor, slot, json_integer(0));
    }
    if (party)
        add_goods(inventory, gear, true, with_party(party));
    return party;
}

/* The first member who can wear it does so, in place of what is in that slot. */
static void add_spare_gear(struct inventory *inventory, uint32_t gear)
{
    const struct rm_battle *battle = inventory->battle;

    RM_EACH_IN_ROSTER(actor, battle) {
        for (int32_t slot = 0; slot < rm_game(battle)->slot_count && actor->in_front; slot++) {
            if (rm_gear_for_slot(battle, actor, slot, rm_key_id(gear)) != gear ||
                rm_slot_type(battle, actor, slot) != rm_gear(rm_game(battle), gear)->equip_type ||
                !rm_can_wear(battle, actor, gear) || !rm_can_change_slot(battle, actor, slot))
                continue;
            json_t *party = copy_party(inventory);

            put_on(inventory, party, actor, slot, json_integer(rm_key_id(gear)));
            add_goods(inventory, gear, false, with_party(party));
            return;
        }
    }
}

static void add_gear(struct inventory *inventory, uint32_t gear)
{
    if (!add_worn_gear(inventory, gear) &&
        (price_of(inventory, gear) || rm_stock(inventory->battle, gear) > 0))
        add_spare_gear(inventory, gear);
}

static void add_actor(struct inventory *inventory, const struct rm_battler *actor)
{
    json_t *party = copy_party(inventory);

    json_array_remove(party, (size_t)actor->place);
    add_asset(inventory, (struct row){ TABLE_HEROES, actor->id }, true, with_party(party));
}

static void add_stat(struct inventory *inventory, size_t param)
{
    const char *word = rm_param_words[param];
    json_t *party = copy_party(inventory);
    double sum = 0;

    RM_EACH_MEMBER(actor, inventory->battle, &inventory->battle->party) {
        json_t *bonuses = json_part(json_array_get(party, (size_t)actor->place), "bonuses");
        double points = fmax(1, round(actor->stats[param] * STAT_STEP));

        json_object_set_new(bonuses, word, json_real(number_at(bonuses, word) + points));
        sum += points;
    }
    json_t *asset =
        json_pack("{s:s, s:i, s:s, s:b, s:f}", "table", "stats", "id", (int)param, "name", word,
                  "has", false, "points", sum / inventory->battle->party.count);

    json_object_update_new(asset, with_party(party));
    json_array_append_new(inventory->assets, asset);
}

static void note_price(json_t *prices, const struct rm_game *game, enum rm_key_kind kind,
                       json_t *ware)
{
    const struct table *table = &game->base.tables[rm_goods_row(rm_key(kind, 0)).table];
    struct node name =
        node_root(json_is_object(ware) ? value_at(ware, "id") : ware, NULL, &(struct problem){ 0 });
    uint32_t goods = rm_goods(game, kind, read_row(&name, table));

    if (!goods)
        return;
    double price =
        json_is_object(ware) ? number_at(ware, "price") : rm_price(game, rm_goods_row(goods));
    json_t *known = json_object_get(prices, ID_KEY((int32_t)goods));

    if (!known || price < json_number_value(known))
        json_object_set_new(prices, ID_KEY((int32_t)goods), json_integer((json_int_t)price));
}

static json_t *list_prices(const struct rm_game *game, json_t *shops)
{
    json_t *prices = json_object();

    EACH_JSON_ITEM(i, shop, shops) {
        for (enum rm_key_kind kind = RM_KEY_ITEM; kind <= RM_KEY_ARMOR; kind++) {
            const char *label = game->base.tables[rm_goods_row(rm_key(kind, 0)).table].label;

            EACH_JSON_ITEM(j, ware, value_at(shop, label))
                note_price(prices, game, kind, ware);
        }
    }
    return prices;
}

json_t *rm_list_assets(const struct fray_setup *setup, json_t *fields, json_t *wares)
{
    struct fray_battle *start = fray_battle_new(setup, 0);
    const struct rm_battle *battle = (const struct rm_battle *)start;
    const struct rm_game *game = rm_game(battle);
    struct inventory inventory = { battle, fields, rm_describe_party(battle),
                                   list_prices(game, wares), json_array() };

    RM_EACH_ID(id, game, TABLE_SKILLS)
        add_skill(&inventory, &game->skills[id]);
    RM_EACH_ID(id, game, TABLE_ITEMS)
        add_item(&inventory, &game->items[id]);
    RM_EACH_ID(id, game, RM_WEAPONS)
        add_gear(&inventory, rm_key(RM_KEY_WEAPON, id));
    RM_EACH_ID(id, game, RM_ARMORS)
        add_gear(&inventory, rm_key(RM_KEY_ARMOR, id));
    RM_EACH_IN_ROSTER(actor, battle) {
        if (actor->in_front && battle->roster_count > 1)
            add_actor(&inventory, actor);
    }
    for (size_t param = 0; param < RM_PARAMS && battle->party.count; param++)
        add_stat(&inventory, param);
    json_decref(inventory.worn);
    json_decref(inventory.prices);
    fray_battle_free(start);
    return inventory.assets;
}
