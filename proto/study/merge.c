#include "proto/study/merge.h"

#include "proto/lookup.h"
#include "proto/study/shard.h"
#include "proto/study/summary.h"
#include "proto/study/verdict.h"
#include "proto/study/warnings.h"

#include <stdlib.h>
#include <string.h>

static json_t *shard_field(const struct node *result, const char *key)
{
    return json_object_get(json_object_get(result->json, "shard"), key);
}

static bool is_scripted(const struct node *result)
{
    return strcmp(read_text_or(MEMBER(result, "backend"), ""), "scripts") == 0;
}

/* At the back end "auto", one shard may meet a difference that the others did not. */
static void check_backend(const struct node *result, const struct node *first)
{
    const struct node *native = is_scripted(result) ? first : result;
    json_t *hashes[] = { node_member(result, "scripts_hash").json,
                         node_member(first, "scripts_hash").json };

    if (is_scripted(result) != is_scripted(first))
        node_fail(native, PROBLEM_INVALID,
                  "this shard was played natively, but %s by the game's scripts; run it again with "
                  "--backend scripts",
                  native == first ? result->key : first->key);
    if (hashes[0] && hashes[1] && !json_equal(hashes[0], hashes[1]))
        node_fail(result, PROBLEM_INVALID, "this shard and %s were played with different scripts",
                  first->key);
}

/* Returns the shard's number, from 1 to `total`. */
static int read_shard(const struct node *result, const struct node *first, int total)
{
    static const struct {
        const char *key, *what;
    } shared[] = {
        { "version", "version of fray" },
        { "game", "game, or another version of it" },
        { "request", "study, or one with other flags" },
        { "count", "number of shards" },
    };
    struct node shard = node_member(result, "shard");

    if (!shard.json)
        node_fail(result, PROBLEM_INVALID, "this is not the result of a study run with --shard");
    if (read_bool_or(MEMBER(result, "interrupted"), false))
        node_fail(result, PROBLEM_INVALID, "this shard was interrupted; run it again");
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        if (!json_equal(shard_field(result, shared[i].key), shard_field(first, shared[i].key)))
            node_fail(result, PROBLEM_INVALID, "this shard and %s differ: it is from another %s",
                      first->key, shared[i].what);
    }
    check_backend(result, first);
    shard_check_figures(result);
    return read_int(MEMBER(&shard, "index"), 1, total);
}

/* The shards by their number, less one; NULL unless each is there once. */
static struct node *sort_shards(const struct node *shards, size_t count)
{
    struct node unchecked = node_root(shard_field(shards, "count"), NULL, &(struct problem){ 0 });
    int total = read_int(&unchecked, 1, SHARD_LIMIT);
    struct node *sorted = memory_new((size_t)total, sizeof *sorted);

    for (size_t i = 0; i < count && node_ok(shards); i++) {
        int index = read_shard(&shards[i], shards, total);

        if (sorted[index - 1].json)
            node_fail(&shards[i], PROBLEM_INVALID, "this is shard %d/%d again, after %s", index,
                      total, sorted[index - 1].key);
        sorted[index - 1] = shards[i];
    }
    for (int i = 0; i < total; i++) {
        if (!sorted[i].json)
            problem_raise(shards->problem, PROBLEM_INVALID, "shard %d/%d is missing", i + 1, total);
    }
    if (node_ok(shards))
        return sorted;
    free(sorted);
    return NULL;
}

/* The shards took the entries of the list in turn. */
static json_t *gather(const struct node *shards, size_t count, const char *key)
{
    json_t *list = json_array();
    json_t *entry = NULL;

    for (size_t i = 0;
         (entry = json_array_get(json_object_get(shards[i % count].json, key), i / count)); i++)
        json_array_append(list, entry);
    return list;
}

static void gather_warnings(json_t *result, const struct node *shards, size_t count)
{
    json_t *warnings = json_object_get(result, "warnings");

    for (size_t i = 1; i < count; i++) {
        EACH_JSON_ITEM(j, warning, json_object_get(shards[i].json, "warnings")) {
            if (!entry_named(warnings, "message", text_at(warning, "message")))
                json_array_append(warnings, warning);
        }
    }
}

json_t *merge_shards(const struct node *shards, size_t count)
{
    struct node *sorted = sort_shards(shards, count);

    if (!sorted)
        return NULL;
    json_t *result = json_deep_copy(sorted[0].json);
    const char *list = json_string_value(shard_field(shards, "dealt"));
    json_t *sums = json_object();
    double seconds = 0;

    for (size_t i = 0; i < count; i++) {
        sums_add(sums, shard_field(&sorted[i], "sums"));
        seconds += json_number_value(json_object_get(sorted[i].json, "seconds"));
    }
    if (list)
        json_object_set_new(result, list, gather(sorted, count, list));
    if (json_object_get(result, "ranking"))
        rank_troops(result);
    gather_warnings(result, sorted, count);
    summarize_study(result, sums);
    warn_of_sameness(result);
    json_object_set_new(result, "seconds", json_real(seconds));
    json_object_del(result, "shard");
    json_decref(sums);
    free(sorted);
    return result;
}
