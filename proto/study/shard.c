#include "proto/study/shard.h"

#include "core/ruleset.h"
#include "core/stats/statistics.h"

#include <math.h>
#include <string.h>

static int64_t read_count(const struct node *object, const char *key)
{
    return read_integer(MEMBER(object, key), 0, INT64_MAX);
}

static void require_sum(const struct node *node, int64_t sum, int64_t total, const char *what)
{
    if (sum != total)
        node_fail(node, PROBLEM_INVALID, "the shard is damaged: these add up to %jd %s, not %jd",
                  (intmax_t)sum, what, (intmax_t)total);
}

/* Each member of `samples` counts some battles. Returns how many they count in all. */
static int64_t count_samples(const struct node *samples, int64_t battles)
{
    int64_t sum = 0;

    read_optional_object(samples, NULL);
    EACH_JSON_MEMBER(key, value, samples->json) {
        struct node sample = node_member(samples, key);

        count_up(&sum, read_integer(MEMBER(&sample, "battles"), 0, battles));
        if (json_object_get(value, "seed"))
            read_integer(MEMBER(&sample, "seed"), 0, RNG_MAX_SEED);
    }
    return sum;
}

static int64_t count_turns(const struct node *lengths, int power)
{
    int64_t sum = 0;

    EACH_JSON_MEMBER(key, value, lengths->json) {
        struct node length = node_member(lengths, key);
        int64_t turns = read_int(MEMBER(&length, "id"), 0, INT32_MAX);
        int64_t more = 0;

        if (PRODUCT_OVERFLOWS(power == 1 ? turns : turns * turns,
                              json_integer_value(json_object_get(value, "battles")), &more))
            more = INT64_MAX;
        count_up(&sum, more);
    }
    return sum;
}

/* Of native twins, or of their extras. Returns the battles, and adds up the wins. */
static int64_t read_twins(const struct node *counts, int64_t *wins)
{
    int64_t battles = read_count(counts, "battles");

    count_up(wins, read_integer(MEMBER(counts, "wins"), 0, battles));
    return battles;
}

static void check_twins(const struct node *twins, int64_t battles, int64_t victories)
{
    int64_t wins = 0;
    int64_t sum = read_twins(MEMBER(twins, "won"), &wins);

    count_up(&sum, read_twins(MEMBER(twins, "lost"), &wins));
    require_sum(twins, sum, battles, "battles");
    require_sum(twins, wins, victories, "wins");
    read_twins(MEMBER(twins, "extra"), &wins);
}

/* A simulation says its counts twice, as sums and as its own result. */
static void check_tally(const struct node *sums, const struct node *result, int64_t battles)
{
    struct node outcomes = node_member(sums, "outcomes");
    struct node lengths = node_member(sums, "lengths");

    read_object(&outcomes, outcome_words + FRAY_VICTORY);
    require_sum(&outcomes, count_samples(&outcomes, battles), battles, "battles");
    require_sum(&lengths, count_samples(&lengths, battles), battles, "battles");
    require_sum(&lengths, count_turns(&lengths, 1), read_count(sums, "turns"), "turns");
    require_sum(&lengths, count_turns(&lengths, 2), read_count(sums, "turn_squares"), "squares");
    require_sum(MEMBER(sums, "draws"), read_count(sums, "draws"), read_count(result, "draws"),
                "draws");
    if (MEMBER(sums, "twins")->json)
        check_twins(MEMBER(sums, "twins"), battles,
                    read_count(MEMBER(result, "outcomes"), "victory"));
    EACH_JSON_MEMBER(name, sample, outcomes.json) {
        require_sum(MEMBER(&outcomes, name), json_integer_value(json_object_get(sample, "battles")),
                    read_count(MEMBER(result, "outcomes"), name), "battles");
    }
}

/* Wherever a result has "outcomes", such as in each point of a sweep. */
static void check_summary(const struct node *summary)
{
    struct node outcomes = node_member(summary, "outcomes");
    struct node rate = node_member(summary, "win_rate");
    int64_t battles = read_count(summary, "battles");
    int64_t sum = 0;

    for (enum fray_outcome outcome = FRAY_VICTORY; outcome <= FRAY_TIE; outcome++)
        count_up(&sum, read_count(&outcomes, outcome_name(outcome)));
    require_sum(&outcomes, sum, battles, "battles");
    double wins = read_number(MEMBER(&rate, "value"), 0, 1) * (double)battles;

    if (fabs(wins - (double)read_count(&outcomes, "victory")) > 0.5)
        node_fail(&rate, PROBLEM_INVALID,
                  "the shard is damaged: this is not the share of its wins");
}

static void check_summaries(const struct node *node)
{
    if (json_object_get(node->json, "outcomes") && json_object_get(node->json, "win_rate"))
        check_summary(node);
    for (size_t i = 0; i < json_array_size(node->json); i++)
        check_summaries(ITEM(node, i));
    EACH_JSON_MEMBER(key, value, node->json) {
        if (json_is_array(value) || json_is_object(value))
            check_summaries(MEMBER(node, key));
    }
}

void shard_check_figures(const struct node *result)
{
    struct node shard = node_member(result, "shard");
    struct node sums = node_member(&shard, "sums");

    /* A shard may get no battle at all, when there are more shards than things to try. */
    if (!read_object(&sums, NULL) || !json_object_size(sums.json))
        return;
    int64_t battles = read_count(&sums, "battles");

    require_sum(MEMBER(&sums, "battles"), battles, read_count(result, "battles"), "battles");
    count_samples(MEMBER(&sums, "errors"), battles);
    count_samples(MEMBER(&sums, "notices"), battles);
    if (MEMBER(&sums, "outcomes")->json)
        check_tally(&sums, result, battles);
    check_summaries(result);
}
