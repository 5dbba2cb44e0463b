/* The draws that stand in for a player's timing (G7) and an enemy's choice of victim (P8). */
#include "core/phase/play.h"

static enum phase_grade draw_grade(struct phase_battle *b, const int32_t odds[GRADE_COUNT])
{
    for (enum phase_grade grade = GRADE_FAIL; grade < GRADE_COUNT; grade++) {
        if (odds[grade] == 100)
            return grade;
    }
    int roll = phase_roll(b, 0, 99);

    return (roll >= odds[GRADE_FAIL]) + (roll >= odds[GRADE_FAIL] + odds[GRADE_OK]);
}

enum phase_grade phase_grade(struct phase_battle *b)
{
    if (b->script.grade == GRADE_UNDRAWN)
        b->script.grade = draw_grade(b, b->terms.profile.attack);
    return b->script.grade;
}

enum phase_grade phase_take_block(struct phase_battle *b)
{
    if (!b->block_count)
        return draw_grade(b, b->terms.profile.block);
    enum phase_grade grade = b->blocks[--b->block_count];

    b->blocks[b->block_count] = 0;
    return grade;
}

static int draw_living_hero(struct phase_battle *b)
{
    for (;;) {
        int hero = FIRST_HERO + b->formation[phase_max(0, phase_roll(b, -2, b->hero_count - 1))];

        if (b->living & BIT(hero))
            return hero;
    }
}

static bool is_overlooked(struct phase_battle *b, int hero)
{
    const struct phase_actor *user = &b->actors[b->script.user];

    if (phase_stat(b, &b->actors[hero], TRAIT_HIDE, user))
        return true;
    if (phase_stat(b, &b->actors[hero], TRAIT_LURE, user))
        return false;
    EACH_BIT(other, b->heroes & ~BIT(hero)) {
        if (phase_stat(b, &b->actors[other], TRAIT_LURE, user))
            return true;
    }
    return false;
}

static uint32_t draw_aim(struct phase_battle *b)
{
    if (b->taunter != NOBODY && (b->living & BIT(b->taunter)))
        return BIT(b->taunter);
    if (!phase_living_heroes(b))
        return 0;
    int hero = draw_living_hero(b);

    return BIT(is_overlooked(b, hero) ? draw_living_hero(b) : hero);
}

uint32_t phase_aim(struct phase_battle *b)
{
    b->script.aimed = true;
    b->script.targets = draw_aim(b);
    return b->script.targets;
}

uint32_t phase_targets(struct phase_battle *b)
{
    return b->script.aimed ? b->script.targets : phase_aim(b);
}

/* Of equals, the first in the row. */
static uint32_t weakest_of(const struct phase_battle *b, uint32_t enemies)
{
    const struct phase_actor *weakest = &b->actors[lowest_bit(enemies)];

    EACH_BIT(slot, enemies) {
        const struct phase_actor *enemy = &b->actors[slot];

        if ((int64_t)enemy->hp * weakest->max_hp < (int64_t)weakest->hp * enemy->max_hp)
            weakest = enemy;
    }
    return phase_bit(b, weakest);
}

void phase_aim_at_ally(struct phase_battle *b, bool weakest)
{
    uint32_t allies = b->row & b->living & ~BIT(b->script.user);

    if (allies && weakest) {
        allies = weakest_of(b, allies);
    } else if (allies) {
        for (int skip = phase_roll(b, 0, count_bits(allies) - 1); skip; skip--)
            allies &= allies - 1;
    }
    b->script.aimed = true;
    b->script.targets = allies & -allies;
}
