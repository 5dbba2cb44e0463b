/* Where a user's own files go. */
#ifndef SERVER_BASE_FOLDERS_H
#define SERVER_BASE_FOLDERS_H

#include "proto/files.h"

/*
 * The path of fray's file `name` in the folder that an XDG `variable` names, or else in the folder
 * `usual` of the user's home. It tries to make the folders on the way. False if there is no home.
 */
bool user_file(char path[PATH_MAX], const char *variable, const char *usual, const char *name);

#endif
