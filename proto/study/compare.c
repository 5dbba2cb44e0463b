/* `compare` plays variants of a fight on the same seeds, so that luck they share cancels out. */
#include "core/units.h"
#include "proto/study/kinds.h"

enum { SCENARIO_LIMIT = 1 + STUDY_VARIANT_LIMIT, HP_UNITS = 10000 };

/* Sums of whole numbers of either sign. */
struct moments {
    int64_t sum, squares;
};

/* What one variant did, and how each battle differed from the baseline's with that seed. */
struct variant_sums {
    struct tally tally;
    struct moments hp;
    int64_t gained, lost;
    struct moments more_turns, more_hp;
};

/* The baseline comes first. */
struct comparison {
    size_t count;
    struct scenario scenarios[SCENARIO_LIMIT];
    struct variant_sums variants[SCENARIO_LIMIT];
};

struct part {
    size_t count;
    struct match *const *matches;
    struct variant_sums variants[SCENARIO_LIMIT];
};

static void moments_add(struct moments *moments, struct moments more)
{
    moments->sum += more.sum;
    count_up(&moments->squares, more.squares);
}

static void moments_take(struct moments *moments, int64_t value)
{
    moments_add(moments, (struct moments){ value, value * value });
}

static json_t *moments_json(struct moments moments, double unit, int64_t count)
{
    return estimate_json(
        estimate_mean((double)moments.sum / unit, (double)moments.squares / (unit * unit), count));
}

static int64_t hp_left(const struct fray_battle *battle)
{
    struct strength party = side_strength(battle, SIDE_PARTY);

    return count_of_amount(share_of(party.hp, party.max_hp) * HP_UNITS);
}

static void open_part(void *memory, const void *whole, struct match *const *matches)
{
    struct part *part = memory;
    const struct comparison *comparison = whole;

    part->count = comparison->count;
    part->matches = matches;
    for (size_t i = 0; i < part->count; i++)
        tally_open(&part->variants[i].tally, comparison->scenarios[i].game);
}

static void play_seed(void *memory, uint64_t seed)
{
    struct part *part = memory;

    for (size_t i = 0; i < part->count; i++) {
        if (!match_play(part->matches[i], seed, NULL))
            return;
    }
    const struct fray_battle *baseline = part->matches[0]->battle;
    bool baseline_won = baseline->outcome == FRAY_VICTORY;
    int64_t baseline_hp = hp_left(baseline);

    for (size_t i = 0; i < part->count; i++) {
        const struct fray_battle *battle = part->matches[i]->battle;
        struct variant_sums *sums = &part->variants[i];
        bool won = battle->outcome == FRAY_VICTORY;
        int64_t hp = hp_left(battle);

        tally_battle(&sums->tally, battle, seed);
        sums->gained += won && !baseline_won;
        sums->lost += !won && baseline_won;
        moments_take(&sums->hp, hp);
        moments_take(&sums->more_hp, hp - baseline_hp);
        moments_take(&sums->more_turns, battle->turn - baseline->turn);
    }
}

static void close_part(void *memory, void *whole)
{
    struct part *part = memory;
    struct comparison *comparison = whole;

    for (size_t i = 0; i < part->count; i++) {
        struct variant_sums *sum = &comparison->variants[i];
        struct variant_sums *more = &part->variants[i];

        tally_add(&sum->tally, &more->tally);
        sum->gained += more->gained;
        sum->lost += more->lost;
        moments_add(&sum->hp, more->hp);
        moments_add(&sum->more_hp, more->more_hp);
        moments_add(&sum->more_turns, more->more_turns);
        tally_close(&more->tally);
    }
}

static void read_compare(struct study *study)
{
    struct node variants = node_member(&study->request, "variants");

    if (!read_length(&variants, STUDY_VARIANT_LIMIT))
        node_fail(&variants, PROBLEM_MISSING_FIELD, "give at least one variant to compare with");
    study_try_unchanged(study);
    EACH_ITEM(variant, &variants) {
        read_object(&variant, WORDS("name", SCENARIO_FIELDS));
        read_text_or(MEMBER(&variant, "name"), NULL);
        study_try(study, &variant);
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
    int64_t pairs = sums->tally.battles;
    json_t *entry =
        json_pack("{s:o, s:O}", "name", variant_name(json_array_get(variants, i - 1), i),
                  "scenario", comparison->scenarios[i].description);

    json_object_update_new(entry, study_summarize(study, &sums->tally));
    json_object_set_new(entry, "hp_left", moments_json(sums->hp, HP_UNITS, pairs));
    if (i > 0)
        json_object_set_new(
            entry, "difference",
            json_pack("{s:o, s:o, s:o}", "win_rate",
                      estimate_json(estimate_change(sums->gained, sums->lost, pairs)), "turns",
                      moments_json(sums->more_turns, 1, pairs), "hp_left",
                      moments_json(sums->more_hp, HP_UNITS, pairs)));
    return entry;
}

static void play_comparison(struct study *study, struct comparison *comparison)
{
    json_t *entries = json_array();
    int64_t battles = INT64_MAX;

    for (size_t i = 0; i < comparison->count; i++) {
        int64_t usual = study_battles(study, &comparison->scenarios[i]);

        battles = usual < battles ? usual : battles;
        tally_open(&comparison->variants[i].tally, comparison->scenarios[i].game);
    }
    study_play(study, &(struct task){ comparison->scenarios, comparison->count, sizeof(struct part),
                                      open_part, play_seed, close_part, comparison, study->seed,
                                      battles });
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
