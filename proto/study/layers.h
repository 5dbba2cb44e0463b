/* A request with a change on top of it, and the set-up that the two make together. */
#ifndef PROTO_STUDY_LAYERS_H
#define PROTO_STUDY_LAYERS_H

#include "proto/study/scenario.h"

enum { REQUEST, CHANGE, LAYERS };

/* It points into itself, so it stays where it was opened. */
struct layers {
    struct node whole[LAYERS], set[LAYERS];
};

void layers_open(struct layers *layers, const struct node *request, const struct node *change);

/* Whether a path of a "set" leads into the game's data. */
bool is_in_game(const char *path);

/* The field from the topmost layer that has it. */
struct node layers_setting(const struct layers *layers, const char *key);

/* A new reference to the set-up with all that the layers do to it. */
json_t *layers_compose_setup(const struct fray_game *game, struct scenario_base *base,
                             const struct layers *layers);
/* Reads that set-up. NULL with a problem. */
struct fray_setup *layers_read_setup(const struct fray_game *game, const struct layers *layers,
                                     json_t *json, bool carried);

#endif
