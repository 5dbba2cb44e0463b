#include "server/scripts/worker.h"

#include "server/scripts/program.h"

#include <stdlib.h>
#include <uv.h>

struct script_worker {
    struct process *process; /* NULL once it is dead. */
    struct script_game *game;
    struct script_limits limits;
    struct writer line;
    json_t *info;
    uint64_t tag;
    bool is_worn;
};

static const char *const failures[] = {
    [PROCESS_ANSWERED] = "the game's scripts garbled their worker's answer",
    [PROCESS_ENDED] = "the game's scripts crashed their worker, or took all its memory at once",
    [PROCESS_LATE] = "the game would hang: its scripts gave no answer in time",
    [PROCESS_TOO_LONG] = "the game's scripts gave an answer of more than 64 MiB",
    [PROCESS_STOPPED] = "the battle was stopped",
};

static json_t *kill_worker(struct script_worker *worker, enum problem_kind kind, const char *cause,
                           struct problem *problem)
{
    problem_raise(problem, kind, "%s", cause);
    process_free(worker->process);
    worker->process = NULL;
    return NULL;
}

static const char *text_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* Sends `worker->line`, and gives the object that comes back. */
static json_t *exchange(struct script_worker *worker, uint64_t deadline, const atomic_bool *stop,
                        struct problem *problem)
{
    write_raw(&worker->line, "\n", 1);
    enum process_status status =
        process_exchange(worker->process, worker->line.bytes, worker->line.size, deadline, stop);
    size_t size = 0;
    const char *line = status == PROCESS_ANSWERED ? process_line(worker->process, &size) : NULL;
    json_t *message = line ? json_loadb(line, size, 0, NULL) : NULL;

    /* JavaScript writes numbers up to 1e21 as integers, which a variable or a bag may reach. */
    if (line && !message)
        message = json_loadb(line, size, JSON_DECODE_INT_AS_REAL, NULL);
    const char *fatal = text_in(message, "fatal");

    worker->line.size = 0;
    if (json_is_object(message) && !fatal)
        return message;
    kill_worker(worker, status == PROCESS_STOPPED ? PROBLEM_BUSY : PROBLEM_BAD_GAME,
                fatal ? fatal : failures[status], problem);
    json_decref(message);
    return NULL;
}

/* Only the codes of a request at fault, so that a game cannot pose as fray's own failure. */
static void raise_refusal(const json_t *refusal, struct problem *problem)
{
    static const enum problem_kind kinds[] = {
        PROBLEM_UNKNOWN_FIELD, PROBLEM_MISSING_FIELD, PROBLEM_WRONG_TYPE, PROBLEM_NOT_AWAITING,
        PROBLEM_CONFLICT,      PROBLEM_OUT_OF_RANGE,  PROBLEM_UNKNOWN_ID, PROBLEM_INVALID,
        PROBLEM_ILLEGAL,       PROBLEM_UNSUPPORTED,
    };
    const char *code = text_in(refusal, "code");
    const char *pointer = text_in(refusal, "pointer");
    const char *detail = text_in(refusal, "detail");
    enum problem_kind kind = PROBLEM_BAD_GAME;

    for (size_t i = 0; code && i < COUNT_OF(kinds); i++) {
        if (strcmp(code, problem_code(&(struct problem){ .kind = kinds[i] })) == 0)
            kind = kinds[i];
    }
    problem_raise_at(problem, kind, NULL, pointer ? pointer : "", detail ? detail : "refused");
}

json_t *script_worker_call(struct script_worker *worker, json_t *request, const atomic_bool *stop,
                           struct problem *problem)
{
    uint64_t deadline = uv_hrtime() + (uint64_t)worker->limits.call_ms * 1000000;

    if (!worker->process) {
        problem_raise(problem, PROBLEM_BAD_GAME, "%s", failures[PROCESS_ENDED]);
        return NULL;
    }
    write_json(&worker->line, request);
    json_t *answer = exchange(worker, deadline, stop, problem);

    while (text_in(answer, "read")) {
        script_game_write_file(worker->game, text_in(answer, "read"), &worker->line);
        json_decref(answer);
        answer = exchange(worker, deadline, stop, problem);
    }
    worker->is_worn |= json_is_true(json_object_get(answer, "worn"));
    if (!json_object_get(answer, "problem"))
        return answer;
    raise_refusal(json_object_get(answer, "problem"), problem);
    json_decref(answer);
    return NULL;
}

static bool send_program(struct script_worker *worker, const atomic_bool *stop,
                         struct problem *problem)
{
    json_t *program = json_object();

    for (const struct script_module *module = script_modules; module->path; module++)
        json_object_set_new(program, module->path, json_string((const char *)module->text));
    json_t *request = json_pack("{s:o, s:{s:i, s:i}}", "program", program, "limits", "stall_ms",
                                worker->limits.stall_ms, "memory_mb", worker->limits.memory_mb);
    struct problem failure = { 0 };
    json_t *answer = script_worker_call(worker, request, stop, &failure);

    json_decref(request);
    json_decref(answer);
    if (failure.kind == PROBLEM_BUSY)
        return problem_raise(problem, failure.kind, "%s", failure.detail);
    return !failure.kind || problem_raise(problem, PROBLEM_UNSUPPORTED,
                                          "Node.js does not start inside fray's containment");
}

static bool boot(struct script_worker *worker, json_t *tuning, const atomic_bool *stop,
                 struct problem *problem)
{
    json_t *request = script_game_boot_request(worker->game);
    struct problem failure = { 0 };

    if (tuning)
        json_object_set(request, "tuning", tuning);
    worker->info = script_worker_call(worker, request, stop, &failure);
    json_decref(request);
    if (failure.kind == PROBLEM_BAD_GAME)
        return problem_raise(problem, PROBLEM_UNSUPPORTED, "the game does not boot: %.400s",
                             failure.detail);
    return !failure.kind || problem_raise(problem, failure.kind, "%s", failure.detail);
}

struct script_worker *script_worker_new(const struct node_program *node, struct script_game *game,
                                        const struct script_limits *limits, json_t *tuning,
                                        const atomic_bool *stop, struct problem *problem)
{
    struct script_worker *worker = memory_new(1, sizeof *worker);

    worker->game = script_game_retain(game);
    worker->limits = *limits;
    worker->process =
        node_start(node, (const char *)script_modules[0].text, limits->memory_mb, problem);
    if (worker->process && send_program(worker, stop, problem) &&
        boot(worker, tuning, stop, problem))
        return worker;
    script_worker_free(worker);
    return NULL;
}

void script_worker_free(struct script_worker *worker)
{
    if (!worker)
        return;
    if (worker->process)
        process_free(worker->process);
    script_game_release(worker->game);
    json_decref(worker->info);
    free(worker->line.bytes);
    free(worker);
}

bool script_worker_is_alive(const struct script_worker *worker)
{
    return worker->process;
}

bool script_worker_is_fit(const struct script_worker *worker)
{
    return worker->process && !worker->is_worn;
}

const struct script_game *script_worker_game(const struct script_worker *worker)
{
    return worker->game;
}

const json_t *script_worker_info(const struct script_worker *worker)
{
    return worker->info;
}

uint64_t script_worker_tag(const struct script_worker *worker)
{
    return worker->tag;
}

void script_worker_set_tag(struct script_worker *worker, uint64_t tag)
{
    worker->tag = tag;
}
