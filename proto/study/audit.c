/* `audit` rates every troop of a game, and flags those that a designer should look at. */
#include "core/policy/search.h"
#include "proto/policies.h"
#include "proto/study/batch.h"
#include "proto/study/staging.h"

#include <stdlib.h>

enum {
    USUAL_BATTLES = 100,
    USUAL_SLOW_BATTLES = 16,
    USUAL_BUDGET = 50,
    FIRST_ROUND = 8,
    ENDLESS_PERCENT = 10,
};

/* Who is asked. The last one only attacks. */
enum role { WEAK, STRONG, PLAIN, ROLE_COUNT };

static const char *const role_names[ROLE_COUNT] = { "weak", "strong", "plain" };

/* The battles of one role at one level. They are kept, since both targets may ask for them. */
struct trial {
    struct trial *next;
    enum role role;
    int level;
    struct scenario scenario;
    struct batch batch;
};

struct levels {
    int even, safe; /* Where 50% and 90% are won; -1 for nowhere. */
};

struct audit {
    struct study *study;
    json_t *policies[ROLE_COUNT];
    int lowest, highest; /* Both 0 in a game without levels. */
    int64_t battles;
    struct row troop;
    struct levels hints[ROLE_COUNT]; /* Where to look first for that troop. */
    struct trial *trials;            /* Of that troop, the newest first. */
};

static bool open_scenario(struct audit *audit, enum role role, int level, struct scenario *scenario)
{
    struct study *study = audit->study;
    struct node change = study_change(
        study, "troops",
        json_pack("{s:o*, s:o, s:o*, s:O}", "setup",
                  story_party(study->base.story, &study->request, audit->troop.id), "troop",
                  row_json(study->base.game, audit->troop), "level",
                  level ? json_integer(level) : NULL, "policy", audit->policies[role]));
    bool opened = scenario_open(scenario, &study->base, &change);

    json_decref(change.json);
    return opened;
}

/* NULL if the scenario does not open. */
static struct trial *trial_of(struct audit *audit, enum role role, int level)
{
    for (struct trial *trial = audit->trials; trial; trial = trial->next) {
        if (trial->level == level &&
            json_equal(audit->policies[trial->role], audit->policies[role]))
            return trial;
    }
    struct trial *trial = memory_new(1, sizeof *trial);

    if (!open_scenario(audit, role, level, &trial->scenario)) {
        scenario_close(&trial->scenario);
        free(trial);
        return NULL;
    }
    trial->role = role;
    trial->level = level;
    trial->next = audit->trials;
    batch_open(&trial->batch, &trial->scenario, false);
    return audit->trials = trial;
}

static void close_trials(struct audit *audit)
{
    while (audit->trials) {
        struct trial *trial = audit->trials;

        audit->trials = trial->next;
        sums_add_findings(audit->study->sums, &trial->batch.tally);
        batch_close(&trial->batch);
        scenario_close(&trial->scenario);
        free(trial);
    }
}

/* Plays in doubling rounds, and only until it is clear on which side of `target` the rate lies. */
static bool wins(struct audit *audit, enum role role, int level, double target)
{
    struct study *study = audit->study;
    struct trial *trial = trial_of(audit, role, level);
    struct estimate rate = { 0 };

    for (int64_t battles = FIRST_ROUND; trial && study_goes_on(study); battles *= 2) {
        batch_fill(&trial->batch, study, study->seed,
                   battles < audit->battles ? battles : audit->battles);
        rate = tally_win_rate(&trial->batch.tally);
        if (rate.low > target || rate.high < target || battles >= audit->battles)
            break;
    }
    return rate.value >= target;
}

/*
 * The lowest level from `from` up that wins so often, or -1. It assumes that a higher level never
 * does worse, and goes from `hint` in doubling strides until it has a level on either side.
 */
static int level_to_win(struct audit *audit, enum role role, int from, int hint, double target)
{
    int losing = from - 1;
    int winning = hint < 0 ? audit->highest : hint;

    winning = winning > from ? winning : from;
    for (int stride = 1; !wins(audit, role, winning, target); stride *= 2) {
        if (winning == audit->highest || !study_goes_on(audit->study))
            return -1;
        losing = winning;
        winning = audit->highest - winning > stride ? winning + stride : audit->highest;
    }
    for (int stride = 1; winning - losing > 1; stride *= 2) {
        bool is_open = losing < from && winning - stride > losing;
        int middle = is_open ? winning - stride : (losing + winning) / 2;

        if (wins(audit, role, middle, target))
            winning = middle;
        else
            losing = middle;
    }
    return winning;
}

static struct levels find_levels(struct audit *audit, enum role role)
{
    int even = level_to_win(audit, role, audit->lowest, audit->hints[role].even, 0.5);

    return (struct levels){
        even, even < 0 ? -1 : level_to_win(audit, role, even, audit->hints[role].safe, 0.9)
    };
}

static void find_hints(struct study *study)
{
    struct audit *audit = study->plan;
    struct trial *real_trials = audit->trials;

    audit->trials = NULL;
    for (enum role role = WEAK; role <= STRONG; role++) {
        audit->hints[role] = (struct levels){ 0 };
        audit->hints[role] = find_levels(audit, role);
    }
    close_trials(audit);
    audit->trials = real_trials;
}

static json_t *level_json(int level)
{
    return level > 0 ? json_integer(level) : json_null();
}

/* With all its battles played. */
static struct trial *full_trial(struct audit *audit, enum role role, int level)
{
    struct trial *trial = trial_of(audit, role, level);

    if (trial)
        batch_fill(&trial->batch, audit->study, audit->study->seed, audit->battles);
    return trial;
}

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
    json_object_set(entry, "hits_to_kill", json_object_get(details, "hits_to_kill"));
    json_object_set(entry, "hits_to_be_killed", json_object_get(details, "hits_to_be_killed"));
    json_decref(sums);
    json_decref(details);
    batch_close(&batch);
}

static void flag(const struct audit *audit, json_t *flags, const char *name,
                 const struct trial *trial, uint64_t seed)
{
    json_array_append_new(flags, json_pack("{s:s, s:o, s:O, s:I}", "flag", name, "level",
                                           level_json(trial->level), "policy",
                                           audit->policies[trial->role], "seed", (json_int_t)seed));
}

static const struct sample *sample_of(const struct trial *trial, enum fray_outcome outcome)
{
    return &trial->batch.tally.outcomes[outcome];
}

/* The earliest trial in which a battle had that outcome, or NULL. */
static const struct trial *trial_with(const struct audit *audit, enum fray_outcome outcome)
{
    const struct trial *found = NULL;

    for (const struct trial *trial = audit->trials; trial; trial = trial->next)
        found = sample_of(trial, outcome)->battles ? trial : found;
    return found;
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

/* `strong` is at the troop's own level; `plain` is NULL or where the strong policy is safe. */
static json_t *find_flags(const struct audit *audit, const struct trial *strong,
                          const struct trial *plain)
{
    const struct trial *crashed = trial_with(audit, FRAY_ERROR);
    const struct sample *timeouts = sample_of(strong, FRAY_TIMEOUT);
    json_t *flags = json_array();

    if (!trial_with(audit, FRAY_VICTORY) && !excuse_of(audit, strong))
        flag(audit, flags, "unwinnable", strong, audit->study->seed);
    if (timeouts->battles * 100 >= strong->batch.tally.battles * ENDLESS_PERCENT)
        flag(audit, flags, "endless", strong, timeouts->seed);
    if (plain && tally_win_rate(&plain->batch.tally).value >= 0.9)
        flag(audit, flags, "attack_only", plain, sample_of(plain, FRAY_VICTORY)->seed);
    if (crashed)
        flag(audit, flags, "crashes", crashed, sample_of(crashed, FRAY_ERROR)->seed);
    return flags;
}

/* A troop's own level is where the strong policy wins half, or else the highest. */
static json_t *rate_troop(struct audit *audit)
{
    const struct fray_game *game = audit->study->base.game;

    study_ask_guide(audit->study, find_hints);
    struct levels weak = find_levels(audit, WEAK);
    struct levels strong = find_levels(audit, STRONG);
    int level = strong.even < 0 ? audit->highest : strong.even;
    const struct trial *trials[ROLE_COUNT];

    for (enum role role = WEAK; role < ROLE_COUNT; role++) {
        trials[role] = full_trial(audit, role, level);
        if (!trials[role])
            return NULL;
    }
    const struct trial *plain = strong.safe < 0 ? NULL : full_trial(audit, PLAIN, strong.safe);
    json_t *entry =
        json_pack("{s:o, s:s, s:o, s:o, s:o}", "id", row_json(game, audit->troop), "name",
                  game_name(game, audit->troop), "level", level_json(level), "weak",
                  rating_json(weak, trials[WEAK]), "strong", rating_json(strong, trials[STRONG]));

    json_object_update_new(entry, json_pack("{s:s*}", "story", excuse_of(audit, trials[STRONG])));
    add_hits(audit, trials[PLAIN], entry);
    json_object_set_new(entry, "flags", find_flags(audit, trials[STRONG], plain));
    return entry;
}

/* The request keeps the policies alive. */
static void read_policies(struct audit *audit)
{
    struct study *study = audit->study;
    json_t *usual =
        json_pack("{s:s, s:{s:s, s:i}, s:s}", "weak", attack_policy.name, "strong", "name",
                  SEARCH_NAME, "budget", USUAL_BUDGET, "plain", attack_policy.name);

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
        open_scenario(audit, WEAK, audit->lowest, &scenario);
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
    if (takes_story_party(audit->study->base.story, &audit->study->request))
        json_object_set_new(scenario, "party",
                            json_pack("[s]", "the one that the story brings to each troop"));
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
        if (study_goes_on(study))
            json_array_append(troops, entry);
        json_decref(entry);
    }
    json_object_set_new(study->result, "troops", troops);
}

const struct study_kind audit_study = {
    .fields = WORDS(COMMON_FIELDS, "setup", "save", "party", "hero", "level", "opponent", "set",
                    "ban", "battles", "shard", "troops", "weak", "strong"),
    .read = read_audit,
    .run = run_audit,
    .sharded_list = "troops",
};
