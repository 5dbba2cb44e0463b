/* Which events can run, and which actors and dictionary entries they touch. */
#include "core/rpgmaker/link/link.h"

#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/data/codes.h"
#include "core/rpgmaker/script/script.h"

#include <stdlib.h>

/* Script can compute the ids that it writes to, so it gets an allowance. */
enum { SCRIPT_ENTRIES = 256, EVERY_TROOP = -1, ACTORS = 0 };

struct survey {
    struct rm_game *game;
    /* For actors and each kind, by id: the troop that counted it last, or EVERY_TROOP. */
    int32_t *counted[RM_KEY_VARIABLE + 1];
    int32_t troop;
    struct rm_reach *reach;
    unsigned abilities;
    int32_t *pending; /* Common events that can run, in the order found. */
    size_t pending_count;
};

static void reach_event(struct survey *survey, int32_t id)
{
    struct rm_game *game = survey->game;

    if (!rm_exists(game, RM_COMMON_EVENTS, id) || game->common_events[id].reachable)
        return;
    game->common_events[id].reachable = true;
    survey->pending[survey->pending_count++] = id;
}

static void reach_script(struct survey *survey, const struct rm_script *script)
{
    unsigned fresh = rm_script_abilities(script) & ~survey->abilities;

    survey->abilities |= fresh;
    if (fresh & RM_SCRIPT_CALLS_EVENTS) {
        RM_EACH_ID(id, survey->game, RM_COMMON_EVENTS)
            reach_event(survey, id);
    }
}

static void reach_from_usable(struct survey *survey, const struct rm_usable *usable)
{
    for (size_t i = 0; i < usable->effect_count; i++) {
        if (usable->effects[i].code == RM_EFFECT_COMMON_EVENT)
            reach_event(survey, usable->effects[i].id);
    }
    if (usable->formula)
        reach_script(survey, usable->formula);
}

static bool has_script(const struct rm_command *command)
{
    return command->code == RM_CODE_SCRIPT ||
           (command->code == RM_CODE_IF && command->p[0] == RM_TEST_SCRIPT) ||
           (command->code == RM_CODE_VARIABLES && command->p[3] == RM_OPERAND_SCRIPT);
}

/* The commonest lines that do nothing here. Any other is passed over when it is run. */
static bool is_idle(int32_t code)
{
    switch (code) {
    case RM_CODE_NOTHING:
    case RM_CODE_COMMENT:
    case RM_CODE_MORE_COMMENT:
    case RM_CODE_LOOP:
    case RM_CODE_LABEL:
    case RM_CODE_END_CHOICES:
    case RM_CODE_END_IF:
    case RM_CODE_MORE_SCRIPT:
    case RM_CODE_SHOW_PICTURE:
    case RM_CODE_ERASE_PICTURE:
        return true;
    default:
        return code >= RM_CODE_PLAY_MUSIC && code <= RM_CODE_STOP_SOUND;
    }
}

void rm_link_lines(struct rm_event *event)
{
    struct rm_command *lines = event->commands;
    int32_t live = event->count;

    for (int32_t line = event->count - 1; line >= 0; line--) {
        int32_t end = line + 1;

        while (end < event->count && lines[end].indent > lines[line].indent)
            end = lines[end].block_end;
        live = is_idle(lines[line].code) ? live : line;
        lines[line].block_end = end;
        lines[line].next_live = live;
    }
}

static void reach_from_event(struct survey *survey, struct rm_event *event, struct row row)
{
    struct rm_game *game = survey->game;

    event->reachable = true;
    rm_link_lines(event);
    for (int32_t line = 0; line < event->count; line++) {
        struct rm_command *command = &event->commands[line];

        if ((uint32_t)command->indent >= game->indent_capacity)
            game->indent_capacity = (uint32_t)command->indent + 1;
        if (command->code == RM_CODE_CALL)
            reach_event(survey, command->p[0]);
        if (has_script(command)) {
            enum rm_script_use use =
                command->code == RM_CODE_VARIABLES ? RM_VARIABLE_SCRIPT : RM_EVENT_SCRIPT;

            command->script = rm_script_compile(game, command->text, use, row);
            reach_script(survey, command->script);
        }
    }
}

static void reach_from_troop(struct survey *survey, int32_t id)
{
    struct rm_troop *troop = &survey->game->troops[id];

    for (struct rm_page *page = troop->pages; page < troop->pages + troop->page_count; page++) {
        if (page->at_turn_end | page->on_turn | page->on_enemy | page->on_actor | page->on_switch) {
            troop->has_events = true;
            reach_from_event(survey, &page->event, (struct row){ TABLE_TROOPS, id });
        }
    }
}

static void find_reachable(struct survey *survey)
{
    struct rm_game *game = survey->game;

    RM_EACH_ID(id, game, TABLE_SKILLS)
        reach_from_usable(survey, &game->skills[id]);
    RM_EACH_ID(id, game, TABLE_ITEMS)
        reach_from_usable(survey, &game->items[id]);
    RM_EACH_ID(id, game, TABLE_TROOPS)
        reach_from_troop(survey, id);
    for (size_t i = 0; i < survey->pending_count; i++) {
        struct row row = { RM_COMMON_EVENTS, survey->pending[i] };

        reach_from_event(survey, &game->common_events[row.id], row);
    }
}

static void count_id(struct survey *survey, size_t kind, int32_t id)
{
    if (id < 1 || id > RM_ID_LIMIT)
        return;
    int32_t *counted = &survey->counted[kind][id];

    if (*counted != survey->troop && *counted != EVERY_TROOP)
        ++*(kind == ACTORS ? &survey->reach->actors : &survey->reach->entries);
    if (*counted != EVERY_TROOP)
        *counted = survey->troop;
}

/* A long range is counted as every variable, which keeps the survey quick. */
static void count_variables(struct survey *survey, int32_t first, int32_t last)
{
    if ((int64_t)last - first > SCRIPT_ENTRIES) {
        survey->reach->entries |= 1U << 20;
        return;
    }
    for (int64_t id = first; id <= last; id++)
        count_id(survey, RM_KEY_VARIABLE, (int32_t)id);
}

static void count_actors(struct survey *survey, int32_t code, const int32_t *p)
{
    if (rm_is_for_chosen_actors(code) && p[0] != RM_OPERAND_CONSTANT)
        survey->reach->actors |= RM_CAST_LIMIT;
    else if (rm_is_for_chosen_actors(code) || (code == RM_CODE_FORCE_ACTION && p[0]) ||
             (code == RM_CODE_IF && p[0] == RM_TEST_ACTOR && p[2] != RM_TEST_ACTOR_IN_PARTY))
        count_id(survey, ACTORS, p[1]);
    else if (code == RM_CODE_MEMBER || (code >= RM_CODE_EQUIP && code <= RM_CODE_CLASS))
        count_id(survey, ACTORS, p[0]);
    else if (code == RM_CODE_VARIABLES && p[3] == RM_OPERAND_GAME_DATA && p[4] == RM_DATA_ACTOR)
        count_id(survey, ACTORS, p[5]);
}

static void count_event(struct survey *survey, const struct rm_event *event)
{
    for (int32_t line = 0; event->reachable && line < event->count; line++) {
        int32_t code = event->commands[line].code;
        const int32_t *p = event->commands[line].p;

        count_actors(survey, code, p);
        if (code == RM_CODE_VARIABLES)
            count_variables(survey, p[0], p[1]);
        else if (code >= RM_CODE_ITEMS && code <= RM_CODE_ARMORS)
            count_id(survey, (size_t)code - RM_CODE_ITEMS + RM_KEY_ITEM, p[0]);
        else if (code == RM_CODE_CLASS || code == RM_CODE_EQUIP || code == RM_CODE_MEMBER)
            survey->reach->entries += 2; /* EXP in a class left, or gear taken off. */
        else if (code == RM_CODE_TRANSFORM)
            survey->reach->entries += p[0] < 0 ? RM_TROOP_LIMIT : 2; /* Letters given up. */
    }
}

static void count_reach(struct survey *survey)
{
    struct rm_game *game = survey->game;

    survey->troop = EVERY_TROOP;
    survey->reach = &game->reach;
    if (survey->abilities & RM_SCRIPT_WRITES_ENTRIES)
        game->reach.entries = SCRIPT_ENTRIES;
    if (survey->abilities & RM_SCRIPT_NAMES_ACTORS)
        game->reach.actors = RM_CAST_LIMIT;
    RM_EACH_ID(id, game, RM_COMMON_EVENTS)
        count_event(survey, &game->common_events[id]);
    RM_EACH_ID(id, game, TABLE_TROOPS) {
        struct rm_troop *troop = &game->troops[id];

        survey->troop = id;
        survey->reach = &troop->reach;
        for (size_t page = 0; page < troop->page_count; page++)
            count_event(survey, &troop->pages[page].event);
    }
}

void rm_link_events(struct rm_game *game)
{
    struct survey survey = { .game = game };

    survey.pending = memory_new((size_t)game->base.tables[RM_COMMON_EVENTS].count, sizeof(int32_t));
    for (size_t i = 0; i < COUNT_OF(survey.counted); i++)
        survey.counted[i] = memory_new(RM_ID_LIMIT + 1, sizeof(int32_t));
    find_reachable(&survey);
    count_reach(&survey);
    for (size_t i = 0; i < COUNT_OF(survey.counted); i++)
        free(survey.counted[i]);
    free(survey.pending);
}
