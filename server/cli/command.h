/* A command of the program, and what its flags came to. */
#ifndef SERVER_CLI_COMMAND_H
#define SERVER_CLI_COMMAND_H

#include "proto/problem.h"

#include <jansson.h>

enum { EXIT_USAGE = 2, EXIT_INTERRUPTED = 130 };

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_HTML, FORMAT_COUNT };

struct call {
    const struct command *command;
    json_t *request; /* For a study. */
    json_t *files;   /* For each field of the request that was read from a file, its path. */
    const char *game, *map, *log_file;
    int threads, budget; /* 0 if not given. */
    enum format format;  /* Of standard output. */
    const char *report_files[FORMAT_COUNT];
    char **operands;
    size_t operand_count;
    struct problem problem;
};

struct flag {
    const char *name;
    const char *value; /* What help calls its value; NULL for none, in brackets if optional. */
    const char *field; /* Of the request. */
    /* Raises a problem with the call if the text will not do. `text` is NULL if there is none. */
    void (*take)(struct call *call, const struct flag *flag, const char *text);
    const char *help; /* With line breaks. */
};

struct command {
    const char *name, *summary;
    const char *usage, *about, *examples;
    const struct flag *const *flags; /* Ending in NULL. */
    bool takes_files;
    /* Returns the exit status, unless it raises a problem. */
    int (*run)(struct call *call);
};

/* The commands that take flags from a table, ending in a NULL name. */
extern const struct command cli_commands[];

int cli_study(struct call *call);
int cli_replay(struct call *call);
int cli_check(struct call *call);
int cli_pack(struct call *call);
int cli_merge(struct call *call);
int serve_command(int argc, char **argv);

#endif
