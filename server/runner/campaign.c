/* `campaign` sends many parties through the same chain of fights. */
#include "core/policy/campaign.h"

#include "server/runner/kinds.h"

enum {
    USUAL_FIGHTS = 10, /* From an encounter table. */
    USUAL_STEPS = 30,
    STEP_LIMIT = 10000,
    WEIGHT_LIMIT = 1000000,
    ENCOUNTER_LIMIT = 256,
};

#define USUAL_HEAL_BELOW 0.5

enum { NOTHING, SKILLS, ITEMS, BOTH };

static const char *const means_names[] = { "nothing", "skills", "items", "both", NULL };

struct itinerary {
    struct campaign campaign;
    struct encounter encounters[ENCOUNTER_LIMIT];
    struct scenario scenarios[ENCOUNTER_LIMIT];
    struct node list; /* Of troops, or of weighted encounters. */
    struct journal journal;
    uint64_t *fired;
};

static void open_worker(void *worker, const void *whole)
{
    expedition_open(worker, &((const struct itinerary *)whole)->campaign);
}

static void play_run(void *worker, uint64_t seed, const atomic_bool *stop)
{
    expedition_run(worker, seed, stop);
}

static void close_worker(void *worker, void *whole)
{
    struct expedition *expedition = worker;
    struct itinerary *itinerary = whole;

    journal_add(&itinerary->journal, &expedition->journal);
    batch_add_fired(itinerary->fired, &expedition->match);
    expedition_close(expedition);
}

static void open_encounter(struct study *study, const struct node *entry)
{
    struct itinerary *itinerary = study->plan;
    struct campaign *campaign = &itinerary->campaign;
    bool weighted = strcmp(itinerary->list.key, "encounters") == 0;
    struct node troop = weighted ? node_member(entry, "troop") : *entry;
    int weight = 0;

    if (weighted && read_object(entry, WORDS("troop", "weight")))
        weight = read_int_or(MEMBER(entry, "weight"), 0, WEIGHT_LIMIT, 1);
    if (read_row(&troop, &study->workshop.game->tables[TABLE_TROOPS]) < 0)
        return;
    struct node change =
        study_change(study, itinerary->list.key, json_pack("{s:O}", "troop", troop.json));
    struct scenario *scenario = &itinerary->scenarios[campaign->encounter_count];

    scenario_open(scenario, &study->workshop, &change);
    itinerary->encounters[campaign->encounter_count++] =
        (struct encounter){ scenario->lineup, (uint32_t)weight };
    campaign->total_weight += (uint32_t)weight;
    if (weighted && !campaign->total_weight &&
        entry->index + 1 == json_array_size(entry->parent->json))
        node_fail(entry->parent, PROBLEM_INVALID, "no encounter has a weight above 0");
    json_decref(change.json);
}

static void open_encounters(struct study *study)
{
    struct itinerary *itinerary = study->plan;

    EACH_ITEM(entry, &itinerary->list)
        open_encounter(study, &entry);
}

static void close_encounters(struct itinerary *itinerary)
{
    while (itinerary->campaign.encounter_count)
        scenario_close(&itinerary->scenarios[--itinerary->campaign.encounter_count]);
    itinerary->campaign.total_weight = 0;
}

static struct interlude read_interlude(const struct node *request)
{
    int means = read_word_or(MEMBER(request, "heal_with"), means_names, BOTH);
    struct interlude interlude = { .use_skills = means & SKILLS, .use_items = means & ITEMS };

    interlude.steps = read_int_or(MEMBER(request, "steps"), 0, STEP_LIMIT, USUAL_STEPS);
    interlude.heal_below = read_number_or(MEMBER(request, "heal_below"), 0, 1, USUAL_HEAL_BELOW);
    return interlude;
}

static void read_campaign(struct study *study)
{
    struct itinerary *itinerary = study->plan = arena_new(&study->arena, 1, sizeof *itinerary);
    const struct ruleset *rules = study->workshop.game->rules;
    struct node troops = node_member(&study->request, "troops");
    struct node encounters = node_member(&study->request, "encounters");

    if (!rules->carry)
        node_fail(&study->request, PROBLEM_UNSUPPORTED,
                  "in the %s ruleset, nothing carries over from fight to fight", rules->name);
    itinerary->list = encounters.json ? encounters : troops;
    int count = (int)read_length(&itinerary->list, ENCOUNTER_LIMIT);

    if (!count || (troops.json && encounters.json))
        node_fail(&itinerary->list, PROBLEM_INVALID,
                  "name the troops to fight, or else a map that has encounters");
    itinerary->campaign = (struct campaign){
        .encounters = itinerary->encounters,
        .fights = (size_t)read_int_or(MEMBER(&study->request, "fights"), 1, STUDY_FIGHT_LIMIT,
                                      troops.json ? count : USUAL_FIGHTS),
    };
    itinerary->campaign.interlude = read_interlude(&study->request);
    study->battles = read_int_or(MEMBER(&study->request, "runs"), 1, STUDY_BATTLE_LIMIT, 0);
    study->workshop.carried = true;
    open_encounters(study);
    close_encounters(itinerary);
}

static json_t *share_json(int64_t sum, int64_t count)
{
    return count ? json_real((double)sum / LEDGER_SHARE / (double)count) : json_null();
}

static json_t *describe_stages(const struct itinerary *itinerary, int64_t runs)
{
    const struct campaign *campaign = &itinerary->campaign;
    json_t *stages = json_array();

    for (size_t i = 0; i < campaign->fights; i++) {
        const struct stage *stage = &itinerary->journal.stages[i];
        json_t *met = itinerary->scenarios[i % campaign->encounter_count].description;

        json_array_append_new(
            stages,
            json_pack("{s:i, s:O*, s:I, s:o, s:o, s:o, s:o, s:o, s:o}", "fight", (int)i + 1,
                      "troop", campaign->total_weight ? NULL : json_object_get(met, "troop"),
                      "reached", (json_int_t)stage->reached, "survival",
                      estimate_json(estimate_rate(stage->survived, runs)), "turns",
                      mean_json(stage->turns, stage->reached), "hp",
                      share_json(stage->hp, stage->survived), "mp",
                      share_json(stage->mp, stage->survived), "level",
                      share_json(stage->level, stage->survived), "items",
                      mean_json(stage->items, stage->survived)));
    }
    return stages;
}

static json_t *describe_supplies(const struct journal *journal, int64_t runs)
{
    const struct fray_game *game = journal->fights.game;
    json_t *supplies = json_array();

    for (size_t i = 0; i < journal->supply_count; i++) {
        const struct supply *supply = &journal->supplies[i];
        struct row row = { TABLE_ITEMS, supply->item };

        json_array_append_new(supplies, json_pack("{s:o, s:s, s:I, s:o, s:o}", "id",
                                                  row_json(game, row), "name", game_name(game, row),
                                                  "start", (json_int_t)supply->start, "left",
                                                  mean_json(supply->left, runs), "ran_out",
                                                  mean_json(supply->ran_out, runs)));
    }
    return supplies;
}

static json_t *describe_route(const struct itinerary *itinerary)
{
    const struct campaign *campaign = &itinerary->campaign;
    const struct interlude *interlude = &campaign->interlude;
    json_t *scenario = json_deep_copy(itinerary->scenarios[0].description);
    json_t *troops = json_array();

    for (size_t i = 0; i < campaign->encounter_count; i++)
        json_array_append(troops, json_object_get(itinerary->scenarios[i].description, "troop"));
    json_object_del(scenario, "troop");
    json_object_del(scenario, "enemies");
    json_object_update_new(
        scenario,
        json_pack("{s:o, s:i, s:f, s:s}", "encounters", troops, "steps", interlude->steps,
                  "heal_below", interlude->heal_below, "heal_with",
                  means_names[SKILLS * interlude->use_skills + ITEMS * interlude->use_items]));
    return scenario;
}

static void describe_journey(struct study *study, const struct itinerary *itinerary)
{
    const struct journal *journal = &itinerary->journal;
    int64_t runs = journal->stages[0].reached;
    int64_t finished = journal->stages[itinerary->campaign.fights - 1].survived;
    json_t *details = sums_of_ledger(&journal->ledger);
    json_t *fights = study_summarize(study, &journal->fights);
    json_t *rules = sums_of_lines(itinerary->encounters[0].lineup.policies[0], itinerary->fired);
    int64_t survived = 0;

    for (size_t i = 0; i < itinerary->campaign.fights; i++)
        survived += journal->stages[i].survived;
    study_add(study,
              json_pack("{s:o, s:I, s:o, s:o, s:O, s:o, s:o}", "scenario",
                        describe_route(itinerary), "runs", (json_int_t)runs, "finish_rate",
                        estimate_json(estimate_rate(finished, runs)), "fights_survived",
                        mean_json(survived, runs), "outcomes", json_object_get(fights, "outcomes"),
                        "fights", describe_stages(itinerary, runs), "supplies",
                        describe_supplies(journal, runs)));
    summarize_details(study->result, details, runs);
    if (json_object_size(rules))
        json_object_set_new(study->result, "rules", sums_list(rules));
    json_decref(rules);
    json_decref(fights);
    json_decref(details);
}

static void run_campaign(struct study *study)
{
    static const struct chore chore = { sizeof(struct expedition), open_worker, play_run,
                                        close_worker };
    struct itinerary *itinerary = study->plan;
    const struct lineup *first = &itinerary->encounters[0].lineup;

    open_encounters(study);
    if (node_ok(&study->request)) {
        itinerary->fired =
            arena_new(&study->arena, first->policies[0]->line_count, sizeof *itinerary->fired);
        journal_open(&itinerary->journal, &itinerary->campaign);
        crew_run(&study->crew, &chore, itinerary, study->seed, study_battles(study, first));
        describe_journey(study, itinerary);
        journal_close(&itinerary->journal);
    }
    close_encounters(itinerary);
}

const struct study_kind campaign_study = {
    .fields = WORDS("study", "game", "seed", "setup", "hero", "level", "policy", "set", "ban",
                    "troops", "encounters", "fights", "runs", "steps", "heal_below", "heal_with"),
    .read = read_campaign,
    .run = run_campaign,
};
