/* The steps by which rm_load() fills in a game. Each raises a problem on the node it is given. */
#ifndef PROTO_RPGMAKER_LOAD_PARTS_H
#define PROTO_RPGMAKER_LOAD_PARTS_H

#include "core/rpgmaker/data/database.h"
#include "proto/reader.h"

/* The names in a source's "files" that are not tables. */
#define RM_SYSTEM_FILE "System.json"
#define RM_HOUSE_FILE "fray.json"
#define RM_SCRIPTS_FILE "js"

enum { RM_TABLE_END = RM_COMMON_EVENTS + 1 };

/* The file of each table, by its kind. */
extern const char *const rm_table_files[RM_TABLE_END];

/* All of them. The game is linked, and not yet checked. NULL after a problem. */
struct rm_game *rm_load_game(json_t *files, struct problem *problem);

void rm_load_table(struct rm_game *game, int32_t table, const struct node *file);
void rm_load_event(struct rm_event *event, const struct node *list, struct arena *arena);

/* `house` is fray.json, or absent. */
enum rm_engine rm_choose_engine(const struct node *system, const struct node *house);
void rm_load_house_rules(struct rm_game *game, const struct node *house);

#endif
