/* A game's maps and the events on them, loaded to be searched and walked through. */
#ifndef PROTO_RPGMAKER_STORY_WORLD_H
#define PROTO_RPGMAKER_STORY_WORLD_H

#include "core/rpgmaker/data/codes.h"
#include "proto/reader.h"

#define RM_SETUP_CALL "BattleManager.setup("

enum { RM_REGION_LIMIT = 256 };

/* Of random encounters. Maps and routes share them, so that any draft can be read back. */
enum { RM_ENCOUNTER_LIMIT = 256, RM_WEIGHT_LIMIT = 1000000, RM_ENCOUNTER_STEP_LIMIT = 10000 };

/* What some lines of an event may do, with the common events that they call. */
enum rm_does {
    RM_FIGHTS = 1 << 0,
    RM_MOVES = 1 << 1,    /* Transfers the player. */
    RM_SETS = 1 << 2,     /* Sets a switch, or gives a variable a fixed value. */
    RM_RECRUITS = 1 << 3, /* Changes who is in the party. */
    RM_PROVIDES = 1 << 4, /* Sells, gives, heals or trains. */
    RM_MARKS = 1 << 5,    /* Sets a self switch, or counts. */
    RM_ENDS_GAME = 1 << 6,
    RM_ABORTS = 1 << 7,
    RM_BREAKS_OFF = 1 << 8, /* Leaves its own event, or jumps. */
    RM_MATTERS = RM_FIGHTS | RM_MOVES | RM_SETS | RM_RECRUITS | RM_PROVIDES | RM_MARKS,
};

/* All that is not 0 must hold for a page to be the active one. */
struct rm_conditions {
    int32_t switches[2], variable, at_least, item, actor;
    char self_switch;
};

/* A page of an event on a map, or a common event. */
struct rm_scene {
    struct rm_event event;
    const char *name;
    int32_t map, id; /* The map is 0 for a common event. */
    int32_t page, page_count, region;
    bool starts_itself; /* Autorun or Parallel. */
    struct rm_conditions conditions;
    unsigned does;
    double danger;     /* Of its worst fight; see rm_troop_danger(). */
    size_t first_line; /* Its number among the lines of all scenes. */
};

/* The regions of a map that have the same random encounters. Region 0 is the unpainted rest. */
struct rm_zone {
    json_t *regions;
    json_t *encounters; /* [{"troop", "weight"}], as the map has them. */
    double tiles, danger;
};

struct rm_map {
    const char *name;  /* NULL if there is no such map. */
    const char *error; /* Why it could not be read, or NULL. */
    int32_t steps;
    struct rm_zone *zones; /* The least dangerous first. */
    size_t zone_count;
    size_t first_scene, scene_count; /* An event's pages follow each other. */
};

struct rm_world {
    const struct rm_game *game;
    struct arena arena;
    json_t *kept; /* Owns the JSON of the zones. */
    int32_t start_map, map_count;
    struct rm_map *maps;     /* By id. */
    struct rm_scene *scenes; /* The common events by id, then the maps' pages. */
    size_t common_count, scene_count, line_count;
};

/* `files` are a source's, and `maps` those of rm_read_maps(). Close it even after a failure. */
bool rm_world_open(struct rm_world *world, const struct fray_game *game, json_t *files,
                   json_t *maps, struct problem *problem);
void rm_world_close(struct rm_world *world);

/* NULL if there is none. */
const struct rm_map *rm_find_map(const struct rm_world *world, int32_t id);
const struct rm_scene *rm_called_scene(const struct rm_world *world,
                                       const struct rm_command *command);

/* Whether it has an enemy that exists. */
bool rm_is_real_troop(const struct rm_game *game, int32_t troop);
/* A rough measure, good only for telling which fights a player would take on first. */
double rm_troop_danger(const struct rm_game *game, int32_t troop);
void rm_load_zones(struct rm_world *world, struct rm_map *map, const struct node *digest);

/* Reading events. An *arm* is one branch of a condition, a choice or a battle's result. */

bool rm_bears_on_story(int32_t code);
unsigned rm_line_does(const struct rm_world *world, const struct rm_command *command);
unsigned rm_lines_do(const struct rm_world *world, const struct rm_event *event, int32_t from,
                     int32_t to);
/* The line after the arm that begins at `line`. */
int32_t rm_arm_end(const struct rm_event *event, int32_t line);
/* The arm that follows the one at `line`, or the first after a choice or a battle; else -1. */
int32_t rm_next_arm(const struct rm_event *event, int32_t line);
/* Of those, the first with this code, or -1. */
int32_t rm_find_arm(const struct rm_event *event, int32_t line, int32_t code);
/* For -1, nothing. */
unsigned rm_arm_does(const struct rm_world *world, const struct rm_event *event, int32_t arm);

/* What follows a defeat. */
enum rm_loss { RM_GAME_OVER, RM_TRY_AGAIN, RM_STORY_GOES_ON };

/* How a line starts a battle. */
struct rm_fight {
    enum { RM_NO_FIGHT, RM_NAMED_TROOP, RM_TROOP_IN_VARIABLE, RM_MAPS_TROOP } kind;
    int32_t id; /* Of the troop or the variable. */
    bool can_escape, can_lose;
};

/* Of Battle Processing, or of script that calls BattleManager.setup() with a number. */
struct rm_fight rm_fight_of(const struct rm_command *command);
enum rm_loss rm_judge_loss(const struct rm_world *world, const struct rm_event *event,
                           int32_t line);

/* Of Shop Processing or a line that continues it. The price is -1 for the database's. */
struct rm_ware {
    struct row row;
    int32_t price;
};

struct rm_ware rm_ware_of(const struct rm_command *command);

#endif
