/* Who fights whom, and who plays each seat. */
#include "proto/duel/duel.h"

enum { DEFAULT_MAX_TICKS = 3600, DEFAULT_REACTION_TICKS = 12 };

const char *const duel_driver_names[] = { "client", "random", "reactive", NULL };

static void read_seat(struct duel_seat *seat, const struct node *node)
{
    read_optional_object(node, WORDS("policy", "reaction_ticks"));
    seat->driver =
        (enum duel_driver)read_word_or(MEMBER(node, "policy"), duel_driver_names, DUEL_OUTSIDE);
    seat->reaction_ticks =
        read_int_or(MEMBER(node, "reaction_ticks"), 0, DUEL_REACTION_LIMIT, DEFAULT_REACTION_TICKS);
}

static void read_ban(const struct fray_game *game, struct duel *duel, const struct node *ban)
{
    struct node skills = node_member(ban, "skills");
    struct node items = node_member(ban, "items");

    read_optional_object(ban, WORDS("skills", "items"));
    if (read_length(&items, SIZE_MAX))
        node_fail(&items, PROBLEM_UNSUPPORTED, "a duel has no items to ban");
    read_length(&skills, DUEL_STATE_LIMIT);
    EACH_ITEM(skill, &skills) {
        int32_t move = read_row(&skill, &game->tables[TABLE_SKILLS]);

        if (move >= 0)
            duel->banned[move / 64] |= UINT64_C(1) << move % 64;
    }
}

/* A tick is a turn, and `max_turns` is how tools that serve every ruleset say it. */
static int32_t read_max_ticks(const struct node *setup)
{
    int ticks = read_int_or(MEMBER(setup, "max_ticks"), 1, DUEL_TICK_LIMIT, DEFAULT_MAX_TICKS);

    return read_int_or(MEMBER(setup, "max_turns"), 1, DUEL_TICK_LIMIT, ticks);
}

struct fray_setup *duel_read_setup(const struct fray_game *game, const struct node *setup,
                                   const struct setup_context *context)
{
    struct duel duel = { .base.real_time = context->real_time };
    struct node hero = node_member(setup, "hero");
    struct node seats = node_member(setup, "seats");

    read_object(setup, WORDS(SETUP_COMMON_FIELDS, "hero", "troop", "seats", "max_ticks",
                             "max_turns", "ban"));
    duel.seats[0].fighter = hero.json ? read_row(&hero, &game->tables[TABLE_HEROES]) : 0;
    duel.seats[1].fighter = read_row(MEMBER(setup, "troop"), &game->tables[TABLE_TROOPS]);
    read_length(&seats, DUEL_SEATS);
    for (size_t seat = 0; seat < DUEL_SEATS; seat++)
        read_seat(&duel.seats[seat], ITEM(&seats, seat));
    duel.max_ticks = read_max_ticks(setup);
    read_ban(game, &duel, MEMBER(setup, "ban"));
    if (!node_ok(setup))
        return NULL;
    struct duel_setup *result = memory_new(1, sizeof *result);

    *result = (struct duel_setup){ { game, sizeof duel }, duel };
    return &result->base;
}

static void name_fighter(const struct fray_game *game, json_t *setup, const char *key, int32_t id)
{
    json_object_set_new(setup, key, json_string(game->tables[TABLE_HEROES].names[id]));
}

/* Left to choose, it takes the last fighter, as the hero is by default the first. */
void duel_aim_setup(const struct fray_game *game, json_t *setup, int32_t troop, int level)
{
    (void)level;
    /* So that a what-if finds a seat to edit. */
    if (!json_object_get(setup, "seats"))
        json_object_set_new(setup, "seats", json_pack("[{}, {}]"));
    if (troop >= 0)
        name_fighter(game, setup, "troop", troop);
    else if (!json_object_get(setup, "troop"))
        name_fighter(game, setup, "troop", game->tables[TABLE_TROOPS].count - 1);
}
