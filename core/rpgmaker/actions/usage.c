/* Who may use a skill or an item, and what using it costs. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"

static bool is_banned(const struct rm_battle *battle, const struct rm_usable *usable)
{
    uint32_t key =
        rm_key(usable->row.table == TABLE_ITEMS ? RM_KEY_ITEM : RM_KEY_SKILL, usable->row.id);

    for (size_t i = 0; i < battle->ban_count; i++) {
        if (battle->bans[i] == key)
            return true;
    }
    return false;
}

static bool has_needed_weapon(const struct rm_battle *battle, const struct rm_battler *actor,
                              const struct rm_usable *skill)
{
    const int32_t *types = skill->weapon_types;

    return (!types[0] && !types[1]) ||
           (types[0] > 0 && rm_holds_weapon_type(battle, actor, types[0])) ||
           (types[1] > 0 && rm_holds_weapon_type(battle, actor, types[1]));
}

static bool is_open_to_actor(const struct rm_battle *battle, const struct rm_battler *actor,
                             const struct rm_usable *usable)
{
    if (usable->escapes && battle->in_battle && !battle->can_escape)
        return false;
    return USUALLY(!battle->ban_count || !is_banned(battle, usable)) &&
           has_needed_weapon(battle, actor, usable);
}

static bool is_sealed(const struct rm_battle *battle, const struct rm_battler *who,
                      const struct rm_usable *skill)
{
    return rm_has_trait(battle, who, RM_TRAIT_SKILL_SEAL, skill->row.id) ||
           rm_has_trait(battle, who, RM_TRAIT_SKILL_TYPE_SEAL, skill->skill_type);
}

INLINED bool rm_is_allowed(const struct rm_battle *battle, const struct rm_battler *who,
                           const struct rm_usable *usable)
{
    return rm_can_move(who) && rm_suits_occasion(battle, usable) &&
           (!who->is_actor || is_open_to_actor(battle, who, usable));
}

OUT_OF_LINE bool rm_meets_conditions(const struct rm_battle *battle, const struct rm_battler *who,
                                     const struct rm_usable *usable)
{
    if (!rm_is_allowed(battle, who, usable))
        return false;
    if (usable->row.table == TABLE_ITEMS)
        return rm_stock(battle, rm_key(RM_KEY_ITEM, usable->row.id)) > 0;
    return rm_can_afford(who, usable) && (who->unhindered || !is_sealed(battle, who, usable));
}

bool rm_party_can_use(const struct rm_battle *battle, const struct rm_usable *usable)
{
    RM_EACH_MEMBER(actor, battle, &battle->party) {
        if (rm_can_use(battle, actor, usable))
            return true;
    }
    return false;
}

bool rm_is_in_menu(const struct rm_battle *battle, const struct rm_battler *actor,
                   const struct rm_usable *skill)
{
    return rm_can_use(battle, actor, skill) && rm_has_skill(battle, actor, skill->row.id) &&
           rm_has_type_of(battle, actor, skill);
}

/* There is no refresh, so a forced skill can leave MP or TP below 0 for a while. */
INLINED void rm_pay(struct rm_battle *battle, struct rm_battler *who,
                    const struct rm_usable *usable)
{
    rm_emit(battle, .type = EVENT_ACTION, .source = rm_who(who), .row = usable->row);
    if (USUALLY(usable->is_free))
        return;
    if (USUALLY(usable->row.table == TABLE_SKILLS)) {
        who->mp -= rm_mp_cost(who, usable);
        who->tp -= usable->tp_cost;
        if (SELDOM(!rm_is_within(who->mp, who->stats[RM_MMP]) || !rm_is_within(who->tp, RM_MAX_TP)))
            rm_unsettle(who);
    } else if (usable->consumable) {
        rm_gain_goods(battle, rm_key(RM_KEY_ITEM, usable->row.id), -1);
        rm_emit(battle, .type = EVENT_SPEND, .source = rm_who(who), .row = usable->row);
    }
}

INLINED void rm_apply_once(struct rm_battle *battle, const struct rm_battler *user,
                           const struct rm_usable *usable)
{
    for (size_t i = 0; SELDOM(usable->calls_event) && i < usable->effect_count; i++) {
        if (usable->effects[i].code == RM_EFFECT_COMMON_EVENT)
            rm_reserve_event(battle, usable->effects[i].id);
    }
    battle->last[usable->row.table == TABLE_SKILLS ? RM_LAST_SKILL : RM_LAST_ITEM] = usable->row.id;
    battle->last[(size_t)RM_LAST_ENEMY - user->is_actor] = user->number;
}
