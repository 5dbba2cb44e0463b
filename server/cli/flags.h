/* What flags do with their text. Each of these is a `take` of struct flag. */
#ifndef SERVER_CLI_FLAGS_H
#define SERVER_CLI_FLAGS_H

#include "server/cli/command.h"

typedef void flag_taker(struct arguments *args, const struct flag *flag, const char *text);

/* These set the flag's field of the request. */
flag_taker take_text, take_number, take_share, take_switch, take_policy, take_rules;
flag_taker take_setup, take_save, take_shard;
/* These add to it. */
flag_taker take_item, take_items, take_edit, take_axis, take_variant, take_also;
/* These are for the command line alone. */
flag_taker take_option, take_count, take_format;

/* The last text that take_option() was given for a flag, or NULL. */
const char *option_text(const struct arguments *args, const char *name);
int option_count(const struct arguments *args, const char *name); /* 0 if it was not given. */

/* Reads the arguments that follow the command's name. It keeps pointers into them. */
bool read_flags(struct arguments *args, int argc, char **argv);

/* Prints the problem, naming a flag or a file in place of a field of the request. */
void print_problem(const struct arguments *args);

#endif
