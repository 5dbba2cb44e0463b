/* What an action is worth, before its cost: the HP that it is expected to save the party. */
#ifndef CORE_RPGMAKER_SKILLED_WORTH_H
#define CORE_RPGMAKER_SKILLED_WORTH_H

#include "core/rpgmaker/skilled/outlook.h"

/* A member who is choosing. */
struct rm_chooser {
    struct rm_outlook *outlook;
    const struct rm_battler *who;
    double lateness; /* The share of the troop's next damage that comes before its action. */
    double danger;   /* The expected cost of deaths before the party chooses again. */
    double tp_worth;
    double risks[RM_FRONT_LIMIT]; /* Of each ally's death before it can be helped again. */
    double cares[RM_FRONT_LIMIT]; /* The most that HP could be worth to each. */
    double floor;                 /* Healing that cannot be worth this much may count as nothing. */
};

void rm_begin_choosing(struct rm_chooser *chooser, struct rm_outlook *outlook,
                       const struct rm_battler *who);

struct rm_worth {
    double total;
    double healing; /* The HP that it can give, needed or not. */
};

/* For an action that needs no choice of target. */
struct rm_worth rm_worth_of(struct rm_chooser *chooser, const struct rm_usable *usable);

/* For an action that is aimed at one of `targets`, by index. Sets `*chosen` to the best. */
struct rm_worth rm_best_worth(struct rm_chooser *chooser, const struct rm_usable *usable,
                              uint64_t targets, int32_t *chosen);

/* Takes an action into the planned parts of the outlook. */
void rm_count_on(struct rm_outlook *outlook, const struct rm_battler *user,
                 const struct rm_usable *usable, int32_t chosen);

#endif
