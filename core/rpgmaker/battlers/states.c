/* A battler's states, death among them. */
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"

/* Deeper than any real chain of states that add or remove each other. */
enum { STATE_DEPTH_LIMIT = 32 };

static const struct rm_state *state_of(const struct rm_battle *battle, int32_t id)
{
    return &rm_game(battle)->states[id];
}

void rm_announce_death(struct rm_battle *battle, struct rm_battler *who)
{
    who->unannounced_death = false;
    rm_emit(battle, .type = EVENT_DEATH, .target = rm_who(who));
}

static void note_gain(struct rm_battle *battle, struct rm_battler *who, int32_t state)
{
    if (state != RM_DEATH) {
        rm_emit(battle, .type = EVENT_STATE, .target = rm_who(who), .row = { TABLE_STATES, state });
        return;
    }
    rm_note_life(battle, who);
    who->unannounced_death = true;
    battle->alerts |= RM_ALERT_DEATHS;
}

static void note_loss(struct rm_battle *battle, struct rm_battler *who, int32_t state)
{
    if (state != RM_DEATH) {
        rm_emit(battle, .type = EVENT_STATE_END, .target = rm_who(who),
                .row = { TABLE_STATES, state });
        return;
    }
    rm_note_life(battle, who);
    if (who->unannounced_death)
        rm_announce_death(battle, who);
    rm_emit(battle, .type = EVENT_REVIVE, .target = rm_who(who));
}

void rm_erase_state(struct rm_battle *battle, struct rm_battler *who, int32_t state)
{
    struct rm_held_state *held = rm_find_state(who, state);

    if (!held)
        return;
    for (who->state_count--; held < who->states + who->state_count; held++)
        held[0] = held[1];
    rm_derive_from_states(battle, who, &state_of(battle, state)->traits.digest);
    note_loss(battle, who, state);
}

void rm_clear_states(struct rm_battle *battle, struct rm_battler *who)
{
    struct rm_digest changed = { 0 };
    size_t count = who->state_count;

    if (!count)
        return;
    for (size_t i = 0; i < count; i++)
        rm_merge_digest(&changed, &state_of(battle, who->states[i].id)->traits.digest);
    who->state_count = 0;
    rm_derive_from_states(battle, who, &changed);
    for (size_t i = 0; i < count; i++)
        note_loss(battle, who, who->states[i].id);
}

bool rm_was_removed(const struct rm_battle *battle, const struct rm_battler *who, int32_t state)
{
    for (size_t i = 0; i < who->result.removed_count; i++) {
        if (rm_removed(battle, who)[i] == state)
            return true;
    }
    return false;
}

void rm_remove_state(struct rm_battle *battle, struct rm_battler *who, int32_t state)
{
    if (!rm_find_state(who, state))
        return;
    if (state == RM_DEATH && who->hp == 0)
        who->hp = 1;
    rm_erase_state(battle, who, state);
    rm_refresh(battle, who);
    if (!rm_was_removed(battle, who, state) &&
        who->result.removed_count < rm_game(battle)->state_capacity)
        rm_removed(battle, who)[who->result.removed_count++] = (uint16_t)state;
}

/* For a state that can end in that way. An earlier one may have taken it along when it went. */
static bool is_over(struct rm_battle *battle, struct rm_battler *who, int32_t state,
                    enum rm_ending ending)
{
    struct rm_held_state *held = rm_find_state(who, state);

    if (ending == RM_ENDS_BY_DAMAGE)
        return rng_below(&battle->base.rng, 100) < state_of(battle, state)->damage_chance;
    if (ending == RM_ENDS_BY_WALKING)
        return held && held->steps && !--held->steps;
    return held && !(ending & (RM_ENDS_AFTER_ACTIONS | RM_ENDS_AFTER_TURN) && held->turns);
}

void rm_remove_ended_states(struct rm_battle *battle, struct rm_battler *who, enum rm_ending ending)
{
    uint16_t candidates[RM_STATE_LIMIT];
    size_t count = 0;

    for (size_t i = 0; i < who->state_count; i++) {
        if (state_of(battle, who->states[i].id)->traits.digest.endings & ending)
            candidates[count++] = who->states[i].id;
    }
    for (size_t i = 0; i < count; i++) {
        if (is_over(battle, who, candidates[i], ending))
            rm_remove_state(battle, who, candidates[i]);
    }
}

void rm_die(struct rm_battle *battle, struct rm_battler *who)
{
    who->hp = 0;
    rm_unsettle(who);
    rm_clear_states(battle, who);
    rm_clear_buffs(battle, who);
}

static bool ranks_above(const struct rm_battle *battle, int32_t state, int32_t other)
{
    int32_t mine = state_of(battle, state)->priority;
    int32_t theirs = state_of(battle, other)->priority;

    return mine != theirs ? mine > theirs : state < other;
}

static void insert_state(struct rm_battle *battle, struct rm_battler *who, int32_t state)
{
    size_t at = who->state_count++;

    for (; at && ranks_above(battle, state, who->states[at - 1].id); at--)
        who->states[at] = who->states[at - 1];
    who->states[at] = (struct rm_held_state){ .id = (uint16_t)state };
    rm_derive_from_states(battle, who, &state_of(battle, state)->traits.digest);
    note_gain(battle, who, state);
}

void rm_hold_state(struct rm_battle *battle, struct rm_battler *who, struct rm_held_state held)
{
    if (rm_find_state(who, held.id))
        return;
    if (who->state_count == rm_game(battle)->state_capacity) {
        rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_STATES, held.id);
        return;
    }
    insert_state(battle, who, held.id);
    *rm_find_state(who, held.id) = held;
    who->unannounced_death = false;
}

static void add_new_state(struct rm_battle *battle, struct rm_battler *who, int32_t state)
{
    if (state == RM_DEATH)
        rm_die(battle, who);
    if (who->state_count == rm_game(battle)->state_capacity) {
        rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_STATES, state);
        return;
    }
    bool was_restricted = rm_is_restricted(who);

    insert_state(battle, who, state);
    if (!was_restricted && rm_is_restricted(who)) {
        rm_empty_gauge(battle, who);
        who->action_count = 0;
        rm_end_states(battle, who, RM_ENDS_BY_RESTRICTION);
    }
    rm_refresh(battle, who);
}

bool rm_can_add_state(const struct rm_battle *battle, const struct rm_battler *who, int32_t state)
{
    if (!rm_is_alive(who) || !rm_exists(rm_game(battle), TABLE_STATES, state) ||
        rm_resists(battle, who, state))
        return false;
    /* MV does not add a state again while the battler's last result lists it as removed. */
    if (!battle->mz && rm_was_removed(battle, who, state))
        return false;
    return !(state_of(battle, state)->ends_by_restriction && rm_is_restricted(who));
}

/* A negative count never runs out. */
static uint16_t to_count(double count)
{
    return (uint16_t)(count < 0 ? UINT16_MAX : rm_min(count, UINT16_MAX));
}

/* The draw is spent even if the state has gone again. */
static void roll_duration(struct rm_battle *battle, struct rm_battler *who, int32_t id)
{
    const struct rm_state *state = state_of(battle, id);
    double spread = rm_max((double)state->max_turns - state->min_turns, 0);
    double turns = state->min_turns + rm_random_int(battle, 1 + spread);
    struct rm_held_state *held = rm_find_state(who, id);

    who->is_quiet = false;
    if (held)
        *held = (struct rm_held_state){ held->id, to_count(turns), to_count(state->steps) };
}

void rm_add_state(struct rm_battle *battle, struct rm_battler *who, int32_t state)
{
    if (!rm_can_add_state(battle, who, state))
        return;
    if (battle->state_depth == STATE_DEPTH_LIMIT) {
        rm_fault(battle, RM_FAULT_STATE_LOOP, TABLE_STATES, state);
        return;
    }
    if (!rm_find_state(who, state) && !battle->base.fault) {
        battle->state_depth++;
        add_new_state(battle, who, state);
        battle->state_depth--;
    }
    roll_duration(battle, who, state);
}
