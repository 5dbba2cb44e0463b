/* Tests (X4), and the medals' modifiers that depend on them (X5). */
#include "core/phase/play.h"

/* Whom a test is about. A script's target is not looked up until a test asks, as that may draw. */
struct subject {
    const struct phase_actor *self;
    bool in_script;
    uint32_t targets;
};

static bool in_range(const struct phase_test *test, int value)
{
    return value >= test->min && value <= test->max;
}

static bool holds_for(const struct phase_battle *b, const struct phase_test *test,
                      const struct phase_actor *actor)
{
    switch (test->kind) {
    case IF_HAS:
        return actor->conditions & test->set;
    case IF_POSITION:
        return test->set & BIT(actor->position);
    case IF_PLACE:
        return in_range(test, phase_place(b, actor));
    case IF_HP_PERCENT_AT_MOST:
        return actor->hp * 100 <= test->max * actor->max_hp;
    default:
        return in_range(test, actor->hp);
    }
}

static bool holds_for_subject(struct phase_battle *b, const struct phase_test *test,
                              const struct subject *subject)
{
    if (!test->on_target)
        return holds_for(b, test, subject->self);
    EACH_BIT(target, subject->in_script ? phase_targets(b) : subject->targets) {
        if (holds_for(b, test, &b->actors[target]))
            return true;
    }
    return false;
}

/* Only an enemy's action has drawn its number beforehand (E3). */
static int action_number(struct phase_battle *b)
{
    if (b->script.number < 0)
        b->script.number = phase_roll(b, 0, 99);
    return b->script.number;
}

static bool holds(struct phase_battle *b, int32_t index, const struct subject *subject);

static bool some_part_is(bool wanted, struct phase_battle *b, const struct phase_test *test,
                         const struct subject *subject)
{
    for (int32_t i = 0; i < test->count; i++) {
        if (holds(b, test->first + i, subject) == wanted)
            return true;
    }
    return false;
}

static bool holds(struct phase_battle *b, int32_t index, const struct subject *subject)
{
    const struct phase_test *test = &phase_game_of(b)->tests[index];

    switch (test->kind) {
    case IF_CHANCE:
        return phase_chance(b, test->max);
    case IF_NUMBER_BELOW:
        return action_number(b) < test->max;
    case IF_GRADE:
        return test->set & BIT(phase_grade(b));
    case IF_BLOCKED:
        return in_range(test, b->script.blocked);
    case IF_HARD_MODE:
        return in_range(test, phase_hard_mode(b));
    case IF_REACTION:
        return in_range(test, b->action.reaction);
    case IF_FIRST_STRIKE:
        return in_range(test, b->first_strike);
    case IF_ROUND_AT_LEAST:
        return in_range(test, b->round);
    case IF_ENEMIES_AT_MOST:
        return in_range(test, count_bits(b->living & b->row));
    case IF_VAR:
        return in_range(test, subject->self->variables[test->variable]);
    case IF_ALL:
        return !some_part_is(false, b, test, subject);
    case IF_ANY:
        return some_part_is(true, b, test, subject);
    case IF_NOT:
        return !holds(b, test->first, subject);
    default:
        return holds_for_subject(b, test, subject);
    }
}

bool phase_holds(struct phase_battle *b, int32_t test)
{
    return holds(b, test, &(struct subject){ &b->actors[b->script.user], true, 0 });
}

bool phase_holds_for(struct phase_battle *b, int32_t test, const struct phase_actor *actor,
                     const struct phase_actor *other)
{
    return holds(b, test, &(struct subject){ actor, false, other ? phase_bit(b, other) : 0 });
}

int phase_tested_modifiers(struct phase_battle *b, const struct phase_actor *hero,
                           enum phase_stat stat, const struct phase_actor *other)
{
    const struct phase_kit *kit = &b->kits[hero->who.index];
    struct subject subject = { hero, false, other ? phase_bit(b, other) : 0 };
    int sum = 0;

    for (int32_t i = 0; i < kit->medal_count; i++) {
        const struct phase_medal *medal = &phase_game_of(b)->medals[kit->medals[i]];

        for (int32_t j = 0; j < medal->count; j++) {
            const struct phase_modifier *modifier = &medal->modifiers[j];

            if (modifier->stat == stat && modifier->test && holds(b, modifier->test, &subject))
                sum += modifier->add;
        }
    }
    return sum;
}

void phase_stretch(struct phase_battle *b)
{
    EACH_BIT(i, b->heroes) {
        struct phase_actor *hero = &b->actors[i];

        /* A test of the share of HP must not depend on its own answer. */
        hero->max_hp = phase_max(1, hero->stats[STAT_MAX_HP]);
        hero->max_hp = phase_max(1, phase_stat(b, hero, STAT_MAX_HP, NULL));
        hero->hp = phase_min(hero->hp, hero->max_hp);
    }
}
