/* A typical party that follows a route; see struct traveller_codec. */
#ifndef PROTO_RPGMAKER_STORY_TRAVELLER_H
#define PROTO_RPGMAKER_STORY_TRAVELLER_H

#include "core/rpgmaker/battle/battle.h"
#include "proto/story_codec.h"

struct rm_reward {
    double exp, gold;
};

/* Something that a shop on the way sells. */
struct rm_offer {
    uint32_t goods;
    double price;
    const char *place;
    bool is_wanted, is_within_reach;
    double earned; /* By the party when it last wanted it. */
};

struct traveller {
    struct rm_battle *party;
    const struct node *route;
    size_t next_step;
    bool explores;
    int32_t map;
    const char *place;
    double inn_price;
    double earned;           /* All gold so far, spent or not. */
    struct rm_reward ground; /* Of a battle where EXP comes quickest. */
    json_t *stop;            /* Where it stands. */
    json_t *drops;           /* By goods: the part of one that luck still owes. */
    int32_t last_to_leave;
    double *levels; /* By the number of steps taken. */
    struct rm_offer *offers;
    size_t offer_count;
};

/* Whether the battle members have less than that share of their HP, or of their MP. */
bool rm_is_tired(const struct rm_battle *party, double below);
void rm_stay_at_inn(struct traveller *traveller);

/* rewards.c: what the data promises. `encounters` is [{"troop": ID, "weight"}]. */
struct rm_reward rm_troop_reward(const struct rm_game *game, int32_t troop);
struct rm_reward rm_mean_reward(const struct rm_game *game, const json_t *encounters);
void rm_reward_party(struct rm_battle *party, struct rm_reward reward, double battles);
void rm_collect_drops(struct traveller *traveller, const json_t *encounters, double battles);

/* shopping.c */
void rm_add_offer(struct traveller *traveller, uint32_t goods, double price);
void rm_dress(struct rm_battle *party);
void rm_shop(struct traveller *traveller);
/* Whether it has far more gold than any shop so far has a use for. */
bool rm_has_spare_gold(const struct traveller *traveller);
json_t *rm_out_of_reach(const struct traveller *traveller);

/* route.c: takes the next step. If that is a stop, returns its terms and troops as a new object. */
json_t *rm_take_step(struct traveller *traveller);
json_t *rm_place_save(const struct traveller *traveller, json_t *save);

#endif
