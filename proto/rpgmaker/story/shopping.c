/* What the party buys and wears. Like the game's Optimize, it goes by parameters, not traits. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/menus/menu.h"
#include "proto/rpgmaker/story/traveller.h"

enum { PURCHASE_LIMIT = 200 };

/* How many the one who rushes and the one who explores like to have. */
static const double potions[] = { 3, 6 }, revivals[] = { 1, 2 };

#define SUPPLY_BUDGET 0.25 /* Of the gold in hand, for each kind. */
#define GOOD_HEAL 0.35     /* Of a member's HP. */
#define SPARE_GOLD 3.0     /* Times the highest price. */

void rm_add_offer(struct traveller *traveller, uint32_t goods, double price)
{
    struct rm_offer offer = { goods, price, traveller->place, false, false, 0 };

    for (size_t i = 0; i < traveller->offer_count; i++) {
        if (traveller->offers[i].goods == goods) {
            traveller->offers[i].price = rm_min(traveller->offers[i].price, price);
            return;
        }
    }
    traveller->offers[traveller->offer_count++] = offer;
}

/* The sum of the shares by which it raises each parameter, weighed for a fighter or a caster. */
static double worth(const struct rm_battle *party, const struct rm_battler *actor, uint32_t gear)
{
    const struct rm_class *class = &rm_game(party)->classes[actor->class_id];

    if (!gear || actor->level >= class->level_count)
        return 0;
    const double *base = class->params[actor->level];
    bool casts = base[RM_MAT] > base[RM_ATK];
    const double weights[RM_PARAMS] = { 0.8, 0.2, casts ? 0.4 : 1, 0.7, casts ? 1 : 0.2, 0.4,
                                        0.5, 0.1 };
    double sum = 0;

    for (size_t param = 0; param < RM_PARAMS; param++)
        sum +=
            weights[param] * rm_gear(rm_game(party), gear)->params[param] / rm_max(base[param], 10);
    return sum;
}

struct upgrade {
    struct rm_battler *actor;
    int32_t slot;
    double gain;
};

/* Where among the battle members it would do most good. */
static struct upgrade best_use(const struct rm_battle *party, uint32_t gear)
{
    struct upgrade best = { NULL, 0, 0 };

    RM_EACH_IN_ROSTER(actor, party) {
        if (!actor->in_front || rm_key_kind(gear) == RM_KEY_ITEM ||
            !rm_can_wear(party, actor, gear))
            continue;
        for (int32_t slot = 0; slot < rm_game(party)->slot_count; slot++) {
            if (rm_slot_type(party, actor, slot) != rm_gear(rm_game(party), gear)->equip_type ||
                !rm_can_change_slot(party, actor, slot))
                continue;
            double gain =
                worth(party, actor, gear) - worth(party, actor, rm_equips(party, actor)[slot]);

            if (gain > best.gain)
                best = (struct upgrade){ actor, slot, gain };
        }
    }
    return best;
}

static bool wear_best_in_bag(struct rm_battle *party)
{
    struct upgrade best = { NULL, 0, 0 };
    uint32_t gear = 0;

    for (enum rm_key_kind kind = RM_KEY_WEAPON; kind <= RM_KEY_ARMOR; kind++) {
        RM_EACH_ENTRY(entry, party, kind) {
            struct upgrade upgrade = best_use(party, entry->key);

            if (upgrade.gain > best.gain) {
                best = upgrade;
                gear = entry->key;
            }
        }
    }
    if (gear)
        rm_change_equip(party, best.actor, best.slot, gear);
    return gear;
}

/* Gear that seals another slot could be swapped back and forth for ever. */
void rm_dress(struct rm_battle *party)
{
    for (int changes = 0; changes < PURCHASE_LIMIT && wear_best_in_bag(party); changes++)
        continue;
}

static void buy(struct rm_battle *party, const struct rm_offer *offer)
{
    rm_gain_gold(party, -offer->price);
    rm_gain_goods(party, offer->goods, 1);
}

/* By gain for the price alone it would buy the cheapest first, and replace it at once. */
static bool buy_best_gear(struct traveller *traveller)
{
    const struct rm_offer *best = NULL;
    double best_value = 0;

    for (struct rm_offer *offer = traveller->offers;
         offer < traveller->offers + traveller->offer_count; offer++) {
        double value = best_use(traveller->party, offer->goods).gain / sqrt(offer->price + 1);

        if (value <= 0)
            continue;
        offer->is_wanted = true;
        offer->is_within_reach |= offer->price <= traveller->earned;
        offer->earned = traveller->earned;
        if (value > best_value && offer->price <= traveller->party->gold) {
            best = offer;
            best_value = value;
        }
    }
    if (best) {
        buy(traveller->party, best);
        rm_dress(traveller->party);
    }
    return best;
}

/* The share of the leader's HP that an item gives the living or the dead, up to GOOD_HEAL. */
static double healing(const struct rm_battle *party, uint32_t goods, bool revives)
{
    const struct rm_usable *item =
        rm_key_kind(goods) == RM_KEY_ITEM ? &rm_game(party)->items[rm_key_id(goods)] : NULL;

    if (!item || !(item->aim & RM_AIM_FRIENDS) || item->occasion == RM_NEVER || item->calls_event)
        return 0;
    double share = item->damage_type == RM_HP_RECOVER ? GOOD_HEAL : 0;
    bool lifts_death = false;

    for (const struct rm_effect *effect = item->effects;
         effect < item->effects + item->effect_count; effect++) {
        lifts_death |= effect->code == RM_EFFECT_REMOVE_STATE && effect->id == RM_DEATH;
        if (effect->code == RM_EFFECT_RECOVER_HP)
            share += effect->value1 +
                     effect->value2 / rm_battler(party, party->roster[0])->stats[RM_MHP];
    }
    return lifts_death != revives ? 0 : revives ? GOOD_HEAL : rm_min(share, GOOD_HEAL);
}

/* It buys the cheapest that heals enough, or else the strongest. */
static void restock(struct traveller *traveller, bool revives, double wanted)
{
    struct rm_battle *party = traveller->party;
    double budget = party->gold * SUPPLY_BUDGET;
    const struct rm_offer *best = NULL;
    double best_share = 0;

    for (const struct rm_offer *offer = traveller->offers;
         offer < traveller->offers + traveller->offer_count; offer++) {
        double share = offer->price <= budget ? healing(party, offer->goods, revives) : 0;

        if (share > best_share || (best && share == best_share && offer->price < best->price)) {
            best = offer;
            best_share = share;
        }
    }
    RM_EACH_ENTRY(entry, party, RM_KEY_ITEM)
        wanted -= healing(party, entry->key, revives) >= best_share ? entry->value : 0;
    for (int count = 1; best && count <= wanted && count * best->price <= budget; count++)
        buy(party, best);
}

void rm_shop(struct traveller *traveller)
{
    if (!traveller->party->roster_count)
        return;
    rm_dress(traveller->party);
    restock(traveller, false, potions[traveller->explores]);
    restock(traveller, true, revivals[traveller->explores]);
    for (int count = 0; count < PURCHASE_LIMIT && buy_best_gear(traveller); count++)
        continue;
}

bool rm_has_spare_gold(const struct traveller *traveller)
{
    double highest = 0;

    for (size_t i = 0; i < traveller->offer_count; i++)
        highest = rm_max(highest, traveller->offers[i].price);
    return highest > 0 && traveller->party->gold > SPARE_GOLD * highest;
}

json_t *rm_out_of_reach(const struct traveller *traveller)
{
    const struct fray_game *game = traveller->party->base.game;
    json_t *list = json_array();

    for (const struct rm_offer *offer = traveller->offers;
         offer < traveller->offers + traveller->offer_count; offer++) {
        struct row row = rm_goods_row(offer->goods);

        if (offer->is_wanted && !offer->is_within_reach)
            json_array_append_new(list, json_pack("{s:s, s:i, s:s, s:I, s:s, s:I}", "table",
                                                  game->tables[row.table].label, "id", row.id,
                                                  "name", game_name(game, row), "price",
                                                  (json_int_t)offer->price, "place", offer->place,
                                                  "earned", (json_int_t)offer->earned));
    }
    return list;
}
