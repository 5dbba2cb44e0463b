/* Set-ups of battles and of parties. docs/rulesets/rpgmaker.md describes them. */
#include "core/rpgmaker/setup.h"
#include "core/rpgmaker/battle/layout.h"

#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/sides.h"
#include "proto/rpgmaker/rpgmaker.h"

#include <stdlib.h>

#define OWN_PARTY_FIELDS "party", "absent", "counts", "saved", "items", "weapons", "armors", "gold"
#define PARTY_FIELDS SETUP_COMMON_FIELDS, OWN_PARTY_FIELDS, "switches", "variables"

enum { USUAL_TURNS = 100, TURN_LIMIT = 1000000 };

static void read_members(struct rm_setup *setup, const struct node *party,
                         const struct node *absent)
{
    const struct rm_game *game = rm_game(setup->model);

    if (party->json && !read_length(party, RM_PARTY_LIMIT))
        node_fail(party, PROBLEM_INVALID,
                  "a party needs a member; leave the field out for the game's starting party");
    EACH_ITEM(member, party)
        rm_read_member(setup, &member, true);
    EACH_ITEM(member, absent)
        rm_read_member(setup, &member, false);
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

static void read_counts(struct rm_battle *battle, const struct node *counts)
{
    if (!counts->json || !read_object(counts, WORDS("steps", "battles", "wins", "escapes")))
        return;
    battle->steps = (uint32_t)read_int_or(MEMBER(counts, "steps"), 0, INT32_MAX, 0);
    battle->battles = (uint32_t)read_int_or(MEMBER(counts, "battles"), 0, INT32_MAX, 0);
    battle->wins = (uint32_t)read_int_or(MEMBER(counts, "wins"), 0, INT32_MAX, 0);
    battle->escapes = (uint32_t)read_int_or(MEMBER(counts, "escapes"), 0, INT32_MAX, 0);
}

static void read_flags(struct rm_battle *battle, const struct node *setup)
{
    struct node switches = node_member(setup, "switches");

    read_length(&switches, RM_ID_LIMIT);
    EACH_ITEM(id, &switches)
        rm_set_switch(battle, read_int(&id, 1, rm_game(battle)->switch_count - 1), true);
    rm_read_variables(battle, MEMBER(setup, "variables"));
}

static void read_party(struct rm_setup *setup, const struct node *node)
{
    read_members(setup, MEMBER(node, "party"), MEMBER(node, "absent"));
    read_counts(setup->model, MEMBER(node, "counts"));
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
    battle->can_lose = read_bool_or(MEMBER(setup, "can_lose"), false);
    battle->max_turns = read_int_or(MEMBER(setup, "max_turns"), 1, TURN_LIMIT, USUAL_TURNS);
    read_optional_object(&ban, WORDS("skills", "items"));
    read_bans(battle, MEMBER(&ban, "skills"), TABLE_SKILLS);
    read_bans(battle, MEMBER(&ban, "items"), TABLE_ITEMS);
}

static size_t count_members(const struct rm_game *game, const struct node *setup)
{
    const struct node *party = MEMBER(setup, "party");

    return (party->json ? read_length(party, RM_PARTY_LIMIT) : game->starting_party_count) +
           read_length(MEMBER(setup, "absent"), RM_CAST_LIMIT);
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

    read_object(node, WORDS(PARTY_FIELDS, "troop", "advantage", "can_escape", "can_lose",
                            "max_turns", "ban"));
    int32_t troop = read_row(MEMBER(node, "troop"), &base->tables[TABLE_TROOPS]);
    struct rm_reach held = context->carried ? game->everything : count_held(game, node, stored);
    size_t members = count_members(game, node);

    if (!node_ok(node))
        return NULL;
    struct rm_layout layout = rm_lay_out(game, troop, held, context->is_studied);
    struct rm_setup *setup = rm_setup_new(game, troop, &layout, members);

    if (stored)
        take_stored_party(setup, node, stored);
    else
        read_party(setup, node);
    if (!stored && !setup->model->roster_count && !setup->model->base.fault)
        node_fail(MEMBER(node, "party"), PROBLEM_MISSING_FIELD,
                  "the game starts with nobody in the party, so give a \"party\" or a \"save\"");
    read_flags(setup->model, node);
    read_terms(setup->model, node);
    setup->model->base.real_time = context->real_time && game->system == RM_TIME_ACTIVE;
    return finish(setup, node);
}

struct fray_setup *rm_read_party_setup(const struct fray_game *base, const struct node *node)
{
    const struct rm_game *game = (const struct rm_game *)base;

    read_object(node, WORDS(PARTY_FIELDS));
    struct rm_layout layout = rm_lay_out(game, 0, game->everything, false);
    struct rm_setup *setup = rm_setup_new(game, 0, &layout, count_members(game, node));

    read_party(setup, node);
    read_flags(setup->model, node);
    return finish(setup, node);
}
