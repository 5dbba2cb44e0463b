#include "core/rpgmaker/menus/menu.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/flow/flow.h"

/* Regular and key items. The menu does not list the two hidden types. */
enum { LAST_LISTED_TYPE = 2 };

enum rm_objection rm_check_equip(const struct rm_battle *party, const struct rm_battler *actor,
                                 int32_t slot, uint32_t gear)
{
    if (!rm_can_change_slot(party, actor, slot))
        return RM_SLOT_LOCKED;
    if (!gear)
        return RM_NO_OBJECTION;
    if (rm_gear(rm_game(party), gear)->equip_type != rm_slot_type(party, actor, slot))
        return RM_WRONG_SLOT;
    if (!rm_can_wear(party, actor, gear))
        return RM_CANNOT_WEAR;
    return rm_stock(party, gear) > 0 ? RM_NO_OBJECTION : RM_NOT_IN_BAG;
}

/* MV looks only for a pharmacology above 0. */
struct rm_battler *rm_item_user(const struct rm_battle *party)
{
    struct rm_battler *best = NULL;
    double highest = party->mz ? -INFINITY : 0;

    RM_EACH_MEMBER(actor, party, &party->party) {
        if (rm_can_move(actor) && (!best || actor->stats[RM_PHA] > highest)) {
            best = actor;
            highest = rm_max(highest, actor->stats[RM_PHA]);
        }
    }
    return best;
}

/* An item for its user can be given to anyone. */
bool rm_menu_asks_target(const struct rm_usable *usable)
{
    return usable->aim & RM_AIM_FRIENDS && !(usable->aim & RM_AIM_ALL) &&
           !(usable->aim & RM_AIM_USER && usable->row.table == TABLE_SKILLS);
}

/* A bit for each member that it reaches. */
static uint64_t reached(const struct rm_battle *party, const struct rm_battler *user,
                        const struct rm_usable *usable, const struct rm_battler *target)
{
    if (!(usable->aim & RM_AIM_FRIENDS))
        return 0;
    if (usable->aim & RM_AIM_ALL)
        return UINT64_MAX >> (64 - party->party.count);
    return UINT64_C(1) << (rm_menu_asks_target(usable) ? target : user)->index;
}

static bool is_enabled(const struct rm_battle *party, const struct rm_battler *user,
                       const struct rm_usable *usable)
{
    if (usable->row.table == TABLE_SKILLS)
        return rm_is_in_menu(party, user, usable);
    return usable->item_type <= LAST_LISTED_TYPE && rm_can_use(party, user, usable);
}

enum rm_objection rm_check_use(const struct rm_battle *party, const struct rm_battler *user,
                               const struct rm_usable *usable, const struct rm_battler *target)
{
    if (!user || !is_enabled(party, user, usable))
        return RM_NOT_USABLE;
    if (!(usable->aim & RM_AIM_FRIENDS))
        return RM_NO_OBJECTION;
    if (!target && rm_menu_asks_target(usable))
        return RM_NEEDS_TARGET;
    EACH_BIT(index, reached(party, user, usable, target)) {
        if (rm_applies(party, usable, rm_member(party, &party->party, index)))
            return RM_NO_OBJECTION;
    }
    return RM_NO_EFFECT;
}

void rm_use(struct rm_battle *party, struct rm_battler *user, const struct rm_usable *usable,
            struct rm_battler *target)
{
    rm_pay(party, user, usable);
    EACH_BIT(index, reached(party, user, usable, target)) {
        for (int32_t i = 0; i < rm_repeats(user, usable) && rm_spend_work(party, RM_FRAME_WORK);
             i++)
            rm_apply(party, user, usable, rm_member(party, &party->party, index), user);
    }
    rm_apply_once(party, user, usable);
}

void rm_swap(struct rm_battle *party, int32_t place, int32_t other)
{
    rm_ref moved = party->roster[place];

    party->roster[place] = party->roster[other];
    party->roster[other] = moved;
    rm_update_party(party);
}

void rm_take_steps(struct rm_battle *party, int32_t steps, bool on_damage_floor)
{
    for (; steps > 0 && party->party.alive; steps--) {
        party->steps++;
        RM_EACH_MEMBER(actor, party, &party->party)
            rm_after_step(party, actor, on_damage_floor);
        /* A death is told at the step that causes it. */
        while (party->alerts & RM_ALERT_DEATHS)
            rm_check_deaths(party);
    }
}
