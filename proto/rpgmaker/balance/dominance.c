/* When one skill, item or piece of gear leaves no reason to choose another. */
#include "core/rpgmaker/odds/odds.h"
#include "proto/rpgmaker/balance/balance.h"

#include <stdlib.h>

/* How two things compare so far. */
struct contest {
    bool is_better, is_worse;
};

static void weigh(struct contest *contest, double first, double second)
{
    contest->is_better |= first > second;
    contest->is_worse |= !(first >= second);
}

static bool has_won(struct contest contest)
{
    return contest.is_better && !contest.is_worse;
}

static bool is_same_kind(const struct rm_usable *a, const struct rm_usable *b)
{
    return a->scope == b->scope && a->hit_type == b->hit_type && a->damage_type == b->damage_type &&
           (a->damage_type == RM_NO_DAMAGE || a->element == b->element) &&
           (a->occasion == b->occasion || a->occasion == RM_ALWAYS) &&
           a->skill_type == b->skill_type && a->weapon_types[0] == b->weapon_types[0] &&
           a->weapon_types[1] == b->weapon_types[1] && a->effect_count == b->effect_count &&
           !a->formula_has_effects && !b->formula_has_effects && !a->calls_event;
}

/* Effects do as they are meant to, so more of each is better. */
static void weigh_effects(struct contest *contest, const struct rm_usable *a,
                          const struct rm_usable *b)
{
    for (size_t i = 0; i < a->effect_count; i++) {
        const struct rm_effect *first = &a->effects[i];
        const struct rm_effect *second = &b->effects[i];
        double sign = second->value1 < 0 || second->value2 < 0 ? -1 : 1;

        contest->is_worse |= first->code != second->code || first->id != second->id;
        weigh(contest, sign * first->value1, sign * second->value1);
        weigh(contest, sign * first->value2, sign * second->value2);
    }
}

static void weigh_damage(struct contest *contest, const struct rm_battle *battle,
                         const struct rm_battler *user, const struct rm_usable *a,
                         const struct rm_usable *b)
{
    struct rm_battle *spare = memory_new(1, battle->base.size);
    struct rm_odds *odds = memory_new(2, sizeof *odds);

    RM_EACH_MEMBER(target, battle, a->aim & RM_AIM_OPPONENTS ? &battle->troop : &battle->party) {
        rm_weigh_roughly(battle, user, a, target, spare, &odds[0]);
        rm_weigh_roughly(battle, user, b, target, spare, &odds[1]);
        weigh(contest, fabs(odds[0].damage.mean), fabs(odds[1].damage.mean));
    }
    free(odds);
    free(spare);
}

bool rm_beats_usable(const struct rm_battle *battle, const struct rm_battler *user,
                     const struct rm_usable *first, const struct rm_usable *second, double saving)
{
    struct contest contest = { false, !is_same_kind(first, second) };

    weigh(&contest, saving, 0);
    weigh(&contest, second->tp_cost, first->tp_cost);
    weigh(&contest, second->consumable, first->consumable);
    weigh(&contest, first->speed, second->speed);
    weigh(&contest, first->success_rate, second->success_rate);
    weigh(&contest, first->repeats, second->repeats);
    weigh(&contest, first->tp_gain, second->tp_gain);
    weigh(&contest, first->critical, second->critical);
    if (contest.is_worse)
        return false;
    weigh_effects(&contest, first, second);
    if (first->damage_type != RM_NO_DAMAGE)
        weigh_damage(&contest, battle, user, first, second);
    return has_won(contest);
}

static bool has_same_traits(const struct rm_traits *a, const struct rm_traits *b)
{
    for (size_t i = 0; i < a->count && a->count == b->count; i++) {
        if (a->list[i].code != b->list[i].code || a->list[i].id != b->list[i].id ||
            a->list[i].value != b->list[i].value)
            return false;
    }
    return a->count == b->count;
}

bool rm_beats_gear(const struct rm_gear *first, const struct rm_gear *second, double saving)
{
    struct contest contest = { false, first->equip_type != second->equip_type ||
                                          first->type != second->type ||
                                          !has_same_traits(&first->traits, &second->traits) };

    weigh(&contest, saving, 0);
    for (size_t param = 0; param < RM_PARAMS; param++)
        weigh(&contest, first->params[param], second->params[param]);
    return has_won(contest);
}
