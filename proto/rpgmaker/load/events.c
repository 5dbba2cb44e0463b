/* The command lists of pages and common events. */
#include "core/rpgmaker/data/codes.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/writer.h"

enum { COMMAND_LIMIT = 1000000, CHOICE_LIMIT = 100, NO_TEXT = -1 };

/* Which parameter of a command is text that fray needs. */
static int text_place(const struct rm_command *command)
{
    switch (command->code) {
    case RM_CODE_LABEL:
    case RM_CODE_JUMP:
    case RM_CODE_SELF_SWITCH:
    case RM_CODE_SCRIPT:
    case RM_CODE_MORE_SCRIPT:
    case RM_CODE_MV_PLUGIN:
    case RM_CODE_MZ_PLUGIN:
        return 0;
    case RM_CODE_RENAME:
        return 1;
    case RM_CODE_IF:
        if (command->p[0] == RM_TEST_ACTOR && command->p[2] == RM_TEST_ACTOR_NAME)
            return 3;
        return command->p[0] == RM_TEST_SCRIPT || command->p[0] == RM_TEST_SELF_SWITCH ? 1
                                                                                       : NO_TEXT;
    case RM_CODE_VARIABLES:
        return command->p[3] == RM_OPERAND_SCRIPT ? 4 : NO_TEXT;
    default:
        return NO_TEXT;
    }
}

static void load_choices(struct rm_command *command, const struct node *list, struct arena *arena)
{
    size_t count = 0;

    command->choices =
        rm_allocate_list(list, CHOICE_LIMIT, sizeof *command->choices, arena, &count);
    command->choice_count = (int32_t)count;
    EACH_ITEM(choice, list)
        command->choices[choice.index] = rm_read_string(&choice, arena);
}

static void load_command(struct rm_command *command, const struct node *line, struct arena *arena)
{
    struct node parameters = node_member(line, "parameters");
    struct node indent = node_member(line, "indent");

    read_object(line, NULL);
    read_length(&parameters, SIZE_MAX);
    command->code = rm_read_id(MEMBER(line, "code"));
    command->indent = indent.json ? rm_read_count(&indent, 0, RM_INDENT_LIMIT) : 0;
    for (size_t i = 0; i < RM_COMMAND_PARAMETERS; i++)
        command->p[i] = rm_integer_of(json_array_get(parameters.json, i));
    int place = text_place(command);

    if (place != NO_TEXT)
        command->text = rm_read_string(ITEM(&parameters, (size_t)place), arena);
    if (command->code == RM_CODE_CHOICES)
        load_choices(command, ITEM(&parameters, 0), arena);
}

/* The editor saves each line of a script as a command of its own. */
static void join_script(struct rm_command *first, const struct rm_command *end, struct arena *arena)
{
    struct writer script = { 0 };

    text_add(&script, first->text);
    for (const struct rm_command *line = first + 1; line < end && line->code == RM_CODE_MORE_SCRIPT;
         line++)
        write_format(&script, "\n%s", line->text);
    first->text = text_keep(&script, arena);
}

void rm_load_event(struct rm_event *event, const struct node *list, struct arena *arena)
{
    size_t count = 0;

    event->commands = rm_allocate_list(list, COMMAND_LIMIT, sizeof *event->commands, arena, &count);
    event->count = (int32_t)count;
    EACH_ITEM(line, list)
        load_command(&event->commands[line.index], &line, arena);
    for (size_t i = 0; i < count; i++) {
        if (event->commands[i].code == RM_CODE_SCRIPT)
            join_script(&event->commands[i], event->commands + count, arena);
    }
}
