/* All that the project asks of the compiler beyond C11. */
#ifndef CORE_COMPILER_H
#define CORE_COMPILER_H

#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* For the few loops that a simulation spends its time in. */
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define SELDOM(condition) __builtin_expect(!!(condition), 0)
#define INLINED __attribute__((always_inline)) inline
#define OUT_OF_LINE __attribute__((noinline))

#endif
