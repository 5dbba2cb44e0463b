/* Folders of a test's own, on any system. */
#ifndef TESTS_SUPPORT_FOLDERS_H
#define TESTS_SUPPORT_FOLDERS_H

#include <limits.h>

/* A new, empty one, whose path has forward slashes. */
void folder_make_temporary(char folder[PATH_MAX]);
/* Also makes the folders that lead to the file. */
void folder_write(const char *folder, const char *path, const char *text);
void folder_copy(const char *from, const char *to);
void folder_remove(const char *folder);

#endif
