/* The death check (section K), and what a fallen enemy pays (R2, R3). */
#include "core/phase/play.h"

#include <string.h>

enum { SMALL_EXP_CAP = 5 };

/* K1 */
static void kill_hero(struct phase_battle *b, struct phase_actor *hero, struct sink *sink)
{
    b->dead |= phase_bit(b, hero);
    hero->exhaustion = 0;
    hero->down = b->part == PART_HEROES && !b->action.reaction ? 0 : -1;
    if (b->taunter == phase_index(b, hero))
        b->taunter = NOBODY;
    phase_emit(b, sink, .type = EVENT_DEATH, .target = hero->who);
    phase_cleanse(b, hero, sink);
}

/* The enemies that have fled or are without HP. */
static uint32_t going(const struct phase_battle *b)
{
    return (b->row & ~b->living) | b->fled;
}

/* The heroes without HP who are not dead yet. */
static uint32_t dying(const struct phase_battle *b)
{
    uint32_t heroes = 0;

    EACH_BIT(i, b->heroes & ~b->living & ~b->dead)
        heroes |= (uint32_t)!b->actors[i].hp << i;
    return heroes;
}

/* K1 and K3 */
enum phase_stage phase_stage_check(struct phase_battle *b, struct sink *sink)
{
    phase_emit(b, sink, .type = EVENT_CHECK_BEGIN);
    EACH_BIT(i, dying(b))
        kill_hero(b, &b->actors[i], sink);
    return phase_living_heroes(b) ? phase_stage_sweep(b, sink) : phase_lose(b);
}

static bool party_has(struct phase_battle *b, enum phase_stat trait,
                      const struct phase_actor *other)
{
    EACH_BIT(i, b->heroes) {
        if (phase_stat(b, &b->actors[i], trait, other))
            return true;
    }
    return false;
}

/* R2 */
static int exp_paid_by(struct phase_battle *b, const struct phase_actor *enemy)
{
    const struct phase_terms *terms = &b->terms;
    int exp = enemy->exp;

    if (b->goods.rank >= terms->top_rank || terms->no_exp)
        return 0;
    if (terms->hard || terms->hardest)
        exp += (exp * 15 + 99) / 100;
    if (party_has(b, TRAIT_EXTRA_EXP, enemy))
        exp += (exp + 1) / 2;
    if (terms->elite)
        exp = phase_min(exp, SMALL_EXP_CAP);
    else if (!enemy->stats[TRAIT_FIXED_EXP])
        exp = phase_min(exp, terms->exp_cap);
    return phase_min(exp, enemy->stats[TRAIT_HOLOGRAM] ? SMALL_EXP_CAP : b->goods.needed);
}

/* K6 */
static void pay(struct phase_battle *b, struct phase_actor *enemy, struct sink *sink)
{
    int exp = exp_paid_by(b, enemy);
    int gold = phase_roll(b, 0, enemy->money);

    b->exp_earned = phase_min(b->exp_earned + exp, b->goods.needed);
    b->gold_earned = phase_min(b->gold_earned + gold, PHASE_BIG_LIMIT);
    enemy->exp = 0;
    if (exp)
        phase_emit(b, sink, .type = EVENT_LOOT, .source = enemy->who, .amount = exp,
                   .detail = "exp");
    if (gold)
        phase_emit(b, sink, .type = EVENT_LOOT, .source = enemy->who, .amount = gold,
                   .detail = "gold");
}

/* K5 and K6 */
static void kill_enemy(struct phase_battle *b, struct phase_actor *enemy, struct sink *sink)
{
    phase_emit(b, sink, .type = EVENT_DEATH, .target = enemy->who);
    enemy->charge = 0;
    phase_remove(b, enemy, enemy->conditions, sink);
    phase_release(b, enemy, sink);
    phase_drop_item(b, enemy, sink);
    b->troop[enemy->who.index].counted = !enemy->stats[TRAIT_UNKNOWN];
    pay(b, enemy, sink);
}

static void leave(struct phase_battle *b, struct phase_actor *enemy, enum phase_fate fate,
                  struct sink *sink)
{
    int slot = phase_index(b, enemy);

    phase_release(b, enemy, sink);
    b->troop[enemy->who.index].fate = (uint8_t)fate;
    b->check.vacated[b->check.vacated_count++] = slot;
    b->row &= ~BIT(slot);
    b->living &= ~BIT(slot);
    b->pinned &= b->row;
    b->falling &= b->row;
    b->reacting &= b->row;
    b->fled &= b->row;
    memset(enemy, 0, sizeof *enemy);
}

/* True if the reserve took it. */
static bool keep_body(struct phase_battle *b, const struct phase_actor *enemy)
{
    if (!enemy->stats[TRAIT_LEAVES_BODY] || enemy->sacrificed)
        return false;
    if (b->reserve_count == PHASE_RESERVE_LIMIT) {
        b->body_lost = true;
        return false;
    }
    struct phase_actor *body = &b->reserve[b->reserve_count++];

    *body = *enemy;
    body->delayed = 0;
    return true;
}

/* K7, after any death event. */
static void settle_fate(struct phase_battle *b, struct phase_actor *enemy, struct sink *sink)
{
    if (b->defeated_count < PHASE_TROOP_LIMIT)
        b->defeated[b->defeated_count++] = (int16_t)enemy->who.id;
    else
        phase_note_limit(b, LIMIT_DEFEATED);
    if (!enemy->hp) {
        leave(b, enemy, keep_body(b, enemy) ? FATE_BODY : FATE_DEFEATED, sink);
        return;
    }
    enemy->sacrificed = false;
    phase_emit(b, sink, .type = EVENT_REVIVE, .target = enemy->who, .amount = enemy->hp);
}

static enum phase_stage call_death_event(struct phase_battle *b, const struct phase_actor *enemy,
                                         int32_t move, struct sink *sink)
{
    if (!phase_count_work(b, enemy, sink))
        return STAGE_OVER;
    b->check.had_event = true;
    phase_script_begin(b, phase_index(b, enemy));
    phase_script_load(b, (struct row){ TABLE_SKILLS, move });
    b->script.death_event = true;
    phase_emit(b, sink, .type = EVENT_DEATH_EVENT, .source = enemy->who, .row = b->script.move);
    return phase_call(b, STAGE_STEPS, STAGE_AFTER_DEATH_EVENT);
}

enum phase_stage phase_stage_after_death_event(struct phase_battle *b, struct sink *sink)
{
    settle_fate(b, &b->actors[b->check.next++], sink);
    return STAGE_SWEEP;
}

static bool all_are_dependent(const struct phase_battle *b)
{
    EACH_BIT(slot, b->row) {
        if (!b->actors[slot].stats[TRAIT_DEPENDENT])
            return false;
    }
    return b->row;
}

/* K8 */
static enum phase_stage sweep_again(struct phase_battle *b, struct sink *sink)
{
    phase_emit(b, sink, .type = EVENT_SECOND_SWEEP);
    EACH_BIT(slot, b->row) {
        b->actors[slot].stats[TRAIT_DEPENDENT] = 0;
        phase_set_hp(b, &b->actors[slot], 0);
    }
    b->check.second_sweep = true;
    b->check.next = 0;
    return STAGE_SWEEP;
}

/* K4 */
enum phase_stage phase_stage_sweep(struct phase_battle *b, struct sink *sink)
{
    EACH_BIT(slot, going(b) >> b->check.next << b->check.next) {
        struct phase_actor *enemy = &b->actors[slot];

        if (b->fled & BIT(slot)) {
            phase_emit(b, sink, .type = EVENT_FLED, .source = enemy->who);
            b->enemy_fled = true;
            leave(b, enemy, FATE_FLED, sink);
        } else {
            int32_t on_death = phase_game_of(b)->enemies[enemy->who.id].on_death;

            b->check.next = (int32_t)slot;
            kill_enemy(b, enemy, sink);
            if (on_death >= 0)
                return call_death_event(b, enemy, on_death, sink);
            settle_fate(b, enemy, sink);
        }
    }
    if (!b->check.second_sweep && all_are_dependent(b))
        return sweep_again(b, sink);
    b->check.next = 0;
    return phase_stage_reinforce(b, sink);
}

/* K9 and K10 */
enum phase_stage phase_stage_reinforce(struct phase_battle *b, struct sink *sink)
{
    struct phase_check *check = &b->check;

    if (check->next < check->vacated_count && b->queue_next < b->queue_end &&
        phase_living_heroes(b)) {
        phase_enter(b, b->queue_next++, check->vacated[check->next++], "reinforcement", sink);
        return phase_wait(b, 500, STAGE_REINFORCE);
    }
    if (check->next)
        phase_apply_arena(b, sink);
    /* K7: death events may have left work for another check. */
    bool again = check->had_event && (going(b) || dying(b) || !phase_living_heroes(b));

    *check = (struct phase_check){ 0 };
    phase_emit(b, sink, .type = EVENT_CHECK_END);
    return again ? STAGE_CHECK : phase_return(b);
}
