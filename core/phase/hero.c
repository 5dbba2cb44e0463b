/* Carries out a command that has been accepted (sections P and A). */
#include "core/phase/play.h"

static void spend_action(struct phase_actor *hero)
{
    hero->actions = phase_max(0, hero->actions - 1);
}

static void announce_move(struct phase_battle *b, struct sink *sink)
{
    const struct phase_action *action = &b->action;

    phase_announce_action(b, phase_verb_words[action->verb], sink);
    phase_emit(b, sink, .type = EVENT_ACTION, .source = action->who, .row = b->script.move,
               .target =
                   action->target == NOBODY ? (struct who){ 0 } : b->actors[action->target].who);
}

/* A3 and A4. The cost is the one that was checked when the command was accepted. */
static enum phase_stage begin_move(struct phase_battle *b, struct sink *sink)
{
    const struct phase_action *action = &b->action;
    struct phase_actor *user = phase_user(b);

    announce_move(b, sink);
    if (action->cost.amount) {
        *(action->cost.in_hp ? &user->hp : &b->goods.tp) -= action->cost.amount;
        phase_emit(b, sink, .type = EVENT_PAY, .source = user->who, .amount = action->cost.amount,
                   .detail = action->cost.in_hp ? "hp" : "tp");
    }
    if (phase_has(user, IS_ATTACK_UP))
        return STAGE_HERO_STEPS;
    return phase_try_charm(b, CHARM_ATTACK, STAGE_HERO_STEPS);
}

/* P5 */
static enum phase_stage rotate(struct phase_battle *b, struct sink *sink)
{
    int32_t front = b->formation[0];

    for (int place = 1; place < b->hero_count; place++)
        b->formation[place - 1] = b->formation[place];
    b->formation[b->hero_count - 1] = front;
    phase_emit(b, sink, .type = EVENT_ROTATE,
               .target = b->actors[FIRST_HERO + b->formation[0]].who);
    return phase_wait(b, 1130, phase_return(b));
}

static enum phase_stage swap(struct phase_battle *b, struct sink *sink)
{
    const struct phase_actor *user = phase_user(b);
    const struct phase_actor *other = &b->actors[b->action.target];
    int user_place = phase_place(b, user);

    b->formation[phase_place(b, other)] = user->who.index;
    b->formation[user_place] = other->who.index;
    phase_emit(b, sink, .type = EVENT_SWAP, .source = user->who, .target = other->who);
    return phase_wait(b, 430, phase_return(b));
}

enum phase_stage phase_stage_command(struct phase_battle *b, struct sink *sink)
{
    enum phase_verb verb = b->action.verb;

    b->rearranged = verb == VERB_ROTATE || verb == VERB_SWAP;
    if (!b->rearranged && !phase_count_work(b, phase_user(b), sink))
        return STAGE_OVER;
    switch (verb) {
    case VERB_ITEM:
        announce_move(b, sink);
        return phase_wait(b, 1300, STAGE_USE_ITEM);
    case VERB_PASS:
        spend_action(phase_user(b));
        phase_emit(b, sink, .type = EVENT_PASS, .source = b->action.who);
        return phase_return(b);
    case VERB_RELAY:
        return phase_wait(b, 467, STAGE_RELAY);
    case VERB_ROTATE:
        return rotate(b, sink);
    case VERB_SWAP:
        return swap(b, sink);
    case VERB_FLEE:
        return phase_wait(b, 400, STAGE_FLEE);
    default:
        return begin_move(b, sink);
    }
}

enum phase_stage phase_stage_hero_steps(struct phase_battle *b, struct sink *sink)
{
    phase_call(b, STAGE_STEPS, STAGE_AFTER_HERO_STEPS);
    return phase_stage_steps(b, sink);
}

/* A5 */
enum phase_stage phase_stage_after_hero_steps(struct phase_battle *b, struct sink *sink)
{
    bool had_tp_cost = phase_move_of(phase_game_of(b), b->script.move)->tp > 0;
    bool may_refund = had_tp_cost && !(b->script.marks & BIT(MARK_NO_CHARM));

    (void)sink;
    return phase_wait(b, 300, may_refund ? STAGE_TP_CHARM : STAGE_HERO_END);
}

enum phase_stage phase_stage_tp_charm(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    return phase_try_charm(b, CHARM_TP, STAGE_HERO_END);
}

/* A6 */
enum phase_stage phase_stage_hero_end(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *user = phase_user(b);

    EACH_BIT(i, b->action.team & ~BIT(b->action.user)) {
        b->actors[i].exhaustion++;
        b->actors[i].charge = 0;
        spend_action(&b->actors[i]);
    }
    user->exhaustion += b->action.verb != VERB_ITEM;
    if (b->round == 0 && phase_stat(b, user, TRAIT_HEAD_START, NULL))
        user->exhaustion++;
    if (b->action.team || !(b->script.marks & BIT(MARK_KEEP_CHARGE)))
        user->charge = 0;
    return phase_stage_item_end(b, sink);
}

/* P3 */
enum phase_stage phase_stage_use_item(struct phase_battle *b, struct sink *sink)
{
    enum phase_scope scope = phase_game_of(b)->items[b->action.id].scope;

    phase_take_from_bag(&b->goods, phase_find(b->goods.bag, b->goods.bag_count, b->action.id));
    phase_emit(b, sink, .type = EVENT_SPEND, .source = b->action.who, .row = b->script.move);
    if (scope != SCOPE_ENEMY && scope != SCOPE_ENEMIES)
        return phase_call(b, STAGE_STEPS, STAGE_AFTER_ITEM);
    b->script.marks |= BIT(MARK_KEEP_CHARGE);
    return STAGE_HERO_STEPS;
}

enum phase_stage phase_stage_after_item(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    return phase_wait(b, 500, STAGE_ITEM_END);
}

enum phase_stage phase_stage_item_end(struct phase_battle *b, struct sink *sink)
{
    spend_action(phase_user(b));
    phase_call(b, STAGE_AFTERMATH, STAGE_ACTION_END);
    return phase_stage_aftermath(b, sink);
}

/* P4 */
enum phase_stage phase_stage_relay(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *giver = phase_user(b);
    struct phase_actor *receiver = &b->actors[b->action.target];

    spend_action(giver);
    giver->relayed = true;
    receiver->actions++;
    phase_emit(b, sink, .type = EVENT_RELAY, .source = giver->who, .target = receiver->who);
    return phase_return(b);
}

/* P6 */
enum phase_stage phase_stage_flee(struct phase_battle *b, struct sink *sink)
{
    if (phase_grade(b) != GRADE_FAIL)
        return phase_wait(b, 450, STAGE_ESCAPE);
    int lost = phase_min(10, b->goods.gold);

    b->goods.gold -= lost;
    phase_emit(b, sink, .type = EVENT_FLEE_FAILED, .amount = lost);
    return phase_wait(b, 950, STAGE_FLEE_FAILED);
}

enum phase_stage phase_stage_flee_failed(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    EACH_BIT(i, b->heroes)
        b->actors[i].actions = 0;
    return phase_return(b);
}
