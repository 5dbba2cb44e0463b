/* The details of a simulation, counted from events: who did what with which skill, item or state.
 */
#ifndef CORE_STATS_LEDGER_H
#define CORE_STATS_LEDGER_H

#include "core/ruleset.h"

/* X(constant, name): what is counted for a row. Most rows use only a few. */
#define LEDGER_COUNTS(X)                                                   \
    X(USES, "uses")                                                        \
    X(HITS, "hits")                                                        \
    X(MISSES, "misses")                                                    \
    X(DAMAGE, "damage") /* Dealt by a unit, or with a skill. */            \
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

enum ledger_count {
#define X(constant, name) LEDGER_##constant,
    LEDGER_COUNTS(X)
#undef X
        LEDGER_COUNT
};

enum {
    LEDGER_SHARE = 1000000, /* A whole, where a share is summed as a count. */
    LEDGER_HELD_ROOM = 256,
};

struct ledger_side {
    int64_t unit_turns;  /* Turns times the units that were alive. */
    int64_t blows, harm; /* Hits taken from the other side, and their shares of maximum HP. */
};

struct ledger {
    struct sink sink;
    const struct fray_game *game;
    int64_t *counts; /* By table, id, side and ledger_count. */
    size_t starts[TABLE_LIMIT + 1];
    struct ledger_side sides[2]; /* The party, then the troop. */
    int64_t exp, gold;

    /* The battle in play, as it was last seen. */
    int32_t turn;
    int alive[2];
    int64_t *held[LEDGER_HELD_ROOM]; /* The LEDGER_HELD count of each state on each unit. */
    size_t held_count;
};

void ledger_open(struct ledger *ledger, const struct fray_game *game);
void ledger_close(struct ledger *ledger);

/* Call these around each battle that is played with `ledger->sink`. */
void ledger_begin(struct ledger *ledger, const struct fray_battle *battle);
void ledger_end(struct ledger *ledger, const struct fray_battle *battle);

/* Counts what each member of the party has left. */
void ledger_count_party(struct ledger *ledger, const struct fray_battle *battle);

void ledger_add(struct ledger *sum, const struct ledger *more);

/* The LEDGER_COUNT counts of a row on a side; NULL if the game has no such row. */
int64_t *ledger_row(const struct ledger *ledger, struct row row, enum side side);

#endif
