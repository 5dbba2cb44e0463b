/* Event commands that fray cannot follow: most need a player, a clock, a map or a plugin. */
#include "core/rpgmaker/data/codes.h"
#include "proto/rpgmaker/check/check.h"

#include <stdio.h>

enum gap {
    GAP_NONE,
    GAP_TIMER,
    GAP_INPUT,
    GAP_BUTTON,
    GAP_PLUGIN,
    GAP_HISTORY,
    GAP_LOCATION,
    GAP_SELF_SWITCH,
    GAP_CHARACTER,
    GAP_MOVEMENT,
    GAP_SCENE,
    GAP_PARAMETER,
    GAP_COUNT,
};

static const struct {
    const char *code, *message;
    enum notice_level level;
    bool on_map_only;
} gaps[GAP_COUNT] = {
    [GAP_TIMER] = { "timer", "the timer never runs in fray", NOTICE_UNMODELLED, false },
    [GAP_INPUT] = { "player_input", "fray skips the input of a number or an item",
                    NOTICE_UNMODELLED, false },
    [GAP_BUTTON] = { "player_input", "no button is ever pressed in fray", NOTICE_UNMODELLED,
                     false },
    [GAP_PLUGIN] = { "plugin_command", "fray skips the plugin command", NOTICE_UNMODELLED, false },
    [GAP_HISTORY] = { "play_history",
                      "fray has no play time or saves, and counts steps and battles only from the "
                      "set-up on",
                      NOTICE_UNMODELLED, false },
    [GAP_LOCATION] = { "map_data", "fray does not know the map, its tiles or its vehicles",
                       NOTICE_UNMODELLED, false },
    [GAP_SELF_SWITCH] = { "self_switch", "a self switch does nothing outside a map's own event",
                          NOTICE_INFO, false },
    [GAP_CHARACTER] = { "map_data", "fray does not know where characters stand or face",
                        NOTICE_UNMODELLED, true },
    [GAP_MOVEMENT] = { "map_command", "fray skips transfers and movement on the map",
                       NOTICE_UNMODELLED, true },
    [GAP_SCENE] = { "map_command", "fray skips a battle, shop, name input or menu opened from here",
                    NOTICE_UNMODELLED, true },
    [GAP_PARAMETER] = { "odd_parameter",
                        "a parameter is not a whole number as the editor saves it; fray takes its "
                        "whole part, and the engine may not",
                        NOTICE_UNMODELLED, false },
};

static enum gap gap_of_test(int32_t test)
{
    switch (test) {
    case RM_TEST_SELF_SWITCH:
        return GAP_SELF_SWITCH;
    case RM_TEST_TIMER:
        return GAP_TIMER;
    case RM_TEST_CHARACTER:
        return GAP_CHARACTER;
    case RM_TEST_BUTTON:
        return GAP_BUTTON;
    case RM_TEST_VEHICLE:
        return GAP_LOCATION;
    default:
        return GAP_NONE;
    }
}

static enum gap gap_of_game_data(int32_t data, int32_t other)
{
    if (data != RM_DATA_OTHER)
        return data == RM_DATA_CHARACTER ? GAP_CHARACTER : GAP_NONE;
    if (other == RM_OTHER_MAP)
        return GAP_LOCATION;
    if (other == RM_OTHER_TIMER)
        return GAP_TIMER;
    return other >= RM_OTHER_STEPS && other <= RM_OTHER_ESCAPES ? GAP_HISTORY : GAP_NONE;
}

static enum gap gap_of_command(const struct rm_command *command)
{
    switch (command->code) {
    case RM_CODE_IF:
        return gap_of_test(command->p[0]);
    case RM_CODE_VARIABLES:
        if (command->p[3] != RM_OPERAND_GAME_DATA)
            return GAP_NONE;
        return gap_of_game_data(command->p[4], command->p[5]);
    case RM_CODE_TIMER:
        return GAP_TIMER;
    case RM_CODE_INPUT_NUMBER:
    case RM_CODE_SELECT_ITEM:
        return GAP_INPUT;
    case RM_CODE_MV_PLUGIN:
    case RM_CODE_MZ_PLUGIN:
        return GAP_PLUGIN;
    case RM_CODE_LOCATION:
        return GAP_LOCATION;
    case RM_CODE_SELF_SWITCH:
        return GAP_SELF_SWITCH;
    case RM_CODE_TRANSFER:
    case RM_CODE_PLACE_VEHICLE:
    case RM_CODE_PLACE_EVENT:
    case RM_CODE_MOVE_ROUTE:
    case RM_CODE_BOARD:
        return GAP_MOVEMENT;
    case RM_CODE_BATTLE:
    case RM_CODE_SHOP:
    case RM_CODE_INPUT_NAME:
    case RM_CODE_MENU:
    case RM_CODE_SAVE:
        return GAP_SCENE;
    default:
        return GAP_NONE;
    }
}

static bool bears_on_rules(int32_t code)
{
    return code == RM_CODE_IF || code == RM_CODE_CALL ||
           (code >= RM_CODE_SWITCHES && code <= RM_CODE_MEMBER) ||
           (code >= RM_CODE_HP && code <= RM_CODE_ENEMY_TP);
}

/* A fraction, a huge number or a number in quotes, which only a file written by hand has. */
static bool has_odd_parameter(const struct rm_command *command, const json_t *parameters)
{
    for (size_t i = 0; i < RM_COMMAND_PARAMETERS; i++) {
        const json_t *value = json_array_get(parameters, i);

        if (json_is_number(value) ? json_number_value(value) != command->p[i]
                                  : json_is_string(value) && command->p[i] && !command->text)
            return true;
    }
    return false;
}

static enum gap gap_of(const struct rm_site *site, int32_t line)
{
    const struct rm_command *command = &site->event->commands[line];
    const json_t *saved = json_array_get(site->lines, (size_t)line);
    enum gap gap = gap_of_command(command);

    if (gap == GAP_NONE && bears_on_rules(command->code) &&
        has_odd_parameter(command, json_object_get(saved, "parameters")))
        return GAP_PARAMETER;
    return gap;
}

static uint32_t report_gap(const struct rm_site *site, enum gap gap, int32_t line, int32_t count)
{
    char others[RM_FINDING_SIZE] = "";
    char named[RM_FINDING_SIZE] = "";

    if (count > 1)
        snprintf(others, sizeof others, " and %d more", count - 1);
    if (gap == GAP_PLUGIN)
        snprintf(named, sizeof named, " \"%.80s\"%s", site->event->commands[line].text,
                 count > 1 ? " and the others" : "");
    return rm_report(site, gaps[gap].level, gaps[gap].code, "%s%s: %s%s", RM_LINE(site, line),
                     others, gaps[gap].message, named);
}

/* An event gets one notice for each kind of gap, shared by all the commands of that kind. */
void rm_check_skipped_commands(const struct rm_site *site)
{
    int32_t counts[GAP_COUNT] = { 0 };
    uint32_t notices[GAP_COUNT] = { 0 };

    for (int32_t line = 0; line < site->event->count; line++)
        counts[gap_of(site, line)]++;
    for (int32_t line = 0; line < site->event->count; line++) {
        struct rm_command *command = &site->event->commands[line];
        enum gap gap = gap_of(site, line);

        if (gap == GAP_NONE || (gaps[gap].on_map_only && site->page))
            continue;
        if (!notices[gap])
            notices[gap] = 1 + report_gap(site, gap, line, counts[gap]);
        command->notice = notices[gap];
        command->noticed_on_map_only = gaps[gap].on_map_only;
    }
}
