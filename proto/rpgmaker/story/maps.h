/*
 * Map files. Most of one is tiles, dialogue and movement, so only a digest is kept: the same JSON
 * without those, with "regionTiles" (how many tiles each region has) and each event's "region".
 */
#ifndef PROTO_RPGMAKER_STORY_MAPS_H
#define PROTO_RPGMAKER_STORY_MAPS_H

#include "proto/reader.h"

#define RM_MAP_LIST_FILE "MapInfos.json"

enum { RM_MAP_NAME_SIZE = 32 };

const char *rm_map_file(int32_t id, char name[RM_MAP_NAME_SIZE]);

/* A new reference. A digest's digest is the same. */
json_t *rm_digest_map(json_t *map);

/* The list of maps and each one's digest, by file name. One that is unreadable is {"error"}. */
json_t *rm_read_maps(const char *folder, struct problem *problem);
/* The same, as if the game had only the maps whose text passes a test. */
typedef bool rm_map_test(void *context, const char *text);
json_t *rm_read_some_maps(const char *folder, rm_map_test *test, void *context,
                          struct problem *problem);

#endif
