/* A result depends on its request alone: not on threads, shards or what else is counted. */
#include "proto/study/merge.h"
#include "tests/study/studies.h"

#define BOSS "'troop': 10, 'level': 10, 'policy': 'random', 'set': {'setup.items.1': 3}, "
#define RULES "{'name': 'rules', 'rules': [{'skill': 'Mend', 'if': 'b.hpRate() < 0.5'}]}"

/* Each request is left open. Those that can be sharded come first. */
static const struct {
    const char *example, *request;
} studies[] = {
    { "rpgmaker", "{'study': 'sim', " BOSS "'battles': 1001, 'details': true" },
    { "rpgmaker", "{'study': 'sim', 'troop': 8, 'level': 6, 'battles': 2, 'policy': " RULES },
    { "rpgmaker", "{'study': 'sweep', " BOSS "'precision': 0.08, 'vary': [{'path': 'level', "
                  "'values': [9, 11]}, {'path': 'enemies.10.hp', 'values': [1000, 2000]}]" },
    { "rpgmaker", "{'study': 'audit', 'troops': [1, 3, 9, 5], 'battles': 16" },
    { "duel", "{'study': 'matchups', 'battles': 20" },
    { "duel",
      "{'study': 'sim', 'troop': 'Bram', 'policy': 'random', 'details': true, 'battles': 99" },
    { "rpgmaker", "{'study': 'sim', " BOSS "'precision': 0.02" },
    { "rpgmaker", "{'study': 'sim', 'troop': 8, 'level': 5, 'battles': 12, "
                  "'policy': {'name': 'search', 'budget': 20}" },
    { "rpgmaker", "{'study': 'compare', " BOSS "'battles': 300, 'variants': [{'ban': ['Mend']}]" },
    { "rpgmaker", "{'study': 'solve', " BOSS "'battles': 100, 'win_rate': 0.5, "
                  "'vary': [{'path': 'enemies.10.hp'}]" },
    { "rpgmaker", "{'study': 'campaign', 'runs': 200, 'level': 4, 'set': {'setup.items.1': 3}, "
                  "'encounters': [{'troop': 2, 'weight': 3}, {'troop': 5}]" },
};

enum { SHARDABLE = 6, SHARDS = 3 };

LOOP_TEST(threads_do_not_change_a_result, COUNT_OF(studies))
{
    json_t *alone = study_of(studies[_i].example, 1, "%s}", studies[_i].request);

    ck_assert_double_gt(number_at(alone, "battles"), 0);
    ck_assert(json_equal(alone, study_of(studies[_i].example, 2, "%s}", studies[_i].request)));
    ck_assert(json_equal(alone, study_of(studies[_i].example, 7, "%s}", studies[_i].request)));
}
END_TEST

static struct node shard_of(int study, int index, struct problem *problem)
{
    return node_root(study_of(studies[study].example, 2, "%s, 'shard': {'index': %d, 'count': %d}}",
                              studies[study].request, index, SHARDS),
                     "part.json", problem);
}

LOOP_TEST(merged_shards_are_exactly_the_whole, SHARDABLE)
{
    struct problem problem = { 0 };
    struct node shards[] = { shard_of(_i, 2, &problem), shard_of(_i, _i % 2 ? 0 : 3, &problem),
                             shard_of(_i, 1, &problem) };
    json_t *merged = merge_shards(shards, SHARDS);

    ck_assert_msg(merged, "%s", problem.detail);
    json_object_del(merged, "seconds");
    ck_assert(json_equal(merged, study_of(studies[_i].example, 1, "%s}", studies[_i].request)));
    json_decref(merged);
}
END_TEST

TEST(merge_refuses_a_missing_repeated_or_foreign_shard)
{
    static const struct {
        int study, index;
        const char *cause;
    } thirds[] = { { 0, 1, "shard 1/3 again" },
                   { 1, 3, "another study" },
                   { 5, 3, "another game" } };
    struct problem problem = { 0 };
    struct node shards[SHARDS] = { shard_of(0, 1, &problem), shard_of(0, 2, &problem) };

    ck_assert_ptr_null(merge_shards(shards, 2));
    assert_contains(problem.detail, "shard 3/3 is missing");
    for (size_t i = 0; i < COUNT_OF(thirds); i++) {
        problem = (struct problem){ 0 };
        shards[2] = shard_of(thirds[i].study, thirds[i].index, &problem);
        ck_assert_ptr_null(merge_shards(shards, SHARDS));
        assert_contains(problem.detail, thirds[i].cause);
    }
}
END_TEST

TEST(counting_details_changes_no_battle)
{
    json_t *plain = RPG_STUDY("{'study': 'sim', " BOSS "'battles': 300}");
    json_t *detailed = RPG_STUDY("{'study': 'sim', " BOSS "'battles': 300, 'details': true}");
    const char *key = NULL;
    json_t *value = NULL;

    ck_assert_ptr_null(value_at(plain, "skills"));
    json_object_foreach(plain, key, value)
        ck_assert_msg(json_equal(value, json_object_get(detailed, key)), "%s differs", key);
}
END_TEST

TEST(example_seeds_replay_as_what_they_stand_for)
{
    json_t *sim = RPG_STUDY("{'study': 'sim', " BOSS "'battles': 300, 'seed': 50}");
    static const char *const lengths[][2] = { { "examples.short", "turns.min" },
                                              { "examples.typical", "turns.median" },
                                              { "examples.long", "turns.max" } };

    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        json_t *replay =
            RPG_STUDY("{'study': 'replay', " BOSS "'seed': %.0f}", number_at(sim, lengths[i][0]));

        ck_assert_double_eq(number_at(replay, "turn"), number_at(sim, lengths[i][1]));
    }
    json_t *defeat =
        RPG_STUDY("{'study': 'replay', " BOSS "'seed': %.0f}", number_at(sim, "examples.defeat"));

    ck_assert_str_eq(text_at(defeat, "outcome"), "defeat");
    ck_assert_ptr_nonnull(entry_with(defeat, "log", "text", "Maren falls"));
    ck_assert_ptr_nonnull(entry_with(defeat, "units", "name", "Mud Crab B"));
}
END_TEST
