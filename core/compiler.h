/* All that the project asks of the compiler beyond C11. */
#ifndef CORE_COMPILER_H
#define CORE_COMPILER_H

#include <stdint.h>

#ifdef __MINGW32__ /* Its plain "printf" is the one of Windows, which fray does not use. */
#define PRINTF_LIKE(at, first) __attribute__((format(gnu_printf, at, first)))
#else
#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))
#endif
#define NEVER_NULL __attribute__((returns_nonnull))

/* For the few loops that a simulation spends its time in. */
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define SELDOM(condition) __builtin_expect(!!(condition), 0)
#define INLINED __attribute__((always_inline)) inline
#define OUT_OF_LINE __attribute__((noinline))
#define UNROLLED _Pragma("GCC unroll 4")

/*
 * A function that is marked WIDE may use the processor's widest vectors, and is called only if
 * has_wide_vectors(). GCC does not align them on the stack of Windows.
 */
#if defined(__x86_64__) && !defined(_WIN32)
#define WIDE __attribute__((target("avx2")))
#define has_wide_vectors() __builtin_cpu_supports("avx2")
#else
#define WIDE
#define has_wide_vectors() 0
#endif

/* Every processor works on all four at once. A comparison gives -1 in each place where it holds. */
typedef int32_t four_integers __attribute__((vector_size(16)));

/* The four at those places in `a` and then `b`. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (four_integers){ __VA_ARGS__ })
#endif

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
