#include "core/policy/campaign.h"

#include "core/units.h"

#include <stdlib.h>

/* Streams of a run's seed, clear of those that bots take. */
enum { ROUTE_STREAM = 16, FIRST_FIGHT_STREAM };

static const struct fray_game *game_of(const struct campaign *campaign)
{
    return campaign->encounters[0].lineup.setup->game;
}

static void list_supplies(struct journal *journal, const struct fray_battle *start)
{
    const struct fray_game *game = start->game;
    int32_t items = game->rules->stock ? game->tables[TABLE_ITEMS].count : 0;

    journal->supplies = memory_new((size_t)items, sizeof *journal->supplies);
    for (int32_t item = 0; item < items; item++) {
        if (!game_name(game, (struct row){ TABLE_ITEMS, item }))
            continue;
        int64_t held = count_of_amount(game->rules->stock(start, item));

        if (held)
            journal->supplies[journal->supply_count++] = (struct supply){ item, held, 0, 0 };
    }
}

void journal_open(struct journal *journal, const struct campaign *campaign)
{
    struct fray_battle *start = fray_battle_new(campaign->encounters[0].lineup.setup, 0);

    *journal = (struct journal){ .campaign = campaign };
    journal->stages = memory_new(campaign->fights, sizeof *journal->stages);
    tally_open(&journal->fights, game_of(campaign));
    ledger_open(&journal->ledger, game_of(campaign));
    list_supplies(journal, start);
    fray_battle_free(start);
}

void journal_close(struct journal *journal)
{
    tally_close(&journal->fights);
    ledger_close(&journal->ledger);
    free(journal->stages);
    free(journal->supplies);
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

void journal_add(struct journal *sum, const struct journal *more)
{
    tally_add(&sum->fights, &more->fights);
    ledger_add(&sum->ledger, &more->ledger);
    stages_add(sum->stages, more->stages, sum->campaign->fights);
    for (size_t i = 0; i < sum->supply_count; i++) {
        count_up(&sum->supplies[i].left, more->supplies[i].left);
        sum->supplies[i].ran_out += more->supplies[i].ran_out;
    }
}

void expedition_open(struct expedition *expedition, const struct campaign *campaign)
{
    const struct lineup *largest = &campaign->encounters[0].lineup;

    for (size_t i = 1; i < campaign->encounter_count; i++) {
        if (campaign->encounters[i].lineup.setup->battle_size > largest->setup->battle_size)
            largest = &campaign->encounters[i].lineup;
    }
    journal_open(&expedition->journal, campaign);
    match_open(&expedition->match, largest);
    expedition->spare = fray_battle_new(largest->setup, 0);
    expedition->stages = memory_new(campaign->fights, sizeof *expedition->stages);
}

void expedition_close(struct expedition *expedition)
{
    journal_close(&expedition->journal);
    match_close(&expedition->match);
    fray_battle_free(expedition->spare);
    free(expedition->stages);
}

static const struct fray_setup *meet(const struct campaign *campaign, size_t fight,
                                     struct rng *route)
{
    if (!campaign->total_weight)
        return campaign->encounters[fight % campaign->encounter_count].lineup.setup;
    const struct encounter *met = campaign->encounters;

    for (uint32_t roll = rng_below(route, campaign->total_weight); roll >= met->weight; met++)
        roll -= met->weight;
    return met->lineup.setup;
}

static void start_fight(struct expedition *expedition, size_t fight, const struct fray_setup *setup,
                        uint64_t seed)
{
    const struct ruleset *rules = setup->game->rules;
    struct journal *journal = &expedition->journal;
    struct fray_battle *ended = expedition->match.battle;

    if (fight == 0)
        rules->start(setup, seed, expedition->spare);
    else
        rules->carry(ended, &journal->campaign->interlude, setup, seed, expedition->spare,
                     &journal->ledger.sink);
    expedition->match.battle = expedition->spare;
    expedition->spare = ended;
}

static int64_t stock_of(const struct fray_battle *battle, const struct supply *supply)
{
    return count_of_amount(battle->game->rules->stock(battle, supply->item));
}

static struct stage stage_after(const struct journal *journal, const struct fray_battle *ended)
{
    struct stage stage = { .reached = 1, .turns = ended->turn };

    if (ended->outcome != FRAY_VICTORY && ended->outcome != FRAY_ESCAPE)
        return stage;
    struct strength party = side_strength(ended, SIDE_PARTY);

    stage.survived = 1;
    stage.hp = count_of_amount(share_of(party.hp, party.max_hp) * LEDGER_SHARE);
    stage.mp = count_of_amount(share_of(party.mp, party.max_mp) * LEDGER_SHARE);
    stage.level = party.count ? (int64_t)party.levels * LEDGER_SHARE / party.count : 0;
    for (size_t i = 0; i < journal->supply_count; i++)
        count_up(&stage.items, stock_of(ended, &journal->supplies[i]));
    return stage;
}

static void count_run(struct expedition *expedition, size_t fights)
{
    struct journal *journal = &expedition->journal;
    const struct fray_battle *last = expedition->match.battle;

    stages_add(journal->stages, expedition->stages, fights);
    ledger_count_party(&journal->ledger, last);
    for (size_t i = 0; i < journal->supply_count; i++) {
        int64_t left = stock_of(last, &journal->supplies[i]);

        count_up(&journal->supplies[i].left, left);
        journal->supplies[i].ran_out += left == 0;
    }
}

void expedition_run(struct expedition *expedition, uint64_t seed, const atomic_bool *stop)
{
    struct journal *journal = &expedition->journal;
    struct match *match = &expedition->match;
    struct rng route = { 0 };
    size_t fight = 0;

    rng_seed(&route, rng_derive(seed, ROUTE_STREAM));
    do {
        uint64_t fight_seed = fight ? rng_derive(seed, FIRST_FIGHT_STREAM + fight) : seed;

        start_fight(expedition, fight, meet(journal->campaign, fight, &route), fight_seed);
        ledger_begin(&journal->ledger, match->battle);
        if (!match_play(match, fight_seed, &journal->ledger.sink, stop))
            return;
        ledger_end(&journal->ledger, match->battle);
        tally_battle(&journal->fights, match->battle, seed);
        expedition->stages[fight] = stage_after(journal, match->battle);
    } while (expedition->stages[fight++].survived && fight < journal->campaign->fights);
    count_run(expedition, fight);
}
