#ifndef PROTO_RPGMAKER_MIRROR_CHOOSE_H
#define PROTO_RPGMAKER_MIRROR_CHOOSE_H

#include "core/ruleset.h"

#include <jansson.h>

/* For the codec's `choose`. */
json_t *rm_choose_commands(const struct fray_setup *setup, const json_t *report,
                           const struct policy *policy, struct player *player);

#endif
