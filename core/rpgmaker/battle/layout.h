/* Where the parts of a battle lie in its block. */
#ifndef CORE_RPGMAKER_BATTLE_LAYOUT_H
#define CORE_RPGMAKER_BATTLE_LAYOUT_H

#include "core/rpgmaker/battle/battle.h"

static inline size_t rm_skill_words(const struct rm_game *game)
{
    return ((size_t)game->base.tables[TABLE_SKILLS].count + 63) / 64;
}

static inline size_t rm_switch_words(const struct rm_game *game)
{
    return ((size_t)game->switch_count + 63) / 64;
}

/* For a troop, or 0, and a party that brings `held` and may gain what events can give it. */
struct rm_layout rm_lay_out(const struct rm_game *game, int32_t troop, struct rm_reach held,
                            bool is_studied);
size_t rm_layout_size(const struct rm_layout *layout);

/* Makes an empty battle of that many zeroed bytes. */
void rm_battle_init(struct rm_battle *battle, const struct rm_game *game, int32_t troop,
                    const struct rm_layout *layout);

/* These two add a blank battler, for which there must be room. */
struct rm_battler *rm_place_actor(struct rm_battle *battle, int32_t id);
struct rm_battler *rm_place_enemy(struct rm_battle *battle, int32_t id);

/* Copies the parts of a battle that are in use, into a block of its size that held anything. */
void rm_copy_battle(struct rm_battle *to, const struct rm_battle *from);

#endif
