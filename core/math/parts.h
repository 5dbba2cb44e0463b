/* What the functions share. They choose a method by the upper 32 bits of an argument. */
#ifndef CORE_MATH_PARTS_H
#define CORE_MATH_PARTS_H

#include "core/math/functions.h"
#include "core/memory.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* Constants in two parts. The first part of the logarithm has room for a whole factor. */
#define LN2_HEAD 6.93147180369123816490e-01
#define LN2_TAIL 1.90821492927058770002e-10
#define HALF_PI 1.57079632679489655800e+00
#define HALF_PI_TAIL 6.12323399573676603587e-17

/* A number that is more precise than a double: the sum of these. */
struct split {
    double head, tail;
};

static inline uint64_t bits_of(double x)
{
    uint64_t bits;

    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double from_bits(uint64_t bits)
{
    double x;

    memcpy(&x, &bits, sizeof x);
    return x;
}

/* The exponent and the first 20 bits of the fraction, without the sign. */
static inline int32_t upper_word(double x)
{
    return (int32_t)(bits_of(x) >> 32 & INT32_MAX);
}

static inline double from_upper_word(int32_t word)
{
    return from_bits((uint64_t)word << 32);
}

/* Keeps 21 bits, so that the product of two such numbers is exact. */
static inline double shortened(double x)
{
    return from_bits(bits_of(x) >> 32 << 32);
}

/* The fraction bits of the upper word. */
static inline int32_t upper_fraction(double x)
{
    return upper_word(x) & 0xFFFFF;
}

/* Splits a positive, finite number into a power of two and a factor from 1 to below 2. */
static inline double normalize(double x, int *exponent)
{
    double factor = 2 * frexp(x, exponent);

    --*exponent;
    return factor;
}

static inline double horner(double x, const double *coefficients, size_t count)
{
    double sum = coefficients[--count];

    while (count)
        sum = coefficients[--count] + x * sum;
    return sum;
}

/* The coefficients begin with the constant term. */
#define POLYNOMIAL(x, ...) \
    horner(x, (const double[]){ __VA_ARGS__ }, COUNT_OF(((const double[]){ __VA_ARGS__ })))

/* For a small r, the c for which e^r = 1 + r + r c / (2 - c). */
static inline double exponential_term(double r)
{
    return r - r * r *
                   POLYNOMIAL(r * r, 1.66666666666666019037e-01, -2.77777777770155933842e-03,
                              6.61375632143793436117e-05, -1.65339022054652515390e-06,
                              4.13813679705723846039e-08);
}

/* Takes the nearest multiple of a right angle off a positive, finite angle. Returns how many. */
int math_reduce_angle(double angle, struct split *rest);

#endif
