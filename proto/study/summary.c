#include "proto/study/summary.h"

#include "proto/reader.h"

json_t *estimate_json(struct estimate estimate)
{
    return json_pack("{s:f, s:f, s:f}", "value", estimate.value, "low", estimate.low, "high",
                     estimate.high);
}

json_t *mean_json(int64_t sum, int64_t count)
{
    return count ? json_real((double)sum / (double)count) : json_null();
}

/* The length at which a share of the battles has ended; NULL if there were none. */
static json_t *quantile(json_t *lengths, int64_t battles, double share)
{
    int64_t ended = 0;

    EACH_JSON_ITEM(i, length, lengths) {
        count_up(&ended, sums_count(length, "battles"));
        if ((double)ended >= share * (double)battles)
            return length;
    }
    return NULL;
}

static void summarize_turns(json_t *turns, json_t *examples, json_t *sums)
{
    static const struct {
        const char *name, *example;
        double share;
    } marks[] = {
        { "min", "short", 0 },
        { "median", "typical", 0.5 },
        { "p90", NULL, 0.9 },
        { "max", "long", 1 },
    };
    json_t *lengths = sums_list(json_object_get(sums, "lengths"));
    int64_t battles = sums_count(sums, "battles");

    json_object_set_new(turns, "total", json_integer(sums_count(sums, "turns")));
    json_object_set_new(
        turns, "mean",
        estimate_json(estimate_mean((double)sums_count(sums, "turns"),
                                    (double)sums_count(sums, "turn_squares"), battles)));
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        json_t *length = quantile(lengths, battles, marks[i].share);

        json_object_set(turns, marks[i].name, json_object_get(length, "id"));
        if (marks[i].example)
            json_object_set(examples, marks[i].example, json_object_get(length, "seed"));
    }
    json_decref(lengths);
}

/* NULL without twins, and JSON's null if they did not narrow the interval. */
static json_t *narrowing_json(const struct twins *twins, int64_t battles, struct estimate plain,
                              struct estimate rate)
{
    int64_t alike = twins->won.wins + (twins->lost.battles - twins->lost.wins);

    if (!twins->won.battles && !twins->lost.battles)
        return NULL;
    if (estimate_margin(rate) >= estimate_margin(plain))
        return json_null();
    return json_pack("{s:o, s:I, s:I, s:I}", "from", estimate_json(plain), "alike",
                     (json_int_t)alike, "native_battles", (json_int_t)twins->extra.battles, "worth",
                     (json_int_t)count_of_amount((double)battles * twins_gain(plain, rate)));
}

void summarize_battles(json_t *result, json_t *sums)
{
    int64_t battles = sums_count(sums, "battles");
    json_t *outcomes = json_object();
    json_t *turns = json_object();
    json_t *examples = json_object();

    summarize_turns(turns, examples, sums);
    for (enum fray_outcome outcome = FRAY_VICTORY; outcome <= FRAY_TIE; outcome++) {
        const char *name = outcome_name(outcome);
        json_t *sample = json_object_get(json_object_get(sums, "outcomes"), name);

        json_object_set_new(outcomes, name, json_integer(sums_count(sample, "battles")));
        json_object_set(examples, name, json_object_get(sample, "seed"));
    }
    int64_t won = sums_count(outcomes, "victory");
    struct twins twins = sums_twins(sums);
    struct estimate plain = estimate_rate(won, battles);
    struct estimate rate = twins_narrow(&twins, plain);
    json_t *other = mean_json(battles - won - sums_count(outcomes, "defeat"), battles);

    json_object_update_new(
        result, json_pack("{s:I, s:o, s:o, s:o*, s:o, s:o, s:o}", "battles", (json_int_t)battles,
                          "outcomes", outcomes, "win_rate", estimate_json(rate), "narrowed",
                          narrowing_json(&twins, battles, plain, rate), "other_rate", other,
                          "turns", turns, "examples", examples));
}

static json_t *histogram(json_t *sums)
{
    json_t *lengths = sums_list(json_object_get(sums, "lengths"));

    EACH_JSON_ITEM(i, length, lengths) {
        json_array_set_new(lengths, i,
                           json_pack("{s:I, s:I}", "turns", (json_int_t)sums_count(length, "id"),
                                     "battles", (json_int_t)sums_count(length, "battles")));
    }
    return lengths;
}

static void add_means(json_t *entry, json_t *counts, const char *const *names, int64_t divisor)
{
    for (; *names; names++)
        json_object_set_new(entry, *names, mean_json(sums_count(counts, *names), divisor));
}

/* If the row has any of these counts, appends it with their means and returns the entry. */
static json_t *list_row(json_t *list, json_t *row, const char *const *names, int64_t divisor)
{
    json_t *counts = json_object_get(row, "counts");
    size_t found = 0;

    while (names[found] && !sums_count(counts, names[found]))
        found++;
    json_t *entry = names[found] ? json_deep_copy(json_object_get(row, "row")) : NULL;

    if (!entry)
        return NULL;
    add_means(entry, counts, names, divisor);
    json_array_append_new(list, entry);
    return entry;
}

#define STRAYS "damage_to_own_side", "healing_to_other_side"

static json_t *members(json_t *details, int64_t battles)
{
    json_t *units = sums_list(json_object_get(details, "units"));
    json_t *list = json_array();

    EACH_JSON_ITEM(i, unit, units) {
        json_t *counts = json_object_get(unit, "counts");
        json_t *member =
            list_row(list, unit, WORDS("level", "hp", "max_hp", "mp", "max_mp", "down"),
                     sums_count(counts, "ends"));

        if (member)
            add_means(member, counts, WORDS("deaths", "damage", "taken", "healing", STRAYS),
                      battles);
    }
    json_decref(units);
    return list;
}

static void add_uptime(json_t *state, json_t *row, json_t *details)
{
    const char *side = json_string_value(json_object_get(state, "side"));
    int64_t held = sums_count(json_object_get(row, "counts"), "held");

    json_object_del(state, "held");
    json_object_set_new(state, "uptime",
                        mean_json(held, sums_count(json_object_get(details, side), "unit_turns")));
}

/* Hits that each took a share of their target's HP: how many take the whole. */
static json_t *hits_to_fell(json_t *side)
{
    int64_t harm = sums_count(side, "harm");

    return harm ? json_real((double)sums_count(side, "blows") * WHOLE_SHARE / (double)harm)
                : json_null();
}

void summarize_details(json_t *result, json_t *details, int64_t battles)
{
    json_t *rows = sums_list(json_object_get(details, "rows"));
    json_t *skills = json_array();
    json_t *items = json_array();
    json_t *states = json_array();
    json_t *drops = json_array();
    json_t *rewards = json_object();

    EACH_JSON_ITEM(i, row, rows) {
        json_t *state = list_row(states, row, WORDS("applied", "held"), battles);

        if (state)
            add_uptime(state, row, details);
        list_row(skills, row, WORDS("uses", "hits", "misses", "damage", "healing", STRAYS),
                 battles);
        list_row(items, row, WORDS("spent"), battles);
        list_row(drops, row, WORDS("gained"), battles);
    }
    json_decref(rows);
    add_means(rewards, details, WORDS("exp", "gold"), battles);
    json_object_set_new(rewards, "drops", drops);
    json_object_update_new(
        result,
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "members", members(details, battles),
                  "skills", skills, "items", items, "states", states, "rewards", rewards,
                  "hits_to_kill", hits_to_fell(json_object_get(details, "troop")),
                  "hits_to_be_killed", hits_to_fell(json_object_get(details, "party"))));
}

static void summarize_simulation(json_t *result, json_t *sums)
{
    json_t *details = json_object_get(sums, "details");
    json_t *rules = json_object_get(sums, "rules");

    summarize_battles(result, sums);
    json_object_set_new(json_object_get(result, "turns"), "histogram", histogram(sums));
    json_object_set_new(result, "draws", json_integer(sums_count(sums, "draws")));
    if (details)
        summarize_details(result, details, sums_count(sums, "battles"));
    if (json_object_size(rules))
        json_object_set_new(result, "rules", sums_list(rules));
}

void summarize_study(json_t *result, json_t *sums)
{
    if (json_object_get(sums, "outcomes"))
        summarize_simulation(result, sums);
    else
        json_object_set_new(result, "battles", json_integer(sums_count(sums, "battles")));
    json_object_set_new(result, "errors", sums_list(json_object_get(sums, "errors")));
    json_object_set_new(result, "notices", sums_list(json_object_get(sums, "notices")));
}
