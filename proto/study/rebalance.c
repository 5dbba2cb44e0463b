/*
 * `rebalance` fits many troops at once to a win rate, a length or a smooth curve by changing their
 * enemies' stats, and confirms the answer on seeds that played no part in finding it.
 */
#include "proto/lookup.h"
#include "proto/study/patch.h"
#include "proto/study/tuning.h"

#include <stdlib.h>

enum {
    USUAL_BATTLES = 3000,
    USUAL_SLOW_BATTLES = 60,
    OTHERS_BATTLES = 500,
    USUAL_MAX_FACTOR = 100,
    NEIGHBOURS = 3, /* On each side of a fight, when the curve is smoothed. */
    STAT_LIMIT = 32,
};

/* On a smooth curve, how far a fight's win rate may lie below that of the fights around it. */
#define ENCOUNTER_DIP 0.15
#define BOSS_DIP 0.3

/* How far from its target a troop may be, beyond the uncertainty of the measure. */
#define RATE_SLACK 0.02
#define TURNS_SLACK 0.04 /* A share of the target. */

struct rebalancing {
    struct fights fights;
    struct tuning tuning;
    bool smooths;
    double first_target, last_target;
    bool *is_kept;   /* By enemy. */
    bool *is_shared; /* By enemy: a troop that is not being fitted has it too. */
    struct goal *goals;
    size_t goal_count;
    json_t *entries; /* For each goal. */
};

static uint32_t read_stats(const struct node *list, const struct enemy_stat *stats, bool for_turns)
{
    const char *names[STAT_LIMIT + 1] = { NULL };
    uint32_t usual = 0;
    uint32_t chosen = 0;

    for (size_t i = 0; stats[i].name; i++) {
        names[i] = stats[i].name;
        usual |= (uint32_t)(for_turns ? stats[i].sets_length : stats[i].sets_danger) << i;
    }
    EACH_ITEM(name, list)
        chosen |= 1U << read_word(&name, names);
    return chosen ? chosen : usual;
}

static void read_target(struct rebalancing *plan, const struct node *request)
{
    struct node rate = node_member(request, "win_rate");
    struct node last = node_member(request, "ramp_to");
    struct node turns = node_member(request, "turns");

    if (rate.json && turns.json)
        node_fail(&turns, PROBLEM_INVALID, "give one target: a win rate or a number of turns");
    if (last.json && !rate.json)
        node_fail(&last, PROBLEM_INVALID, "a ramp needs the win rate that it starts from");
    plan->tuning.for_turns = turns.json;
    plan->smooths = !rate.json && !turns.json;
    plan->first_target = read_number_or(&turns, 1, 1e6, read_number_or(&rate, 0, 1, 0));
    plan->last_target = read_number_or(&last, 0, 1, plan->first_target);
}

static void require_levels(const struct study *study)
{
    const struct rebalancing *plan = study->plan;

    for (size_t i = 0; i < plan->fights.count; i++) {
        struct row row = { TABLE_TROOPS, plan->fights.list[i].troop };

        if (!fight_has_level(study, &plan->fights.list[i]))
            node_fail(MEMBER(&study->request, "level"), PROBLEM_MISSING_FIELD,
                      "the story does not tell how strong the party is when it meets troop %d "
                      "(%.60s); give a level or a save, and name the troops that it suits",
                      row.id, game_name(study->base.game, row));
    }
}

static void read_rebalance(struct study *study)
{
    struct rebalancing *plan = study->plan = arena_new(&study->arena, 1, sizeof *plan);
    const struct node *request = &study->request;
    const struct table *enemies = &study->base.game->tables[TABLE_ENEMIES];
    struct node kept = node_member(request, "keep");

    if (!fights_read(study, FIGHTS_ON_ROUTE, &plan->fights))
        return;
    read_target(plan, request);
    require_levels(study);
    plan->tuning.study = study;
    plan->tuning.stats = plan->fights.codec->enemy_stats;
    plan->tuning.allowed =
        read_stats(MEMBER(request, "stats"), plan->tuning.stats, plan->tuning.for_turns);
    plan->tuning.max_factor =
        read_number_or(MEMBER(request, "max_factor"), 1.01, 1000, USUAL_MAX_FACTOR);
    plan->is_kept = arena_new(&study->arena, (size_t)enemies->count, sizeof *plan->is_kept);
    plan->is_shared = arena_new(&study->arena, (size_t)enemies->count, sizeof *plan->is_shared);
    EACH_ITEM(name, &kept) {
        int32_t id = read_row(&name, enemies);

        if (id >= 0)
            plan->is_kept[id] = true;
    }
}

static struct id_set without(const struct id_set *set, const bool *left_out)
{
    struct id_set rest = { .count = 0 };

    for (size_t i = 0; i < set->count; i++) {
        if (!(left_out && left_out[set->ids[i]]) && !id_set_has(&rest, set->ids[i]))
            rest.ids[rest.count++] = set->ids[i];
    }
    return rest;
}

static struct goal goal_of(const struct study *study, const struct fight *fight)
{
    const struct rebalancing *plan = study->plan;
    struct id_set all;

    all.count = plan->fights.codec->enemies_of(study->base.game, fight->troop, all.ids);
    return (struct goal){ fight, without(&all, NULL), 0 };
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool may_be_lost(const struct fight *fight)
{
    return json_is_true(value_at(fight->stop, "can_lose"));
}

/* The win rate of a fight as it is. It is played in full when it is first asked for. */
static struct estimate rate_before(struct study *study, json_t *entries, size_t index)
{
    const struct rebalancing *plan = study->plan;
    struct goal goal = goal_of(study, &plan->fights.list[index]);
    json_t *entry = json_array_get(entries, index);

    if (!value_at(entry, "before") && study_goes_on(study))
        json_object_set_new(entry, "before", tuning_play(&plan->tuning, &goal, study->seed));
    return estimate_at(entry, "before.win_rate");
}

/* Of the nearest fights on each side that must be won; 0 if there is none. */
static double median_around(struct study *study, json_t *entries, size_t index)
{
    const struct fights *fights = &((const struct rebalancing *)study->plan)->fights;
    double rates[2 * NEIGHBOURS] = { 0 };
    size_t count = 0;

    for (int step = -1; step <= 1; step += 2) {
        size_t wanted = count + NEIGHBOURS;

        /* Below 0 it wraps round, and so is past the end. */
        for (size_t i = index + (size_t)step; i < fights->count && count < wanted;
             i += (size_t)step) {
            if (!may_be_lost(&fights->list[i]))
                rates[count++] = rate_before(study, entries, i).value;
        }
    }
    qsort(rates, count, sizeof *rates, compare_numbers);
    return rates[count / 2];
}

static double dip_of(const struct fight *fight)
{
    return strcmp(text_at(fight->stop, "how"), "event") == 0 ? BOSS_DIP : ENCOUNTER_DIP;
}

static bool is_left_alone(const struct study *study, const struct fight *fight)
{
    return may_be_lost(fight) && !value_at(study->request.json, "troops");
}

/* A fight that is won often enough to suit any neighbours needs no exact figure, and gets none. */
static json_t *play_before(struct study *study, const struct fight *fight)
{
    const struct rebalancing *plan = study->plan;
    struct goal goal = goal_of(study, fight);

    if (is_left_alone(study, fight))
        return NULL;
    if (plan->smooths && !study->battles)
        return tuning_play_unless_won(&plan->tuning, &goal, 1 - dip_of(fight) - RATE_SLACK);
    return tuning_play(&plan->tuning, &goal, study->seed);
}

/* NaN for a fight that is to stay as it is. */
static double target_of(struct study *study, json_t *entries, size_t index)
{
    const struct rebalancing *plan = study->plan;
    const struct fight *fight = &plan->fights.list[index];
    json_t *before = value_at(json_array_get(entries, index), "before");
    double along = index ? (double)index / (double)(plan->fights.count - 1) : 0;
    double highest = number_at(before, "win_rate.high") + RATE_SLACK;

    if (!before)
        return NAN;
    if (!plan->smooths)
        return plan->first_target + (plan->last_target - plan->first_target) * along;
    if (highest >= 1 - dip_of(fight))
        return NAN;
    double least = median_around(study, entries, index) - dip_of(fight);

    return highest < least ? round(least * 100) / 100 : NAN;
}

static void set_goals(struct study *study)
{
    struct rebalancing *plan = study->plan;
    size_t count = plan->fights.count;
    json_t *entries = json_array();

    plan->goals = arena_new(&study->arena, count, sizeof *plan->goals);
    for (size_t i = 0; i < count && study_goes_on(study); i++) {
        json_t *entry = fight_json(study, &plan->fights.list[i]);

        progress_step(&study->progress, i, 4 * count);
        json_object_set_new(entry, "before", play_before(study, &plan->fights.list[i]));
        json_array_append_new(entries, entry);
    }
    for (size_t i = 0; i < count && study_goes_on(study); i++) {
        struct goal goal = goal_of(study, &plan->fights.list[i]);

        goal.target = target_of(study, entries, i);
        if (isnan(goal.target) || !study_goes_on(study))
            continue;
        json_object_set_new(json_array_get(entries, i), "target", json_real(goal.target));
        json_array_append(plan->entries, json_array_get(entries, i));
        plan->goals[plan->goal_count++] = goal;
    }
    plan->tuning.goals = plan->goals;
    json_decref(entries);
}

static bool is_goal(const struct rebalancing *plan, int32_t troop)
{
    for (size_t i = 0; i < plan->goal_count; i++) {
        if (plan->goals[i].fight->troop == troop)
            return true;
    }
    return false;
}

/* The troops that are fought and not fitted. */
static struct fights list_others(struct study *study)
{
    const struct rebalancing *plan = study->plan;
    struct fights others = fights_list(study, FIGHTS_ALL);
    size_t kept = 0;

    for (size_t i = 0; i < others.count; i++) {
        int32_t troop = others.list[i].troop;

        if (!is_goal(plan, troop) &&
            !value_at(story_staging(study->base.story, troop), "never_fought"))
            others.list[kept++] = others.list[i];
    }
    others.count = kept;
    return others;
}

static void set_cause(const struct rebalancing *plan, const struct lever *lever, const char *cause)
{
    for (size_t i = 0; i < lever->troop_count; i++)
        json_object_set_new(json_array_get(plan->entries, lever->troops[i]), "cause",
                            json_string(cause));
}

/* Enemies that other troops have too are changed only where the rest are not enough. */
static void pull_lever(struct rebalancing *plan, const struct lever *lever)
{
    struct lever own = *lever;

    own.enemies = without(&lever->enemies, plan->is_shared);
    if ((!own.enemies.count || own.enemies.count == lever->enemies.count ||
         !tuning_pull(&plan->tuning, &own)) &&
        !tuning_pull(&plan->tuning, lever))
        set_cause(plan, lever, "out_of_reach");
    else
        set_cause(plan, lever, lever->troop_count > 1 ? "shared" : "stepped_over");
}

static void pull_levers(struct study *study, const struct fights *others)
{
    struct rebalancing *plan = study->plan;
    struct id_set *movable = arena_new(&study->arena, plan->goal_count, sizeof *movable);
    struct lever *levers = arena_new(&study->arena, plan->goal_count, sizeof *levers);

    for (size_t i = 0; i < others->count; i++) {
        struct goal other = goal_of(study, &others->list[i]);

        for (size_t j = 0; j < other.enemies.count; j++)
            plan->is_shared[other.enemies.ids[j]] = true;
    }
    for (size_t i = 0; i < plan->goal_count; i++)
        movable[i] = without(&plan->goals[i].enemies, plan->is_kept);
    size_t count = levers_plan(movable, plan->goal_count, levers, &study->arena);

    for (size_t i = 0; i < count && study_goes_on(study); i++) {
        progress_step(&study->progress, count + 2 * i, 4 * count);
        pull_lever(plan, &levers[i]);
    }
}

static void confirm(struct study *study, size_t index)
{
    const struct rebalancing *plan = study->plan;
    const struct goal *goal = &plan->goals[index];
    json_t *entry = json_array_get(plan->entries, index);
    json_t *after = tuning_play(&plan->tuning, goal, study->seed + (uint64_t)plan->tuning.battles);
    struct estimate measure = tuning_measure(&plan->tuning, after);
    double slack = plan->tuning.for_turns ? TURNS_SLACK * goal->target : RATE_SLACK;
    /* On a smooth curve the target is only the least. */
    bool reached = after && goal->target <= measure.high + slack &&
                   (plan->smooths || goal->target >= measure.low - slack);

    json_object_update_new(entry, json_pack("{s:o*, s:b}", "after", after, "reached", reached));
    if (reached || !after)
        json_object_del(entry, "cause");
    else if (!value_at(entry, "cause"))
        json_object_set_new(entry, "cause", json_string("kept"));
}

static bool is_changed(const struct tuning *tuning, const struct goal *goal)
{
    for (size_t i = 0; i < goal->enemies.count; i++) {
        EACH_BIT(stat, tuning->allowed) {
            if (json_object_get(tuning->values, tuning_path(tuning, goal->enemies.ids[i], stat,
                                                            (char[EDIT_PATH_SIZE]){ "" })))
                return true;
        }
    }
    return false;
}

/* They are played only where that is quick, and where the story says who meets them. */
static json_t *describe_others(struct study *study, const struct fights *others)
{
    const struct rebalancing *plan = study->plan;
    struct tuning after = plan->tuning;
    json_t *entries = json_array();

    after.battles = after.battles < OTHERS_BATTLES ? after.battles : OTHERS_BATTLES;
    struct tuning before = after;

    before.values = NULL;
    for (const struct fight *fight = others->list; fight < others->list + others->count; fight++) {
        struct goal goal = goal_of(study, fight);

        if (!is_changed(&after, &goal))
            continue;
        json_t *entry = fight_json(study, fight);

        if (fight_has_level(study, fight) && !study->runner->guide && study_goes_on(study)) {
            json_object_set_new(entry, "before", tuning_play(&before, &goal, study->seed));
            json_object_set_new(entry, "after", tuning_play(&after, &goal, study->seed));
        }
        json_array_append_new(entries, entry);
    }
    return entries;
}

static void add_changes(struct study *study)
{
    const struct tuning *tuning = &((const struct rebalancing *)study->plan)->tuning;
    const struct fray_game *game = study->base.game;
    json_t *patch = patch_of_request(&study->base);
    json_t *changes = json_array();
    char path[EDIT_PATH_SIZE];

    for (int32_t id = 0; id < game->tables[TABLE_ENEMIES].count; id++) {
        EACH_BIT(stat, tuning->allowed) {
            json_t *value = json_object_get(tuning->values, tuning_path(tuning, id, stat, path));

            if (value)
                json_array_append_new(
                    changes, json_pack("{s:i, s:s, s:s, s:s, s:s, s:O, s:O}", "id", id, "name",
                                       game_name(game, (struct row){ TABLE_ENEMIES, id }), "stat",
                                       tuning->stats[stat].name, "path", path, "pointer",
                                       patch_add(patch, &study->base, path, value), "before",
                                       scenario_base_value(&study->base, path), "after", value));
        }
    }
    study_add(study, json_pack("{s:o, s:o}", "changes", changes, "patch", patch));
}

static void run_rebalance(struct study *study)
{
    struct rebalancing *plan = study->plan;
    struct tuning *tuning = &plan->tuning;

    tuning->battles =
        study->battles ? study->battles : study_usual(study, USUAL_BATTLES, USUAL_SLOW_BATTLES);
    tuning->values = json_object();
    plan->entries = json_array();
    fights_describe(study, &plan->fights);
    set_goals(study);
    struct fights others = list_others(study);

    pull_levers(study, &others);
    for (size_t i = 0; i < plan->goal_count; i++) {
        progress_step(&study->progress, 3 * plan->goal_count + i, 4 * plan->goal_count);
        confirm(study, i);
    }
    study_add(study, json_pack("{s:s, s:b, s:I, s:o, s:o}", "measure",
                               tuning->for_turns ? "turns" : "win_rate", "smooth", plan->smooths,
                               "fights_in_game", (json_int_t)plan->fights.count, "troops",
                               plan->entries, "others", describe_others(study, &others)));
    add_changes(study);
    json_decref(tuning->values);
}

const struct study_kind rebalance_study = {
    .fields = WORDS(COMMON_FIELDS, FIGHTS_FIELDS, "win_rate", "ramp_to", "turns", "stats", "keep",
                    "max_factor"),
    .read = read_rebalance,
    .run = run_rebalance,
};
