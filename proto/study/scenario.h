/* One fight to study: a game with its what-ifs, a set-up and the policies that play it. */
#ifndef PROTO_STUDY_SCENARIO_H
#define PROTO_STUDY_SCENARIO_H

#include "core/policy/match.h"
#include "proto/story.h"

/* The fields of a request that describe its fight, and that a change may override. */
#define SCENARIO_FIELDS \
    "setup", "save", "party", "troop", "hero", "level", "policy", "opponent", "set", "ban"

enum { SCENARIO_EDIT_LIMIT = 256 }; /* Values set, and rows banned. */

/* What the scenarios of a request share. Fill in the first six members and zero the rest. */
struct scenario_base {
    const struct fray_game *game;
    json_t *source;
    struct story *story;
    const struct node *request;
    bool checking;   /* Edits to the game are checked, but no edited game is loaded. */
    bool carried;    /* The set-ups are for a campaign. */
    json_t *scripts; /* NULL, or those that take the place of the game's own. */

    json_t *copy;                 /* Of the source, edited only while a game is loaded from it. */
    struct fray_game *edited;     /* With the request's own edits. */
    json_t *dropped, *idle_edits; /* See warnings.h. */
    json_t *named, *expanded; /* The last set-up that named a save or a party, before and after. */
};

void scenario_base_close(struct scenario_base *base);

/* The game with the request's own edits; NULL with a problem. */
const struct fray_game *scenario_base_game(struct scenario_base *base);

/* The value in the game's data that a path leads to before any edit, borrowed; or NULL. */
json_t *scenario_base_value(const struct scenario_base *base, const char *path);

struct scenario {
    const struct fray_game *game;
    struct fray_setup *setup;
    const struct policy *policies[SEAT_LIMIT];
    json_t *description; /* For a result. */
    bool can_lose;       /* The game goes on after a defeat. */

    /* The same as JSON, for a back end that does not play by the ruleset. */
    const struct scenario_base *base;
    json_t *setup_json;
    json_t *policy_json; /* Of the first seat; NULL for the usual one. */
    json_t *game_edits;  /* Paths and values, in the order in which they are made. */
    bool edits_text;     /* They put text into the game, which its scripts may run. */

    struct fray_game *own_game;
    struct arena arena;
};

/*
 * The request's scenario with a `change`, which may be absent. Close it even after a failure, and
 * before its base.
 */
bool scenario_open(struct scenario *scenario, struct scenario_base *base,
                   const struct node *change);
void scenario_close(struct scenario *scenario);

/* A new reference to a source with the scenario's edits in it. It shares all but its "files". */
json_t *scenario_source(const struct scenario *scenario, json_t *source);

/* A new reference to a row as users know it: its name in a keyed table, else its id. */
json_t *row_json(const struct fray_game *game, struct row row);

#endif
