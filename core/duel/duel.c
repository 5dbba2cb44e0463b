/* The duel as a ruleset: when a tick is played, who is asked, and how it ends. */
#include "core/duel/duel.h"

enum { TICKS_A_STEP = 4096 };

static bool plays_from_outside(const struct duel *duel, int seat)
{
    return duel->seats[seat].driver == DUEL_OUTSIDE;
}

/* T4. In real time a seat may always speak; in lock step it must, once its credit is used. */
static void find_awaited(struct duel *duel)
{
    unsigned int spent = (duel->seats[0].credit ? 0U : 1U) | (duel->seats[1].credit ? 0U : 2U);

    duel->base.awaited = (uint8_t)(duel->base.seats & (duel->base.real_time ? ~0U : spent));
}

static void start(const struct fray_setup *setup, uint64_t seed, struct fray_battle *battle)
{
    struct duel *duel = (struct duel *)battle;

    *duel = ((const struct duel_setup *)setup)->duel;
    battle_init(battle, setup, seed);
    battle->seats = (uint8_t)(plays_from_outside(duel, 0) | plays_from_outside(duel, 1) << 1);
    for (int seat = 0; seat < DUEL_SEATS; seat++) {
        duel->seats[seat].hp = duel_fighter_of(duel, seat)->hp;
        duel->seats[seat].stamina = duel_fighter_of(duel, seat)->stamina;
    }
    find_awaited(duel);
}

bool duel_send(struct duel *duel, int seat, const struct duel_orders *orders)
{
    struct duel_seat *self = &duel->seats[seat];
    int32_t credit = self->credit + orders->ticks;

    if (self->queued + orders->count > DUEL_QUEUE_LIMIT)
        return false;
    for (int i = 0; i < orders->count; i++)
        self->queue[self->queued++] = orders->inputs[i];
    if (duel->base.real_time && plays_from_outside(duel, seat))
        return true;
    /* Every answer lets a tick pass, so that a seat cannot keep a duel still by talking. */
    self->credit = credit < 1 ? 1 : credit < duel->max_ticks ? credit : duel->max_ticks;
    find_awaited(duel);
    return true;
}

size_t duel_order_parts(const struct duel_orders *orders,
                        struct fray_command parts[DUEL_QUEUE_LIMIT + 1])
{
    size_t count = 0;

    for (const struct duel_input *input = orders->inputs; count < (size_t)orders->count; input++)
        parts[count++] =
            (struct fray_command){ .action = input->slot ? DUEL_PART_SLOT : DUEL_PART_HOLD,
                                   .id = input->slot ? input->slot : (int32_t)input->map };
    if (orders->ticks)
        parts[count++] = (struct fray_command){ .action = DUEL_PART_TICKS, .id = orders->ticks };
    return count;
}

bool duel_announce_and_send(struct duel *duel, int seat, const struct duel_orders *orders,
                            struct sink *sink)
{
    struct fray_command parts[DUEL_QUEUE_LIMIT + 1];

    if (SELDOM(sink))
        battle_announce(&duel->base, seat, parts, duel_order_parts(orders, parts), sink);
    return duel_send(duel, seat, orders);
}

static void let_bots_act(struct duel *duel)
{
    for (int seat = 0; seat < DUEL_SEATS; seat++) {
        if (!plays_from_outside(duel, seat) && !duel->seats[seat].credit) {
            struct duel_orders orders = duel_bot_orders(duel, seat);

            duel_send(duel, seat, &orders);
        }
    }
}

/* T2 */
static enum fray_outcome judge(const struct duel *duel)
{
    bool lost = duel->seats[0].state == DUEL_DEAD;
    bool won = duel->seats[1].state == DUEL_DEAD;

    if (lost)
        return won ? FRAY_TIE : FRAY_DEFEAT;
    if (won)
        return FRAY_VICTORY;
    return duel->base.turn < duel->max_ticks ? FRAY_UNDECIDED : FRAY_TIMEOUT;
}

static void advance(struct duel *duel, struct sink *sink)
{
    struct fray_battle *battle = &duel->base;

    let_bots_act(duel);
    duel_tick(duel, sink);
    battle->turn++;
    for (struct duel_seat *self = duel->seats; self < duel->seats + DUEL_SEATS; self++) {
        self->credit -= self->credit > 0;
        self->trail[battle->turn % DUEL_TRAIL] = (uint16_t)self->state;
    }
    enum fray_outcome outcome = judge(duel);

    if (outcome) {
        battle_end(battle, outcome, sink);
        return;
    }
    battle->time = (int64_t)battle->turn * 1000 / DUEL_TICKS_A_SECOND;
    find_awaited(duel);
}

static enum fray_wait step(struct fray_battle *battle, int64_t horizon, struct sink *sink)
{
    for (int budget = TICKS_A_STEP; !battle->outcome; budget--) {
        if (battle->awaited && !battle->real_time)
            return FRAY_WAIT_DECISION;
        if (battle->time > horizon)
            return FRAY_WAIT_TIME;
        if (!budget)
            return FRAY_WAIT_AGAIN;
        advance((struct duel *)battle, sink);
    }
    return FRAY_WAIT_NOTHING;
}

static size_t count_slots(const struct fray_battle *battle, int seat)
{
    return battle->awaited >> seat & 1U;
}

static size_t list_options(const struct fray_battle *battle, int seat, size_t slot,
                           struct fray_option *options, size_t room)
{
    struct fray_command commands[DUEL_OPTION_LIMIT];
    size_t count = slot == 0 ? duel_list_options((const struct duel *)battle, seat, commands) : 0;

    count = count < room ? count : room;
    for (size_t i = 0; i < count; i++)
        options[i] = (struct fray_option){ .command = commands[i] };
    return count;
}

static bool submit_options(struct fray_battle *battle, int seat,
                           const struct fray_command *commands, size_t count, struct sink *sink)
{
    struct duel *duel = (struct duel *)battle;
    struct duel_orders orders = duel_orders_for(duel, seat, *commands);

    (void)count;
    return duel_announce_and_send(duel, seat, &orders, sink);
}

static bool submit(struct fray_battle *battle, int seat, const struct fray_command *commands,
                   size_t count, struct sink *sink)
{
    const struct duel *duel = (const struct duel *)battle;
    struct fray_command options[DUEL_OPTION_LIMIT];

    if (count != 1 || !count_slots(battle, seat))
        return false;
    for (size_t i = 0, listed = duel_list_options(duel, seat, options); i < listed; i++) {
        if (options[i].action == commands->action && options[i].id == commands->id)
            return submit_options(battle, seat, &options[i], 1, sink);
    }
    return false;
}

static int seat_on(enum side side)
{
    return side == SIDE_PARTY ? 0 : 1;
}

static bool describe_unit(const struct fray_battle *battle, enum side side, int place,
                          struct unit *unit)
{
    const struct duel *duel = (const struct duel *)battle;
    int seat = seat_on(side);

    if (place != 0)
        return false;
    *unit = (struct unit){
        .who = duel_who(duel, seat),
        .hp = duel->seats[seat].hp,
        .max_hp = duel_fighter_of(duel, seat)->hp,
        .mp = duel->seats[seat].stamina,
        .max_mp = duel_fighter_of(duel, seat)->stamina,
        .alive = duel->seats[seat].state != DUEL_DEAD,
        .present = true,
    };
    return true;
}

static size_t list_states(const struct fray_battle *battle, enum side side, int place, int32_t *ids,
                          size_t room)
{
    if (place != 0 || !room)
        return 0;
    *ids = ((const struct duel *)battle)->seats[seat_on(side)].state;
    return 1;
}

/* T3. The opponent is left holding what its state needs, and has yet to speak. */
static void conceal(struct fray_battle *battle, int seat)
{
    struct duel *duel = (struct duel *)battle;
    struct duel_seat *opponent = &duel->seats[duel_opponent(seat)];

    for (int i = 0; i < DUEL_QUEUE_LIMIT; i++)
        opponent->queue[i] = (struct duel_input){ 0 };
    opponent->queued = 0;
    opponent->credit = 0;
    opponent->held = duel_state_of(duel, duel_opponent(seat))->needs_map;
    if (!battle->outcome)
        find_awaited(duel);
}

/* If the duel was standing still for both seats, neither has earned a win. */
static void forfeit(struct fray_battle *battle, int seat, struct sink *sink)
{
    if (battle->outcome)
        return;
    if (!battle->real_time && battle->awaited >> duel_opponent(seat) & 1) {
        battle_end(battle, FRAY_TIMEOUT, sink);
        return;
    }
    battle_emit(battle, sink, .type = DUEL_EVENT_FORFEIT,
                .source = duel_who((struct duel *)battle, seat));
    battle_end(battle, seat == 0 ? FRAY_DEFEAT : FRAY_VICTORY, sink);
}

static const struct event_kind own_events[] = {
    [DUEL_EVENT_INPUT - EVENT_OWN] = { "input", "tick", NULL },
    [DUEL_EVENT_BLOCK - EVENT_OWN] = { "block", "direction", "{target} blocks {row}" },
    [DUEL_EVENT_DRAIN - EVENT_OWN] = { "drain", "stamina", "{target} loses {amount} stamina" },
    [DUEL_EVENT_FORFEIT - EVENT_OWN] = { "forfeit", NULL, "{source} forfeits" },
};

static const struct policy *const policies[] = { &duel_reactive_policy, NULL };

const struct ruleset duel_rules = {
    .name = "duel",
    .seat_count = DUEL_SEATS,
    .start = start,
    .step = step,
    .slots = count_slots,
    .options = list_options,
    .submit = submit,
    .submit_options = submit_options,
    .unit = describe_unit,
    .states = list_states,
    .conceal = conceal,
    .forfeit = forfeit,
    .policies = policies,
    .own_events = own_events,
    .own_event_count = COUNT_OF(own_events),
};
