/* Runs each target on its kept inputs: the seeds, and those that once found a fault. */
#include "proto/files.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/test.h"

#include <glob.h>
#include <stdlib.h>

LOOP_TEST(kept_inputs_break_no_rule, FUZZ_TARGET_COUNT)
{
    const struct fuzz_target *target = &fuzz_targets[_i];
    char pattern[PATH_MAX];
    glob_t found;

    snprintf(pattern, sizeof pattern, "%s/tests/fuzz/inputs/%s/*", SOURCE_DIR, target->name);
    ck_assert_int_eq(glob(pattern, 0, NULL, &found), 0);
    for (char **path = found.gl_pathv; *path; path++) {
        size_t size = 0;
        char *input = file_read(*path, &size, &(struct problem){ 0 });

        ck_assert_msg(input, "cannot read %s", *path);
        fprintf(stderr, "%s\n", *path);
        json_t *json = parse_json(input, size, 0, NULL, &(struct problem){ 0 });
        json_t *before = json_deep_copy(json);
        bool played = target->run(target->name, &(struct fuzz_input){ input, size, json });

        /* A seed that the examples have outgrown would leave the fuzzer at the front door. */
        ck_assert_msg(played || !strstr(*path, "/seed-"), "%s was refused", *path);
        ck_assert_msg(!json || json_equal(json, before), "%s was changed", *path);
        json_decref(before);
        json_decref(json);
        free(input);
    }
    globfree(&found);
}
END_TEST

TEST(no_wrong_number_in_a_snapshot_breaks_a_rule)
{
    const char *repeats = getenv("SNAPSHOT_REPEATS");

    ck_assert_uint_gt(fuzz_sweep_snapshots(repeats ? (int)strtol(repeats, NULL, 10) : 2), 1000);
}
END_TEST
