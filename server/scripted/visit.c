#include "server/scripted/visit.h"

#include "server/scripted/report.h"
#include "server/scripts/pool.h"
#include "server/scripts/worker.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    SLICE_MS = 100,         /* Of battle time, between two reports of a battle that is watched. */
    MOST_SLICES = 600,      /* For one move. What lies beyond them comes in one report. */
    MOST_PARTY_INPUTS = 64, /* A party that has more starts from its save instead. */
};

/* Names the place that the inputs lead to, so that the pool can find a worker that is there. */
static uint64_t tag_of(const struct live_battle *battle)
{
    struct writer text = { 0 };

    write_json(&text, battle->origin);
    write_json(&text, battle->inputs);
    uint64_t tag = XXH3_64bits(text.bytes, text.size) | 1;

    free(text.bytes);
    return tag;
}

/* Takes over the request. */
static json_t *ask(struct visit *visit, json_t *request)
{
    json_t *answer = script_worker_call(visit->worker, request, visit->stop, visit->problem);

    json_decref(request);
    return answer;
}

/* The battle's time cannot go back behind `previous`, which may be NULL. */
static json_t *ask_for_report(struct visit *visit, json_t *request, const json_t *previous)
{
    json_t *report = ask(visit, request);

    if (!report || report_accept(report, previous, visit->battle->head.game, visit->problem))
        return report;
    visit->in_step = false;
    json_decref(report);
    return NULL;
}

static json_t *bare_request(const char *op)
{
    return json_pack("{s:s}", "op", op);
}

static bool take_worker(struct visit *visit)
{
    const struct scripted_backend *backend = visit->battle->backend;
    uint64_t tag = tag_of(visit->battle);
    struct problem cause = { 0 };

    visit->worker = script_pool_take(backend->pool, backend->game, tag, visit->stop, &cause);
    if (!visit->worker)
        return problem_raise(visit->problem, cause.kind,
                             "the game's scripts cannot run: %.380s. To play a new battle by the "
                             "stock rules instead, send \"backend\": \"native\"",
                             cause.detail);
    visit->in_step = script_worker_tag(visit->worker) == tag;
    return true;
}

/* Returns the report at the end of the inputs. */
static json_t *replay(struct visit *visit)
{
    const struct live_battle *battle = visit->battle;
    json_t *report = NULL;

    for (size_t i = 0; i <= json_array_size(battle->inputs); i++) {
        json_t *input = i ? json_array_get(battle->inputs, i - 1) : battle->origin;

        json_decref(report);
        report = ask(visit, json_incref(input));
        if (!report)
            return NULL;
        json_decref(report);
        report = ask_for_report(visit, bare_request("step"), NULL);
        if (!report)
            return NULL;
    }
    return report;
}

static bool are_alike(const json_t *report, const json_t *other)
{
    for (const char *const *key = WORDS("turn", "draws", "units"); *key; key++) {
        if (!json_equal(json_object_get(report, *key), json_object_get(other, *key)))
            return false;
    }
    return true;
}

/* A plugin may keep state between battles, and a later release may drive the game otherwise. */
static bool catch_up(struct visit *visit)
{
    struct live_battle *battle = visit->battle;
    json_t *report = replay(visit);
    bool is_a_save = battle->head.is_party && !json_array_size(battle->inputs);
    bool differs = report && !is_a_save && !are_alike(report, scripted_latest(battle));

    visit->in_step = report && !differs;
    json_decref(report);
    if (differs && scripted_party_rebase(battle, scripted_party_next_seed(battle)))
        return catch_up(visit);
    if (differs)
        problem_raise(visit->problem, PROBLEM_CONFLICT,
                      "the game's scripts no longer play this battle's moves as they did, so it "
                      "can be read but cannot go on");
    return visit->in_step;
}

/* A worker that dies ends the battle, as the game would have hung or crashed. */
static bool end_in_error(struct visit *visit)
{
    struct live_battle *battle = visit->battle;

    if (script_worker_is_alive(visit->worker) || (visit->stop && *visit->stop) ||
        battle->head.is_party || !scripted_latest(battle))
        return false;
    json_array_append_new(
        battle->reports, report_ended(scripted_latest(battle), FRAY_ERROR, visit->problem->detail));
    *visit->problem = (struct problem){ 0 };
    visit->in_step = false;
    return true;
}

/* Steps to the next decision. A battle that is watched gets a report whenever something happens. */
static bool play_on(struct visit *visit)
{
    struct live_battle *battle = visit->battle;
    bool watched = !visit->hurried && json_is_true(json_object_get(battle->origin, "full_frames"));
    int64_t horizon = report_count(scripted_latest(battle), "time");

    for (int slices = 0;; slices++) {
        json_t *request = bare_request("step");
        bool sliced = watched && slices < MOST_SLICES;

        horizon += SLICE_MS;
        if (sliced)
            json_object_set_new(request, "horizon", json_integer(horizon));
        json_t *report = ask_for_report(visit, request, scripted_latest(battle));

        if (!report)
            return end_in_error(visit);
        visit->in_step = !sliced || !report_is_running(report);
        if (visit->in_step || json_array_size(json_object_get(report, "events")))
            json_array_append(battle->reports, report);
        json_decref(report);
        if (visit->in_step)
            return true;
    }
}

bool visit_start(struct visit *visit)
{
    struct live_battle *battle = visit->battle;
    json_t *report =
        take_worker(visit) ? ask_for_report(visit, json_incref(battle->origin), NULL) : NULL;

    visit->in_step = false;
    if (!report)
        return false;
    /* Once to show until the first step, and once for that step to tell its events. */
    json_array_append(battle->reports, report);
    json_array_append_new(battle->reports, report);
    return play_on(visit);
}

bool visit_submit(struct visit *visit, json_t *request)
{
    struct live_battle *battle = visit->battle;

    if (json_array_size(battle->inputs) >= MOST_PARTY_INPUTS)
        scripted_party_rebase(battle, scripted_party_next_seed(battle));
    if (!request || (!visit->worker && !take_worker(visit)) ||
        (!visit->in_step && !catch_up(visit))) {
        json_decref(request);
        return false;
    }
    json_t *report = ask_for_report(visit, json_incref(request), scripted_latest(battle));

    /* A refusal has changed nothing. */
    if (report || !script_worker_is_alive(visit->worker)) {
        visit->in_step = false;
        json_array_append(battle->inputs, request);
    }
    json_decref(request);
    if (!report)
        return end_in_error(visit);
    json_array_append_new(battle->reports, report);
    return play_on(visit);
}

/* The report of the party that walks out of a battle. The worker then holds that party. */
static json_t *leave_battle(struct visit *visit, json_t *save)
{
    json_t *report = ask_for_report(
        visit, json_pack("{s:s, s:{s:O}, s:i}", "op", "start", "setup", "save", save, "seed", 0),
        NULL);

    visit->in_step = false;
    if (!report || report_outcome(scripted_latest(visit->battle)) != FRAY_DEFEAT)
        return report;
    json_t *over = report_ended(report, FRAY_DEFEAT, NULL);

    json_decref(report);
    return over;
}

static bool learn_party(struct visit *visit)
{
    struct live_battle *battle = visit->battle;
    json_t *party = ask(visit, bare_request("save"));
    json_t *save = json_object_get(party, "save");

    if (party && !json_is_string(save))
        problem_raise(visit->problem, PROBLEM_BAD_GAME, "the game's scripts made no save");
    if (!visit->problem->kind && !battle->head.is_party)
        json_object_set_new(party, "report", leave_battle(visit, save));
    if (!visit->problem->kind)
        json_object_set_new(party, "options", ask(visit, bare_request("options")));
    json_decref(battle->party);
    battle->party = party;
    return json_object_get(party, "options") != NULL;
}

bool visit_end(struct visit *visit, bool succeeded)
{
    struct live_battle *battle = visit->battle;
    enum fray_outcome outcome = report_outcome(scripted_latest(battle));

    if (succeeded && visit->in_step &&
        (battle->head.is_party || (battle->party && outcome && outcome != FRAY_ERROR)))
        succeeded = learn_party(visit);
    if (visit->worker)
        script_pool_give(battle->backend->pool, visit->worker, visit->in_step ? tag_of(battle) : 0);
    scripted_refresh(battle);
    return succeeded;
}
