/* What a seat sees of a battle, as numbers from 0 to 1. */
#ifndef PROTO_BOTS_OBSERVATION_H
#define PROTO_BOTS_OBSERVATION_H

#include "proto/bots/spaces.h"

/* Few of its numbers are above 0, so only those that may be are kept. */
struct observation {
    struct unit_features *units;
    struct feature *features; /* All the others. */
    size_t unit_count, count;
    float lead;               /* Seat 0's, in HP. */
    struct holding *holdings; /* Room for each item. */
};

/* Observations that one thread makes may share their `holdings`. */
void observation_open(struct observation *observation, const struct spaces *spaces,
                      struct holding *holdings, struct arena *arena);

/* It holds for all the slots of a request, since the battle stands still between them. */
void observation_take(struct observation *observation, const struct spaces *spaces,
                      const struct fray_battle *battle, int seat);

/* Writes `observation_size` numbers. */
void observation_write(const struct observation *observation, const struct spaces *spaces,
                       const struct question *question, float *numbers);

#endif
