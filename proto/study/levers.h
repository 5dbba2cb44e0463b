/*
 * Which enemies to change for which troops, and in what order. An enemy has one set of stats
 * wherever it appears, so each belongs to one lever, and no lever upsets the troops of an earlier.
 */
#ifndef PROTO_STUDY_LEVERS_H
#define PROTO_STUDY_LEVERS_H

#include "proto/balance_codec.h"

struct id_set {
    int32_t ids[TROOP_SIZE_LIMIT];
    size_t count;
};

bool id_set_has(const struct id_set *set, int32_t id);

/* Enemies that are changed together. Several troops share one only if they cannot be told apart. */
struct lever {
    struct id_set enemies;
    size_t *troops; /* Indexes among those that were given. */
    size_t troop_count;
};

/*
 * `troops` has the enemies that may change in each. Writes at most `count` levers in the order in
 * which to pull them, and returns how many. A troop without such an enemy gets none.
 */
size_t levers_plan(const struct id_set *troops, size_t count, struct lever *levers,
                   struct arena *arena);

#endif
