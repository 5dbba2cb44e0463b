/* A duel in storage. */
#include "proto/duel/duel.h"
#include "proto/snapshot.h"

#include <stdlib.h>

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

static bool within(int32_t value, int32_t most)
{
    return value >= 0 && value <= most;
}

/* Everything that is used as an index or could overflow. */
static bool fits(const struct fray_game *game, const struct duel_seat *seat)
{
    int32_t last_state = game->tables[TABLE_STATES].count - 1;
    bool sound = within(seat->fighter, game->tables[TABLE_HEROES].count - 1) &&
                 within(seat->reaction_ticks, DUEL_REACTION_LIMIT) &&
                 within(seat->hp, DUEL_AMOUNT_LIMIT) && within(seat->stamina, DUEL_AMOUNT_LIMIT) &&
                 within(seat->state, last_state) && within(seat->move, last_state) &&
                 within(seat->age, DUEL_TICK_LIMIT) && within(seat->credit, DUEL_TICK_LIMIT) &&
                 within(seat->queued, DUEL_QUEUE_LIMIT) && seat->shown < DUEL_SLOT_SETS;

    for (int i = 0; i < DUEL_QUEUE_LIMIT; i++)
        sound = sound && within(seat->queue[i].slot, DUEL_LAST_SLOT);
    for (int i = 0; i < DUEL_TRAIL; i++)
        sound = sound && within(seat->trail[i], last_state);
    return sound;
}

struct fray_battle *duel_restore(const struct fray_game *game, const struct node *saved)
{
    struct duel duel = { .base = { .game = game, .size = sizeof duel } };

    snapshot_read(saved, duel_fields, &duel);
    if (!within(duel.max_ticks, DUEL_TICK_LIMIT) || !fits(game, &duel.seats[0]) ||
        !fits(game, &duel.seats[1]))
        node_fail(saved, PROBLEM_INVALID, "the stored duel does not fit its game");
    return node_ok(saved) ? memory_copy(&duel, sizeof duel) : NULL;
}
