/* The designer's own folders, as `fray open` shows and reads them. Every function here blocks. */
#ifndef SERVER_WEB_FOLDERS_H
#define SERVER_WEB_FOLDERS_H

#include "proto/files.h"
#include "proto/writer.h"

/* The absolute path of a folder, or of the one that holds a file such as Game.rpgproject. */
bool folder_locate(char folder[PATH_MAX], const char *path, struct problem *problem);

/* The last part of a path. */
const char *folder_name(const char *folder);

/* Writes an object with its parent, the folders in it and places to start from. "" is the home. */
bool folder_describe(struct writer *out, const char *path, struct problem *problem);

/* Writes a list of the example games that came with the program. */
void folder_list_examples(struct writer *out);

/* It changes whenever one of the game's data files or scripts is written, added or removed. */
uint64_t folder_revision(const char *folder);

/* Appends the PNG file img/KIND/NAME.png. False if there is none inside the game's folder. */
bool folder_read_picture(struct writer *out, const char *folder, const char *kind,
                         const char *name);

#endif
