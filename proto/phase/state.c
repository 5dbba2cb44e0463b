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

static const char *name_of(const struct phase_battle *b, int32_t table, int32_t id)
{
    return game_name(b->base.game, (struct row){ table, id });
}

static void put_names(const struct sheet *sheet, const struct phase_battle *b, const char *name,
                      int32_t table, const int16_t *ids, int32_t count)
{
    if (!put_open(sheet, name, '['))
        return;
    for (int32_t i = 0; i < count; i++)
        write_text(sheet->writer, name_of(b, table, ids[i]));
    write_close(sheet->writer, ']');
}

static void put_conditions(const struct sheet *sheet, const struct phase_actor *actor)
{
    struct writer *writer = sheet->writer;
    int count = count_bits(actor->conditions);

    if (put_open(sheet, "states", '[')) {
        for (int i = 0; i < count; i++)
            write_text(writer, phase_condition_words[actor->by_age[i]]);
        write_close(writer, ']');
    }
    if (put_open(sheet, "rounds", '{')) {
        for (int i = 0; i < count; i++)
            write_int(write_key(writer, phase_condition_words[actor->by_age[i]]),
                      actor->rounds[actor->by_age[i]]);
        write_close(writer, '}');
    }
}

static void put_actor(const struct sheet *sheet, const struct phase_actor *actor)
{
    PUT(sheet, "hp", int, actor->hp);
    PUT(sheet, "max_hp", int, actor->max_hp);
    PUT(sheet, "defence", int, actor->stats[STAT_DEFENCE]);
    PUT(sheet, "actions", int, actor->actions);
    PUT(sheet, "bonus_actions", int, actor->bonus_actions);
    PUT(sheet, "exhaustion", int, actor->exhaustion);
    PUT(sheet, "charge", int, actor->charge);
    put_conditions(sheet, actor);
}

static void put_hero(const struct sheet *sheet, const struct phase_battle *b, int32_t index)
{
    const struct phase_actor *hero = &b->actors[FIRST_HERO + index];
    const struct phase_kit *kit = &b->kits[index];

    PUT(sheet, "actor", text, name_of(b, TABLE_HEROES, hero->who.id));
    PUT(sheet, "place", int, phase_place(b, hero));
    PUT(sheet, "attack", int, hero->stats[STAT_ATTACK]);
    put_actor(sheet, hero);
    if (b->dead & phase_bit(b, hero))
        PUT(sheet, "down", int, hero->down);
    put_names(sheet, b, "skills", TABLE_SKILLS, kit->skills, kit->skill_count);
    put_names(sheet, b, "medals", TABLE_MEDALS, kit->medals, kit->medal_count);
}

static void put_enemy(const struct sheet *sheet, const struct phase_battle *b, int32_t id)
{
    const struct phase_record *record = &b->troop[id];
    int slot = phase_slot_of(b, id);

    PUT(sheet, "enemy", text, name_of(b, TABLE_ENEMIES, record->kind));
    PUT(sheet, "status", text, phase_fate_words[record->fate]);
    PUT(sheet, "hidden", bool, record->fate == FATE_QUEUED || record->fate == FATE_FLED);
    if (slot == NOBODY) {
        int32_t max_hp = phase_full_hp(b, record->kind);

        PUT(sheet, "hp", int, record->fate == FATE_QUEUED ? max_hp : 0);
        PUT(sheet, "max_hp", int, max_hp);
        put_conditions(sheet, &(struct phase_actor){ 0 });
        return;
    }
    const struct phase_actor *enemy = &b->actors[slot];

    PUT(sheet, "slot", int, slot);
    PUT(sheet, "position", text, phase_position_words[enemy->position]);
    put_actor(sheet, enemy);
    PUT(sheet, "falling", bool, b->falling &BIT(slot));
    PUT(sheet, "guarding", bool, enemy->guarding);
    PUT(sheet, "reacting", bool, b->reacting &BIT(slot));
    if (enemy->holds)
        PUT(sheet, "item", text, name_of(b, TABLE_ITEMS, enemy->item));
}

static void put_entries(const struct sheet *sheet, const struct phase_battle *b, const char *group,
                        int32_t count,
                        void (*put_entry)(const struct sheet *, const struct phase_battle *,
                                          int32_t))
{
    struct sheet entry = { sheet->writer, sheet->view, group };

    if (!put_open(sheet, group, '['))
        return;
    for (int32_t i = 0; i < count; i++) {
        write_open(sheet->writer, '{');
        put_entry(&entry, b, i);
        write_close(sheet->writer, '}');
    }
    write_close(sheet->writer, ']');
}

static void put_projectile(const struct sheet *sheet, const struct phase_battle *b, int32_t index)
{
    const struct phase_projectile *projectile = &b->projectiles[index];

    PUT(sheet, "place", int, projectile->place);
    PUT(sheet, "counter", int, projectile->counter);
}

static void put_lineup(const struct sheet *sheet, const struct phase_battle *b)
{
    struct writer *writer = sheet->writer;

    if (put_open(sheet, "formation", '[')) {
        for (int32_t place = 0; place < b->hero_count; place++)
            write_int(writer, b->formation[place]);
        write_close(writer, ']');
    }
    if (put_open(sheet, "companions", '[')) {
        for (int32_t i = 0; i < b->companion_count; i++)
            write_text(writer, name_of(b, TABLE_COMPANIONS, b->actors[FIRST_COMPANION + i].who.id));
        write_close(writer, ']');
    }
    if (put_open(sheet, "row", '[')) {
        EACH_BIT(slot, b->row)
            write_int(writer, b->actors[slot].who.index);
        write_close(writer, ']');
    }
    if (b->taunter != NOBODY)
        PUT(sheet, "taunter", int, b->taunter - FIRST_HERO);
}

static void put_bag(const struct sheet *sheet, const struct phase_battle *b,
                    const struct phase_goods *goods)
{
    int count = 0;

    if (!put_open(sheet, "items", '{'))
        return;
    for (int32_t i = 0; i < goods->bag_count; i++) {
        count++;
        if (i + 1 < goods->bag_count && goods->bag[i + 1] == goods->bag[i])
            continue;
        write_int(write_text_key(sheet->writer, name_of(b, TABLE_ITEMS, goods->bag[i])), count);
        count = 0;
    }
    write_close(sheet->writer, '}');
}

static void put_goods(const struct sheet *sheet, const struct phase_battle *b)
{
    const struct phase_goods *goods = &b->goods;

    PUT(sheet, "tp", int, goods->tp);
    PUT(sheet, "max_tp", int, goods->max_tp);
    PUT(sheet, "gold", int, goods->gold);
    put_bag(sheet, b, goods);
    PUT(sheet, "rank", int, goods->rank);
    PUT(sheet, "exp", int, goods->exp);
    PUT(sheet, "needed", int, goods->needed);
    PUT(sheet, "charms", int, goods->charms);
    PUT(sheet, "charm_cooldown", int, b->charm_cooldown);
}

/* Writes the counts of a kind at its first entry in the troop. */
static void put_bestiary_entry(const struct sheet *sheet, const struct phase_battle *b,
                               int32_t first)
{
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
    write_open(write_text_key(sheet->writer, name_of(b, TABLE_ENEMIES, kind)), '{');
    write_int(write_key(sheet->writer, "seen"), seen);
    write_int(write_key(sheet->writer, "defeated"), defeated);
    write_close(sheet->writer, '}');
}

/* R6 */
static void put_result(const struct sheet *sheet, const struct phase_battle *b)
{
    struct writer *writer = sheet->writer;

    if (put_open(sheet, "bestiary", '{')) {
        for (int32_t id = 0; id < b->troop_count; id++)
            put_bestiary_entry(sheet, b, id);
        write_close(writer, '}');
    }
    if (b->base.outcome == FRAY_VICTORY && put_open(sheet, "rewards", '{')) {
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
    const struct sheet *sheet = &(struct sheet){ writer, view, NULL };

    PUT(sheet, "round", int, b->round);
    PUT(sheet, "phase", text, phase_part_words[b->part]);
    put_entries(sheet, b, "party", b->hero_count, put_hero);
    put_entries(sheet, b, "troop", b->troop_count, put_enemy);
    put_lineup(sheet, b);
    put_goods(sheet, b);
    put_entries(sheet, b, "projectiles", b->projectile_count, put_projectile);
    if (put_open(sheet, "blocks", '[')) {
        for (int32_t i = b->block_count; i > 0; i--)
            write_text(writer, phase_grade_words[b->blocks[i - 1]]);
        write_close(writer, ']');
    }
    put_names(sheet, b, "defeated", TABLE_ENEMIES, b->defeated, b->defeated_count);
    if (battle->outcome)
        put_result(sheet, b);
    if (battle->awaited && put_key(sheet, "request"))
        phase_write_request(writer, b);
}
