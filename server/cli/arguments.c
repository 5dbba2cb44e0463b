/* From arguments to a call, and from a problem with the call back to its arguments. */
#include "proto/spelling.h"
#include "server/cli/flags.h"

#include <stdio.h>
#include <string.h>

enum { FLAG_LIMIT = 48, TYPO_EDITS = 3 };

/* A flag cannot be cut short, or adding another could break a script. */
static const struct flag *find_flag(struct call *call, const char *argument)
{
    const struct flag *const *flags = call->command->flags;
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
        problem_raise(&call->problem, PROBLEM_MALFORMED, "unknown flag %s; did you mean %s?", name,
                      names[best]);
    else
        problem_raise(&call->problem, PROBLEM_MALFORMED, "unknown flag %s", name);
    return NULL;
}

/* Among files to read, only a name with the format's own ending is one to write: "--csv a.csv". */
static bool is_value_for(const struct call *call, const struct flag *flag, const char *next)
{
    if (!flag->value || !next || strncmp(next, "--", 2) == 0)
        return false;
    const char *ending = strrchr(next, '.');

    return *flag->value != '[' || !call->command->takes_files ||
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
static int read_flag(struct call *call, char **arguments)
{
    const struct flag *flag = find_flag(call, arguments[0]);
    const char *equals = strchr(arguments[0], '=');
    const char *text = equals ? equals + 1 : NULL;

    if (!flag)
        return 1;
    if (!equals && is_value_for(call, flag, arguments[1]))
        text = arguments[1];
    if (text && !flag->value)
        problem_raise(&call->problem, PROBLEM_MALFORMED, "%s takes no value", flag->name);
    else if (!text && flag->value && *flag->value != '[')
        problem_raise(&call->problem, PROBLEM_MALFORMED, "%s needs a value: %s", flag->name,
                      flag->value);
    else if (text && !is_fit_for(flag, text))
        problem_raise(&call->problem, PROBLEM_MALFORMED, "%s: the text is not UTF-8", flag->name);
    else
        flag->take(call, flag, text);
    return text && !equals ? 2 : 1;
}

bool read_flags(struct call *call, int argc, char **argv)
{
    call->operands = argv;
    for (int i = 0; i < argc && !call->problem.kind;) {
        if (argv[i][0] == '-')
            i += read_flag(call, argv + i);
        else if (call->command->takes_files)
            call->operands[call->operand_count++] = argv[i++];
        else
            problem_raise(&call->problem, PROBLEM_MALFORMED,
                          "\"%.100s\" belongs to no flag; a game goes after --game, and a name "
                          "with spaces needs quotes",
                          argv[i]);
    }
    return !call->problem.kind;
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

    if (flag->take == take_policy || flag->take == take_setup)
        return rest;
    if (flag->take == take_edit)
        return *rest ? rest + 1 : "";
    return edit ? edit + strlen("/set/") : "";
}

static void blame_flag(const struct call *call, struct problem *shown)
{
    for (const struct flag *const *flag = call->command->flags; *flag; flag++) {
        const char *rest = within(call->problem.pointer, (*flag)->field);
        const char *source = (*flag)->name;

        if (!rest)
            continue;
        if (json_object_get(call->files, (*flag)->field))
            source = json_string_value(json_object_get(call->files, (*flag)->field));
        else if ((*flag)->take == take_setup)
            source = "the set-up";
        *shown = (struct problem){ 0 };
        problem_raise_at(shown, call->problem.kind, source, worth_saying(*flag, rest),
                         call->problem.detail);
        return;
    }
}

void print_problem(const struct call *call)
{
    struct problem shown = call->problem;

    if (!*shown.file)
        blame_flag(call, &shown);
    fprintf(stderr, "fray %s: %s\n", call->command->name,
            problem_text(&shown, (char[PROBLEM_TEXT_SIZE]){ "" }));
}
