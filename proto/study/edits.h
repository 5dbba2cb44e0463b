/*
 * What-ifs: values put into a game's data or a set-up by a path with dots, such as
 * "enemies.Ogre.hp", "skills.9.damage.formula", "skills.9.note.Cooldown", "system.optExtraExp" or
 * "party.Maren.level", or the name of a whole file. Wherever a function takes an `edit`, its key is
 * the path that problems are blamed on.
 */
#ifndef PROTO_STUDY_EDITS_H
#define PROTO_STUDY_EDITS_H

#include "proto/reader.h"

enum { EDIT_PATH_SIZE = 256 };

/* A member of an object or an item of a list. It may not be there yet. */
struct place {
    json_t *parent;
    char key[EDIT_PATH_SIZE];
    const char *tag; /* The end of the path, where that names a tag inside the text there. */
};

json_t *place_get(const struct place *place);
/* Takes over `value`; NULL removes a member. */
void place_put(const struct place *place, json_t *value);

/* Finds the place in the "files" of the game's source without changing them. */
bool place_in_game(const struct fray_game *game, json_t *files, const struct node *edit,
                   struct place *place);
/* Finds a place in a set-up, adding the objects on the way that it lacks. */
bool place_in_setup(const struct fray_game *game, json_t *setup, const char *path,
                    const struct node *edit, struct place *place);

/* The row that a path to the game's data leads into; TABLE_NONE if it leads into no row. */
struct row row_of_path(const struct fray_game *game, const char *path);

/* As read_row_text(), but a wrong name only gives -1. */
int32_t row_named(const struct table *table, const char *text);

/* A new reference to the edit's value, of the type that the place holds now; NULL if it is not. */
json_t *edit_value(const struct fray_game *game, const struct node *edit,
                   const struct place *place);

#endif
