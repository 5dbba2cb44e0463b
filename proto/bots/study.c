/* A study in which the caller's function plays seat 0, on the calling thread. */
#include "proto/study/study.h"

#include "proto/bots/calls.h"
#include "proto/bots/decision.h"
#include "proto/bots/observation.h"
#include "proto/codec.h"
#include "proto/files.h"
#include "proto/fray-bot.h"
#include "proto/report/report.h"
#include "proto/study/runner.h"

#include <stdlib.h>
#include <time.h>

struct order {
    const char *folder, *request, *name;
    fray_chooser choose;
    void *context;
};

struct guest {
    struct runner runner;
    const struct order *order;
    struct spaces spaces;
    struct decision decision;
    struct observation observation;
    float *numbers;
    uint8_t *mask;
    struct progress *progress;
    struct problem *problem;
};

struct guest_policy {
    struct policy policy;
    struct guest *guest;
};

static void act(const struct policy *policy, struct player *player, struct fray_battle *battle,
                int seat, struct sink *sink)
{
    struct guest *guest = ((const struct guest_policy *)policy)->guest;
    struct decision *decision = &guest->decision;

    (void)player;
    decision->question = (struct question){ .seat = seat };
    observation_take(&guest->observation, &guest->spaces, battle, seat);
    while (decision_fits(&guest->spaces, battle, guest->problem)) {
        decision_ask(decision, &guest->spaces, battle);
        decision_write_mask(decision, &guest->spaces, guest->mask);
        observation_write(&guest->observation, &guest->spaces, &decision->question, guest->numbers);
        int32_t action = guest->order->choose(guest->order->context, guest->numbers, guest->mask);

        if (!decision_allows(decision, action)) {
            problem_raise(guest->problem, PROBLEM_ILLEGAL,
                          "the policy chose action %d, which its mask does not allow", action);
            break;
        }
        decision_take(decision, &guest->spaces, battle, action, sink);
        if (!decision->question.slot)
            return;
    }
    guest->progress->stop = true;
}

/* A scenario that names a policy keeps it, so that a comparison can have both. */
static struct match *open_match(const struct scenario *scenario, const struct guest_policy *own)
{
    const struct policy *policies[SEAT_LIMIT] = { scenario->policies[0], scenario->policies[1] };

    if (!scenario->policy_json) {
        policies[0] = &own->policy;
        json_object_set_new(scenario->description, "policy", json_string(own->policy.name));
    }
    struct match *match = native_match_new(scenario->setup, policies);

    match->stop = &own->guest->progress->stop;
    return match;
}

static double seconds_now(void)
{
    struct timespec now = { 0 };

    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void run(struct runner *runner, const struct task *task, struct progress *progress)
{
    struct guest *guest = (struct guest *)runner;
    struct guest_policy own = { { .name = guest->order->name, .act = act }, guest };
    struct match **matches = memory_new(task->scenario_count, sizeof(struct match *));
    void *part = memory_new(1, task->part_size);
    double began = seconds_now();

    guest->progress = progress;
    for (size_t i = 0; i < task->scenario_count; i++)
        matches[i] = open_match(&task->scenarios[i], &own);
    task->open(part, task->whole, matches);
    for (int64_t i = 0; i < task->count && !progress->stop; i++) {
        task->play(part, task->seed + (uint64_t)i);
        progress->played++;
    }
    task->close(part, task->whole);
    for (size_t i = 0; i < task->scenario_count; i++)
        match_close(matches[i]);
    progress->seconds += seconds_now() - began;
    free(part);
    free(matches);
}

static void conclude(struct runner *runner, json_t *result, json_t *sums)
{
    (void)runner;
    (void)sums;
    json_object_set_new(result, "backend", json_string("native"));
    json_object_set_new(result, "backend_reason",
                        json_string("a function plays only by the native rules"));
}

static bool can_play(const struct study *study, const struct fray_game *game,
                     struct problem *problem)
{
    char reason[REASON_SIZE] = "the request asks for them";

    if (study_backend(study) == BACKEND_NATIVE ||
        (study_backend(study) == BACKEND_AUTO &&
         !fray_game_needs_scripts(game, reason, sizeof reason)))
        return true;
    return problem_raise(problem, PROBLEM_UNSUPPORTED,
                         "a study cannot have a function play by the game's scripts; the backend "
                         "\"native\" plays by the stock rules. The scripts are needed because %s",
                         reason);
}

static void write_report(struct writer *writer, const char *key, struct writer *report)
{
    write_text(write_key(writer, key), writer_text(report));
    report->size = 0;
}

static char *write_answer(json_t *result)
{
    struct writer writer = { 0 };
    struct writer report = { 0 };

    write_open(&writer, '{');
    write_json(write_key(&writer, "result"), result);
    report_text(&report, result);
    write_report(&writer, "text", &report);
    report_csv(&report, result);
    write_report(&writer, "csv", &report);
    report_html(&report, result, NULL);
    write_report(&writer, "html", &report);
    write_close(&writer, '}');
    writer_text(&writer);
    free(report.bytes);
    return writer.bytes;
}

static char *play(struct study *study, const struct fray_game *game, const struct order *order,
                  struct problem *problem)
{
    struct arena arena = { 0 };
    struct guest guest = {
        .runner = { run, conclude, NULL },
        .order = order,
        .spaces = spaces_of(game),
        .problem = problem,
    };

    guest.numbers = arena_new(&arena, guest.spaces.observation_size, sizeof(float));
    guest.mask = arena_new(&arena, guest.spaces.action_count, 1);
    observation_open(&guest.observation, &guest.spaces,
                     arena_new(&arena, guest.spaces.items, sizeof(struct holding)), &arena);
    decision_open(&guest.decision, &guest.spaces,
                  arena_new(&arena, guest.spaces.action_count, sizeof(struct fray_option)), &arena);
    json_t *result = study_run(study, &guest.runner, problem);
    char *answer = problem->kind ? NULL : write_answer(result);

    json_decref(result);
    arena_release(&arena);
    return answer;
}

/* The other studies bring policies of their own, which a function cannot stand in for. */
static json_t *read_request(const char *text, struct problem *problem)
{
    json_t *json = parse_json(text, strlen(text), JSON_REJECT_DUPLICATES, NULL, problem);
    struct node request = node_root(json, NULL, problem);

    read_object(&request, NULL);
    read_word(MEMBER(&request, "study"), WORDS("sim", "compare", "sweep", "solve", "campaign"));
    if (MEMBER(&request, "policy")->json)
        node_fail(MEMBER(&request, "policy"), PROBLEM_INVALID, "the function is the policy");
    return json;
}

static void *run_study(void *input, struct problem *problem)
{
    const struct order *order = input;
    json_t *request = read_request(order->request, problem);
    json_t *source = problem->kind ? NULL : source_read(order->folder, problem);
    struct fray_game *game = source ? source_load(source, problem) : NULL;
    struct story *story = game ? story_new(game, source, order->folder) : NULL;
    struct study *study = story ? study_new(request, story, problem) : NULL;
    char *answer =
        study && can_play(study, game, problem) ? play(study, game, order, problem) : NULL;

    study_free(study);
    story_release(story);
    fray_game_free(game);
    json_decref(source);
    json_decref(request);
    return answer;
}

char *fray_study_run(const char *folder, const char *request, const char *name, fray_chooser choose,
                     void *context, char *error, size_t error_size)
{
    return attempt_telling(run_study, &(struct order){ folder, request, name, choose, context },
                           error, error_size);
}
