/* Whether the native rules are known to be a game's own. See the codec's table for both. */
#ifndef PROTO_RPGMAKER_CHECK_VERDICT_H
#define PROTO_RPGMAKER_CHECK_VERDICT_H

#include "proto/codec.h"

const char *rm_why_scripts(const struct fray_game *base, const struct fray_setup *setup,
                           char text[REASON_SIZE]);
const struct notice *rm_skipped_script(const struct fray_battle *battle);

#endif
