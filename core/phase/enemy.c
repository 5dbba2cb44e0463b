/* An enemy's action or reaction (section E). */
#include "core/phase/play.h"

static bool marked(const struct phase_battle *b, enum phase_mark mark)
{
    return b->script.marks >> mark & 1;
}

static bool has_fled(const struct phase_battle *b)
{
    return b->fled & BIT(b->action.user);
}

/* S5 */
static bool sits_out_first_strike(const struct phase_battle *b)
{
    return b->first_strike && !b->terms.hard && !b->terms.hardest &&
           b->action.user != lowest_bit(b->row);
}

/* E1 */
enum phase_stage phase_stage_enemy_action(struct phase_battle *b, struct sink *sink)
{
    if (!phase_count_work(b, phase_user(b), sink))
        return STAGE_OVER;
    phase_announce_action(b, b->action.reaction ? "reaction" : "enemy", sink);
    if (sits_out_first_strike(b))
        return STAGE_AFTER_ENEMY_STEPS;
    return phase_try_charm(b, CHARM_DEFENCE, STAGE_GET_UP);
}

/* E2 */
enum phase_stage phase_stage_get_up(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *enemy = phase_user(b);

    if (enemy->rounds[IS_FLIPPED] >= 2)
        return STAGE_AFTER_ENEMY_STEPS;
    if (enemy->rounds[IS_FLIPPED] != 1 && enemy->rounds[IS_TOPPLED] != 1)
        return phase_stage_enemy_steps(b, sink);
    phase_remove(b, enemy, BIT(IS_FLIPPED) | BIT(IS_TOPPLED), sink);
    return phase_wait(b, 100, STAGE_ENEMY_STEPS);
}

/* E3 and E4 */
enum phase_stage phase_stage_enemy_steps(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *enemy = phase_user(b);

    b->script.number = phase_roll(b, 0, 99);
    enemy->guarding = false;
    phase_script_pick(b, phase_game_of(b)->enemies[enemy->who.id].moves, sink);
    phase_call(b, STAGE_STEPS, STAGE_AFTER_ENEMY_STEPS);
    return phase_stage_steps(b, sink);
}

/* E5 */
enum phase_stage phase_stage_after_enemy_steps(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    return has_fled(b) ? STAGE_ENEMY_END : phase_wait(b, 300, STAGE_REPOSITION);
}

/* A7, which a first strike puts off (S5). */
static enum phase_stage finish(struct phase_battle *b, struct sink *sink)
{
    if (b->first_strike && !has_fled(b))
        return STAGE_ACTION_END;
    phase_call(b, STAGE_AFTERMATH, STAGE_ACTION_END);
    return phase_stage_aftermath(b, sink);
}

/* E6 */
enum phase_stage phase_stage_reposition(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *enemy = phase_user(b);

    if (marked(b, MARK_RANDOM_POSITION)) {
        enum phase_position position = phase_chance(b, 50) ? AT_GROUND : AT_FLYING;

        if (position != enemy->position) {
            phase_move_to(b, enemy, position, sink);
            return phase_wait(b, 450, STAGE_DELAYED);
        }
    }
    return phase_stage_delayed(b, sink);
}

/* E7 */
enum phase_stage phase_stage_delayed(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *enemy = phase_user(b);

    if (enemy->sacrificed)
        return finish(b, sink);
    if (!enemy->delayed)
        return phase_stage_healing_charm(b, sink);
    EACH_BIT(condition, enemy->delayed) {
        if (enemy->stats[STAT_RESIST + condition] >= 100)
            continue;
        phase_apply(b, enemy, (enum phase_condition)condition, condition == IS_FREEZE ? 3 : 2,
                    sink);
        enemy->actions = 1;
    }
    if (enemy->position == AT_FLYING && !enemy->stats[TRAIT_NEVER_FALLS])
        phase_start_falling(b, enemy, sink);
    enemy->delayed = 0;
    return phase_wait(b, 500, STAGE_HEALING_CHARM);
}

/* E8 */
enum phase_stage phase_stage_healing_charm(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    if (marked(b, MARK_NO_CHARM))
        return STAGE_ENEMY_END;
    return phase_try_charm(b, CHARM_HEALING, STAGE_ENEMY_END);
}

/* E9. A reaction was cleared when it began. */
enum phase_stage phase_stage_enemy_end(struct phase_battle *b, struct sink *sink)
{
    struct phase_actor *enemy = phase_user(b);

    if (!b->action.reaction) {
        enemy->actions--;
        enemy->exhaustion += !enemy->stats[TRAIT_TIRELESS] && !phase_hard_mode(b);
    }
    if (!marked(b, MARK_KEEP_CHARGE))
        enemy->charge = 0;
    return finish(b, sink);
}
