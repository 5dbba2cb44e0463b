/* Conditions: how they are applied, resisted, removed and ticked (section C). */
#include "core/phase/play.h"

#define ADDING                                                                                     \
    (BIT(IS_POISON) | BIT(IS_REGEN) | BIT(IS_TP_REGEN) | BIT(IS_ATTACK_UP) | BIT(IS_ATTACK_DOWN) | \
     BIT(IS_DEFENCE_UP) | BIT(IS_DEFENCE_DOWN))
#define PAST_CLEANSING \
    (BIT(IS_EATEN) | BIT(IS_BOUND) | BIT(IS_FLIPPED) | BIT(IS_TOPPLED) | BIT(IS_TAUNTED))
#define TICK_TAGS (BIT(TAG_EXACT) | BIT(TAG_NO_FALL) | BIT(TAG_NO_THAW) | BIT(TAG_NO_WAKE))

enum { POTENT_POINTS = 15, LASTING_ROUNDS = 99 };

/* C1 */
static int renewed_rounds(const struct phase_actor *actor, enum phase_condition condition,
                          int rounds)
{
    int had = actor->rounds[condition];

    if (condition == IS_SHIELD && phase_is_hero(actor))
        return 1;
    if (BIT(condition) & ADDING)
        return had + rounds;
    if (condition == IS_BURN && had)
        return had + (rounds + 1) / 2;
    if ((BIT(condition) & PARALYSES) && phase_is_hero(actor))
        return phase_max(had, rounds);
    return rounds;
}

void phase_apply(struct phase_battle *b, struct phase_actor *actor, enum phase_condition condition,
                 int rounds, struct sink *sink)
{
    actor->rounds[condition] = phase_min(renewed_rounds(actor, condition, rounds), PHASE_BIG_LIMIT);
    if (BIT(condition) & PARALYSES)
        actor->guarding = false;
    if (phase_has(actor, condition))
        return;
    actor->by_age[count_bits(actor->conditions)] = (uint8_t)condition;
    actor->conditions |= BIT(condition);
    phase_update_living(b, actor);
    phase_emit(b, sink, .type = EVENT_STATE, .target = actor->who,
               .row = { TABLE_STATES, condition });
}

void phase_remove(struct phase_battle *b, struct phase_actor *actor, uint32_t conditions,
                  struct sink *sink)
{
    if (!(actor->conditions & conditions))
        return;
    int count = count_bits(actor->conditions);
    int kept = 0;

    actor->conditions &= ~conditions;
    phase_update_living(b, actor);
    for (int i = 0; i < count; i++) {
        uint8_t condition = actor->by_age[i];

        actor->by_age[i] = 0;
        if (phase_has(actor, condition)) {
            actor->by_age[kept++] = condition;
            continue;
        }
        actor->rounds[condition] = 0;
        phase_emit(b, sink, .type = EVENT_STATE_END, .target = actor->who,
                   .row = { TABLE_STATES, condition });
    }
}

/* C4 */
void phase_cleanse(struct phase_battle *b, struct phase_actor *actor, struct sink *sink)
{
    uint32_t going = 0;

    EACH_BIT(condition, actor->conditions & ~PAST_CLEANSING) {
        if (condition == IS_POISON || actor->rounds[condition] <= LASTING_ROUNDS)
            going |= BIT(condition);
    }
    actor->guarding = false;
    actor->charge = 0;
    phase_remove(b, actor, going, sink);
}

static int usual_rounds(const struct phase_actor *target, enum phase_condition condition)
{
    if (condition == IS_INK || condition == IS_STICKY)
        return 3;
    return condition == IS_FREEZE && phase_is_enemy(target) ? 1 : 2;
}

void phase_inflict(struct phase_battle *b, struct phase_actor *target,
                   const struct phase_status *status, struct sink *sink)
{
    enum phase_condition condition = status->condition;
    int rounds = status->rounds ? status->rounds : usual_rounds(target, condition);

    if (status->from_item && phase_is_hero(target) && (BIT(condition) & PARALYSES))
        rounds += target->rounds[condition];
    phase_apply(b, target, condition, rounds, sink);
}

static bool is_potent(struct phase_battle *b, const struct phase_actor *user,
                      const struct phase_actor *target)
{
    return user && (user->who.side == SIDE_NONE || phase_stat(b, user, TRAIT_POTENT, target));
}

static int resistance_gain(const struct phase_battle *b, const struct phase_actor *enemy,
                           enum phase_condition condition)
{
    bool hard = phase_hard_mode(b);

    switch (condition) {
    case IS_NUMB:
        return hard ? 22 : 17;
    case IS_SLEEP:
        return hard ? 13 : 9;
    case IS_FREEZE:
        if (enemy->was_frozen)
            return 25;
        return hard ? 18 : 13;
    default:
        return 0;
    }
}

static void reflect(struct phase_battle *b, struct phase_actor *attacker,
                    enum phase_condition condition, struct sink *sink)
{
    if (BIT(condition) & PARALYSES)
        attacker->delayed |= BIT(condition);
    else
        phase_apply(b, attacker, condition, 2, sink);
}

/* C3 */
void phase_try_status(struct phase_battle *b, struct phase_actor *target,
                      const struct phase_status *status, struct sink *sink)
{
    enum phase_condition condition = status->condition;
    enum phase_stat stat = (enum phase_stat)(STAT_RESIST + condition);
    struct phase_actor *attacker = status->attacker;
    int resistance = phase_stat(b, target, stat, status->user);

    if (resistance >= 100 ||
        !phase_chance(b, 100 - resistance + POTENT_POINTS * is_potent(b, status->user, target))) {
        phase_emit(b, sink, .type = EVENT_RESIST, .target = target->who,
                   .row = { TABLE_STATES, condition });
        return;
    }
    phase_inflict(b, target, status, sink);
    if (condition != IS_SLEEP)
        phase_remove(b, target, BIT(IS_SLEEP) | (condition == IS_FREEZE ? BIT(IS_TOPPLED) : 0),
                     sink);
    if (phase_is_enemy(target))
        target->stats[stat] = (int16_t)(resistance + resistance_gain(b, target, condition));
    else if (attacker && phase_is_enemy(attacker) && phase_stat(b, target, TRAIT_REFLECT, attacker))
        reflect(b, attacker, condition, sink);
}

static struct phase_cause caused_by(enum phase_condition condition)
{
    return (struct phase_cause){ .row = { TABLE_STATES, condition } };
}

static int tick_damage(struct phase_battle *b, struct phase_actor *actor,
                       enum phase_condition condition, int base, struct sink *sink)
{
    struct phase_hit hit = {
        .cause = caused_by(condition),
        .base = base,
        .tags = TICK_TAGS | (condition == IS_EATEN ? 0 : BIT(TAG_NONLETHAL)),
        .status.condition = NO_STATUS,
    };

    return phase_hit(b, actor, &hit, sink);
}

static bool tick_healing(struct phase_battle *b, struct phase_actor *actor,
                         enum phase_condition condition, int amount, struct sink *sink)
{
    if (actor->hp == actor->max_hp)
        return false;
    phase_add_hp(b, actor, amount, caused_by(condition), sink);
    return true;
}

/* C5 */
static void digest(struct phase_battle *b, struct phase_actor *hero, int base, struct sink *sink)
{
    struct phase_actor *eater = &b->actors[hero->eater];
    int damage = tick_damage(b, hero, IS_EATEN, base, sink);

    if (eater->hp)
        phase_add_hp(b, eater, damage, caused_by(IS_EATEN), sink);
    if (!hero->hp)
        phase_remove(b, hero, BIT(IS_EATEN), sink);
}

/* C2. True if the tick applied. */
static bool tick(struct phase_battle *b, struct phase_actor *actor, enum phase_condition condition,
                 struct sink *sink)
{
    int tenth = (actor->max_hp + 9) / 10;
    bool enemy = phase_is_enemy(actor);

    switch (condition) {
    case IS_POISON:
        if (b->row)
            tick_damage(b, actor, condition, phase_clamp(tenth - 1, 1, enemy ? 2 : 3), sink);
        return b->row;
    case IS_BURN:
        if (b->row)
            tick_damage(b, actor, condition, phase_clamp((2 * actor->max_hp + 14) / 15 - 1, 2, 3),
                        sink);
        return b->row;
    case IS_SLEEP:
        return tick_healing(b, actor, condition, enemy ? phase_min(tenth, 4) : tenth, sink);
    case IS_REGEN:
        return tick_healing(b, actor, condition, 2, sink);
    case IS_TP_REGEN:
        if (b->goods.tp == b->goods.max_tp)
            return false;
        phase_add_tp(b, 2, sink);
        return true;
    case IS_EATEN:
        digest(b, actor, phase_min(99, tenth + 1), sink);
        return true;
    default:
        return condition == IS_FREEZE || condition == IS_NUMB;
    }
}

static bool loses_a_round(const struct phase_actor *actor, enum phase_condition condition)
{
    return condition != IS_EATEN && (condition != IS_FLIPPED || actor->rounds[condition] > 1);
}

bool phase_tick(struct phase_battle *b, struct phase_actor *actor, struct sink *sink)
{
    int count = count_bits(actor->conditions);
    uint32_t expired = 0;
    bool ticked = false;

    /* Only the tick that takes the last HP changes the list. */
    for (int i = 0; i < count && actor->hp; i++) {
        enum phase_condition condition = actor->by_age[i];

        ticked |= tick(b, actor, condition, sink);
        if (loses_a_round(actor, condition) && !--actor->rounds[condition])
            expired |= BIT(condition);
    }
    phase_remove(b, actor, expired, sink);
    return ticked;
}
