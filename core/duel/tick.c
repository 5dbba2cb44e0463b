/* One tick: the hooks of a state, and the order in which they run. */
#include "core/duel/duel.h"

struct hit {
    int32_t direction;
    int32_t pure, normal, stamina;
    int32_t move;
};

/* One fighter during one tick. */
struct actor {
    struct duel *duel;
    struct sink *sink;
    struct duel_seat *self;
    int seat;
    int hit_count;
    struct hit *hits; /* Those that it has aimed. */
    bool hurt;        /* It took a hit that it did not block. */
};

/* Each input may enter a state that attacks, and so may the update. */
enum { HIT_LIMIT = DUEL_QUEUE_LIMIT + 1 };

#define EMIT(actor, ...) battle_emit(&(actor)->duel->base, (actor)->sink, __VA_ARGS__)

static struct who who(const struct actor *actor)
{
    return duel_who(actor->duel, actor->seat);
}

static const struct duel_state *state_of(const struct actor *actor)
{
    return &duel_game_of(actor->duel)->states[actor->self->state];
}

static int32_t at_least(int32_t floor, int32_t value)
{
    return value < floor ? floor : value;
}

static void spend_stamina(struct actor *actor, int32_t amount)
{
    int32_t most = duel_fighter_of(actor->duel, actor->seat)->stamina;
    int32_t left = at_least(0, actor->self->stamina - amount);

    actor->self->stamina = left < most ? left : most;
}

int32_t duel_charge_rate(const struct duel *duel, int seat)
{
    int32_t needed = duel_state_of(duel, seat)->charge_ticks;
    int32_t age = duel->seats[seat].age;

    return age >= needed ? DUEL_FULL_CHARGE : DUEL_FULL_CHARGE * age / needed;
}

/* S2. Returns the charge rate that it hands on. */
static int32_t leave(struct actor *actor)
{
    int32_t rate = duel_charge_rate(actor->duel, actor->seat);

    EMIT(actor, .type = EVENT_STATE_END, .target = who(actor),
         .row = { TABLE_STATES, actor->self->state });
    actor->self->age = 0;
    actor->self->shown = 0;
    return rate;
}

static void aim(struct actor *actor, const struct duel_attack *attack, int32_t rate)
{
    int32_t power = at_least(attack->min_power, rate);

    actor->hits[actor->hit_count++] = (struct hit){
        .direction = attack->direction,
        .pure = attack->pure * power / DUEL_FULL_CHARGE,
        .normal = attack->normal * power / DUEL_FULL_CHARGE,
        .stamina = attack->stamina * power / DUEL_FULL_CHARGE,
        .move = actor->self->move,
    };
}

/* S3 */
static void enter(struct actor *actor, struct duel_link link, int32_t rate)
{
    const struct duel_game *game = duel_game_of(actor->duel);
    const struct duel_state *state = &game->states[link.state];
    struct duel_seat *self = actor->self;

    self->state = link.state;
    self->shown = state->defends | duel_slot_set(state->attack.direction) |
                  duel_slot_set(state->next.slot) | duel_slot_set(link.slot);
    if (state->attack.direction)
        aim(actor, &state->attack, rate);
    EMIT(actor, .type = EVENT_STATE, .target = who(actor), .row = { TABLE_STATES, link.state },
         .detail = self->shown ? game->slot_digits[self->shown] : NULL);
}

/* S1. `link.slot` is the slot that led here, if one did. */
static void change(struct actor *actor, struct duel_link link)
{
    enter(actor, link, leave(actor));
}

static void change_to(struct actor *actor, int32_t state)
{
    change(actor, (struct duel_link){ .state = state });
}

struct duel_link duel_follow(const struct duel *duel, int seat, enum duel_map map, int32_t slot)
{
    struct duel_link link = duel->seats[seat].state == DUEL_IDLE
                                ? duel_fighter_of(duel, seat)->maps[map][slot]
                                : duel_state_of(duel, seat)->next;

    return link.slot == slot && !duel_bans(duel, seat, link.state) ? link : (struct duel_link){ 0 };
}

static const char *input_text(const struct duel *duel, struct duel_input input)
{
    return input.slot ? duel_game_of(duel)->slot_digits[duel_slot_set(input.slot)]
                      : duel_map_names[input.map];
}

/* S4 */
static void take_input(struct actor *actor, struct duel_input input)
{
    struct duel *duel = actor->duel;

    EMIT(actor, .type = DUEL_EVENT_INPUT, .hidden_from = 1U << duel_opponent(actor->seat),
         .source = who(actor), .amount = duel->base.turn, .detail = input_text(duel, input));
    if (!input.slot) {
        actor->self->held = input.map;
        return;
    }
    struct duel_link link = duel_follow(duel, actor->seat, actor->self->held, input.slot);

    if (!link.slot)
        return;
    actor->self->move = link.state;
    EMIT(actor, .type = EVENT_ACTION, .source = who(actor), .row = { TABLE_SKILLS, link.state });
    change(actor, link);
}

static void take_inputs(struct actor *actor)
{
    for (int i = 0; i < actor->self->queued; i++)
        take_input(actor, actor->self->queue[i]);
    actor->self->queued = 0;
}

/* S5 */
static INLINED void update(struct actor *actor)
{
    const struct duel_state *state = state_of(actor);
    struct duel_seat *self = actor->self;

    self->age++;
    spend_stamina(actor, state->stamina_use);
    if (state->needs_map && state->needs_map != self->held)
        change_to(actor, DUEL_IDLE);
    else if (self->age == state->ticks)
        change_to(actor, state->then);
}

/* S6 */
static void damaged(struct actor *actor, const struct actor *attacker, const struct hit *hit)
{
    struct duel_seat *self = actor->self;
    struct row move = { TABLE_SKILLS, hit->move };

    if (state_of(actor)->defends & duel_slot_set(hit->direction)) {
        EMIT(actor, .type = DUEL_EVENT_BLOCK, .source = who(attacker), .target = who(actor),
             .row = move, .amount = hit->direction);
        return;
    }
    int32_t damage = hit->pure + at_least(0, hit->normal - self->stamina / 2);

    actor->hurt = true;
    self->hp = at_least(0, self->hp - damage);
    EMIT(actor, .type = EVENT_HIT, .source = who(attacker), .target = who(actor), .row = move,
         .amount = damage);
    if (!hit->stamina)
        return;
    spend_stamina(actor, hit->stamina);
    EMIT(actor, .type = DUEL_EVENT_DRAIN, .source = who(attacker), .target = who(actor),
         .row = move, .amount = hit->stamina);
}

static void land_hits(const struct actor *attacker, struct actor *defender)
{
    for (int i = 0; i < attacker->hit_count; i++)
        damaged(defender, attacker, &attacker->hits[i]);
}

/* S7. A move may also lead its own fighter to `dead`. */
static INLINED void check_death(struct actor *actor)
{
    const struct duel_seat *self = actor->self;

    if (self->hp == 0 && self->state != DUEL_DEAD)
        change_to(actor, DUEL_DEAD);
    if (self->state == DUEL_DEAD)
        EMIT(actor, .type = EVENT_DEATH, .target = who(actor));
    else if (actor->hurt && self->stamina == 0 && self->state != DUEL_DOWN)
        change_to(actor, DUEL_DOWN);
}

/* T1 */
void duel_tick(struct duel *duel, struct sink *sink)
{
    struct hit hits[DUEL_SEATS][HIT_LIMIT];
    struct actor first = { duel, sink, &duel->seats[0], .seat = 0, .hits = hits[0] };
    struct actor second = { duel, sink, &duel->seats[1], .seat = 1, .hits = hits[1] };

    take_inputs(&first);
    take_inputs(&second);
    update(&first);
    update(&second);
    land_hits(&first, &second);
    land_hits(&second, &first);
    check_death(&first);
    check_death(&second);
}
