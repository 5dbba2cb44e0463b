/* What a seat sends, and what it is shown. */
#include "proto/duel/duel.h"

enum action { HOLD, SLOT, WAIT };

static void add_input(struct duel_orders *orders, int32_t room, const struct node *command,
                      struct duel_input input)
{
    if (orders->count < room)
        orders->inputs[orders->count++] = input;
    else
        node_fail(command, PROBLEM_ILLEGAL,
                  "a seat may queue at most %d inputs for one tick, and this is one more",
                  DUEL_QUEUE_LIMIT);
}

static void read_command(struct duel_orders *orders, int32_t room, const struct node *command)
{
    struct duel_input input = { 0 };

    read_object(command, NULL);
    if (orders->ticks)
        node_fail(command, PROBLEM_ILLEGAL,
                  "\"wait\" must come last: all the inputs of a request are for the next tick");
    switch (read_word(MEMBER(command, "action"), WORDS("hold", "slot", "wait"))) {
    case HOLD:
        read_object(command, WORDS("action", "map"));
        input.map = (enum duel_map)read_word(MEMBER(command, "map"), duel_map_names);
        add_input(orders, room, command, input);
        break;
    case SLOT:
        read_object(command, WORDS("action", "slot"));
        input.slot = read_int(MEMBER(command, "slot"), 1, DUEL_LAST_SLOT);
        add_input(orders, room, command, input);
        break;
    default:
        read_object(command, WORDS("action", "ticks"));
        orders->ticks = read_int(MEMBER(command, "ticks"), 1, DUEL_TICK_LIMIT);
    }
}

bool duel_command(struct fray_battle *battle, int seat, const struct node *commands,
                  struct sink *sink)
{
    struct duel *duel = (struct duel *)battle;
    struct duel_orders orders = { 0 };

    (void)sink; /* An input is told when its tick is played. */
    if (seat < 0 || seat >= DUEL_SEATS || duel->seats[seat].driver != DUEL_OUTSIDE)
        return problem_raise(commands->problem, PROBLEM_NOT_AWAITING,
                             "this seat is not played by a client");
    if (!commands->json)
        return node_fail(commands, PROBLEM_MISSING_FIELD, "commands is missing; it must be a list");
    EACH_ITEM(command, commands)
        read_command(&orders, DUEL_QUEUE_LIMIT - duel->seats[seat].queued, &command);
    return node_ok(commands) && duel_send(duel, seat, &orders);
}

static void write_part(struct writer *writer, const struct fray_command *part)
{
    static const char *const actions[] = { "hold", "slot", "wait" };

    write_open(writer, '{');
    write_text(write_key(writer, "action"), actions[part->action - DUEL_PART_HOLD]);
    if (part->action == DUEL_PART_HOLD)
        write_text(write_key(writer, "map"), duel_map_names[part->id]);
    else
        write_int(write_key(writer, part->action == DUEL_PART_SLOT ? "slot" : "ticks"), part->id);
    write_close(writer, '}');
}

static void write_orders(struct writer *writer, struct duel_orders orders)
{
    struct fray_command parts[DUEL_QUEUE_LIMIT + 1];

    for (size_t i = 0, count = duel_order_parts(&orders, parts); i < count; i++)
        write_part(writer, &parts[i]);
}

void duel_write_command(struct writer *writer, const struct fray_battle *battle, int seat,
                        const struct fray_command *command)
{
    if (command->action >= DUEL_PART_HOLD)
        write_part(writer, command);
    else
        write_orders(writer, duel_orders_for((const struct duel *)battle, seat, *command));
}

static void write_queue(struct writer *writer, const struct duel_seat *self)
{
    struct duel_orders orders = { .count = self->queued };

    memcpy(orders.inputs, self->queue, sizeof orders.inputs);
    write_open(writer, '[');
    write_orders(writer, orders);
    write_close(writer, ']');
}

/* T3. HP and stamina follow from the states that both can see, so they are no secret. */
static void write_public(const struct sheet *sheet, const struct duel *duel, int seat)
{
    const struct duel_seat *self = &duel->seats[seat];

    PUT(sheet, "fighter", row, duel->base.game, (struct row){ TABLE_HEROES, self->fighter });
    PUT(sheet, "policy", text, duel_driver_names[self->driver]);
    PUT(sheet, "hp", int, self->hp);
    PUT(sheet, "max_hp", int, duel_fighter_of(duel, seat)->hp);
    PUT(sheet, "stamina", int, self->stamina);
    PUT(sheet, "max_stamina", int, duel_fighter_of(duel, seat)->stamina);
    PUT(sheet, "state", row, duel->base.game, (struct row){ TABLE_STATES, self->state });
    PUT(sheet, "state_ticks", int, self->age);
    PUT(sheet, "shown", bits, &(uint64_t){ self->shown }, 1);
    PUT(sheet, "charge", int, duel_charge_rate(duel, seat));
}

static void write_private(const struct sheet *sheet, const struct duel_seat *self)
{
    PUT(sheet, "held", text, duel_map_names[self->held]);
    PUT(sheet, "queued", queue, self);
    PUT(sheet, "credit", int, self->credit);
}

static void write_move(struct writer *writer, const struct duel *duel, int seat, enum duel_map map,
                       int32_t slot)
{
    struct duel_link link = duel_follow(duel, seat, map, slot);

    if (!link.slot)
        return;
    write_open(writer, '{');
    if (map)
        write_text(write_key(writer, "map"), duel_map_names[map]);
    write_int(write_key(writer, "slot"), slot);
    write_row(write_key(writer, "state"), duel->base.game,
              (struct row){ TABLE_STATES, link.state });
    write_close(writer, '}');
}

/* The slots that would do something in the present state. */
static void write_moves(struct writer *writer, const struct duel *duel, int seat)
{
    const struct duel_fighter *fighter = duel_fighter_of(duel, seat);

    write_open(writer, '[');
    if (duel->seats[seat].state == DUEL_IDLE) {
        for (int i = 0; i < fighter->opening_count; i++)
            write_move(writer, duel, seat, fighter->openings[i].map,
                       fighter->openings[i].link.slot);
    } else {
        write_move(writer, duel, seat, DUEL_NO_MAP, duel_state_of(duel, seat)->next.slot);
    }
    write_close(writer, ']');
}

static void write_request(struct writer *writer, const struct duel *duel, int seat)
{
    write_open(writer, '{');
    write_text(write_key(writer, "type"), "inputs");
    write_int(write_key(writer, "seat"), seat);
    write_bool(write_key(writer, "lock_step"), !duel->base.real_time);
    write_int(write_key(writer, "room"), DUEL_QUEUE_LIMIT - duel->seats[seat].queued);
    write_moves(write_key(writer, "moves"), duel, seat);
    write_close(writer, '}');
}

void duel_write_state(struct writer *writer, const struct fray_battle *battle,
                      const struct view *view)
{
    const struct duel *duel = (const struct duel *)battle;
    const struct sheet *sheet = &(struct sheet){ writer, view, NULL };
    const struct sheet fighter = { writer, view, "fighters" };

    PUT(sheet, "max_ticks", int, duel->max_ticks);
    if (put_open(sheet, "fighters", '[')) {
        for (int seat = 0; seat < DUEL_SEATS; seat++) {
            write_open(writer, '{');
            write_public(&fighter, duel, seat);
            if (view->seat == seat || view->seat == SEAT_ALL_SEEING)
                write_private(&fighter, &duel->seats[seat]);
            write_close(writer, '}');
        }
        write_close(writer, ']');
    }
    if (fray_battle_slots(battle, view->seat))
        PUT(sheet, "request", request, duel, view->seat);
}
