/* The parts of the RPG Maker codec that deal with a game's files; see proto/codec.h. */
#ifndef PROTO_RPGMAKER_LOAD_LOADER_H
#define PROTO_RPGMAKER_LOAD_LOADER_H

#include "proto/codec.h"

bool rm_claims(const char *folder);
json_t *rm_read_folder(const char *folder, struct problem *problem);
void rm_add_troop(const struct fray_game *game, json_t *files, const struct node *enemies);
json_t *rm_find_row(const struct fray_game *game, json_t *files, struct row row);

extern const struct alias rm_aliases[];

#endif
