#include "core/rpgmaker/battle/dictionary.h"

#include <string.h>

struct rm_entry *rm_dictionary_seek(const struct rm_battle *battle, uint32_t key)
{
    struct rm_entry *first = rm_entries(battle);

    for (size_t count = battle->entry_count; count;) {
        size_t half = count / 2;
        bool is_after = first[half].key < key;

        first += is_after ? half + 1 : 0;
        count = is_after ? count - half - 1 : half;
    }
    return first;
}

static size_t entries_from(const struct rm_battle *battle, const struct rm_entry *entry)
{
    return battle->entry_count - (size_t)(entry - rm_entries(battle));
}

const double *rm_dictionary_find(const struct rm_battle *battle, uint32_t key)
{
    const struct rm_entry *entry = rm_dictionary_seek(battle, key);

    return entries_from(battle, entry) && entry->key == key ? &entry->value : NULL;
}

void rm_dictionary_set(struct rm_battle *battle, uint32_t key, double value)
{
    struct rm_entry *entry = rm_dictionary_seek(battle, key);
    size_t later = entries_from(battle, entry);

    if (!later || entry->key != key) {
        if (battle->entry_count == battle->layout.entry_capacity) {
            rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_NONE, 0);
            return;
        }
        memmove(entry + 1, entry, later * sizeof *entry);
        battle->entry_count++;
    }
    *entry = (struct rm_entry){ key, value };
}

/* The key must be there. */
static void erase(struct rm_battle *battle, uint32_t key)
{
    struct rm_entry *entry = rm_dictionary_seek(battle, key);

    battle->entry_count--;
    memmove(entry, entry + 1, entries_from(battle, entry) * sizeof *entry);
}

bool rm_switch(const struct rm_battle *battle, int32_t id)
{
    return id > 0 && id < rm_game(battle)->switch_count && battle->switches[id / 64] >> id % 64 & 1;
}

void rm_set_switch(struct rm_battle *battle, int32_t id, bool on)
{
    if (id <= 0 || id >= rm_game(battle)->switch_count || rm_switch(battle, id) == on)
        return;
    battle->switches[id / 64] ^= UINT64_C(1) << id % 64;
    rm_watch_pages(battle);
}

static bool is_variable(const struct rm_battle *battle, int32_t id)
{
    return id > 0 && id < rm_game(battle)->variable_count;
}

double rm_variable(const struct rm_battle *battle, int32_t id)
{
    const double *value =
        is_variable(battle, id) ? rm_dictionary_find(battle, rm_key(RM_KEY_VARIABLE, id)) : NULL;

    return value && !isnan(*value) ? *value : 0;
}

void rm_set_variable(struct rm_battle *battle, int32_t id, double value)
{
    if (is_variable(battle, id))
        rm_dictionary_set(battle, rm_key(RM_KEY_VARIABLE, id), floor(value));
}

struct row rm_goods_row(uint32_t goods)
{
    static const int32_t tables[] = {
        [RM_KEY_ITEM] = TABLE_ITEMS,
        [RM_KEY_WEAPON] = RM_WEAPONS,
        [RM_KEY_ARMOR] = RM_ARMORS,
    };

    return (struct row){ tables[rm_key_kind(goods)], rm_key_id(goods) };
}

uint32_t rm_goods(const struct rm_game *game, enum rm_key_kind kind, int32_t id)
{
    bool is_goods = kind >= RM_KEY_ITEM && kind <= RM_KEY_ARMOR;

    return is_goods && rm_exists(game, rm_goods_row(rm_key(kind, 0)).table, id) ? rm_key(kind, id)
                                                                                : 0;
}

double rm_stock(const struct rm_battle *battle, uint32_t goods)
{
    const double *count = rm_dictionary_find(battle, goods);

    return count ? *count : 0;
}

void rm_gain_goods(struct rm_battle *battle, uint32_t goods, double amount)
{
    double held = rm_stock(battle, goods);
    double count = rm_min(held + amount, rm_game(battle)->house.stack_size);

    if (goods && count > 0)
        rm_dictionary_set(battle, goods, count);
    else if (held > 0)
        erase(battle, goods);
}

void rm_gain_gold(struct rm_battle *battle, double amount)
{
    battle->gold = rm_clamp(battle->gold + amount, 0, RM_MAX_GOLD);
}
