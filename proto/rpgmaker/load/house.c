/* fray.json: the engine, and house rules. People type this file, so it is read strictly. */
#include "proto/rpgmaker/load/parts.h"

enum { MAX_TP = 100, STACK_LIMIT = 1000000, MULTIPLIER_LIMIT = 1000 };

#define CAP_LIMIT 1e15

enum rm_engine rm_choose_engine(const struct node *system, const struct node *house)
{
    enum rm_engine saved_by = json_object_get(system->json, "advanced") ? RM_MZ : RM_MV;

    read_optional_object(house,
                         WORDS("engine", "battle_system", "battle_members", "actor_caps",
                               "enemy_caps", "critical_multiplier", "start_tp", "stack_size"));
    return (enum rm_engine)read_word_or(MEMBER(house, "engine"), WORDS("mv", "mz"), (int)saved_by);
}

static void load_battle_system(struct rm_game *game, const struct node *node)
{
    const char *const *names = WORDS("turn_based", "time_active", "time_wait");

    game->system = (enum rm_battle_system)read_word_or(node, names, (int)game->system);
    if (game->engine == RM_MV && game->system != RM_TURN_BASED)
        node_fail(node, PROBLEM_INVALID,
                  "MV has only turn-based battles; add \"engine\": \"mz\" to play by MZ's rules");
}

static void load_caps(double caps[RM_PARAMS], const struct node *node)
{
    const char *const *names = WORDS("mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk");

    if (!read_optional_object(node, names))
        return;
    for (size_t i = 0; i < RM_PARAMS; i++) {
        if (MEMBER(node, names[i])->json)
            caps[i] = (double)read_integer(MEMBER(node, names[i]), 1, (int64_t)CAP_LIMIT);
    }
}

static void load_start_tp(struct rm_house_rules *rules, const struct node *node)
{
    if (json_is_number(node->json)) {
        rules->start_tp_min = rules->start_tp_max = read_int(node, 0, MAX_TP);
    } else if (json_is_object(node->json)) {
        read_object(node, WORDS("min", "max"));
        rules->start_tp_min = read_int(MEMBER(node, "min"), 0, MAX_TP);
        rules->start_tp_max = read_int(MEMBER(node, "max"), rules->start_tp_min, MAX_TP);
    } else if (node->json) {
        node_fail(node, PROBLEM_WRONG_TYPE,
                  "start_tp must be a number, or a range such as {\"min\": 0, \"max\": 24}");
    }
}

void rm_load_house_rules(struct rm_game *game, const struct node *house)
{
    struct rm_house_rules *rules = &game->house;

    load_battle_system(game, MEMBER(house, "battle_system"));
    rules->battle_members =
        read_int_or(MEMBER(house, "battle_members"), 1, RM_FRONT_LIMIT, rules->battle_members);
    load_caps(rules->actor_caps, MEMBER(house, "actor_caps"));
    load_caps(rules->enemy_caps, MEMBER(house, "enemy_caps"));
    rules->critical_multiplier = read_number_or(MEMBER(house, "critical_multiplier"), 0,
                                                MULTIPLIER_LIMIT, rules->critical_multiplier);
    load_start_tp(rules, MEMBER(house, "start_tp"));
    rules->stack_size = read_int_or(MEMBER(house, "stack_size"), 1, STACK_LIMIT, rules->stack_size);
}
