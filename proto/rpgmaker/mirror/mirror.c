#include "proto/rpgmaker/mirror/mirror.h"

#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/script/value.h"

#include <stdlib.h>

#define GET json_object_get
#define AMOUNT_LIMIT 1e15
#define RATE_LIMIT 1e6

enum { TURN_LIMIT = 1000000 };

static double number_in(const json_t *json, double least, double most, double otherwise)
{
    return json_is_number(json) ? rm_clamp(json_number_value(json), least, most) : otherwise;
}

static bool is_text(const json_t *json, const char *text)
{
    return json_is_string(json) && !strcmp(json_string_value(json), text);
}

/* Plugins make rows as they go. Any other row stands in for such a one, which keeps its numbers. */
static int32_t row_or_first(const struct rm_game *game, int32_t table, const json_t *json)
{
    int32_t id = rm_reported_id(json);

    return rm_exists(game, table, id) ? id : rm_next_id(game, table, 0);
}

static uint16_t turns_left(const struct rm_state *state, const json_t *turns)
{
    double usual = rm_clamp(((double)state->min_turns + state->max_turns) / 2, 1, UINT16_MAX);

    return (uint16_t)number_in(turns, 0, UINT16_MAX, json_is_null(turns) ? UINT16_MAX : usual);
}

static void mirror_states(const struct rm_game *game, struct rm_battler *who, const json_t *json)
{
    const json_t *states = GET(json, "states");

    for (size_t i = 0; i < json_array_size(states); i++) {
        int32_t id = rm_reported_id(json_array_get(states, i));

        if (!rm_exists(game, TABLE_STATES, id) || rm_find_state(who, id) ||
            who->state_count == game->state_capacity)
            continue;
        who->states[who->state_count++] = (struct rm_held_state){
            .id = (uint16_t)id,
            .turns = turns_left(&game->states[id], json_array_get(GET(json, "state_turns"), i)),
        };
    }
}

static void mirror_buffs(struct rm_battler *who, const json_t *json)
{
    enum { USUAL_TURNS = 3 };

    for (size_t param = 0; param < RM_PARAMS; param++) {
        const json_t *level = json_array_get(GET(json, "buffs"), param);
        const json_t *turns = json_array_get(GET(json, "buff_turns"), param);

        who->buffs[param] = (int8_t)number_in(level, -RM_MAX_BUFF, RM_MAX_BUFF, 0);
        if (who->buffs[param])
            who->buff_turns[param] = (uint16_t)number_in(turns, 0, UINT16_MAX, USUAL_TURNS);
    }
}

/* What plugins add to a parameter counts as growth, so that it outlasts a buff or a state. */
static void mirror_stats(struct rm_battle *battle, struct rm_battler *who, const json_t *json)
{
    double real[RM_STATS];

    rm_derive_all(battle, who);
    for (int32_t param = 0; param < RM_PARAMS; param++) {
        double rate =
            rm_trait_product(battle, who, RM_TRAIT_PARAM, param) * (who->buffs[param] * 0.25 + 1);

        real[param] = rm_round(number_in(json_array_get(GET(json, "params"), (size_t)param),
                                         param == RM_MHP, AMOUNT_LIMIT, who->stats[param]));
        if (real[param] != who->stats[param] && rate > 1 / RATE_LIMIT)
            who->growth[param] =
                real[param] / rate - rm_param_base(battle, who, param) - who->plus[param];
    }
    for (size_t stat = RM_PARAMS; stat < RM_STATS; stat++)
        real[stat] = number_in(json_array_get(GET(json, "rates"), stat - RM_PARAMS), -RATE_LIMIT,
                               RATE_LIMIT, who->stats[stat]);
    rm_derive_all(battle, who);
    memcpy(who->stats, real, sizeof real);
    battle->has_odd_speeds = true; /* Its whole agility is not the real one. */
    /* The hits look for these only where the digest says that they may be there. */
    for (int stat = RM_HIT; stat < RM_TGR; stat++) {
        who->digest.stats |= (uint32_t)(real[stat] != 0) << stat;
        who->digest_without_states.stats |= (uint32_t)(real[stat] != 0) << stat;
    }
}

/* A report does not say what is being cast, so whoever is past charging starts to cast afresh. */
static void mirror_gauge(struct rm_battler *who, const json_t *gauge)
{
    const json_t *stage = GET(gauge, "stage");

    who->gauge.charge = number_in(GET(gauge, "charge"), -RATE_LIMIT, 1, 0);
    who->gauge.turns = (int32_t)number_in(GET(gauge, "turns"), 0, TURN_LIMIT, 0);
    if (is_text(stage, "charged") || is_text(stage, "casting") || is_text(stage, "ready"))
        who->gauge.stage = RM_CHARGED;
    else if (is_text(stage, "acting"))
        who->gauge.charge = 0;
}

static void mirror_battler(struct rm_battle *battle, struct rm_battler *who, const json_t *json)
{
    who->hidden |= json_is_true(GET(json, "hidden"));
    mirror_states(rm_game(battle), who, json);
    mirror_buffs(who, json);
    mirror_stats(battle, who, json);
    mirror_gauge(who, GET(json, "gauge"));
    who->hp = who->dead ? 0 : number_in(GET(json, "hp"), 1, who->stats[RM_MHP], who->stats[RM_MHP]);
    who->mp = number_in(GET(json, "mp"), 0, who->stats[RM_MMP], who->stats[RM_MMP]);
    who->tp = number_in(GET(json, "tp"), 0, AMOUNT_LIMIT, 0);
    who->recheck_states = who->recheck_gear = false;
    rm_note_life(battle, who);
}

static void mirror_belongings(struct rm_battle *battle, struct rm_battler *actor,
                              const json_t *json)
{
    const json_t *skills = GET(json, "skills");

    for (int32_t slot = 0; slot < rm_game(battle)->slot_count; slot++) {
        int32_t id = rm_reported_id(json_array_get(GET(json, "equips"), (size_t)slot));

        /* What is in one slot can decide which table the next one takes. */
        rm_derive_all(battle, actor);
        rm_equips(battle, actor)[slot] = id > 0 ? rm_gear_for_slot(battle, actor, slot, id) : 0;
    }
    for (size_t i = 0; i < json_array_size(skills); i++)
        rm_learn(battle, actor, rm_reported_id(json_array_get(skills, i)));
    actor->knows_missing_skill = false;
}

static void mirror_actor(struct rm_battle *battle, const json_t *json, bool is_present)
{
    const struct rm_game *game = rm_game(battle);
    int32_t id = row_or_first(game, TABLE_HEROES, GET(json, "actor"));
    int32_t class_id = row_or_first(game, RM_CLASSES, GET(json, "class"));

    if (id < 0 || class_id < 0)
        return;
    struct rm_battler *actor = rm_place_actor(battle, id);

    actor->class_id = class_id;
    actor->level = (int32_t)number_in(GET(json, "level"), 0,
                                      rm_max(game->classes[class_id].level_count - 1, 0), 1);
    actor->exp = rm_exp_for_level(battle, actor, actor->level);
    actor->hidden = !is_present && battle->roster_count < game->house.battle_members;
    mirror_belongings(battle, actor, json);
    mirror_battler(battle, actor, json);
    battle->roster[battle->roster_count++] = actor->ref;
}

static void mirror_enemy(struct rm_battle *battle, const json_t *json)
{
    int32_t id = row_or_first(rm_game(battle), TABLE_ENEMIES, GET(json, "enemy"));

    if (id < 0)
        return;
    struct rm_battler *enemy = rm_place_enemy(battle, id);

    mirror_battler(battle, enemy, json);
    if (!json_is_number(GET(GET(json, "gauge"), "turns")))
        enemy->gauge.turns = battle->base.turn;
    battle->enemy_turns = battle->base.turn;
}

static int32_t id_of_key(const char *key)
{
    return rm_to_id(script_text_to_number(script_span(key)));
}

static void mirror_world(struct rm_battle *battle, const json_t *state)
{
    const json_t *switches = GET(state, "switches");
    const char *key = NULL;
    json_t *value = NULL;

    json_object_foreach(GET(state, "items"), key, value)
        rm_gain_goods(battle, rm_goods(rm_game(battle), RM_KEY_ITEM, id_of_key(key)),
                      number_in(value, 0, AMOUNT_LIMIT, 0));
    json_object_foreach(GET(state, "variables"), key, value) {
        if (json_is_number(value))
            rm_set_variable(battle, id_of_key(key), json_number_value(value));
    }
    for (size_t i = 0; i < json_array_size(switches); i++)
        rm_set_switch(battle, rm_reported_id(json_array_get(switches, i)), true);
    battle->gold = number_in(GET(state, "gold"), 0, RM_MAX_GOLD, 0);
}

/* A bit for each member who takes part. The party's units come first in a report. */
static uint64_t members_present(const struct rm_game *game, const json_t *report)
{
    const json_t *units = GET(report, "units");
    uint64_t present = 0;

    for (size_t place = 0; place < RM_FRONT_LIMIT; place++) {
        const json_t *unit = json_array_get(units, place);
        bool is_in = units
                         ? is_text(GET(unit, "side"), "party") && json_is_true(GET(unit, "present"))
                         : place < (size_t)game->house.battle_members;

        present |= (uint64_t)is_in << place;
    }
    return present;
}

static void lift_limits(struct rm_game *game, uint64_t present)
{
    game->house.battle_members = present ? highest_bit(present) + 1 : 1;
    game->house.stack_size = INT32_MAX;
    for (size_t param = 0; param < RM_PARAMS; param++)
        game->house.actor_caps[param] = game->house.enemy_caps[param] = INFINITY;
    game->action_capacity = RM_ACTION_LIMIT;
    game->everything.actors += RM_PARTY_LIMIT; /* The same row may stand in for several. */
}

static struct rm_layout lay_out(struct rm_game game, const json_t *state)
{
    struct rm_troop troops[2] = {
        [1].member_count = SMALLER(json_array_size(GET(state, "troop")), RM_TROOP_LIMIT),
    };
    struct rm_reach held = {
        (uint32_t)SMALLER(json_array_size(GET(state, "party")), RM_PARTY_LIMIT),
        (uint32_t)(json_object_size(GET(state, "items")) +
                   json_object_size(GET(state, "variables"))),
    };

    game.troops = troops;
    return rm_lay_out(&game, 1, held, false);
}

static void copy_terms(struct rm_battle *battle, const struct rm_battle *model,
                       const json_t *report)
{
    battle->base.turn = (int32_t)number_in(GET(report, "turn"), 0, TURN_LIMIT, 0);
    battle->base.time = (int64_t)number_in(GET(report, "time"), 0, AMOUNT_LIMIT, 0);
    battle->max_turns = LARGER(model->max_turns, battle->base.turn);
    battle->can_escape = model->can_escape;
    battle->ban_count = model->ban_count;
    memcpy(battle->bans, model->bans, sizeof battle->bans);
    battle->in_battle = true;
    battle->has_pages = battle->watches_pages = false;
    battle->phase = battle->timed ? RM_PHASE_TURN : RM_PHASE_INPUT;
}

void rm_mirror_open(struct rm_mirror *mirror, const struct rm_battle *model, const json_t *report)
{
    const json_t *state = GET(report, "state");
    const json_t *party = GET(state, "party");
    const json_t *troop = GET(state, "troop");
    uint64_t present = members_present(rm_game(model), report);

    mirror->game = *rm_game(model);
    lift_limits(&mirror->game, present);
    struct rm_layout layout = lay_out(mirror->game, state);
    struct rm_battle *battle = mirror->battle = memory_new(1, rm_layout_size(&layout));

    rm_battle_init(battle, &mirror->game, model->troop_id, &layout);
    copy_terms(battle, model, report);
    for (size_t i = 0; i < json_array_size(party) && i < RM_PARTY_LIMIT; i++)
        mirror_actor(battle, json_array_get(party, i), present >> i & 1);
    rm_update_party(battle);
    for (size_t i = 0; i < json_array_size(troop) && i < RM_TROOP_LIMIT; i++)
        mirror_enemy(battle, json_array_get(troop, i));
    mirror_world(battle, state);
}

void rm_mirror_close(struct rm_mirror *mirror)
{
    free(mirror->battle);
}
