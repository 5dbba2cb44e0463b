#ifndef PROTO_RPGMAKER_TAGS_H
#define PROTO_RPGMAKER_TAGS_H

#include "proto/reader.h"

/* For the codec's `set_tag`. */
json_t *rm_set_tag(const char *old_note, const char *name, const struct node *edit);

#endif
