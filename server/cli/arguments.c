/* From the command line to a request, and from a problem with it back to a flag. */
#include "proto/spelling.h"
#include "server/cli/flags.h"

#include <stdio.h>
#include <string.h>

enum { FLAG_LIMIT = 48, TYPO_EDITS = 3 };

/* A flag cannot be cut short, or adding another could break a script. */
static const struct flag *find_flag(struct arguments *args, const char *argument)
{
    const struct flag *const *flags = args->command->flags;
    const char *names[FLAG_LIMIT];
    char name[64];
    size_t count = 0;
    size_t best = 0;

    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    for (; flags[count]; count++) {
        names[count] = flags[count]->name;
        if (strcmp(names[count], name) == 0)
            return flags[count];
    }
    if (spelling_nearest(name, names, count, &best, 1) &&
        spelling_distance(name, names[best]) <= TYPO_EDITS)
        problem_raise(&args->problem, PROBLEM_MALFORMED, "unknown flag %s; did you mean %s?", name,
                      names[best]);
    else
        problem_raise(&args->problem, PROBLEM_MALFORMED, "unknown flag %s", name);
    return NULL;
}

/* Among files to read, only a name with the format's own ending is one to write: "--csv a.csv". */
static bool is_value_for(const struct arguments *args, const struct flag *flag, const char *next)
{
    if (!flag->value || !next || strncmp(next, "--", 2) == 0)
        return false;
    const char *ending = strrchr(next, '.');

    return *flag->value != '[' || !args->command->takes_files ||
           (ending && strcmp(ending + 1, flag->name + 2) == 0);
}

/* JSON holds only UTF-8, but a path that stays on the command line may be any bytes. */
static bool is_fit_for(const struct flag *flag, const char *text)
{
    json_t *json = json_string(text);
    bool valid = json != NULL;

    json_decref(json);
    return valid || !flag->field || strcmp(flag->value, "FILE") == 0;
}

/* Returns how many arguments it took. */
static int read_flag(struct arguments *args, char **arguments)
{
    const struct flag *flag = find_flag(args, arguments[0]);
    const char *equals = strchr(arguments[0], '=');
    const char *text = equals ? equals + 1 : NULL;

    if (!flag)
        return 1;
    if (!equals && is_value_for(args, flag, arguments[1]))
        text = arguments[1];
    if (text && !flag->value)
        problem_raise(&args->problem, PROBLEM_MALFORMED, "%s takes no value", flag->name);
    else if (!text && flag->value && *flag->value != '[')
        problem_raise(&args->problem, PROBLEM_MALFORMED, "%s needs a value: %s", flag->name,
                      flag->value);
    else if (text && !is_fit_for(flag, text))
        problem_raise(&args->problem, PROBLEM_MALFORMED, "%s: the text is not UTF-8", flag->name);
    else
        flag->take(args, flag, text);
    return text && !equals ? 2 : 1;
}

bool read_flags(struct arguments *args, int argc, char **argv)
{
    args->operands = argv;
    for (int i = 0; i < argc && !args->problem.kind;) {
        if (argv[i][0] == '-')
            i += read_flag(args, argv + i);
        else if (args->command->takes_files)
            args->operands[args->operand_count++] = argv[i++];
        else
            problem_raise(&args->problem, PROBLEM_MALFORMED,
                          "\"%.100s\" belongs to no flag; a game goes after --game, and a name "
                          "with spaces needs quotes",
                          argv[i]);
    }
    return !args->problem.kind;
}

/* What follows the first key of a pointer, if that key is `field`. */
static const char *within(const char *pointer, const char *field)
{
    size_t length = field ? strlen(field) : 0;

    if (!length || *pointer != '/' || strncmp(pointer + 1, field, length) != 0)
        return NULL;
    pointer += 1 + length;
    return !*pointer || *pointer == '/' ? pointer : NULL;
}

/* Keeps of a pointer into a flag's field only what tells the user more than the flag does. */
static const char *worth_saying(const struct flag *flag, const char *rest)
{
    const char *edit = strstr(rest, "/set/");

    if (flag->take == take_policy || flag->take == take_setup || flag->take == take_option)
        return rest;
    if (flag->take == take_edit)
        return *rest ? rest + 1 : "";
    return edit ? edit + strlen("/set/") : "";
}

static void blame_flag(const struct arguments *args, struct problem *shown)
{
    for (const struct flag *const *flag = args->command->flags; *flag; flag++) {
        const char *rest = within(args->problem.pointer, (*flag)->field);
        const char *source = (*flag)->name;

        if (!rest)
            continue;
        if (json_object_get(args->files, (*flag)->field))
            source = json_string_value(json_object_get(args->files, (*flag)->field));
        else if ((*flag)->take == take_setup)
            source = "the set-up";
        *shown = (struct problem){ 0 };
        problem_raise_at(shown, args->problem.kind, source, worth_saying(*flag, rest),
                         args->problem.detail);
        return;
    }
}

void print_problem(const struct arguments *args)
{
    struct problem shown = args->problem;

    if (!*shown.file)
        blame_flag(args, &shown);
    fprintf(stderr, "fray %s: %s\n", args->command->name,
            problem_text(&shown, (char[PROBLEM_TEXT_SIZE]){ "" }));
}
