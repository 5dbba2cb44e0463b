/*
 * Snapshots. Rows are stored by id, which the game's source fixes, and a battler by its number: an
 * actor's counts up from 1 and an enemy's down from -1. What can be derived is left out.
 */
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/events/interpreter.h"
#include "proto/rpgmaker/rpgmaker.h"
#include "proto/snapshot.h"

#include <stdlib.h>

/* clang-format off */
const char *const rm_stage_words[] = { "charging", "charged", "casting", "ready", "acting", NULL };
const char *const rm_advantage_words[] = { "none", "preemptive", "surprise", "roll", NULL };
const char *const rm_request_words[] = { "none", "commands", "choice", "menu", NULL };

static const char *const phase_words[] = {
    "setup", "start", "input", "turn", "action", "turn_end", "aborting", "battle_end", "map", NULL,
};

#define S struct rm_action
static const struct field action_fields[] = {
    FIELD(S, forced), FIELD(S, target), END_OF_FIELDS,
};
#undef S

#define S struct rm_held_state
static const struct field held_fields[] = {
    FIELD(S, id), FIELD(S, turns), FIELD(S, steps), END_OF_FIELDS,
};
#undef S

#define S struct rm_result
static const struct field result_fields[] = {
    FIELD(S, hp_damage), FIELD(S, mp_damage), FIELD(S, tp_damage), FIELD(S, used), FIELD(S, missed),
    FIELD(S, evaded), FIELD(S, critical), FIELD(S, hp_affected), END_OF_FIELDS,
};
#undef S

#define S struct rm_gauge
static const struct field gauge_fields[] = {
    FIELD(S, charge), FIELD(S, cast), FIELD(S, idle), FIELD(S, turns),
    ENUM_FIELD(S, stage, rm_stage_words), FIELD(S, turn_ended), END_OF_FIELDS,
};
#undef S

#define S struct rm_battler
static const struct field battler_fields[] = {
    FIELD(S, id), FIELD(S, hp), FIELD(S, mp), FIELD(S, tp), FIELD(S, hidden), FIELD(S, last_target),
    FIELD(S, recheck_states), FIELD(S, recheck_gear), FIELD(S, unannounced_death),
    FIELD(S, pending_popup), STRUCT_FIELD(S, result, result_fields), ARRAY_FIELD(S, buffs),
    ARRAY_FIELD(S, buff_turns), STRUCT_FIELD(S, gauge, gauge_fields), ARRAY_FIELD(S, growth),
    FIELD(S, class_id), FIELD(S, level), FIELD(S, exp), FIELD(S, knows_missing_skill),
    FIELD(S, shows_letter), FIELD(S, letter), END_OF_FIELDS,
};
#undef S

#define S struct rm_running_action
static const struct field running_fields[] = {
    FIELD(S, next_target), FIELD(S, repeats), FIELD(S, repeats_done), END_OF_FIELDS,
};
#undef S

#define S struct rm_call
static const struct field call_fields[] = {
    FIELD(S, common_event), FIELD(S, page), FIELD(S, next), END_OF_FIELDS,
};
#undef S

#define S struct rm_entry
static const struct field entry_fields[] = { FIELD(S, key), FIELD(S, value), END_OF_FIELDS };
#undef S

#define S struct rm_battle
static const struct field battle_fields[] = {
    ENUM_FIELD(S, phase, phase_words), ENUM_FIELD(S, request, rm_request_words),
    ENUM_FIELD(S, advantage, rm_advantage_words), FIELD(S, alerts), FIELD(S, in_battle),
    FIELD(S, can_escape), FIELD(S, escaped), FIELD(S, all_auto), FIELD(S, forced_turn),
    ENUM_FIELD(S, result, outcome_words), FIELD(S, troop_id), FIELD(S, max_turns),
    FIELD(S, enemy_turns), FIELD(S, escape_ratio), FIELD(S, frame), FIELD(S, work), FIELD(S, deadline),
    { "deed", FIELD_STRUCT, offsetof(S, running), sizeof FIELD_OF(S, running), 0, running_fields, NULL },
    FIELD(S, gold), FIELD(S, steps), FIELD(S, battles),
    FIELD(S, wins), FIELD(S, escapes), ARRAY_FIELD(S, last), FIELD(S, call_count),
    ARRAY_FIELD(S, pages_done), ARRAY_FIELD(S, pages_of_turn), END_OF_FIELDS,
};
#undef S
/* clang-format on */

/* A list whose length is not fixed, of structs with those fields or else of unsigned numbers. */
struct list {
    const char *name;
    void *items;
    size_t size;
    const struct field *fields;
};

#define LIST(name, items, fields) (&(struct list){ name, rm_at(items, 0), sizeof *(items), fields })

static struct field item_field(const struct list *list, size_t count)
{
    return (struct field){ list->name, list->fields ? FIELD_STRUCT : FIELD_UNSIGNED,
                           0,          list->size,
                           count,      list->fields,
                           NULL };
}

static void save_list(struct writer *writer, const struct list *list, size_t count)
{
    struct field field = item_field(list, count);

    if (count)
        snapshot_write_list(writer, &field, list->items);
}

/* Returns how many there are. */
static size_t restore_list(const struct node *object, const struct list *list, size_t room)
{
    size_t count = read_length(MEMBER(object, list->name), room);
    struct field field = item_field(list, count);

    if (count)
        snapshot_read_field(object, &field, list->items);
    return count;
}

static void save_refs(struct writer *writer, const struct rm_battle *battle, const char *name,
                      const rm_ref *refs, size_t count)
{
    if (!count || !*refs)
        return;
    write_open(write_key(writer, name), '[');
    RM_EACH_REF(who, battle, refs, count)
        write_int(writer,
                  who->is_actor ? 1 + (int64_t)rm_actor_number(battle, who->ref) : -1 - who->index);
    write_close(writer, ']');
}

static uint8_t restore_refs(const struct rm_battle *battle, const struct node *list, rm_ref *refs,
                            size_t room)
{
    size_t count = read_length(list, room);

    EACH_ITEM(item, list) {
        int number = read_int(&item, -battle->troop.count, (int)battle->actor_count);

        if (number > 0)
            refs[item.index] = rm_actor_at(battle, (size_t)number - 1)->ref;
        else if (number < 0)
            refs[item.index] = battle->troop.members[-1 - number];
        else
            node_fail(&item, PROBLEM_INVALID, "there is no battler 0");
    }
    return node_ok(list) ? (uint8_t)count : 0;
}

static void save_actions(struct writer *writer, const struct rm_action *actions, size_t count)
{
    write_open(write_key(writer, "actions"), '[');
    for (const struct rm_action *action = actions; action < actions + count; action++) {
        write_open(writer, '{');
        snapshot_write(writer, action_fields, action);
        if (action->usable)
            write_int(
                write_key(writer, action->usable->row.table == TABLE_ITEMS ? "item" : "skill"),
                action->usable->row.id);
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static uint8_t restore_actions(const struct rm_battle *battle, const struct node *object,
                               struct rm_action *actions, size_t room)
{
    struct node list = node_member(object, "actions");
    size_t count = read_length(&list, room);

    EACH_ITEM(node, &list) {
        bool is_item = MEMBER(&node, "item")->json;
        struct node row = node_member(&node, is_item ? "item" : "skill");
        int32_t id =
            row.json ? rm_read_row(battle, &row, is_item ? TABLE_ITEMS : TABLE_SKILLS) : -1;

        snapshot_read(&node, action_fields, &actions[node.index]);
        if (id >= 0)
            actions[node.index].usable =
                &(is_item ? rm_game(battle)->items : rm_game(battle)->skills)[id];
    }
    return (uint8_t)count;
}

static void save_battler(struct writer *writer, const struct rm_battle *battle,
                         const struct rm_battler *who)
{
    const struct rm_game *game = rm_game(battle);

    write_open(writer, '{');
    snapshot_write(writer, battler_fields, who);
    save_list(writer, LIST("states", who->states, held_fields), who->state_count);
    save_actions(writer, rm_actions(battle, who), who->action_count);
    save_list(writer, LIST("removed", rm_removed(battle, who), NULL), who->result.removed_count);
    if (who->is_actor) {
        save_list(writer, LIST("equips", rm_equips(battle, who), NULL), (size_t)game->slot_count);
        write_bits(write_key(writer, "skills"), rm_learned(battle, who), rm_skill_words(game));
    }
    if (who->renamed)
        write_text(write_key(writer, "name"), rm_name(battle, who));
    write_close(writer, '}');
}

static bool is_goods(const struct rm_game *game, uint32_t key)
{
    return rm_goods(game, rm_key_kind(key), rm_key_id(key));
}

/* A snapshot may come from a file, or have been paired with another game. */
static bool fits_game(const struct rm_battle *battle, const struct rm_battler *who)
{
    const struct rm_game *game = rm_game(battle);
    bool fits = rm_exists(game, who->is_actor ? TABLE_HEROES : TABLE_ENEMIES, who->id);

    for (size_t i = 0; i < who->state_count; i++)
        fits &= rm_exists(game, TABLE_STATES, who->states[i].id);
    for (size_t i = 0; i < who->result.removed_count; i++)
        fits &= rm_exists(game, TABLE_STATES, rm_removed(battle, who)[i]);
    for (size_t i = 0; i < RM_PARAMS; i++)
        fits &= within(who->buffs[i], -2, 2);
    for (int32_t slot = 0; who->is_actor && slot < game->slot_count; slot++) {
        uint32_t gear = rm_equips(battle, who)[slot];

        fits &= !gear || (rm_key_kind(gear) != RM_KEY_ITEM && is_goods(game, gear));
    }
    return fits && (!who->is_actor || (rm_exists(game, RM_CLASSES, who->class_id) &&
                                       who->level >= 0 && who->level <= RM_LEVEL_LIMIT));
}

static bool refuse(const struct node *node)
{
    return snapshot_require(node, false, "ids and indexes");
}

static void restore_actor(struct rm_battle *battle, const struct node *node,
                          struct rm_battler *actor)
{
    struct node skills = node_member(node, "skills");

    restore_list(node, LIST("equips", rm_equips(battle, actor), NULL),
                 (size_t)rm_game(battle)->slot_count);
    EACH_ITEM(skill, &skills)
        rm_learn(battle, actor, rm_read_row(battle, &skill, TABLE_SKILLS));
    if (MEMBER(node, "name")->json)
        rm_rename(battle, actor, read_text(MEMBER(node, "name")));
}

static void restore_battler(struct rm_battle *battle, const struct node *node,
                            struct rm_battler *who)
{
    const struct rm_game *game = rm_game(battle);

    snapshot_read(node, battler_fields, who);
    who->state_count = (uint16_t)restore_list(node, LIST("states", who->states, held_fields),
                                              game->state_capacity);
    who->action_count =
        restore_actions(battle, node, rm_actions(battle, who), game->action_capacity);
    who->result.removed_count = (uint16_t)restore_list(
        node, LIST("removed", rm_removed(battle, who), NULL), game->state_capacity);
    if (who->is_actor)
        restore_actor(battle, node, who);
    snapshot_limit(node, battler_fields, who, INT32_MAX / 2);
    if (!node_ok(node) || !fits_game(battle, who)) {
        refuse(node);
        return;
    }
    bool recheck_states = who->recheck_states;
    bool recheck_gear = who->recheck_gear;

    rm_derive_all(battle, who);
    rm_note_life(battle, who);
    who->recheck_states = recheck_states;
    who->recheck_gear = recheck_gear;
}

/* The outermost call keeps its branches after its event has ended. */
static void save_calls(struct writer *writer, const struct rm_battle *battle)
{
    write_open(write_key(writer, "calls"), '[');
    for (size_t depth = 0; depth < battle->call_count || depth < battle->has_called; depth++) {
        const struct rm_call *call = rm_call(battle, depth);

        write_open(writer, '{');
        snapshot_write(writer, call_fields, call);
        write_open(write_key(writer, "branches"), '[');
        for (size_t indent = 0; indent < rm_game(battle)->indent_capacity; indent++)
            write_int(writer, call->branches[indent]);
        write_close(writer, ']');
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static bool is_call(const struct rm_battle *battle, const struct rm_call *call)
{
    const struct rm_game *game = rm_game(battle);
    bool exists =
        call->common_event
            ? rm_exists(game, RM_COMMON_EVENTS, call->common_event)
            : battle->troop_id && (size_t)call->page < game->troops[battle->troop_id].page_count;

    return exists && rm_event_of(battle, call)->reachable && call->next >= 0 &&
           call->next <= rm_event_of(battle, call)->count;
}

static void restore_calls(struct rm_battle *battle, const struct node *calls)
{
    size_t count = read_length(calls, rm_game(battle)->call_capacity);

    battle->has_called = count;
    EACH_ITEM(node, calls) {
        struct rm_call *call = rm_call(battle, node.index);

        snapshot_read(&node, call_fields, call);
        for (size_t indent = 0; indent < rm_game(battle)->indent_capacity; indent++)
            call->branches[indent] = (int16_t)read_int_or(ITEM(MEMBER(&node, "branches"), indent),
                                                          INT16_MIN, INT16_MAX, RM_BRANCH_UNSET);
        if (!is_call(battle, call))
            refuse(&node);
    }
    if (battle->call_count > count)
        refuse(calls);
}

void rm_save(struct writer *writer, const struct fray_battle *base)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;

    snapshot_write(writer, battle_fields, battle);
    if (battle->can_lose)
        write_bool(write_key(writer, "can_lose"), true);
    write_open(write_key(writer, "actors"), '[');
    for (size_t i = 0; i < battle->actor_count; i++)
        save_battler(writer, battle, rm_actor_at(battle, i));
    write_close(writer, ']');
    write_open(write_key(writer, "enemies"), '[');
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        save_battler(writer, battle, enemy);
    write_close(writer, ']');
    save_refs(writer, battle, "roster", battle->roster, (size_t)battle->roster_count);
    save_refs(writer, battle, "queue", battle->queue + battle->queue_next,
              (size_t)battle->queue_count - battle->queue_next);
    save_refs(writer, battle, "subject", &battle->subject, 1);
    save_refs(writer, battle, "forced", &battle->forced, 1);
    save_actions(writer, &battle->running.action, 1);
    save_refs(writer, battle, "user", &battle->running.user, 1);
    save_refs(writer, battle, "reflector", &battle->running.reflector, 1);
    save_refs(writer, battle, "targets", battle->running.targets, battle->running.target_count);
    save_list(writer, LIST("ledger", rm_entries(battle), entry_fields), battle->entry_count);
    save_list(writer, LIST("reserved", battle->reserved, NULL), battle->reserved_count);
    save_list(writer, LIST("bans", battle->bans, NULL), battle->ban_count);
    write_bits(write_key(writer, "switches"), battle->switches, rm_switch_words(rm_game(battle)));
    save_calls(writer, battle);
}

static void restore_battlers(struct rm_battle *battle, const struct node *saved)
{
    struct node actors = node_member(saved, "actors");
    struct node enemies = node_member(saved, "enemies");
    struct rm_running_action *running = &battle->running;

    read_length(&actors, battle->layout.actor_capacity);
    read_length(&enemies,
                battle->troop_id ? rm_game(battle)->troops[battle->troop_id].member_count : 0);
    EACH_ITEM(actor, &actors)
        restore_battler(battle, &actor, rm_place_actor(battle, 0));
    battle->roster_count =
        restore_refs(battle, MEMBER(saved, "roster"), battle->roster, RM_PARTY_LIMIT);
    if (!node_ok(saved))
        return;
    rm_update_party(battle);
    EACH_ITEM(enemy, &enemies)
        restore_battler(battle, &enemy, rm_place_enemy(battle, 0));
    battle->queue_count =
        restore_refs(battle, MEMBER(saved, "queue"), battle->queue, RM_QUEUE_LIMIT);
    restore_refs(battle, MEMBER(saved, "subject"), &battle->subject, 1);
    restore_refs(battle, MEMBER(saved, "forced"), &battle->forced, 1);
    restore_actions(battle, saved, &running->action, 1);
    restore_refs(battle, MEMBER(saved, "user"), &running->user, 1);
    restore_refs(battle, MEMBER(saved, "reflector"), &running->reflector, 1);
    running->target_count = restore_refs(battle, MEMBER(saved, "targets"), running->targets,
                                         COUNT_OF(running->targets));
}

static bool is_known_key(const struct rm_game *game, uint32_t key)
{
    if (rm_key_kind(key) == RM_KEY_LETTER)
        return rm_exists(game, TABLE_ENEMIES, rm_key_id(key));
    return rm_key_kind(key) > RM_KEY_ARMOR || is_goods(game, key);
}

static void restore_lists(struct rm_battle *battle, const struct node *saved)
{
    struct node switches = node_member(saved, "switches");

    battle->entry_count = (uint32_t)restore_list(
        saved, LIST("ledger", rm_entries(battle), entry_fields), battle->layout.entry_capacity);
    battle->reserved_count =
        (uint8_t)restore_list(saved, LIST("reserved", battle->reserved, NULL), RM_RESERVED_LIMIT);
    battle->ban_count =
        (uint8_t)restore_list(saved, LIST("bans", battle->bans, NULL), RM_BAN_LIMIT);
    EACH_ITEM(id, &switches)
        rm_set_switch(battle, read_int(&id, 1, RM_ID_LIMIT), true);
    for (const struct rm_entry *at = rm_entries(battle);
         at < rm_entries(battle) + battle->entry_count; at++) {
        if ((at > rm_entries(battle) && at[-1].key >= at->key) ||
            !is_known_key(rm_game(battle), at->key))
            refuse(MEMBER(saved, "ledger"));
    }
}

struct fray_battle *rm_restore(const struct fray_game *base, const struct node *saved)
{
    const struct rm_game *game = (const struct rm_game *)base;
    const struct node *troop_id = MEMBER(saved, "troop_id");
    int32_t troop = troop_id->json ? read_row(troop_id, &base->tables[TABLE_TROOPS]) : 0;
    struct rm_reach held = { (uint32_t)read_length(MEMBER(saved, "actors"), RM_CAST_LIMIT),
                             (uint32_t)read_length(MEMBER(saved, "ledger"), UINT32_MAX) };

    if (!node_ok(saved))
        return NULL;
    struct rm_layout layout = rm_lay_out(game, troop, troop ? held : game->everything, false);
    struct rm_battle *battle = memory_new(1, rm_layout_size(&layout));

    rm_battle_init(battle, game, troop, &layout);
    snapshot_read(saved, battle_fields, battle);
    battle->can_lose = read_bool_or(MEMBER(saved, "can_lose"), false);
    restore_battlers(battle, saved);
    restore_lists(battle, saved);
    restore_calls(battle, MEMBER(saved, "calls"));
    if (node_ok(saved))
        return &battle->base;
    free(battle);
    return NULL;
}
