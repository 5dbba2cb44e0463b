/* From a party back to the set-up that makes it. What goes without saying is left out. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "proto/lookup.h"
#include "proto/rpgmaker/party/party.h"

static json_t *number_json(double value)
{
    double bounded = isnan(value) ? 0 : rm_clamp(value, -RM_NUMBER_LIMIT, RM_NUMBER_LIMIT);

    return bounded == trunc(bounded) ? json_integer((json_int_t)bounded) : json_real(bounded);
}

static void set_unless_empty(json_t *object, const char *key, json_t *value)
{
    if (json_array_size(value) || json_object_size(value) || json_number_value(value) != 0)
        json_object_set(object, key, value);
    json_decref(value);
}

/* An id alone is a weapon's in the first slot and an armor's elsewhere, but for Dual Wield. */
static json_t *describe_equips(const struct rm_battle *party, const struct rm_battler *actor)
{
    json_t *equips = json_array();

    for (int32_t slot = 0; slot < rm_game(party)->slot_count; slot++) {
        uint32_t gear = rm_equips(party, actor)[slot];
        bool is_weapon = rm_key_kind(gear) == RM_KEY_WEAPON;

        json_array_append_new(
            equips, !gear || is_weapon == (slot == 0)
                        ? json_integer(rm_key_id(gear))
                        : json_pack("{s:i}", is_weapon ? "weapon" : "armor", rm_key_id(gear)));
    }
    return equips;
}

static bool comes_with_level(const struct rm_game *game, const struct rm_battler *actor,
                             int32_t skill)
{
    const struct rm_class *class = &game->classes[actor->class_id];
    double level = rm_max(actor->level, game->actors[actor->id].initial_level);

    for (size_t i = 0; i < class->learning_count; i++) {
        if (class->learnings[i].skill == skill && class->learnings[i].level <= level)
            return true;
    }
    return false;
}

/* Only the differences from its class are listed, so that skills follow a change of level. */
static void describe_skills(json_t *member, const struct rm_battle *party,
                            const struct rm_battler *actor)
{
    json_t *learned = json_array();
    json_t *forgotten = json_array();

    RM_EACH_ID(id, rm_game(party), TABLE_SKILLS) {
        bool knows = rm_has_learned(party, actor, id);

        if (knows != comes_with_level(rm_game(party), actor, id))
            json_array_append_new(knows ? learned : forgotten, json_integer(id));
    }
    set_unless_empty(member, "skills", learned);
    set_unless_empty(member, "forget", forgotten);
}

static void describe_params(json_t *member, const struct rm_battler *actor)
{
    json_t *bonuses = json_object();
    json_t *buffs = json_object();

    for (size_t param = 0; param < RM_PARAMS; param++) {
        set_unless_empty(bonuses, rm_param_words[param], number_json(actor->growth[param]));
        if (actor->buffs[param])
            json_object_set_new(buffs, rm_param_words[param],
                                json_pack("{s:i, s:i}", "level", actor->buffs[param], "turns",
                                          actor->buff_turns[param]));
    }
    set_unless_empty(member, "bonuses", bonuses);
    set_unless_empty(member, "buffs", buffs);
}

static void describe_wounds(json_t *member, const struct rm_battler *actor)
{
    json_t *states = json_array();

    for (const struct rm_held_state *held = actor->states;
         held < actor->states + actor->state_count; held++)
        json_array_append_new(states, json_pack("{s:i, s:i, s:i}", "state", held->id, "turns",
                                                held->turns, "steps", held->steps));
    set_unless_empty(member, "states", states);
    if (actor->hp < actor->stats[RM_MHP])
        json_object_set_new(member, "hp", number_json(actor->hp));
    if (actor->mp < actor->stats[RM_MMP])
        json_object_set_new(member, "mp", number_json(actor->mp));
    set_unless_empty(member, "tp", number_json(actor->tp));
}

static json_t *describe_member(const struct rm_battle *party, const struct rm_battler *actor)
{
    json_t *member =
        json_pack("{s:i, s:s*, s:i, s:o, s:o}", "actor", actor->id, "name",
                  actor->renamed ? rm_name(party, actor) : NULL, "level", actor->level, "exp",
                  number_json(rm_max(actor->exp, 0)), "equips", describe_equips(party, actor));

    if (actor->class_id != rm_game(party)->actors[actor->id].class_id)
        json_object_set_new(member, "class", json_integer(actor->class_id));
    describe_skills(member, party, actor);
    describe_params(member, actor);
    describe_wounds(member, actor);
    return member;
}

static json_t *describe_entries(const struct rm_battle *party, enum rm_key_kind kind)
{
    json_t *entries = json_object();

    RM_EACH_ENTRY(entry, party, kind)
        set_unless_empty(entries, ID_KEY(rm_key_id(entry->key)), number_json(trunc(entry->value)));
    return entries;
}

static void describe_history(json_t *setup, const struct rm_battle *party)
{
    json_t *switches = json_array();
    json_t *counts = json_object();

    for (int32_t id = 1; id < rm_game(party)->switch_count; id++) {
        if (rm_switch(party, id))
            json_array_append_new(switches, json_integer(id));
    }
    set_unless_empty(setup, "switches", switches);
    set_unless_empty(setup, "variables", describe_entries(party, RM_KEY_VARIABLE));
    set_unless_empty(counts, "steps", json_integer(party->steps));
    set_unless_empty(counts, "battles", json_integer(party->battles));
    set_unless_empty(counts, "wins", json_integer(party->wins));
    set_unless_empty(counts, "escapes", json_integer(party->escapes));
    set_unless_empty(setup, "counts", counts);
}

json_t *rm_describe_party(const struct rm_battle *party)
{
    json_t *setup = json_pack("{s:[]}", "party");
    json_t *absent = json_array();

    RM_EACH_IN_ROSTER(actor, party)
        json_array_append_new(json_object_get(setup, "party"), describe_member(party, actor));
    for (size_t i = 0; i < party->actor_count; i++) {
        if (rm_actor_at(party, i)->place < 0)
            json_array_append_new(absent, describe_member(party, rm_actor_at(party, i)));
    }
    set_unless_empty(setup, "absent", absent);
    set_unless_empty(setup, "items", describe_entries(party, RM_KEY_ITEM));
    set_unless_empty(setup, "weapons", describe_entries(party, RM_KEY_WEAPON));
    set_unless_empty(setup, "armors", describe_entries(party, RM_KEY_ARMOR));
    set_unless_empty(setup, "gold", number_json(party->gold));
    describe_history(setup, party);
    return setup;
}
