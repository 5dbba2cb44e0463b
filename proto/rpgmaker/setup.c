/* Set-ups of battles and of parties. docs/rulesets/rpgmaker.md describes them. */
#include "core/rpgmaker/setup.h"

#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "proto/rpgmaker/rpgmaker.h"

#include <stdlib.h>

#define OWN_PARTY_FIELDS "party", "items", "weapons", "armors", "gold"
#define PARTY_FIELDS SETUP_COMMON_FIELDS, OWN_PARTY_FIELDS, "switches", "variables"
#define NUMBER_LIMIT 9007199254740991.0

enum { EDITOR_LEVEL_LIMIT = 99, USUAL_TURNS = 100, TURN_LIMIT = 1000000 };

static int32_t read_level(const struct rm_battle *battle, const struct node *node)
{
    return read_int(node, 1, (int)rm_max(battle->base.game->max_level, EDITOR_LEVEL_LIMIT));
}

uint32_t rm_read_gear(const struct rm_battle *battle, const struct rm_battler *actor, int32_t slot,
                      const struct node *node)
{
    bool is_weapon = rm_slot_type(battle, actor, slot) == RM_WEAPON_TYPE;

    if (!node->json || (json_is_number(node->json) && json_number_value(node->json) == 0))
        return 0;
    return rm_gear_for_slot(battle, actor, slot,
                            rm_read_row(battle, node, is_weapon ? RM_WEAPONS : RM_ARMORS));
}

static void read_equips(struct rm_battle *battle, struct rm_battler *actor, const struct node *list)
{
    int32_t ids[RM_SLOT_LIMIT] = { 0 };

    read_length(list, (size_t)rm_game(battle)->slot_count);
    EACH_ITEM(id, list)
        ids[id.index] = rm_key_id(rm_read_gear(battle, actor, (int32_t)id.index, &id));
    if (list->json && node_ok(list))
        rm_init_equips(battle, actor, ids, json_array_size(list->json));
}

static void read_wounds(const struct rm_battle *battle, const struct node *member,
                        struct rm_wounds *wounds)
{
    struct node states = node_member(member, "states");

    wounds->state_count = read_length(&states, RM_STATE_LIMIT);
    EACH_ITEM(state, &states)
        wounds->states[state.index] = rm_read_row(battle, &state, TABLE_STATES);
    wounds->hp = read_number_or(MEMBER(member, "hp"), 0, NUMBER_LIMIT, NAN);
    wounds->mp = read_number_or(MEMBER(member, "mp"), 0, NUMBER_LIMIT, NAN);
}

static void read_member(struct rm_setup *setup, const struct node *member)
{
    struct rm_battle *battle = setup->model;
    struct node name = node_member(member, "actor");
    struct node skills = node_member(member, "skills");

    read_object(member, WORDS("actor", "level", "equips", "skills", "states", "hp", "mp"));
    int32_t id = rm_read_row(battle, &name, TABLE_HEROES);

    if (rm_find_actor(battle, id))
        node_fail(&name, PROBLEM_INVALID, "actor %d is in the party twice", id);
    struct rm_battler *actor = node_ok(member) ? rm_actor(battle, id) : NULL;

    if (!actor)
        return;
    if (MEMBER(member, "level")->json)
        rm_change_level(battle, actor, read_level(battle, MEMBER(member, "level")), false);
    read_equips(battle, actor, MEMBER(member, "equips"));
    read_length(&skills, RM_ID_LIMIT);
    EACH_ITEM(skill, &skills)
        rm_learn(battle, actor, rm_read_row(battle, &skill, TABLE_SKILLS));
    rm_recover_all(battle, actor);
    rm_join(battle, id);
    setup->wounds[setup->wound_count].actor = actor->ref;
    read_wounds(battle, member, &setup->wounds[setup->wound_count++]);
}

static void read_members(struct rm_setup *setup, const struct node *party)
{
    const struct rm_game *game = rm_game(setup->model);

    if (party->json && !read_length(party, RM_PARTY_LIMIT))
        node_fail(party, PROBLEM_INVALID,
                  "a party needs a member; leave the field out for the game's starting party");
    EACH_ITEM(member, party)
        read_member(setup, &member);
    for (size_t i = 0; !party->json && i < game->starting_party_count; i++)
        rm_join(setup->model, game->starting_party[i]);
}

static void read_bag(struct rm_battle *battle, const struct node *bag, enum rm_key_kind kind)
{
    const struct rm_game *game = rm_game(battle);
    const struct table *table = &game->base.tables[rm_goods_row(rm_key(kind, 0)).table];

    EACH_MEMBER(count, bag) {
        uint32_t goods = rm_goods(game, kind, read_row_text(&count, count.key, table));

        if (rm_stock(battle, goods) > 0)
            node_fail(&count, PROBLEM_INVALID, "%s %d is listed twice", table->label,
                      rm_key_id(goods));
        rm_gain_goods(battle, goods, read_int(&count, 0, game->house.stack_size));
    }
}

static void read_variable(struct rm_battle *battle, const struct node *variable)
{
    int32_t count = rm_game(battle)->variable_count;
    char *end = NULL;
    long id = strtol(variable->key, &end, 10);

    if (*end || id < 1 || id >= count)
        node_fail(variable, PROBLEM_UNKNOWN_ID, "the game's variables are numbered from 1 to %d",
                  count - 1);
    else
        rm_set_variable(
            battle, (int32_t)id,
            (double)read_integer(variable, (int64_t)-NUMBER_LIMIT, (int64_t)NUMBER_LIMIT));
}

static void read_flags(struct rm_battle *battle, const struct node *setup)
{
    struct node switches = node_member(setup, "switches");
    struct node variables = node_member(setup, "variables");

    read_length(&switches, RM_ID_LIMIT);
    EACH_ITEM(id, &switches)
        rm_set_switch(battle, read_int(&id, 1, rm_game(battle)->switch_count - 1), true);
    EACH_MEMBER(variable, &variables)
        read_variable(battle, &variable);
}

static void read_party(struct rm_setup *setup, const struct node *node)
{
    read_members(setup, MEMBER(node, "party"));
    read_bag(setup->model, MEMBER(node, "items"), RM_KEY_ITEM);
    read_bag(setup->model, MEMBER(node, "weapons"), RM_KEY_WEAPON);
    read_bag(setup->model, MEMBER(node, "armors"), RM_KEY_ARMOR);
    rm_gain_gold(setup->model, read_int_or(MEMBER(node, "gold"), 0, RM_MAX_GOLD, 0));
}

static void take_stored_party(struct rm_setup *setup, const struct node *node,
                              const struct rm_battle *party)
{
    for (const char *const *field = WORDS(OWN_PARTY_FIELDS); *field; field++) {
        if (MEMBER(node, *field)->json)
            node_fail(MEMBER(node, *field), PROBLEM_INVALID,
                      "a stored party brings its own members, bag and gold");
    }
    rm_copy_party(setup->model, party);
}

static void read_bans(struct rm_battle *battle, const struct node *list, int32_t table)
{
    if (battle->ban_count + read_length(list, SIZE_MAX) > RM_BAN_LIMIT)
        node_fail(list->parent, PROBLEM_OUT_OF_RANGE, "a set-up may ban %d skills and items in all",
                  RM_BAN_LIMIT);
    EACH_ITEM(row, list) {
        int32_t id = rm_read_row(battle, &row, table);

        battle->bans[battle->ban_count++] =
            rm_key(table == TABLE_ITEMS ? RM_KEY_ITEM : RM_KEY_SKILL, id);
    }
}

static void read_terms(struct rm_battle *battle, const struct node *setup)
{
    struct node ban = node_member(setup, "ban");

    battle->advantage =
        (uint8_t)read_word_or(MEMBER(setup, "advantage"), rm_advantage_words, RM_EVEN);
    battle->can_escape = read_bool_or(MEMBER(setup, "can_escape"), true);
    battle->max_turns = read_int_or(MEMBER(setup, "max_turns"), 1, TURN_LIMIT, USUAL_TURNS);
    read_optional_object(&ban, WORDS("skills", "items"));
    read_bans(battle, MEMBER(&ban, "skills"), TABLE_SKILLS);
    read_bans(battle, MEMBER(&ban, "items"), TABLE_ITEMS);
}

static size_t count_members(const struct rm_game *game, const struct node *setup)
{
    const struct node *party = MEMBER(setup, "party");

    return party->json ? read_length(party, RM_PARTY_LIMIT) : game->starting_party_count;
}

/* What the party brings, counted before it is read. */
static struct rm_reach count_held(const struct rm_game *game, const struct node *setup,
                                  const struct rm_battle *stored)
{
    struct rm_reach held = { (uint32_t)count_members(game, setup), 0 };

    if (stored)
        held = (struct rm_reach){ stored->actor_count, stored->entry_count };
    for (const char *const *field = WORDS("items", "weapons", "armors", "variables"); *field;
         field++)
        held.entries += (uint32_t)json_object_size(MEMBER(setup, *field)->json);
    return held;
}

static struct fray_setup *finish(struct rm_setup *setup, const struct node *node)
{
    if (node_ok(node))
        rm_setup_seal(setup);
    if (setup->model->base.fault)
        node_fail(MEMBER(node, "party"), PROBLEM_BAD_GAME, "%s",
                  fault_text(&setup->model->base, (char[FAULT_TEXT_SIZE]){ "" }));
    if (node_ok(node))
        return &setup->base;
    free(setup);
    return NULL;
}

struct fray_setup *rm_read_setup(const struct fray_game *base, const struct node *node,
                                 const struct setup_context *context)
{
    const struct rm_game *game = (const struct rm_game *)base;
    const struct rm_battle *stored = (const struct rm_battle *)context->party;

    read_object(node, WORDS(PARTY_FIELDS, "troop", "advantage", "can_escape", "max_turns", "ban"));
    int32_t troop = read_row(MEMBER(node, "troop"), &base->tables[TABLE_TROOPS]);
    struct rm_reach held = context->carried ? game->everything : count_held(game, node, stored);
    size_t members = count_members(game, node);

    if (!node_ok(node))
        return NULL;
    struct rm_setup *setup = rm_setup_new(game, troop, held, members);

    if (stored)
        take_stored_party(setup, node, stored);
    else
        read_party(setup, node);
    read_flags(setup->model, node);
    read_terms(setup->model, node);
    setup->model->base.real_time = context->real_time && game->system == RM_TIME_ACTIVE;
    return finish(setup, node);
}

struct fray_setup *rm_read_party_setup(const struct fray_game *base, const struct node *node)
{
    const struct rm_game *game = (const struct rm_game *)base;

    read_object(node, WORDS(PARTY_FIELDS));
    struct rm_setup *setup = rm_setup_new(game, 0, game->everything, count_members(game, node));

    read_party(setup, node);
    read_flags(setup->model, node);
    return finish(setup, node);
}
