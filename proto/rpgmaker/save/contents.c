/*
 * From what a save holds to a party. The engines write their objects with JsonEx, which in MV from
 * 1.3 on numbers each one as "@c", refers back to it as {"@r": N}, and wraps a list as
 * {"@a": [...]}.
 */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "proto/files.h"
#include "proto/lookup.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/save/save.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_PER_SECOND = 60 };

struct save {
    const char *name;
    json_t *root;
    json_t *numbered; /* By "@c"; made when first needed. */
    struct rm_battle *party;
    struct problem *problem;
    bool has_scripts;
    json_t *originals[RM_KEY_ARMOR + 1]; /* By the id of a plugin's copy: the row that it copies. */
    json_t *left_out;                    /* What the game lacks, as text. */
};

/* NOLINTNEXTLINE(misc-no-recursion): the parser has bounded the depth. */
static void number_objects(json_t *numbered, json_t *json)
{
    const char *key = NULL;
    json_t *value = NULL;
    size_t index = 0;

    if (json_object_get(json, "@c"))
        json_object_set(numbered, ID_KEY(rm_integer_of(json_object_get(json, "@c"))), json);
    json_object_foreach(json, key, value)
        number_objects(numbered, value);
    json_array_foreach(json, index, value)
        number_objects(numbered, value);
}

static json_t *resolve(struct save *save, json_t *json)
{
    json_t *reference = json_object_get(json, "@r");

    if (reference && !save->numbered)
        number_objects(save->numbered = json_object(), save->root);
    if (reference)
        json = json_object_get(save->numbered, ID_KEY(rm_integer_of(reference)));
    return json_object_get(json, "@a") ? json_object_get(json, "@a") : json;
}

static json_t *field(struct save *save, json_t *object, const char *key)
{
    return resolve(save, json_object_get(object, key));
}

static json_t *item(struct save *save, json_t *list, size_t index)
{
    return resolve(save, json_array_get(list, index));
}

static int32_t whole(struct save *save, json_t *object, const char *key)
{
    return rm_integer_of(field(save, object, key));
}

static uint16_t count_of(json_t *count)
{
    return (uint16_t)rm_clamp(json_is_number(count) ? json_number_value(count) : 0, 0, UINT16_MAX);
}

static bool refuse(const struct save *save, const char *cause)
{
    return problem_raise_at(save->problem, PROBLEM_INVALID, save->name, "", cause);
}

static bool has_row(const struct save *save, int32_t table, int32_t id)
{
    const struct rm_game *game = rm_game(save->party);
    char cause[sizeof save->problem->detail];

    if (rm_exists(game, table, id))
        return true;
    snprintf(cause, sizeof cause,
             "the save names number %d of the %s, which the game lacks; it may be a save of "
             "another game, or from before that row was removed",
             id, game->base.tables[table].label);
    return problem_raise_at(save->problem, PROBLEM_UNKNOWN_ID, save->name, "", cause);
}

/* The engine passes over these rows, so the party does without them too. */
static bool keeps_row(const struct save *save, int32_t table, int32_t id)
{
    const struct rm_game *game = rm_game(save->party);

    if (!rm_exists(game, table, id))
        json_array_append_new(save->left_out,
                              json_sprintf("%s %d", game->base.tables[table].label, id));
    return rm_exists(game, table, id);
}

/*
 * Plugins that make each piece a row of its own save those rows, with the one that they copy. To a
 * game without its scripts they mean nothing.
 */
static void find_originals(struct save *save, enum rm_key_kind kind)
{
    const struct rm_game *game = rm_game(save->party);
    int32_t table = rm_goods_row(rm_key(kind, 0)).table;
    json_t *copies = field(save, save->root, game->base.tables[table].label);

    save->originals[kind] = json_object();
    for (size_t i = 0; i < json_array_size(copies); i++) {
        json_t *copy = item(save, copies, i);
        int32_t id = whole(save, copy, "id");

        if (!rm_exists(game, table, id) && whole(save, copy, "baseItemId"))
            json_object_set(save->originals[kind], ID_KEY(id), field(save, copy, "baseItemId"));
    }
}

static uint32_t read_goods(struct save *save, enum rm_key_kind kind, int32_t id)
{
    json_t *original = json_object_get(save->originals[kind], ID_KEY(id));

    if (original)
        id = rm_integer_of(original);
    return keeps_row(save, rm_goods_row(rm_key(kind, 0)).table, id) ? rm_key(kind, id) : 0;
}

static void read_equips(struct save *save, json_t *list, struct rm_battler *actor)
{
    for (int32_t slot = 0; slot < rm_game(save->party)->slot_count; slot++) {
        json_t *gear = item(save, list, (size_t)slot);
        const char *kind = json_string_value(field(save, gear, "_dataClass"));
        int32_t id = whole(save, gear, "_itemId");

        rm_equips(save->party, actor)[slot] =
            id > 0 && kind && *kind
                ? read_goods(save, strcmp(kind, "weapon") ? RM_KEY_ARMOR : RM_KEY_WEAPON, id)
                : 0;
    }
}

static void read_skills(struct save *save, json_t *list, struct rm_battler *actor)
{
    RM_EACH_ID(id, rm_game(save->party), TABLE_SKILLS)
        rm_forget(save->party, actor, id);
    for (size_t i = 0; i < json_array_size(list); i++) {
        int32_t id = rm_integer_of(json_array_get(list, i));

        if (id > 0 && keeps_row(save, TABLE_SKILLS, id))
            rm_learn(save->party, actor, id);
    }
}

static void read_states(struct save *save, json_t *saved, struct rm_battler *actor)
{
    json_t *list = field(save, saved, "_states");

    for (size_t i = 0; i < json_array_size(list); i++) {
        int32_t id = rm_integer_of(json_array_get(list, i));

        if (has_row(save, TABLE_STATES, id))
            rm_hold_state(
                save->party, actor,
                (struct rm_held_state){
                    (uint16_t)id,
                    count_of(field(save, field(save, saved, "_stateTurns"), ID_KEY(id))),
                    count_of(field(save, field(save, saved, "_stateSteps"), ID_KEY(id))) });
    }
}

static void read_params(struct save *save, json_t *saved, struct rm_battler *actor)
{
    for (size_t param = 0; param < RM_PARAMS; param++) {
        int32_t buff = rm_integer_of(item(save, field(save, saved, "_buffs"), param));

        actor->growth[param] =
            json_number_value(item(save, field(save, saved, "_paramPlus"), param));
        actor->buffs[param] = (int8_t)rm_clamp(buff, -RM_MAX_BUFF, RM_MAX_BUFF);
        actor->buff_turns[param] = count_of(item(save, field(save, saved, "_buffTurns"), param));
    }
}

static void read_actor(struct save *save, json_t *saved, int32_t id)
{
    struct rm_battle *party = save->party;
    const char *name = json_string_value(field(save, saved, "_name"));
    int32_t class_id = whole(save, saved, "_classId");
    struct rm_battler *actor = has_row(save, RM_CLASSES, class_id) ? rm_actor(party, id) : NULL;

    if (!actor)
        return;
    rm_start_in_class(party, actor, class_id);
    rm_change_level(party, actor, whole(save, saved, "_level"), false);
    actor->exp = json_number_value(field(save, field(save, saved, "_exp"), ID_KEY(class_id)));
    read_equips(save, field(save, saved, "_equips"), actor);
    read_skills(save, field(save, saved, "_skills"), actor);
    read_params(save, saved, actor);
    rm_derive_all(party, actor);
    rm_recover_all(party, actor);
    read_states(save, saved, actor);
    if (name && strcmp(name, rm_name(party, actor)) != 0)
        rm_rename(party, actor, name);
    actor->hp = json_number_value(field(save, saved, "_hp"));
    actor->mp = json_number_value(field(save, saved, "_mp"));
    actor->tp = json_number_value(field(save, saved, "_tp"));
    rm_refresh(party, actor);
}

static void read_members(struct save *save, json_t *ids)
{
    json_t *actors = field(save, field(save, save->root, "actors"), "_data");

    for (size_t i = 0; i < json_array_size(ids); i++) {
        int32_t id = rm_integer_of(json_array_get(ids, i));

        if (has_row(save, TABLE_HEROES, id))
            rm_join(save->party, id);
    }
    RM_EACH_ID(id, rm_game(save->party), TABLE_HEROES) {
        if (json_is_object(item(save, actors, (size_t)id)))
            read_actor(save, item(save, actors, (size_t)id), id);
    }
}

static void read_bag(struct save *save, json_t *bag, enum rm_key_kind kind)
{
    const char *key = NULL;
    json_t *count = NULL;

    json_object_foreach(bag, key, count) {
        long id = strtol(key, NULL, 10);

        if (id > 0 && id <= INT32_MAX && rm_integer_of(count) > 0)
            rm_gain_goods(save->party, read_goods(save, kind, (int32_t)id), rm_integer_of(count));
    }
}

static bool is_on(const json_t *value)
{
    return json_is_true(value) || json_number_value(value) != 0 || json_string_length(value);
}

/* A variable that holds text or a list is left at 0, as the stock rules have only numbers. */
static void read_flags(struct save *save)
{
    json_t *value = NULL;
    size_t id = 0;

    json_array_foreach(field(save, field(save, save->root, "switches"), "_data"), id, value)
        rm_set_switch(save->party, (int32_t)id, is_on(value));
    json_array_foreach(field(save, field(save, save->root, "variables"), "_data"), id, value) {
        if (json_number_value(value) != 0)
            rm_set_variable(save->party, (int32_t)id, json_number_value(value));
    }
}

static uint32_t read_count(struct save *save, const char *part, const char *key)
{
    return (uint32_t)rm_max(whole(save, field(save, save->root, part), key), 0);
}

static bool read_party(struct save *save)
{
    json_t *saved = field(save, save->root, "party");
    struct rm_battle *party = save->party;

    if (!json_is_array(field(save, saved, "_actors")))
        return refuse(save, "this file holds no party; a saved game's name begins with \"file\"");
    if (!json_array_size(field(save, saved, "_actors")))
        return refuse(save, "nobody is in the party in this save");
    for (enum rm_key_kind kind = RM_KEY_ITEM; save->has_scripts && kind <= RM_KEY_ARMOR; kind++)
        find_originals(save, kind);
    read_members(save, field(save, saved, "_actors"));
    read_bag(save, field(save, saved, "_items"), RM_KEY_ITEM);
    read_bag(save, field(save, saved, "_weapons"), RM_KEY_WEAPON);
    read_bag(save, field(save, saved, "_armors"), RM_KEY_ARMOR);
    rm_gain_gold(party, whole(save, saved, "_gold"));
    read_flags(save);
    party->steps = read_count(save, "party", "_steps");
    party->battles = read_count(save, "system", "_battleCount");
    party->wins = read_count(save, "system", "_winCount");
    party->escapes = read_count(save, "system", "_escapeCount");
    if (party->base.fault)
        refuse(save, fault_text(&party->base, (char[FAULT_TEXT_SIZE]){ "" }));
    return !save->problem->kind;
}

/* The rules make no use of these, so a party does not keep them. */
static void add_texts(struct save *save, json_t *members)
{
    json_t *actors = field(save, field(save, save->root, "actors"), "_data");
    json_t *member = NULL;
    size_t index = 0;

    json_array_foreach(members, index, member) {
        json_t *saved = item(save, actors, (size_t)whole(save, member, "actor"));

        for (const char *const *key = WORDS("_nickname", "_profile"); *key; key++) {
            const char *text = json_string_value(field(save, saved, *key));

            if (text && *text)
                json_object_set_new(member, *key + 1, json_string(text));
        }
    }
}

/* What the player has done, in the words of a route's "done". */
static json_t *list_deeds(struct save *save)
{
    json_t *deeds = json_object();
    const char *key = NULL;
    json_t *value = NULL;

    json_object_foreach(field(save, field(save, save->root, "selfSwitches"), "_data"), key, value) {
        if (json_is_true(value))
            json_object_set(deeds, key, value);
    }
    for (int32_t id = 1; id < rm_game(save->party)->switch_count; id++) {
        if (rm_switch(save->party, id))
            json_object_set_new(deeds, ID_KEY(id), json_true());
    }
    return deeds;
}

static json_t *describe(struct save *save)
{
    json_t *setup = rm_describe_party(save->party);

    add_texts(save, json_object_get(setup, "party"));
    return json_pack("{s:o, s:f, s:O, s:i, s:i, s:o}", "setup", setup, "level",
                     rm_party_level(save->party), "left_out", save->left_out, "map",
                     whole(save, field(save, save->root, "map"), "_mapId"), "seconds",
                     (int)(read_count(save, "system", "_framesOnSave") / FRAMES_PER_SECOND), "done",
                     list_deeds(save));
}

json_t *rm_read_save(const struct fray_game *game, json_t *files, json_t *file,
                     struct problem *problem)
{
    struct save save = { json_string_value(json_object_get(file, "name")), .problem = problem };
    const char *text = json_string_value(json_object_get(file, "contents"));
    struct problem parsing = { 0 };
    json_t *result = NULL;

    save.root =
        text ? parse_json(text, strlen(text), JSON_DECODE_INT_AS_REAL, NULL, &parsing) : NULL;
    save.has_scripts = json_object_get(files, RM_SCRIPTS_FILE);
    save.left_out = json_array();
    save.party = rm_empty_party((const struct rm_game *)game);
    if (parsing.kind == PROBLEM_NO_MEMORY)
        *problem = parsing;
    else if (!save.root)
        refuse(&save, "the save is damaged: it does not hold JSON");
    else if (read_party(&save))
        result = describe(&save);
    free(save.party);
    for (size_t kind = 0; kind < COUNT_OF(save.originals); kind++)
        json_decref(save.originals[kind]);
    json_decref(save.left_out);
    json_decref(save.numbered);
    json_decref(save.root);
    return result;
}
