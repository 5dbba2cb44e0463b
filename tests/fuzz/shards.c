/* A list of shards, which are merged and shown in one of the formats. */
#include "proto/report/report.h"
#include "proto/study/merge.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { LIST_LIMIT = 4 };

static void report_plain_html(struct writer *out, json_t *result)
{
    report_html(out, result, NULL);
}

bool fuzz_shards(const char *name, const struct fuzz_input *input)
{
    static void (*const formats[])(
        struct writer *, json_t *) = { report_text, report_csv, report_blocks, report_plain_html };
    struct problem problem = { 0 };
    struct writer out = { 0 };
    struct node shards[LIST_LIMIT];
    json_t *list = input->json;
    size_t count = SMALLER(json_array_size(list), LIST_LIMIT);

    for (size_t i = 0; i < count; i++)
        shards[i] = node_root(json_array_get(list, i), "shard.json", &problem);
    json_t *result = count ? merge_shards(shards, count) : NULL;

    fuzz_require(!count || !result == !!problem.kind, "shards are merged or refused with a cause");
    if (result)
        formats[input->size % COUNT_OF(formats)](&out, result);
    free(out.bytes);
    json_decref(result);
    return count && !problem.kind;
}
