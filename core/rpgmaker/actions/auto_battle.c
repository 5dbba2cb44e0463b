/* Auto Battle: each skill is weighed by running its formula on every target that it could have. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/actions/matchup.h"
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/sides.h"

#include <float.h>

enum { CANDIDATE_LIMIT = 4096 };

/* Which of an actor's skills to list. Those that leave HP alone are worth 0, which is seldom the
 * best. */
enum choice { ALL_FOR_HP, USABLE_FOR_HP, ALL_USABLE };

struct candidates {
    size_t count; /* It may be above the limit. */
    uint16_t ids[CANDIDATE_LIMIT];
};

static void consider(const struct rm_battle *battle, const struct rm_battler *actor,
                     const struct rm_usable *skill, enum choice choice, struct candidates *list)
{
    if ((choice != ALL_USABLE && !skill->affects_hp) ||
        (choice != ALL_FOR_HP && !rm_can_use(battle, actor, skill)))
        return;
    if (list->count < CANDIDATE_LIMIT)
        list->ids[list->count] = (uint16_t)skill->row.id;
    list->count++;
}

static bool is_listed(const struct candidates *list, size_t first, int32_t skill)
{
    for (size_t i = first; i < SMALLER(list->count, CANDIDATE_LIMIT); i++) {
        if (list->ids[i] == skill)
            return true;
    }
    return false;
}

/* Learned skills by id, then those that traits add, in the traits' order. */
OUT_OF_LINE static void list_skills(const struct rm_battle *battle, const struct rm_battler *actor,
                                    enum choice choice, struct candidates *list)
{
    const struct rm_game *game = rm_game(battle);

    list->count = 0;
    for (size_t word = 0, words = rm_skill_words(game); word < words; word++) {
        EACH_BIT(bit, rm_learned(battle, actor)[word])
            consider(battle, actor, &game->skills[word * 64 + bit], choice, list);
    }
    size_t learned = list->count;

    RM_EACH_TRAIT(trait, battle, actor, RM_TRAIT_SKILL_ADD) {
        int32_t id = trait.at->id;

        if (rm_skill(battle, id) && !rm_has_learned(battle, actor, id) &&
            !is_listed(list, learned, id))
            consider(battle, actor, &game->skills[id], choice, list);
    }
}

/* Only an attack on all can be worth less than 0. */
static bool wants_idle_skills(const struct rm_battle *battle, const struct rm_usable *attack)
{
    return battle->mz && attack->aim & RM_AIM_ALL;
}

/* A formula with effects could change which of the others are usable, so no such list is kept. */
OUT_OF_LINE void rm_keep_skills(const struct rm_battle *battle, struct rm_battler *actor)
{
    const struct rm_usable *attack = actor->attack;
    struct rm_kept_skills *kept = &actor->kept_skills;
    struct candidates list;

    *kept = (struct rm_kept_skills){ .are_known = true };
    if (!actor->matchups || !attack || attack->formula_has_effects ||
        wants_idle_skills(battle, attack))
        return;
    list_skills(battle, actor, ALL_FOR_HP, &list);
    if (list.count > RM_KEPT_SKILLS)
        return;
    for (size_t i = 0; i < list.count; i++) {
        if (rm_game(battle)->skills[list.ids[i]].formula_has_effects)
            return;
        rm_kept_ids(battle, actor)[i] = list.ids[i];
    }
    kept->count = (uint8_t)list.count;
    kept->are_listed = true;
}

/* The best action so far. */
struct pick {
    const struct rm_usable *skill;
    int64_t target;
    double worth;
};

static double worth_of_harm(const struct rm_battler *target, double damage)
{
    return damage / rm_max(target->hp, 1);
}

/* Such a target is never picked, so only the draws for the variance matter. */
static bool is_wasted_on(const struct rm_usable *skill, const struct rm_battler *target)
{
    return !(skill->aim & (RM_AIM_OPPONENTS | RM_AIM_ALL)) && target->hp == target->stats[RM_MHP] &&
           target->hp > 0 && rm_formula_avoids(skill, RM_READS_ROLLS);
}

/* The share of the target's HP that it would take or give back. */
static INLINED double worth_on(struct rm_battle *battle, struct rm_battler *actor,
                               const struct rm_usable *skill, struct rm_battler *target)
{
    if (SELDOM(!skill->affects_hp))
        return NAN;
    double most = target->stats[RM_MHP];

    if (is_wasted_on(skill, target)) {
        rng_skip_two(&battle->base.rng);
        return 0;
    }
    double damage = rm_damage(battle, actor, skill, target, false);

    if (skill->aim & RM_AIM_OPPONENTS)
        return worth_of_harm(target, damage);
    return rm_min(-damage, most - target->hp) / most;
}

static uint64_t targets_of(const struct rm_battle *battle, const struct rm_battler *actor,
                           const struct rm_usable *skill, const struct rm_side *side)
{
    if (USUALLY(!(skill->aim & (RM_AIM_USER | RM_AIM_DEAD))))
        return side->alive;
    if (skill->aim & RM_AIM_USER)
        return actor->index >= 0 ? UINT64_C(1) << actor->index : 0;
    return rm_dead_members(battle, side);
}

static INLINED void add_target(struct pick *pick, int64_t index, double worth)
{
    if (SELDOM(pick->skill->aim & RM_AIM_ALL)) {
        pick->worth += worth;
        return;
    }
    /* A mask, since the rolls decide it and no processor could predict a branch. */
    pick->target ^= (pick->target ^ index) & -(int64_t)(worth > pick->worth);
    pick->worth = rm_max(pick->worth, worth);
}

/* A draw breaks ties, and often more than ties. */
static INLINED void conclude(struct rm_battle *battle, const struct rm_battler *actor,
                             struct pick *pick)
{
    pick->worth *= rm_repeats(actor, pick->skill);
    if (USUALLY(pick->worth > 0))
        pick->worth += rm_random(battle);
}

OUT_OF_LINE static struct pick weigh(struct rm_battle *battle, struct rm_battler *actor,
                                     const struct rm_usable *skill)
{
    const struct rm_side *side = skill->aim & RM_AIM_OPPONENTS ? &battle->troop : &battle->party;
    struct pick pick = { skill, -1, 0 };

    EACH_BIT(index, targets_of(battle, actor, skill, side))
        add_target(&pick, (int64_t)index,
                   worth_on(battle, actor, skill, rm_member(battle, side, index)));
    conclude(battle, actor, &pick);
    return pick;
}

/* The same from the actor's matchups, where those and the rolls are known in advance. */
static INLINED struct pick weigh_quickly(struct rm_battle *battle, struct rm_battler *actor,
                                         const struct rm_usable *skill)
{
    const struct rm_side *troop = &battle->troop;
    struct rng *rng = &battle->base.rng;
    struct pick pick = { skill, -1, 0 };
    size_t rolls = 0;

    if (SELDOM(!skill->is_steady || !actor->matchups ||
               rng_ahead(rng) < 2 * (int64_t)troop->living_count))
        return weigh(battle, actor, skill);
    EACH_BIT(index, troop->alive) {
        struct rm_battler *enemy = rm_member(battle, troop, index);
        const struct rm_matchup *matchup = rm_find_matchup(battle, actor, skill, enemy);

        if (SELDOM(!matchup || rm_has_flag(enemy, RM_GUARDING)))
            return weigh(battle, actor, skill);
        int64_t damage = rm_matchup_damage(matchup, rng_peek(rng, rolls), rng_peek(rng, rolls + 1));

        add_target(&pick, (int64_t)index, worth_of_harm(enemy, (double)damage));
        rolls += 2;
    }
    rng->draws += rolls;
    conclude(battle, actor, &pick);
    return pick;
}

/* MV starts just above 0, so where nothing is worth anything the actor does nothing. */
static struct pick no_pick(const struct rm_battle *battle)
{
    return (struct pick){ .worth = battle->mz ? -DBL_MAX : DBL_TRUE_MIN };
}

static INLINED void enter(const struct rm_battle *battle, struct rm_battler *actor, size_t slot,
                          struct pick pick)
{
    rm_actions(battle, actor)[slot] =
        (struct rm_action){ .usable = pick.skill, .target = (int16_t)pick.target };
}

static INLINED void pick_from_kept(struct rm_battle *battle, struct rm_battler *actor, size_t slot)
{
    const struct rm_kept_skills *kept = &actor->kept_skills;
    struct pick best = no_pick(battle);
    struct pick pick = { actor->attack, -1, 0 };

    if (USUALLY(rm_can_use(battle, actor, pick.skill)))
        pick = weigh_quickly(battle, actor, pick.skill);
    if (USUALLY(pick.worth > best.worth))
        best = pick;
    for (size_t i = 0; i < kept->count; i++) {
        const struct rm_usable *skill = &rm_game(battle)->skills[rm_kept_ids(battle, actor)[i]];

        if (!rm_can_use(battle, actor, skill))
            continue;
        battle->work++;
        /* An actor has matchups for only one skill beside its attack. */
        pick = i ? weigh(battle, actor, skill) : weigh_quickly(battle, actor, skill);
        if (pick.worth > best.worth)
            best = pick;
    }
    if (USUALLY(best.skill))
        enter(battle, actor, slot, best);
}

/* A formula may make a listed skill unusable, or stun the actor, whose actions then come back. */
OUT_OF_LINE static void pick_from_all(struct rm_battle *battle, struct rm_battler *actor,
                                      size_t slot)
{
    const struct rm_usable *attack = actor->attack;
    double best = no_pick(battle).worth;
    struct candidates list;

    list_skills(battle, actor, wants_idle_skills(battle, attack) ? ALL_USABLE : USABLE_FOR_HP,
                &list);
    if (list.count > CANDIDATE_LIMIT) {
        rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_HEROES, actor->id);
        list.count = CANDIDATE_LIMIT;
    }
    battle->work += list.count;
    for (size_t i = 0; i <= list.count; i++) {
        struct pick pick = { i ? &rm_game(battle)->skills[list.ids[i - 1]] : attack, -1, 0 };

        if (rm_can_use(battle, actor, pick.skill))
            pick = weigh(battle, actor, pick.skill);
        if (pick.worth > best) {
            best = pick.worth;
            enter(battle, actor, slot, pick);
            actor->action_count = (uint8_t)LARGER(actor->action_count, slot + 1);
        }
    }
}

OUT_OF_LINE void rm_plan_automatically(struct rm_battle *battle, struct rm_battler *actor)
{
    for (size_t slot = 0; slot < actor->action_count; slot++) {
        if (SELDOM(!actor->attack)) {
            rm_fault(battle, RM_FAULT_NO_SKILL, TABLE_SKILLS, actor->attack_skill);
            return;
        }
        if (SELDOM(!actor->kept_skills.are_known))
            rm_keep_skills(battle, actor);
        if (USUALLY(actor->kept_skills.are_listed))
            pick_from_kept(battle, actor, slot);
        else
            pick_from_all(battle, actor, slot);
    }
}
