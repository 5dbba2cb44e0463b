#include "server/runner/shown.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const struct script_unit *unit_in(const struct fray_battle *battle, enum side side,
                                         int place)
{
    const struct script_units *all = &((const struct shown_battle *)battle)->units;

    for (size_t i = 0; i < all->count; i++) {
        if (all->units[i].unit.who.side == (int16_t)side && place-- == 0)
            return &all->units[i];
    }
    return NULL;
}

static bool describe_unit(const struct fray_battle *battle, enum side side, int place,
                          struct unit *unit)
{
    const struct script_unit *found = unit_in(battle, side, place);

    if (found)
        *unit = found->unit;
    return found != NULL;
}

static size_t list_states(const struct fray_battle *battle, enum side side, int place, int32_t *ids,
                          size_t room)
{
    const struct script_unit *found = unit_in(battle, side, place);
    size_t count = 0;

    for (; found && count < found->state_count && count < room; count++)
        ids[count] = found->states[count];
    return count;
}

static double count_item(const struct fray_battle *battle, int32_t item)
{
    return script_stock(((const struct shown_battle *)battle)->items, item);
}

double script_stock(const json_t *items, int32_t item)
{
    char key[16];

    snprintf(key, sizeof key, "%d", item);
    return json_number_value(json_object_get(items, key));
}

void shown_open(struct shown_battle *shown, const struct fray_game *game)
{
    *shown = (struct shown_battle){
        .base.game = &shown->game,
        .game = *game,
        .rules = { .name = game->rules->name,
                   .seat_count = game->rules->seat_count,
                   .unit = describe_unit,
                   .states = list_states,
                   .stock = count_item,
                   .own_events = game->rules->own_events,
                   .faults = &shown->error },
        .error = shown->error_text,
    };
    shown->game.rules = &shown->rules;
    shown->game.notice_count = 0;
}

void shown_close(struct shown_battle *shown)
{
    free(shown->units.units);
    json_decref(shown->items);
}

/* A worker that has died tells of no units, and the last ones stay. */
static void set_units(struct shown_battle *shown, struct script_units units)
{
    if (!units.count)
        return;
    free(shown->units.units);
    shown->units.units = memory_copy(units.units, units.count * sizeof *units.units);
    shown->units.count = units.count;
}

void shown_begin(struct shown_battle *shown, const struct script_result *first)
{
    size_t i = 0;

    while (i < first->event_count && !first->events[i].units.count)
        i++;
    shown->base = (struct fray_battle){ .game = &shown->game, .seats = 1 };
    shown->units.count = 0;
    set_units(shown, i < first->event_count ? first->events[i].units : first->units);
}

static void drop_state(struct script_unit *unit, int32_t state)
{
    size_t kept = 0;

    for (size_t i = 0; i < unit->state_count; i++) {
        if (unit->states[i] != state)
            unit->states[kept++] = unit->states[i];
    }
    unit->state_count = kept;
}

static void follow(struct script_unit *target, const struct event *event)
{
    struct unit *unit = &target->unit;

    if (event->type == EVENT_HIT)
        unit->hp = fmax(0, unit->hp - event->amount);
    if (event->type == EVENT_HEAL)
        unit->hp = fmin(unit->max_hp, unit->hp + event->amount);
    if (event->type == EVENT_DEATH || event->type == EVENT_REVIVE)
        unit->alive = event->type == EVENT_REVIVE;
    if (event->type == EVENT_DEATH)
        target->state_count = 0;
    if (event->type == EVENT_STATE || event->type == EVENT_STATE_END)
        drop_state(target, event->row.id);
    if (event->type == EVENT_STATE && target->state_count < SCRIPT_STATE_LIMIT)
        target->states[target->state_count++] = event->row.id;
}

static void tell_event(struct shown_battle *shown, const struct script_event *told,
                       struct sink *sink)
{
    const struct event *event = &told->event;

    set_units(shown, told->units);
    for (size_t i = 0; i < shown->units.count; i++) {
        struct who who = shown->units.units[i].unit.who;

        if (who.side == event->target.side && who.index == event->target.index)
            follow(&shown->units.units[i], event);
    }
    if (event->type == EVENT_TURN)
        shown->base.turn = (int32_t)event->amount;
    shown->base.time = event->time;
    sink->take(sink, &shown->base, event);
}

void shown_tell(struct shown_battle *shown, const struct script_result *report, struct sink *sink)
{
    struct fray_battle *base = &shown->base;
    json_t *items = json_object_get(report->answer, "items");

    for (size_t i = 0; sink && i < report->event_count; i++)
        tell_event(shown, &report->events[i], sink);
    set_units(shown, report->units);
    if (items) {
        json_decref(shown->items);
        shown->items = json_incref(items);
    }
    base->outcome = report->outcome;
    base->awaited = report->wait == FRAY_WAIT_DECISION;
    base->turn = report->turn;
    base->time = report->time;
    base->rng.draws = (uint64_t)report->draws;
    base->exp = report->exp;
    base->gold = report->gold;
    snprintf(shown->error_text, sizeof shown->error_text, "%s", report->error ? report->error : "");
}
