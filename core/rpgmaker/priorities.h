/* The `rules` policy: each member does the first thing on a list that it can and should. */
#ifndef CORE_RPGMAKER_PRIORITIES_H
#define CORE_RPGMAKER_PRIORITIES_H

#include "core/rpgmaker/script/script.h"

/* Which of the targets that meet the condition is taken. */
enum rm_pick { RM_WEAKEST, RM_LOWEST_HP, RM_HIGHEST_HP, RM_FIRST, RM_ANY };

struct rm_priority {
    int32_t actor;  /* The one that it is for, or 0 for all. */
    int32_t action; /* enum rm_verb */
    int32_t id;
    const struct rm_script *condition; /* NULL for always. */
    enum rm_pick pick;
};

/* Its policy has a line for each priority, and a last one for a member whom none suits. */
struct rm_priorities {
    struct policy policy;
    const struct rm_priority *list;
    size_t count;
};

/* The `act` of such a policy. */
void rm_follow_priorities(const struct policy *policy, struct player *player,
                          struct fray_battle *base, int seat, struct sink *sink);

#endif
