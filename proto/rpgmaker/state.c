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

static void write_gauge(struct writer *writer, const struct rm_gauge *gauge)
{
    write_open(writer, '{');
    write_text(write_key(writer, "stage"), rm_stage_words[gauge->stage]);
    write_number(write_key(writer, "charge"), gauge->charge);
    write_close(writer, '}');
}

static void write_lists(const struct sheet *sheet, const struct rm_battler *who)
{
    struct writer *writer = sheet->writer;
    double buffs[RM_PARAMS];

    for (size_t param = 0; param < RM_PARAMS; param++)
        buffs[param] = who->buffs[param];
    PUT(sheet, "params", numbers, who->stats, RM_PARAMS);
    PUT(sheet, "buffs", numbers, buffs, RM_PARAMS);
    if (put_open(sheet, "states", '[')) {
        for (size_t i = 0; i < who->state_count; i++)
            write_int(writer, who->states[i].id);
        write_close(writer, ']');
    }
}

static void write_battler(const struct sheet *sheet, const struct rm_battle *battle,
                          const struct rm_battler *who)
{
    PUT(sheet, "hp", number, who->hp);
    PUT(sheet, "mp", number, who->mp);
    PUT(sheet, "tp", number, who->tp);
    write_lists(sheet, who);
    if (battle->timed && battle->in_battle)
        PUT(sheet, "gauge", gauge, &who->gauge);
}

static void write_belongings(const struct sheet *sheet, const struct rm_battle *battle,
                             const struct rm_battler *actor)
{
    struct writer *writer = sheet->writer;

    if (put_open(sheet, "equips", '[')) {
        for (int32_t slot = 0; slot < rm_game(battle)->slot_count; slot++)
            write_int(writer, rm_key_id(rm_equips(battle, actor)[slot]));
        write_close(writer, ']');
    }
    if (put_open(sheet, "skills", '[')) {
        for (int32_t id = 0; (id = rm_next_skill(battle, actor, id));)
            write_int(writer, id);
        write_close(writer, ']');
    }
}

static void write_career(const struct sheet *sheet, const struct rm_battle *battle,
                         const struct rm_battler *actor)
{
    bool is_at_top = actor->level >= rm_game(battle)->actors[actor->id].max_level;

    PUT(sheet, "name", text, rm_name(battle, actor));
    PUT(sheet, "class", int, actor->class_id);
    PUT(sheet, "exp", number, actor->exp);
    PUT(sheet, "exp_to_next_level", number,
        is_at_top ? NAN : rm_exp_for_level(battle, actor, actor->level + 1) - actor->exp);
    write_belongings(sheet, battle, actor);
}

/* What seldom changes is left out while a battle goes on, unless fields are asked for by name. */
static bool is_whole(const struct rm_battle *battle, const struct view *view)
{
    return !battle->troop_id || battle->base.outcome || view->fields;
}

static void write_party(struct writer *writer, const struct rm_battle *battle,
                        const struct view *view)
{
    const struct sheet *sheet = &(struct sheet){ writer, view, "party" };

    write_open(writer, '[');
    RM_EACH_IN_ROSTER(actor, battle) {
        write_open(writer, '{');
        PUT(sheet, "actor", int, actor->id);
        PUT(sheet, "level", int, actor->level);
        if (is_whole(battle, view))
            write_career(sheet, battle, actor);
        write_battler(sheet, battle, actor);
        if (actor->hidden)
            PUT(sheet, "hidden", bool, true);
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static void write_troop(struct writer *writer, const struct rm_battle *battle,
                        const struct view *view)
{
    const struct sheet *sheet = &(struct sheet){ writer, view, "troop" };

    write_open(writer, '[');
    RM_EACH_MEMBER(enemy, battle, &battle->troop) {
        write_open(writer, '{');
        PUT(sheet, "enemy", int, enemy->id);
        write_battler(sheet, battle, enemy);
        PUT(sheet, "hidden", bool, enemy->hidden);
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
    const struct sheet *sheet = &(struct sheet){ writer, view, NULL };

    PUT(sheet, "party", party, battle, view);
    if (battle->troop_id)
        PUT(sheet, "troop", troop, battle, view);
    PUT(sheet, "gold", number, battle->gold);
    PUT(sheet, "items", entries, battle, RM_KEY_ITEM);
    if (is_whole(battle, view))
        PUT(sheet, "weapons", entries, battle, RM_KEY_WEAPON);
    if (is_whole(battle, view))
        PUT(sheet, "armors", entries, battle, RM_KEY_ARMOR);
    PUT(sheet, "switches", bits, battle->switches, rm_switch_words(rm_game(battle)));
    PUT(sheet, "variables", entries, battle, RM_KEY_VARIABLE);
    if (battle->request && put_key(sheet, "request"))
        rm_write_request(writer, battle);
    if (base->outcome == FRAY_VICTORY)
        PUT(sheet, "rewards", rewards, base);
}
