/* `campaign` sends many parties through the same chain of fights. */
#include "proto/lookup.h"
#include "proto/study/journey.h"
#include "proto/study/staging.h"

enum {
    USUAL_FIGHTS = 10, /* From an encounter table. */
    USUAL_STEPS = 30,
    STEP_LIMIT = 10000,
    WEIGHT_LIMIT = 1000000,
};

#define USUAL_HEAL_BELOW 0.5

enum { NOTHING, SKILLS, ITEMS, BOTH };

static const char *const heal_with_names[] = { "nothing", "skills", "items", "both", NULL };

struct plan {
    struct journey journey;
    struct node list; /* Of troops, or of weighted encounters. */
};

/* Neighbours in the list that have the same "regions" are one area. */
static void add_to_area(struct journey *journey, const struct node *entry, uint32_t weight)
{
    json_t *regions = MEMBER(entry, "regions")->json;
    size_t first = journey->areas[journey->area_count - !!journey->area_count].first;
    json_t *before = value_at(json_array_get(entry->parent->json, first), "regions");

    if (!weight)
        return;
    if (!journey->area_count || (regions != before && !json_equal(regions, before)))
        journey->areas[journey->area_count++] = (struct area){ entry->index, 0 };
    journey->areas[journey->area_count - 1].total_weight += weight;
}

static void open_encounter(struct study *study, const struct node *entry)
{
    struct plan *plan = study->plan;
    struct journey *journey = &plan->journey;
    bool weighted = strcmp(plan->list.key, "encounters") == 0;
    struct node troop = weighted ? node_member(entry, "troop") : *entry;
    int weight = 0;

    if (weighted && read_object(entry, WORDS("troop", "weight", "regions")))
        weight = read_int_or(MEMBER(entry, "weight"), 0, WEIGHT_LIMIT, 1);
    if (read_row(&troop, &study->base.game->tables[TABLE_TROOPS]) < 0)
        return;
    struct node change =
        study_change(study, plan->list.key, json_pack("{s:O}", "troop", troop.json));

    scenario_open(&journey->encounters[journey->encounter_count], &study->base, &change);
    journey->weights[journey->encounter_count++] = (uint32_t)weight;
    add_to_area(journey, entry, (uint32_t)weight);
    if (weighted && !journey->area_count &&
        entry->index + 1 == json_array_size(entry->parent->json))
        node_fail(entry->parent, PROBLEM_INVALID, "no encounter has a weight above 0");
    json_decref(change.json);
}

static void open_encounters(struct study *study)
{
    struct plan *plan = study->plan;

    EACH_ITEM(entry, &plan->list)
        open_encounter(study, &entry);
}

static void close_encounters(struct plan *plan)
{
    while (plan->journey.encounter_count)
        scenario_close(&plan->journey.encounters[--plan->journey.encounter_count]);
    plan->journey.area_count = 0;
}

static struct interlude read_interlude(const struct node *request)
{
    int with = read_word_or(MEMBER(request, "heal_with"), heal_with_names, BOTH);
    struct interlude interlude = { .use_skills = with & SKILLS, .use_items = with & ITEMS };

    interlude.steps = read_int_or(MEMBER(request, "steps"), 0, STEP_LIMIT, USUAL_STEPS);
    interlude.heal_below = read_number_or(MEMBER(request, "heal_below"), 0, 1, USUAL_HEAL_BELOW);
    return interlude;
}

static void read_campaign(struct study *study)
{
    struct plan *plan = study->plan = arena_new(&study->arena, 1, sizeof *plan);
    const struct ruleset *rules = study->base.game->rules;

    stage_map(study->base.story, &study->request);
    struct node troops = node_member(&study->request, "troops");
    struct node encounters = node_member(&study->request, "encounters");

    if (!rules->carry)
        node_fail(&study->request, PROBLEM_UNSUPPORTED,
                  "in the %s ruleset, nothing carries over from fight to fight", rules->name);
    plan->list = encounters.json ? encounters : troops;
    int count = (int)read_length(&plan->list, ENCOUNTER_LIMIT);

    if (!count || (troops.json && encounters.json))
        node_fail(&plan->list, PROBLEM_INVALID,
                  "name the troops to fight, or else a map that has encounters");
    plan->journey.fights =
        (size_t)read_int_or(MEMBER(&study->request, "fights"), 1, STUDY_FIGHT_LIMIT,
                            troops.json ? count : USUAL_FIGHTS);
    plan->journey.interlude = read_interlude(&study->request);
    study->battles = read_int_or(MEMBER(&study->request, "runs"), 1, STUDY_BATTLE_LIMIT, 0);
    study->base.carried = true;
    open_encounters(study);
    close_encounters(plan);
}

static json_t *share_json(int64_t sum, int64_t count)
{
    return count ? json_real((double)sum / WHOLE_SHARE / (double)count) : json_null();
}

static json_t *describe_stages(const struct journey_sums *sums, json_t *list, int64_t runs)
{
    const struct journey *journey = sums->journey;
    json_t *stages = json_array();

    for (size_t i = 0; i < journey->fights; i++) {
        const struct stage *stage = &sums->stages[i];
        json_t *met = journey->encounters[i % journey->encounter_count].description;
        json_t *area =
            journey->area_count > 1 ? json_array_get(list, journey_area(journey, i)->first) : NULL;

        json_array_append_new(
            stages,
            json_pack("{s:i, s:O*, s:O*, s:I, s:o, s:o, s:o, s:o, s:o, s:o}", "fight", (int)i + 1,
                      "troop", journey->area_count ? NULL : json_object_get(met, "troop"),
                      "regions", value_at(area, "regions"), "reached", (json_int_t)stage->reached,
                      "survival", estimate_json(estimate_rate(stage->survived, runs)), "turns",
                      mean_json(stage->turns, stage->reached), "hp",
                      share_json(stage->hp, stage->survived), "mp",
                      share_json(stage->mp, stage->survived), "level",
                      share_json(stage->level, stage->survived), "items",
                      mean_json(stage->items, stage->survived)));
    }
    return stages;
}

static json_t *describe_supplies(const struct journey_sums *sums, int64_t runs)
{
    const struct fray_game *game = sums->fights.tally.game;
    json_t *supplies = json_array();

    for (size_t i = 0; i < sums->supply_count; i++) {
        const struct supply *supply = &sums->supplies[i];
        struct row row = { TABLE_ITEMS, supply->item };

        json_array_append_new(supplies, json_pack("{s:o, s:s, s:I, s:o, s:o}", "id",
                                                  row_json(game, row), "name", game_name(game, row),
                                                  "start", (json_int_t)supply->start, "left",
                                                  mean_json(supply->left, runs), "ran_out",
                                                  mean_json(supply->ran_out, runs)));
    }
    return supplies;
}

static json_t *describe_route(const struct journey *journey)
{
    const struct interlude *interlude = &journey->interlude;
    json_t *scenario = json_deep_copy(journey->encounters[0].description);
    json_t *troops = json_array();

    for (size_t i = 0; i < journey->encounter_count; i++)
        json_array_append(troops, json_object_get(journey->encounters[i].description, "troop"));
    json_object_del(scenario, "troop");
    json_object_del(scenario, "enemies");
    json_object_del(scenario, "story");
    json_object_update_new(
        scenario,
        json_pack("{s:o, s:i, s:f, s:s}", "encounters", troops, "steps", interlude->steps,
                  "heal_below", interlude->heal_below, "heal_with",
                  heal_with_names[SKILLS * interlude->use_skills + ITEMS * interlude->use_items]));
    return scenario;
}

static void describe_journey(struct study *study, const struct journey_sums *sums)
{
    int64_t runs = sums->stages[0].reached;
    int64_t finished = sums->stages[sums->journey->fights - 1].survived;
    json_t *details = sums_of_details(&sums->fights.details);
    json_t *fights = study_summarize(study, &sums->fights.tally);
    json_t *rules = sums_of_lines(sums->fights.scenario->policies[0], sums->fights.fired);
    int64_t survived = 0;

    for (size_t i = 0; i < sums->journey->fights; i++)
        survived += sums->stages[i].survived;
    study_add(study, json_pack("{s:o, s:I, s:o, s:o, s:O, s:o, s:o}", "scenario",
                               describe_route(sums->journey), "runs", (json_int_t)runs,
                               "finish_rate", estimate_json(estimate_rate(finished, runs)),
                               "fights_survived", mean_json(survived, runs), "outcomes",
                               json_object_get(fights, "outcomes"), "fights",
                               describe_stages(sums, ((struct plan *)study->plan)->list.json, runs),
                               "supplies", describe_supplies(sums, runs)));
    summarize_details(study->result, details, runs);
    if (json_object_size(rules))
        json_object_set_new(study->result, "rules", sums_list(rules));
    json_decref(rules);
    json_decref(fights);
    json_decref(details);
}

static void run_campaign(struct study *study)
{
    struct plan *plan = study->plan;
    struct journey_sums sums;

    open_encounters(study);
    if (node_ok(&study->request)) {
        journey_play(&sums, &plan->journey, study, study_battles(study, plan->journey.encounters));
        describe_journey(study, &sums);
        journey_sums_close(&sums);
    }
    close_encounters(plan);
}

const struct study_kind campaign_study = {
    .fields = WORDS(COMMON_FIELDS, "setup", "save", "party", "map", "region", "hero", "level",
                    "policy", "set", "ban", "troops", "encounters", "fights", "runs", "steps",
                    "heal_below", "heal_with"),
    .read = read_campaign,
    .run = run_campaign,
    .slow_battles = 30,
};
