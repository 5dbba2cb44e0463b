/* A scripted battle as a value: showing it, copying it and storing it. */
#include "server/scripted/battle.h"

#include "server/runner/shown.h"
#include "server/scripted/report.h"

#include <stdlib.h>

enum { REPORT_BYTES = 32 * 1024, INPUT_BYTES = 2 * 1024 }; /* About, as jansson's trees. */

struct live_battle *scripted_new(const struct backend *backend, const struct fray_game *game,
                                 json_t *origin)
{
    struct live_battle *battle = memory_new(1, sizeof *battle);

    battle->head.game = game;
    battle->head.seats = 1;
    battle->backend = (const struct scripted_backend *)backend;
    battle->origin = origin;
    battle->inputs = json_array();
    battle->reports = json_array();
    return battle;
}

static json_t *current(const struct live_battle *battle)
{
    return json_array_get(battle->reports, 0);
}

json_t *scripted_latest(const struct live_battle *battle)
{
    return json_array_get(battle->reports, json_array_size(battle->reports) - 1);
}

void scripted_refresh(struct live_battle *battle)
{
    struct fray_battle *head = &battle->head;
    const json_t *report = current(battle);
    const json_t *next = json_array_get(battle->reports, 1);

    head->time = report_count(next ? next : report, "time");
    head->turn = (int32_t)report_count(report, "turn");
    head->rng.draws = (uint64_t)(battle->earlier_draws + report_count(report, "draws"));
    head->outcome = next ? FRAY_UNDECIDED : report_outcome(report);
    head->awaited = !next && !head->outcome;
    head->size = json_array_size(battle->reports) * REPORT_BYTES +
                 json_array_size(battle->inputs) * INPUT_BYTES +
                 2 * json_string_length(scripted_party_save(battle));
}

static void tell_events(const struct live_battle *battle, struct sink *sink)
{
    struct shown_battle *shown = battle->backend->shown;
    struct script_result result;

    script_result_read(&result, battle->head.game, current(battle), &(struct problem){ 0 });
    if (shown)
        shown_tell(shown, &result, sink);
    for (size_t i = 0; !shown && i < result.event_count; i++)
        sink->take(sink, &battle->head, &result.events[i].event);
    script_result_close(&result);
}

enum fray_wait scripted_step(struct fray_battle *head, int64_t horizon, struct sink *sink)
{
    struct live_battle *battle = (struct live_battle *)head;

    while (json_array_size(battle->reports) > 1) {
        if (head->time > horizon)
            return FRAY_WAIT_TIME;
        json_array_remove(battle->reports, 0);
        scripted_refresh(battle);
        if (sink)
            tell_events(battle, sink);
    }
    return head->outcome ? FRAY_WAIT_NOTHING : FRAY_WAIT_DECISION;
}

size_t scripted_slots(const struct fray_battle *head, int seat)
{
    const json_t *request = report_request(current((const struct live_battle *)head));
    const json_t *slots = json_object_get(request, "slots");

    if (seat != 0 || !head->awaited)
        return 0;
    return slots ? json_array_size(slots) : 1;
}

void scripted_view(struct writer *writer, const struct fray_battle *head, const struct view *view)
{
    report_write_state(writer, current((const struct live_battle *)head), head, view);
}

struct fray_battle *scripted_fork(const struct fray_battle *head)
{
    struct live_battle *fork = memory_copy(head, sizeof *fork);

    json_incref(fork->origin);
    json_incref(fork->party);
    fork->inputs = json_copy(fork->inputs);
    fork->reports = json_copy(fork->reports);
    return &fork->head;
}

/* The reports that are not due yet stay, so the new rolls begin at the next decision. */
void scripted_reseed(struct fray_battle *head, uint64_t seed)
{
    struct live_battle *battle = (struct live_battle *)head;

    if (!scripted_party_rebase(battle, seed))
        json_array_append_new(battle->inputs,
                              json_pack("{s:s, s:I}", "op", "reseed", "seed", (json_int_t)seed));
}

void scripted_release(struct fray_battle *head)
{
    struct live_battle *battle = (struct live_battle *)head;

    if (!battle)
        return;
    json_decref(battle->origin);
    json_decref(battle->inputs);
    json_decref(battle->reports);
    json_decref(battle->party);
    free(battle);
}

void scripted_save(struct writer *writer, const struct fray_battle *head)
{
    const struct live_battle *battle = (const struct live_battle *)head;

    write_open(writer, '{');
    write_json(write_key(writer, "origin"), battle->origin);
    write_json(write_key(writer, "inputs"), battle->inputs);
    write_json(write_key(writer, "reports"), battle->reports);
    if (battle->party)
        write_json(write_key(writer, "party"), battle->party);
    write_bool(write_key(writer, "is_party"), battle->head.is_party);
    write_int(write_key(writer, "earlier_draws"), battle->earlier_draws);
    write_close(writer, '}');
}

struct fray_battle *scripted_restore(const struct backend *backend, const struct fray_game *game,
                                     json_t *saved, struct problem *problem)
{
    struct node root = node_root(saved, NULL, problem);
    struct node inputs = node_member(&root, "inputs");
    struct node reports = node_member(&root, "reports");
    struct live_battle *battle =
        scripted_new(backend, game, json_deep_copy(node_member(&root, "origin").json));

    read_object(MEMBER(&root, "origin"), NULL);
    EACH_ITEM(input, &inputs) {
        if (read_object(&input, NULL))
            json_array_append_new(battle->inputs, json_deep_copy(input.json));
    }
    if (!read_length(&reports, SIZE_MAX))
        node_fail(&reports, PROBLEM_MISSING_FIELD, "there must be at least one report");
    EACH_ITEM(report, &reports) {
        json_t *copy = json_deep_copy(report.json);

        if (report_accept(copy, scripted_latest(battle), game, problem))
            json_array_append(battle->reports, copy);
        json_decref(copy);
    }
    battle->party = json_deep_copy(node_member(&root, "party").json);
    battle->head.is_party = read_bool_or(MEMBER(&root, "is_party"), false);
    battle->earlier_draws = read_integer(MEMBER(&root, "earlier_draws"), 0, RNG_MAX_SEED);
    scripted_refresh(battle);
    if (node_ok(&root))
        return &battle->head;
    scripted_release(&battle->head);
    return NULL;
}
