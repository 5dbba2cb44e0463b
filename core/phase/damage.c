/* One hit on one target (section D). */
#include "core/phase/play.h"

/* A hit as it stands once the target is known. */
struct blow {
    struct phase_battle *b;
    struct phase_actor *attacker, *target;
    uint32_t tags;
    enum phase_grade block;
    struct sink *sink;
};

static bool tagged(const struct blow *blow, enum phase_tag tag)
{
    return blow->tags >> tag & 1;
}

static int target_stat(const struct blow *blow, enum phase_stat stat)
{
    return phase_stat(blow->b, blow->target, stat, blow->attacker);
}

static int attacker_stat(const struct blow *blow, enum phase_stat stat)
{
    return phase_stat(blow->b, blow->attacker, stat, blow->target);
}

static const struct phase_enemy *kind_of(const struct blow *blow, const struct phase_actor *enemy)
{
    return &phase_game_of(blow->b)->enemies[enemy->who.id];
}

/* D1 */
static enum phase_grade hero_block(const struct blow *blow, enum phase_grade grade)
{
    if (grade == GRADE_FAIL || (blow->target->conditions & PARALYSES) ||
        tagged(blow, TAG_NO_BLOCK) || target_stat(blow, TRAIT_NO_BLOCK))
        return GRADE_FAIL;
    if (grade == GRADE_OK && blow->b->terms.perfect_only && !tagged(blow, TAG_EASY_BLOCK))
        return GRADE_FAIL;
    return grade;
}

/* D2 */
static bool is_absorbed(const struct blow *blow)
{
    struct phase_actor *target = blow->target;

    if (phase_has(target, IS_SHIELD))
        return true;
    if (target->ward_spent || !target_stat(blow, TRAIT_WARD))
        return false;
    target->ward_spent = true;
    return true;
}

/* D3 */
static int blocked_points(const struct blow *blow)
{
    if (blow->block == GRADE_PERFECT)
        return 2 + target_stat(blow, STAT_PERFECT_BLOCK);
    return blow->block == GRADE_OK;
}

/* D4. An enemy's S3 bonus is its STAT_DAMAGE. */
static int attacker_bonus(const struct blow *blow)
{
    const struct phase_actor *attacker = blow->attacker;
    bool in_front = phase_is_hero(attacker) && blow->b->formation[0] == attacker->who.index;

    return attacker->charge - attacker->exhaustion + attacker_stat(blow, STAT_DAMAGE) + in_front;
}

/* D5 */
static bool thaw(const struct blow *blow)
{
    if (!phase_has(blow->target, IS_FREEZE) || tagged(blow, TAG_NO_THAW))
        return false;
    phase_remove(blow->b, blow->target, BIT(IS_FREEZE), blow->sink);
    return true;
}

/* D6 */
static int defence(const struct blow *blow)
{
    const struct phase_actor *target = blow->target;
    bool upright = !phase_has(target, IS_FLIPPED);
    int total = 0;

    if (tagged(blow, TAG_EXACT) || (tagged(blow, TAG_PIERCE) && !target->stats[TRAIT_NO_PIERCE]))
        return 0;
    if (upright)
        total = target_stat(blow, STAT_DEFENCE);
    if (upright && target->guarding && !tagged(blow, TAG_FLIP))
        total += kind_of(blow, target)->guard;
    total += phase_has(target, IS_DEFENCE_UP) + phase_has(target, IS_NUMB);
    if (total > 0 && phase_has(target, IS_DEFENCE_DOWN))
        total--;
    if (total > 0 && upright && tagged(blow, TAG_FLIP))
        total--;
    return total;
}

/* D8 */
static int flip(const struct blow *blow, int value)
{
    struct phase_actor *target = blow->target;

    if (target->stats[TRAIT_FLIPPABLE] && !phase_has(target, IS_FLIPPED)) {
        if (target->stats[TRAIT_TOPPLE_FIRST] && !phase_has(target, IS_TOPPLED)) {
            phase_apply(blow->b, target, IS_TOPPLED, 1, blow->sink);
        } else {
            phase_apply(blow->b, target, IS_FLIPPED, 1, blow->sink);
            phase_remove(blow->b, target, BIT(IS_TOPPLED), blow->sink);
            value = phase_max(value, 1);
        }
    }
    target->guarding = false;
    phase_drop_item(blow->b, target, blow->sink);
    return value + (target->stats[TRAIT_WEAK_FLIP] > 0);
}

/* D10 */
static void knock_down(const struct blow *blow)
{
    struct phase_battle *b = blow->b;
    struct phase_actor *target = blow->target;

    if (((b->falling | b->pinned) & phase_bit(b, target)) || target->stats[TRAIT_NEVER_FALLS] ||
        tagged(blow, TAG_NO_FALL))
        return;
    if ((target->stats[TRAIT_TOPPLE_FIRST] || target->stats[TRAIT_TOPPLE_AIR]) &&
        !(target->conditions & (BIT(IS_TOPPLED) | PARALYSES))) {
        phase_apply(b, target, IS_TOPPLED, 1, blow->sink);
        return;
    }
    phase_remove(b, target, BIT(IS_TOPPLED), blow->sink);
    phase_start_falling(b, target, blow->sink);
}

/* A scale's test is about the target, with the attacker as the other. */
static int scale_by(const struct blow *blow, struct phase_scales scales, bool before_defence,
                    int value)
{
    for (int32_t i = 0; i < scales.count; i++) {
        const struct phase_scale *at = &scales.list[i];

        if (at->before_defence == before_defence &&
            (!at->test || phase_holds_for(blow->b, at->test, blow->target, blow->attacker)))
            value = value > at->above ? phase_multiply(&at->factor, value) : 0;
    }
    return value;
}

static int scale_for_target(const struct blow *blow, bool before_defence, int value)
{
    const struct phase_game *game = phase_game_of(blow->b);
    const struct phase_actor *target = blow->target;

    if (phase_is_enemy(target))
        return scale_by(blow, kind_of(blow, target)->scales, before_defence, value);
    const struct phase_kit *kit = &blow->b->kits[target->who.index];

    for (int32_t i = 0; i < kit->medal_count; i++)
        value = scale_by(blow, game->medals[kit->medals[i]].scales, before_defence, value);
    return value;
}

/* D20: the hit's own scales, and then the target's. */
static INLINED int scale(const struct blow *blow, const struct phase_hit *hit, bool before_defence,
                         int value)
{
    if (SELDOM(hit->scales.count))
        value = scale_by(blow, hit->scales, before_defence, value);
    if (SELDOM(phase_game_of(blow->b)->has_scales) && !tagged(blow, TAG_EXACT))
        value = scale_for_target(blow, before_defence, value);
    return value;
}

/* D3 to D12, with their effects on the target. */
static int work_out_damage(const struct blow *blow, const struct phase_hit *hit)
{
    struct phase_actor *attacker = blow->attacker;
    struct phase_actor *target = blow->target;
    bool blocked = blow->block != GRADE_FAIL;
    int value = hit->base - blocked_points(blow);

    if (tagged(blow, TAG_RAW))
        return phase_clamp(value, !blocked, 99);
    if (attacker)
        value += attacker_bonus(blow);
    value = scale(blow, hit, true, value);
    value += thaw(blow);
    value -= defence(blow);
    if (hit->status.condition != NO_STATUS && !blocked && !phase_has(target, IS_BRACED))
        phase_try_status(blow->b, target, &hit->status, blow->sink);
    if (tagged(blow, TAG_FLIP))
        value = flip(blow, value);
    if (tagged(blow, TAG_MAGIC) && target_stat(blow, TRAIT_WEAK_MAGIC))
        value++;
    if (target->position == AT_FLYING)
        knock_down(blow);
    if (attacker && !tagged(blow, TAG_EXACT))
        value += phase_has(attacker, IS_ATTACK_UP) - phase_has(attacker, IS_ATTACK_DOWN);
    if (phase_has(target, IS_BRACED))
        value -= 3;
    value = scale(blow, hit, false, value);
    bool must_hurt = tagged(blow, TAG_MIN1) || (attacker && phase_is_hero(target) && !blocked);

    return phase_clamp(value, must_hurt, 99);
}

/* D13. A floor never heals. */
static void take_hp(const struct blow *blow, int damage)
{
    struct phase_actor *target = blow->target;
    int lowest = phase_is_enemy(target) ? kind_of(blow, target)->min_hp : 0;

    lowest = phase_max(lowest, tagged(blow, TAG_NONLETHAL));
    phase_set_hp(blow->b, target, phase_max(target->hp - damage, phase_min(target->hp, lowest)));
}

/* D15 */
static void provoke(const struct blow *blow)
{
    struct phase_actor *target = blow->target;

    EACH_BIT(slot, blow->b->row) {
        struct phase_actor *enemy = &blow->b->actors[slot];
        const struct phase_enemy *kind = kind_of(blow, enemy);

        if (enemy == target ? kind->react & BIT(enemy->position)
                            : phase_find(kind->react_to, kind->react_to_count, target->who.id) >= 0)
            blow->b->reacting |= BIT(slot);
    }
}

/* D14, D15 and the first half of D16. */
static void stir_enemy(const struct blow *blow, int damage)
{
    struct phase_battle *b = blow->b;
    struct phase_actor *target = blow->target;

    if (damage && kind_of(blow, target)->guard && !tagged(blow, TAG_FLIP)) {
        bool guards = !phase_is_stopped(target);

        if (guards && !target->guarding)
            phase_emit(b, blow->sink, .type = EVENT_GUARD, .target = target->who);
        target->guarding = guards;
    }
    if (kind_of(blow, target)->provokes && b->part == PART_HEROES && !b->action.reaction)
        provoke(blow);
    if (damage && target->position == AT_UNDERGROUND && b->part != PART_ROUND_END)
        phase_move_to(b, target, AT_GROUND, blow->sink);
}

/* D17 */
static void drain(const struct blow *blow, int damage)
{
    struct phase_actor *attacker = blow->attacker;

    if (!attacker->hp || !attacker_stat(blow, TRAIT_DRAIN))
        return;
    int share = damage / (attacker_stat(blow, TRAIT_PAY_WITH_HP) ? 4 : 2);

    phase_add_hp(blow->b, attacker, phase_max(1, share),
                 (struct phase_cause){ .source = attacker->who }, blow->sink);
}

static void prick(const struct blow *blow)
{
    struct phase_actor *attacker = blow->attacker;

    if (tagged(blow, TAG_RANGED) || !phase_is_enemy(attacker) || attacker->hp <= 1)
        return;
    int copies = target_stat(blow, TRAIT_THORNS);

    if (copies)
        phase_add_hp(blow->b, attacker, -phase_min(1 + copies, attacker->hp - 1),
                     (struct phase_cause){ .source = blow->target->who }, blow->sink);
}

/* D18 */
static void wear_down(const struct blow *blow)
{
    struct phase_actor *target = blow->target;
    int rounds = 2 - (blow->block != GRADE_FAIL) + phase_is_hero(target);

    if (!target->hp || phase_has(target, IS_SHIELD))
        return;
    if (tagged(blow, TAG_WEAKEN))
        phase_apply(blow->b, target, IS_ATTACK_DOWN, rounds, blow->sink);
    if (tagged(blow, TAG_EXPOSE))
        phase_apply(blow->b, target, IS_DEFENCE_DOWN, rounds, blow->sink);
}

int phase_hit(struct phase_battle *b, struct phase_actor *target, const struct phase_hit *hit,
              struct sink *sink)
{
    static const char *const block_words[GRADE_COUNT] = { NULL, "blocked", "perfect_block" };
    struct blow blow = { b, hit->attacker, target, hit->tags, GRADE_FAIL, sink };
    bool was_asleep = phase_has(target, IS_SLEEP);
    int damage = 0;

    if (phase_is_hero(target)) {
        blow.tags &= ~(BIT(TAG_PIERCE) | BIT(TAG_FLIP));
        blow.block = hero_block(&blow, hit->block);
    }
    b->script.blocked = blow.block != GRADE_FAIL;
    if (!is_absorbed(&blow))
        damage = work_out_damage(&blow, hit);
    else if (tagged(&blow, TAG_EXACT))
        damage = phase_max(hit->base, 0);
    take_hp(&blow, damage);
    phase_emit(b, sink, .type = EVENT_HIT, .source = hit->cause.source, .target = target->who,
               .row = hit->cause.row, .amount = damage, .detail = block_words[blow.block]);

    if (phase_is_enemy(target))
        stir_enemy(&blow, damage);
    if (was_asleep && damage && target->hp && !tagged(&blow, TAG_NO_WAKE) &&
        hit->status.condition != IS_SLEEP)
        phase_remove(b, target, BIT(IS_SLEEP), sink);
    if (hit->attacker && !b->script.has_hit)
        drain(&blow, damage);
    if (hit->attacker && b->script.blocked)
        prick(&blow);
    wear_down(&blow);
    b->script.has_hit = true;
    b->script.last_damage = damage;
    return damage;
}
