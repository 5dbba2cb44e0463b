/* Check tests that register themselves. Link with libsupport.a, which has main(). */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include "core/rng.h"

#include <check.h>
#include <string.h>

void test_register(const char *file, const TTest *test, int runs);

/* Runs `runs` times, with Check's `_i` counting from 0. */
#define LOOP_TEST(name, runs)                                      \
    static const TTest *name;                                      \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        test_register(__FILE__, name, runs);                       \
    }                                                              \
    START_TEST(name)

#define TEST(name) LOOP_TEST(name, 1)

/* Makes the next draws give these fractions. Then assert that rng_ahead() is 0. */
#define SCRIPT_ROLLS(rng, ...)                         \
    script_rolls(rng, (const double[]){ __VA_ARGS__ }, \
                 sizeof((double[]){ __VA_ARGS__ }) / sizeof(double))

void script_rolls(struct rng *rng, const double *fractions, size_t count);

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.900s\"", part, text)

#endif
