#include "proto/rpgmaker/story/traveller.h"

#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/menus/menu.h"
#include "proto/lookup.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/story/story.h"

#include <stdlib.h>

enum { ROUTE_LIMIT = 100000 };

/* Below this share of its HP or MP, the party that rushes or explores goes back to rest. */
static const double tired[] = { 0.4, 0.7 };

/* How it heals before a stop when it does not go back. */
static const struct interlude patching_up = { .heal_below = 0.7,
                                              .use_skills = true,
                                              .use_items = true };

static struct traveller *begin(const struct fray_game *base, const struct node *route,
                               bool explores)
{
    const struct rm_game *game = (const struct rm_game *)base;
    struct traveller *traveller = memory_new(1, sizeof *traveller);

    *traveller = (struct traveller){
        .party = rm_starting_party(game),
        .route = route,
        .explores = explores,
        .place = "",
        .drops = json_object(),
        .offers = memory_new(game->everything.entries, sizeof *traveller->offers),
    };
    traveller->levels = memory_new(read_length(route, ROUTE_LIMIT) + 1, sizeof *traveller->levels);
    return traveller;
}

static void end(struct traveller *traveller)
{
    json_decref(traveller->stop);
    json_decref(traveller->drops);
    free(traveller->levels);
    free(traveller->offers);
    free(traveller->party);
    free(traveller);
}

/* Sums over the battle members. */
struct condition {
    double hp, max_hp, mp, max_mp, count;
};

static struct condition condition_of(const struct rm_battle *party)
{
    struct condition sum = { 0 };

    RM_EACH_IN_ROSTER(actor, party) {
        if (actor->in_front)
            sum = (struct condition){ sum.hp + actor->hp, sum.max_hp + actor->stats[RM_MHP],
                                      sum.mp + actor->mp, sum.max_mp + actor->stats[RM_MMP],
                                      sum.count + 1 };
    }
    return sum;
}

bool rm_is_tired(const struct rm_battle *party, double below)
{
    struct condition sum = condition_of(party);

    return sum.hp < below * sum.max_hp || sum.mp < below * sum.max_mp;
}

static void recover(struct rm_battle *party)
{
    RM_EACH_IN_ROSTER(actor, party)
        rm_recover_all(party, actor);
}

void rm_stay_at_inn(struct traveller *traveller)
{
    rm_gain_gold(traveller->party, -traveller->inn_price);
    recover(traveller->party);
}

/* Returns whether it went back to rest. The explorer also keeps going back to the shops. */
static bool get_ready(struct traveller *traveller)
{
    bool rests = rm_is_tired(traveller->party, tired[traveller->explores]);

    rm_dress(traveller->party);
    if (rests)
        rm_stay_at_inn(traveller);
    if (rests || traveller->explores)
        rm_shop(traveller);
    if (rests)
        recover(traveller->party);
    rm_spend_interlude(traveller->party, &patching_up);
    return rests;
}

static json_t *list_members(const struct rm_battle *party)
{
    json_t *members = json_array();

    RM_EACH_IN_ROSTER(actor, party) {
        if (actor->in_front)
            json_array_append_new(members, json_pack("{s:i, s:s, s:i}", "actor", actor->id, "name",
                                                     rm_name(party, actor), "level", actor->level));
    }
    return members;
}

static json_t *standing(const struct traveller *traveller)
{
    return json_pack("{s:o, s:f, s:I}", "party", list_members(traveller->party), "level",
                     rm_party_level(traveller->party), "gold", (json_int_t)traveller->party->gold);
}

static void arrive(struct traveller *traveller)
{
    struct rm_battle *party = traveller->party;

    /* Script or a plugin has filled the party again, if the game is to go on. */
    if (!party->roster_count)
        rm_join(party, traveller->last_to_leave);
    if (!party->roster_count)
        node_fail(ITEM(traveller->route, traveller->next_step - 1), PROBLEM_INVALID,
                  "nobody has joined the party before this battle; add a step such as {\"join\": "
                  "1} to the route");
    bool rested = number_at(traveller->stop, "battles") > 0 && get_ready(traveller);

    json_object_update_new(traveller->stop, standing(traveller));
    json_object_update_new(traveller->stop, json_pack("{s:i, s:s, s:b, s:b}", "map", traveller->map,
                                                      "place", traveller->place, "rested", rested,
                                                      "spare_gold", rm_has_spare_gold(traveller)));
}

/* While nobody is in the party, as in a cut-scene, the level stays as it was. */
static void note_level(struct traveller *traveller)
{
    double *level = &traveller->levels[traveller->next_step];

    *level = traveller->party->roster_count ? rm_party_level(traveller->party)
             : traveller->next_step         ? level[-1]
                                            : 1;
}

static json_t *next(struct traveller *traveller)
{
    json_decref(traveller->stop);
    traveller->stop = NULL;
    note_level(traveller);
    while (!traveller->stop && node_ok(traveller->route) &&
           traveller->next_step < json_array_size(traveller->route->json)) {
        rm_note_progress(traveller->party);
        traveller->stop = rm_take_step(traveller);
        note_level(traveller);
    }
    if (traveller->stop && node_ok(traveller->route))
        arrive(traveller);
    return node_ok(traveller->route) ? json_copy(traveller->stop) : NULL;
}

static void raise_levels(struct rm_battle *party, int levels)
{
    RM_EACH_REF(actor, party, party->roster, levels ? party->roster_count : 0)
        rm_change_level(party, actor, actor->level + levels, false);
}

static bool is_met(const struct traveller *traveller, const char *how)
{
    return !strcmp(json_string_value(json_object_get(traveller->stop, "how")), how);
}

static json_t *setup(const struct traveller *traveller, int levels, bool rested)
{
    struct rm_battle *party = (struct rm_battle *)fray_battle_fork(&traveller->party->base);

    raise_levels(party, levels);
    if (rested)
        recover(party);
    json_t *setup = rm_describe_party(party);

    json_object_del(setup, "counts");
    json_object_update_new(setup,
                           json_pack("{s:O, s:O, s:s}", "can_escape",
                                     json_object_get(traveller->stop, "can_escape"), "can_lose",
                                     json_object_get(traveller->stop, "can_lose"), "advantage",
                                     is_met(traveller, "encounter") ? "roll" : "none"));
    free(party);
    return setup;
}

static double grind_length(const struct traveller *traveller, int levels)
{
    const struct rm_battle *party = traveller->party;
    double needed = 0;

    RM_EACH_IN_ROSTER(actor, party) {
        int32_t level =
            (int32_t)rm_min(actor->level + levels, rm_game(party)->actors[actor->id].max_level);

        if (actor->in_front)
            needed += rm_max(rm_exp_for_level(party, actor, level) - actor->exp, 0);
    }
    if (!levels)
        return 0;
    return traveller->ground.exp > 0
               ? ceil(needed / condition_of(party).count / traveller->ground.exp)
               : NAN;
}

static void earn(struct traveller *traveller, struct rm_reward reward, double battles)
{
    rm_reward_party(traveller->party, reward, battles);
    traveller->earned += rm_max(round(reward.gold * battles), 0);
}

static void grind(struct traveller *traveller, int levels)
{
    earn(traveller, traveller->ground, grind_length(traveller, levels));
    recover(traveller->party);
}

static void wear_out(struct rm_battle *party, const struct toll *toll)
{
    json_t *item = NULL;
    size_t index = 0;

    RM_EACH_IN_ROSTER(actor, party) {
        if (actor->in_front && !isnan(toll->hp)) {
            rm_set_hp(party, actor, rm_max(round(toll->hp * actor->stats[RM_MHP]), 1));
            rm_set_mp(party, actor, round(toll->mp * actor->stats[RM_MMP]));
        }
    }
    json_array_foreach(toll->items, index, item)
        rm_gain_goods(
            party,
            rm_goods(rm_game(party), RM_KEY_ITEM, rm_integer_of(json_object_get(item, "id"))),
            -round(json_number_value(json_object_get(item, "used"))));
}

static void pass(struct traveller *traveller, const struct toll *toll)
{
    json_t *encounters = json_object_get(traveller->stop, "encounters");
    struct rm_reward reward = isnan(toll->exp)
                                  ? rm_mean_reward(rm_game(traveller->party), encounters)
                                  : (struct rm_reward){ toll->exp, toll->gold };

    earn(traveller, reward, number_at(traveller->stop, "battles"));
    wear_out(traveller->party, toll);
    rm_collect_drops(traveller, encounters, number_at(traveller->stop, "battles"));
    if (!is_met(traveller, "event") && reward.exp > traveller->ground.exp)
        traveller->ground = reward;
}

const struct traveller_codec rm_traveller_codec = {
    .begin = begin,
    .end = end,
    .next = next,
    .setup = setup,
    .grind_length = grind_length,
    .grind = grind,
    .pass = pass,
    .standing = standing,
    .out_of_reach = rm_out_of_reach,
    .place_save = rm_place_save,
};
