/*
 * What a ruleset provides if its games have maps and saves. proto/story.h is the way to use it.
 * Functions that give JSON return a new reference, or NULL with a problem.
 */
#ifndef PROTO_STORY_CODEC_H
#define PROTO_STORY_CODEC_H

#include "proto/files.h"
#include "proto/reader.h"

/* A new outline of a game without maps. */
static inline json_t *empty_outline(void)
{
    return json_pack("{s:[], s:[], s:[], s:[], s:[], s:[], s:[], s:[]}", "maps", "fights",
                     "never_fought", "joins", "shops", "chests", "inns", "faults");
}

/* One party on its way along a route. */
struct traveller;

/* What a stop did to the typical party that got through it. */
struct toll {
    double exp, gold; /* Of one battle won; NaN for what the game's data promises. */
    double hp, mp;    /* The shares that are left; NaN for no change. */
    json_t *items;    /* NULL, or how many were used: [{"id", "used"}]. */
};

struct traveller_codec {
    /* The game and the route must outlive it. What is wrong with a step is raised on `route`. */
    struct traveller *(*begin)(const struct fray_game *game, const struct node *route,
                               bool explores);
    void (*end)(struct traveller *traveller);
    /*
     * Goes on to the next stop with battles, and gives it as docs/guide/story.md describes; NULL at
     * the end. Both kinds of player come to the same stops, with no "battles" at those they skip.
     */
    json_t *(*next)(struct traveller *traveller);
    /* The set-up for this stop, but for its troop: on arrival or, rested, some levels higher. */
    json_t *(*setup)(const struct traveller *traveller, int levels, bool rested);
    /* How many battles those levels take, where they come quickest so far; NaN if nowhere. */
    double (*grind_length)(const struct traveller *traveller, int levels);
    void (*grind)(struct traveller *traveller, int levels);
    void (*pass)(struct traveller *traveller, const struct toll *toll);
    /* {"party", "level", "gold"} */
    json_t *(*standing)(const struct traveller *traveller);
    /* The gear that the party wanted and could never have paid for. */
    json_t *(*out_of_reach)(const struct traveller *traveller);
    /*
     * For a traveller at the end and a save from read_save(): the "stop" that the save comes
     * before, and the traveller's "level" there. NULL if the save's map is not on the route.
     */
    json_t *(*place_save)(const struct traveller *traveller, json_t *save);
};

struct story_codec {
    /* More of a source's "files", which battles do not need. */
    json_t *(*read_maps)(const char *folder, struct problem *problem);
    /* Only those that decide where a troop is fought. NULL, and no problem, if that takes all. */
    json_t *(*sift_maps)(const struct fray_game *game, const char *folder, int32_t troop);
    /* `maps` has those files among its members. */
    json_t *(*outline)(const struct fray_game *game, json_t *files, json_t *maps,
                       struct problem *problem);
    json_t *(*draft_route)(const struct fray_game *game, json_t *files, json_t *maps,
                           struct problem *problem);
    const struct traveller_codec *travellers;

    /* Writes the folder in which the game's own files lie, whichever of its folders was named. */
    void (*find_home)(char home[PATH_MAX], const char *folder);
    /* [{"slot", "name", "path", "time"}]. The time only orders them, and is 0 if unknown. */
    json_t *(*list_saves)(const char *folder);
    /* {"name", "contents"} from the bytes of a file. */
    json_t *(*open_save)(const char *bytes, size_t size, const char *name, struct problem *problem);
    /* From that: {"setup", "level", "left_out", "map", "seconds", "done"}. */
    json_t *(*read_save)(const struct fray_game *game, json_t *files, json_t *save,
                         struct problem *problem);
    /* Set-ups of the editor's test party and of the starting one. Their "party" may be empty. */
    json_t *(*test_party)(const struct fray_game *game, json_t *files);
    json_t *(*starting_party)(const struct fray_game *game);
};

#endif
