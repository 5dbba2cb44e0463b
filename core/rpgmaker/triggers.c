/* When events start: reserved common events first, then the troop's pages. */
#include "core/rpgmaker/action.h"
#include "core/rpgmaker/actor.h"
#include "core/rpgmaker/events.h"
#include "core/rpgmaker/flow.h"

/* MV has room for one, which a later one replaces. MZ keeps a queue. */
void rm_reserve_event(struct rm_battle *battle, int32_t common_event)
{
    if (!battle->mz)
        battle->reserved_count = 0;
    if (battle->reserved_count == RM_RESERVED_LIMIT)
        rm_fault(battle, RM_FAULT_NO_ROOM, RM_COMMON_EVENTS, common_event);
    else if (battle->mz || common_event > 0)
        battle->reserved[battle->reserved_count++] =
            (uint16_t)rm_clamp(common_event, 0, UINT16_MAX);
}

static bool start_reserved_event(struct rm_battle *battle)
{
    int32_t id = battle->reserved[0];

    battle->reserved_count--;
    memmove(battle->reserved, battle->reserved + 1, battle->reserved_count * sizeof(uint16_t));
    if (rm_exists(rm_game(battle), RM_COMMON_EVENTS, id))
        rm_call_event(battle, id, 0);
    else if (!battle->mz)
        rm_fault(battle, RM_FAULT_NO_EVENT, RM_COMMON_EVENTS, id);
    return battle->call_count;
}

static bool is_enemy_hurt(const struct rm_battle *battle, const struct rm_page *page)
{
    const struct rm_battler *enemy = rm_find_member(battle, &battle->troop, page->enemy_index);

    return enemy && !(rm_hp_rate(enemy) * 100 > page->enemy_hp);
}

/* An actor who has never been seen has full HP. */
static bool is_actor_hurt(const struct rm_battle *battle, const struct rm_page *page)
{
    const struct rm_battler *actor = rm_find_actor(battle, page->actor_id);

    return rm_exists(rm_game(battle), TABLE_HEROES, page->actor_id) &&
           !((actor ? rm_hp_rate(actor) : 1) * 100 > page->actor_hp);
}

static bool is_due(const struct rm_battle *battle, const struct rm_page *page)
{
    return page->event.reachable && (!page->at_turn_end || battle->phase == RM_PHASE_TURN_END) &&
           (!page->on_turn || rm_is_turn(battle->base.turn, page->turn_a, page->turn_b)) &&
           (!page->on_switch || rm_switch(battle, page->switch_id)) &&
           (!page->on_enemy || is_enemy_hurt(battle, page)) &&
           (!page->on_actor || is_actor_hurt(battle, page));
}

static void start_page(struct rm_battle *battle)
{
    const struct rm_troop *troop = &rm_game(battle)->troops[battle->troop_id];

    for (size_t page = 0; page < troop->page_count; page++) {
        uint64_t *done = &battle->pages_done[page / 64];

        if (*done >> page % 64 & 1 || !is_due(battle, &troop->pages[page]))
            continue;
        *done |= (uint64_t)(troop->pages[page].span < RM_EVERY_MOMENT) << page % 64;
        rm_call_event(battle, 0, (int32_t)page);
        return;
    }
}

void rm_start_event(struct rm_battle *battle)
{
    if (!(battle->reserved_count && start_reserved_event(battle)) && battle->has_pages)
        start_page(battle);
}
