/* The fights of a whole game, and who meets each, for the studies that take many at once. */
#ifndef PROTO_STUDY_FIGHTS_H
#define PROTO_STUDY_FIGHTS_H

#include "proto/balance_codec.h"
#include "proto/study/kinds.h"

/* The fields of a request that say which fights are meant, and who plays them. */
#define FIGHTS_FIELDS "troops", "setup", "save", "party", "level", "policy", "set", "ban", "battles"

struct fight {
    int32_t troop;
    json_t *stop; /* Its entry among the story's fights, or NULL. */
    int level;    /* Once fight_fit() has chosen one, and else 0. */
};

struct fights {
    const struct balance_codec *codec;
    struct fight *list; /* In the study's arena. */
    size_t count;
    bool *is_listed; /* By troop. */
};

enum fight_choice {
    FIGHTS_ON_ROUTE, /* Or, in a game without a route, every troop that has an enemy. */
    FIGHTS_ALL,      /* Those on the route come first. */
};

struct fights fights_list(struct study *study, enum fight_choice choice);
/* For a kind's `read`: the request's "troops", or else that choice. False with a problem. */
bool fights_read(struct study *study, enum fight_choice choice, struct fights *fights);
/* Adds the "scenario" that all share to the result. */
void fights_describe(struct study *study, const struct fights *fights);

/* Whether the request or the story says how strong the party is when it meets the troop. */
bool fight_has_level(const struct study *study, const struct fight *fight);
/* If neither does, chooses the lowest level at which the party wins half of the time. */
void fight_fit(struct study *study, struct fight *fight);

/* A new change that stages the fight, for scenario_open(). */
json_t *fight_change(const struct study *study, const struct fight *fight);
/* Opens the fight with the members of `more`, which may be NULL, as further changes. */
bool fight_open(struct scenario *scenario, struct study *study, const struct fight *fight,
                json_t *more);
/* A new {"id", "name", "place", "level"}, as far as those are known. */
json_t *fight_json(const struct study *study, const struct fight *fight);

#endif
