/* A simulation's details, counted from events: who did what with which skill, item or state. */
#ifndef CORE_STATS_DETAILS_H
#define CORE_STATS_DETAILS_H

#include "core/ruleset.h"

/* X(constant, name): what is counted for a row. Most rows use only a few. */
#define DETAILS(X)                                                         \
    X(USES, "uses")                                                        \
    X(HITS, "hits")                                                        \
    X(MISSES, "misses")                                                    \
    X(DAMAGE, "damage") /* Dealt by a unit, or with a skill. */            \
    X(STRAY_DAMAGE, "damage_to_own_side")                                  \
    X(STRAY_HEALING, "healing_to_other_side")                              \
    X(HEALING, "healing")                                                  \
    X(TAKEN, "taken")                                                      \
    X(DEATHS, "deaths")                                                    \
    X(SPENT, "spent")                                                      \
    X(GAINED, "gained")                                                    \
    X(APPLIED, "applied")                                                  \
    X(HELD, "held") /* Turns times the living units that had the state. */ \
    X(ENDS, "ends") /* How often the counts below were taken. */           \
    X(HP, "hp")                                                            \
    X(MAX_HP, "max_hp")                                                    \
    X(MP, "mp")                                                            \
    X(MAX_MP, "max_mp")                                                    \
    X(LEVEL, "level")                                                      \
    X(DOWN, "down")

enum detail {
#define X(constant, name) DETAIL_##constant,
    DETAILS(X)
#undef X
        DETAIL_COUNT
};

enum {
    WHOLE_SHARE = 1000000, /* A whole, where a share is summed as a count. */
    HELD_STATE_LIMIT = 256,
};

struct side_details {
    int64_t unit_turns;  /* Turns times the units that were alive. */
    int64_t blows, harm; /* Hits taken from the other side, and their shares of maximum HP. */
};

struct details {
    struct sink sink;
    const struct fray_game *game;
    int64_t *counts; /* By table, id, side and details_count. */
    size_t starts[TABLE_LIMIT + 1];
    struct side_details sides[2]; /* The party, then the troop. */
    int64_t exp, gold;

    /* The battle in play, as it was last seen. */
    int32_t turn;
    int alive[2];
    int64_t *held[HELD_STATE_LIMIT]; /* The DETAIL_HELD count of each state on each unit. */
    size_t held_count;
};

void details_open(struct details *details, const struct fray_game *game);
void details_close(struct details *details);

/* Call these around each battle that is played with `details->sink`. */
void details_begin(struct details *details, const struct fray_battle *battle);
void details_end(struct details *details, const struct fray_battle *battle);

/* Counts what each member of the party has left. */
void details_count_party(struct details *details, const struct fray_battle *battle);

void details_add(struct details *sum, const struct details *more);

/* The DETAIL_COUNT counts of a row on a side; NULL if the game has no such row. */
int64_t *details_row(const struct details *details, struct row row, enum side side);

#endif
