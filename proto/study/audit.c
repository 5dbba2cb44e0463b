/* `audit` rates every troop of a game, and flags those that a designer should look at. */
#include "core/policy/search.h"
#include "core/units.h"
#include "proto/lookup.h"
#include "proto/policies.h"
#include "proto/study/staging.h"
#include "proto/study/trials.h"
#include "proto/study/verdict.h"

#include <math.h>

enum {
    USUAL_BATTLES = 100,
    USUAL_SLOW_BATTLES = 16,
    USUAL_BUDGET = 50,
};

/* Where the flags begin. */
enum { LUCKY_LEVELS = 15, SLOG_TURNS = 25, LONG_TURNS = 6, HARMLESS_TURNS = 3 };
#define ENDLESS_SHARE 0.1
#define SAFE_RATE 0.9

static const char *const role_names[ROLE_COUNT] = { "weak", "strong", "plain", "usual" };

static json_t *rating_json(struct levels levels, const struct trial *trial)
{
    return json_pack("{s:o, s:o, s:o}", "level_50", level_json(levels.even), "level_90",
                     level_json(levels.safe), "win_rate",
                     estimate_json(tally_win_rate(&trial->batch.tally)));
}

static void add_hits(struct audit *audit, const struct trial *plain, json_t *entry)
{
    json_t *details = json_object();
    struct batch batch;

    batch_open(&batch, &plain->scenario, true);
    batch_fill(&batch, audit->study, audit->study->seed, audit->battles);
    json_t *sums = sums_of_details(&batch.details);

    summarize_details(details, sums, batch.tally.battles);
    json_object_update_new(entry, json_pick(details, WORDS("hits_to_kill", "hits_to_be_killed")));
    json_decref(sums);
    json_decref(details);
    batch_close(&batch);
}

/* Why the story does not need the troop to be beaten, or NULL. */
static const char *excuse_of(const struct audit *audit, const struct trial *trial)
{
    json_t *story = json_object_get(trial->scenario.description, "story");

    if (json_object_get(story, "never_fought"))
        return "never_fought";
    if (json_is_true(json_object_get(story, "aborts")) && trial_with(audit, FRAY_ESCAPE))
        return "aborts";
    return trial->scenario.can_lose ? "may_lose" : NULL;
}

/* Takes over `facts`, which may be NULL: the figures for the flag's sentence. */
static void flag(const struct audit *audit, json_t *entry, const char *name,
                 const struct trial *trial, enum fray_outcome shown, json_t *facts)
{
    const struct sample *sample = trial_sample(trial, shown);
    json_t *flag =
        json_pack("{s:s, s:o, s:O, s:I}", "flag", name, "level", level_json(trial->level), "policy",
                  audit->policies[trial->role], "seed",
                  (json_int_t)(sample->battles ? sample->seed : audit->study->seed));

    json_object_update_new(flag, facts);
    json_array_append_new(value_at(entry, "flags"), flag);
}

static double share_with(const struct trial *trial, enum fray_outcome outcome)
{
    return share_of((double)trial_sample(trial, outcome)->battles,
                    (double)trial->batch.tally.battles);
}

/* A new reference. */
static json_t *summary_of(const struct trial *trial)
{
    json_t *sums = sums_of_tally(&trial->batch.tally);
    json_t *summary = json_object();

    summarize_battles(summary, sums);
    json_object_set_new(summary, "errors", sums_list(json_object_get(sums, "errors")));
    json_decref(sums);
    return summary;
}

/* `strong` is at the troop's own level. */
static void flag_faults(struct audit *audit, json_t *entry, const struct trial *strong)
{
    const struct trial *crashed = trial_with(audit, FRAY_ERROR);

    if (crashed) {
        json_t *summary = summary_of(crashed);

        flag(audit, entry, "crashes", crashed, FRAY_ERROR,
             json_pack("{s:s}", "cause", text_at(summary, "errors.0.cause")));
        json_decref(summary);
    }
    if (!trial_with(audit, FRAY_VICTORY) && !value_at(entry, "story"))
        flag(audit, entry, "unwinnable", strong, FRAY_DEFEAT, NULL);
    if (share_with(strong, FRAY_TIMEOUT) >= ENDLESS_SHARE)
        flag(audit, entry, "endless", strong, FRAY_TIMEOUT,
             json_pack("{s:f}", "share", share_with(strong, FRAY_TIMEOUT)));
}

/* A fight that is mostly won, and soon, is neither too hard nor dull. */
static bool is_clearly_brisk(struct audit *audit, struct trial *trial)
{
    struct gauge length = { true, LONG_TURNS, INFINITY, .most = audit->battles };

    return gauge_wins(&trial->batch, audit->study, 0.5, audit->battles) &&
           gauge_measure(&trial->batch, audit->study, length).high < LONG_TURNS;
}

/* The level at which the party meets the troop: the request's, or the story's. NULL if unknown. */
static const struct trial *expected_trial(struct audit *audit, json_t *entry)
{
    struct study *study = audit->study;

    if (audit->lowest == audit->highest)
        return full_trial(audit, STRONG, audit->lowest);
    if (!takes_story_party(study->base.story, &study->request) ||
        !story_setup_for(study->base.story, audit->troop.id))
        return NULL;
    struct trial *trial = trial_of(audit, STRONG, 0);

    if (trial && (study->battles || !is_clearly_brisk(audit, trial)))
        full_trial(audit, STRONG, 0);
    struct fray_battle *start = trial ? fray_battle_new(trial->scenario.setup, 0) : NULL;

    if (start) {
        struct strength party = side_strength(start, SIDE_PARTY);

        json_object_set_new(entry, "expected_level",
                            json_integer(llround(party.levels / fmax(party.count, 1))));
    }
    fray_battle_free(start);
    return trial;
}

static void flag_difficulty(struct audit *audit, json_t *entry, struct levels levels,
                            const struct trial *strong)
{
    const struct trial *expected = expected_trial(audit, entry);
    int spread = levels.safe < 0 ? INT32_MAX : levels.safe - levels.even;

    if (value_at(entry, "story") || !trial_with(audit, FRAY_VICTORY))
        return;
    if (expected && share_with(expected, FRAY_DEFEAT) > 0.5)
        flag(audit, entry, "too_hard", expected, FRAY_DEFEAT,
             json_pack("{s:o}", "win_rate", estimate_json(tally_win_rate(&expected->batch.tally))));
    else if (levels.even < 0 && share_with(strong, FRAY_DEFEAT) > 0.5)
        flag(audit, entry, "too_hard", strong, FRAY_DEFEAT,
             json_pack("{s:o}", "win_rate", estimate_json(tally_win_rate(&strong->batch.tally))));
    if (levels.even > 0 && audit->highest - levels.even >= LUCKY_LEVELS && spread >= LUCKY_LEVELS &&
        spread >= levels.even && share_with(strong, FRAY_DEFEAT) > 0.1)
        flag(audit, entry, "luck", strong, FRAY_DEFEAT, NULL);
}

static double mean_turns(const struct trial *trial)
{
    json_t *summary = summary_of(trial);
    double turns = number_at(summary, "turns.mean.value");

    json_decref(summary);
    return turns;
}

/*
 * These are judged where the party meets the troop, and only if that is known: any fight is long
 * for a party that is barely up to it, and any is won by plain attacks some levels later.
 */
static void flag_dullness(struct audit *audit, json_t *entry)
{
    const struct trial *strong = expected_trial(audit, entry);
    const struct trial *plain = strong ? full_trial(audit, PLAIN, strong->level) : NULL;

    if (!plain || share_with(strong, FRAY_VICTORY) < SAFE_RATE)
        return;
    if (mean_turns(strong) >= SLOG_TURNS)
        flag(audit, entry, "slog", strong, FRAY_VICTORY,
             json_pack("{s:f}", "turns", mean_turns(strong)));
    if (share_with(plain, FRAY_VICTORY) >= SAFE_RATE && mean_turns(strong) >= LONG_TURNS)
        flag(audit, entry, "attack_only", plain, FRAY_VICTORY,
             json_pack("{s:f}", "turns", mean_turns(plain)));
}

static void find_flags(struct audit *audit, json_t *entry, struct levels levels,
                       const struct trial *strong, const struct trial *plain)
{
    json_object_set_new(entry, "flags", json_array());
    flag_difficulty(audit, entry, levels, strong);
    flag_dullness(audit, entry);
    flag_faults(audit, entry, strong);
    /* Enemies that fall before they can act are only weak. */
    if (!value_at(entry, "hits_to_be_killed") && mean_turns(plain) >= HARMLESS_TURNS &&
        !trial_with(audit, FRAY_DEFEAT) && !value_at(entry, "story"))
        flag(audit, entry, "harmless", plain, FRAY_VICTORY, NULL);
}

/* What a sim or a replay needs, beside the audit's own party, to play that trial again. */
static json_t *request_for(const struct audit *audit, const struct trial *trial)
{
    const struct study *study = audit->study;
    bool is_storys = takes_story_party(study->base.story, &study->request) &&
                     story_setup_for(study->base.story, audit->troop.id);

    return json_pack(
        "{s:o, s:o*, s:O, s:I, s:s*}", "troop", row_json(study->base.game, audit->troop), "level",
        trial->level ? json_integer(trial->level) : NULL, "policy", audit->policies[trial->role],
        "seed", (json_int_t)study->seed, "party", is_storys ? "story" : NULL);
}

/* A troop's own level is where the strong policy wins half, or else the highest. */
static json_t *rate_troop(struct audit *audit)
{
    const struct fray_game *game = audit->study->base.game;

    /* Where nothing is quicker than the back end, the usual player is at least quicker than search.
     */
    if (!study_ask_guide(audit->study, find_level_hints))
        audit->hints[STRONG] = find_levels(audit, USUAL);
    struct levels weak = find_levels(audit, WEAK);
    struct levels strong = find_levels(audit, STRONG);
    int level = strong.even < 0 ? audit->highest : strong.even;
    const struct trial *trials[ROLE_COUNT];

    for (enum role role = WEAK; role <= PLAIN; role++) {
        trials[role] = full_trial(audit, role, level);
        if (!trials[role])
            return NULL;
    }
    json_t *entry = json_pack(
        "{s:o, s:s, s:o, s:o, s:o, s:s*, s:o}", "id", row_json(game, audit->troop), "name",
        game_name(game, audit->troop), "level", level_json(level), "weak",
        rating_json(weak, trials[WEAK]), "strong", rating_json(strong, trials[STRONG]), "story",
        excuse_of(audit, trials[STRONG]), "request", request_for(audit, trials[STRONG]));

    add_hits(audit, trials[PLAIN], entry);
    find_flags(audit, entry, strong, trials[STRONG], trials[PLAIN]);
    return entry;
}

/* The request keeps the policies alive. */
static void read_policies(struct audit *audit)
{
    struct study *study = audit->study;
    json_t *usual =
        json_pack("{s:s, s:{s:s, s:i}, s:s, s:s}", "weak", attack_policy.name, "strong", "name",
                  SEARCH_NAME, "budget", USUAL_BUDGET, "plain", attack_policy.name, "usual",
                  usual_policy(study->base.game->rules)->name);

    for (enum role role = WEAK; role < ROLE_COUNT; role++) {
        const char *name = role_names[role];

        if (!node_member(&study->request, name).json)
            json_object_set(study->request.json, name, json_object_get(usual, name));
        read_policy(study->base.game, MEMBER(&study->request, name), &study->arena);
        audit->policies[role] = json_object_get(study->request.json, name);
    }
    json_decref(usual);
}

/* The troop at a place in the request's list or, without a list, in the game; -1 past the end. */
static int32_t troop_at(const struct study *study, size_t place)
{
    const struct table *table = &study->base.game->tables[TABLE_TROOPS];
    struct node listed = node_member(&study->request, "troops");

    if (listed.json)
        return place < json_array_size(listed.json) ? read_row(ITEM(&listed, place), table) : -1;
    for (int32_t id = 0; id < table->count; id++) {
        if (table->names[id] && place-- == 0)
            return id;
    }
    return -1;
}

static size_t count_troops(const struct study *study)
{
    size_t count = 0;

    while (troop_at(study, count) >= 0)
        count++;
    return count;
}

static void read_audit(struct study *study)
{
    struct audit *audit = study->plan = arena_new(&study->arena, 1, sizeof *audit);
    int top = study->base.game->max_level;
    struct node level = node_member(&study->request, "level");

    audit->study = study;
    audit->lowest = top ? read_int_or(&level, 1, top, 1) : 0;
    audit->highest = level.json ? audit->lowest : top;
    read_length(MEMBER(&study->request, "troops"), STUDY_CELL_LIMIT);
    read_policies(audit);
    if (!count_troops(study))
        node_fail(MEMBER(&study->request, "troops"), PROBLEM_INVALID, "there is no troop to audit");
    if (node_ok(&level)) {
        struct scenario scenario;

        audit->troop = (struct row){ TABLE_TROOPS, troop_at(study, 0) };
        open_trial_scenario(audit, WEAK, audit->lowest, &scenario);
        scenario_close(&scenario);
    }
}

static json_t *describe_audit(struct audit *audit)
{
    const struct trial *trial = trial_of(audit, WEAK, audit->lowest);
    json_t *scenario = trial ? json_deep_copy(trial->scenario.description) : json_object();

    for (const char *const *key = WORDS("troop", "enemies", "policy", "level", "story"); *key;
         key++)
        json_object_del(scenario, *key);
    if (takes_story_party(audit->study->base.story, &audit->study->request)) {
        json_object_del(scenario, "members");
        json_object_del(scenario, "bag");
        json_object_set_new(scenario, "party",
                            json_pack("[s]", "the one that the story brings to each troop"));
    }
    for (size_t i = 0;
         audit->lowest < audit->highest && i < json_array_size(value_at(scenario, "members")); i++)
        json_object_del(json_array_get(value_at(scenario, "members"), i), "level");
    close_trials(audit);
    return json_pack("{s:o, s:O, s:O, s:[o, o]}", "scenario", scenario, "weak",
                     audit->policies[WEAK], "strong", audit->policies[STRONG], "levels",
                     level_json(audit->lowest), level_json(audit->highest));
}

/* Editors leave blank troops in the table. They are listed, but not played. */
static json_t *audit_troop(struct audit *audit)
{
    const struct fray_game *game = audit->study->base.game;
    const struct trial *first = trial_of(audit, WEAK, audit->lowest);

    if (!first || json_array_size(json_object_get(first->scenario.description, "enemies")))
        return rate_troop(audit);
    return json_pack("{s:o, s:s, s:b, s:[]}", "id", row_json(game, audit->troop), "name",
                     game_name(game, audit->troop), "empty", true, "flags");
}

static void run_audit(struct study *study)
{
    struct audit *audit = study->plan;
    size_t count = count_troops(study);
    json_t *troops = json_array();

    audit->battles =
        study->battles ? study->battles : study_usual(study, USUAL_BATTLES, USUAL_SLOW_BATTLES);
    study_add(study, describe_audit(audit));
    for (size_t place = (size_t)study->shard; place < count && study_goes_on(study);
         place += (size_t)study->shards) {
        study->progress.from = study->progress.to = (double)place / (double)count;
        audit->troop.id = troop_at(study, place);
        json_t *entry = audit_troop(audit);

        close_trials(audit);
        if (study_goes_on(study)) {
            judge_troop(entry);
            json_array_append(troops, entry);
        }
        if (study_wants_partial(study))
            study_publish(study, json_pack("{s:O}", "troops", troops));
        json_decref(entry);
    }
    json_object_set_new(study->result, "troops", troops);
    rank_troops(study->result);
}

const struct study_kind audit_study = {
    .fields = WORDS(COMMON_FIELDS, "setup", "save", "party", "hero", "level", "opponent", "set",
                    "ban", "battles", "shard", "troops", "weak", "strong"),
    .read = read_audit,
    .run = run_audit,
    .sharded_list = "troops",
};
