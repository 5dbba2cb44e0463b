/*
 * The numbers that a game keeps outside its battlers: the bag, variables and switches. A game may
 * have thousands and a battle touches few, so all but the switches share one sorted, sparse list.
 */
#ifndef CORE_RPGMAKER_BATTLE_DICTIONARY_H
#define CORE_RPGMAKER_BATTLE_DICTIONARY_H

#include "core/rpgmaker/battle/battle.h"

/* These numbers are stored. The first three are also the editor's kinds of drop. */
enum rm_key_kind {
    RM_KEY_ITEM = 1,
    RM_KEY_WEAPON,
    RM_KEY_ARMOR,
    RM_KEY_VARIABLE,
    RM_KEY_CLASS_EXP, /* By an actor's slot and a class that it has left. */
    RM_KEY_GLOBAL,    /* What script assigns without declaring it. */
    RM_KEY_SKILL,     /* Only to name a banned one. */
    RM_KEY_LETTER,    /* By enemy: the last letter that one gave up. These end with the battle. */
};

enum { RM_KEY_ID_BITS = 28, RM_MAX_GOLD = 99999999 };

struct rm_entry {
    uint32_t key;
    double value;
};

static inline uint32_t rm_key(enum rm_key_kind kind, int32_t id)
{
    return (uint32_t)kind << RM_KEY_ID_BITS | (uint32_t)id;
}

static inline enum rm_key_kind rm_key_kind(uint32_t key)
{
    return key >> RM_KEY_ID_BITS;
}

static inline int32_t rm_key_id(uint32_t key)
{
    return (int32_t)(key & ((1U << RM_KEY_ID_BITS) - 1));
}

static inline struct rm_entry *rm_entries(const struct rm_battle *battle)
{
    return rm_at(battle, battle->layout.dictionary);
}

/* The first entry whose key is not below `key`, or the end. */
struct rm_entry *rm_dictionary_seek(const struct rm_battle *battle, uint32_t key);

static inline const struct rm_entry *rm_first_entry(const struct rm_battle *battle,
                                                    enum rm_key_kind kind)
{
    return kind == RM_KEY_ITEM ? rm_entries(battle) : rm_dictionary_seek(battle, rm_key(kind, 0));
}

/* Declares `entry` and visits one kind's entries by id. The dictionary must not change meanwhile.
 */
#define RM_EACH_ENTRY(entry, battle, kind)                            \
    for (const struct rm_entry *entry = rm_first_entry(battle, kind); \
         (entry) < rm_entries(battle) + (battle)->entry_count &&      \
         rm_key_kind((entry)->key) == (kind);                         \
         (entry)++)

/* NULL if nothing was written there, which script sees as `undefined`. */
const double *rm_dictionary_find(const struct rm_battle *battle, uint32_t key);
void rm_dictionary_set(struct rm_battle *battle, uint32_t key, double value);

/* Like the engine's, these four ignore an id that the game does not have. */
bool rm_switch(const struct rm_battle *battle, int32_t id);
void rm_set_switch(struct rm_battle *battle, int32_t id, bool on);
double rm_variable(const struct rm_battle *battle, int32_t id);
void rm_set_variable(struct rm_battle *battle, int32_t id, double value);

/* The key of an item, weapon or armor; 0, which the functions below ignore, if there is none. */
uint32_t rm_goods(const struct rm_game *game, enum rm_key_kind kind, int32_t id);
struct row rm_goods_row(uint32_t goods);
double rm_stock(const struct rm_battle *battle, uint32_t goods);
void rm_gain_goods(struct rm_battle *battle, uint32_t goods, double amount);
void rm_gain_gold(struct rm_battle *battle, double amount);

#endif
