/* Where a user's own files go. */
#ifndef SERVER_BASE_FOLDERS_H
#define SERVER_BASE_FOLDERS_H

#include "proto/files.h"
#include "server/platform/platform.h"

/* The path of a file of fray's. It tries to make the folders on the way. False without a home. */
bool user_file(char path[PATH_MAX], enum user_folder kind, const char *name);

#endif
