/* A duel in storage. */
#include "proto/duel/duel.h"
#include "proto/snapshot.h"

static const struct field input_fields[] = {
    FIELD(struct duel_input, slot),
    ENUM_FIELD(struct duel_input, map, duel_map_names),
    END_OF_FIELDS,
};

static const struct field seat_fields[] = {
    FIELD(struct duel_seat, fighter),
    ENUM_FIELD(struct duel_seat, driver, duel_driver_names),
    FIELD(struct duel_seat, reaction_ticks),
    FIELD(struct duel_seat, hp),
    FIELD(struct duel_seat, stamina),
    FIELD(struct duel_seat, state),
    FIELD(struct duel_seat, age),
    FIELD(struct duel_seat, shown),
    FIELD(struct duel_seat, move),
    ENUM_FIELD(struct duel_seat, held, duel_map_names),
    STRUCT_ARRAY_FIELD(struct duel_seat, queue, input_fields),
    FIELD(struct duel_seat, queued),
    FIELD(struct duel_seat, credit),
    ARRAY_FIELD(struct duel_seat, trail),
    END_OF_FIELDS,
};

static const struct field duel_fields[] = {
    FIELD(struct duel, max_ticks),
    STRUCT_ARRAY_FIELD(struct duel, seats, seat_fields),
    ARRAY_FIELD(struct duel, banned),
    END_OF_FIELDS,
};

void duel_save(struct writer *writer, const struct fray_battle *battle)
{
    snapshot_write(writer, duel_fields, battle);
}

/* Everything that is used as an index or could overflow. */
static bool fits(const struct fray_game *game, const struct duel_seat *seat)
{
    int32_t last_state = game->tables[TABLE_STATES].count - 1;
    bool sound =
        within(seat->fighter, 0, game->tables[TABLE_HEROES].count - 1) &&
        within(seat->reaction_ticks, 0, DUEL_REACTION_LIMIT) &&
        within(seat->hp, 0, DUEL_AMOUNT_LIMIT) && within(seat->stamina, 0, DUEL_AMOUNT_LIMIT) &&
        within(seat->state, 0, last_state) && within(seat->move, 0, last_state) &&
        within(seat->age, 0, DUEL_TICK_LIMIT) && within(seat->credit, 0, DUEL_TICK_LIMIT) &&
        within(seat->queued, 0, DUEL_QUEUE_LIMIT) && seat->shown < DUEL_SLOT_SETS;

    for (int i = 0; i < DUEL_QUEUE_LIMIT; i++)
        sound = sound && within(seat->queue[i].slot, 0, DUEL_LAST_SLOT);
    for (int i = 0; i < DUEL_TRAIL; i++)
        sound = sound && within(seat->trail[i], 0, last_state);
    return sound;
}

struct fray_battle *duel_restore(const struct fray_game *game, const struct node *saved)
{
    struct duel duel = { .base = { .game = game, .size = sizeof duel } };

    snapshot_read(saved, duel_fields, &duel);
    return node_ok(saved) ? memory_copy(&duel, sizeof duel) : NULL;
}

/* Those who play from outside, and of them whom lock step is waiting for. */
static bool has_sound_seats(const struct duel *duel)
{
    const struct fray_battle *battle = &duel->base;
    bool sound = true;

    for (int seat = 0; seat < DUEL_SEATS; seat++) {
        const struct duel_seat *self = &duel->seats[seat];
        bool is_outside = self->driver == DUEL_OUTSIDE;

        sound &= fits(battle->game, self) && (battle->seats >> seat & 1) == is_outside &&
                 (!is_outside || self->credit || battle->outcome || battle->awaited >> seat & 1);
    }
    return sound;
}

bool duel_check_snapshot(struct fray_battle *battle, const struct node *saved)
{
    const struct duel *duel = (const struct duel *)battle;

    return snapshot_require(saved, within(duel->max_ticks, 1, DUEL_TICK_LIMIT), "max_ticks") &&
           snapshot_require(saved, has_sound_seats(duel), "seats");
}
