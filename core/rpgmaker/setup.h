/*
 * A set-up holds a model of the battle before anything is drawn, which each seed copies. Its maker
 * fills in the model's party and terms with the ordinary rules, and then seals it.
 */
#ifndef CORE_RPGMAKER_SETUP_H
#define CORE_RPGMAKER_SETUP_H

#include "core/rpgmaker/battle/battle.h"

/* What a member begins with. States and death draw, so they may have to wait for the seed. */
struct rm_wounds {
    rm_ref actor;
    double hp, mp; /* NaN to leave it full. */
    size_t state_count;
    int32_t states[RM_STATE_LIMIT];
};

struct rm_setup {
    struct fray_setup base;
    struct rm_battle *model; /* Later in the same allocation. */
    size_t wound_count;
    struct rm_wounds wounds[];
};

/* For a party without a battle if `troop` is 0. There is room for the wounds of `members`. */
NEVER_NULL struct rm_setup *rm_setup_new(const struct rm_game *game, int32_t troop,
                                         const struct rm_layout *layout, size_t members);
void rm_setup_seal(struct rm_setup *setup);

/* For the ruleset's table. */
void rm_start(const struct fray_setup *setup, uint64_t seed, struct fray_battle *base);
void rm_carry(const struct fray_battle *ended, const struct interlude *interlude,
              const struct fray_setup *next, uint64_t seed, struct fray_battle *base,
              struct sink *sink);

/* Replaces the actors, the bag and all else that lasts from one battle to the next. */
void rm_copy_party(struct rm_battle *to, const struct rm_battle *from);
/* A party takes over what became of it in an ended battle. Step it afterwards. */
void rm_absorb(struct rm_battle *party, const struct rm_battle *battle);

#endif
