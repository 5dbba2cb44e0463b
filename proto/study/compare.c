/* `compare` plays variants of a fight on the same seeds, so that luck they share cancels out. */
#include "proto/study/pairs.h"

/* The baseline comes first. */
struct comparison {
    size_t count;
    struct scenario scenarios[PAIRED_LIMIT];
    struct variant_sums variants[PAIRED_LIMIT];
};

static void read_compare(struct study *study)
{
    struct node variants = node_member(&study->request, "variants");
    struct scenario scenario;

    if (!read_length(&variants, STUDY_VARIANT_LIMIT))
        node_fail(&variants, PROBLEM_MISSING_FIELD, "give at least one variant to compare with");
    study_try_unchanged(study);
    EACH_ITEM(variant, &variants) {
        read_object(&variant, WORDS("name", SCENARIO_FIELDS));
        read_text_or(MEMBER(&variant, "name"), NULL);
        scenario_open(&scenario, &study->base, &variant);
        scenario_close(&scenario);
    }
}

static json_t *variant_name(json_t *variant, size_t number)
{
    json_t *name = json_object_get(variant, "name");

    if (json_is_string(name))
        return json_incref(name);
    return number ? json_sprintf("variant %zu", number) : json_string("baseline");
}

static json_t *describe_variant(struct study *study, const struct comparison *comparison, size_t i)
{
    const struct variant_sums *sums = &comparison->variants[i];
    json_t *variants = node_member(&study->request, "variants").json;
    json_t *entry =
        json_pack("{s:o, s:O}", "name", variant_name(json_array_get(variants, i - 1), i),
                  "scenario", comparison->scenarios[i].description);

    json_object_update_new(entry, variant_json(study, sums));
    if (i > 0)
        json_object_set_new(entry, "difference", difference_json(sums->difference, USUAL_RISK));
    return entry;
}

static void play_comparison(struct study *study, struct comparison *comparison)
{
    json_t *entries = json_array();
    int64_t battles = INT64_MAX;

    for (size_t i = 0; i < comparison->count; i++) {
        int64_t usual = study_battles(study, &comparison->scenarios[i]);

        battles = usual < battles ? usual : battles;
    }
    pairs_play(study, comparison->scenarios, comparison->count, study->seed, battles,
               comparison->variants);
    for (size_t i = 0; i < comparison->count; i++) {
        json_array_append_new(entries, describe_variant(study, comparison, i));
        tally_close(&comparison->variants[i].tally);
    }
    study_add(study, json_pack("{s:O, s:o}", "scenario", comparison->scenarios[0].description,
                               "variants", entries));
}

static void run_compare(struct study *study)
{
    struct comparison *comparison = arena_new(&study->arena, 1, sizeof *comparison);
    struct node variants = node_member(&study->request, "variants");

    scenario_open(&comparison->scenarios[comparison->count++], &study->base, &study->unchanged);
    EACH_ITEM(variant, &variants)
        scenario_open(&comparison->scenarios[comparison->count++], &study->base, &variant);
    if (node_ok(&variants))
        play_comparison(study, comparison);
    for (size_t i = 0; i < comparison->count; i++)
        scenario_close(&comparison->scenarios[i]);
}

const struct study_kind compare_study = {
    .fields = WORDS(STUDY_FIELDS, "battles", "variants"),
    .read = read_compare,
    .run = run_compare,
    .slow_battles = 100,
};
