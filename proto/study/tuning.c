/*
 * All allowed stats of a lever's enemies are scaled by one factor, which keeps each change small
 * and the enemies' character as it is. Rounding may step over the target, so single stats then
 * move by finer steps. Every probe plays the same seeds.
 */
#include "proto/study/tuning.h"

#include "core/math/functions.h"
#include "proto/lookup.h"
#include "proto/study/gauge.h"

#include <stdio.h>

enum { HALVINGS = 10, ROUND_DIGITS = 2, FINE_DIGITS = 3 };
/* Where troops meet halfway, it matters how far off each is, and not only on which side. */
enum { LEAST_SHARED_BATTLES = 90 };

#define RATE_TOLERANCE 0.015
#define TURNS_TOLERANCE 0.03 /* A share of the target. */
#define FIRST_STRIDE 0.15    /* As a logarithm of the factor. */

struct probe {
    double scale; /* The logarithm of the factor. */
    json_t *values;
    double gap; /* In tolerances; above 0 if the enemies are too strong. */
};

/* One search, for some stats of a lever. */
struct pull {
    struct tuning *tuning;
    const struct lever *lever;
    uint32_t stats;
    int digits;
    json_t *start; /* The values that are scaled. */
};

const char *tuning_path(const struct tuning *tuning, int32_t enemy, size_t stat,
                        char path[EDIT_PATH_SIZE])
{
    snprintf(path, EDIT_PATH_SIZE, "%s.%d.%s",
             tuning->study->base.game->tables[TABLE_ENEMIES].label, enemy,
             tuning->stats[stat].name);
    return path;
}

double tuning_original(const struct tuning *tuning, const char *path)
{
    return json_number_value(scenario_base_value(&tuning->study->base, path));
}

/* Only its own enemies' values are set, so that an untouched troop needs no edited game. */
static bool open_goal(struct scenario *scenario, const struct tuning *tuning,
                      const struct goal *goal, json_t *values)
{
    json_t *change = json_pack("{s:{}}", "set");
    char path[EDIT_PATH_SIZE];

    for (size_t i = 0; i < goal->enemies.count; i++) {
        EACH_BIT(stat, tuning->allowed) {
            tuning_path(tuning, goal->enemies.ids[i], stat, path);
            json_object_set(value_at(change, "set"), path, json_object_get(values, path));
        }
    }
    bool opened = fight_open(scenario, tuning->study, goal->fight, change);

    json_decref(change);
    return opened;
}

/* Returns the summary of a batch, unless it is short of the full count. Closes it. */
static json_t *close_batch(const struct tuning *tuning, struct batch *batch)
{
    json_t *summary = study_summarize(tuning->study, &batch->tally);
    bool is_whole = batch->tally.battles == tuning->battles && study_goes_on(tuning->study);

    batch_close(batch);
    if (is_whole)
        return summary;
    json_decref(summary);
    return NULL;
}

/* `enough` is a win rate at which to stop, or NULL. */
static json_t *play_goal(const struct tuning *tuning, const struct goal *goal, uint64_t seed,
                         const double *enough)
{
    struct scenario scenario;
    struct batch batch;
    json_t *summary = NULL;

    if (open_goal(&scenario, tuning, goal, tuning->values)) {
        batch_open(&batch, &scenario, false);
        if (!enough || !gauge_wins(&batch, tuning->study, *enough, tuning->battles))
            batch_fill(&batch, tuning->study, seed, tuning->battles);
        summary = close_batch(tuning, &batch);
    }
    scenario_close(&scenario);
    return summary;
}

json_t *tuning_play(const struct tuning *tuning, const struct goal *goal, uint64_t seed)
{
    return play_goal(tuning, goal, seed, NULL);
}

json_t *tuning_play_unless_won(const struct tuning *tuning, const struct goal *goal, double rate)
{
    return play_goal(tuning, goal, tuning->study->seed, &rate);
}

struct estimate tuning_measure(const struct tuning *tuning, json_t *summary)
{
    return estimate_at(summary, tuning->for_turns ? "turns.mean" : "win_rate");
}

/* With few battles, no probe can tell a small gap from none. */
static double tolerance(const struct tuning *tuning, double target)
{
    double noise = 0.4 / sqrt((double)tuning->battles);

    return tuning->for_turns ? fmax(TURNS_TOLERANCE, noise) * target : fmax(RATE_TOLERANCE, noise);
}

/* Most probes are far off, which a few battles show. */
static double gap_of(const struct pull *pull, const struct goal *goal, json_t *values)
{
    const struct tuning *tuning = pull->tuning;
    double allowed = tolerance(tuning, goal->target);
    struct gauge gauge = { tuning->for_turns, goal->target - allowed, goal->target + allowed,
                           pull->lever->troop_count > 1 ? LEAST_SHARED_BATTLES : 0,
                           tuning->battles };
    struct scenario scenario;
    struct batch batch;
    double gap = 0;

    if (open_goal(&scenario, tuning, goal, values)) {
        batch_open(&batch, &scenario, false);
        gap = gauge_measure(&batch, tuning->study, gauge).value - goal->target;
        json_decref(close_batch(tuning, &batch));
    }
    scenario_close(&scenario);
    return (tuning->for_turns ? gap : -gap) / allowed;
}

/* Troops that share a lever meet halfway. */
static double mean_gap(const struct pull *pull, json_t *values)
{
    double sum = 0;

    for (size_t i = 0; i < pull->lever->troop_count; i++)
        sum += gap_of(pull, &pull->tuning->goals[pull->lever->troops[i]], values);
    return sum / (double)pull->lever->troop_count;
}

static void scale_value(const struct pull *pull, json_t *values, int32_t enemy, size_t stat,
                        double factor)
{
    const struct tuning *tuning = pull->tuning;
    char path[EDIT_PATH_SIZE];
    double original = tuning_original(tuning, tuning_path(tuning, enemy, stat, path));
    json_t *tuned = json_object_get(pull->start, path);
    double from = tuned ? json_number_value(tuned) : original;
    double value = round_to_digits(from * factor, pull->digits);
    double most =
        fmin(floor(original * tuning->max_factor), fmax(original, tuning->stats[stat].most));

    /* Rounding alone is no reason to change a value. */
    if (original < 1 || value == round_to_digits(from, pull->digits))
        return;
    value = fmax(ceil(original / tuning->max_factor), fmin(value, most));
    if (value == original)
        json_object_del(values, path);
    else
        json_object_set_new(values, path, json_integer((json_int_t)value));
}

/* `near` has two probes. One with the same values is not played again. */
static struct probe probe_at(const struct pull *pull, double scale, const struct probe *near)
{
    struct probe probe = { scale, json_copy(pull->start), 0 };

    for (size_t i = 0; i < pull->lever->enemies.count; i++) {
        EACH_BIT(stat, pull->stats)
            scale_value(pull, probe.values, pull->lever->enemies.ids[i], stat, math_exp(scale));
    }
    for (size_t i = 0; i < 2; i++) {
        if (json_equal(near[i].values, probe.values))
            return (struct probe){ scale, probe.values, near[i].gap };
    }
    probe.gap = mean_gap(pull, probe.values);
    return probe;
}

/* The first of the two is on the side where the search began, and the second past the target. */
static void take_probe(const struct pull *pull, double scale, struct probe bracket[2])
{
    struct probe probe = probe_at(pull, scale, bracket);
    struct probe *replaced = &bracket[(probe.gap > 0) != (bracket[0].gap > 0)];

    json_decref(replaced->values);
    *replaced = probe;
}

static const struct probe *nearer(const struct probe bracket[2])
{
    return &bracket[bracket[1].values && fabs(bracket[1].gap) < fabs(bracket[0].gap)];
}

static bool must_go_on(const struct pull *pull, const struct probe bracket[2])
{
    return fabs(nearer(bracket)->gap) > 1 && study_goes_on(pull->tuning->study);
}

/* Moves the values towards the target and updates `gap`, unless the target is out of reach. */
static bool search(struct pull pull, double *gap)
{
    struct tuning *tuning = pull.tuning;
    struct probe bracket[2] = { { 0, json_incref(pull.start), *gap } };
    double farthest = math_log(tuning->max_factor);
    double stride = FIRST_STRIDE;

    while (!bracket[1].values && fabs(bracket[0].scale) < farthest && must_go_on(&pull, bracket)) {
        take_probe(&pull, copysign(fmin(stride, farthest), -*gap), bracket);
        stride *= 2;
    }
    for (int i = 0; i < HALVINGS && bracket[1].values && must_go_on(&pull, bracket); i++)
        take_probe(&pull, (bracket[0].scale + bracket[1].scale) / 2, bracket);
    bool found = (bracket[1].values || fabs(bracket[0].gap) <= 1) && study_goes_on(tuning->study);

    if (found) {
        json_decref(tuning->values);
        tuning->values = json_incref(nearer(bracket)->values);
        *gap = nearer(bracket)->gap;
    }
    json_decref(bracket[0].values);
    json_decref(bracket[1].values);
    return found;
}

/* Such as the magic of an enemy that casts no spell. */
static void drop_idle_changes(const struct pull *pull, double gap)
{
    struct tuning *tuning = pull->tuning;
    char path[EDIT_PATH_SIZE];

    for (size_t i = 0; i < pull->lever->enemies.count; i++) {
        EACH_BIT(stat, tuning->allowed) {
            json_t *without = json_copy(tuning->values);

            tuning_path(tuning, pull->lever->enemies.ids[i], stat, path);
            if (json_object_del(without, path) == 0 &&
                fabs(mean_gap(pull, without)) <= fmax(1, fabs(gap)) && study_goes_on(tuning->study))
                json_object_del(tuning->values, path);
            json_decref(without);
        }
    }
}

bool tuning_pull(struct tuning *tuning, const struct lever *lever)
{
    struct pull pull = { tuning, lever, tuning->allowed, ROUND_DIGITS, json_copy(tuning->values) };
    double gap = mean_gap(&pull, pull.start);
    bool found = search(pull, &gap);

    pull.digits = FINE_DIGITS;
    EACH_BIT(stat, found ? tuning->allowed : 0) {
        json_decref(pull.start);
        pull.start = json_copy(tuning->values);
        pull.stats = 1U << stat;
        search(pull, &gap);
    }
    if (found && !tuning->study->runner->guide)
        drop_idle_changes(&pull, gap);
    json_decref(pull.start);
    return found;
}
