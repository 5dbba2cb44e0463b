/* What an action is worth, before its cost: the HP that it is expected to save the party. */
#ifndef CORE_RPGMAKER_SKILLED_WORTH_H
#define CORE_RPGMAKER_SKILLED_WORTH_H

#include "core/rpgmaker/skilled/outlook.h"

/* A member who is choosing. */
struct rm_chooser {
    struct rm_outlook *outlook;
    const struct rm_battler *who;
    double lateness; /* The share of the troop's next damage that comes before its action. */
    double danger; /* The expected cost of deaths before the party chooses again; -1 if unknown. */
    double tp_worth;
};

struct rm_chooser rm_begin_choosing(struct rm_outlook *outlook, const struct rm_battler *who);

struct rm_worth {
    double total;
    double healing; /* The HP that it can give, needed or not. */
};

/* `chosen` is the index of its target, or -1. */
struct rm_worth rm_worth_of(struct rm_chooser *chooser, const struct rm_usable *usable,
                            int32_t chosen);

/* Takes an action into the planned parts of the outlook. */
void rm_count_on(struct rm_outlook *outlook, const struct rm_battler *user,
                 const struct rm_usable *usable, int32_t chosen);

#endif
