/*
 * Drafting a route. A walker goes through the game much as a player would, but is never stopped by
 * a wall or a battle: it runs the events that its switches allow, the least dangerous first, and
 * notes down what bears on battles. It can return to any map on which it has been.
 */
#ifndef PROTO_RPGMAKER_STORY_DRAFT_H
#define PROTO_RPGMAKER_STORY_DRAFT_H

#include "core/rpgmaker/battle/battle.h"
#include "proto/rpgmaker/story/world.h"

enum { RM_OBSTACLE_LIMIT = 8 };

/* A condition that kept the walker from lines that matter. */
struct rm_obstacle {
    const struct rm_command *test;
    bool result;
    bool bars_the_way; /* To a fight, a new map or a new member. */
};

/* What the walker remembers of a scene. */
struct rm_memory {
    unsigned runs;
    uint8_t self_switches; /* Of the whole event, kept with its first page. */
    bool has_more;         /* Another answer would lead to something new. */
    bool was_forced;
    uint8_t obstacle_count;
    struct rm_obstacle obstacles[RM_OBSTACLE_LIMIT];
};

struct rm_walker {
    const struct rm_world *world;
    struct rm_battle *party;
    struct rm_memory *memories; /* By scene. */
    bool *seen;                 /* By line. */
    bool *unknown;              /* By variable: it holds chance, input or a position. */
    uint32_t *stagings;         /* By troop: how many lines start it. */
    bool *fought;               /* By troop. */
    int32_t map;
    bool meets_encounters;
    int64_t work_left;

    /* The maps that a transfer has led to, in that order. */
    int32_t *found;
    size_t found_count;
    struct rm_progress {
        bool is_found, is_open; /* Open: the player has had control there. */
        bool sends_on; /* It was the stage of a cut-scene, and no door has led there since. */
        bool *walked;  /* By zone. */
    } * maps;

    /* The route so far; see steps.c. */
    json_t *steps, *roaming;
    int32_t noted_map;
    struct rm_flag_note {
        int32_t id;
        bool is_switch;
        double value;
    } * flags; /* Those that battles read, as last noted. */
    size_t flag_count;
};

static inline struct rm_memory *rm_memory_of(const struct rm_walker *walker,
                                             const struct rm_scene *scene)
{
    return &walker->memories[scene - walker->world->scenes];
}

/* The bit for "A" to "D". */
static inline uint8_t rm_self_switch_bit(char letter)
{
    return (uint8_t)(1U << ((unsigned)(letter - 'A') & 7));
}

/* visit.c */

/* Runs a scene, taking a `forced` test as open. Returns the map that it carries the player to. */
int32_t rm_visit(struct rm_walker *walker, const struct rm_scene *scene,
                 const struct rm_command *forced);
/* The result of a Conditional Branch in that scene, or in a common event that it calls. */
bool rm_walker_test(const struct rm_walker *walker, const struct rm_scene *scene,
                    const struct rm_command *test);
/* Whether those lines hold a fight, a new member or a transfer to a new map. */
bool rm_leads_on(const struct rm_walker *walker, const struct rm_scene *scene, int32_t from,
                 int32_t to);
/* Adds a map to those found, unless it is missing or among them. */
void rm_find(struct rm_walker *walker, int32_t map);

/* steps.c */

/* Fills in `flags`, which the caller frees. */
void rm_watch_flags(struct rm_walker *walker);

/* Each of these adds to the route, and takes over its JSON. */
void rm_note_map(struct rm_walker *walker);
void rm_note(struct rm_walker *walker, json_t *step);
/* Also pays the party. Returns the step, borrowed, or NULL for one of many roaming enemies.
 * A fight `is_sought` if the player starts its event. */
json_t *rm_note_fight(struct rm_walker *walker, int32_t troop, json_t *terms, bool is_optional,
                      bool is_sought);
void rm_note_walk(struct rm_walker *walker, const struct rm_zone *zone);
void rm_note_shop(struct rm_walker *walker, const struct rm_event *event, int32_t line);
/* Of a command that changes an actor, before it is carried out. */
void rm_note_change(struct rm_walker *walker, const struct rm_command *command);

#endif
