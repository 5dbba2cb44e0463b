/*
 * The flow of an event: branches, loops, calls, messages and waits. Where an event gives up its
 * frame matters, since forced actions, aborts and gauges' requests are seen only between frames.
 */
#include "core/rpgmaker/events/interpreter.h"

#include "core/rpgmaker/battle/clock.h"

#include <string.h>

enum { FADE_FRAMES = 24, WAIT_LIMIT = 3600, EVENT_FRAME_WORK = 20000 };

enum progress {
    GO_ON,
    PAUSE, /* Until the next frame. */
    RETRY, /* The same command in the next frame. */
};

/* The event in progress. Its call's `next` is already past the command that is running. */
struct cursor {
    struct rm_battle *battle;
    struct rm_call *call;
    const struct rm_command *lines;
    int32_t count;
};

static struct rm_call *innermost(const struct rm_battle *battle)
{
    return rm_call(battle, battle->call_count - 1U);
}

void rm_fault_in_event(struct rm_battle *battle, enum rm_fault fault)
{
    int32_t id = innermost(battle)->common_event;

    rm_fault(battle, fault, id ? RM_COMMON_EVENTS : TABLE_TROOPS, id ? id : battle->troop_id);
}

/* The outermost interpreter is one object in the engines, and keeps its branches. */
void rm_call_event(struct rm_battle *battle, int32_t common_event, int32_t page)
{
    const struct rm_game *game = rm_game(battle);

    if (battle->call_count == game->call_capacity) {
        rm_fault_in_event(battle, RM_FAULT_CALL_DEPTH);
        return;
    }
    struct rm_call *call = rm_call(battle, battle->call_count++);

    *call = (struct rm_call){ .common_event = common_event, .page = page };
    for (size_t i = 0; (battle->call_count > 1 || !battle->has_called) && i < game->indent_capacity;
         i++)
        call->branches[i] = RM_BRANCH_UNSET;
    battle->has_called = true;
}

struct rm_script_result rm_run_event_script(struct rm_battle *battle,
                                            const struct rm_command *command)
{
    struct rm_script_result result = rm_script_run(battle, command->script);

    if (result.end == RM_SCRIPT_CRASHED)
        rm_fault_in_event(battle, RM_FAULT_SCRIPT);
    return result;
}

static int32_t next_code(const struct cursor *at)
{
    return at->call->next < at->count ? at->lines[at->call->next].code : 0;
}

static void move_to(const struct cursor *at, int32_t line)
{
    int32_t distance = line - at->call->next;

    at->battle->work += (uint64_t)(distance < 0 ? -distance : distance) / 8;
    at->call->next = line;
}

static void skip_branch_if(const struct cursor *at, const struct rm_command *command, bool skip)
{
    if (skip)
        at->call->next = command->block_end;
}

static void repeat_loop(const struct cursor *at, const struct rm_command *end)
{
    int32_t line = at->call->next - 1;

    while (line > 0 && at->lines[line - 1].indent != end->indent)
        line--;
    move_to(at, line);
}

static void break_loop(const struct cursor *at)
{
    int32_t line = at->call->next;

    for (int32_t depth = 0; depth >= 0 && line < at->count; line++)
        depth += (at->lines[line].code == RM_CODE_LOOP) - (at->lines[line].code == RM_CODE_REPEAT);
    move_to(at, line);
}

/* A jump forgets the branch at each indent that it passes out of, going down the list. */
static void jump_to(const struct cursor *at, int32_t label)
{
    int32_t from = at->call->next - 1;
    int32_t indent = at->lines[from].indent;

    for (int32_t line = label < from ? label : from; line <= (label < from ? from : label);
         line++) {
        if (at->lines[line].indent != indent)
            at->call->branches[indent] = RM_BRANCH_LEFT;
        indent = at->lines[line].indent;
    }
    move_to(at, label + 1);
}

static enum progress jump(const struct cursor *at, const char *name)
{
    at->battle->work += (uint64_t)at->count / 8;
    for (int32_t line = 0; line < at->count; line++) {
        if (at->lines[line].code == RM_CODE_LABEL && strcmp(at->lines[line].text, name) == 0) {
            jump_to(at, line);
            return at->battle->mz ? GO_ON : PAUSE;
        }
    }
    return GO_ON;
}

static void note_if_skipped(struct rm_battle *battle, const struct rm_command *command)
{
    if (command->notice && !(command->noticed_on_map_only && battle->in_battle))
        battle_note(&battle->base, command->notice - 1);
}

static enum progress wait_frames(struct rm_battle *battle, int32_t frames)
{
    if (frames > 0 && battle->in_battle)
        rm_pass_frames(battle, (uint32_t)rm_min(frames, WAIT_LIMIT));
    return frames > 0 ? PAUSE : GO_ON;
}

/* A choice, or an input, that follows a text is shown with it. */
static enum progress show_message(const struct cursor *at, const struct rm_command *command)
{
    struct rm_battle *battle = at->battle;
    int32_t more = command->code + (RM_CODE_MORE_TEXT - RM_CODE_TEXT);
    bool has_lines = command->code == RM_CODE_TEXT || command->code == RM_CODE_SCROLLING_TEXT;

    if (battle->message_open)
        return RETRY;
    for (; has_lines && next_code(at) == more; at->call->next++)
        battle->message_open = true;
    if (command->code == RM_CODE_TEXT && next_code(at) >= RM_CODE_CHOICES &&
        next_code(at) <= RM_CODE_SELECT_ITEM) {
        command = &at->lines[at->call->next++];
        note_if_skipped(battle, command);
    }
    if (command->choice_count)
        battle->alerts |= RM_ALERT_CHOICE;
    else if (battle->message_open && battle->in_battle)
        battle->base.time += RM_MESSAGE_MS;
    return battle->message_open || command->choice_count || !battle->mz ? PAUSE : GO_ON;
}

/* Of the commands for the screen, only the waits matter. */
static enum progress show(const struct cursor *at, const struct rm_command *command)
{
    struct rm_battle *battle = at->battle;
    const int32_t *p = command->p;

    switch (command->code) {
    case RM_CODE_TEXT:
    case RM_CODE_CHOICES:
    case RM_CODE_INPUT_NUMBER:
    case RM_CODE_SELECT_ITEM:
    case RM_CODE_SCROLLING_TEXT:
        return show_message(at, command);
    case RM_CODE_FADE_OUT:
    case RM_CODE_FADE_IN:
        return battle->message_open ? RETRY : wait_frames(battle, FADE_FRAMES);
    case RM_CODE_TINT:
    case RM_CODE_FLASH:
        return wait_frames(battle, p[2] ? p[1] : 0);
    case RM_CODE_SHAKE:
    case RM_CODE_TINT_PICTURE:
        return wait_frames(battle, p[3] ? p[2] : 0);
    case RM_CODE_MOVE_PICTURE:
        return wait_frames(battle, p[11] ? p[10] : 0);
    case RM_CODE_WAIT:
        return wait_frames(battle, p[0]);
    case RM_CODE_MOVIE:
        return battle->message_open || !battle->mz ? PAUSE : GO_ON;
    default:
        rm_change_world(battle, command);
        return command->code == RM_CODE_FORCE_ACTION && rm_is_action_forced(battle) ? PAUSE : GO_ON;
    }
}

static enum progress execute(const struct cursor *at, const struct rm_command *command)
{
    struct rm_battle *battle = at->battle;
    int16_t *branch = &at->call->branches[command->indent];

    switch (command->code) {
    case RM_CODE_IF:
        *branch = rm_test(battle, command) ? RM_BRANCH_TRUE : RM_BRANCH_FALSE;
        skip_branch_if(at, command, *branch == RM_BRANCH_FALSE);
        break;
    case RM_CODE_ELSE:
        skip_branch_if(at, command, *branch != RM_BRANCH_FALSE);
        break;
    case RM_CODE_WHEN:
        skip_branch_if(at, command, *branch != command->p[0]);
        break;
    case RM_CODE_WHEN_CANCELLED:
        skip_branch_if(at, command, *branch >= 0);
        break;
    case RM_CODE_IF_WON:
    case RM_CODE_IF_ESCAPED:
    case RM_CODE_IF_LOST:
        skip_branch_if(at, command, *branch != command->code - RM_CODE_IF_WON);
        break;
    case RM_CODE_SKIP:
        skip_branch_if(at, command, battle->mz);
        break;
    case RM_CODE_REPEAT:
        repeat_loop(at, command);
        break;
    case RM_CODE_BREAK:
        break_loop(at);
        break;
    case RM_CODE_EXIT:
        at->call->next = at->count;
        break;
    case RM_CODE_CALL:
        if (rm_exists(rm_game(battle), RM_COMMON_EVENTS, command->p[0]))
            rm_call_event(battle, command->p[0], 0);
        break;
    case RM_CODE_JUMP:
        return jump(at, command->text);
    case RM_CODE_TRANSFER:
        /* It waits for the battle to end, which only an abort can bring about meanwhile. */
        if (battle->phase == RM_PHASE_ABORTING)
            return RETRY;
        if (battle->in_battle)
            rm_fault_in_event(battle, RM_FAULT_TRANSFER);
        break;
    case RM_CODE_GAME_OVER:
    case RM_CODE_TITLE:
        rm_end_game(battle);
        return PAUSE;
    default:
        return show(at, command);
    }
    return GO_ON;
}

static INLINED struct cursor open_cursor(struct rm_battle *battle)
{
    struct rm_call *call = innermost(battle);
    const struct rm_event *event = rm_event_of(battle, call);

    return (struct cursor){ battle, call, event->commands, event->count };
}

static enum progress run_command(const struct cursor *at)
{
    struct rm_battle *battle = at->battle;
    struct rm_call *call = at->call;

    if (++battle->work > battle->deadline)
        rm_fault_in_event(battle, RM_FAULT_HANG);
    if (call->next < at->count)
        call->next = at->lines[call->next].next_live;
    if (call->next >= at->count) {
        battle->call_count--;
        return GO_ON;
    }
    const struct rm_command *command = &at->lines[call->next++];

    note_if_skipped(battle, command);
    enum progress progress = execute(at, command);

    call->next -= progress == RETRY;
    return progress;
}

OUT_OF_LINE void rm_run_event(struct rm_battle *battle)
{
    uint64_t pause = battle->work + EVENT_FRAME_WORK;
    uint8_t depth = battle->call_count;
    struct cursor at = open_cursor(battle);

    battle->message_open = false;
    while (run_command(&at) == GO_ON && battle->call_count && battle->work < pause &&
           !(battle->alerts & (RM_ALERT_FAULT | RM_ALERT_LEAVING))) {
        if (SELDOM(battle->call_count != depth)) {
            depth = battle->call_count;
            at = open_cursor(battle);
        }
    }
}

const struct rm_command *rm_choice(const struct rm_battle *battle)
{
    const struct rm_call *call = innermost(battle);

    return &rm_event_of(battle, call)->commands[call->next - 1];
}

int32_t rm_answer_count(const struct rm_command *choice)
{
    return choice->choice_count +
           (choice->p[1] == RM_BRANCH_CANCELLED || choice->p[1] >= choice->choice_count);
}

void rm_choose(struct rm_battle *battle, int32_t answer)
{
    const struct rm_command *choice = rm_choice(battle);

    innermost(battle)->branches[choice->indent] =
        (int16_t)(answer < choice->choice_count ? answer : RM_BRANCH_CANCELLED);
    battle->alerts &= (uint8_t)~RM_ALERT_CHOICE;
}
