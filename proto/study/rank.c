/*
 * `rank` says what each skill, item, piece of gear, actor and stat is worth: it plays each fight
 * with and without it on the same seeds, and pools the pairs of all fights where the party can
 * have it.
 */
#include "proto/hash.h"
#include "proto/lookup.h"
#include "proto/study/batch.h"
#include "proto/study/fights.h"
#include "proto/study/pairs.h"

#include <stdio.h>

enum {
    USUAL_FIGHTS = 30,
    USUAL_SLOW_FIGHTS = 2,
    USUAL_PAIRS = 6000, /* Of something that the party always has. */
    LEAST_BATTLES = 200,
    USUAL_SLOW_BATTLES = 16,
    MEASURES = 3,
    KEY_SIZE = 64,
};

/* Something carries the game if this share of the wins is lost without it. */
#define CARRIED_WINS 0.5

struct asset {
    char key[KEY_SIZE];
    json_t *first;          /* As the codec listed it at its first fight. */
    struct difference gain; /* From having it. */
    int64_t fights, uses, wins_with, beaten_in;
    double points;
    UT_hash_handle hh;
};

struct ranking {
    struct fights fights;
    int wanted; /* How many of them to play; 0 for the usual number. */
    int64_t battles;
    struct asset *assets;
};

/* One fight, and the assets that wait to be played against its baseline, which comes first. */
struct round {
    struct study *study;
    const struct fight *fight;
    uint64_t seed;
    struct scenario scenarios[PAIRED_LIMIT];
    struct asset *assets[PAIRED_LIMIT];
    size_t count;
};

static void read_rank(struct study *study)
{
    struct ranking *ranking = study->plan = arena_new(&study->arena, 1, sizeof *ranking);

    ranking->wanted = read_int_or(MEMBER(&study->request, "fights"), 1, STUDY_FIGHT_LIMIT, 0);
    fights_read(study, FIGHTS_ON_ROUTE, &ranking->fights);
}

static bool has(json_t *listed)
{
    return json_is_true(value_at(listed, "has"));
}

static struct asset *find_asset(const struct ranking *ranking, json_t *listed, bool had,
                                char key[KEY_SIZE])
{
    struct asset *asset = NULL;

    snprintf(key, KEY_SIZE, "%s %.0f %d", text_at(listed, "table"), number_at(listed, "id"), had);
    HASH_FIND_STR(ranking->assets, key, asset);
    return asset;
}

static struct asset *note_asset(struct study *study, json_t *listed)
{
    struct ranking *ranking = study->plan;
    struct asset fresh = { .first = listed };
    struct asset *asset = find_asset(ranking, listed, has(listed), fresh.key);

    if (!asset) {
        asset = arena_copy(&study->arena, &fresh, sizeof fresh);
        json_incref(listed);
        HASH_ADD_STR(ranking->assets, key, asset);
    }
    asset->fights++;
    asset->beaten_in += value_at(listed, "beaten_by") != NULL;
    asset->points += number_at(listed, "points");
    return asset;
}

static void play_round(struct round *round)
{
    const struct ranking *ranking = round->study->plan;
    struct variant_sums sums[PAIRED_LIMIT] = { 0 };

    pairs_play(round->study, round->scenarios, round->count, round->seed, ranking->battles, sums);
    for (size_t i = 1; i < round->count; i++) {
        struct asset *asset = round->assets[i];
        bool had = has(asset->first);

        difference_add(&asset->gain,
                       had ? difference_reversed(sums[i].difference) : sums[i].difference);
        asset->wins_with += tally_wins(&sums[had ? 0 : i].tally);
        json_decref(study_summarize(round->study, &sums[i].tally));
        tally_close(&sums[i].tally);
        scenario_close(&round->scenarios[i]);
    }
    tally_close(&sums[0].tally);
    round->count = 1;
}

static void enter_round(struct round *round, struct asset *asset, json_t *listed)
{
    json_t *change = json_pick(listed, WORDS("set", "ban"));
    struct scenario *scenario = &round->scenarios[round->count];

    if (fight_open(scenario, round->study, round->fight, change))
        round->assets[round->count++] = asset;
    else
        scenario_close(scenario);
    json_decref(change);
    if (round->count == PAIRED_LIMIT)
        play_round(round);
}

/* How often the baseline's party used a skill or an item. */
static int64_t uses_of(const struct batch *baseline, json_t *listed)
{
    const struct fray_game *game = baseline->scenario->game;
    bool is_item = strcmp(text_at(listed, "table"), game->tables[TABLE_ITEMS].label) == 0;
    struct row row = { is_item ? TABLE_ITEMS : TABLE_SKILLS, (int32_t)number_at(listed, "id") };

    return details_row(&baseline->details, row, SIDE_PARTY)[DETAIL_USES];
}

/* To ban what was never used would play the same battles again. */
static void weigh(struct round *round, const struct batch *baseline, json_t *listed)
{
    struct asset *asset = note_asset(round->study, listed);
    int64_t uses = value_at(listed, "ban") ? uses_of(baseline, listed) : 1;

    asset->uses += uses;
    if (uses) {
        enter_round(round, asset, listed);
        return;
    }
    asset->gain.pairs += baseline->tally.battles;
    asset->wins_with += tally_wins(&baseline->tally);
}

static bool is_troop(const struct study *study, json_t *name, int32_t troop)
{
    struct node node = node_root(name, NULL, &(struct problem){ 0 });

    return name && read_row(&node, &study->base.game->tables[TABLE_TROOPS]) == troop;
}

static bool meets(const struct study *study, json_t *step, int32_t troop)
{
    EACH_JSON_ITEM(i, encounter, value_at(step, "walk")) {
        if (is_troop(study, value_at(encounter, "troop"), troop))
            return true;
    }
    return is_troop(study, value_at(step, "fight"), troop);
}

/* A new list of the shops that the route passes before the fight. */
static json_t *shops_before(const struct study *study, const struct fight *fight)
{
    struct problem problem = { 0 };
    json_t *shops = json_array();

    if (!fight->stop)
        return shops;
    struct node route = node_root(story_route(study->base.story, &problem), NULL, &problem);

    EACH_JSON_ITEM(i, step, route_steps(&route).json) {
        if (meets(study, step, fight->troop))
            break;
        json_array_append(shops, value_at(step, "shop"));
    }
    return shops;
}

static void weigh_all(struct round *round, const struct batch *baseline)
{
    const struct ranking *ranking = round->study->plan;
    const struct scenario *scenario = baseline->scenario;
    json_t *shops = shops_before(round->study, round->fight);
    json_t *assets =
        ranking->fights.codec->list_assets(scenario->setup, scenario->setup_json, shops);

    EACH_JSON_ITEM(i, listed, assets) {
        if (study_goes_on(round->study))
            weigh(round, baseline, listed);
    }
    if (round->count > 1)
        play_round(round);
    json_decref(assets);
    json_decref(shops);
}

/* Returns the fight's entry in the result. */
static json_t *play_fight(struct study *study, struct fight *fight, uint64_t seed)
{
    const struct ranking *ranking = study->plan;
    struct round round = { study, fight, seed, .count = 1 };
    struct batch baseline;

    fight_fit(study, fight);
    json_t *entry = fight_json(study, fight);

    if (fight_open(round.scenarios, study, fight, NULL)) {
        batch_open(&baseline, round.scenarios, true);
        batch_fill(&baseline, study, seed, ranking->battles);
        json_object_update_new(entry, study_summarize(study, &baseline.tally));
        weigh_all(&round, &baseline);
        batch_close(&baseline);
    }
    scenario_close(round.scenarios);
    return entry;
}

static bool is_clear(json_t *entry, const char *measure)
{
    struct estimate change = estimate_at(value_at(entry, "worth"), measure);

    return change.low > 0 || change.high < 0;
}

static const char *verdict_of(const struct asset *asset, json_t *entry)
{
    bool helps = number_at(entry, "worth.win_rate.low") > 0;
    double wins_owed = (double)(asset->gain.gained - asset->gain.lost);

    if (has(asset->first) && helps && wins_owed >= CARRIED_WINS * (double)asset->wins_with)
        return "carries";
    if (asset->beaten_in == asset->fights && !(has(asset->first) && helps))
        return "dominated";
    return asset->uses ? NULL : "never_used";
}

static json_t *describe_asset(const struct asset *asset, double risk)
{
    json_t *entry = json_pick(asset->first, WORDS("table", "id", "name", "has", "cost"));

    json_object_update_new(entry, json_pack("{s:I, s:I, s:o}", "fights", (json_int_t)asset->fights,
                                            "pairs", (json_int_t)asset->gain.pairs, "worth",
                                            difference_json(asset->gain, risk)));
    const char *verdict = verdict_of(asset, entry);
    double points = asset->points / (double)asset->fights;

    json_object_update_new(entry,
                           json_pack("{s:b, s:s*}", "clear",
                                     is_clear(entry, "win_rate") || is_clear(entry, "hp_left") ||
                                         is_clear(entry, "turns"),
                                     "verdict", verdict));
    if (verdict && strcmp(verdict, "dominated") == 0)
        json_object_set(entry, "beaten_by", value_at(asset->first, "beaten_by"));
    if (points > 0)
        json_object_update_new(
            entry, json_pack("{s:f, s:{s:f, s:f, s:f}}", "points", points, "per_point", "win_rate",
                             number_at(entry, "worth.win_rate.value") / points, "turns",
                             number_at(entry, "worth.turns.value") / points, "hp_left",
                             number_at(entry, "worth.hp_left.value") / points));
    return entry;
}

/* What may be luck counts as nothing. Fewer turns are better. */
static int compare_worth(const void *a, const void *b)
{
    json_t *first = *(json_t *const *)a;
    json_t *second = *(json_t *const *)b;

    if (json_is_true(value_at(first, "clear")) != json_is_true(value_at(second, "clear")))
        return json_is_true(value_at(first, "clear")) ? -1 : 1;
    for (const char *const *measure = WORDS("win_rate", "hp_left", "turns"); *measure; measure++) {
        double lead =
            is_clear(first, *measure) * estimate_at(value_at(first, "worth"), *measure).value -
            is_clear(second, *measure) * estimate_at(value_at(second, "worth"), *measure).value;

        if (lead != 0)
            return (lead > 0) == (strcmp(*measure, "turns") == 0) ? 1 : -1;
    }
    int order = strcmp(text_at(first, "table"), text_at(second, "table"));

    return order ? order : (int)(number_at(first, "id") - number_at(second, "id"));
}

/* Once the party has had something, what it would have added earlier is a lesser question. */
static bool is_listed(const struct ranking *ranking, const struct asset *asset)
{
    return asset->gain.pairs &&
           (has(asset->first) || !find_asset(ranking, asset->first, true, (char[KEY_SIZE]){ "" }));
}

static json_t *describe_assets(const struct ranking *ranking)
{
    json_t *entries = json_array();
    size_t count = 0;

    for (const struct asset *asset = ranking->assets; asset; asset = asset->hh.next)
        count += is_listed(ranking, asset);
    for (const struct asset *asset = ranking->assets; asset; asset = asset->hh.next) {
        if (is_listed(ranking, asset))
            json_array_append_new(entries,
                                  describe_asset(asset, USUAL_RISK / (double)(MEASURES * count)));
    }
    json_sort(entries, compare_worth);
    return entries;
}

static size_t count_fights(const struct study *study)
{
    const struct ranking *ranking = study->plan;
    size_t wanted = (size_t)ranking->wanted;

    if (!wanted && !value_at(study->request.json, "troops"))
        wanted = (size_t)study_usual(study, USUAL_FIGHTS, USUAL_SLOW_FIGHTS);
    return wanted && wanted < ranking->fights.count ? wanted : ranking->fights.count;
}

static void run_rank(struct study *study)
{
    struct ranking *ranking = study->plan;
    size_t total = ranking->fights.count;
    size_t count = count_fights(study);
    int64_t usual = (int64_t)fmax(LEAST_BATTLES, USUAL_PAIRS / (double)count);
    json_t *played = json_array();

    ranking->battles =
        study->battles ? study->battles : study_usual(study, usual, USUAL_SLOW_BATTLES);
    fights_describe(study, &ranking->fights);
    /* The fights are spread evenly and end with the last. Each has seeds of its own. */
    for (size_t i = 0; i < count && study_goes_on(study); i++) {
        progress_step(&study->progress, i, count);
        json_array_append_new(played,
                              play_fight(study, &ranking->fights.list[(i + 1) * total / count - 1],
                                         study->seed + i * (uint64_t)ranking->battles));
    }
    study_add(study, json_pack("{s:o, s:I, s:o}", "ranking", describe_assets(ranking),
                               "fights_in_game", (json_int_t)total, "fights", played));
    for (const struct asset *asset = ranking->assets; asset; asset = asset->hh.next)
        json_decref(asset->first);
    HASH_CLEAR(hh, ranking->assets);
}

const struct study_kind rank_study = {
    .fields = WORDS(COMMON_FIELDS, FIGHTS_FIELDS, "fights"),
    .read = read_rank,
    .run = run_rank,
};
