/* JavaScript's arithmetic where it differs from C's. */
#ifndef CORE_RPGMAKER_NUMBERS_H
#define CORE_RPGMAKER_NUMBERS_H

#include <math.h>
#include <stdint.h>

/* Halves go up, also below zero. */
static inline double rm_round(double value)
{
    double below = floor(value);

    return below + (value - below >= 0.5);
}

/* In these three a NaN in the first argument stays, as it does in Math.max() and Math.min(). */
static inline double rm_max(double value, double least)
{
    return least > value ? least : value;
}

static inline double rm_min(double value, double most)
{
    return most < value ? most : value;
}

static inline double rm_clamp(double value, double least, double most)
{
    return rm_min(rm_max(value, least), most);
}

/* A number used as an id or an index; -1 if no array could have it. */
static inline int32_t rm_to_id(double value)
{
    return value >= 0 && value <= INT32_MAX && value == (int32_t)value ? (int32_t)value : -1;
}

#endif
