/* The edits between two versions of a game that bear on its battles. */
#ifndef PROTO_STUDY_CHANGES_H
#define PROTO_STUDY_CHANGES_H

#include "proto/codec.h"

struct version {
    const struct fray_game *game;
    json_t *source;
};

struct changes {
    json_t *list;     /* [{"table", "id", "name", "field", "before", "after", "text"}] */
    struct row *rows; /* For each; TABLE_NONE where it is about the whole game. */
};

/* `has_scripts` says that plugins play a part, and may read a row's tags. */
void changes_find(struct changes *changes, struct version old, struct version new,
                  bool has_scripts);
void changes_close(struct changes *changes);

/* Whether the old source comes with scripts, and they are not the new one's. */
bool scripts_differ(json_t *old, json_t *new);

#endif
