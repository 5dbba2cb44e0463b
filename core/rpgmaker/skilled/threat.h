/* What an enemy's patterns make it likely to do. Its actual pick is never looked at. */
#ifndef CORE_RPGMAKER_SKILLED_THREAT_H
#define CORE_RPGMAKER_SKILLED_THREAT_H

#include "core/rpgmaker/skilled/view.h"

struct rm_damage_odds {
    double mean, variance;
};

/* In one of its turns. */
struct rm_threat {
    double damage;    /* To the whole party. */
    double mending;   /* The HP that it gives its own side. */
    double hindrance; /* The turns of members that its states waste. */
    struct rm_damage_odds to[RM_FRONT_LIMIT];
};

/* Which of its first 64 patterns it could pick. */
struct rm_patterns {
    uint64_t next;     /* In its next turn. */
    uint64_t any_turn; /* In some turn, with all else as it is now. */
    bool has_rhythm;   /* Some of those depend on the turn. */
};

struct rm_patterns rm_open_patterns(const struct rm_battle *battle, const struct rm_battler *enemy);

/* These two point into the cache or to `room`. */
const struct rm_threat *rm_next_threat(struct rm_view *view, const struct rm_battler *enemy,
                                       struct rm_patterns open, struct rm_threat *room);
const struct rm_threat *rm_usual_threat(struct rm_view *view, const struct rm_battler *enemy,
                                        struct rm_patterns open, struct rm_threat *room);

#endif
