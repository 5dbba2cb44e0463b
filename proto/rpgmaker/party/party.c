#include "proto/rpgmaker/party/party.h"

#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/sides.h"

#include <stdlib.h>

struct rm_battle *rm_empty_party(const struct rm_game *game)
{
    struct rm_layout layout = rm_lay_out(game, 0, game->everything, false);
    struct rm_battle *party = memory_new(1, rm_layout_size(&layout));

    rm_battle_init(party, game, 0, &layout);
    rng_seed(&party->base.rng, 0);
    return party;
}

struct rm_battle *rm_starting_party(const struct rm_game *game)
{
    struct rm_battle *party = rm_empty_party(game);

    for (size_t i = 0; i < game->starting_party_count; i++)
        rm_join(party, game->starting_party[i]);
    return party;
}

double rm_party_level(const struct rm_battle *party)
{
    double sum = 0;
    int count = 0;

    RM_EACH_IN_ROSTER(actor, party) {
        sum += actor->in_front * actor->level;
        count += actor->in_front;
    }
    return count ? sum / count : 0;
}

int32_t rm_read_flag_id(const struct node *member, int32_t count, const char *label)
{
    char *end = NULL;
    long id = strtol(member->key, &end, 10);

    if (!*end && id >= 1 && id < count)
        return (int32_t)id;
    return node_fail(member, PROBLEM_UNKNOWN_ID, "the game's %s are numbered from 1 to %d", label,
                     count - 1);
}

void rm_read_variables(struct rm_battle *battle, const struct node *variables)
{
    EACH_MEMBER(variable, variables) {
        int32_t id = rm_read_flag_id(&variable, rm_game(battle)->variable_count, "variables");

        rm_set_variable(
            battle, id,
            (double)read_integer(&variable, (int64_t)-RM_NUMBER_LIMIT, (int64_t)RM_NUMBER_LIMIT));
    }
}
