/* What flags do with their text. Each of these is a `take` of struct flag. */
#ifndef SERVER_CLI_FLAGS_H
#define SERVER_CLI_FLAGS_H

#include "server/cli/command.h"

typedef void flag_taker(struct call *call, const struct flag *flag, const char *text);

/* These set the flag's field of the request. */
flag_taker take_text, take_number, take_share, take_yes, take_no, take_policy, take_rules;
flag_taker take_setup, take_shard;
/* These add to it. */
flag_taker take_item, take_items, take_edit, take_axis, take_variant, take_also;
/* These are for the command line alone. */
flag_taker take_game, take_map, take_log, take_threads, take_budget, take_format;

/* Reads the arguments that follow the command's name. It keeps pointers into them. */
bool read_flags(struct call *call, int argc, char **argv);

/* Prints the call's problem, naming a flag or a file in place of a field of the request. */
void print_problem(const struct call *call);

#endif
