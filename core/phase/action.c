/* What all actions share: their start and aftermath (section A), and charms (section M). */
#include "core/phase/play.h"

enum { CHARM_PERCENT = 6 };

enum phase_stage phase_call_action(struct phase_battle *b, int user, bool reaction,
                                   enum phase_stage resume)
{
    b->action =
        (struct phase_action){ .user = user, .who = b->actors[user].who, .reaction = reaction };
    phase_script_begin(b, user);
    return phase_call(b, user < FIRST_COMPANION ? STAGE_ENEMY_ACTION : STAGE_COMPANION, resume);
}

void phase_announce_action(struct phase_battle *b, const char *kind, struct sink *sink)
{
    b->pinned = 0;
    phase_emit(b, sink, .type = EVENT_ACTION_BEGIN, .source = b->action.who, .detail = kind);
}

/* P7 */
enum phase_stage phase_stage_companion(struct phase_battle *b, struct sink *sink)
{
    const struct phase_game *game = phase_game_of(b);
    int32_t id = b->action.who.id;

    phase_announce_action(b, "companion", sink);
    phase_emit(b, sink, .type = EVENT_COMPANION, .row = { TABLE_COMPANIONS, id });
    enum phase_stage end = phase_call(b, STAGE_AFTERMATH, STAGE_ACTION_END);

    if (!phase_script_pick(b, game->companions[id].moves, sink))
        return end;
    phase_grade(b);
    return phase_call(b, STAGE_STEPS, end);
}

/* A7, a routine of its own. */
enum phase_stage phase_stage_aftermath(struct phase_battle *b, struct sink *sink)
{
    phase_call(b, STAGE_CHECK, STAGE_LAND);
    return phase_stage_check(b, sink);
}

enum phase_stage phase_stage_land(struct phase_battle *b, struct sink *sink)
{
    uint32_t falling = b->falling;

    EACH_BIT(slot, falling) {
        phase_move_to(b, &b->actors[slot], AT_GROUND, sink);
        phase_remove(b, &b->actors[slot], BIT(IS_TOPPLED), sink);
    }
    return phase_wait(b, falling ? 450 : 0, phase_return(b));
}

enum phase_stage phase_stage_action_end(struct phase_battle *b, struct sink *sink)
{
    phase_emit(b, sink, .type = EVENT_ACTION_END, .source = b->action.who);
    b->pinned = 0;
    b->action.reaction = false;
    b->action.team = 0;
    return phase_return(b);
}

enum phase_stage phase_try_charm(struct phase_battle *b, enum phase_charm charm,
                                 enum phase_stage next)
{
    if (!b->goods.charms || b->charm_cooldown || !phase_living_heroes(b) || b->reacting ||
        b->action.reaction || !phase_chance(b, CHARM_PERCENT))
        return next;
    b->charm = charm;
    return phase_wait(b, 1167, phase_call(b, STAGE_CHARM, next));
}

/* M2 */
enum phase_stage phase_stage_charm(struct phase_battle *b, struct sink *sink)
{
    phase_emit(b, sink, .type = EVENT_CHARM, .detail = phase_charm_words[b->charm]);
    switch (b->charm) {
    case CHARM_ATTACK:
        phase_apply(b, &b->actors[b->action.user], IS_ATTACK_UP, 1, sink);
        break;
    case CHARM_DEFENCE:
        EACH_BIT(i, phase_living_heroes(b))
            phase_apply(b, &b->actors[i], IS_DEFENCE_UP, 1, sink);
        break;
    case CHARM_TP:
        phase_add_tp(b, phase_max(1, b->action.cost.amount / 2), sink);
        break;
    case CHARM_HEALING:
        EACH_BIT(i, phase_living_heroes(b))
            phase_add_hp(b, &b->actors[i], phase_max(1, b->actors[i].max_hp / 5),
                         (struct phase_cause){ 0 }, sink);
        break;
    case CHARM_EXP:
        b->exp_earned = phase_min(b->exp_earned * 115 / 100, b->goods.needed);
        break;
    }
    return phase_wait(b, 667, STAGE_CHARM_END);
}

enum phase_stage phase_stage_charm_end(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    b->goods.charms--;
    b->charm_cooldown = phase_roll(b, 3, 7);
    return phase_return(b);
}
