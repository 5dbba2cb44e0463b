/* What an actor wears. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"

enum { DUAL_WIELD = 1, OFF_HAND = 1 };

static int32_t slot_count(const struct rm_battle *battle)
{
    return rm_game(battle)->slot_count;
}

static bool is_slot(const struct rm_battle *battle, int32_t slot)
{
    return slot >= 0 && slot < slot_count(battle);
}

static bool wields_two(const struct rm_battle *battle, const struct rm_battler *actor)
{
    return rm_highest_trait_id(battle, actor, RM_TRAIT_SLOT_TYPE, 0) == DUAL_WIELD;
}

static int32_t type_of_slot(int32_t slot, bool two_weapons)
{
    return slot == OFF_HAND && two_weapons ? RM_WEAPON_TYPE : slot + 1;
}

static uint32_t gear_of_type(const struct rm_battle *battle, int32_t type, int32_t id)
{
    return rm_goods(rm_game(battle), type == RM_WEAPON_TYPE ? RM_KEY_WEAPON : RM_KEY_ARMOR, id);
}

int32_t rm_slot_type(const struct rm_battle *battle, const struct rm_battler *actor, int32_t slot)
{
    return is_slot(battle, slot) ? type_of_slot(slot, wields_two(battle, actor)) : -1;
}

uint32_t rm_gear_for_slot(const struct rm_battle *battle, const struct rm_battler *actor,
                          int32_t slot, int32_t id)
{
    return gear_of_type(battle, rm_slot_type(battle, actor, slot), id);
}

bool rm_can_wear(const struct rm_battle *battle, const struct rm_battler *actor, uint32_t gear)
{
    const struct rm_gear *row = rm_gear(rm_game(battle), gear);
    bool is_weapon = rm_key_kind(gear) == RM_KEY_WEAPON;

    return rm_has_trait(battle, actor, is_weapon ? RM_TRAIT_WEAPON_TYPE : RM_TRAIT_ARMOR_TYPE,
                        row->type) &&
           !rm_has_trait(battle, actor, RM_TRAIT_EQUIP_SEAL, row->equip_type);
}

bool rm_can_change_slot(const struct rm_battle *battle, const struct rm_battler *actor,
                        int32_t slot)
{
    int32_t type = rm_slot_type(battle, actor, slot);

    return !rm_has_trait(battle, actor, RM_TRAIT_EQUIP_LOCK, type) &&
           !rm_has_trait(battle, actor, RM_TRAIT_EQUIP_SEAL, type);
}

int32_t rm_slot_holding(const struct rm_battle *battle, const struct rm_battler *actor,
                        uint32_t gear)
{
    for (int32_t slot = 0; gear && slot < slot_count(battle); slot++) {
        if (rm_equips(battle, actor)[slot] == gear)
            return slot;
    }
    return -1;
}

bool rm_holds_weapon_type(const struct rm_battle *battle, const struct rm_battler *actor,
                          int32_t type)
{
    for (int32_t slot = 0; slot < slot_count(battle); slot++) {
        uint32_t gear = rm_equips(battle, actor)[slot];

        if (rm_key_kind(gear) == RM_KEY_WEAPON && rm_gear(rm_game(battle), gear)->type == type)
            return true;
    }
    return false;
}

static void put_on(struct rm_battle *battle, struct rm_battler *actor, int32_t slot, uint32_t gear)
{
    rm_equips(battle, actor)[slot] = gear;
    rm_derive_all(battle, actor);
}

/* Returns whether anything came off, which may have been what allowed something else. */
static bool release_once(struct rm_battle *battle, struct rm_battler *actor, bool to_bag)
{
    bool two_weapons = wields_two(battle, actor);
    bool released = false;

    for (int32_t slot = 0; slot < slot_count(battle); slot++) {
        uint32_t gear = rm_equips(battle, actor)[slot];

        if (!gear ||
            (rm_can_wear(battle, actor, gear) &&
             rm_gear(rm_game(battle), gear)->equip_type == type_of_slot(slot, two_weapons)))
            continue;
        if (to_bag)
            rm_gain_goods(battle, gear, 1);
        put_on(battle, actor, slot, 0);
        released = true;
    }
    return released;
}

void rm_release_equips(struct rm_battle *battle, struct rm_battler *actor, bool to_bag)
{
    while (release_once(battle, actor, to_bag))
        continue;
    actor->recheck_gear = false;
}

void rm_wear(struct rm_battle *battle, struct rm_battler *actor, const uint32_t *gear)
{
    memcpy(rm_equips(battle, actor), gear, (size_t)slot_count(battle) * sizeof *gear);
    rm_derive_all(battle, actor);
    rm_release_equips(battle, actor, false);
    rm_refresh(battle, actor);
}

void rm_init_equips(struct rm_battle *battle, struct rm_battler *actor, const int32_t *ids,
                    size_t count)
{
    /* The gear that is being replaced decides which table the second id is in. */
    bool two_weapons = wields_two(battle, actor);
    uint32_t gear[RM_SLOT_LIMIT];

    for (int32_t slot = 0; slot < slot_count(battle); slot++) {
        int32_t id = (size_t)slot < count ? ids[slot] : RM_NO_GEAR;

        gear[slot] = gear_of_type(battle, type_of_slot(slot, two_weapons), id);
    }
    rm_wear(battle, actor, gear);
}

/* The engines trade with the bag before they look at the slot, so the wrong gear is lost. */
void rm_change_equip(struct rm_battle *battle, struct rm_battler *actor, int32_t slot,
                     uint32_t gear)
{
    if (gear && !(rm_stock(battle, gear) > 0))
        return;
    if (is_slot(battle, slot))
        rm_gain_goods(battle, rm_equips(battle, actor)[slot], 1);
    rm_gain_goods(battle, gear, -1);
    if (gear && rm_gear(rm_game(battle), gear)->equip_type != rm_slot_type(battle, actor, slot))
        return;
    if (!is_slot(battle, slot)) {
        rm_fault(battle, RM_FAULT_NO_SLOT, TABLE_HEROES, actor->id);
        return;
    }
    put_on(battle, actor, slot, gear);
    rm_refresh(battle, actor);
}

void rm_force_equip(struct rm_battle *battle, struct rm_battler *actor, int32_t slot, uint32_t gear)
{
    if (!is_slot(battle, slot)) {
        rm_fault(battle, RM_FAULT_NO_SLOT, TABLE_HEROES, actor->id);
        return;
    }
    put_on(battle, actor, slot, gear);
    rm_release_equips(battle, actor, false);
    rm_refresh(battle, actor);
}

void rm_discard_equip(struct rm_battle *battle, struct rm_battler *actor, uint32_t gear)
{
    int32_t slot = rm_slot_holding(battle, actor, gear);

    if (slot >= 0)
        put_on(battle, actor, slot, 0);
}

void rm_clear_equips(struct rm_battle *battle, struct rm_battler *actor)
{
    for (int32_t slot = 0; slot < slot_count(battle); slot++) {
        if (rm_can_change_slot(battle, actor, slot))
            rm_change_equip(battle, actor, slot, 0);
    }
}

/* Only the sum of its parameters counts. Of equals the first wins, weapons before armors. */
static uint32_t best_in_bag(const struct rm_battle *battle, const struct rm_battler *actor,
                            int32_t type)
{
    uint32_t best = 0;
    double best_worth = -1000;

    for (enum rm_key_kind kind = RM_KEY_WEAPON; kind <= RM_KEY_ARMOR; kind++) {
        RM_EACH_ENTRY(entry, battle, kind) {
            const struct rm_gear *gear = rm_gear(rm_game(battle), entry->key);
            double worth = 0;

            for (size_t param = 0; param < RM_PARAMS; param++)
                worth += gear->params[param];
            if (gear->equip_type == type && worth > best_worth &&
                rm_can_wear(battle, actor, entry->key)) {
                best = entry->key;
                best_worth = worth;
            }
        }
    }
    return best;
}

void rm_optimize_equips(struct rm_battle *battle, struct rm_battler *actor)
{
    rm_clear_equips(battle, actor);
    for (int32_t slot = 0; slot < slot_count(battle); slot++) {
        if (rm_can_change_slot(battle, actor, slot))
            rm_change_equip(battle, actor, slot,
                            best_in_bag(battle, actor, rm_slot_type(battle, actor, slot)));
    }
}
