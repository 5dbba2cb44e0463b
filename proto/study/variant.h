/*
 * A variant is a game with changes for one battle: the values in a set-up's "set", and a troop that
 * it gives as a list of enemies. Its *edits* are an object with those two members.
 */
#ifndef PROTO_STUDY_VARIANT_H
#define PROTO_STUDY_VARIANT_H

#include "proto/codec.h"

/* Whether the set-up has edits. */
bool variant_is_asked(const struct fray_game *game, const struct node *setup);
/* A new reference to them. */
json_t *variant_edits(const struct fray_game *game, const struct node *setup);
/* Whether they hold more than numbers and truth values, and so possibly script. */
bool variant_has_text(const json_t *edits);

/* A new reference to `source`, from which `game` was loaded, with the edits made. */
json_t *variant_source(const struct fray_game *game, json_t *source, const struct node *edits);
/* A new reference to the set-up as the game that was loaded from that source takes it. */
json_t *variant_setup(const struct fray_game *variant, const struct node *setup);

#endif
