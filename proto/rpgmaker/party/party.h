/* Parties from and to JSON: what set-ups, saves and routes have in common. */
#ifndef PROTO_RPGMAKER_PARTY_PARTY_H
#define PROTO_RPGMAKER_PARTY_PARTY_H

#include "core/rpgmaker/battle/battle.h"
#include "proto/codec.h"

#define RM_NUMBER_LIMIT 9007199254740991.0

struct rm_setup;

extern const char *const rm_param_words[]; /* By enum rm_stat. */

static inline int32_t rm_read_row(const struct rm_battle *battle, const struct node *node,
                                  int32_t table)
{
    return read_row(node, &battle->base.game->tables[table]);
}

static inline const char *rm_row_name(const struct rm_battle *battle, struct row row)
{
    return game_name(battle->base.game, row);
}

/* Whether the actor and its class exist. */
static inline bool rm_is_playable(const struct rm_game *game, int32_t actor)
{
    return rm_exists(game, TABLE_HEROES, actor) &&
           rm_exists(game, RM_CLASSES, game->actors[actor].class_id);
}

/* Of an item, a weapon or an armor. */
static inline int32_t rm_price(const struct rm_game *game, struct row row)
{
    if (row.table == TABLE_ITEMS)
        return game->items[row.id].price;
    return (row.table == RM_WEAPONS ? game->weapons : game->armors)[row.id].price;
}

/* A party with room for anything: of nobody, or as a new game has it. Release it with free(). */
NEVER_NULL struct rm_battle *rm_empty_party(const struct rm_game *game);
NEVER_NULL struct rm_battle *rm_starting_party(const struct rm_game *game);

/* The mean of its battle members; 0 if it has none. */
double rm_party_level(const struct rm_battle *party);

/* The id that a member's key gives, of `count` switches or variables; 0 with a problem. */
int32_t rm_read_flag_id(const struct node *member, int32_t count, const char *label);
void rm_read_variables(struct rm_battle *battle, const struct node *variables);

/* member.c */

/* The dictionary key of the gear that `node` names for a slot; 0 for none. */
uint32_t rm_read_gear(const struct rm_battle *battle, const struct rm_battler *actor, int32_t slot,
                      const struct node *node);
void rm_read_name(struct rm_battle *battle, struct rm_battler *actor, const struct node *name);
void rm_read_bonuses(struct rm_battle *battle, struct rm_battler *actor,
                     const struct node *bonuses);
void rm_read_member(struct rm_setup *setup, const struct node *member, bool joins);

/* describe.c: a new reference to the set-up that makes such a party. */
json_t *rm_describe_party(const struct rm_battle *party);

#endif
