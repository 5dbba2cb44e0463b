/* JavaScript's arithmetic where it differs from C's. */
#ifndef CORE_RPGMAKER_DATA_NUMBERS_H
#define CORE_RPGMAKER_DATA_NUMBERS_H

#include "core/memory.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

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

static inline uint64_t rm_bits(double value)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* From 0 to `most` in one comparison: such doubles are ordered like their bits, below all others.
 */
static inline bool rm_is_within(double value, double most)
{
    return rm_bits(value) <= rm_bits(most);
}

/*
 * Before SSE4.1, floor() is a dozen instructions on x86-64. Nearly all that the rules round is
 * small and not negative, and then a conversion does it.
 */
static inline double rm_floor(double value)
{
    return USUALLY(rm_is_within(value, 0x1p52)) ? (double)(int64_t)value : floor(value);
}

/* Halves go up, also below zero. Adding 0.5 itself would round up the double just below 0.5. */
static inline double rm_round(double value)
{
    if (USUALLY(rm_is_within(value, 0x1p52)))
        return (double)(int64_t)(value + 0x1.fffffffffffffp-2);
    if (!rm_is_within(-value, 0x1p52))
        return value; /* It has no fraction. */
    int64_t whole = (int64_t)value;

    return (double)(whole - (value - (double)whole < -0.5));
}

/* How often a loop up to the whole part of a number runs, as far as that can be counted. */
static inline uint32_t rm_to_count(double value)
{
    return value >= 1 ? (uint32_t)rm_min(value, UINT32_MAX) : 0;
}

static inline bool rm_is_small_integer(double value)
{
    return fabs(value) <= 1e6 && value == (int32_t)value;
}

/* A number used as an id or an index; -1 if no array could have it. */
static inline int32_t rm_to_id(double value)
{
    return value >= 0 && value <= INT32_MAX && value == (int32_t)value ? (int32_t)value : -1;
}

#endif
