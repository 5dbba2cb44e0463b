/* Reads a value out of a result, or other JSON that fray has made. A path that leads nowhere is no
 * error. */
#ifndef PROTO_LOOKUP_H
#define PROTO_LOOKUP_H

#include "core/stats/statistics.h"
#include "proto/reader.h"

/* Follows keys and indexes with dots between them, such as "turns.mean". NULL for a JSON null. */
json_t *value_at(json_t *json, const char *path);
double number_at(json_t *json, const char *path);    /* 0 if there is none. */
const char *text_at(json_t *json, const char *path); /* "" if there is none. */
struct estimate estimate_at(json_t *json, const char *path);
/* The first entry of a list that has that text at a path, or NULL. */
json_t *entry_named(json_t *list, const char *path, const char *text);

/* A new object with those of the members, ending in NULL, that `object` has. */
json_t *json_pick(json_t *object, const char *const *keys);
/* The member that is an object, borrowed. It is added if there is none. */
json_t *json_part(json_t *object, const char *key);

/* Sorts a list as qsort() would its `json_t *`, but equals keep their order on every system. */
void json_sort(json_t *list, int (*compare)(const void *, const void *));

/* An id as the name of a member, valid until the end of the enclosing block. */
enum { ID_KEY_SIZE = 16 };
const char *id_key(int32_t id, char key[ID_KEY_SIZE]);
#define ID_KEY(id) id_key(id, (char[ID_KEY_SIZE]){ "" })

#endif
