#include "core/rpgmaker/battlers/sides.h"

#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/upkeep.h"

static void set_living(const struct rm_battle *battle, struct rm_side *side, uint64_t alive)
{
    uint32_t count = 0;
    double total = 0;
    bool is_uneven = false;

    EACH_BIT(index, alive) {
        double rate = rm_member(battle, side, index)->stats[RM_TGR];

        side->living[count++] = (uint8_t)index;
        total += rate;
        is_uneven |= rm_bits(rate) != rm_bits(1);
    }
    side->alive = alive;
    side->living_count = count;
    side->total_rate = total;
    side->has_uneven_rates = is_uneven;
}

static void set_index(struct rm_battle *battle, struct rm_battler *actor, int32_t index)
{
    const struct rm_layout *layout = &battle->layout;

    actor->index = (int16_t)index;
    actor->matchups = 0;
    actor->kept_skills.are_known = false;
    if (layout->actors_matchups && index >= 0 && index < rm_game(battle)->house.battle_members)
        actor->matchups =
            layout->actors_matchups + (uint32_t)index * layout->enemy_capacity * RM_MATCHUPS_SIZE;
    rm_restamp(battle, actor);
}

void rm_update_party(struct rm_battle *battle)
{
    struct rm_side *party = &battle->party;
    uint64_t alive = 0;

    rm_forget_paces(battle);
    party->count = 0;
    party->places = 0;
    for (int32_t place = 0; place < battle->roster_count; place++) {
        struct rm_battler *actor = rm_battler(battle, battle->roster[place]);

        actor->place = (int16_t)place;
        actor->in_front = place < rm_game(battle)->house.battle_members && !actor->hidden;
        bool takes_part = actor->in_front || !battle->in_battle;

        if (actor->index != (takes_part ? party->count : -1))
            set_index(battle, actor, takes_part ? party->count : -1);
        if (takes_part) {
            alive |= (uint64_t)rm_is_alive(actor) << party->count;
            party->places |= UINT64_C(1) << place;
            party->members[party->count++] = actor->ref;
        }
        if (actor->pending_popup && actor->in_front) {
            actor->pending_popup = false;
            rm_clear_result(actor);
        }
    }
    set_living(battle, party, alive);
}

void rm_note_life(struct rm_battle *battle, const struct rm_battler *who)
{
    struct rm_side *side = rm_friends(battle, who);

    if (who->index < 0)
        return;
    uint64_t others = side->alive & ~(UINT64_C(1) << who->index);

    set_living(battle, side, others | (uint64_t)rm_is_alive(who) << who->index);
}

void rm_join(struct rm_battle *battle, int32_t actor_id)
{
    struct rm_battler *actor = rm_actor(battle, actor_id);

    if (!actor || actor->place >= 0)
        return;
    if (battle->roster_count == RM_PARTY_LIMIT) {
        rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_HEROES, actor_id);
        return;
    }
    battle->roster[battle->roster_count++] = actor->ref;
    rm_update_party(battle);
    rm_emit(battle, .type = RM_EVENT_JOIN, .target = rm_who(actor),
            .row = { TABLE_HEROES, actor_id });
    if (battle->mz && battle->in_battle && actor->in_front)
        rm_enter_battle(battle, actor, false);
}

void rm_leave(struct rm_battle *battle, int32_t actor_id)
{
    struct rm_battler *actor = rm_find_actor(battle, actor_id);

    if (!actor || actor->place < 0)
        return;
    bool was_fighting = battle->in_battle && actor->in_front;

    if (actor->unannounced_death)
        rm_announce_death(battle, actor);
    rm_emit(battle, .type = RM_EVENT_LEAVE, .target = rm_who(actor),
            .row = { TABLE_HEROES, actor_id });
    battle->roster_count--;
    for (int32_t place = actor->place; place < battle->roster_count; place++)
        battle->roster[place] = battle->roster[place + 1];
    actor->place = -1;
    set_index(battle, actor, -1);
    actor->in_front = false;
    rm_update_party(battle);
    if (battle->mz && was_fighting)
        rm_exit_battle(battle, actor);
}

void rm_add_enemy(struct rm_battle *battle, int32_t id, bool hidden)
{
    struct rm_battler *enemy = rm_place_enemy(battle, id);

    enemy->hidden = hidden;
    rm_derive_all(battle, enemy);
    rm_recover_all(battle, enemy);
    rm_note_life(battle, enemy);
    enemy->recheck_states = false;
}

uint64_t rm_dead_members(const struct rm_battle *battle, const struct rm_side *side)
{
    uint64_t dead = 0;

    RM_EACH_MEMBER(who, battle, side)
        dead |= (uint64_t)rm_is_dead(who) << who->index;
    return dead;
}

static INLINED size_t pick_by_target_rates(const struct rm_battle *battle,
                                           const struct rm_side *side, double roll)
{
    double left = roll * side->total_rate;
    size_t passed = 0;
    bool goes_on = true;

    /* Stopping at the one that is reached would be a branch that no processor can predict. */
    for (size_t i = 0; i < side->living_count; i++) {
        left -= rm_member(battle, side, side->living[i])->stats[RM_TGR];
        goes_on &= !(left <= 0);
        passed += goes_on;
    }
    return passed;
}

/* The same where each rate is 1. A roll that falls on a border goes to the member before it. */
static size_t pick_evenly(const struct rm_side *side, uint32_t roll)
{
    uint64_t share = (uint64_t)roll * side->living_count;

    return (size_t)((share - (share > 0)) >> 32);
}

INLINED struct rm_battler *rm_target_by_roll(const struct rm_battle *battle,
                                             const struct rm_side *side, uint32_t roll)
{
    size_t picked = side->has_uneven_rates ? pick_by_target_rates(battle, side, rng_to_unit(roll))
                                           : pick_evenly(side, roll);

    return picked < side->living_count ? rm_member(battle, side, side->living[picked]) : NULL;
}

struct rm_battler *rm_random_target(struct rm_battle *battle, const struct rm_side *side)
{
    return rm_target_by_roll(battle, side, rng_next(&battle->base.rng));
}

struct rm_battler *rm_random_dead_target(struct rm_battle *battle, const struct rm_side *side)
{
    uint64_t dead = rm_dead_members(battle, side);

    if (!dead)
        return NULL;
    for (uint32_t skip = rng_below(&battle->base.rng, (uint32_t)count_bits(dead)); skip; skip--)
        dead &= dead - 1;
    return rm_member(battle, side, (size_t)lowest_bit(dead));
}

double rm_agility(const struct rm_battle *battle, const struct rm_side *side)
{
    double total = 0;

    RM_EACH_MEMBER(who, battle, side)
        total += who->stats[RM_AGI];
    return side->count ? rm_max(total / side->count, 1) : 1;
}

double rm_highest_level(const struct rm_battle *battle)
{
    double highest = -INFINITY;

    RM_EACH_MEMBER(actor, battle, &battle->party)
        highest = rm_max(highest, actor->level);
    return highest;
}

bool rm_party_has_ability(const struct rm_battle *battle, enum rm_ability ability)
{
    RM_EACH_MEMBER(actor, battle, &battle->party) {
        if (actor->in_front && actor->digest.abilities >> ability & 1)
            return true;
    }
    return false;
}

bool rm_party_can_input(const struct rm_battle *battle)
{
    RM_EACH_MEMBER(actor, battle, &battle->party) {
        if (rm_can_input(battle, actor))
            return true;
    }
    return false;
}

bool rm_party_has_goods(const struct rm_battle *battle, uint32_t goods, bool or_worn)
{
    RM_EACH_MEMBER(actor, battle, &battle->party) {
        if (or_worn && rm_slot_holding(battle, actor, goods) >= 0)
            return true;
    }
    return rm_stock(battle, goods) > 0;
}

void rm_party_gain_goods(struct rm_battle *battle, uint32_t goods, double amount, bool or_worn)
{
    double owed = or_worn ? -(rm_stock(battle, goods) + amount) : 0;

    rm_gain_goods(battle, goods, amount);
    RM_EACH_MEMBER(actor, battle, &battle->party) {
        while (owed > 0 && rm_slot_holding(battle, actor, goods) >= 0) {
            rm_discard_equip(battle, actor, goods);
            owed--;
        }
    }
}
