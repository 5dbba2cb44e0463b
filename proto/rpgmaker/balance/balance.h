/* The parts of RPG Maker's struct balance_codec. */
#ifndef PROTO_RPGMAKER_BALANCE_BALANCE_H
#define PROTO_RPGMAKER_BALANCE_BALANCE_H

#include "core/rpgmaker/setup.h"
#include "proto/balance_codec.h"

extern const struct balance_codec rm_balance_codec;

json_t *rm_list_assets(const struct fray_setup *setup, json_t *fields, json_t *wares);
void rm_find_reached(const struct fray_setup *setup, const struct row *rows, size_t count,
                     bool *reached);

/*
 * dominance.c: whether the first does all that the second does, at least as well, and is either
 * better or the cheaper of the two. `saving` is how much less it costs, and may be negative.
 */
bool rm_beats_usable(const struct rm_battle *battle, const struct rm_battler *user,
                     const struct rm_usable *first, const struct rm_usable *second, double saving);
bool rm_beats_gear(const struct rm_gear *first, const struct rm_gear *second, double saving);

#endif
