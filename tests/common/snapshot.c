#include "proto/snapshot.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

struct sample {
    uint64_t mask;
    double values[4];
    int8_t small;
    uint8_t mood;
    bool unset;
};

static const char *const moods[] = { "calm", "cross", NULL };

static const struct field fields[] = {
    FIELD(struct sample, mask),  ARRAY_FIELD(struct sample, values),
    FIELD(struct sample, small), ENUM_FIELD(struct sample, mood, moods),
    FIELD(struct sample, unset), END_OF_FIELDS,
};

static struct problem read_sample(const char *text, struct sample *sample)
{
    struct problem problem = { 0 };
    struct node root = node_root(test_json(text), NULL, &problem);

    snapshot_read(&root, fields, sample);
    json_decref(root.json);
    return problem;
}

TEST(a_struct_is_stored_by_name_without_its_zeros)
{
    struct sample before = { UINT64_MAX, { 0, -INFINITY, 0.1 }, -3, 1, false };
    struct sample after = { 0 };
    struct writer w = { 0 };

    write_open(&w, '{');
    snapshot_write(&w, fields, &before);
    write_close(&w, '}');
    ck_assert_str_eq(writer_text(&w),
                     "{\"mask\":-1,\"values\":[0,\"-inf\",0.1],\"small\":-3,\"mood\":\"cross\"}");
    ck_assert_int_eq(read_sample(w.bytes, &after).kind, PROBLEM_NONE);
    ck_assert(after.mask == UINT64_MAX && after.values[1] == -INFINITY && after.values[2] == 0.1);
    ck_assert(after.small == -3 && after.mood == 1);
    free(w.bytes);
}

TEST(what_does_not_fit_is_refused)
{
    struct sample sample = { 0 };

    ck_assert_int_eq(read_sample("{'small': 128}", &sample).kind, PROBLEM_OUT_OF_RANGE);
    ck_assert_int_eq(read_sample("{'values': [1, 2, 3, 4, 5]}", &sample).kind,
                     PROBLEM_OUT_OF_RANGE);
}
