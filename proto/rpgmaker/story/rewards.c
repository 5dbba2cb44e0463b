/* What battles bring in, on average, if every enemy is beaten. */
#include "core/rpgmaker/battlers/actor.h"
#include "proto/lookup.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/story/traveller.h"

/* NULL for a member that is missing, or that may never appear. */
static const struct rm_enemy *enemy_of(const struct rm_game *game, int32_t troop, size_t index)
{
    const struct rm_troop_member *member = &game->troops[troop].members[index];

    return !member->hidden && rm_exists(game, TABLE_ENEMIES, member->enemy)
               ? &game->enemies[member->enemy]
               : NULL;
}

struct rm_reward rm_troop_reward(const struct rm_game *game, int32_t troop)
{
    struct rm_reward reward = { 0, 0 };

    for (size_t i = 0; i < game->troops[troop].member_count; i++) {
        const struct rm_enemy *enemy = enemy_of(game, troop, i);

        reward.exp += enemy ? enemy->exp : 0;
        reward.gold += enemy ? enemy->gold : 0;
    }
    return reward;
}

static int32_t troop_at(const json_t *encounters, size_t index)
{
    return rm_integer_of(json_object_get(json_array_get(encounters, index), "troop"));
}

static double share_at(const json_t *encounters, size_t index)
{
    double sum = 0;

    for (size_t i = 0; i < json_array_size(encounters); i++)
        sum += json_number_value(json_object_get(json_array_get(encounters, i), "weight"));
    return json_number_value(json_object_get(json_array_get(encounters, index), "weight")) / sum;
}

struct rm_reward rm_mean_reward(const struct rm_game *game, const json_t *encounters)
{
    struct rm_reward mean = { 0, 0 };

    for (size_t i = 0; i < json_array_size(encounters); i++) {
        struct rm_reward reward = rm_troop_reward(game, troop_at(encounters, i));

        mean.exp += reward.exp * share_at(encounters, i);
        mean.gold += reward.gold * share_at(encounters, i);
    }
    return mean;
}

void rm_reward_party(struct rm_battle *party, struct rm_reward reward, double battles)
{
    RM_EACH_IN_ROSTER(actor, party)
        rm_gain_exp(party, actor, round(reward.exp * battles));
    rm_gain_gold(party, round(reward.gold * battles));
}

static void collect(struct traveller *traveller, const struct rm_drop *drop, double kills)
{
    uint32_t goods = rm_goods(rm_game(traveller->party), (enum rm_key_kind)drop->kind, drop->id);
    double owed = json_number_value(json_object_get(traveller->drops, ID_KEY((int32_t)goods))) +
                  kills / rm_max(drop->denominator, 1);

    rm_gain_goods(traveller->party, goods, floor(owed));
    json_object_set_new(traveller->drops, ID_KEY((int32_t)goods), json_real(owed - floor(owed)));
}

void rm_collect_drops(struct traveller *traveller, const json_t *encounters, double battles)
{
    const struct rm_game *game = rm_game(traveller->party);

    for (size_t i = 0; i < json_array_size(encounters); i++) {
        int32_t troop = troop_at(encounters, i);

        for (size_t member = 0; member < game->troops[troop].member_count; member++) {
            const struct rm_enemy *enemy = enemy_of(game, troop, member);

            for (size_t drop = 0; enemy && drop < enemy->drop_count; drop++)
                collect(traveller, &enemy->drops[drop], battles * share_at(encounters, i));
        }
    }
}
