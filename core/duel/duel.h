/* A duel in progress. Labels such as S3 are those of docs/rulesets/duel-rules.md. */
#ifndef CORE_DUEL_DUEL_H
#define CORE_DUEL_DUEL_H

#include "core/duel/game.h"

enum {
    DUEL_SEATS = 2,
    DUEL_TICKS_A_SECOND = 60,
    DUEL_QUEUE_LIMIT = 4,
    DUEL_REACTION_LIMIT = 60,
    DUEL_TRAIL = 64, /* More than the slowest reaction. Stored duels depend on it. */
};

enum duel_event {
    DUEL_EVENT_INPUT = EVENT_OWN,
    DUEL_EVENT_BLOCK,
    DUEL_EVENT_DRAIN,
    DUEL_EVENT_FORFEIT,
};

/* Who plays a seat. */
enum duel_driver { DUEL_OUTSIDE, DUEL_RANDOM, DUEL_REACTIVE };

struct duel_input {
    int32_t slot; /* 0 if it is a `hold` of `map`. */
    enum duel_map map;
};

/* What a seat sends at once: inputs for the next tick, and how many ticks may then pass. */
struct duel_orders {
    struct duel_input inputs[DUEL_QUEUE_LIMIT];
    int32_t count;
    int32_t ticks;
};

struct duel_seat {
    /* From the set-up. */
    int32_t fighter;
    enum duel_driver driver;
    int32_t reaction_ticks;

    int32_t hp, stamina;
    int32_t state;
    int32_t age;    /* Updates since it entered the state, which is also its charge time. */
    uint32_t shown; /* The slots on show. */
    int32_t move;   /* The last state that a slot led to, which gets the credit for a hit. */
    enum duel_map held;

    struct duel_input queue[DUEL_QUEUE_LIMIT];
    int32_t queued;
    int32_t credit;             /* Ticks that may pass before the seat is asked again. */
    uint16_t trail[DUEL_TRAIL]; /* Its state before tick n, at n modulo the length. */
};

/* `base.turn` counts the ticks played, so it is also the number of the next one. */
struct duel {
    struct fray_battle base;
    int32_t max_ticks;
    struct duel_seat seats[DUEL_SEATS];
    uint64_t banned[DUEL_STATE_LIMIT / 64]; /* The moves that the first seat cannot make. */
};

/* Nothing is rolled at the start, so a set-up is simply the duel before it gets its seed. */
struct duel_setup {
    struct fray_setup base;
    struct duel duel;
};

static inline const struct duel_game *duel_game_of(const struct duel *duel)
{
    return (const struct duel_game *)duel->base.game;
}

static inline const struct duel_state *duel_state_of(const struct duel *duel, int seat)
{
    return &duel_game_of(duel)->states[duel->seats[seat].state];
}

static inline const struct duel_fighter *duel_fighter_of(const struct duel *duel, int seat)
{
    return &duel_game_of(duel)->fighters[duel->seats[seat].fighter];
}

static inline struct who duel_who(const struct duel *duel, int seat)
{
    return (struct who){ seat == 0 ? SIDE_PARTY : SIDE_TROOP, 0, duel->seats[seat].fighter };
}

static inline int duel_opponent(int seat)
{
    return 1 - seat;
}

static inline bool duel_bans(const struct duel *duel, int seat, int32_t move)
{
    return seat == 0 && (duel->banned[move / 64] >> move % 64 & 1);
}

/* tick.c: the rules. */

int32_t duel_charge_rate(const struct duel *duel, int seat);
/* Where a slot would lead now with `map` held; no link if it would do nothing. */
struct duel_link duel_follow(const struct duel *duel, int seat, enum duel_map map, int32_t slot);
/* Plays tick number `base.turn`, and leaves counting it to the caller. */
void duel_tick(struct duel *duel, struct sink *sink);

/* duel.c: the flow of time. */

/* Queues the inputs and adds the ticks to the seat's credit. False if the inputs do not fit. */
bool duel_send(struct duel *duel, int seat, const struct duel_orders *orders);

/* options.c: play as a list of choices, for policies that know nothing of duels. */

/* The `action` of a struct fray_command, whose `id` is a slot. Logs may hold these numbers. */
enum duel_action { DUEL_WAIT, DUEL_START_LEFT, DUEL_START_RIGHT, DUEL_CONTINUE, DUEL_LET_GO };
/* A sink hears orders in their parts, whose `id` is a map, a slot or a number of ticks. */
enum duel_part { DUEL_PART_HOLD = DUEL_LET_GO + 1, DUEL_PART_SLOT, DUEL_PART_TICKS };

enum { DUEL_OPTION_LIMIT = DUEL_OPENING_LIMIT + 1 };

/* Returns how many parts it wrote. */
size_t duel_order_parts(const struct duel_orders *orders,
                        struct fray_command parts[DUEL_QUEUE_LIMIT + 1]);
/* As duel_send(), for a policy. */
bool duel_announce_and_send(struct duel *duel, int seat, const struct duel_orders *orders,
                            struct sink *sink);

struct fray_command duel_start_option(struct duel_opening opening);
/* Whether one more tick in its state adds to the charge and still leaves time to use it. */
bool duel_is_charging(const struct duel *duel, int seat);
/* Lists what the seat may do, the plainest attack first, and returns how many there are. */
size_t duel_list_options(const struct duel *duel, int seat,
                         struct fray_command options[DUEL_OPTION_LIMIT]);
struct duel_orders duel_orders_for(const struct duel *duel, int seat, struct fray_command option);

/* bots.c: the built-in policies. */

extern const struct policy duel_reactive_policy;

/* What the seat's driver, which is not DUEL_OUTSIDE, does before the next tick. */
struct duel_orders duel_bot_orders(const struct duel *duel, int seat);

#endif
