#include "proto/bots/observation.h"

#include "core/units.h"

#include <string.h>

enum { STATE_ROOM = 256 };

struct feature {
    uint32_t at;
    float value;
};

struct unit_features {
    size_t at;
    float values[UNIT_SIZE];
};

/* An observation in the making. */
struct observer {
    const struct spaces *spaces;
    const struct fray_battle *battle;
    struct unit_features *next_unit;
    struct feature *next;
};

void observation_open(struct observation *observation, const struct spaces *spaces,
                      struct holding *holdings, struct arena *arena)
{
    observation->units =
        arena_new(arena, 2 * (size_t)spaces->codec->places, sizeof(struct unit_features));
    observation->features = arena_new(arena, spaces->observation_size, sizeof(struct feature));
    observation->holdings = holdings;
}

/* Brings a count without a limit into the range from 0 to 1. `half` gives 0.5. */
static double squash(double count, double half)
{
    return 1 - half / (LARGER(count, 0) + half);
}

static inline void see(struct observer *observer, size_t at, double value)
{
    *observer->next++ = (struct feature){ (uint32_t)at, (float)value };
}

static INLINED void see_unit(struct observer *observer, const struct unit *unit, int place,
                             size_t row)
{
    const struct fray_game *game = observer->spaces->game;
    int32_t ids[STATE_ROOM];
    enum side side = (enum side)unit->who.side;
    size_t count = game->rules->states(observer->battle, side, place, ids, STATE_ROOM);
    enum table_kind table = side == SIDE_PARTY ? TABLE_HEROES : TABLE_ENEMIES;

    *observer->next_unit++ = (struct unit_features){
        .at = row,
        .values = {
            [AT_PRESENT] = 1,
            [AT_ALIVE] = unit->alive,
            [AT_HP] = (float)share_of(unit->hp, unit->max_hp),
            [AT_MP] = (float)share_of(unit->mp, unit->max_mp),
            [AT_TP] = (float)share_of(unit->tp, 100),
            [AT_MAX_HP] = (float)squash(unit->max_hp, 500),
            [AT_ROW] = (float)share_of(unit->who.id, game->tables[table].count),
        },
    };
    for (size_t i = 0; i < count; i++) {
        if ((size_t)ids[i] < observer->spaces->states)
            see(observer, row + UNIT_SIZE + (size_t)ids[i], 1);
    }
}

/* Returns the side's share of its HP. */
static INLINED double see_side(struct observer *observer, enum side side, size_t row)
{
    const struct action_codec *codec = observer->spaces->codec;
    const struct fray_battle *battle = observer->battle;
    bool takes_turns = side == SIDE_TROOP && codec->enemy_place;
    double hp = 0;
    double max_hp = 0;

    for (int i = 0; i < codec->places; i++, row += observer->spaces->unit_size) {
        int place = takes_turns ? codec->enemy_place(battle, i) : i;
        struct unit unit;

        if (place >= 0 && !unit_at(battle, side, place, &unit))
            break;
        if (place < 0 || !unit.present)
            continue;
        see_unit(observer, &unit, place, row);
        hp += unit.hp;
        max_hp += unit.max_hp;
    }
    /* Such a side's dead give up their places, but their HP must still count as lost. */
    if (takes_turns) {
        struct strength all = side_strength(battle, side);

        return share_of(all.hp, all.max_hp);
    }
    return share_of(hp, max_hp);
}

void observation_take(struct observation *observation, const struct spaces *spaces,
                      const struct fray_battle *battle, int seat)
{
    struct observer observer = { spaces, battle, observation->units, observation->features };
    const struct holding *holdings = observation->holdings;
    size_t own = HEAD_SIZE, other = own + (size_t)spaces->codec->places * spaces->unit_size;
    size_t bag = spaces->observation_size - spaces->items;
    size_t held = spaces->items ? battle->game->rules->bag(battle, observation->holdings) : 0;
    double party = see_side(&observer, SIDE_PARTY, seat ? other : own);

    observation->lead = (float)(party - see_side(&observer, SIDE_TROOP, seat ? own : other));
    see(&observer, AT_TURN, squash(battle->turn, 10));
    for (size_t i = 0; i < held; i++)
        see(&observer, bag + (size_t)holdings[i].item, squash(holdings[i].count, 3));
    observation->unit_count = (size_t)(observer.next_unit - observation->units);
    observation->count = (size_t)(observer.next - observation->features);
}

void observation_write(const struct observation *observation, const struct spaces *spaces,
                       const struct question *question, float *numbers)
{
    const struct unit_features *units = observation->units;
    const struct feature *features = observation->features;

    memset(numbers, 0, spaces->observation_size * sizeof *numbers);
    for (size_t i = 0; i < observation->unit_count; i++)
        memcpy(numbers + units[i].at, units[i].values, sizeof units[i].values);
    for (size_t i = 0; i < observation->count; i++)
        numbers[features[i].at] = features[i].value;
    numbers[AT_SLOT] = (float)squash((double)question->slot, 4);
    if (question->actor >= 0 && question->actor < spaces->codec->places)
        numbers[HEAD_SIZE + (size_t)question->actor * spaces->unit_size + AT_ACTING] = 1;
}
