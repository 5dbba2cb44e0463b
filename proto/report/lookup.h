/* Reads a value out of a result. A path that leads nowhere is no error. */
#ifndef PROTO_REPORT_LOOKUP_H
#define PROTO_REPORT_LOOKUP_H

#include "core/stats/statistics.h"
#include "proto/reader.h"

/* Follows keys and indexes with dots between them, such as "turns.mean". NULL for a JSON null. */
json_t *value_at(json_t *json, const char *path);
double number_at(json_t *json, const char *path);    /* 0 if there is none. */
const char *text_at(json_t *json, const char *path); /* "" if there is none. */
struct estimate estimate_at(json_t *json, const char *path);
/* The first entry of a list that has that text at a path, or NULL. */
json_t *entry_named(json_t *list, const char *path, const char *text);

#endif
