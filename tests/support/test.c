#include "tests/support/test.h"

#include "server/platform/containment.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { TIMEOUT_SECONDS = 300, ROLL_LIMIT = 1024 };

static Suite *suite;
static TCase *current;
static const char *current_file;

void test_register(const char *file, const TTest *test, int runs)
{
    if (!suite)
        suite = suite_create("fray");
    if (!current_file || strcmp(current_file, file) != 0) {
        current_file = file;
        current = tcase_create(strrchr(file, '/') + 1);
        tcase_set_timeout(current, TIMEOUT_SECONDS);
        suite_add_tcase(suite, current);
    }
    tcase_add_loop_test(current, test, 0, runs);
}

void script_rolls(struct rng *rng, const double *fractions, size_t count)
{
    static uint32_t outputs[ROLL_LIMIT];

    ck_assert_uint_le(count, ROLL_LIMIT);
    for (size_t i = 0; i < count; i++)
        outputs[i] = (uint32_t)fmin(ceil(fractions[i] * 0x1p32), UINT32_MAX);
    rng->script = outputs;
    rng->script_left = count;
}

int main(int argc, char **argv)
{
    platform_become_contained(argc, argv);
    SRunner *runner = srunner_create(suite);

    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;

    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
