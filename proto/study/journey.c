#include "proto/study/journey.h"

#include "core/units.h"

#include <stdlib.h>

/* Streams of a run's seed, clear of those that bots take. */
enum { ROUTE_STREAM = 16, FIRST_FIGHT_STREAM };

struct part {
    struct journey_sums sums;
    struct match *const *matches;
    struct stage *stages; /* Of the run in play, which counts only once it is over. */
};

static void list_supplies(struct journey_sums *sums, const struct fray_battle *start)
{
    const struct fray_game *game = start->game;
    int32_t items = game->rules->stock ? game->tables[TABLE_ITEMS].count : 0;

    sums->supplies = memory_new((size_t)items, sizeof *sums->supplies);
    for (int32_t item = 0; item < items; item++) {
        if (!game_name(game, (struct row){ TABLE_ITEMS, item }))
            continue;
        int64_t held = count_of_amount(game->rules->stock(start, item));

        if (held)
            sums->supplies[sums->supply_count++] = (struct supply){ item, held, 0, 0 };
    }
}

static void open_sums(struct journey_sums *sums, const struct journey *journey)
{
    struct fray_battle *start = fray_battle_new(journey->encounters[0].setup, 0);

    *sums = (struct journey_sums){ .journey = journey };
    sums->stages = memory_new(journey->fights, sizeof *sums->stages);
    batch_open(&sums->fights, journey->encounters, true);
    list_supplies(sums, start);
    fray_battle_free(start);
}

void journey_sums_close(struct journey_sums *sums)
{
    batch_close(&sums->fights);
    free(sums->stages);
    free(sums->supplies);
}

static void stages_add(struct stage *sum, const struct stage *more, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sum[i].reached += more[i].reached;
        sum[i].turns += more[i].turns;
        sum[i].survived += more[i].survived;
        sum[i].hp += more[i].hp;
        sum[i].mp += more[i].mp;
        count_up(&sum[i].level, more[i].level);
        count_up(&sum[i].items, more[i].items);
    }
}

static void open_part(void *memory, const void *whole, struct match *const *matches)
{
    struct part *part = memory;

    open_sums(&part->sums, ((const struct journey_sums *)whole)->journey);
    part->matches = matches;
    part->stages = memory_new(part->sums.journey->fights, sizeof *part->stages);
}

static void close_part(void *memory, void *whole)
{
    struct part *part = memory;
    struct journey_sums *sums = whole;

    batch_add(&sums->fights, &part->sums.fights);
    for (size_t i = 0; i < sums->journey->encounter_count; i++)
        batch_add_fired(&sums->fights, part->matches[i]->fired);
    stages_add(sums->stages, part->sums.stages, sums->journey->fights);
    for (size_t i = 0; i < sums->supply_count; i++) {
        count_up(&sums->supplies[i].left, part->sums.supplies[i].left);
        sums->supplies[i].ran_out += part->sums.supplies[i].ran_out;
    }
    journey_sums_close(&part->sums);
    free(part->stages);
}

static size_t meet(const struct journey *journey, size_t fight, struct rng *route)
{
    if (!journey->area_count)
        return fight % journey->encounter_count;
    const struct area *area = journey_area(journey, fight);
    size_t met = area->first;

    for (uint32_t roll = rng_below(route, area->total_weight); roll >= journey->weights[met];)
        roll -= journey->weights[met++];
    return met;
}

static int64_t stock_of(const struct fray_battle *battle, const struct supply *supply)
{
    return count_of_amount(battle->game->rules->stock(battle, supply->item));
}

static struct stage stage_after(const struct journey_sums *sums, const struct fray_battle *ended,
                                bool can_lose)
{
    struct stage stage = { .reached = 1, .turns = ended->turn };

    if (ended->outcome != FRAY_VICTORY && ended->outcome != FRAY_ESCAPE &&
        !(ended->outcome == FRAY_DEFEAT && can_lose))
        return stage;
    struct strength party = side_strength(ended, SIDE_PARTY);

    stage.survived = 1;
    stage.hp = count_of_amount(share_of(party.hp, party.max_hp) * WHOLE_SHARE);
    stage.mp = count_of_amount(share_of(party.mp, party.max_mp) * WHOLE_SHARE);
    stage.level = party.count ? (int64_t)party.levels * WHOLE_SHARE / party.count : 0;
    for (size_t i = 0; i < sums->supply_count; i++)
        count_up(&stage.items, stock_of(ended, &sums->supplies[i]));
    return stage;
}

static void count_run(struct part *part, const struct fray_battle *last, size_t fights)
{
    struct journey_sums *sums = &part->sums;

    stages_add(sums->stages, part->stages, fights);
    details_count_party(&sums->fights.details, last);
    for (size_t i = 0; i < sums->supply_count; i++) {
        int64_t left = stock_of(last, &sums->supplies[i]);

        count_up(&sums->supplies[i].left, left);
        sums->supplies[i].ran_out += left == 0;
    }
}

static void play_run(void *memory, uint64_t seed)
{
    struct part *part = memory;
    const struct journey *journey = part->sums.journey;
    struct batch *fights = &part->sums.fights;
    struct match *match = NULL;
    struct rng route = { 0 };
    size_t fight = 0;

    rng_seed(&route, rng_derive(seed, ROUTE_STREAM));
    do {
        const struct match *ended = match;
        size_t met = meet(journey, fight, &route);

        match = part->matches[met];
        match->fights_ahead = journey->fights - fight - 1;
        if (ended)
            match->calls->carry(match, ended, &journey->interlude,
                                rng_derive(seed, FIRST_FIGHT_STREAM + fight),
                                &fights->details.sink);
        else
            match->calls->start(match, seed, &fights->details.sink);
        if (!batch_count(fights, match, seed))
            return;
        part->stages[fight] =
            stage_after(&part->sums, match->battle, journey->encounters[met].can_lose);
    } while (part->stages[fight++].survived && fight < journey->fights);
    count_run(part, match->battle, fight);
}

void journey_play(struct journey_sums *sums, const struct journey *journey, struct study *study,
                  int64_t runs)
{
    open_sums(sums, journey);
    study_play(study,
               &(struct task){ journey->encounters, journey->encounter_count, sizeof(struct part),
                               open_part, play_run, close_part, sums, study->seed, runs });
}
