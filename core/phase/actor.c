/* Small changes to actors and the party's goods, which several rules share. */
#include "core/phase/play.h"

#include <string.h>

int phase_place(const struct phase_battle *b, const struct phase_actor *actor)
{
    if (phase_is_enemy(actor))
        return count_bits(b->row & (phase_bit(b, actor) - 1));
    for (int place = 0; phase_is_hero(actor) && place < b->hero_count; place++) {
        if (b->formation[place] == actor->who.index)
            return place;
    }
    return NOBODY;
}

int phase_slot_of(const struct phase_battle *b, int id)
{
    EACH_BIT(slot, b->row) {
        if (b->actors[slot].who.index == id)
            return (int)slot;
    }
    return NOBODY;
}

void phase_add_hp(struct phase_battle *b, struct phase_actor *actor, int amount,
                  struct phase_cause cause, struct sink *sink)
{
    int change = phase_clamp(actor->hp + amount, 0, actor->max_hp) - actor->hp;

    if (!change)
        return;
    phase_set_hp(b, actor, actor->hp + change);
    phase_emit(b, sink, .type = change > 0 ? EVENT_HEAL : EVENT_HIT, .source = cause.source,
               .target = actor->who, .row = cause.row, .amount = phase_max(change, -change));
}

void phase_add_tp(struct phase_battle *b, int amount, struct sink *sink)
{
    int change = phase_clamp(b->goods.tp + amount, 0, b->goods.max_tp) - b->goods.tp;

    b->goods.tp += change;
    if (change)
        phase_emit(b, sink, .type = EVENT_TP, .amount = change);
}

void phase_move_to(struct phase_battle *b, struct phase_actor *enemy, enum phase_position position,
                   struct sink *sink)
{
    b->falling &= ~phase_bit(b, enemy);
    if (enemy->position == position)
        return;
    enemy->position = position;
    phase_emit(b, sink, .type = EVENT_POSITION, .target = enemy->who,
               .detail = phase_position_words[position]);
}

void phase_start_falling(struct phase_battle *b, struct phase_actor *enemy, struct sink *sink)
{
    if (b->falling & phase_bit(b, enemy))
        return;
    b->falling |= phase_bit(b, enemy);
    phase_emit(b, sink, .type = EVENT_FALLING, .target = enemy->who);
}

/* K2 */
void phase_revive_hero(struct phase_battle *b, struct phase_actor *hero, int hp, struct sink *sink)
{
    phase_cleanse(b, hero, sink);
    phase_set_hp(b, hero, phase_clamp(hp, 1, hero->max_hp));
    b->dead &= ~phase_bit(b, hero);
    hero->down = hero->exhaustion = hero->bonus_actions = 0;
    hero->actions = b->part == PART_HEROES;
    phase_emit(b, sink, .type = EVENT_REVIVE, .target = hero->who, .amount = hero->hp);
}

void phase_release(struct phase_battle *b, const struct phase_actor *eater, struct sink *sink)
{
    EACH_BIT(i, b->heroes & ~b->living) {
        if (b->actors[i].eater == phase_index(b, eater))
            phase_remove(b, &b->actors[i], BIT(IS_EATEN), sink);
    }
}

int phase_full_hp(const struct phase_battle *b, int kind)
{
    const struct phase_enemy *enemy = &phase_game_of(b)->enemies[kind];
    int hp = phase_max(1, enemy->hp + (phase_hard_mode(b) ? enemy->hard_hp : 0));

    return b->terms.hardest ? (hp * 115 + 99) / 100 : hp;
}

/* R1, in hundredths. */
static int scaled_exp(const struct phase_battle *b, const struct phase_enemy *kind)
{
    if (kind->stats[TRAIT_FIXED_EXP])
        return kind->exp;
    int hundredths = kind->exp * b->terms.exp_percent - 250 * (b->goods.rank - 1);

    return phase_clamp(hundredths, 100, 9900) / 100 - 1;
}

struct phase_actor *phase_enter(struct phase_battle *b, int id, int slot, const char *how,
                                struct sink *sink)
{
    int16_t kind_id = b->troop[id].kind;
    const struct phase_enemy *kind = &phase_game_of(b)->enemies[kind_id];
    struct phase_actor *enemy = &b->actors[slot];

    /* A free slot is all zeros. */
    memcpy(enemy->stats, kind->stats, sizeof enemy->stats);
    enemy->who.side = SIDE_TROOP;
    enemy->who.index = id;
    enemy->who.id = kind_id;
    enemy->max_hp = phase_full_hp(b, kind_id);
    phase_set_hp(b, enemy, enemy->max_hp);
    enemy->actions = kind->actions;
    enemy->exp = scaled_exp(b, kind);
    enemy->money = kind->money;
    enemy->position = kind->position;
    if (kind->position == AT_RANDOM)
        enemy->position = phase_chance(b, 50) ? AT_GROUND : AT_FLYING;
    if (phase_hard_mode(b)) {
        enemy->stats[STAT_DEFENCE] = (int16_t)(kind->stats[STAT_DEFENCE] + kind->hard_defence);
        enemy->stats[STAT_DAMAGE] = (int16_t)(kind->hard_attack + b->terms.hardest);
    }
    b->troop[id].fate = FATE_FIGHTING;
    b->row |= BIT(slot);
    phase_emit(b, sink, .type = EVENT_ENTER, .target = enemy->who, .amount = slot, .detail = how);
    return enemy;
}

void phase_apply_arena(struct phase_battle *b, struct sink *sink)
{
    for (enum phase_condition condition = 0; condition < CONDITION_COUNT; condition++) {
        if (!b->terms.arena[condition])
            continue;
        EACH_BIT(slot, b->row)
            phase_apply(b, &b->actors[slot], condition, b->terms.arena[condition], sink);
    }
}

int phase_find(const int16_t *ids, int count, int id)
{
    for (int place = 0; place < count; place++) {
        if (ids[place] == id)
            return place;
    }
    return -1;
}

int phase_take_from_bag(struct phase_goods *goods, int place)
{
    int item = goods->bag[place];

    goods->bag_count--;
    memmove(&goods->bag[place], &goods->bag[place + 1],
            (size_t)(goods->bag_count - place) * sizeof *goods->bag);
    goods->bag[goods->bag_count] = 0;
    return item;
}

void phase_put_in_bag(struct phase_goods *goods, int item)
{
    int place = goods->bag_count++;

    for (; place > 0 && goods->bag[place - 1] > item; place--)
        goods->bag[place] = goods->bag[place - 1];
    goods->bag[place] = (int16_t)item;
}

/* K5 */
void phase_drop_item(struct phase_battle *b, struct phase_actor *enemy, struct sink *sink)
{
    if (!enemy->holds)
        return;
    bool fits = b->goods.bag_count < b->goods.bag_capacity;

    if (fits)
        phase_put_in_bag(&b->goods, enemy->item);
    phase_emit(b, sink, .type = EVENT_DROP, .source = enemy->who,
               .row = { TABLE_ITEMS, enemy->item }, .detail = fits ? "recovered" : "lost");
    enemy->holds = false;
    enemy->item = 0;
}
