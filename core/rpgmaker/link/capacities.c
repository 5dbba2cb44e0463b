/* The lengths of the lists in a battle that depend on its game. */
#include "core/rpgmaker/data/codes.h"
#include "core/rpgmaker/link/link.h"

#include <stdlib.h>

enum {
    USUAL_STATES = 48,  /* On one battler, beyond what a single skill adds. */
    OWN_ENTRIES = 1024, /* In a party's dictionary, for class EXP and the globals of script. */
};

static uint32_t rows(const struct rm_game *game, int32_t table)
{
    return (uint32_t)game->base.tables[table].count;
}

static uint32_t states_added(const struct rm_usable *usable)
{
    uint32_t count = 0;

    for (size_t i = 0; i < usable->effect_count; i++)
        count += usable->effects[i].code == RM_EFFECT_ADD_STATE;
    return count;
}

static uint32_t state_capacity(const struct rm_game *game)
{
    uint32_t most = 0;

    RM_EACH_ID(id, game, TABLE_SKILLS)
        most = LARGER(most, states_added(&game->skills[id]));
    RM_EACH_ID(id, game, TABLE_ITEMS)
        most = LARGER(most, states_added(&game->items[id]));
    return SMALLER(SMALLER(USUAL_STATES + most, rows(game, TABLE_STATES)), RM_STATE_LIMIT);
}

static uint32_t extra_actions(const struct rm_traits *traits)
{
    return (uint32_t)(traits->start[RM_TRAIT_ACTION_PLUS + 1] -
                      traits->start[RM_TRAIT_ACTION_PLUS]);
}

static uint32_t action_capacity(const struct rm_game *game)
{
    uint32_t states = 0, row = 0, class = 0, gear = 0;

    RM_EACH_ID(id, game, TABLE_STATES)
        states += extra_actions(&game->states[id].traits);
    RM_EACH_ID(id, game, TABLE_HEROES)
        row = LARGER(row, extra_actions(&game->actors[id].traits));
    RM_EACH_ID(id, game, TABLE_ENEMIES)
        row = LARGER(row, extra_actions(&game->enemies[id].traits));
    RM_EACH_ID(id, game, RM_CLASSES)
        class = LARGER(class, extra_actions(&game->classes[id].traits));
    RM_EACH_ID(id, game, RM_WEAPONS)
        gear = LARGER(gear, extra_actions(&game->weapons[id].traits));
    RM_EACH_ID(id, game, RM_ARMORS)
        gear = LARGER(gear, extra_actions(&game->armors[id].traits));
    return SMALLER(1 + states + row + class + gear * (uint32_t)game->slot_count, RM_ACTION_LIMIT);
}

static uint32_t drop_capacity(const struct rm_game *game)
{
    size_t most = 0;

    RM_EACH_ID(id, game, TABLE_ENEMIES)
        most = LARGER(most, game->enemies[id].drop_count);
    return (uint32_t)most;
}

/* How deep a common event and those that it calls go, given what is known of theirs. */
static uint32_t call_depth(const struct rm_game *game, const struct rm_event *event,
                           const uint32_t *depths)
{
    uint32_t below = 0;

    for (int32_t line = 0; event->reachable && line < event->count; line++) {
        const struct rm_command *command = &event->commands[line];

        if (command->code == RM_CODE_CALL && rm_exists(game, RM_COMMON_EVENTS, command->p[0]))
            below = LARGER(below, depths[command->p[0]]);
    }
    return below + event->reachable;
}

/* The depths settle, unless events call each other in a circle. A troop's page adds one. */
static uint32_t call_capacity(const struct rm_game *game)
{
    uint32_t *depths = memory_new(rows(game, RM_COMMON_EVENTS), sizeof *depths);
    uint32_t deepest = 0;

    for (bool grew = true; grew && deepest < RM_CALL_LIMIT;) {
        grew = false;
        RM_EACH_ID(id, game, RM_COMMON_EVENTS) {
            uint32_t depth = call_depth(game, &game->common_events[id], depths);

            grew |= depth != depths[id];
            depths[id] = depth;
            deepest = LARGER(deepest, depth);
        }
    }
    free(depths);
    return SMALLER(deepest + 1, RM_CALL_LIMIT);
}

void rm_measure_capacities(struct rm_game *game)
{
    game->state_capacity = state_capacity(game);
    game->action_capacity = action_capacity(game);
    game->drop_capacity = drop_capacity(game);
    game->call_capacity = call_capacity(game);
    game->everything.actors = SMALLER(rows(game, TABLE_HEROES), RM_CAST_LIMIT);
    game->everything.entries = rows(game, TABLE_ITEMS) + rows(game, RM_WEAPONS) +
                               rows(game, RM_ARMORS) + (uint32_t)game->variable_count + OWN_ENTRIES;
}
