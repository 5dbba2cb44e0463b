/* From what a set-up says to the battle that it starts with. */
#include "core/phase/play.h"

#include <string.h>

static void wear(struct phase_actor *hero, const struct phase_medal *medal)
{
    for (int32_t i = 0; i < medal->count; i++) {
        const struct phase_modifier *modifier = &medal->modifiers[i];
        int16_t *stat = &hero->stats[modifier->stat];

        if (!modifier->test)
            *stat = (int16_t)phase_clamp(*stat + modifier->add, INT16_MIN, INT16_MAX);
    }
}

static uint64_t tested_stats(const struct phase_medal *medal)
{
    uint64_t stats = 0;

    for (int32_t i = 0; i < medal->count; i++)
        stats |= (uint64_t)(medal->modifiers[i].test != 0) << medal->modifiers[i].stat;
    return stats;
}

void phase_find_tested_stats(struct phase_battle *b)
{
    for (int32_t i = 0; i < b->hero_count; i++) {
        struct phase_actor *hero = &b->actors[FIRST_HERO + i];

        for (int32_t j = 0; j < b->kits[i].medal_count; j++)
            hero->tested |= tested_stats(&phase_game_of(b)->medals[b->kits[i].medals[j]]);
        b->elastic |= hero->tested >> STAT_MAX_HP & 1;
    }
}

static void add_hero(struct phase_battle *b, const struct phase_member *member)
{
    const struct phase_game *game = phase_game_of(b);
    int32_t index = b->hero_count++;
    struct phase_actor *hero = &b->actors[FIRST_HERO + index];

    b->kits[index] = member->kit;
    hero->who.side = SIDE_PARTY;
    hero->who.index = index;
    hero->who.id = member->hero;
    memcpy(hero->stats, game->heroes[member->hero].stats, sizeof hero->stats);
    hero->stats[STAT_MAX_HP] = (int16_t)member->max_hp;
    hero->stats[STAT_ATTACK] = (int16_t)member->attack;
    hero->stats[STAT_DEFENCE] = (int16_t)member->defence;
    for (int32_t i = 0; i < member->kit.medal_count; i++)
        wear(hero, &game->medals[member->kit.medals[i]]);
    /* Full HP is cut down to size once the maximum is known. */
    phase_set_hp(b, hero, member->hp < 0 ? PHASE_BIG_LIMIT : member->hp);
    b->heroes |= phase_bit(b, hero);
    b->dead = b->heroes & ~b->living;
    for (enum phase_condition condition = 0; hero->hp && condition < CONDITION_COUNT; condition++) {
        if (member->conditions[condition])
            phase_apply(b, hero, condition, member->conditions[condition], NULL);
    }
}

struct fray_setup *phase_setup_new(const struct phase_game *game, const struct phase_plan *plan)
{
    struct phase_setup *setup = memory_new(1, sizeof *setup);
    struct phase_battle *b = &setup->start;

    setup->base = (struct fray_setup){ &game->base, sizeof *b };
    battle_init(&b->base, &setup->base, 0);
    b->terms = plan->terms;
    b->goods = plan->goods;
    b->taunter = NOBODY;
    memcpy(b->formation, plan->formation, sizeof b->formation);
    for (int32_t i = 0; i < plan->member_count; i++)
        add_hero(b, &plan->members[i]);
    phase_find_tested_stats(b);
    phase_stretch(b);
    for (; b->companion_count < plan->companion_count; b->companion_count++) {
        struct phase_actor *companion = &b->actors[FIRST_COMPANION + b->companion_count];

        companion->who.id = plan->companions[b->companion_count];
        companion->stats[STAT_ATTACK] = (int16_t)game->companions[companion->who.id].attack;
    }
    for (int32_t id = 0; id < plan->enemy_count; id++)
        b->troop[id].kind = (int16_t)plan->enemies[id];
    b->troop_count = b->queue_end = plan->enemy_count;
    return &setup->base;
}
