/* Events that cannot end. Whatever might be a way out counts as one. */
#include "core/rpgmaker/data/codes.h"
#include "proto/rpgmaker/check/check.h"

#include <stdlib.h>

enum { NO_LINE = -1 };

static bool may_end_battle(const struct rm_command *command)
{
    switch (command->code) {
    case RM_CODE_CALL:
    case RM_CODE_ABORT:
    case RM_CODE_GAME_OVER:
    case RM_CODE_TITLE:
    case RM_CODE_SCRIPT:
    case RM_CODE_MV_PLUGIN:
    case RM_CODE_MZ_PLUGIN:
        return true;
    default:
        return false;
    }
}

/* Whether the lines after it, or after its loop, might be passed over. */
static bool may_leave(const struct rm_command *command)
{
    return may_end_battle(command) || command->code == RM_CODE_EXIT ||
           command->code == RM_CODE_JUMP;
}

struct open_loop {
    int32_t line;
    bool breaks;
};

static void check_loops(const struct rm_site *site)
{
    struct open_loop *loops = memory_new((size_t)site->event->count, sizeof *loops);
    size_t depth = 0;
    int32_t last_way_out = NO_LINE;

    for (int32_t line = 0; line < site->event->count; line++) {
        const struct rm_command *command = &site->event->commands[line];

        if (may_leave(command))
            last_way_out = line;
        if (command->code == RM_CODE_LOOP)
            loops[depth++] = (struct open_loop){ line, false };
        if (command->code == RM_CODE_BREAK && depth)
            loops[depth - 1].breaks = true;
        if (command->code != RM_CODE_REPEAT || !depth)
            continue;
        depth--;
        if (!loops[depth].breaks && last_way_out < loops[depth].line)
            rm_report(site, NOTICE_MISTAKE, "event_hangs",
                      "the loop at %s has no way out, so the game hangs there",
                      RM_LINE(site, loops[depth].line));
    }
    free(loops);
}

/* An object from each label to its first line. */
static json_t *index_labels(const struct rm_event *event)
{
    json_t *labels = json_object();

    for (int32_t line = event->count; line--;) {
        if (event->commands[line].code == RM_CODE_LABEL)
            json_object_set_new(labels, event->commands[line].text, json_integer(line));
    }
    return labels;
}

static void check_jumps(const struct rm_site *site)
{
    json_t *labels = index_labels(site->event);
    int32_t last_way_out = NO_LINE;

    for (int32_t line = 0; line < site->event->count; line++) {
        const struct rm_command *command = &site->event->commands[line];

        if (command->code == RM_CODE_JUMP) {
            json_t *label = json_object_get(labels, command->text);
            json_int_t target = json_integer_value(label);

            if (!label)
                rm_report(site, NOTICE_MISTAKE, "missing_label",
                          "%s jumps to the label \"%.80s\", which this event does not have",
                          RM_LINE(site, line), command->text);
            else if (!command->indent && last_way_out < target && target < line)
                rm_report(site, NOTICE_MISTAKE, "event_hangs",
                          "%s always jumps back to \"%.80s\", so the game hangs there",
                          RM_LINE(site, line), command->text);
        }
        if (may_leave(command))
            last_way_out = line;
    }
    json_decref(labels);
}

/* Pages wait for switches and HP, and stop when a side has fallen. */
static bool may_change_conditions(const struct rm_command *command)
{
    return may_end_battle(command) || command->code == RM_CODE_SWITCHES ||
           command->code == RM_CODE_MEMBER ||
           (command->code >= RM_CODE_HP && command->code <= RM_CODE_CLASS) ||
           (command->code >= RM_CODE_ENEMY_HP && command->code <= RM_CODE_TRANSFORM) ||
           command->code == RM_CODE_FORCE_ACTION;
}

static void check_page(const struct rm_site *site)
{
    bool settles = site->page->span != RM_EVERY_MOMENT;
    bool may_have_ended = false;

    for (int32_t line = 0; line < site->event->count; line++) {
        const struct rm_command *command = &site->event->commands[line];

        settles |= may_change_conditions(command);
        may_have_ended |= may_end_battle(command);
        if (command->code == RM_CODE_TRANSFER && !may_have_ended)
            rm_report(site, NOTICE_MISTAKE, "event_hangs",
                      "%s transfers the player, which in a battle waits for ever",
                      RM_LINE(site, line));
    }
    if (!settles)
        rm_report(site, NOTICE_MISTAKE, "event_hangs",
                  "page %zu has the span Moment and does nothing to end its condition, so once it "
                  "runs the game hangs",
                  site->page_number);
}

void rm_check_flow(const struct rm_site *site)
{
    check_loops(site);
    check_jumps(site);
    if (site->page)
        check_page(site);
}

enum visit { UNSEEN, OPEN, DONE };

/* Follows only the calls that are sure to be made. */
static void follow_calls(struct rm_game *game, int32_t id, enum visit *visits, int depth)
{
    struct rm_site site = { .game = game,
                            .row = { RM_COMMON_EVENTS, id },
                            .event = &game->common_events[id] };

    visits[id] = OPEN;
    for (int32_t line = 0; line < site.event->count; line++) {
        const struct rm_command *command = &site.event->commands[line];
        int32_t callee = command->p[0];

        if (command->code != RM_CODE_CALL && may_leave(command))
            break;
        if (command->code != RM_CODE_CALL || command->indent ||
            !rm_exists(game, RM_COMMON_EVENTS, callee))
            continue;
        if (visits[callee] == OPEN)
            rm_report(&site, NOTICE_MISTAKE, "event_crashes",
                      "line %d calls common event %d, which always leads back here, so the game "
                      "crashes at %d calls deep",
                      line + 1, callee, RM_CALL_LIMIT);
        else if (visits[callee] == UNSEEN && depth < RM_CALL_LIMIT)
            follow_calls(game, callee, visits, depth + 1);
    }
    visits[id] = DONE;
}

void rm_check_recursion(struct rm_game *game)
{
    int32_t count = game->base.tables[RM_COMMON_EVENTS].count;
    enum visit *visits = memory_new((size_t)count, sizeof *visits);

    for (int32_t id = 1; id < count; id++) {
        if (game->common_events[id].reachable && visits[id] == UNSEEN)
            follow_calls(game, id, visits, 0);
    }
    free(visits);
}
