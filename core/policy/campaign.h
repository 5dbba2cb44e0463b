/* A chain of fights in which wounds, items and levels carry over. */
#ifndef CORE_POLICY_CAMPAIGN_H
#define CORE_POLICY_CAMPAIGN_H

#include "core/policy/match.h"
#include "core/stats/ledger.h"
#include "core/stats/tally.h"

struct encounter {
    struct lineup lineup; /* Its set-up was read for carrying. */
    uint32_t weight;
};

struct campaign {
    const struct encounter *encounters;
    size_t encounter_count;
    uint32_t total_weight; /* 0 to meet the encounters in order, round and round. */
    size_t fights;
    struct interlude interlude;
};

/* Sums over the parties that came to one fight. All but the first two are over its survivors. */
struct stage {
    int64_t reached, turns, survived;
    int64_t hp, mp, level; /* Shares of the party's maximum, and its mean, in LEDGER_SHARE. */
    int64_t items;
};

/* Sums over all runs, of an item that the party sets out with. */
struct supply {
    int32_t item;
    int64_t start, left, ran_out;
};

/* The sums of many runs. */
struct journal {
    const struct campaign *campaign;
    struct tally fights;
    struct ledger ledger; /* Its members are counted when a run is over. */
    struct stage *stages;
    struct supply *supplies;
    size_t supply_count;
};

void journal_open(struct journal *journal, const struct campaign *campaign);
void journal_close(struct journal *journal);
void journal_add(struct journal *sum, const struct journal *more);

/* One thread's means to play runs. */
struct expedition {
    struct journal journal;
    struct match match;
    struct fray_battle *spare;
    struct stage *stages; /* Of the run in play, which counts only once it is over. */
};

void expedition_open(struct expedition *expedition, const struct campaign *campaign);
void expedition_close(struct expedition *expedition);

/* Plays one run into the journal. A party goes on after a victory or an escape. */
void expedition_run(struct expedition *expedition, uint64_t seed, const atomic_bool *stop);

#endif
