/* Where a command's work shows: the progress bar, Ctrl-C, standard output and report files. */
#ifndef SERVER_CLI_CONSOLE_H
#define SERVER_CLI_CONSOLE_H

#include "server/cli/command.h"
#include "server/runner/runner.h"

struct run_options console_run_options(const struct arguments *args);

/* As study_run(), with a progress bar on a terminal. The first Ctrl-C cancels the study. */
json_t *console_run(struct arguments *args, struct study *study);

/* On a terminal, shows a line in place of the last. "" only takes that one away. */
void console_note(const char *text);

/* Raises a problem if a report could not be saved, before any time is spent on it. */
bool console_can_save(struct arguments *args);

/* Prints a result, which may be NULL, saves its reports and releases it. Returns the status. */
int console_show(struct arguments *args, json_t *result);

#endif
