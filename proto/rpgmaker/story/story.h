/* The parts of the RPG Maker codec that deal with the story; see struct story_codec. */
#ifndef PROTO_RPGMAKER_STORY_STORY_H
#define PROTO_RPGMAKER_STORY_STORY_H

#include "proto/story_codec.h"

json_t *rm_sift_maps(const struct fray_game *game, const char *folder, int32_t troop);
json_t *rm_outline(const struct fray_game *game, json_t *files, json_t *maps,
                   struct problem *problem);
json_t *rm_draft_route(const struct fray_game *game, json_t *files, json_t *maps,
                       struct problem *problem);

extern const struct traveller_codec rm_traveller_codec;
extern const struct story_codec rm_story_codec;

#endif
