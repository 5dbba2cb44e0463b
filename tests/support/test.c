#include "tests/support/test.h"

#include "server/platform/containment.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { TIMEOUT_SECONDS = 300, ROLL_LIMIT = 1 << 16, TEST_LIMIT = 4096 };

struct entry {
    const char *file;
    const TTest *test;
    int from, to; /* The values of `_i`. */
};

static struct entry entries[TEST_LIMIT];
static int entry_count;

void test_register(const char *file, const TTest *test, int runs)
{
    if (entry_count == TEST_LIMIT)
        abort();
    entries[entry_count++] = (struct entry){ strrchr(file, '/') + 1, test, 0, runs };
}

void script_rolls(struct rng *rng, const double *fractions, size_t count)
{
    static uint32_t outputs[ROLL_LIMIT];

    ck_assert_uint_le(rng->draws + count, ROLL_LIMIT);
    for (size_t i = 0; i < count; i++)
        outputs[rng->draws + i] = (uint32_t)fmin(ceil(fractions[i] * 0x1p32), UINT32_MAX);
    rng->script = outputs;
    rng->script_end = rng->draws + count;
}

/* Each file is one of Check's cases. */
static bool run_entries(const struct entry *list, int count, enum print_output verbosity)
{
    Suite *suite = suite_create("fray");
    TCase *current = NULL;

    for (int i = 0; i < count; i++) {
        if (!i || strcmp(list[i].file, list[i - 1].file) != 0) {
            current = tcase_create(list[i].file);
            tcase_set_timeout(current, TIMEOUT_SECONDS);
            suite_add_tcase(suite, current);
        }
        tcase_add_loop_test(current, list[i].test, list[i].from, list[i].to);
    }
    SRunner *runner = srunner_create(suite);

    srunner_run_all(runner, verbosity);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;

    if (!passed && verbosity == CK_SILENT)
        srunner_print(runner, CK_NORMAL);
    srunner_free(runner);
    return passed;
}

#ifdef _WIN32

static bool passes_alone(int index, int run)
{
    char words[32];

    snprintf(words, sizeof words, "%d %d", index, run);
    if (_spawnl(_P_WAIT, _pgmptr, "unit", words, NULL) == 0)
        return true;
    printf("%s: %s:%d failed\n", entries[index].file, entries[index].test->name, run);
    return false;
}

/* Tests count on a process of their own, and Check cannot fork here. */
static bool run_tests(int argc, char **argv)
{
    const char *only = getenv("CK_RUN_CASE");
    int checks = 0, failures = 0;

    if (argc == 3) {
        struct entry *one = &entries[atoi(argv[1])];

        one->from = atoi(argv[2]);
        one->to = one->from + 1;
        return run_entries(one, 1, CK_SILENT);
    }
    for (int i = 0; i < entry_count; i++) {
        if (only && strcmp(only, entries[i].file) != 0)
            continue;
        for (int run = 0; run < entries[i].to; run++, checks++)
            failures += !passes_alone(i, run);
    }
    printf("%d passed, %d failed\n", checks - failures, failures);
    return checks && !failures;
}

#else

static bool run_tests(int argc, char **argv)
{
    platform_become_contained(argc, argv);
    return run_entries(entries, entry_count, CK_ENV);
}

#endif

int main(int argc, char **argv)
{
    return run_tests(argc, argv) ? EXIT_SUCCESS : EXIT_FAILURE;
}
