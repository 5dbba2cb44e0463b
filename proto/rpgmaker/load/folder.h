/* Finding a game's files. Names match in any case, as they do on the systems that make games. */
#ifndef PROTO_RPGMAKER_LOAD_FOLDER_H
#define PROTO_RPGMAKER_LOAD_FOLDER_H

#include "proto/files.h"

/* Writes the path of `relative`, which may name subfolders, and says whether it exists. */
bool rm_find_path(char path[PATH_MAX], const char *folder, const char *relative);

/* Writes the path of the folder with the tables, given one that a user would point at. */
bool rm_find_data(char data[PATH_MAX], const char *folder, struct problem *problem);

/* A new reference to the content of a file in that folder. */
json_t *rm_read_data_file(const char *data, const char *name, struct problem *problem);

#endif
