/* Whole folders. These return 0, or an error of libuv's. */
#ifndef SERVER_CLI_TREE_H
#define SERVER_CLI_TREE_H

#include <stdbool.h>

/* Leaves out what is hidden, the top's entries that `left_out` names, and the copy itself. */
int tree_copy(const char *from, const char *to, const char *const *left_out);
/* Follows no link. */
int tree_remove(const char *path);

bool is_folder(const char *path);
/* Whether nothing is there, or only an empty folder. */
bool is_vacant(const char *path);

#endif
