/* What each step does to the battle (X2, X3). */
#include "core/phase/play.h"

#include <string.h>

enum { CHARGE_LIMIT = 3, BONUS_LIMIT = 99 };

static struct phase_actor *user_of(struct phase_battle *b)
{
    return &b->actors[b->script.user];
}

static struct phase_cause cause_of(struct phase_battle *b)
{
    return (struct phase_cause){ user_of(b)->who, b->script.move };
}

/* D19. Outside a team skill, the user is the whole team. */
static int team_value(struct phase_battle *b, const struct phase_actor *target)
{
    uint32_t user = BIT(b->script.user);
    int sum = 0;

    EACH_BIT(i, b->action.team & user ? b->action.team : user) {
        const struct phase_actor *member = &b->actors[i];

        sum += phase_stat(b, member, STAT_ATTACK, target);
        sum += phase_stat(b, member, STAT_DAMAGE, target);
        sum += member->charge - member->exhaustion;
        sum += phase_has(member, IS_ATTACK_UP) - phase_has(member, IS_ATTACK_DOWN);
    }
    return phase_clamp(sum, 1, 99);
}

/* X2 */
static int amount_by(struct phase_battle *b, const struct phase_amount *amount,
                     const struct phase_actor *doer, const struct phase_actor *recipient)
{
    int64_t value = 0;

    switch (amount->of) {
    case OF_NOTHING:
        return amount->factor.add;
    case OF_ATTACK:
        value = phase_stat(b, doer, STAT_ATTACK, recipient);
        break;
    case OF_TEAM:
        value = team_value(b, recipient);
        break;
    case OF_MAX_HP:
        value = recipient->max_hp;
        break;
    case OF_LAST:
        value = b->script.last_damage;
        break;
    case OF_ACTIONS:
        value = doer->actions;
        break;
    case OF_VAR:
        value = user_of(b)->variables[amount->variable];
        break;
    }
    return phase_multiply(&amount->factor, value);
}

static int amount_for(struct phase_battle *b, const struct phase_amount *amount,
                      const struct phase_actor *recipient)
{
    return amount_by(b, amount, user_of(b), recipient);
}

/* The hero that a hit is `by`, if it is there to make it; else the user. */
static struct phase_actor *doer_of(struct phase_battle *b, const struct phase_step *step)
{
    EACH_BIT(i, step->by ? phase_living_heroes(b) : 0) {
        if (b->actors[i].who.id == step->by - 1)
            return &b->actors[i];
    }
    return user_of(b);
}

/* Those whom a step's `to` names, living or not. Only an ally can get at an enemy that is away. */
static uint32_t addressees(struct phase_battle *b, const struct phase_step *step)
{
    uint32_t enemies = b->row;

    switch (step->to) {
    case TO_SELF:
        return BIT(b->script.user);
    case TO_HEROES:
        return b->heroes;
    case TO_ENEMIES:
        EACH_BIT(slot, phase_is_enemy(user_of(b)) ? 0 : enemies) {
            if (b->actors[slot].position == AT_AWAY)
                enemies &= ~BIT(slot);
        }
        return enemies;
    default:
        return phase_targets(b);
    }
}

static uint32_t recipients(struct phase_battle *b, const struct phase_step *step)
{
    return addressees(b, step) & (b->living | (b->script.death_event ? BIT(b->script.user) : 0));
}

static struct phase_status status_of(struct phase_battle *b, const struct phase_step *step)
{
    struct phase_actor *user = doer_of(b, step);
    bool from_item = b->script.move.table == TABLE_ITEMS;
    bool attacks = !from_item && user->who.side != SIDE_NONE && step->amount.of != OF_TEAM &&
                   !(step->set & BIT(TAG_NO_ATTACKER));

    return (struct phase_status){ step->which, step->count, user, attacks ? user : NULL,
                                  from_item };
}

static void run_hit(struct phase_battle *b, const struct phase_step *step, struct sink *sink)
{
    uint32_t reach = phase_move_of(phase_game_of(b), b->script.move)->reach;
    uint32_t targets = recipients(b, step);
    struct phase_hit hit = { .cause = cause_of(b),
                             .tags = step->set,
                             .status = status_of(b, step),
                             .scales = step->scales };
    int last_damage = b->script.last_damage;

    hit.attacker = hit.status.attacker;
    hit.cause.source = hit.status.user->who;
    if (targets >> FIRST_HERO) {
        hit.block = phase_take_block(b);
        if (phase_is_enemy(user_of(b)))
            b->script.grade = hit.block;
    }
    EACH_BIT(i, targets) {
        struct phase_actor *target = &b->actors[i];

        if (phase_is_enemy(target) && !(reach & BIT(target->position)))
            continue;
        b->script.last_damage = last_damage; /* `last` is the same for all of a step's targets. */
        hit.base = amount_by(b, &step->amount, hit.status.user, target);
        phase_hit(b, target, &hit, sink);
    }
}

static void inflict(struct phase_battle *b, const struct phase_step *step,
                    struct phase_actor *target, struct sink *sink)
{
    struct phase_status status = status_of(b, step);

    if (step->resist)
        phase_try_status(b, target, &status, sink);
    else if (!step->delayed)
        phase_inflict(b, target, &status, sink);
    else if (phase_is_enemy(target))
        target->delayed |= BIT(status.condition);
}

/* Adds to a count that stays within 0..`limit`, and tells of the change. */
static void add_to_count(struct phase_battle *b, const struct phase_step *step,
                         struct phase_actor *target, struct sink *sink)
{
    bool charges = step->op == OP_CHARGE;
    int32_t *count = charges ? &target->charge : &target->bonus_actions;

    *count = phase_clamp(*count + amount_for(b, &step->amount, target), 0,
                         charges ? CHARGE_LIMIT : BONUS_LIMIT);
    phase_emit(b, sink, .type = charges ? EVENT_CHARGE : EVENT_BONUS_ACTIONS, .target = target->who,
               .amount = *count);
}

/* C5 */
static void eat(struct phase_battle *b, struct phase_actor *hero, struct sink *sink)
{
    phase_cleanse(b, hero, sink);
    hero->bonus_actions = 0;
    hero->eater = b->script.user;
    phase_apply(b, hero, IS_EATEN, 1, sink);
}

/* T6 */
static void launch(struct phase_battle *b, const struct phase_step *step,
                   const struct phase_actor *hero, struct sink *sink)
{
    if (b->projectile_count == PHASE_PROJECTILE_LIMIT) {
        phase_note_limit(b, LIMIT_PROJECTILES);
        return;
    }
    b->projectiles[b->projectile_count++] = (struct phase_projectile){
        .launcher = user_of(b)->who,
        .move = b->script.move,
        .counter = step->count + 1,
        .place = phase_place(b, hero),
        .base = amount_for(b, &step->amount, hero),
        .status = step->which,
        .tags = step->set | BIT(TAG_RANGED),
    };
    phase_emit(b, sink, .type = EVENT_LAUNCH, .source = user_of(b)->who, .target = hero->who,
               .amount = step->count);
}

static void affect_enemy(struct phase_battle *b, const struct phase_step *step,
                         struct phase_actor *enemy, struct sink *sink)
{
    if (step->op == OP_MOVE) {
        phase_move_to(b, enemy, (enum phase_position)step->which, sink);
    } else if (step->op == OP_PIN) {
        b->pinned |= phase_bit(b, enemy);
    } else if (step->op == OP_GUARD) {
        enemy->guarding = true;
        phase_emit(b, sink, .type = EVENT_GUARD, .target = enemy->who);
    }
}

static void affect(struct phase_battle *b, const struct phase_step *step,
                   struct phase_actor *target, struct sink *sink)
{
    switch (step->op) {
    case OP_HEAL:
        phase_add_hp(b, target, amount_for(b, &step->amount, target), cause_of(b), sink);
        break;
    case OP_CHARGE:
    case OP_BONUS_ACTIONS:
        add_to_count(b, step, target, sink);
        break;
    case OP_INFLICT:
        inflict(b, step, target, sink);
        break;
    case OP_CURE:
        phase_remove(b, target, step->set, sink);
        break;
    case OP_CLEANSE:
        phase_cleanse(b, target, sink);
        break;
    default:
        if (phase_is_enemy(target))
            affect_enemy(b, step, target, sink);
        else if (step->op == OP_EAT)
            eat(b, target, sink);
        else if (step->op == OP_LAUNCH)
            launch(b, step, target, sink);
    }
}

/* A slot that a running death check has vacated is not free yet (K10). */
static int lowest_free_slot(const struct phase_battle *b)
{
    uint32_t free_slots = EVERY_SLOT & ~b->row;

    for (int32_t i = 0; i < b->check.vacated_count; i++)
        free_slots &= ~BIT(b->check.vacated[i]);
    return free_slots ? lowest_bit(free_slots) : NOBODY;
}

static void summon(struct phase_battle *b, const struct phase_step *step, struct sink *sink)
{
    int slot = lowest_free_slot(b);

    if (slot == NOBODY)
        return;
    if (b->troop_count == PHASE_TROOP_LIMIT) {
        phase_note_limit(b, LIMIT_ENEMIES);
        return;
    }
    b->troop[b->troop_count].kind = (int16_t)step->which;
    struct phase_actor *enemy = phase_enter(b, b->troop_count++, slot, "summon", sink);

    if (!step->ready)
        enemy->actions = 0;
}

static void raise_body(struct phase_battle *b, const struct phase_step *step, struct sink *sink)
{
    int slot = lowest_free_slot(b);

    if (slot != NOBODY && !b->reserve_count && b->body_lost)
        phase_note_limit(b, LIMIT_RESERVE);
    if (slot == NOBODY || !b->reserve_count)
        return;
    struct phase_actor *enemy = &b->actors[slot];

    *enemy = b->reserve[0];
    b->reserve_count--;
    memmove(&b->reserve[0], &b->reserve[1], (size_t)b->reserve_count * sizeof *enemy);
    memset(&b->reserve[b->reserve_count], 0, sizeof *enemy);
    b->row |= BIT(slot);
    b->troop[enemy->who.index].fate = FATE_FIGHTING;
    phase_cleanse(b, enemy, sink);
    phase_set_hp(b, enemy, phase_clamp(amount_for(b, &step->amount, enemy), 1, enemy->max_hp));
    enemy->exp = enemy->money = 0;
    enemy->actions = step->ready;
    phase_emit(b, sink, .type = EVENT_REVIVE, .source = user_of(b)->who, .target = enemy->who,
               .amount = enemy->hp);
}

static void revive(struct phase_battle *b, const struct phase_step *step, struct sink *sink)
{
    if (step->to == TO_ENEMIES || (phase_is_enemy(user_of(b)) && step->to != TO_HEROES)) {
        raise_body(b, step, sink);
        return;
    }
    EACH_BIT(i, addressees(b, step) & b->heroes) {
        struct phase_actor *hero = &b->actors[i];

        if (!hero->hp)
            phase_revive_hero(b, hero, amount_for(b, &step->amount, hero), sink);
    }
}

static void steal(struct phase_battle *b, struct phase_actor *thief, struct sink *sink)
{
    if (b->script.blocked || thief->holds || !b->goods.bag_count)
        return;
    thief->holds = true;
    thief->item = phase_take_from_bag(&b->goods, phase_roll(b, 0, b->goods.bag_count - 1));
    phase_emit(b, sink, .type = EVENT_STEAL, .source = thief->who,
               .row = { TABLE_ITEMS, thief->item });
}

static void taunt(struct phase_battle *b, const struct phase_actor *user, struct sink *sink)
{
    if (!(phase_living_heroes(b) & BIT(b->script.user)))
        return;
    b->taunter = b->script.user;
    phase_emit(b, sink, .type = EVENT_TAUNT, .source = user->who);
}

static void set_variable(struct phase_battle *b, const struct phase_step *step,
                         struct phase_actor *user)
{
    int16_t *variable = &user->variables[step->which];
    int value = amount_for(b, &step->amount, user) + (step->adds ? *variable : 0);

    *variable = (int16_t)phase_clamp(value, -PHASE_VALUE_LIMIT, PHASE_VALUE_LIMIT);
}

void phase_run_effect(struct phase_battle *b, const struct phase_step *step, struct sink *sink)
{
    struct phase_actor *user = user_of(b);

    switch (step->op) {
    case OP_HIT:
        run_hit(b, step, sink);
        break;
    case OP_TP:
        phase_add_tp(b, amount_for(b, &step->amount, user), sink);
        break;
    case OP_REVIVE:
        revive(b, step, sink);
        break;
    case OP_SUMMON:
        summon(b, step, sink);
        break;
    case OP_TAUNT:
        taunt(b, user, sink);
        break;
    case OP_STEAL:
        steal(b, user, sink);
        break;
    case OP_RELEASE:
        phase_release(b, user, sink);
        break;
    case OP_SACRIFICE:
        phase_set_hp(b, user, 0);
        user->exp = user->money = 0;
        user->sacrificed = true;
        break;
    case OP_MARK:
        b->script.marks |= BIT(step->which);
        break;
    case OP_SET:
        set_variable(b, step, user);
        break;
    default:
        EACH_BIT(i, recipients(b, step))
            affect(b, step, &b->actors[i], sink);
    }
}
