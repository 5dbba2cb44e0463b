/* Finds the command, and prints help. */
#include "core/fray.h"
#include "proto/attempt.h"
#include "proto/spelling.h"
#include "proto/writer.h"
#include "server/base/errors.h"
#include "server/cli/flags.h"
#include "server/platform/containment.h"
#include "server/platform/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COMMAND_LIMIT = 32, HELP_COLUMN = 24 };

static void print_overview(FILE *stream)
{
    fprintf(stream, "usage: fray COMMAND [FLAG...]\n\n"
                    "Plays a game's battles without the game, one by one or by the million.\n\n");
    for (const struct command *command = cli_commands; command->name; command++)
        fprintf(stream, "  %-10s%s\n", command->name, command->summary);
    fprintf(stream, "\nStart with: fray open MyGame\n        or: fray sim --game MyGame --troop "
                    "Ogre --level 12\n"
                    "fray COMMAND --help lists a command's flags; fray --version prints the "
                    "version.\n");
}

/* Prints lines, all but the first indented. */
static void print_lines(const char *text, int indent)
{
    for (; *text; text++) {
        putchar(*text);
        if (*text == '\n')
            printf("%*s", indent, "");
    }
    putchar('\n');
}

static void print_help(const struct command *command)
{
    printf("usage: fray %s %s [FLAG...]\n\n%s\n\n", command->name, command->usage, command->about);
    for (const struct flag *const *flag = command->flags; *flag; flag++) {
        int width = printf("  %s %s", (*flag)->name, (*flag)->value ? (*flag)->value : "");

        printf("%*s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "");
        print_lines((*flag)->help, HELP_COLUMN);
    }
    if (command->print_more)
        command->print_more();
    printf("\nExamples:\n  ");
    print_lines(command->examples, 2);
}

static bool asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static void quote_word(struct writer *line, const char *word)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/%";
    const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";

    write_format(line, " %s", quote);
    for (; *word; word++)
        write_raw(line, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    write_format(line, "%s", quote);
}

/* A new string, quoted for a POSIX shell. */
static json_t *quote_line(const struct command *command, int argc, char **argv)
{
    struct writer line = { 0 };

    write_format(&line, "fray %s", command->name);
    for (int i = 0; i < argc; i++)
        quote_word(&line, argv[i]);
    json_t *text = json_string(writer_text(&line));

    free(line.bytes);
    return text;
}

static int run(const struct command *command, int argc, char **argv)
{
    for (int i = 0; i < argc; i++) {
        if (asks_for_help(argv[i])) {
            print_help(command);
            return EXIT_SUCCESS;
        }
    }
    struct arguments args = { .command = command,
                              .line = quote_line(command, argc, argv),
                              .request = json_object(),
                              .files = json_object(),
                              .options = json_object() };
    bool understood = read_flags(&args, argc, argv);
    int status = understood ? command->run(&args) : EXIT_FAILURE;

    if (args.problem.kind) {
        print_problem(&args);
        status = status ? status : EXIT_FAILURE;
    }
    /* Help is no use where the fault lies inside a file that a flag names. */
    if (!understood && (!*args.problem.file || *args.problem.file == '-')) {
        fprintf(stderr, "See fray %s --help.\n", command->name);
        status = EXIT_USAGE;
    }
    json_decref(args.line);
    json_decref(args.request);
    json_decref(args.files);
    json_decref(args.options);
    return status;
}

static int refuse(const char *name)
{
    const char *names[COMMAND_LIMIT] = { NULL };
    struct problem problem = { 0 };
    size_t count = 0;
    size_t best = 0;

    for (const struct command *command = cli_commands; command->name; command++)
        names[count++] = command->name;
    spelling_nearest(name, names, count, &best, 1);
    problem_raise(&problem, PROBLEM_MALFORMED, "unknown command \"%.60s\"; the nearest is %s", name,
                  names[best]);
    fprintf(stderr, "fray: %s\nSee fray --help.\n", problem.detail);
    return EXIT_USAGE;
}

static int dispatch(int argc, char **argv)
{
    for (const struct command *command = cli_commands; command->name; command++) {
        if (strcmp(argv[0], command->name) == 0)
            return run(command, argc - 1, argv + 1);
    }
    return refuse(argv[0]);
}

/* The desktop passes a whole path, and no command or flag has a separator. */
static bool is_dropped(const char *argument)
{
    return strpbrk(argument, PLATFORM_SEPARATORS) != NULL;
}

static int open_from_desktop(int argc, char **argv)
{
    argv[0] = "open";
    int status = dispatch(argc, argv);

    if (status != EXIT_SUCCESS) {
        fputs("Press Enter to close this window.\n", stderr);
        getchar();
    }
    return status;
}

int main(int argc, char **argv)
{
    platform_become_contained(argc, argv);
    heap_quit_on_failure(error_exit_for_memory);
    argv = platform_start(&argc, argv);
    if (platform_has_own_window() && (argc < 2 || is_dropped(argv[1])))
        return open_from_desktop(argc, argv);
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2)
        return dispatch(2, (char *[]){ argv[2], "--help", NULL });
    if (strcmp(argv[1], "help") == 0 || asks_for_help(argv[1]))
        print_overview(stdout);
    else if (strcmp(argv[1], "--version") == 0)
        printf("fray %s\n", fray_version());
    else
        return dispatch(argc - 1, argv + 1);
    return EXIT_SUCCESS;
}
