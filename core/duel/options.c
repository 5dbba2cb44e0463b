/*
 * A duel as a game of turns. Most inputs do nothing and most ticks call for none, so an option is
 * a whole step: the inputs that make one change of state, and the ticks until it is worth looking
 * again.
 */
#include "core/duel/duel.h"

/* A tenth of a second: quick enough to guard in time, and few enough choices to search. */
enum { GLANCE_TICKS = 6 };

static struct fray_command option(enum duel_action action, int32_t slot)
{
    return (struct fray_command){ .action = (int32_t)action, .id = slot, .target = FRAY_NO_TARGET };
}

struct fray_command duel_start_option(struct duel_opening opening)
{
    return option(opening.map == DUEL_LEFT ? DUEL_START_LEFT : DUEL_START_RIGHT, opening.link.slot);
}

static enum duel_map map_of(struct fray_command option)
{
    return option.action == DUEL_START_LEFT ? DUEL_LEFT : DUEL_RIGHT;
}

static size_t list_openings(const struct duel *duel, int seat, struct fray_command *options)
{
    const struct duel_fighter *fighter = duel_fighter_of(duel, seat);
    size_t count = 0;

    for (int i = 0; i < fighter->opening_count; i++) {
        if (!duel_bans(duel, seat, fighter->openings[i].link.state))
            options[count++] = duel_start_option(fighter->openings[i]);
    }
    return count;
}

bool duel_is_charging(const struct duel *duel, int seat)
{
    const struct duel_state *state = duel_state_of(duel, seat);
    int32_t age = duel->seats[seat].age;

    return age < state->charge_ticks && age + 1 != state->ticks;
}

size_t duel_list_options(const struct duel *duel, int seat,
                         struct fray_command options[DUEL_OPTION_LIMIT])
{
    const struct duel_seat *self = &duel->seats[seat];
    const struct duel_state *state = duel_state_of(duel, seat);
    size_t count = 0;

    /* Inputs that are queued already will have changed the state by the time others count. */
    if (self->queued) {
        options[count++] = option(DUEL_WAIT, 0);
        return count;
    }
    if (self->state == DUEL_IDLE) {
        count = list_openings(duel, seat, options);
        options[count++] = option(DUEL_WAIT, 0);
        return count;
    }
    bool wait_first = duel_is_charging(duel, seat);

    if (wait_first)
        options[count++] = option(DUEL_WAIT, 0);
    if (duel_follow(duel, seat, self->held, state->next.slot).slot)
        options[count++] = option(DUEL_CONTINUE, state->next.slot);
    if (!wait_first)
        options[count++] = option(DUEL_WAIT, 0);
    if (state->needs_map)
        options[count++] = option(DUEL_LET_GO, 0);
    return count;
}

static int32_t sooner(int32_t ticks, int32_t other)
{
    return other > 0 && other < ticks ? other : ticks;
}

/* Stops at a full charge, at the last chance to continue, and at the state's end. */
static int32_t ticks_to_next_choice(const struct duel_state *state, int32_t age)
{
    int32_t left = state->ticks - age;

    if (!state->next.slot && !state->needs_map && left > 0)
        return left;
    int32_t ticks = sooner(sooner(GLANCE_TICKS, left), state->charge_ticks - age);

    return state->next.slot ? sooner(ticks, left - 1) : ticks;
}

struct duel_orders duel_orders_for(const struct duel *duel, int seat, struct fray_command option)
{
    const struct duel_state *states = duel_game_of(duel)->states;
    const struct duel_seat *self = &duel->seats[seat];
    struct duel_orders orders = { .ticks = 1 };
    enum duel_map held = self->held;

    if (option.action == DUEL_WAIT) {
        orders.ticks = ticks_to_next_choice(&states[self->state], self->age);
        return orders;
    }
    if (option.action == DUEL_LET_GO) {
        orders.inputs[orders.count++].map = DUEL_NO_MAP;
        return orders;
    }
    if (option.action != DUEL_CONTINUE && held != map_of(option)) {
        held = map_of(option);
        orders.inputs[orders.count++].map = held;
    }
    const struct duel_state *next = &states[duel_follow(duel, seat, held, option.id).state];

    orders.inputs[orders.count++].slot = option.id;
    if (next->needs_map && next->needs_map != held)
        orders.inputs[orders.count++].map = next->needs_map;
    orders.ticks = ticks_to_next_choice(next, 0);
    return orders;
}
