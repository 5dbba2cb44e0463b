/*
 * `diff` lists the edits since an older version of a game, and plays each fight that one of them
 * can reach in both versions, with the same party and on the same seeds.
 */
#include "core/stats/looks.h"
#include "proto/lookup.h"
#include "proto/study/changes.h"
#include "proto/study/fights.h"
#include "proto/study/pairs.h"

#include <stdlib.h>

enum { OLD, NEW, VERSIONS };

enum {
    USUAL_PAIRS = 200000, /* Of all fights together. */
    MOST_BATTLES = 5000,
    LEAST_BATTLES = 400,
    USUAL_SLOW_BATTLES = 30,
};

/* A fight ends early once its change is known to this share of itself, or to be less than so much.
 */
#define SETTLED_SHARE 0.2
#define SLIGHT_CHANGE 0.01

struct diff {
    struct fights fights;
    double threshold; /* 0 for none. */
    bool has_scripts;
    struct changes changes;
    int64_t battles;
    bool may_stop; /* Before that many. */
    json_t *troops, *unplayed;

    /* The old version is the new one with whole files put back, so any back end can play it. */
    struct problem problem;
    struct node old_request;
    struct scenario_base old;
};

static void read_diff(struct study *study)
{
    struct diff *diff = study->plan = arena_new(&study->arena, 1, sizeof *diff);
    struct node against = node_member(&study->request, "against");

    if (!against.json)
        node_fail(&against, PROBLEM_MISSING_FIELD, "name the older version to compare with");
    read_object(&against, NULL);
    read_word(MEMBER(&against, "ruleset"), WORDS(study->base.game->rules->name));
    diff->threshold = read_number_or(MEMBER(&study->request, "threshold"), 0.0001, 1, 0);
    if (node_ok(&against))
        fights_read(study, FIGHTS_ALL, &diff->fights);
}

static json_t *list_old_files(json_t *old, json_t *new)
{
    json_t *files = json_object();

    EACH_JSON_MEMBER(name, file, value_at(old, "files")) {
        if (scripts_differ(old, new) ||
            !json_equal(file, json_object_get(value_at(new, "files"), name)))
            json_object_set(files, name, file);
    }
    EACH_JSON_MEMBER(name, file, value_at(new, "files")) {
        if (!json_object_get(value_at(old, "files"), name))
            json_object_set_new(files, name, json_object());
    }
    return files;
}

static void open_old(struct study *study, json_t *old)
{
    struct diff *diff = study->plan;
    json_t *request = json_copy(study->request.json);
    json_t *set = list_old_files(old, study->base.source);

    json_object_update(set, value_at(request, "set"));
    json_object_set_new(request, "set", set);
    diff->old_request = node_root(request, NULL, &diff->problem);
    diff->old = (struct scenario_base){
        .game = study->base.game,
        .source = study->base.source,
        .story = study->base.story,
        .request = &diff->old_request,
        .scripts = scripts_differ(old, study->base.source) ? value_at(old, SCRIPTS_KEY) : NULL,
    };
}

/* A tag can lead a plugin to any row, but enemies and troops are met only where they are placed. */
static bool reaches_all(const struct diff *diff, struct row row)
{
    return row.table == TABLE_NONE ||
           (diff->has_scripts && row.table != TABLE_ENEMIES && row.table != TABLE_TROOPS);
}

/* Also counts the fight for each edit that reaches it. */
static bool is_reached(struct study *study, const struct fight *fight)
{
    struct diff *diff = study->plan;
    size_t count = json_array_size(diff->changes.list);
    bool *reached = memory_new(count, sizeof *reached);
    struct scenario scenario;
    bool any = false;

    if (fight_open(&scenario, study, fight, NULL))
        diff->fights.codec->find_reached(scenario.setup, diff->changes.rows, count, reached);
    EACH_JSON_ITEM(i, change, diff->changes.list) {
        bool reaches = reached[i] || reaches_all(diff, diff->changes.rows[i]);

        json_object_set_new(change, "fights",
                            json_integer((json_int_t)number_at(change, "fights") + reaches));
        any |= reaches;
    }
    scenario_close(&scenario);
    free(reached);
    return any;
}

static void keep_reached(struct study *study)
{
    struct diff *diff = study->plan;
    size_t kept = 0;

    for (size_t i = 0; i < diff->fights.count && json_array_size(diff->changes.list); i++) {
        if (study_goes_on(study) && is_reached(study, &diff->fights.list[i]))
            diff->fights.list[kept++] = diff->fights.list[i];
    }
    diff->fights.count = kept;
}

static bool has_moved(json_t *difference, const char *measure)
{
    return estimate_at(difference, measure).low > 0 || estimate_at(difference, measure).high < 0;
}

/* The intervals of all fights hold together. */
static double risk_of(const struct diff *diff, struct difference difference)
{
    return (diff->may_stop ? look_risk(difference.pairs, diff->battles) : USUAL_RISK) /
           (double)diff->fights.count;
}

static bool is_settled(const struct diff *diff, struct difference difference)
{
    struct estimate change = difference_in_wins(difference, risk_of(diff, difference));
    double threshold = copysign(diff->threshold, change.value);

    if (diff->threshold > 0 && threshold >= change.low && threshold <= change.high)
        return false;
    if (!difference.gained && !difference.lost)
        return change.high < SLIGHT_CHANGE;
    return estimate_margin(change) <= SETTLED_SHARE * fabs(change.value);
}

static void widen(json_t *object, const char *key, double risk)
{
    json_object_set_new(object, key,
                        estimate_json(estimate_at_risk(estimate_at(object, key), risk)));
}

/* A version's own intervals must allow for the stop too. */
static json_t *version_json(struct study *study, const struct variant_sums *sums)
{
    const struct diff *diff = study->plan;
    int64_t played = sums->tally.battles;
    json_t *summary = variant_json(study, sums);

    if (diff->may_stop) {
        json_object_set_new(
            summary, "win_rate",
            estimate_json(look_at_rate(tally_wins(&sums->tally), played, diff->battles)));
        widen(value_at(summary, "turns"), "mean", look_risk(played, diff->battles));
        widen(summary, "hp_left", look_risk(played, diff->battles));
    }
    return summary;
}

static void play_versions(struct study *study, const struct scenario *scenarios, json_t *entry)
{
    struct diff *diff = study->plan;
    struct variant_sums sums[VERSIONS] = { 0 };
    int64_t pairs = 0;

    do {
        pairs = diff->may_stop ? next_look(pairs, diff->battles) : diff->battles;
        pairs_play(study, scenarios, VERSIONS, study->seed, pairs, sums);
    } while (pairs < diff->battles && study_goes_on(study) &&
             !is_settled(diff, sums[NEW].difference));
    json_t *difference = difference_json(sums[NEW].difference, risk_of(diff, sums[NEW].difference));
    bool moved = has_moved(difference, "win_rate");
    bool exceeds = diff->threshold > 0 && moved &&
                   fabs(number_at(difference, "win_rate.value")) >= diff->threshold;

    json_object_update_new(entry, json_pack("{s:o, s:o, s:o, s:b, s:b}", "before",
                                            version_json(study, &sums[OLD]), "after",
                                            version_json(study, &sums[NEW]), "difference",
                                            difference, "moved", moved, "exceeds", exceeds));
    if (sums[NEW].difference.changed)
        json_array_append(diff->troops, entry);
    tally_close(&sums[OLD].tally);
    tally_close(&sums[NEW].tally);
}

static void compare_fight(struct study *study, struct fight *fight)
{
    struct diff *diff = study->plan;
    struct scenario scenarios[VERSIONS] = { 0 };

    fight_fit(study, fight);
    struct node change = node_root(fight_change(study, fight), NULL, &diff->problem);
    json_t *entry = fight_json(study, fight);

    diff->problem = (struct problem){ 0 };
    if (!scenario_open(&scenarios[OLD], &diff->old, &change)) {
        json_object_set_new(entry, "cause", json_string(diff->problem.detail));
        json_array_append(diff->unplayed, entry);
    } else if (fight_open(&scenarios[NEW], study, fight, NULL)) {
        play_versions(study, scenarios, entry);
    }
    scenario_close(&scenarios[OLD]);
    scenario_close(&scenarios[NEW]);
    json_decref(change.json);
    json_decref(entry);
}

/* The greatest change first. */
static int compare_troops(const void *a, const void *b)
{
    json_t *first = *(json_t *const *)a;
    json_t *second = *(json_t *const *)b;

    for (const char *const *path = WORDS("difference.win_rate.value", "difference.hp_left.value");
         *path; path++) {
        double lead = fabs(number_at(first, *path)) - fabs(number_at(second, *path));

        if (lead != 0)
            return lead > 0 ? -1 : 1;
    }
    return (int)(number_at(first, "id") - number_at(second, "id"));
}

static void compare_fights(struct study *study)
{
    struct diff *diff = study->plan;
    size_t count = diff->fights.count;
    double usual = fmin(MOST_BATTLES, fmax(LEAST_BATTLES, USUAL_PAIRS / fmax(1, (double)count)));
    bool exceeded = false;

    diff->battles =
        study->battles ? study->battles : study_usual(study, (int64_t)usual, USUAL_SLOW_BATTLES);
    diff->may_stop = !study->battles && !study->runner->guide;
    diff->troops = json_array();
    diff->unplayed = json_array();
    for (size_t i = 0; i < count && study_goes_on(study); i++) {
        progress_step(&study->progress, i, count);
        compare_fight(study, &diff->fights.list[i]);
    }
    json_sort(diff->troops, compare_troops);
    EACH_JSON_ITEM(i, troop, diff->troops)
        exceeded |= json_is_true(value_at(troop, "exceeds"));
    study_add(study, json_pack("{s:o, s:o, s:O*, s:b}", "troops", diff->troops, "unplayed",
                               diff->unplayed, "threshold",
                               value_at(study->request.json, "threshold"), "exceeded", exceeded));
}

static void compare_versions(struct study *study, struct version old)
{
    struct diff *diff = study->plan;
    size_t total = diff->fights.count;

    diff->has_scripts =
        study->backend != BACKEND_NATIVE &&
        (game_is_in_doubt(study->base.game, NULL) || game_is_in_doubt(old.game, NULL));
    changes_find(&diff->changes, old, (struct version){ study->base.game, study->base.source },
                 diff->has_scripts);
    fights_describe(study, &diff->fights);
    keep_reached(study);
    study_add(study,
              json_pack("{s:O, s:I, s:I}", "edits", diff->changes.list, "fights_in_game",
                        (json_int_t)total, "fights_reached", (json_int_t)diff->fights.count));
    open_old(study, old.source);
    compare_fights(study);
    scenario_base_close(&diff->old);
    json_decref(diff->old_request.json);
    changes_close(&diff->changes);
}

static void run_diff(struct study *study)
{
    struct node against = node_member(&study->request, "against");
    struct problem problem = { 0 };
    struct fray_game *game = source_load(against.json, &problem);

    if (game)
        compare_versions(study, (struct version){ game, against.json });
    else
        node_fail(&against, PROBLEM_BAD_GAME, "the older version does not load: %s",
                  problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    fray_game_free(game);
}

const struct study_kind diff_study = {
    .fields = WORDS(COMMON_FIELDS, FIGHTS_FIELDS, "against", "threshold"),
    .read = read_diff,
    .run = run_diff,
};
