/* Runs of a party through a chain of fights, in which wounds, items and levels carry over. */
#ifndef PROTO_STUDY_JOURNEY_H
#define PROTO_STUDY_JOURNEY_H

#include "proto/study/batch.h"

enum { ENCOUNTER_LIMIT = 256 };

struct journey {
    struct scenario encounters[ENCOUNTER_LIMIT]; /* Their set-ups were read for carrying. */
    uint32_t weights[ENCOUNTER_LIMIT];
    size_t encounter_count, fights;
    /* The party crosses the areas in turn. With none, it meets the encounters in order, round and
     * round. */
    struct area {
        size_t first; /* Its encounters follow each other. */
        uint32_t total_weight;
    } areas[ENCOUNTER_LIMIT];
    size_t area_count;
    struct interlude interlude;
};

/* Each area has an equal share of the fights. */
static inline const struct area *journey_area(const struct journey *journey, size_t fight)
{
    return &journey->areas[fight * journey->area_count / journey->fights];
}

/* Sums over the parties that came to one fight. All but the first two are over its survivors. */
struct stage {
    int64_t reached, turns, survived;
    int64_t hp, mp, level; /* Shares of the party's maximum, and its mean, in WHOLE_SHARE. */
    int64_t items;
};

/* Sums over all runs, of an item that the party sets out with. */
struct supply {
    int32_t item;
    int64_t start, left, ran_out;
};

struct journey_sums {
    const struct journey *journey;
    struct batch fights; /* Its members are counted when a run is over. */
    struct stage *stages;
    struct supply *supplies;
    size_t supply_count;
};

/* Plays `runs` runs and opens their sums. A party goes on after a victory or an escape,
 * and after a defeat that the fight allows. */
void journey_play(struct journey_sums *sums, const struct journey *journey, struct study *study,
                  int64_t runs);
void journey_sums_close(struct journey_sums *sums);

#endif
