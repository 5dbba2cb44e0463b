/* All that the server needs beyond C11 and libuv. Each system has one file that provides it. */
#ifndef SERVER_PLATFORM_PLATFORM_H
#define SERVER_PLATFORM_PLATFORM_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* What may stand between the parts of a path, and the signals that ask a server to stop. */
#ifdef _WIN32
#define PLATFORM_SEPARATORS "\\/"
#define PLATFORM_STOP_SIGNALS SIGINT, SIGBREAK, SIGHUP /* libuv's name for a closed window. */
#else
#define PLATFORM_SEPARATORS "/"
#define PLATFORM_STOP_SIGNALS SIGTERM, SIGINT
#endif

enum priority {
    PRIORITY_USUAL,
    PRIORITY_LOW, /* It yields to the loop, yet gets a fair share of a busy machine. */
};

/* Prepares the standard streams, at the start of main(). Returns the arguments in UTF-8. */
char **platform_start(int *argc, char **argv);

/* Whether fray was started from the desktop, in a window that closes as soon as fray ends. */
bool platform_has_own_window(void);

/* For the calling thread and those that it starts, where the system can do that. */
void platform_set_priority(enum priority priority);

/* Lets the process open as many files as it may. Returns how many, or 0 if that is unknown. */
uint64_t platform_raise_file_limit(void);

/* Makes a closed socket, or a file that cannot grow, an error to handle and not a reason to die. */
void platform_survive_failed_writes(void);

/* Calls `handler` at each Ctrl-C. It may only touch atomics. */
void platform_on_interrupt(void (*handler)(int number));

/* The absolute path behind any links, as the system writes it. Returns 0 or an error of libuv. */
int platform_real_path(char real[PATH_MAX], const char *path);

/* Creates a file for its owner only, unless it exists. Returns 0 or an errno. */
int platform_create_private_file(const char *path);

/* What fray keeps between runs, and what it can do without. */
enum user_folder { USER_STATE, USER_CACHE };

/* fray's own folder of that kind, which need not exist. False if the user has no home. */
bool platform_user_folder(char folder[PATH_MAX], enum user_folder kind);

/* The top folder of each drive, counted from 0. False after the last. */
bool platform_drive(int index, char folder[PATH_MAX]);

/* Shows a web address in the user's browser, without waiting. False if none could be started. */
bool platform_open_browser(const char *url);

/* Whether a line written to standard error now would not block. */
bool platform_can_log(void);

struct tm platform_utc(time_t moment);

/* The last `byte` among `size` bytes, or NULL. */
const char *platform_find_last(const char *bytes, char byte, size_t size);

#endif
