/* What the lines of an event mean for the story. */
#include "proto/rpgmaker/story/world.h"

#include <stdlib.h>
#include <string.h>

static unsigned code_does(int32_t code)
{
    switch (code) {
    case RM_CODE_BATTLE:
        return RM_FIGHTS;
    case RM_CODE_TRANSFER:
        return RM_MOVES;
    case RM_CODE_SWITCHES:
        return RM_SETS;
    case RM_CODE_MEMBER:
        return RM_RECRUITS;
    case RM_CODE_VARIABLES:
    case RM_CODE_SELF_SWITCH:
    case RM_CODE_ENCOUNTERS:
        return RM_MARKS;
    case RM_CODE_GAME_OVER:
    case RM_CODE_TITLE:
        return RM_ENDS_GAME;
    case RM_CODE_ABORT:
        return RM_ABORTS;
    case RM_CODE_EXIT:
    case RM_CODE_JUMP:
        return RM_BREAKS_OFF;
    default:
        return code == RM_CODE_SHOP || code == RM_CODE_CLASS ||
                       (code >= RM_CODE_GOLD && code <= RM_CODE_ARMORS) ||
                       (code >= RM_CODE_RECOVER && code <= RM_CODE_EQUIP)
                   ? RM_PROVIDES
                   : 0;
    }
}

static bool begins_later_arm(int32_t code)
{
    return code == RM_CODE_ELSE || code == RM_CODE_WHEN || code == RM_CODE_WHEN_CANCELLED ||
           (code >= RM_CODE_IF_WON && code <= RM_CODE_IF_LOST);
}

bool rm_bears_on_story(int32_t code)
{
    static const int32_t others[] = {
        RM_CODE_CHOICES, RM_CODE_INPUT_NUMBER, RM_CODE_SELECT_ITEM, RM_CODE_SKIP,
        RM_CODE_IF,      RM_CODE_LOOP,         RM_CODE_BREAK,       RM_CODE_REPEAT,
        RM_CODE_CALL,    RM_CODE_LABEL,        RM_CODE_LOCATION,    RM_CODE_MORE_SHOP,
        RM_CODE_SCRIPT,  RM_CODE_MORE_SCRIPT,
    };

    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (code == others[i])
            return true;
    }
    return code_does(code) || begins_later_arm(code);
}

unsigned rm_line_does(const struct rm_world *world, const struct rm_command *command)
{
    const struct rm_scene *called = rm_called_scene(world, command);

    if (called)
        return called->does & ~(unsigned)RM_BREAKS_OFF;
    if (command->code == RM_CODE_VARIABLES && !command->p[2] &&
        command->p[3] == RM_OPERAND_CONSTANT)
        return RM_SETS;
    return rm_fight_of(command).kind ? RM_FIGHTS : code_does(command->code);
}

unsigned rm_lines_do(const struct rm_world *world, const struct rm_event *event, int32_t from,
                     int32_t to)
{
    unsigned does = 0;

    for (int32_t line = from; line < to; line++)
        does |= rm_line_does(world, &event->commands[line]);
    return does;
}

int32_t rm_arm_end(const struct rm_event *event, int32_t line)
{
    return event->commands[line].block_end;
}

int32_t rm_next_arm(const struct rm_event *event, int32_t line)
{
    int32_t next = rm_arm_end(event, line);

    return next < event->count && event->commands[next].indent == event->commands[line].indent &&
                   begins_later_arm(event->commands[next].code)
               ? next
               : -1;
}

int32_t rm_find_arm(const struct rm_event *event, int32_t line, int32_t code)
{
    do
        line = rm_next_arm(event, line);
    while (line >= 0 && event->commands[line].code != code);
    return line;
}

unsigned rm_arm_does(const struct rm_world *world, const struct rm_event *event, int32_t arm)
{
    return arm < 0 ? 0 : rm_lines_do(world, event, arm + 1, rm_arm_end(event, arm));
}

/* Reads ", true" or the like, and moves past it. */
static bool next_is_true(char **at)
{
    *at += strspn(*at, " ,");
    bool is_true = !strncmp(*at, "true", strlen("true"));

    *at += strcspn(*at, ",)");
    return is_true;
}

struct rm_fight rm_fight_of(const struct rm_command *command)
{
    const int32_t *p = command->p;
    const char *call =
        command->code == RM_CODE_SCRIPT ? strstr(command->text, RM_SETUP_CALL) : NULL;
    struct rm_fight fight = { RM_NO_FIGHT, 0, false, false };
    char *rest = NULL;

    if (command->code == RM_CODE_BATTLE) {
        fight = (struct rm_fight){ RM_MAPS_TROOP, p[1], p[2], p[3] };
        if (p[0] == 0 || p[0] == 1)
            fight.kind = p[0] ? RM_TROOP_IN_VARIABLE : RM_NAMED_TROOP;
    }
    long id = call ? strtol(call + strlen(RM_SETUP_CALL), &rest, 10) : 0;

    if (id > 0 && id <= RM_ID_LIMIT) {
        fight = (struct rm_fight){ RM_NAMED_TROOP, (int32_t)id, next_is_true(&rest), false };
        fight.can_lose = next_is_true(&rest);
    }
    return fight;
}

/* Can Lose is also how designers send the beaten back to an inn, or to their own Game Over. */
enum rm_loss rm_judge_loss(const struct rm_world *world, const struct rm_event *event, int32_t line)
{
    const unsigned progress = RM_SETS | RM_RECRUITS | RM_MARKS;
    unsigned won = rm_arm_does(world, event, rm_find_arm(event, line, RM_CODE_IF_WON));
    unsigned lost = rm_arm_does(world, event, rm_find_arm(event, line, RM_CODE_IF_LOST));

    if (!rm_fight_of(&event->commands[line]).can_lose ||
        (lost & RM_ENDS_GAME && !(lost & progress)))
        return RM_GAME_OVER;
    return !(lost & progress) && (won & progress || lost & RM_BREAKS_OFF) ? RM_TRY_AGAIN
                                                                          : RM_STORY_GOES_ON;
}

struct rm_ware rm_ware_of(const struct rm_command *command)
{
    static const int32_t tables[] = { TABLE_ITEMS, RM_WEAPONS, RM_ARMORS };
    const int32_t *p = command->p;

    return (struct rm_ware){ { (size_t)p[0] < COUNT_OF(tables) ? tables[p[0]] : TABLE_NONE, p[1] },
                             p[2] ? (p[3] > 0 ? p[3] : 0) : -1 };
}
