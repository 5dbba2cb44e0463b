/* All that the project asks of the compiler beyond C11. */
#ifndef CORE_COMPILER_H
#define CORE_COMPILER_H

#include <stdint.h>

#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))
#define NEVER_NULL __attribute__((returns_nonnull))
#define AT_LOAD __attribute__((constructor))
#define AT_UNLOAD __attribute__((destructor))

/* For the few loops that a simulation spends its time in. */
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define SELDOM(condition) __builtin_expect(!!(condition), 0)
#define INLINED __attribute__((always_inline)) inline
#define OUT_OF_LINE __attribute__((noinline))

/* These store the result through the pointer, and tell whether it did not fit there. */
#define SUM_OVERFLOWS(a, b, sum) __builtin_add_overflow(a, b, sum)
#define PRODUCT_OVERFLOWS(a, b, product) __builtin_mul_overflow(a, b, product)

static inline int count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

/* In these two, some bit must be set. */
static inline int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

#endif
