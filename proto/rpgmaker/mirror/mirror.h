/*
 * A mirror is a native battle that looks like one which the game's own scripts play, so that a
 * policy can plan on it. Plugins can put anything into a report, so nothing in it is refused: a
 * value that the native rules cannot hold becomes the nearest one that they can.
 */
#ifndef PROTO_RPGMAKER_MIRROR_MIRROR_H
#define PROTO_RPGMAKER_MIRROR_MIRROR_H

#include "core/rpgmaker/battle/battle.h"

#include <jansson.h>

/* It must not be moved while it is open. */
struct rm_mirror {
    struct rm_game game; /* A shallow copy, with the house rules that the report shows. */
    struct rm_battle *battle;
};

/*
 * The battlers keep their places. Nobody has an action yet and no request is open. The troop's
 * pages never run, since a report does not say which of them are spent.
 */
void rm_mirror_open(struct rm_mirror *mirror, const struct rm_battle *model, const json_t *report);
void rm_mirror_close(struct rm_mirror *mirror);

/* A JSON number as an id or an index; -1 for anything else. */
static inline int32_t rm_reported_id(const json_t *json)
{
    return json_is_number(json) ? rm_to_id(json_number_value(json)) : -1;
}

#endif
