/*
 * A study knows its rolls in advance, so it can see when an action will be of the commonest kind:
 * one blow between two plain battlers, with nobody to watch its frames. This file leaves the battle
 * as the action routine would after such an action. Each figure comes from the rules, and whatever
 * else happens, such as a critical hit, an effect or a death, is handed back to them.
 */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/actions/matchup.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/flow/flow.h"

/* The rolls of a hit, in order. One for the target may come before them. */
enum { COUNTER, REFLECT, ACCURACY, EVASION, CRITICAL, VARIANCE, HIT_ROLLS = VARIANCE + 2 };

/* The most work that goes by without a look at the deadline. */
enum { SHORTCUT_WORK = 4 * RM_FRAME_WORK * (RM_QUEUE_LIMIT + 1) };

struct blow {
    struct rm_battler *user, *target;
    const struct rm_action *action;
    const struct rm_matchup *matchup;
};

/* Whether its cost leaves the user settled, and its common events find room. */
static INLINED bool starts_calmly(const struct rm_battle *battle, const struct rm_battler *user,
                                  const struct rm_usable *skill)
{
    return (USUALLY(skill->is_free) || (rm_can_afford(user, skill) && user->stats[RM_MCR] >= 0)) &&
           (USUALLY(!skill->calls_event) ||
            battle->reserved_count + skill->effect_count <= RM_RESERVED_LIMIT);
}

static bool may_react(const struct rng *rng, size_t first, const struct rm_battler *target)
{
    return rng_to_unit(rng_peek(rng, first + COUNTER)) < target->stats[RM_CNT] ||
           rng_to_unit(rng_peek(rng, first + REFLECT)) < target->stats[RM_MRF];
}

/* Changes nothing in the battle but what it has worked out. */
static INLINED bool foresee(struct rm_battle *battle, struct rm_battler *user, struct blow *blow)
{
    const struct rm_action *action = rm_actions(battle, user);
    const struct rm_usable *skill = action->usable;
    const struct rm_side *side = rm_opponents(battle, user);
    struct rm_battler *target;

    if (SELDOM(!user->action_count || !user->is_plain || !skill || !skill->is_simple ||
               rng_ahead(&battle->base.rng) <= HIT_ROLLS) ||
        !starts_calmly(battle, user, skill))
        return false;
    if (action->target < 0)
        target = rm_target_by_roll(battle, side, rng_peek(&battle->base.rng, 0));
    else
        target = rm_member(battle, side,
                           (size_t)lowest_bit(rm_chosen_or_first(action->target, side->alive)));
    if (SELDOM(!target || !target->is_plain || rm_may_be_covered(battle, skill, target)) ||
        (SELDOM(rm_can_react(target)) && may_react(&battle->base.rng, action->target < 0, target)))
        return false;
    *blow = (struct blow){ user, target, action, rm_find_matchup(battle, user, skill, target) };
    return blow->matchup;
}

/* What rm_start_action() leaves, with the one hit counted as made. */
static INLINED void start(struct rm_battle *battle, const struct blow *blow)
{
    struct rm_running_action *running = &battle->running;
    const struct rm_usable *skill = blow->action->usable;

    battle->base.rng.draws += blow->action->target < 0;
    running->action = *blow->action;
    running->user = blow->user->ref;
    running->reflector = running->repeats_done = 0;
    running->target_count = running->next_target = 1;
    running->repeats = 1;
    running->targets[0] = blow->target->ref;
    if (SELDOM(!skill->is_free))
        rm_pay(battle, blow->user, skill);
    rm_apply_once(battle, blow->user, skill);
    rm_drop_action(battle, blow->user);
    if (SELDOM(battle->timed))
        rm_pass_frames(battle, 1);
}

/* The rules' own second half of a hit, with the result that its first half leaves. */
OUT_OF_LINE static void land(struct rm_battle *battle, struct rm_battler *user,
                             struct rm_battler *target, const double *damage)
{
    rm_clear_result(user);
    target->result = (struct rm_result){ .used = true };
    rm_land(battle, user, battle->running.action.usable, target, user, damage);
    rm_show_popup(target);
    rm_show_popup(user);
}

/* Returns false if the rules had to take over, so that anything may have changed. */
static INLINED bool wound(struct rm_battle *battle, const struct blow *blow,
                          const struct rm_usable *skill)
{
    struct rng *rng = &battle->base.rng;
    struct rm_battler *user = blow->user, *target = blow->target;

    if (SELDOM(rng_peek(rng, CRITICAL) < blow->matchup->first_uncritical ||
               rm_has_flag(target, RM_GUARDING))) {
        rng->draws += CRITICAL;
        land(battle, user, target, NULL);
        return false;
    }
    int64_t whole =
        rm_matchup_damage(blow->matchup, rng_peek(rng, VARIANCE), rng_peek(rng, VARIANCE + 1));
    double damage = (double)whole;

    rng->draws += HIT_ROLLS;
    if (SELDOM(rm_has_effects(user, skill) || target->digest.endings & RM_ENDS_BY_DAMAGE ||
               whole < 0 || damage >= target->hp)) {
        land(battle, user, target, &(double){ damage });
        return false;
    }
    target->hp -= damage;
    target->tp = rm_min(target->tp + rm_tp_from_damage(target, damage), RM_MAX_TP);
    user->tp = rm_min(user->tp + blow->matchup->tp_gain, RM_MAX_TP);
    return true;
}

/* Returns what wound() does, and true for a miss. */
static INLINED bool hit(struct rm_battle *battle, const struct blow *blow,
                        const struct rm_usable *skill)
{
    struct rng *rng = &battle->base.rng;

    if (SELDOM(rng_peek(rng, ACCURACY) > blow->matchup->last_hit))
        rng->draws += ACCURACY + 1;
    else if (SELDOM(rng_peek(rng, EVASION) < blow->matchup->first_unevaded))
        rng->draws += EVASION + 1;
    else if (SELDOM(!wound(battle, blow, skill)))
        return false;
    rm_clear_result(blow->target);
    rm_clear_result(blow->user);
    return true;
}

enum progress {
    CALM,
    STIRRED,    /* The rules took over, so the frame loop must look before the next frame. */
    UNFINISHED, /* It must look even before the action's last frame. */
};

static INLINED enum progress play_action(struct rm_battle *battle, const struct blow *blow)
{
    const struct rm_usable *skill = blow->action->usable;

    start(battle, blow);
    battle->work += RM_FRAME_WORK;
    bool is_stirred = !hit(battle, blow, skill);

    rm_note_target(battle, blow->target);
    blow->user->last_target = blow->target->index;
    if (SELDOM(is_stirred) && !rm_may_end_action(battle)) {
        battle->phase = RM_PHASE_ACTION;
        battle->base.time += RM_WIND_UP_MS + RM_HIT_MS;
        return UNFINISHED;
    }
    battle->work += is_stirred ? 0 : RM_FRAME_WORK;
    battle->base.time += RM_WIND_UP_MS + RM_HIT_MS + RM_RECOVERY_MS;
    return is_stirred ? STIRRED : CALM;
}

/* Whether the frame loop has to look before the next frame, after an action that was calm. */
static INLINED bool is_interrupted(const struct rm_battle *battle)
{
    return SELDOM(battle->reserved_count | battle->watches_pages | battle->timed);
}

/* Goes down the queue for as long as nothing comes between two actions. */
OUT_OF_LINE static bool play_actions(struct rm_battle *battle)
{
    struct blow blow;

    do {
        if (!foresee(battle, rm_battler(battle, battle->subject), &blow))
            return false;
        enum progress progress = play_action(battle, &blow);

        if (progress == UNFINISHED)
            return true;
        if (SELDOM(blow.user->action_count) ||
            (!battle->mz && (progress == STIRRED || is_interrupted(battle))))
            return true;
        /* MV finishes the user's go in a frame of its own, which also takes the next subject. */
        battle->work += battle->mz ? 0 : RM_FRAME_WORK;
        rm_finish_acting(battle, blow.user);
        if (progress == STIRRED || is_interrupted(battle) || SELDOM(battle->alerts)) {
            battle->subject = battle->mz ? 0 : rm_next_subject(battle);
            return true;
        }
        battle->work += RM_FRAME_WORK;
        battle->subject = rm_next_subject(battle);
    } while (battle->subject);
    return false;
}

INLINED bool rm_play_shortcuts(struct rm_battle *battle)
{
    if (!battle->subject)
        battle->subject = rm_next_subject(battle);
    if (!battle->subject || battle->alerts || rm_is_decided(battle) ||
        battle->work + SHORTCUT_WORK > battle->deadline)
        return false;
    const struct rm_battler *subject = rm_battler(battle, battle->subject);

    return subject->action_count && subject->in_front && play_actions(battle);
}
