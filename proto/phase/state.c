/* A battle's state, as clients see it. */
#include "proto/phase/phase.h"

#define ACTOR_FIELDS(group)                                                            \
    group, group ".hp", group ".max_hp", group ".defence", group ".actions",           \
        group ".bonus_actions", group ".exhaustion", group ".charge", group ".states", \
        group ".rounds"

/* clang-format off */
const char *const phase_state_fields[] = {
    "round", "phase", "formation", "row", "tp", "max_tp", "gold", "items", "rank", "exp", "needed",
    "charms", "charm_cooldown", "taunter", "companions", "blocks", "projectiles", "defeated",
    "bestiary", "request", "rewards",
    ACTOR_FIELDS("party"), "party.actor", "party.place", "party.attack", "party.down",
    "party.skills", "party.medals",
    ACTOR_FIELDS("troop"), "troop.enemy", "troop.status", "troop.hidden", "troop.slot",
    "troop.position", "troop.falling", "troop.guarding", "troop.reacting", "troop.item",
    NULL,
};
/* clang-format on */

/* Writes the members that a view wants of one object: the state, or an entry of `group`. */
struct sheet {
    struct writer *writer;
    const struct phase_battle *b;
    const struct view *view;
    const char *group;
};

static bool open_field(const struct sheet *sheet, const char *name)
{
    return view_wants(sheet->view, sheet->group, name) && write_key(sheet->writer, name);
}

static void put_int(const struct sheet *sheet, const char *name, int32_t value)
{
    if (open_field(sheet, name))
        write_int(sheet->writer, value);
}

static void put_bool(const struct sheet *sheet, const char *name, bool value)
{
    if (open_field(sheet, name))
        write_bool(sheet->writer, value);
}

static void put_text(const struct sheet *sheet, const char *name, const char *text)
{
    if (open_field(sheet, name))
        write_text(sheet->writer, text);
}

static const char *name_of(const struct sheet *sheet, int32_t table, int32_t id)
{
    return game_name(sheet->b->base.game, (struct row){ table, id });
}

/* Opens a list or an object if it is wanted; the caller closes it. */
static bool open_group(const struct sheet *sheet, const char *name, char bracket)
{
    if (!open_field(sheet, name))
        return false;
    write_open(sheet->writer, bracket);
    return true;
}

static void put_names(const struct sheet *sheet, const char *name, int32_t table,
                      const int16_t *ids, int32_t count)
{
    if (!open_group(sheet, name, '['))
        return;
    for (int32_t i = 0; i < count; i++)
        write_text(sheet->writer, name_of(sheet, table, ids[i]));
    write_close(sheet->writer, ']');
}

static void put_conditions(const struct sheet *sheet, const struct phase_actor *actor)
{
    struct writer *writer = sheet->writer;
    int count = count_bits(actor->conditions);

    if (open_group(sheet, "states", '[')) {
        for (int i = 0; i < count; i++)
            write_text(writer, phase_condition_words[actor->by_age[i]]);
        write_close(writer, ']');
    }
    if (open_group(sheet, "rounds", '{')) {
        for (int i = 0; i < count; i++)
            write_int(write_key(writer, phase_condition_words[actor->by_age[i]]),
                      actor->rounds[actor->by_age[i]]);
        write_close(writer, '}');
    }
}

static void put_actor(const struct sheet *sheet, const struct phase_actor *actor)
{
    put_int(sheet, "hp", actor->hp);
    put_int(sheet, "max_hp", actor->max_hp);
    put_int(sheet, "defence", actor->stats[STAT_DEFENCE]);
    put_int(sheet, "actions", actor->actions);
    put_int(sheet, "bonus_actions", actor->bonus_actions);
    put_int(sheet, "exhaustion", actor->exhaustion);
    put_int(sheet, "charge", actor->charge);
    put_conditions(sheet, actor);
}

static void put_hero(const struct sheet *sheet, int32_t index)
{
    const struct phase_actor *hero = &sheet->b->actors[FIRST_HERO + index];
    const struct phase_kit *kit = &sheet->b->kits[index];

    put_text(sheet, "actor", name_of(sheet, TABLE_HEROES, hero->who.id));
    put_int(sheet, "place", phase_place(sheet->b, hero));
    put_int(sheet, "attack", hero->stats[STAT_ATTACK]);
    put_actor(sheet, hero);
    if (sheet->b->dead & phase_bit(sheet->b, hero))
        put_int(sheet, "down", hero->down);
    put_names(sheet, "skills", TABLE_SKILLS, kit->skills, kit->skill_count);
    put_names(sheet, "medals", TABLE_MEDALS, kit->medals, kit->medal_count);
}

static void put_enemy(const struct sheet *sheet, int32_t id)
{
    const struct phase_record *record = &sheet->b->troop[id];
    int slot = phase_slot_of(sheet->b, id);

    put_text(sheet, "enemy", name_of(sheet, TABLE_ENEMIES, record->kind));
    put_text(sheet, "status", phase_fate_words[record->fate]);
    put_bool(sheet, "hidden", record->fate == FATE_QUEUED || record->fate == FATE_FLED);
    if (slot == NOBODY) {
        int32_t max_hp = phase_full_hp(sheet->b, record->kind);

        put_int(sheet, "hp", record->fate == FATE_QUEUED ? max_hp : 0);
        put_int(sheet, "max_hp", max_hp);
        put_conditions(sheet, &(struct phase_actor){ 0 });
        return;
    }
    const struct phase_actor *enemy = &sheet->b->actors[slot];

    put_int(sheet, "slot", slot);
    put_text(sheet, "position", phase_position_words[enemy->position]);
    put_actor(sheet, enemy);
    put_bool(sheet, "falling", sheet->b->falling & BIT(slot));
    put_bool(sheet, "guarding", enemy->guarding);
    put_bool(sheet, "reacting", sheet->b->reacting & BIT(slot));
    if (enemy->holds)
        put_text(sheet, "item", name_of(sheet, TABLE_ITEMS, enemy->item));
}

static void put_entries(const struct sheet *sheet, const char *group, int32_t count,
                        void (*put_entry)(const struct sheet *, int32_t))
{
    struct sheet entry = { sheet->writer, sheet->b, sheet->view, group };

    if (!open_group(sheet, group, '['))
        return;
    for (int32_t i = 0; i < count; i++) {
        write_open(sheet->writer, '{');
        put_entry(&entry, i);
        write_close(sheet->writer, '}');
    }
    write_close(sheet->writer, ']');
}

static void put_projectile(const struct sheet *sheet, int32_t index)
{
    const struct phase_projectile *projectile = &sheet->b->projectiles[index];

    put_int(sheet, "place", projectile->place);
    put_int(sheet, "counter", projectile->counter);
}

static void put_lineup(const struct sheet *sheet)
{
    struct writer *writer = sheet->writer;
    const struct phase_battle *b = sheet->b;

    if (open_group(sheet, "formation", '[')) {
        for (int32_t place = 0; place < b->hero_count; place++)
            write_int(writer, b->formation[place]);
        write_close(writer, ']');
    }
    if (open_group(sheet, "companions", '[')) {
        for (int32_t i = 0; i < b->companion_count; i++)
            write_text(writer,
                       name_of(sheet, TABLE_COMPANIONS, b->actors[FIRST_COMPANION + i].who.id));
        write_close(writer, ']');
    }
    if (open_group(sheet, "row", '[')) {
        EACH_BIT(slot, b->row)
            write_int(writer, b->actors[slot].who.index);
        write_close(writer, ']');
    }
    if (b->taunter != NOBODY)
        put_int(sheet, "taunter", b->taunter - FIRST_HERO);
}

static void put_bag(const struct sheet *sheet, const struct phase_goods *goods)
{
    int count = 0;

    if (!open_group(sheet, "items", '{'))
        return;
    for (int32_t i = 0; i < goods->bag_count; i++) {
        count++;
        if (i + 1 < goods->bag_count && goods->bag[i + 1] == goods->bag[i])
            continue;
        write_int(write_text_key(sheet->writer, name_of(sheet, TABLE_ITEMS, goods->bag[i])), count);
        count = 0;
    }
    write_close(sheet->writer, '}');
}

static void put_goods(const struct sheet *sheet)
{
    const struct phase_goods *goods = &sheet->b->goods;

    put_int(sheet, "tp", goods->tp);
    put_int(sheet, "max_tp", goods->max_tp);
    put_int(sheet, "gold", goods->gold);
    put_bag(sheet, goods);
    put_int(sheet, "rank", goods->rank);
    put_int(sheet, "exp", goods->exp);
    put_int(sheet, "needed", goods->needed);
    put_int(sheet, "charms", goods->charms);
    put_int(sheet, "charm_cooldown", sheet->b->charm_cooldown);
}

/* Writes the counts of a kind at its first entry in the troop. */
static void put_bestiary_entry(const struct sheet *sheet, int32_t first)
{
    const struct phase_battle *b = sheet->b;
    int16_t kind = b->troop[first].kind;
    int seen = 0;
    int defeated = 0;

    for (int32_t id = 0; id < b->troop_count; id++) {
        if (b->troop[id].kind != kind)
            continue;
        if (id < first)
            return;
        seen += b->troop[id].fate != FATE_QUEUED;
        defeated += b->troop[id].counted;
    }
    if (!seen || phase_game_of(b)->enemies[kind].stats[TRAIT_UNKNOWN])
        return;
    write_open(write_text_key(sheet->writer, name_of(sheet, TABLE_ENEMIES, kind)), '{');
    write_int(write_key(sheet->writer, "seen"), seen);
    write_int(write_key(sheet->writer, "defeated"), defeated);
    write_close(sheet->writer, '}');
}

/* R6 */
static void put_result(const struct sheet *sheet)
{
    struct writer *writer = sheet->writer;
    const struct phase_battle *b = sheet->b;

    if (open_group(sheet, "bestiary", '{')) {
        for (int32_t id = 0; id < b->troop_count; id++)
            put_bestiary_entry(sheet, id);
        write_close(writer, '}');
    }
    if (b->base.outcome == FRAY_VICTORY && open_group(sheet, "rewards", '{')) {
        write_int(write_key(writer, "exp"), b->exp_earned);
        write_int(write_key(writer, "gold"), b->gold_earned);
        write_bool(write_key(writer, "rank_up"), b->ranked_up);
        write_close(writer, '}');
    }
}

void phase_write_state(struct writer *writer, const struct fray_battle *battle,
                       const struct view *view)
{
    const struct phase_battle *b = (const struct phase_battle *)battle;
    const struct sheet *sheet = &(struct sheet){ writer, b, view, NULL };

    put_int(sheet, "round", b->round);
    put_text(sheet, "phase", phase_part_words[b->part]);
    put_entries(sheet, "party", b->hero_count, put_hero);
    put_entries(sheet, "troop", b->troop_count, put_enemy);
    put_lineup(sheet);
    put_goods(sheet);
    put_entries(sheet, "projectiles", b->projectile_count, put_projectile);
    if (open_group(sheet, "blocks", '[')) {
        for (int32_t i = b->block_count; i > 0; i--)
            write_text(writer, phase_grade_words[b->blocks[i - 1]]);
        write_close(writer, ']');
    }
    put_names(sheet, "defeated", TABLE_ENEMIES, b->defeated, b->defeated_count);
    if (battle->outcome)
        put_result(sheet);
    if (battle->awaited && open_field(sheet, "request"))
        phase_write_request(writer, b);
}
