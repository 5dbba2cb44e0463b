/* Auto Battle: each skill is weighed by running its formula on every target that it could have. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/actions/damage.h"
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/sides.h"

#include <float.h>

enum { CANDIDATE_LIMIT = 4096 };

struct candidates {
    bool wants_idle_skills; /* Those that leave HP alone are worth 0, which is seldom the best. */
    size_t count;
    const struct rm_usable *skills[CANDIDATE_LIMIT];
};

static INLINED void consider(struct rm_battle *battle, const struct rm_battler *actor,
                             const struct rm_usable *skill, struct candidates *list)
{
    if (!(skill->affects_hp || list->wants_idle_skills) || !rm_can_use(battle, actor, skill))
        return;
    if (list->count < CANDIDATE_LIMIT)
        list->skills[list->count++] = skill;
    else
        rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_HEROES, actor->id);
}

static bool is_listed(const struct candidates *list, size_t first, int32_t skill)
{
    for (size_t i = first; i < list->count; i++) {
        if (list->skills[i]->row.id == skill)
            return true;
    }
    return false;
}

/* Learned skills by id, then those that traits add, in the traits' order. */
static void list_skills(struct rm_battle *battle, const struct rm_battler *actor,
                        struct candidates *list)
{
    const struct rm_game *game = rm_game(battle);
    const uint64_t *learned_skills = rm_learned(battle, actor);
    const uint64_t *wanted = list->wants_idle_skills ? learned_skills : game->hp_skills;

    list->count = 0;
    for (size_t word = 0, words = rm_skill_words(game); word < words; word++) {
        EACH_BIT(bit, learned_skills[word] & wanted[word])
            consider(battle, actor, &game->skills[word * 64 + bit], list);
    }
    size_t learned = list->count;

    RM_EACH_TRAIT(trait, battle, actor, RM_TRAIT_SKILL_ADD) {
        int32_t id = trait.at->id;

        if (rm_skill(battle, id) && !rm_has_learned(battle, actor, id) &&
            !is_listed(list, learned, id))
            consider(battle, actor, &game->skills[id], list);
    }
}

/* The share of the target's HP that it would take or give back. */
static INLINED double worth_on(struct rm_battle *battle, struct rm_battler *actor,
                               const struct rm_usable *skill, struct rm_battler *target)
{
    if (!skill->affects_hp)
        return NAN;
    double damage = rm_damage(battle, actor, skill, target, false);
    double most = target->stats[RM_MHP];

    if (skill->aim & RM_AIM_OPPONENTS)
        return damage / rm_max(target->hp, 1);
    return rm_min(-damage, most - target->hp) / most;
}

static uint64_t targets_of(const struct rm_battle *battle, const struct rm_battler *actor,
                           const struct rm_usable *skill, const struct rm_side *side)
{
    if (skill->aim & RM_AIM_USER)
        return actor->index >= 0 ? UINT64_C(1) << actor->index : 0;
    return skill->aim & RM_AIM_DEAD ? rm_dead_members(battle, side) : side->alive;
}

/* Sets the action's target to the best one. A draw breaks ties, and often more than ties. */
static double weigh(struct rm_battle *battle, struct rm_battler *actor, struct rm_action *action)
{
    const struct rm_usable *skill = action->usable;
    const struct rm_side *side = skill->aim & RM_AIM_OPPONENTS ? &battle->troop : &battle->party;
    double worth = 0;

    EACH_BIT(index, targets_of(battle, actor, skill, side)) {
        double on_target = worth_on(battle, actor, skill, rm_member(battle, side, index));
        bool is_better = !(skill->aim & RM_AIM_ALL) & (on_target > worth);

        action->target = (int16_t)(is_better ? (int)index : action->target);
        worth = skill->aim & RM_AIM_ALL ? worth + on_target : rm_max(worth, on_target);
    }
    worth *= rm_repeats(actor, skill);
    return worth > 0 ? worth + rm_random(battle) : worth;
}

static void pick_best(struct rm_battle *battle, struct rm_battler *actor, size_t slot,
                      const struct rm_usable *attack, const struct candidates *list)
{
    /* MV starts just above 0, so where nothing is worth anything the actor does nothing. */
    double best = battle->mz ? -DBL_MAX : DBL_TRUE_MIN;
    bool is_disturbed = false;

    for (size_t i = 0; i <= list->count; i++) {
        const struct rm_usable *skill = i ? list->skills[i - 1] : attack;
        struct rm_action action = { .usable = skill, .target = -1 };
        bool can_use = (i && !is_disturbed) || rm_can_use(battle, actor, skill);
        double worth = can_use ? weigh(battle, actor, &action) : 0;

        is_disturbed |= skill->formula_has_effects;
        if (worth > best) {
            best = worth;
            rm_actions(battle, actor)[slot] = action;
            /* A formula may have stunned the actor, whose actions then come back. */
            actor->action_count =
                (uint8_t)(slot < actor->action_count ? actor->action_count : slot + 1);
        }
    }
}

void rm_plan_automatically(struct rm_battle *battle, struct rm_battler *actor)
{
    struct candidates list;

    for (size_t slot = 0; slot < actor->action_count; slot++) {
        const struct rm_usable *attack = actor->attack;

        if (!attack) {
            rm_fault(battle, RM_FAULT_NO_SKILL, TABLE_SKILLS, actor->attack_skill);
            return;
        }
        /* Only an attack on all can be worth less than 0. */
        list.wants_idle_skills = battle->mz && attack->aim & RM_AIM_ALL;
        list_skills(battle, actor, &list);
        battle->work += list.count;
        pick_best(battle, actor, slot, attack, &list);
    }
}
