/*
 * What lies around a game's battles: its maps, its saves and the route through it. They are read
 * from the game's folder when first asked for or, if it has none, from a source that `fray pack`
 * made. Any thread may call these functions, but they may read many files, so not an event loop.
 * docs/guide/story.md describes the JSON.
 */
#ifndef PROTO_STORY_H
#define PROTO_STORY_H

#include "proto/story_codec.h"

#include <stdatomic.h>

#define ROUTE_FILE "fray-route.json"

struct story {
    const struct fray_game *game;
    const struct story_codec *codec; /* NULL in a ruleset without maps and saves. */
    json_t *source, *files;
    char *folder; /* Or NULL. */
    atomic_int holds;
    _Atomic(json_t *) maps, outline, first_staging, stagings, route, fights;
};

/* Reads nothing. The game and its source must outlive it. */
NEVER_NULL struct story *story_new(const struct fray_game *game, json_t *source,
                                   const char *folder);
struct story *story_hold(struct story *story);
void story_release(struct story *story); /* NULL is ignored. */

/* These are made once and borrowed. Without maps they give NULL, with PROBLEM_NOT_FOUND. */

/* Where troops are fought, actors join and goods are had. */
json_t *story_outline(struct story *story, struct problem *problem);
/* The designer's ROUTE_FILE or else a draft, which route_is_draft() tells apart. */
json_t *story_route(struct story *story, struct problem *problem);
/*
 * For each troop on the route, in order, its first fight: {"troop", "name", "map", "place", "how",
 * "optional", "can_lose", "level", "setup"}. The set-up is whole, with the party that explores as
 * it arrives there, rested. No battle is played to find it; each is taken as won.
 */
json_t *story_fights(struct story *story, struct problem *problem);

/* The set-up of a troop's entry there, or NULL. */
json_t *story_setup_for(struct story *story, int32_t troop);

/*
 * How a troop is staged, borrowed: one of the outline's "fights" with the terms that hold
 * wherever it is fought, or {"never_fought": true}. NULL if the game has no maps.
 */
json_t *story_staging(struct story *story, int32_t troop);
/* Gives a set-up the terms of that staging that it does not have yet. */
void story_add_terms(json_t *setup, json_t *staging);

/* Adds the maps, the saves and the designer's route to a source's `files`. */
bool story_pack(struct story *story, json_t *files, struct problem *problem);

/* story_parties.c. These give new references. */

/* [{"slot", "name", "latest", and either "error" or all of read_save() with its "party"}] */
json_t *story_saves(struct story *story);
/* {"saves", "test", "start", "actors"}: who could fight. */
json_t *story_parties(struct story *story);
/* {"name", "contents"}, which a set-up takes as its "save". */
json_t *story_unpack_save(const struct story *story, const char *bytes, size_t size,
                          const char *name, struct problem *problem);
json_t *story_open_save(const struct story *story, const char *path, struct problem *problem);

/* Whether a set-up has a "save", or text as its "party" or its "terms". */
bool setup_names_party(json_t *setup);
/* Replaces those by what they stand for. A "party" of "story" needs its "troop". */
bool story_expand_setup(struct story *story, const struct node *setup);
/* Refuses a set-up without a party if the game starts with nobody, and lists who could go. */
bool story_require_party(struct story *story, const struct node *setup);

/* story_route.c */

/* Takes over the steps. A draft carries their checksum, so that it is known until it is edited. */
json_t *route_of_draft(json_t *steps);
/* The same steps as a route that is not drafted again. */
json_t *route_kept(json_t *draft);
bool route_is_draft(json_t *route);
/* The text of a route's file, a step to a line. The caller frees it. */
char *route_text(json_t *route);
/* Its list of steps. */
struct node route_steps(const struct node *route);

#endif
