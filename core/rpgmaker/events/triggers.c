/* When events start: reserved common events first, then the troop's pages. */
#include "core/rpgmaker/battle/clock.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/events/interpreter.h"

OUT_OF_LINE static bool start_reserved_event(struct rm_battle *battle)
{
    int32_t id = battle->reserved[0];

    if (--battle->reserved_count)
        memmove(battle->reserved, battle->reserved + 1, battle->reserved_count * sizeof(uint16_t));
    if (rm_exists(rm_game(battle), RM_COMMON_EVENTS, id))
        rm_call_event(battle, id, 0);
    else if (!battle->mz)
        rm_fault(battle, RM_FAULT_NO_EVENT, RM_COMMON_EVENTS, id);
    return battle->call_count;
}

static bool is_hurt(const struct rm_battler *who, double percent)
{
    return !(rm_hp_rate(who) * 100 > percent);
}

static bool is_enemy_hurt(const struct rm_battle *battle, const struct rm_page *page)
{
    const struct rm_battler *enemy = rm_find_member(battle, &battle->troop, page->enemy_index);

    return enemy && is_hurt(enemy, page->enemy_hp);
}

/* An actor who has never been seen has full HP. */
static bool is_actor_hurt(const struct rm_battle *battle, const struct rm_page *page)
{
    const struct rm_battler *actor = rm_find_actor(battle, page->actor_id);

    return rm_exists(rm_game(battle), TABLE_HEROES, page->actor_id) &&
           (actor ? is_hurt(actor, page->actor_hp) : !(100 > page->actor_hp));
}

static bool is_armed(const struct rm_battle *battle, const struct rm_page *page)
{
    return (!page->at_turn_end || battle->phase == RM_PHASE_TURN_END) &&
           (!page->on_switch || rm_switch(battle, page->switch_id));
}

static bool is_hp_low_enough(const struct rm_battle *battle, const struct rm_page *page)
{
    return (!page->on_enemy || is_enemy_hurt(battle, page)) &&
           (!page->on_actor || is_actor_hurt(battle, page));
}

void rm_turn_pages(struct rm_battle *battle)
{
    const struct rm_troop *troop = &rm_game(battle)->troops[battle->troop_id];

    rm_watch_pages(battle);
    memset(battle->pages_of_turn, 0, sizeof battle->pages_of_turn);
    for (size_t i = 0; i < troop->page_count; i++) {
        const struct rm_page *page = &troop->pages[i];
        bool fits = !page->on_turn || rm_is_turn(battle->base.turn, page->turn_a, page->turn_b);

        battle->pages_of_turn[i / 64] |= (uint64_t)(fits && page->event.reachable) << i % 64;
        battle->pages_done[i / 64] &= ~((uint64_t)(page->span == RM_ONCE_A_TURN) << i % 64);
    }
}

/* Most pages that wait for HP wait for that of one boss. */
static void watch_page(struct rm_battle *battle, const struct rm_page *page)
{
    const struct rm_battler *enemy =
        page->on_enemy ? rm_find_member(battle, &battle->troop, page->enemy_index) : NULL;
    struct rm_page_watch *watch = &battle->page_watch;

    if (!battle->watches_pages)
        *watch = (struct rm_page_watch){ enemy ? enemy->ref : 0, page->enemy_hp };
    if (!enemy || enemy->ref != watch->enemy)
        watch->enemy = 0;
    watch->percent = rm_max(watch->percent, page->enemy_hp);
    battle->watches_pages = true;
}

OUT_OF_LINE static bool start_page(struct rm_battle *battle)
{
    const struct rm_troop *troop = &rm_game(battle)->troops[battle->troop_id];

    battle->watches_pages = false;
    for (size_t word = 0; word * 64 < troop->page_count; word++) {
        EACH_BIT(bit, battle->pages_of_turn[word] & ~battle->pages_done[word]) {
            const struct rm_page *page = &troop->pages[word * 64 + bit];

            if (!is_armed(battle, page))
                continue;
            watch_page(battle, page);
            if (!is_hp_low_enough(battle, page))
                continue;
            rm_watch_pages(battle);
            battle->pages_done[word] |= (uint64_t)(page->span < RM_EVERY_MOMENT) << bit;
            rm_call_event(battle, 0, (int32_t)(word * 64 + bit));
            return battle->call_count;
        }
    }
    return false;
}

INLINED bool rm_start_event(struct rm_battle *battle)
{
    const struct rm_page_watch *watch = &battle->page_watch;

    if (battle->reserved_count && start_reserved_event(battle))
        return true;
    return battle->watches_pages &&
           (!watch->enemy || is_hurt(rm_battler(battle, watch->enemy), watch->percent)) &&
           start_page(battle);
}
