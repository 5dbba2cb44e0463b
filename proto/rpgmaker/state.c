/* The state of a battle or a party. */
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/actor.h"
#include "proto/rpgmaker/rpgmaker.h"

#define BATTLER_FIELDS(side) \
    side ".hp", side ".mp", side ".tp", side ".params", side ".buffs", side ".states", side ".gauge"

const char *const rm_state_fields[] = {
    "party",
    "troop",
    "gold",
    "items",
    "weapons",
    "armors",
    "switches",
    "variables",
    "request",
    "rewards",
    "party.actor",
    "party.level",
    "party.name",
    "party.class",
    "party.exp",
    "party.exp_to_next_level",
    "party.equips",
    "party.skills",
    "party.hidden",
    BATTLER_FIELDS("party"),
    "troop.enemy",
    "troop.hidden",
    BATTLER_FIELDS("troop"),
    NULL,
};

/* One battler's object, as it is being written. */
struct entry {
    struct writer *writer;
    const struct view *view;
    const char *side;
};

static inline bool key(const struct entry *entry, const char *name)
{
    return view_wants(entry->view, entry->side, name) && write_key(entry->writer, name);
}

static void write_gauge(struct writer *writer, const struct rm_gauge *gauge)
{
    write_open(writer, '{');
    write_text(write_key(writer, "stage"), rm_stage_words[gauge->stage]);
    write_number(write_key(writer, "charge"), gauge->charge);
    write_close(writer, '}');
}

static void write_lists(const struct entry *entry, const struct rm_battler *who)
{
    struct writer *writer = entry->writer;

    if (key(entry, "params")) {
        write_open(writer, '[');
        for (size_t param = 0; param < RM_PARAMS; param++)
            write_number(writer, who->stats[param]);
        write_close(writer, ']');
    }
    if (key(entry, "buffs")) {
        write_open(writer, '[');
        for (size_t param = 0; param < RM_PARAMS; param++)
            write_int(writer, who->buffs[param]);
        write_close(writer, ']');
    }
    if (key(entry, "states")) {
        write_open(writer, '[');
        for (size_t i = 0; i < who->state_count; i++)
            write_int(writer, who->states[i].id);
        write_close(writer, ']');
    }
}

static void write_battler(const struct entry *entry, const struct rm_battle *battle,
                          const struct rm_battler *who)
{
    if (key(entry, "hp"))
        write_number(entry->writer, who->hp);
    if (key(entry, "mp"))
        write_number(entry->writer, who->mp);
    if (key(entry, "tp"))
        write_number(entry->writer, who->tp);
    write_lists(entry, who);
    if (battle->timed && battle->in_battle && key(entry, "gauge"))
        write_gauge(entry->writer, &who->gauge);
}

static void write_belongings(const struct entry *entry, const struct rm_battle *battle,
                             const struct rm_battler *actor)
{
    struct writer *writer = entry->writer;

    if (key(entry, "equips")) {
        write_open(writer, '[');
        for (int32_t slot = 0; slot < rm_game(battle)->slot_count; slot++)
            write_int(writer, rm_key_id(rm_equips(battle, actor)[slot]));
        write_close(writer, ']');
    }
    if (key(entry, "skills")) {
        write_open(writer, '[');
        for (int32_t id = 0; (id = rm_next_skill(battle, actor, id));)
            write_int(writer, id);
        write_close(writer, ']');
    }
}

static void write_career(const struct entry *entry, const struct rm_battle *battle,
                         const struct rm_battler *actor)
{
    bool is_at_top = actor->level >= rm_game(battle)->actors[actor->id].max_level;

    if (key(entry, "name"))
        write_text(entry->writer, rm_name(battle, actor));
    if (key(entry, "class"))
        write_int(entry->writer, actor->class_id);
    if (key(entry, "exp"))
        write_number(entry->writer, actor->exp);
    if (key(entry, "exp_to_next_level"))
        write_number(entry->writer,
                     is_at_top ? NAN
                               : rm_exp_for_level(battle, actor, actor->level + 1) - actor->exp);
    write_belongings(entry, battle, actor);
}

/* What seldom changes is left out while a battle goes on, unless fields are asked for by name. */
static bool is_whole(const struct rm_battle *battle, const struct view *view)
{
    return !battle->troop_id || battle->base.outcome || view->fields;
}

static void write_party(struct writer *writer, const struct rm_battle *battle,
                        const struct view *view)
{
    const struct entry entry = { writer, view, "party" };

    write_open(writer, '[');
    RM_EACH_IN_ROSTER(actor, battle) {
        write_open(writer, '{');
        if (key(&entry, "actor"))
            write_int(writer, actor->id);
        if (key(&entry, "level"))
            write_int(writer, actor->level);
        if (is_whole(battle, view))
            write_career(&entry, battle, actor);
        write_battler(&entry, battle, actor);
        if (actor->hidden && key(&entry, "hidden"))
            write_bool(writer, true);
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static void write_troop(struct writer *writer, const struct rm_battle *battle,
                        const struct view *view)
{
    const struct entry entry = { writer, view, "troop" };

    write_open(writer, '[');
    RM_EACH_MEMBER(enemy, battle, &battle->troop) {
        write_open(writer, '{');
        if (key(&entry, "enemy"))
            write_int(writer, enemy->id);
        write_battler(&entry, battle, enemy);
        if (key(&entry, "hidden"))
            write_bool(writer, enemy->hidden);
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static void write_entries(struct writer *writer, const struct rm_battle *battle,
                          enum rm_key_kind kind)
{
    write_open(writer, '{');
    RM_EACH_ENTRY(entry, battle, kind) {
        if (entry->value != 0 && !isnan(entry->value))
            write_number(write_int_key(writer, rm_key_id(entry->key)), entry->value);
    }
    write_close(writer, '}');
}

static void write_switches(struct writer *writer, const struct rm_battle *battle)
{
    write_open(writer, '[');
    for (size_t word = 0; word < rm_switch_words(rm_game(battle)); word++) {
        EACH_BIT(bit, battle->switches[word])
            write_int(writer, (int64_t)(word * 64 + bit));
    }
    write_close(writer, ']');
}

static void write_rewards(struct writer *writer, const struct fray_battle *base)
{
    write_open(writer, '{');
    write_number(write_key(writer, "exp"), base->exp);
    write_number(write_key(writer, "gold"), base->gold);
    write_close(writer, '}');
}

void rm_write_state(struct writer *writer, const struct fray_battle *base, const struct view *view)
{
    const struct rm_battle *battle = (const struct rm_battle *)base;

    if (view_key(view, writer, "party"))
        write_party(writer, battle, view);
    if (battle->troop_id && view_key(view, writer, "troop"))
        write_troop(writer, battle, view);
    if (view_key(view, writer, "gold"))
        write_number(writer, battle->gold);
    if (view_key(view, writer, "items"))
        write_entries(writer, battle, RM_KEY_ITEM);
    if (is_whole(battle, view) && view_key(view, writer, "weapons"))
        write_entries(writer, battle, RM_KEY_WEAPON);
    if (is_whole(battle, view) && view_key(view, writer, "armors"))
        write_entries(writer, battle, RM_KEY_ARMOR);
    if (view_key(view, writer, "switches"))
        write_switches(writer, battle);
    if (view_key(view, writer, "variables"))
        write_entries(writer, battle, RM_KEY_VARIABLE);
    if (battle->request && view_key(view, writer, "request"))
        rm_write_request(writer, battle);
    if (base->outcome == FRAY_VICTORY && view_key(view, writer, "rewards"))
        write_rewards(writer, base);
}
