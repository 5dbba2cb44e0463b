/* Finds Node.js, and starts it contained. */
#ifndef SERVER_SCRIPTS_NODE_H
#define SERVER_SCRIPTS_NODE_H

#include "proto/files.h"
#include "server/scripts/process.h"

struct node_program {
    char path[PATH_MAX]; /* The program itself, and not a version manager's script. */
    int major, minor;
};

/* Tries the variable FRAY_NODE, or else the folder of fray and then the PATH. */
bool node_find(struct node_program *node, struct problem *problem);

/* Runs the text of a script, with none of fray's environment and within `memory_mb`. */
struct process *node_start(const struct node_program *node, const char *script, int memory_mb,
                           struct problem *problem);

#endif
