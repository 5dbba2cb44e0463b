/* How a battle ends (R4 to R6). */
#include "core/phase/play.h"

#include <string.h>

static void drop_routines(struct phase_battle *b)
{
    b->depth = 0;
    memset(b->callers, 0, sizeof b->callers);
}

enum phase_stage phase_end(struct phase_battle *b, enum fray_outcome outcome, struct sink *sink)
{
    drop_routines(b);
    /* The round in which it ends counts as a turn. A timeout comes before its round begins. */
    b->base.turn = b->round + (outcome != FRAY_TIMEOUT && !b->first_strike);
    if (outcome == FRAY_VICTORY || outcome == FRAY_ESCAPE) {
        EACH_BIT(i, b->dead)
            phase_set_hp(b, &b->actors[i], phase_max(b->actors[i].hp, 1));
        b->dead = 0;
    }
    battle_end(&b->base, outcome, sink);
    return STAGE_OVER;
}

bool phase_count_work(struct phase_battle *b, const struct phase_actor *actor, struct sink *sink)
{
    if (++b->work <= PHASE_ROUND_BUDGET)
        return true;
    b->base.fault = FAULT_ENDLESS_ROUND;
    b->base.fault_row =
        (struct row){ phase_is_hero(actor) ? TABLE_HEROES : TABLE_ENEMIES, actor->who.id };
    phase_end(b, FRAY_ERROR, sink);
    return false;
}

enum phase_stage phase_lose(struct phase_battle *b)
{
    drop_routines(b);
    return phase_wait(b, 1000, STAGE_DEFEAT);
}

enum phase_stage phase_stage_defeat(struct phase_battle *b, struct sink *sink)
{
    return phase_end(b, FRAY_DEFEAT, sink);
}

enum phase_stage phase_stage_escape(struct phase_battle *b, struct sink *sink)
{
    return phase_end(b, FRAY_ESCAPE, sink);
}

/* R4 */
enum phase_stage phase_stage_victory(struct phase_battle *b, struct sink *sink)
{
    (void)sink;
    return b->exp_earned > 5 ? phase_try_charm(b, CHARM_EXP, STAGE_REWARDS) : STAGE_REWARDS;
}

/* R5 */
static void rank_up(struct phase_battle *b, struct sink *sink)
{
    struct phase_goods *goods = &b->goods;

    goods->exp -= goods->needed;
    goods->rank++;
    goods->needed += 1 + (goods->rank >= 15) + (goods->rank >= 24);
    goods->tp = goods->max_tp;
    EACH_BIT(i, b->heroes)
        phase_set_hp(b, &b->actors[i], b->actors[i].max_hp);
    b->ranked_up = true;
    phase_emit(b, sink, .type = EVENT_RANK_UP, .amount = goods->rank);
}

enum phase_stage phase_stage_rewards(struct phase_battle *b, struct sink *sink)
{
    struct phase_goods *goods = &b->goods;

    if (!b->exp_earned && !b->enemy_fled && goods->rank < b->terms.top_rank && !b->terms.no_exp)
        b->exp_earned = 1;
    b->base.exp = b->exp_earned;
    b->base.gold = b->gold_earned;
    goods->exp += b->exp_earned;
    goods->gold = phase_min(goods->gold + b->gold_earned, PHASE_BIG_LIMIT);
    phase_emit(b, sink, .type = EVENT_REWARD, .amount = b->exp_earned, .detail = "exp");
    phase_emit(b, sink, .type = EVENT_REWARD, .amount = b->gold_earned, .detail = "gold");
    if (goods->exp >= goods->needed)
        rank_up(b, sink);
    return phase_end(b, FRAY_VICTORY, sink);
}

/* A1 */
enum phase_stage phase_stage_over(struct phase_battle *b, struct sink *sink)
{
    (void)b;
    (void)sink;
    return STAGE_OVER;
}
