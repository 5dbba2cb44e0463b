/*
 * `curve` follows a route through the whole game, once for a player who rushes and once for one who
 * explores. Many parties play each stop; what the typical one has left goes on to the next.
 */
#include "proto/study/curve.h"

#include "core/units.h"
#include "proto/lookup.h"
#include "proto/study/journey.h"

#include <math.h>
#include <stdlib.h>

/* A stop gets a hundredth of the battles that one fight would. */
enum { STOPS_PER_STUDY = 100, FEWEST_RUNS = 10 };
/* A slow runner plays a few, and more only if some of them fail. */
enum { SLOW_RUNS = 3, SLOW_DOUBTFUL_RUNS = 12 };
enum { GRIND_LEVEL_LIMIT = 32, GRIND_BATTLE_LIMIT = 100 };

#define SAFE 0.9
#define EVEN 0.5
#define HEAL_BELOW 0.5

const char *const curve_players[CURVE_PLAYERS] = { "rush", "explore" };

struct curve {
    struct study *study;
    const struct traveller_codec *codec;
    struct traveller *traveller;
    struct journey journey;
    json_t *stop;
    int64_t runs;
    double chances[GRIND_LEVEL_LIMIT + 1]; /* At this stop, by levels gained; NaN until played. */
};

/* What many parties made of one stop. */
struct attempt {
    struct estimate chance;
    double turns, hp_before, mp_before;
    struct toll toll;
};

static void open_journey(struct curve *curve, json_t *setup, const char *policy)
{
    struct journey *journey = &curve->journey;
    json_t *encounter = NULL;
    size_t index = 0;

    journey->area_count = 1;
    journey->areas->total_weight = 0;
    journey->fights = (size_t)number_at(curve->stop, "outing");
    journey->interlude =
        (struct interlude){ (int)number_at(curve->stop, "steps"), HEAL_BELOW, true, true };
    /* The question is whether it can be won, even where the story goes on regardless. */
    json_object_set_new(setup, "can_lose", json_false());
    json_array_foreach(value_at(curve->stop, "encounters"), index, encounter) {
        struct node change =
            study_change(curve->study, "route",
                         json_pack("{s:O, s:O, s:s*}", "troop", value_at(encounter, "troop"),
                                   "setup", setup, "policy", policy));

        scenario_open(&journey->encounters[index], &curve->study->base, &change);
        journey->areas->total_weight += journey->weights[index] =
            (uint32_t)number_at(encounter, "weight");
        journey->encounter_count = index + 1;
        json_decref(change.json);
    }
    json_decref(setup);
}

static json_t *items_used(const struct journey_sums *sums, int64_t runs)
{
    const struct fray_game *game = sums->fights.tally.game;
    json_t *items = json_array();

    for (const struct supply *supply = sums->supplies; supply < sums->supplies + sums->supply_count;
         supply++) {
        double used = (double)supply->start - (double)supply->left / (double)runs;

        if (used > 0)
            json_array_append_new(
                items, json_pack("{s:i, s:s, s:f}", "id", supply->item, "name",
                                 game_name(game, (struct row){ TABLE_ITEMS, supply->item }), "used",
                                 used));
    }
    return items;
}

static double mean_of(double sum, int64_t count)
{
    return count ? sum / (double)count : NAN;
}

static struct attempt judge(const struct journey_sums *sums)
{
    const struct tally *tally = &sums->fights.tally;
    const struct stage *last = &sums->stages[sums->journey->fights - 1];
    struct fray_battle *start = fray_battle_new(sums->journey->encounters[0].setup, 0);
    struct strength before = side_strength(start, SIDE_PARTY);
    int64_t runs = sums->stages[0].reached;
    int64_t over = tally->outcomes[FRAY_VICTORY].battles + tally->outcomes[FRAY_ESCAPE].battles;

    fray_battle_free(start);
    return (struct attempt){
        estimate_rate(last->survived, runs),
        mean_of((double)tally->turns, tally->battles),
        share_of(before.hp, before.max_hp),
        share_of(before.mp, before.max_mp),
        { mean_of((double)sums->fights.details.exp, over),
          mean_of((double)sums->fights.details.gold, over),
          mean_of((double)last->hp / WHOLE_SHARE, last->survived),
          mean_of((double)last->mp / WHOLE_SHARE, last->survived),
          runs ? items_used(sums, runs) : NULL },
    };
}

static void begin_result(struct curve *curve, const struct scenario *first)
{
    struct study *study = curve->study;
    int64_t usual = study_battles(study, first) / STOPS_PER_STUDY;

    curve->runs = study->battles
                      ? study->battles
                      : study_usual(study, usual > FEWEST_RUNS ? usual : FEWEST_RUNS, SLOW_RUNS);
    study_add(study, json_pack("{s:o, s:I}", "scenario",
                               json_pick(first->description, WORDS("policy", "set", "ban")), "runs",
                               (json_int_t)curve->runs));
}

static struct attempt play(struct curve *curve, int64_t runs)
{
    struct journey_sums sums;

    journey_play(&sums, &curve->journey, curve->study, runs);
    sums_add_findings(curve->study->sums, &sums.fights.tally);
    struct attempt result = judge(&sums);

    journey_sums_close(&sums);
    return result;
}

/* With the party as it arrives for 0 levels. The caller releases the toll's items. */
static struct attempt attempt(struct curve *curve, int levels, const char *policy)
{
    struct attempt result = { .turns = NAN, .toll = { NAN, NAN, NAN, NAN, NULL } };
    struct journey *journey = &curve->journey;
    struct study *study = curve->study;

    open_journey(curve, curve->codec->setup(curve->traveller, levels, levels > 0), policy);
    if (study_goes_on(study) && !curve->runs)
        begin_result(curve, journey->encounters);
    if (study_goes_on(study))
        result = play(curve, curve->runs);
    if (study_goes_on(study) && !study->battles && curve->runs == SLOW_RUNS && !levels && !policy &&
        result.chance.value < 1) {
        json_decref(result.toll.items);
        result = play(curve, SLOW_DOUBTFUL_RUNS);
    }
    while (journey->encounter_count)
        scenario_close(&journey->encounters[--journey->encounter_count]);
    return result;
}

static double chance_with(struct curve *curve, int levels, const char *policy)
{
    struct attempt result = attempt(curve, levels, policy);

    json_decref(result.toll.items);
    return result.chance.value;
}

static bool is_enough(struct curve *curve, int levels, double target)
{
    if (isnan(curve->chances[levels]))
        curve->chances[levels] = chance_with(curve, levels, NULL);
    return curve->chances[levels] >= target;
}

/* The fewest more levels that give that chance, assuming that levels help; or -1. */
static int levels_for(struct curve *curve, double target)
{
    int too_few = -1;
    int enough = 0;

    for (; !is_enough(curve, enough, target); enough = enough ? 2 * enough : 1) {
        if (enough == GRIND_LEVEL_LIMIT)
            return -1;
        too_few = enough;
    }
    while (enough - too_few > 1) {
        int middle = (too_few + enough) / 2;

        *(is_enough(curve, middle, target) ? &enough : &too_few) = middle;
    }
    return enough;
}

static json_t *number_json(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *cost_json(double before, double after)
{
    return number_json(after > before ? 0 : before - after);
}

static json_t *grind_json(const struct curve *curve, int levels)
{
    return levels < 0
               ? json_null()
               : json_pack("{s:i, s:o}", "levels", levels, "battles",
                           number_json(curve->codec->grind_length(curve->traveller, levels)));
}

/* Players try again after a defeat, but grind where they must win and mostly lose. */
static void get_past(struct curve *curve, struct attempt *result, json_t *record)
{
    bool may_lose = json_is_true(value_at(curve->stop, "can_lose"));
    bool must_win = !may_lose && !json_is_true(value_at(curve->stop, "optional"));
    int levels = must_win && result->chance.value < EVEN ? levels_for(curve, EVEN) : 0;

    if (levels > 0 && curve->codec->grind_length(curve->traveller, levels) <= GRIND_BATTLE_LIMIT) {
        json_object_set_new(record, "ground", grind_json(curve, levels));
        json_decref(result->toll.items);
        *result = attempt(curve, levels, NULL);
        curve->codec->grind(curve->traveller, levels);
    }
    if (may_lose && result->chance.value < EVEN)
        result->toll.exp = result->toll.gold = 0;
    curve->codec->pass(curve->traveller, &result->toll);
    json_decref(result->toll.items);
}

static void play_stop(struct curve *curve, json_t *record, bool explores)
{
    struct attempt result = attempt(curve, 0, NULL);

    for (size_t levels = 0; levels < COUNT_OF(curve->chances); levels++)
        curve->chances[levels] = levels ? NAN : result.chance.value;
    json_object_update_new(
        record, json_pack("{s:o, s:o, s:o, s:o, s:O?, s:o}", "chance", estimate_json(result.chance),
                          "turns", number_json(result.turns), "hp_cost",
                          cost_json(result.hp_before, result.toll.hp), "mp_cost",
                          cost_json(result.mp_before, result.toll.mp), "items", result.toll.items,
                          "grind", grind_json(curve, levels_for(curve, SAFE))));
    if (explores && result.chance.value >= SAFE) {
        struct attempt plain = attempt(curve, 0, attack_policy.name);

        json_object_set_new(record, "attacks_only",
                            json_pack("{s:f, s:o}", "chance", plain.chance.value, "hp_left",
                                      number_json(plain.toll.hp)));
        json_decref(plain.toll.items);
    }
    get_past(curve, &result, record);
}

static json_t *describe_stop(json_t *stop, size_t index)
{
    json_t *entry =
        json_pack("{s:I, s:o}", "stop", (json_int_t)index + 1, "name", curve_stop_name(stop));

    json_object_update_new(
        entry, json_pick(stop, WORDS("map", "place", "how", "encounters", "optional", "can_lose")));
    return entry;
}

/* Both players take each stop before the next, so that an interrupted curve has both. */
static bool take_stop(struct curve *curve, struct traveller *const *travellers, json_t *stops)
{
    json_t *entry = NULL;

    for (int player = 0; player < CURVE_PLAYERS; player++) {
        curve->traveller = travellers[player];
        curve->stop = curve->codec->next(curve->traveller);
        if (!curve->stop)
            continue;
        json_t *record = json_pick(curve->stop, WORDS("level", "gold", "party", "battles", "outing",
                                                      "rested", "spare_gold"));

        if (!entry)
            entry = describe_stop(curve->stop, json_array_size(stops));
        if (number_at(curve->stop, "battles") > 0)
            play_stop(curve, record, player == CURVE_EXPLORER);
        json_object_set_new(entry, curve_players[player], record);
        json_decref(curve->stop);
    }
    bool is_whole = entry && study_goes_on(curve->study);

    if (is_whole)
        json_array_append(stops, entry);
    json_decref(entry);
    return is_whole;
}

static size_t count_stops(const struct curve *curve, const struct node *steps)
{
    struct traveller *traveller = curve->codec->begin(curve->study->base.game, steps, false);
    size_t count = 0;

    for (json_t *stop = NULL; (stop = curve->codec->next(traveller)); json_decref(stop))
        count++;
    curve->codec->end(traveller);
    if (!count)
        problem_raise(steps->problem, PROBLEM_INVALID,
                      "no battle lies on the way from the player's starting position; if script or "
                      "a plugin starts "
                      "the game's battles, list them as steps in " ROUTE_FILE);
    return count;
}

static void follow(struct curve *curve, const struct fray_game *game, const struct node *steps)
{
    struct study *study = curve->study;
    struct traveller *travellers[CURVE_PLAYERS];
    size_t count = count_stops(curve, steps);
    json_t *stops = json_array();

    for (int player = 0; player < CURVE_PLAYERS; player++)
        travellers[player] = curve->codec->begin(game, steps, player == CURVE_EXPLORER);
    do {
        study->progress.from = study->progress.to =
            share_of((double)json_array_size(stops), (double)count);
        if (json_array_size(stops) && study_wants_partial(study))
            study_publish(study, json_pack("{s:O}", "stops", stops));
    } while (node_ok(steps) && take_stop(curve, travellers, stops));
    study_add(
        study,
        json_pack("{s:o, s:{s:o, s:o}, s:o}", "stops", stops, "end", curve_players[CURVE_RUSHER],
                  curve->codec->standing(travellers[CURVE_RUSHER]), curve_players[CURVE_EXPLORER],
                  curve->codec->standing(travellers[CURVE_EXPLORER]), "findings",
                  curve_findings(stops, curve->codec->out_of_reach(travellers[CURVE_EXPLORER]))));
    if (study_goes_on(study))
        study_add(study, json_pack("{s:o}", "saves", curve_saves(study->base.story, travellers)));
    for (int player = 0; player < CURVE_PLAYERS; player++)
        curve->codec->end(travellers[player]);
}

/* What is wrong with a route is blamed on its file, unless the request brought it. */
static void run_curve(struct study *study)
{
    struct node route = node_member(&study->request, "route");
    const struct fray_game *game = scenario_base_game(&study->base);

    if (!route.json && node_ok(&route))
        route =
            node_root(story_route(study->base.story, &study->problem), ROUTE_FILE, &study->problem);
    struct node steps = route_steps(&route);

    if (!node_ok(&route))
        return;
    follow(study->plan, game, &steps);
    study_add(study,
              json_pack("{s:b, s:O}", "drafted", route_is_draft(route.json), "route", route.json));
}

static void read_curve(struct study *study)
{
    struct curve *curve = study->plan = arena_new(&study->arena, 1, sizeof *curve);
    const struct story *story = study->base.story;

    curve->study = study;
    curve->codec = story->codec ? story->codec->travellers : NULL;
    study->battles = read_int_or(MEMBER(&study->request, "runs"), 1, STUDY_BATTLE_LIMIT, 0);
    study->base.carried = true;
    if (!story->codec)
        node_fail(&study->request, PROBLEM_UNSUPPORTED,
                  "games of the %s ruleset have no maps to follow", story->game->rules->name);
}

const struct study_kind curve_study = {
    .fields = WORDS(COMMON_FIELDS, "policy", "set", "ban", "runs", "route"),
    .read = read_curve,
    .run = run_curve,
};
