/*
 * `solve` finds the value that gives a target win rate or length. It scans the range for two
 * points on either side of the target and halves the gap between them, always on the same seeds.
 * That picks a value that suits those seeds, so it is then confirmed on others. Where battles are
 * slow, it starts from the answer of the runner's guide in place of the scan. Unless the request
 * names a count, a value is played only until it is clearly off target.
 */
#include "core/math/functions.h"
#include "proto/study/axis.h"
#include "proto/study/gauge.h"
#include "proto/study/patch.h"

#include <stdlib.h>

enum {
    FINEST_POINTS = 10000,
    SCAN_POINTS = 9,
    WIDE_RATIO = 20,
    GUIDE_BATTLES = 500,
    GUIDED_STEPS = 7, /* About how many probes follow a hint. */
    PROBE_LIMIT = SCAN_POINTS + 128,
};

/* How far from its target an answer may be, beyond the uncertainty of the measure. */
#define RATE_TOLERANCE 0.01
#define TURNS_TOLERANCE 0.02 /* A share of the target. */
/* The first step away from a hint, as a share of its value. */
#define FIRST_STRIDE 0.15

struct probe {
    size_t index;
    struct estimate measure;
    int64_t battles;
};

enum effort {
    UNTIL_CLEAR,
    IN_FULL, /* The same seeds, to the end. */
    ON_FRESH_SEEDS,
};

struct solver {
    struct axis axis;
    bool for_turns;
    double target;
    int64_t battles;
    struct probe probes[PROBE_LIMIT];
    size_t probe_count, steps;
    /* What a guide said: the index to try first, and whether the measure rises with the value. */
    size_t hint;
    bool asks_guide, hinted, rises;
};

static void read_solve(struct study *study)
{
    struct solver *solver = study->plan = arena_new(&study->arena, 1, sizeof *solver);
    struct node vary = node_member(&study->request, "vary");
    struct node rate = node_member(&study->request, "win_rate");
    struct node turns = node_member(&study->request, "turns");

    if (!read_length(&vary, 1))
        node_fail(&vary, PROBLEM_MISSING_FIELD, "name the value to solve for");
    axis_read(study, ITEM(&vary, 0), FINEST_POINTS, &solver->axis);
    if (solver->axis.values)
        node_fail(&vary, PROBLEM_INVALID, "solve needs a range of numbers; sweep takes a list");
    if (!rate.json == !turns.json)
        node_fail(&rate, PROBLEM_INVALID, "give one target: a win rate or a number of turns");
    solver->for_turns = turns.json != NULL;
    solver->target = turns.json ? read_number(&turns, 0, 1e9) : read_number(&rate, 0, 1);
    axis_try(study, &solver->axis, 1);
}

static double tolerance(const struct solver *solver)
{
    return solver->for_turns ? TURNS_TOLERANCE * solver->target : RATE_TOLERANCE;
}

static struct estimate measure_batch(struct study *study, struct batch *batch, enum effort effort)
{
    const struct solver *solver = study->plan;
    int64_t most = solver->battles;

    if (effort == ON_FRESH_SEEDS || (study->battles && !solver->asks_guide)) {
        batch_fill(batch, study, study->seed + (effort == ON_FRESH_SEEDS ? (uint64_t)most : 0),
                   most);
        return (solver->for_turns ? tally_turns : tally_win_rate)(&batch->tally);
    }
    return gauge_measure(batch, study,
                         (struct gauge){ solver->for_turns, solver->target - tolerance(solver),
                                         solver->target + tolerance(solver),
                                         effort == IN_FULL ? most : 0, most });
}

/* Plays the value with that index. Returns its summary, or NULL if the study cannot go on. */
static json_t *play_value(struct study *study, struct probe *probe, enum effort effort)
{
    struct solver *solver = study->plan;
    struct scenario scenario;
    struct batch batch;
    json_t *summary = NULL;

    progress_step(&study->progress, solver->probe_count,
                  solver->steps > solver->probe_count ? solver->steps : solver->probe_count + 2);
    if (axis_open(&scenario, study, &solver->axis, &probe->index, 1)) {
        solver->battles = solver->asks_guide ? GUIDE_BATTLES : study_battles(study, &scenario);
        batch_open(&batch, &scenario, false);
        probe->measure = measure_batch(study, &batch, effort);
        probe->battles = batch.tally.battles;
        summary = study_summarize(study, &batch.tally);
        json_object_set_new(study->result, "scenario", axis_describe(&scenario, &solver->axis, 1));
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
    struct solver *solver = study->plan;
    struct probe *probe = &solver->probes[solver->probe_count];

    for (const struct probe *known = solver->probes; known < probe; known++) {
        if (known->index == index)
            return known;
    }
    probe->index = index;
    json_t *summary = play_value(study, probe, UNTIL_CLEAR);

    if (!summary)
        return NULL;
    json_decref(summary);
    solver->probe_count++;
    return probe;
}

/* Nothing is below a target of 0, so there the sides are "none" and "some". */
static bool is_above(const struct solver *solver, const struct probe *probe)
{
    return probe->measure.value >= solver->target && probe->measure.value > 0;
}

static double distance(const struct solver *solver, const struct probe *probe)
{
    return fabs(probe->measure.value - solver->target);
}

static bool is_on_target(const struct solver *solver, const struct probe *probe)
{
    return solver->target >= probe->measure.low - tolerance(solver) &&
           solver->target <= probe->measure.high + tolerance(solver);
}

/* With few battles, a probe this near is as good as any that more probes could find. */
static bool is_near_enough(const struct study *study, const struct probe *probe)
{
    const struct solver *solver = study->plan;
    bool is_certain =
        !solver->for_turns && (probe->measure.value == 0 || probe->measure.value == 1);

    return study->runner->guide && !is_certain &&
           distance(solver, probe) < estimate_margin(probe->measure) / 2;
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
        along = (math_pow(ratio, along) - 1) / (ratio - 1);
    return i + (size_t)llround(spare * along);
}

static struct bracket scan(struct study *study)
{
    struct solver *solver = study->plan;
    size_t points = solver->axis.count < SCAN_POINTS ? solver->axis.count : SCAN_POINTS;
    struct bracket bracket = { 0 };
    const struct probe *last = NULL;

    for (size_t i = 0; i < points; i++) {
        const struct probe *probe = probe_at(study, scan_point(&solver->axis, i, points));

        if (!probe)
            break;
        if (last && !bracket.low && is_above(solver, probe) != is_above(solver, last))
            bracket = (struct bracket){ last, probe };
        last = probe;
    }
    return bracket;
}

static void narrow(struct study *study, struct bracket *bracket)
{
    const struct solver *solver = study->plan;

    while (bracket->high->index - bracket->low->index > 1 && !is_near_enough(study, bracket->low) &&
           !is_near_enough(study, bracket->high)) {
        const struct probe *probe =
            probe_at(study, (bracket->low->index + bracket->high->index) / 2);

        if (!probe)
            return;
        if (is_above(solver, probe) == is_above(solver, bracket->low))
            bracket->low = probe;
        else
            bracket->high = probe;
    }
}

/* Which end is the nearer may hang on the battles that they were spared. */
static void finish_ends(struct study *study, struct bracket bracket)
{
    struct solver *solver = study->plan;
    struct estimate low = bracket.low->measure;
    struct estimate high = bracket.high->measure;

    if (low.low + high.low > 2 * solver->target || low.high + high.high < 2 * solver->target)
        return;
    for (struct probe *probe = solver->probes; probe < solver->probes + solver->probe_count;
         probe++) {
        struct probe full = *probe;

        if ((probe != bracket.low && probe != bracket.high) || probe->battles == solver->battles)
            continue;
        json_decref(play_value(study, &full, IN_FULL));
        if (study_goes_on(study))
            *probe = full;
    }
}

static const struct probe *nearest_probe(const struct solver *solver, struct bracket bracket)
{
    const struct probe *nearest = solver->probes;

    if (bracket.low)
        return distance(solver, bracket.high) < distance(solver, bracket.low) ? bracket.high
                                                                              : bracket.low;
    for (size_t i = 1; i < solver->probe_count; i++) {
        if (distance(solver, &solver->probes[i]) < distance(solver, nearest))
            nearest = &solver->probes[i];
    }
    return nearest;
}

static void find_hint(struct study *study)
{
    struct solver *solver = study->plan;

    solver->asks_guide = true;
    struct bracket bracket = scan(study);

    if (bracket.low) {
        narrow(study, &bracket);
        solver->hinted = true;
        solver->hint = nearest_probe(solver, bracket)->index;
        solver->rises = is_above(solver, bracket.high);
        solver->steps = GUIDED_STEPS;
    }
    solver->asks_guide = false;
    solver->probe_count = 0;
}

/* Goes from the hint towards the target in doubling strides. False if the range ends first. */
static bool follow_hint(struct study *study, struct bracket *bracket)
{
    const struct solver *solver = study->plan;
    const struct axis *axis = &solver->axis;
    const struct probe *last = probe_at(study, solver->hint);
    double value = axis->from + axis->step * (double)solver->hint;
    size_t stride =
        (size_t)fmin(fabs(value) * FIRST_STRIDE / axis->step, (double)axis->count / SCAN_POINTS) +
        1;

    for (; last && !is_near_enough(study, last); stride *= 2) {
        bool down = is_above(solver, last) == solver->rises;
        size_t room = down ? last->index : axis->count - 1 - last->index;

        if (!room)
            return false;
        stride = stride < room ? stride : room;
        const struct probe *next =
            probe_at(study, down ? last->index - stride : last->index + stride);

        if (next && is_above(solver, next) != is_above(solver, last)) {
            *bracket = down ? (struct bracket){ next, last } : (struct bracket){ last, next };
            break;
        }
        last = next;
    }
    return true;
}

static json_t *probe_json(const struct solver *solver, const struct probe *probe)
{
    return json_pack("{s:o, s:o, s:I}", "value", axis_value(&solver->axis, probe->index), "measure",
                     estimate_json(probe->measure), "battles", (json_int_t)probe->battles);
}

/* A value of the set-up, such as the level, is no change to the game. */
static void add_patch(struct study *study, const char *path, json_t *value)
{
    json_t *patch = patch_of_request(&study->base);

    if (patch_add(patch, &study->base, path, value))
        json_object_set(study->result, "patch", patch);
    json_decref(patch);
}

static void conclude(struct study *study, struct bracket bracket)
{
    const struct solver *solver = study->plan;
    const struct probe *nearest = nearest_probe(solver, bracket);
    struct probe fresh = { .index = nearest->index };
    uint64_t fresh_seed = study->seed + (uint64_t)solver->battles;
    json_t *confirmation = play_value(study, &fresh, ON_FRESH_SEEDS);
    bool found = is_on_target(solver, &fresh);
    const char *verdict = bracket.low ? "stepped_over" : "out_of_reach";

    if (!confirmation)
        return;
    if (found || is_on_target(solver, nearest))
        verdict = found ? "confirmed" : "unconfirmed";
    json_object_set_new(confirmation, "seed", json_integer((json_int_t)fresh_seed));
    study_add(study,
              json_pack("{s:b, s:s, s:o, s:o, s:o}", "found", found, "verdict", verdict, "value",
                        found ? axis_value(&solver->axis, fresh.index) : json_null(), "nearest",
                        probe_json(solver, &fresh), "confirmation", confirmation));
    if (found)
        add_patch(study, solver->axis.path, json_object_get(study->result, "value"));
    if (bracket.low)
        study_add(study, json_pack("{s:[o, o]}", "between", probe_json(solver, bracket.low),
                                   probe_json(solver, bracket.high)));
}

static int compare_probes(const void *a, const void *b)
{
    size_t first = ((const struct probe *)a)->index;
    size_t second = ((const struct probe *)b)->index;

    return (first > second) - (first < second);
}

/* False if the sorted probes both rise and fall by more than chance explains. */
static bool is_monotonic(const struct solver *solver)
{
    double lowest_high = INFINITY;
    double highest_low = -INFINITY;
    bool rises = false;
    bool falls = false;

    for (size_t i = 0; i < solver->probe_count; i++) {
        struct estimate measure = solver->probes[i].measure;

        rises |= measure.low > lowest_high;
        falls |= measure.high < highest_low;
        lowest_high = fmin(lowest_high, measure.high);
        highest_low = fmax(highest_low, measure.low);
    }
    return !rises || !falls;
}

static void run_solve(struct study *study)
{
    struct solver *solver = study->plan;
    json_t *probes = json_array();

    solver->steps =
        SCAN_POINTS + 2 + (size_t)math_log2((double)solver->axis.count / SCAN_POINTS + 1);
    study_add(study, json_pack("{s:s, s:o*, s:s, s:f, s:b}", "path", solver->axis.path, "original",
                               json_deep_copy(scenario_base_value(&study->base, solver->axis.path)),
                               "measure", solver->for_turns ? "turns" : "win_rate", "target",
                               solver->target, "found", false));
    struct bracket bracket = { 0 };

    study_ask_guide(study, find_hint);
    if (!solver->hinted || !follow_hint(study, &bracket))
        bracket = scan(study);
    if (bracket.low) {
        narrow(study, &bracket);
        finish_ends(study, bracket);
    }
    if (study_goes_on(study))
        conclude(study, bracket);
    qsort(solver->probes, solver->probe_count, sizeof *solver->probes, compare_probes);
    for (size_t i = 0; i < solver->probe_count; i++)
        json_array_append_new(probes, probe_json(solver, &solver->probes[i]));
    study_add(study, json_pack("{s:b, s:o}", "monotonic", is_monotonic(solver), "probes", probes));
}

const struct study_kind solve_study = {
    .fields = WORDS(STUDY_FIELDS, "battles", "vary", "win_rate", "turns"),
    .read = read_solve,
    .run = run_solve,
    .slow_battles = 100,
};
