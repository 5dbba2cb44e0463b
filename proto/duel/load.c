/* Reads game.json. examples/duel/game.schema.json describes the same format for editors. */
#include "proto/duel/duel.h"

enum { DEFAULT_DOWN_TICKS = 90 };

static int32_t read_slot(const struct node *node)
{
    return read_int(node, 1, DUEL_LAST_SLOT);
}

static int32_t read_state_name(const struct duel_game *game, const struct node *node)
{
    int32_t id = read_row(node, &game->base.tables[TABLE_STATES]);

    return id < 0 ? DUEL_IDLE : id;
}

static struct duel_attack read_attack(const struct node *node)
{
    struct duel_attack attack = { 0 };

    if (!read_optional_object(node, WORDS("direction", "pure", "normal", "stamina", "min_power")))
        return attack;
    attack.direction = read_slot(MEMBER(node, "direction"));
    attack.pure = read_int_or(MEMBER(node, "pure"), 0, DUEL_AMOUNT_LIMIT, 0);
    attack.normal = read_int_or(MEMBER(node, "normal"), 0, DUEL_AMOUNT_LIMIT, 0);
    attack.stamina = read_int_or(MEMBER(node, "stamina"), 0, DUEL_AMOUNT_LIMIT, 0);
    attack.min_power = read_int_or(MEMBER(node, "min_power"), 0, DUEL_FULL_CHARGE, 0);
    return attack;
}

static struct duel_link read_next(const struct duel_game *game, const struct node *node)
{
    struct duel_link next = { 0 };

    if (!read_optional_object(node, WORDS("slot", "state")))
        return next;
    next.slot = read_slot(MEMBER(node, "slot"));
    next.state = read_state_name(game, MEMBER(node, "state"));
    return next;
}

static const char *const *fields_of_state(int32_t id)
{
    static const char *const idle[] = { "note", "stamina_use", NULL };
    static const char *const down[] = { "note", "stamina_use", "ticks", NULL };
    static const char *const own[] = {
        "note",      "stamina_use", "charge_ticks", "defends", "attack",
        "needs_map", "next",        "ticks",        "then",    NULL,
    };

    return id == DUEL_IDLE ? idle : id == DUEL_DOWN ? down : own;
}

static void read_state(struct duel_game *game, int32_t id, const struct node *node)
{
    struct duel_state *state = &game->states[id];
    struct node defends = node_member(node, "defends");
    struct node then = node_member(node, "then");

    if (id < DUEL_FIRST_OWN_STATE && !node->json)
        return;
    if (id == DUEL_DEAD)
        node_fail(node, PROBLEM_INVALID, "\"dead\" is built in and takes no data; leave it out");
    read_noted_object(node, fields_of_state(id));
    state->stamina_use =
        read_int_or(MEMBER(node, "stamina_use"), -DUEL_AMOUNT_LIMIT, DUEL_AMOUNT_LIMIT, 0);
    state->charge_ticks = read_int_or(MEMBER(node, "charge_ticks"), 0, DUEL_TICK_LIMIT, 0);
    EACH_ITEM(slot, &defends)
        state->defends |= duel_slot_set(read_slot(&slot));
    state->attack = read_attack(MEMBER(node, "attack"));
    state->needs_map = (enum duel_map)read_word_or(MEMBER(node, "needs_map"), duel_map_names, 0);
    state->next = read_next(game, MEMBER(node, "next"));
    state->ticks = read_int_or(MEMBER(node, "ticks"), 1, DUEL_TICK_LIMIT, state->ticks);
    state->then = then.json ? read_state_name(game, &then) : DUEL_IDLE;
}

static void read_map(const struct duel_game *game, struct duel_link *map, const struct node *node)
{
    EACH_MEMBER(entry, node) {
        int32_t slot = *entry.key - '0';

        if (slot < 1 || slot > DUEL_LAST_SLOT || entry.key[1])
            node_fail(&entry, PROBLEM_UNKNOWN_FIELD,
                      "the keys of a map are the slots \"1\" to \"9\", not \"%.60s\"", entry.key);
        else if (entry.json)
            map[slot] = (struct duel_link){ slot, read_state_name(game, &entry) };
    }
}

static void read_fighter(struct duel_game *game, int32_t id, const struct node *node)
{
    struct duel_fighter *fighter = &game->fighters[id];

    read_noted_object(node, WORDS("note", "hp", "stamina", "left", "right"));
    fighter->hp = read_int(MEMBER(node, "hp"), 1, DUEL_AMOUNT_LIMIT);
    fighter->stamina = read_int(MEMBER(node, "stamina"), 0, DUEL_AMOUNT_LIMIT);
    read_map(game, fighter->maps[DUEL_LEFT], MEMBER(node, "left"));
    read_map(game, fighter->maps[DUEL_RIGHT], MEMBER(node, "right"));
}

static void read_states(struct duel_game *game, const struct node *states)
{
    struct table *table = &game->base.tables[TABLE_STATES];

    read_object(states, NULL);
    *table = game_file_table(
        &game->base, states,
        (struct table_plan){ WORDS("idle", "down", "dead"), .limit = DUEL_STATE_LIMIT });
    if (!node_ok(states))
        return;
    game->states = arena_new(&game->base.arena, (size_t)table->count, sizeof *game->states);
    game->states[DUEL_DOWN].ticks = DEFAULT_DOWN_TICKS;
    for (int32_t id = 0; id < table->count && node_ok(states); id++)
        read_state(game, id, MEMBER(states, table->names[id]));
}

static void read_fighters(struct duel_game *game, const struct node *fighters)
{
    struct table *table = &game->base.tables[TABLE_HEROES];

    read_object(fighters, NULL);
    *table =
        game_file_table(&game->base, fighters, (struct table_plan){ .limit = DUEL_FIGHTER_LIMIT });
    if (!table->count) {
        node_fail(fighters, PROBLEM_INVALID, "a game needs at least one fighter");
        return;
    }
    game->fighters = arena_new(&game->base.arena, (size_t)table->count, sizeof *game->fighters);
    for (int32_t id = 0; id < table->count && node_ok(fighters); id++)
        read_fighter(game, id, MEMBER(fighters, table->names[id]));
}

struct fray_game *duel_load(json_t *files, struct problem *problem)
{
    struct node root = node_root(json_object_get(files, GAME_FILE), GAME_FILE, problem);
    struct duel_game *game = game_new(&duel_rules, sizeof *game);

    read_noted_object(&root, WORDS("$schema", "ruleset", "title", "note", "states", "fighters"));
    read_text_or(MEMBER(&root, "$schema"), NULL);
    read_word(MEMBER(&root, "ruleset"), WORDS(duel_rules.name));
    game->base.title = arena_text(&game->base.arena, read_text_or(MEMBER(&root, "title"), ""));
    read_states(game, MEMBER(&root, "states"));
    read_fighters(game, MEMBER(&root, "fighters"));
    if (!node_ok(&root)) {
        fray_game_free(&game->base);
        return NULL;
    }
    duel_game_prepare(game);
    duel_review(game);
    return &game->base;
}
