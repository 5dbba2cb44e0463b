/*
 * Runs one scene for the walker. Tests go by its switches and variables; where they cannot, and at
 * a choice, it takes an arm with something new in it. What a line gives is noted only once.
 */
#include "proto/rpgmaker/story/visit.h"

#include "core/rpgmaker/events/interpreter.h"
#include "proto/rpgmaker/story/traveller.h"

#include <stdlib.h>

enum { CALL_LIMIT = 16, CALL_WORK = 16, NO_ARM = -1 };

/* One list of commands in progress. */
struct frame {
    const struct rm_scene *scene;
    int depth;
    bool is_first_call;
    int32_t *arms;       /* By indent: the one that was taken. */
    size_t news_at_turn; /* When it last went back to an earlier line. */
};

void rm_find(struct rm_walker *walker, int32_t map)
{
    if (rm_find_map(walker->world, map) && !walker->maps[map].is_found) {
        walker->maps[map].is_found = true;
        walker->found[walker->found_count++] = map;
    }
}

bool rm_leads_on(const struct rm_walker *walker, const struct rm_scene *scene, int32_t from,
                 int32_t to)
{
    for (int32_t line = from; line < to; line++) {
        const struct rm_command *command = &scene->event.commands[line];
        const struct rm_scene *called = rm_called_scene(walker->world, command);
        unsigned does = rm_line_does(walker->world, command);

        if (walker->seen[scene->first_line + (size_t)line] ||
            (called && called->event.count && walker->seen[called->first_line]))
            continue;
        if (command->code == RM_CODE_TRANSFER
                ? destination_of(walker, command) &&
                      !walker->maps[destination_of(walker, command)].is_found
                : does & (RM_FIGHTS | RM_MOVES) ||
                      (command->code == RM_CODE_MEMBER && !command->p[1]))
            return true;
    }
    return false;
}

/* Whether the player could have it either way, for all that the walker knows. */
static bool is_open(const struct rm_visit *visit, const struct rm_command *test)
{
    const int32_t *p = test->p;

    if (p[0] == RM_TEST_VARIABLE &&
        (is_unknown(visit->walker, p[1]) || (p[2] && is_unknown(visit->walker, p[3]))))
        return true;
    /* A parallel event that waits for a key is a menu, or a cheat. */
    if (p[0] == RM_TEST_BUTTON)
        return !visit->scene->starts_itself;
    return p[0] == RM_TEST_TIMER || p[0] == RM_TEST_CHARACTER || p[0] == RM_TEST_GOLD ||
           p[0] >= RM_TEST_SCRIPT || p[0] < 0;
}

bool rm_walker_test(const struct rm_walker *walker, const struct rm_scene *scene,
                    const struct rm_command *test)
{
    if (test->p[0] == RM_TEST_SCRIPT)
        return false;
    if (test->p[0] != RM_TEST_SELF_SWITCH)
        return rm_test(walker->party, test);
    return !(*self_switches(walker, scene) & rm_self_switch_bit(*test->text)) == !!test->p[2];
}

static bool has_news(const struct rm_walker *walker, const struct rm_scene *scene, int32_t arm)
{
    for (int32_t line = arm + 1; arm >= 0 && line < rm_arm_end(&scene->event, arm); line++) {
        if (!walker->seen[scene->first_line + (size_t)line] &&
            rm_line_does(walker->world, &scene->event.commands[line]) &
                (RM_MATTERS | RM_BREAKS_OFF))
            return true;
    }
    return false;
}

static bool is_deadly(const struct rm_world *world, const struct rm_event *event, int32_t arm)
{
    return (rm_arm_does(world, event, arm) & (RM_ENDS_GAME | RM_FIGHTS | RM_SETS)) == RM_ENDS_GAME;
}

/* Of the arms from `first` on: the first with news, or else the first that is safe. */
static int32_t choose(const struct rm_visit *visit, const struct rm_scene *scene, int32_t first)
{
    int32_t safe = NO_ARM;
    int32_t taken = NO_ARM;

    for (int32_t arm = first; arm >= 0; arm = rm_next_arm(&scene->event, arm)) {
        if (is_deadly(visit->walker->world, &scene->event, arm))
            continue;
        safe = safe < 0 ? arm : safe;
        if (!has_news(visit->walker, scene, arm))
            continue;
        rm_memory_of(visit->walker, visit->scene)->has_more |= taken >= 0;
        taken = taken < 0 ? arm : taken;
    }
    return taken < 0 ? safe : taken;
}

/* What cannot be foreseen is taken to be false where it would end the game. */
static bool is_left_open(const struct rm_visit *visit, const struct rm_scene *scene, int32_t line)
{
    const struct rm_command *test = &scene->event.commands[line];

    return test == visit->forced ||
           (is_open(visit, test) &&
            !(rm_arm_does(visit->walker->world, &scene->event, line) & RM_ENDS_GAME));
}

static int32_t decide(const struct rm_visit *visit, const struct rm_scene *scene, int32_t line)
{
    const struct rm_event *event = &scene->event;
    const struct rm_command *test = &event->commands[line];
    struct rm_memory *memory = rm_memory_of(visit->walker, visit->scene);

    if (is_left_open(visit, scene, line)) {
        int32_t arm = choose(visit, scene, line);

        /* Without an Else, the way on may be to fail the test. */
        if (arm != line || rm_next_arm(event, line) >= 0 ||
            !(rm_arm_does(visit->walker->world, event, line) & RM_BREAKS_OFF))
            return arm;
        memory->has_more |= has_news(visit->walker, scene, line);
        return has_news(visit->walker, scene, line) ? line : NO_ARM;
    }
    bool result = rm_walker_test(visit->walker, visit->scene, test);
    int32_t other = result ? rm_next_arm(event, line) : line;
    bool turns_away = result && rm_arm_does(visit->walker->world, event, line) & RM_BREAKS_OFF;

    if ((turns_away || has_news(visit->walker, scene, other)) &&
        memory->obstacle_count < RM_OBSTACLE_LIMIT)
        memory->obstacles[memory->obstacle_count++] = (struct rm_obstacle){
            test, result,
            turns_away ? rm_leads_on(visit->walker, scene, rm_arm_end(event, line), event->count)
                       : rm_leads_on(visit->walker, scene, other, rm_arm_end(event, other))
        };
    return result ? line : rm_next_arm(event, line);
}

/* The party wins, unless the story lies the other way. */
static int32_t choose_result(const struct rm_world *world, const struct rm_event *event,
                             int32_t line)
{
    int32_t won = rm_find_arm(event, line, RM_CODE_IF_WON);
    int32_t lost = rm_find_arm(event, line, RM_CODE_IF_LOST);
    bool must_lose =
        is_deadly(world, event, won) || (!(rm_arm_does(world, event, won) & RM_MATTERS) &&
                                         rm_arm_does(world, event, lost) & RM_SETS);

    return must_lose && rm_judge_loss(world, event, line) != RM_GAME_OVER ? lost : won;
}

/* A loop goes round again only while it finds something new, as in a menu. */
static int32_t go_to(const struct rm_visit *visit, struct frame *frame, int32_t line,
                     int32_t target)
{
    if (target < 0 || (target <= line && frame->news_at_turn == visit->news))
        return line + 1;
    if (target <= line)
        frame->news_at_turn = visit->news;
    return target;
}

static int32_t find_target(const struct rm_event *event, int32_t line)
{
    const struct rm_command *from = &event->commands[line];

    for (int32_t at = 0; at < event->count; at++) {
        const struct rm_command *other = &event->commands[at];

        if (from->code == RM_CODE_JUMP && other->code == RM_CODE_LABEL &&
            !strcmp(other->text, from->text))
            return at;
        if (from->code == RM_CODE_REPEAT && other->code == RM_CODE_LOOP &&
            rm_arm_end(event, at) == line)
            return at;
        if (from->code == RM_CODE_BREAK && other->code == RM_CODE_REPEAT && at > line &&
            other->indent < from->indent)
            return at + 1;
    }
    return -1;
}

/* Returns the next line. */
static int32_t steer(struct rm_visit *visit, struct frame *frame, int32_t line)
{
    const struct rm_event *event = &frame->scene->event;
    int32_t *arm = &frame->arms[event->commands[line].indent];

    switch (event->commands[line].code) {
    case RM_CODE_CHOICES:
        visit->is_chosen = true;
        *arm = choose(visit, frame->scene, rm_next_arm(event, line));
        return line + 1;
    case RM_CODE_BATTLE:
        *arm = choose_result(visit->walker->world, event, line);
        return line + 1;
    case RM_CODE_IF:
        *arm = decide(visit, frame->scene, line);
        return *arm == line ? line + 1 : rm_arm_end(event, line);
    case RM_CODE_JUMP:
    case RM_CODE_REPEAT:
    case RM_CODE_BREAK:
        visit->walker->work_left -= event->count / 8;
        return go_to(visit, frame, line, find_target(event, line));
    case RM_CODE_EXIT:
        return event->count;
    case RM_CODE_LOOP:
        return line + 1;
    default:
        return *arm == line ? line + 1 : rm_arm_end(event, line);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): at most CALL_LIMIT deep. */
static void run(struct rm_visit *visit, struct frame frame)
{
    struct rm_walker *walker = visit->walker;
    const struct rm_event *event = &frame.scene->event;

    walker->work_left -= CALL_WORK;
    frame.arms = memory_new(RM_INDENT_LIMIT + 1, sizeof *frame.arms);
    for (int32_t line = 0; line < event->count && !visit->is_over && walker->work_left-- > 0;) {
        const struct rm_scene *called = rm_called_scene(walker->world, &event->commands[line]);
        bool *seen = &walker->seen[frame.scene->first_line + (size_t)line];
        /* A common event gives again for each line that calls it, but not in its own loops. */
        bool is_new = !*seen || (frame.is_first_call && !frame.news_at_turn);

        visit->news += !*seen;
        *seen = true;
        walker->work_left -= (int64_t)walker->party->work;
        walker->party->work = 0;
        rm_note_progress(walker->party);
        rm_visit_change_flags(visit, &event->commands[line]);
        if (is_new)
            rm_visit_change_party(visit, event, line);
        if (called && called->does & RM_MATTERS && frame.depth < CALL_LIMIT)
            run(visit, (struct frame){ called, frame.depth + 1, is_new, NULL, 0 });
        line = steer(visit, &frame, line);
    }
    free(frame.arms);
}

int32_t rm_visit(struct rm_walker *walker, const struct rm_scene *scene,
                 const struct rm_command *forced)
{
    struct rm_memory *memory = rm_memory_of(walker, scene);
    struct rm_visit visit = {
        walker,
        scene,
        forced,
        .is_optional = !scene->starts_itself && !(scene->does & (RM_SETS | RM_MOVES | RM_RECRUITS)),
        .gain = json_object(),
    };

    memory->runs++;
    memory->has_more = false;
    memory->obstacle_count = 0;
    run(&visit, (struct frame){ .scene = scene });
    rm_visit_note_gain(&visit);
    json_decref(visit.gain);
    memory->has_more &= visit.news > 0;
    rm_find(walker, visit.destination);
    walker->maps[visit.destination].sends_on = false;
    /* A mere door is only noted: what lies behind it may be too dangerous yet. */
    return visit.destination && (scene->starts_itself || visit.has_fought) ? visit.destination
                                                                           : walker->map;
}
