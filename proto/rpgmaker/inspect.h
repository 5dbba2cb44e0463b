/* What a study tells of a set-up, so that its result cannot mislead. See struct codec. */
#ifndef PROTO_RPGMAKER_INSPECT_H
#define PROTO_RPGMAKER_INSPECT_H

#include "proto/codec.h"

json_t *rm_list_equipment(const struct fray_setup *setup, int place);
json_t *rm_list_dropped(const struct fray_setup *setup, json_t *json);
const char *rm_why_idle(const struct fray_setup *setup, struct row row, bool carried);

#endif
