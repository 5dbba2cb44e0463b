/*
 * `solve` finds the value that gives a target win rate or length. It scans the range for two
 * points on either side of the target and halves the gap between them, always on the same seeds.
 * That picks a value that suits those seeds, so it is then confirmed on others.
 */
#include "server/runner/axis.h"

#include <stdlib.h>

enum {
    FINEST_POINTS = 10000,
    SCAN_POINTS = 9,
    WIDE_RATIO = 20,
    PROBE_LIMIT = SCAN_POINTS + 64,
};

/* How far from its target an answer may be, beyond the uncertainty of the measure. */
#define RATE_TOLERANCE 0.01
#define TURNS_TOLERANCE 0.02 /* A share of the target. */

struct probe {
    size_t index;
    struct estimate measure;
};

struct quest {
    struct axis axis;
    bool for_turns;
    double target;
    int64_t battles;
    struct probe probes[PROBE_LIMIT];
    size_t probe_count, steps;
};

static void read_solve(struct study *study)
{
    struct quest *quest = study->plan = arena_new(&study->arena, 1, sizeof *quest);
    struct node vary = node_member(&study->request, "vary");
    struct node rate = node_member(&study->request, "win_rate");
    struct node turns = node_member(&study->request, "turns");

    if (!read_length(&vary, 1))
        node_fail(&vary, PROBLEM_MISSING_FIELD, "name the value to solve for");
    axis_read(study, ITEM(&vary, 0), FINEST_POINTS, &quest->axis);
    if (quest->axis.values)
        node_fail(&vary, PROBLEM_INVALID, "solve needs a range of numbers; sweep takes a list");
    if (!rate.json == !turns.json)
        node_fail(&rate, PROBLEM_INVALID, "give one target: a win rate or a number of turns");
    quest->for_turns = turns.json != NULL;
    quest->target = turns.json ? read_number(&turns, 0, 1e9) : read_number(&rate, 0, 1);
    axis_try(study, &quest->axis, 1);
}

/* Plays the value with that index. Returns its summary, or NULL if the study cannot go on. */
static json_t *play_value(struct study *study, struct probe *probe, uint64_t seed)
{
    struct quest *quest = study->plan;
    struct scenario scenario;
    struct batch batch;
    json_t *summary = NULL;

    crew_step(&study->crew, quest->probe_count, quest->steps);
    if (axis_open(&scenario, study, &quest->axis, &probe->index, 1)) {
        quest->battles = study_battles(study, &scenario.lineup);
        batch_open(&batch, &scenario.lineup, false);
        batch_fill(&batch, &study->crew, seed, quest->battles);
        probe->measure = (quest->for_turns ? tally_turns : tally_win_rate)(&batch.tally);
        summary = study_summarize(study, &batch.tally);
        json_object_set_new(study->result, "scenario", axis_describe(&scenario, &quest->axis, 1));
        batch_close(&batch);
    }
    scenario_close(&scenario);
    if (study_goes_on(study))
        return summary;
    json_decref(summary);
    return NULL;
}

static const struct probe *probe_at(struct study *study, size_t index)
{
    struct quest *quest = study->plan;
    struct probe *probe = &quest->probes[quest->probe_count];

    probe->index = index;
    json_t *summary = play_value(study, probe, study->seed);

    if (!summary)
        return NULL;
    json_decref(summary);
    quest->probe_count++;
    return probe;
}

/* Nothing is below a target of 0, so there the sides are "none" and "some". */
static bool is_above(const struct quest *quest, const struct probe *probe)
{
    return probe->measure.value >= quest->target && probe->measure.value > 0;
}

static double distance(const struct quest *quest, const struct probe *probe)
{
    return fabs(probe->measure.value - quest->target);
}

static bool is_on_target(const struct quest *quest, const struct probe *probe)
{
    double tolerance = quest->for_turns ? TURNS_TOLERANCE * quest->target : RATE_TOLERANCE;

    return quest->target >= probe->measure.low - tolerance &&
           quest->target <= probe->measure.high + tolerance;
}

/* Two probes on either side of the target. */
struct bracket {
    const struct probe *low, *high;
};

/*
 * The index of point `i` of a scan. A range of sizes from small to far larger is scanned by ratios,
 * since equal steps would put nearly all points where the fight is long lost or won.
 */
static size_t scan_point(const struct axis *axis, size_t i, size_t points)
{
    double along = i ? (double)i / (double)(points - 1) : 0;
    double spare = (double)(axis->count - points);
    double ratio = axis->from > 0 ? 1 + axis->step * (double)(axis->count - 1) / axis->from : 1;

    if (ratio >= WIDE_RATIO)
        along = (pow(ratio, along) - 1) / (ratio - 1);
    return i + (size_t)llround(spare * along);
}

static struct bracket scan(struct study *study)
{
    struct quest *quest = study->plan;
    size_t points = quest->axis.count < SCAN_POINTS ? quest->axis.count : SCAN_POINTS;
    struct bracket bracket = { 0 };

    for (size_t i = 0; i < points; i++) {
        const struct probe *probe = probe_at(study, scan_point(&quest->axis, i, points));

        if (!probe)
            break;
        if (i && !bracket.low && is_above(quest, probe) != is_above(quest, probe - 1))
            bracket = (struct bracket){ probe - 1, probe };
    }
    return bracket;
}

static void narrow(struct study *study, struct bracket *bracket)
{
    const struct quest *quest = study->plan;

    while (bracket->high->index - bracket->low->index > 1) {
        const struct probe *probe =
            probe_at(study, (bracket->low->index + bracket->high->index) / 2);

        if (!probe)
            return;
        if (is_above(quest, probe) == is_above(quest, bracket->low))
            bracket->low = probe;
        else
            bracket->high = probe;
    }
}

static const struct probe *nearest_probe(const struct quest *quest, struct bracket bracket)
{
    const struct probe *nearest = quest->probes;

    if (bracket.low)
        return distance(quest, bracket.high) < distance(quest, bracket.low) ? bracket.high
                                                                            : bracket.low;
    for (size_t i = 1; i < quest->probe_count; i++) {
        if (distance(quest, &quest->probes[i]) < distance(quest, nearest))
            nearest = &quest->probes[i];
    }
    return nearest;
}

static json_t *probe_json(const struct quest *quest, const struct probe *probe)
{
    return json_pack("{s:o, s:o}", "value", axis_value(&quest->axis, probe->index), "measure",
                     estimate_json(probe->measure));
}

static void conclude(struct study *study, struct bracket bracket)
{
    const struct quest *quest = study->plan;
    const struct probe *nearest = nearest_probe(quest, bracket);
    struct probe fresh = { .index = nearest->index };
    uint64_t fresh_seed = study->seed + (uint64_t)quest->battles;
    json_t *confirmation = play_value(study, &fresh, fresh_seed);
    bool found = is_on_target(quest, &fresh);
    const char *verdict = bracket.low ? "stepped_over" : "out_of_reach";

    if (!confirmation)
        return;
    if (found || is_on_target(quest, nearest))
        verdict = found ? "confirmed" : "unconfirmed";
    json_object_set_new(confirmation, "seed", json_integer((json_int_t)fresh_seed));
    study_add(study, json_pack("{s:b, s:s, s:o, s:o, s:o}", "found", found, "verdict", verdict,
                               "value", found ? axis_value(&quest->axis, fresh.index) : json_null(),
                               "nearest", probe_json(quest, &fresh), "confirmation", confirmation));
    if (bracket.low)
        study_add(study, json_pack("{s:[o, o]}", "between", probe_json(quest, bracket.low),
                                   probe_json(quest, bracket.high)));
}

static int compare_probes(const void *a, const void *b)
{
    size_t first = ((const struct probe *)a)->index;
    size_t second = ((const struct probe *)b)->index;

    return (first > second) - (first < second);
}

/* False if the sorted probes both rise and fall by more than chance explains. */
static bool is_monotonic(const struct quest *quest)
{
    double lowest_high = INFINITY;
    double highest_low = -INFINITY;
    bool rises = false;
    bool falls = false;

    for (size_t i = 0; i < quest->probe_count; i++) {
        struct estimate measure = quest->probes[i].measure;

        rises |= measure.low > lowest_high;
        falls |= measure.high < highest_low;
        lowest_high = fmin(lowest_high, measure.high);
        highest_low = fmax(highest_low, measure.low);
    }
    return !rises || !falls;
}

static void run_solve(struct study *study)
{
    struct quest *quest = study->plan;
    json_t *probes = json_array();

    quest->steps = SCAN_POINTS + 2 + (size_t)log2((double)quest->axis.count / SCAN_POINTS + 1);
    study_add(study, json_pack("{s:s, s:o*, s:s, s:f, s:b}", "path", quest->axis.path, "original",
                               json_deep_copy(workshop_value(&study->workshop, quest->axis.path)),
                               "measure", quest->for_turns ? "turns" : "win_rate", "target",
                               quest->target, "found", false));
    struct bracket bracket = scan(study);

    if (bracket.low)
        narrow(study, &bracket);
    if (study_goes_on(study))
        conclude(study, bracket);
    qsort(quest->probes, quest->probe_count, sizeof *quest->probes, compare_probes);
    for (size_t i = 0; i < quest->probe_count; i++)
        json_array_append_new(probes, probe_json(quest, &quest->probes[i]));
    study_add(study, json_pack("{s:b, s:o}", "monotonic", is_monotonic(quest), "probes", probes));
}

const struct study_kind solve_study = {
    .fields = WORDS(STUDY_FIELDS, "battles", "vary", "win_rate", "turns"),
    .read = read_solve,
    .run = run_solve,
};
