/*
 * Whether a restored battle is one that the rules can go on with. They trust their state, and a
 * snapshot may come from a file or a damaged database. store.c has checked what it had to use.
 */
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/events/interpreter.h"
#include "core/rpgmaker/flow/options.h"
#include "proto/rpgmaker/rpgmaker.h"
#include "proto/snapshot.h"

enum { COUNT_LIMIT = 1 << 30 };

static bool are_distinct(const rm_ref *refs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (refs[i] == refs[j])
                return false;
        }
    }
    return true;
}

/* As in the engine, a member whose enemy has been deleted is left out. */
static int32_t count_enemies(const struct rm_game *game, const struct rm_troop *troop)
{
    int32_t count = 0;

    for (size_t i = 0; i < troop->member_count; i++)
        count += rm_exists(game, TABLE_ENEMIES, troop->members[i].enemy);
    return count;
}

static bool has_sound_sides(const struct rm_battle *battle)
{
    const struct rm_game *game = rm_game(battle);
    bool sound = are_distinct(battle->roster, (size_t)battle->roster_count) &&
                 (!battle->troop.count ||
                  battle->troop.count == count_enemies(game, &game->troops[battle->troop_id]));

    for (size_t i = 0; i < battle->actor_count; i++) {
        for (size_t j = 0; j < i; j++)
            sound &= rm_actor_at(battle, i)->id != rm_actor_at(battle, j)->id;
    }
    return sound;
}

static bool has_sound_counters(const struct rm_battle *battle)
{
    return within(battle->max_turns, 0, COUNT_LIMIT) &&
           within(battle->enemy_turns, 0, COUNT_LIMIT) && battle->work <= RNG_MAX_SEED &&
           battle->deadline <= battle->work + RM_HANG_WORK &&
           battle->running.repeats_done <= battle->running.repeats;
}

/* A battle has room only for what the events that can be reached may do. */
static bool has_sound_events(const struct rm_battle *battle)
{
    const struct rm_game *game = rm_game(battle);
    const struct rm_troop *troop = battle->troop_id ? &game->troops[battle->troop_id] : NULL;
    bool sound = true;

    for (size_t word = 0; word < COUNT_OF(battle->pages_of_turn); word++) {
        EACH_BIT(bit, battle->pages_of_turn[word])
            sound &= troop && 64 * word + bit < troop->page_count &&
                     troop->pages[64 * word + bit].event.reachable;
    }
    for (const uint16_t *id = battle->reserved; id < battle->reserved + battle->reserved_count;
         id++)
        sound &= !rm_exists(game, RM_COMMON_EVENTS, *id) ||
                 rm_event_of(battle, &(struct rm_call){ .common_event = *id })->reachable;
    return sound;
}

static bool is_choosing(const struct rm_battle *battle)
{
    const struct rm_call *call =
        battle->call_count ? rm_call(battle, battle->call_count - 1U) : NULL;

    return call && call->next && rm_event_of(battle, call)->commands[call->next - 1].choice_count;
}

/* Whether the routine that it stopped in has what it needs to go on. */
static bool can_resume(const struct rm_battle *battle)
{
    const struct rm_running_action *running = &battle->running;
    bool is_fighting = battle->phase != RM_PHASE_SETUP && battle->phase != RM_PHASE_MAP;

    if (is_fighting && battle->phase != RM_PHASE_BATTLE_END && !battle->in_battle &&
        !(battle->alerts & RM_ALERT_LEAVING))
        return false;
    if (battle->phase == RM_PHASE_ACTION && !(battle->subject && running->action.usable &&
                                              running->next_target <= running->target_count))
        return false;
    if (battle->alerts & RM_ALERT_LEAVING && !battle->result && !battle->base.fault)
        return false;
    if (battle->alerts & RM_ALERT_FAULT && !battle->base.fault)
        return false;
    return battle->phase != RM_PHASE_BATTLE_END || battle->result;
}

static bool has_sound_request(struct rm_battle *battle)
{
    if (battle->base.seats != 1 || !battle->request != !battle->base.awaited)
        return false;
    if ((battle->request == RM_REQUEST_CHOICE || battle->alerts & RM_ALERT_CHOICE) &&
        !is_choosing(battle))
        return false;
    if (battle->request == RM_REQUEST_MENU)
        return battle->phase == RM_PHASE_MAP;
    return battle->request != RM_REQUEST_COMMANDS || (battle->in_battle && rm_open_request(battle));
}

bool rm_check_snapshot(struct fray_battle *base, const struct node *saved)
{
    struct rm_battle *battle = (struct rm_battle *)base;
    bool is_placed = (battle->phase == RM_PHASE_MAP) == !battle->troop_id &&
                     (battle->troop_id || !battle->in_battle);

    return snapshot_require(saved, has_sound_sides(battle), "party or troop") &&
           snapshot_require(saved, has_sound_counters(battle), "counters") &&
           snapshot_require(saved, has_sound_events(battle), "events") &&
           snapshot_require(saved, is_placed && can_resume(battle), "phase") &&
           snapshot_require(saved, has_sound_request(battle), "request");
}
