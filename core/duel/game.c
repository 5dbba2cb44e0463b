/* What is worked out once for each game. */
#include "core/duel/game.h"

const char *const duel_map_names[DUEL_MAP_COUNT + 1] = { "none", "left", "right", NULL };

/* Chains may loop, so each threat is carried back a link at a time until none grows. */
static void find_threats(struct duel_game *game)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t id = 0; id < game->base.tables[TABLE_STATES].count; id++) {
            struct duel_state *state = &game->states[id];
            uint32_t threat = 0;

            if (state->next.slot)
                threat |= duel_first_blows(&game->states[state->next.state]);
            if (state->ticks)
                threat |= duel_first_blows(&game->states[state->then]);
            grew |= threat != state->threat;
            state->threat = threat;
        }
    }
}

static void add_openings(const struct duel_game *game, struct duel_fighter *fighter, bool attacks)
{
    for (enum duel_map map = DUEL_LEFT; map <= DUEL_RIGHT; map++) {
        for (int slot = 1; slot <= DUEL_LAST_SLOT; slot++) {
            struct duel_link link = fighter->maps[map][slot];

            if (link.slot && (duel_first_blows(&game->states[link.state]) != 0) == attacks)
                fighter->openings[fighter->opening_count++] = (struct duel_opening){ map, link };
        }
    }
}

static void list_move(struct table *tables, struct duel_link link)
{
    if (link.slot)
        tables[TABLE_SKILLS].names[link.state] = tables[TABLE_STATES].names[link.state];
}

static void list_moves(struct duel_game *game)
{
    struct table *tables = game->base.tables;
    int32_t count = tables[TABLE_STATES].count;
    const char **names = arena_new(&game->base.arena, (size_t)count, sizeof *names);

    tables[TABLE_SKILLS] = (struct table){ "moves", names, count, true };
    for (int32_t id = 0; id < count; id++)
        list_move(tables, game->states[id].next);
    for (int32_t id = 0; id < tables[TABLE_HEROES].count; id++) {
        for (int i = 0; i < game->fighters[id].opening_count; i++)
            list_move(tables, game->fighters[id].openings[i].link);
    }
}

static void spell_slot_sets(struct duel_game *game)
{
    for (uint64_t set = 0; set < DUEL_SLOT_SETS; set += 2) {
        char *digit = game->slot_digits[set];

        EACH_BIT(slot, set)
            *digit++ = (char)('0' + slot);
    }
}

void duel_game_prepare(struct duel_game *game)
{
    game->base.tables[TABLE_ENEMIES] = game->base.tables[TABLE_HEROES];
    game->base.tables[TABLE_TROOPS] = game->base.tables[TABLE_HEROES];
    find_threats(game);
    for (int32_t id = 0; id < game->base.tables[TABLE_HEROES].count; id++) {
        add_openings(game, &game->fighters[id], true);
        add_openings(game, &game->fighters[id], false);
    }
    list_moves(game);
    spell_slot_sets(game);
}
