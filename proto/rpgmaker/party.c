/* The commands of a party between battles. docs/rulesets/parties.md describes them. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/flow/flow.h"
#include "core/rpgmaker/flow/options.h"
#include "core/rpgmaker/menus/menu.h"
#include "proto/rpgmaker/rpgmaker.h"

#define AMOUNT_LIMIT 1000000000000

enum { COMMAND_LIMIT = 1000, STEP_LIMIT = 100000 };

/* One command, on a party that is thrown away if it fails. */
struct order {
    struct rm_battle *party;
    const struct node *node;
    struct rm_battler *actor; /* Its `member`, where it takes one. */
    uint32_t walked;          /* By the commands before it in the list. */
};

#define FIELD(order, name) MEMBER((order)->node, name)

static struct rm_battler *read_member(const struct order *order, const struct node *node)
{
    struct rm_battle *party = order->party;

    if (!party->roster_count)
        node_fail(node, PROBLEM_ILLEGAL, "the party has no members");
    int place = party->roster_count ? read_int(node, 0, party->roster_count - 1) : 0;

    return node_ok(node) ? rm_battler(party, party->roster[place]) : NULL;
}

static int32_t read_slot(const struct order *order)
{
    return read_int(FIELD(order, "slot"), 0, rm_game(order->party)->slot_count - 1);
}

static uint32_t read_gear(const struct order *order, int32_t slot)
{
    if (!FIELD(order, "id")->json)
        node_fail(FIELD(order, "id"), PROBLEM_MISSING_FIELD, "id is missing; 0 empties the slot");
    return rm_read_gear(order->party, order->actor, slot, FIELD(order, "id"));
}

static int32_t read_id(const struct order *order, int32_t table)
{
    return rm_read_row(order->party, FIELD(order, "id"), table);
}

static double read_amount(const struct order *order)
{
    return (double)read_integer(FIELD(order, "amount"), -AMOUNT_LIMIT, AMOUNT_LIMIT);
}

static void equip(const struct order *order)
{
    static const char *const causes[] = {
        [RM_SLOT_LOCKED] = "the slot is locked or sealed",
        [RM_WRONG_SLOT] = "it is for another slot",
        [RM_CANNOT_WEAR] = "no trait allows its type",
        [RM_NOT_IN_BAG] = "the party has none",
    };
    struct rm_battle *party = order->party;
    int32_t slot = read_slot(order);
    uint32_t gear = read_gear(order, slot);
    enum rm_objection objection = rm_check_equip(party, order->actor, slot, gear);

    if (objection)
        node_fail(FIELD(order, objection == RM_SLOT_LOCKED ? "slot" : "id"), PROBLEM_ILLEGAL,
                  "%s cannot %s %s: %s", rm_name(party, order->actor), gear ? "wear" : "empty",
                  gear ? rm_row_name(party, rm_goods_row(gear)) : "the slot", causes[objection]);
    else
        rm_change_equip(party, order->actor, slot, gear);
}

static void force_equip(const struct order *order)
{
    int32_t slot = read_slot(order);

    rm_force_equip(order->party, order->actor, slot, read_gear(order, slot));
}

/* What could be worn only thanks to it goes to the bag, whereas forcing would destroy that too. */
static void discard(const struct order *order)
{
    int32_t slot = read_slot(order);

    if (!node_ok(order->node))
        return;
    rm_equips(order->party, order->actor)[slot] = 0;
    rm_derive_all(order->party, order->actor);
    rm_refresh(order->party, order->actor);
}

static void use(const struct order *order, struct rm_battler *user, const struct rm_usable *usable)
{
    struct rm_battle *party = order->party;
    const char *name = rm_row_name(party, usable->row);
    bool has_target = rm_menu_asks_target(usable) && FIELD(order, "target")->json;
    struct rm_battler *target = has_target ? read_member(order, FIELD(order, "target")) : NULL;
    enum rm_objection objection = rm_check_use(party, user, usable, target);

    if (objection == RM_NOT_USABLE)
        node_fail(FIELD(order, "id"), PROBLEM_ILLEGAL, "%s cannot be used: %s", name,
                  rm_why_unusable(party, user, usable, true));
    else if (objection == RM_NEEDS_TARGET)
        node_fail(FIELD(order, "target"), PROBLEM_ILLEGAL, "%s needs a target", name);
    else if (objection)
        node_fail(FIELD(order, target ? "target" : "id"), PROBLEM_ILLEGAL,
                  "%s would have no effect on %s", name,
                  target ? rm_name(party, target) : "anyone");
    else
        rm_use(party, user, usable, target);
}

static void use_item(const struct order *order)
{
    int32_t id = read_id(order, TABLE_ITEMS);

    if (node_ok(order->node))
        use(order, rm_item_user(order->party), &rm_game(order->party)->items[id]);
}

static void use_skill(const struct order *order)
{
    int32_t id = read_id(order, TABLE_SKILLS);

    if (node_ok(order->node))
        use(order, order->actor, rm_skill(order->party, id));
}

static void swap(const struct order *order)
{
    const struct rm_battler *other = read_member(order, FIELD(order, "with"));

    if (other)
        rm_swap(order->party, order->actor->place, other->place);
}

static void set_level(const struct order *order)
{
    rm_change_level(order->party, order->actor,
                    read_int(FIELD(order, "level"), INT32_MIN, INT32_MAX), false);
}

static void change_class(const struct order *order)
{
    int32_t id = read_id(order, RM_CLASSES);

    rm_change_class(order->party, order->actor, id, read_bool_or(FIELD(order, "keep_exp"), false));
}

static void walk(const struct order *order)
{
    int32_t steps = read_int(FIELD(order, "steps"), 0, STEP_LIMIT);

    if (order->walked + (uint32_t)steps > STEP_LIMIT)
        node_fail(FIELD(order, "steps"), PROBLEM_OUT_OF_RANGE, "a list may walk %d steps in all",
                  STEP_LIMIT);
    else
        rm_take_steps(order->party, steps, read_bool_or(FIELD(order, "damage_floor"), false));
}

static void rename_actor(const struct order *order)
{
    rm_read_name(order->party, order->actor, FIELD(order, "name"));
}

static void join(const struct order *order)
{
    int32_t id = rm_read_row(order->party, FIELD(order, "actor"), TABLE_HEROES);
    struct rm_battler *actor = rm_actor(order->party, id);

    if (read_bool_or(FIELD(order, "reset"), false) && actor)
        rm_reset_actor(order->party, actor);
    rm_join(order->party, id);
}

static void gain_goods(const struct order *order, enum rm_key_kind kind)
{
    int32_t id = read_id(order, rm_goods_row(rm_key(kind, 0)).table);

    rm_gain_goods(order->party, rm_goods(rm_game(order->party), kind, id), read_amount(order));
}

static void choose(const struct order *order)
{
    node_fail(order->node, PROBLEM_ILLEGAL, "there is no choice to answer");
}

/* X(action, what it does, whether it takes a member, its other fields) */
#define ACTIONS(X)                                                               \
    X(equip, equip(order), true, "slot", "id")                                   \
    X(force_equip, force_equip(order), true, "slot", "id")                       \
    X(discard, discard(order), true, "slot")                                     \
    X(optimize, rm_optimize_equips(party, actor), true, NULL)                    \
    X(clear_equips, rm_clear_equips(party, actor), true, NULL)                   \
    X(use_item, use_item(order), false, "id", "target")                          \
    X(use_skill, use_skill(order), true, "id", "target")                         \
    X(swap, swap(order), true, "with")                                           \
    X(gain_exp, rm_gain_exp(party, actor, read_amount(order)), true, "amount")   \
    X(set_level, set_level(order), true, "level")                                \
    X(change_class, change_class(order), true, "id", "keep_exp")                 \
    X(learn, rm_learn(party, actor, read_id(order, TABLE_SKILLS)), true, "id")   \
    X(forget, rm_forget(party, actor, read_id(order, TABLE_SKILLS)), true, "id") \
    X(recover_all, rm_recover_all(party, actor), true, NULL)                     \
    X(walk, walk(order), false, "steps", "damage_floor")                         \
    X(rename, rename_actor(order), true, "name")                                 \
    X(join, join(order), false, "actor", "reset")                                \
    X(leave, rm_leave(party, actor->id), true, NULL)                             \
    X(gain_item, gain_goods(order, RM_KEY_ITEM), false, "id", "amount")          \
    X(gain_weapon, gain_goods(order, RM_KEY_WEAPON), false, "id", "amount")      \
    X(gain_armor, gain_goods(order, RM_KEY_ARMOR), false, "id", "amount")        \
    X(gain_gold, rm_gain_gold(party, read_amount(order)), false, "amount")       \
    X(choose, choose(order), false, "index")

#define X(name, ...) ACTION_##name,
enum action { ACTIONS(X) };
#undef X

#define X(name, ...) #name,
static const char *const action_names[] = { ACTIONS(X) NULL };
#undef X

static const struct form {
    bool takes_member;
    const char *fields[5]; /* The first one is "member". */
} forms[] = {
#define X(name, call, takes_member, ...) { takes_member, { "member", "action", __VA_ARGS__ } },
    ACTIONS(X)
#undef X
};

static void perform(enum action action, const struct order *order)
{
    struct rm_battle *party = order->party;
    struct rm_battler *actor = order->actor;

#define X(name, call, takes_member, ...) \
    case ACTION_##name:                  \
        if (actor || !(takes_member))    \
            (call);                      \
        break;
    switch (action) {
        ACTIONS(X)
    }
#undef X
}

static void carry_out(struct rm_battle *party, const struct node *command, uint32_t walked,
                      struct sink *sink)
{
    struct order order = { party, command, NULL, walked };

    read_object(command, NULL);
    enum action action = (enum action)read_word(FIELD(&order, "action"), action_names);
    const struct form *form = &forms[action];

    read_object(command, form->fields + !form->takes_member);
    if (form->takes_member)
        order.actor = read_member(&order, FIELD(&order, "member"));
    rm_close_request(party);
    party->sink = sink;
    if (node_ok(command))
        perform(action, &order);
    party->sink = NULL;
}

/* A common event that a command starts runs before the next command, as it does in the game. */
static bool carry_out_all(struct rm_battle *party, const struct node *commands, struct sink *sink)
{
    uint32_t first_step = party->steps;
    uint64_t deadline = party->work + RM_HANG_WORK;

    EACH_ITEM(command, commands) {
        party->deadline = deadline;
        if (party->base.outcome)
            return node_fail(&command, PROBLEM_ILLEGAL, "the game is over before this command");
        if (party->request == RM_REQUEST_CHOICE)
            rm_answer_choice(party, &command, sink);
        else
            carry_out(party, &command, party->steps - first_step, sink);
        party->deadline = deadline; /* An answer to a choice does not renew the list's budget. */
        while (node_ok(&command) && rm_step(&party->base, FRAY_FOREVER, sink) == FRAY_WAIT_AGAIN)
            continue;
        if (party->base.fault)
            node_fail(&command, PROBLEM_ILLEGAL, "%s",
                      fault_text(&party->base, (char[FAULT_TEXT_SIZE]){ "" }));
    }
    return node_ok(commands);
}

/* A list applies whole or not at all, so it is tried on a copy first. */
bool rm_command_party(struct rm_battle *party, const struct node *commands, struct sink *sink)
{
    struct fray_battle *trial = fray_battle_fork(&party->base);

    if (!read_length(commands, COMMAND_LIMIT))
        node_fail(commands, PROBLEM_INVALID, "there must be at least one command");
    bool is_allowed = carry_out_all((struct rm_battle *)trial, commands, NULL);

    fray_battle_free(trial);
    return is_allowed && carry_out_all(party, commands, sink);
}
