/* Save files; see struct story_codec. The "contents" of one are the JSON that the engine wrote. */
#ifndef PROTO_RPGMAKER_SAVE_SAVE_H
#define PROTO_RPGMAKER_SAVE_SAVE_H

#include "proto/codec.h"
#include "proto/files.h"

void rm_find_home(char home[PATH_MAX], const char *folder);
json_t *rm_list_saves(const char *folder);
json_t *rm_open_save(const char *bytes, size_t size, const char *name, struct problem *problem);
json_t *rm_read_save(const struct fray_game *game, json_t *files, json_t *file,
                     struct problem *problem);

#endif
