/* A command of the program, and what its flags came to. */
#ifndef SERVER_CLI_COMMAND_H
#define SERVER_CLI_COMMAND_H

#include "core/fray.h"
#include "proto/problem.h"

#include <jansson.h>

enum { EXIT_USAGE = 2, EXIT_THRESHOLD = 3, EXIT_INTERRUPTED = 130 };

#define DEFAULT_LISTEN "127.0.0.1:8080"

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_HTML, FORMAT_COUNT };

struct story;

struct arguments {
    const struct command *command;
    json_t *line;    /* As it was typed, for a saved page to show; NULL if it is not UTF-8. */
    json_t *request; /* For a study. */
    json_t *files;   /* For each field of the request that was read from a file, its path. */
    json_t
        *options; /* For each flag that is not for the request, by name: its count, or its texts. */
    enum format format; /* Of standard output. */
    const char *report_files[FORMAT_COUNT];
    char **operands;
    size_t operand_count;
    struct problem problem;
};

struct flag {
    const char *name;
    const char *value; /* What help calls its value; NULL for none, in brackets if optional. */
    const char *field; /* Of the request. */
    /* Raises a problem if the text will not do. `text` is NULL if there is none. */
    void (*take)(struct arguments *args, const struct flag *flag, const char *text);
    const char *help; /* With line breaks. */
    int limit;        /* Of a count. */
};

struct command {
    const char *name, *summary;
    const char *usage, *about, *examples;
    const struct flag *const *flags; /* Ending in NULL. */
    void (*print_more)(void);        /* Optional: the end of the help on flags. */
    bool takes_files;
    bool of_one_fight; /* If no fight is named, it is the one in the game's setup.json. */
    /* Returns the exit status, which a problem makes at least EXIT_FAILURE. */
    int (*run)(struct arguments *args);
};

/* Ending in a NULL name. */
extern const struct command cli_commands[];

/* route.c: both return the path of the file that they wrote, as text, or NULL. */

/* Reads the route of a curve, or writes its draft. */
json_t *cli_prepare_route(struct arguments *args, struct story *story);
/*
 * Writes a drafted route as one to keep, into the copy `out` or else into the game. A draft takes
 * the weakest enemies first, so a changed game would get another one, and with it other parties
 * than an answer is for.
 */
json_t *cli_keep_route(struct story *story, const char *out, struct problem *problem);

int cli_study(struct arguments *args);
int cli_replay(struct arguments *args);
int cli_check(struct arguments *args);
int cli_pack(struct arguments *args);
int cli_merge(struct arguments *args);
int cli_serve(struct arguments *args);
int cli_open(struct arguments *args);
void print_limits(void);

/* log.c: the result of a replay, given the game and the source that it was loaded from. */
json_t *tell_log(const struct fray_game *game, json_t *source, const char *folder, json_t *log,
                 struct problem *problem);

#endif
