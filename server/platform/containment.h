/*
 * Starts a program so that it can open no file but its own, no socket and no process. libuv runs
 * nothing of ours between fork and exec, so fray starts itself, shuts itself in, and then becomes
 * the program.
 */
#ifndef SERVER_PLATFORM_CONTAINMENT_H
#define SERVER_PLATFORM_CONTAINMENT_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Writes up to three arguments to put before a command, and returns how many. `memory_mb` is the
 * most that the program may allocate, in digits.
 */
size_t platform_contain_command(const char **arguments, const char *memory_mb);

/* Every main() that may start such a command calls this first. In the command it never returns. */
void platform_become_contained(int argc, char **argv);

/* False where the system cannot keep the program from reading files. */
bool platform_can_hide_files(void);

#endif
