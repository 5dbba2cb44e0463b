/* The built-in policies of T5. They read nothing that a client in their seat could not. */
#include "core/duel/duel.h"

static struct fray_command any_of(const struct fray_command *options, size_t count, struct rng *rng)
{
    return options[rng_below(rng, (uint32_t)count)];
}

static const struct fray_command wait = { .action = DUEL_WAIT };

/* What a reactive fighter makes of the opponent that it saw `reaction_ticks` ago. */
struct sighting {
    uint32_t danger;  /* The blow that its state leads to or, failing that, the one it deals. */
    uint32_t guarded; /* The slots that it defends. */
};

static struct sighting look(const struct duel *duel, int seat)
{
    int32_t tick = duel->base.turn - duel->seats[seat].reaction_ticks;
    int32_t id = tick < 0 ? DUEL_IDLE : duel->seats[duel_opponent(seat)].trail[tick % DUEL_TRAIL];
    const struct duel_state *state = &duel_game_of(duel)->states[id];

    return (struct sighting){ state->threat ? state->threat : duel_first_blows(state),
                              state->defends };
}

/* The slots that a state blocks now or, where it only raises a guard, in the state after it. */
static uint32_t cover_of(const struct duel *duel, const struct duel_state *state)
{
    return state->defends || !state->ticks ? state->defends
                                           : duel_game_of(duel)->states[state->then].defends;
}

/* The openings of a fighter that is free to move, sorted by what they would do. */
struct answers {
    struct fray_command guards[DUEL_OPTION_LIMIT], attacks[DUEL_OPTION_LIMIT];
    size_t guard_count, attack_count;
};

static void find_answers(const struct duel *duel, int seat, struct sighting seen,
                         struct answers *answers)
{
    const struct duel_fighter *fighter = duel_fighter_of(duel, seat);

    answers->guard_count = answers->attack_count = 0;
    for (int i = 0; i < fighter->opening_count; i++) {
        struct duel_opening opening = fighter->openings[i];
        const struct duel_state *state = &duel_game_of(duel)->states[opening.link.state];

        if (duel_bans(duel, seat, opening.link.state))
            continue;
        if (cover_of(duel, state) & seen.danger)
            answers->guards[answers->guard_count++] = duel_start_option(opening);
        if (duel_first_blows(state) & ~seen.guarded)
            answers->attacks[answers->attack_count++] = duel_start_option(opening);
    }
}

static struct fray_command open_with(const struct answers *answers, struct rng *rng)
{
    if (answers->guard_count)
        return any_of(answers->guards, answers->guard_count, rng);
    return answers->attack_count ? any_of(answers->attacks, answers->attack_count, rng) : wait;
}

/* In the middle of a move it keeps a guard that is needed, else presses on or backs out. */
static struct fray_command carry_on(const struct duel *duel, int seat, struct sighting seen)
{
    const struct duel_state *states = duel_game_of(duel)->states;
    const struct duel_state *state = duel_state_of(duel, seat);
    struct duel_link next = duel_follow(duel, seat, DUEL_NO_MAP, state->next.slot);
    uint32_t blows = next.slot ? duel_first_blows(&states[next.state]) : 0;
    bool ready = !duel_is_charging(duel, seat);
    struct answers answers;

    if (cover_of(duel, state) & seen.danger)
        return wait;
    if (state->needs_map && seen.danger) {
        find_answers(duel, seat, seen, &answers);
        if (answers.guard_count)
            return (struct fray_command){ .action = DUEL_LET_GO };
    }
    /* Where only `next` leads out, it is better to be blocked than to stand there for ever. */
    bool trapped = next.slot && !state->ticks && !state->needs_map;

    if (ready && (trapped || (blows & ~seen.guarded)))
        return (struct fray_command){ .action = DUEL_CONTINUE, .id = next.slot };
    if (state->ticks)
        blows |= duel_first_blows(&states[state->then]);
    if (state->needs_map && !(blows & ~seen.guarded))
        return (struct fray_command){ .action = DUEL_LET_GO };
    return wait;
}

/*
 * A generator for one decision. The rules draw nothing, so the battle's generator never moves and
 * serves as a key: a reseeded fork gets other choices, and `draws` gives none away. The stream
 * goes by who is playing, not by where, so that exchanging the seats mirrors the duel.
 */
static void seed_bot(struct rng *rng, const struct duel *duel, int seat)
{
    const uint32_t *key = duel->base.rng.words;
    uint64_t who[DUEL_SEATS];

    for (int i = 0; i < DUEL_SEATS; i++) {
        const struct duel_seat *self = &duel->seats[i];

        who[i] = (uint64_t)self->fighter << 16 | (uint64_t)self->reaction_ticks << 8 |
                 (uint64_t)self->driver << 1;
    }
    uint64_t stream = (uint64_t)duel->base.turn << 32 | who[seat] | (seat && who[0] == who[1]);

    *rng = (struct rng){ 0 };
    rng_seed(rng, rng_derive((uint64_t)key[1] << 32 | key[0], stream));
}

static struct duel_orders react(const struct duel *duel, int seat, struct rng *rng)
{
    struct sighting seen = look(duel, seat);
    struct fray_command choice;
    struct answers answers;

    if (duel->seats[seat].state == DUEL_IDLE) {
        find_answers(duel, seat, seen, &answers);
        choice = open_with(&answers, rng);
    } else {
        choice = carry_on(duel, seat, seen);
    }
    struct duel_orders orders = duel_orders_for(duel, seat, choice);

    orders.ticks = 1;
    return orders;
}

struct duel_orders duel_bot_orders(const struct duel *duel, int seat)
{
    struct fray_command options[DUEL_OPTION_LIMIT];
    struct rng rng;

    seed_bot(&rng, duel, seat);
    if (duel->seats[seat].driver == DUEL_REACTIVE)
        return react(duel, seat, &rng);
    return duel_orders_for(duel, seat,
                           any_of(options, duel_list_options(duel, seat, options), &rng));
}

static void act_reactively(const struct policy *policy, struct player *player,
                           struct fray_battle *battle, int seat, struct sink *sink)
{
    struct duel *duel = (struct duel *)battle;
    struct duel_orders orders = { .ticks = 1 };

    (void)policy;
    if (!duel->seats[seat].queued)
        orders = react(duel, seat, &player->rng);
    duel_announce_and_send(duel, seat, &orders, sink);
}

const struct policy duel_reactive_policy = { .name = "reactive", .act = act_reactively };
