/* Reads game.json. examples/duel/game.schema.json describes the same format for editors. */
#include "proto/duel/duel.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { NAME_LIMIT = 64, DEFAULT_DOWN_TICKS = 90 };

static const char *const built_in_states[] = { "idle", "down", "dead", NULL };
static const char *const slot_names[] = { "1", "2", "3", "4", "5", "6", "7", "8", "9", NULL };

static bool is_good_name(const char *name)
{
    size_t length = 0;
    utf8proc_int32_t code = 0;

    for (const uint8_t *at = (const uint8_t *)name; *at; length++) {
        utf8proc_ssize_t width = utf8proc_iterate(at, -1, &code);

        if (width < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
            return false;
        at += width;
    }
    return length >= 1 && length <= NAME_LIMIT;
}

static bool is_listed(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/*
 * Numbers the members of `rows`: the `first` names, then the others in byte order, so that the
 * order of keys in a file changes nothing. Stored duels hold these ids.
 */
static struct table read_names(struct arena *arena, const struct node *rows, const char *label,
                               const char *const *first, int32_t limit)
{
    struct table table = { label, arena_new(arena, (size_t)limit, sizeof(char *)), 0, true };

    for (; first[table.count]; table.count++)
        table.names[table.count] = first[table.count];
    const char **others = table.names + table.count;

    read_object(rows, NULL);
    EACH_MEMBER(row, rows) {
        if (is_listed(row.key, first))
            continue;
        if (table.count == limit)
            node_fail(rows, PROBLEM_OUT_OF_RANGE, "a game may have at most %d %s", limit, label);
        else if (!is_good_name(row.key))
            node_fail(&row, PROBLEM_INVALID,
                      "a name must have 1 to %d characters, none of them a control code",
                      NAME_LIMIT);
        else
            table.names[table.count++] = arena_text(arena, row.key);
    }
    qsort((void *)others, (size_t)(table.names + table.count - others), sizeof *others,
          compare_names);
    return table;
}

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

    if (!node->json)
        return attack;
    read_object(node, WORDS("direction", "pure", "normal", "stamina", "min_power"));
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

    if (!node->json)
        return next;
    read_object(node, WORDS("slot", "state"));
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
    read_object(node, fields_of_state(id));
    read_text_or(MEMBER(node, "note"), NULL);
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

        if (!is_listed(entry.key, slot_names))
            node_fail(&entry, PROBLEM_UNKNOWN_FIELD,
                      "the keys of a map are the slots \"1\" to \"9\", not \"%.60s\"", entry.key);
        else if (entry.json)
            map[slot] = (struct duel_link){ slot, read_state_name(game, &entry) };
    }
}

static void read_fighter(struct duel_game *game, int32_t id, const struct node *node)
{
    struct duel_fighter *fighter = &game->fighters[id];

    read_object(node, WORDS("note", "hp", "stamina", "left", "right"));
    read_text_or(MEMBER(node, "note"), NULL);
    fighter->hp = read_int(MEMBER(node, "hp"), 1, DUEL_AMOUNT_LIMIT);
    fighter->stamina = read_int(MEMBER(node, "stamina"), 0, DUEL_AMOUNT_LIMIT);
    read_map(game, fighter->maps[DUEL_LEFT], MEMBER(node, "left"));
    read_map(game, fighter->maps[DUEL_RIGHT], MEMBER(node, "right"));
}

static void read_states(struct duel_game *game, const struct node *states)
{
    struct table *table = &game->base.tables[TABLE_STATES];

    *table = read_names(&game->base.arena, states, "states", built_in_states, DUEL_STATE_LIMIT);
    game->states = arena_new(&game->base.arena, (size_t)table->count, sizeof *game->states);
    game->states[DUEL_DOWN].ticks = DEFAULT_DOWN_TICKS;
    for (int32_t id = 0; id < table->count && node_ok(states); id++)
        read_state(game, id, MEMBER(states, table->names[id]));
}

static void read_fighters(struct duel_game *game, const struct node *fighters)
{
    static const char *const none[] = { NULL };
    struct table *table = &game->base.tables[TABLE_HEROES];

    *table = read_names(&game->base.arena, fighters, "fighters", none, DUEL_FIGHTER_LIMIT);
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

    read_object(&root, WORDS("$schema", "ruleset", "title", "note", "states", "fighters"));
    read_text_or(MEMBER(&root, "$schema"), NULL);
    read_word(MEMBER(&root, "ruleset"), WORDS(duel_rules.name));
    read_text_or(MEMBER(&root, "note"), NULL);
    game->base.title = arena_text(&game->base.arena, read_text_or(MEMBER(&root, "title"), ""));
    read_states(game, MEMBER(&root, "states"));
    read_fighters(game, MEMBER(&root, "fighters"));
    if (!node_ok(&root)) {
        fray_game_free(&game->base);
        return NULL;
    }
    duel_game_prepare(game);
    duel_game_review(game);
    return &game->base;
}
