/* Many requests about battles at once, in order. Each succeeds or fails by itself. */
#include "server/base/errors.h"
#include "server/base/reserve.h"
#include "server/routes/call.h"

#include <inttypes.h>

#define SLICE_NS NS_PER_MS /* After which other clients get a turn. */

struct batch {
    size_t next;
    size_t claimed; /* How much of the answer counts against the buffers. */
    bool is_new;    /* The request has made its battle, and goes on with a move in it. */
    struct problem problem;
};

/* A request is not done once the answer so far has outgrown its room. */
static void check_room(struct call *call, const struct node *item)
{
    struct batch *batch = call->progress;
    size_t size = call->pieces.bytes + call->exchange.answer.size;
    uint64_t limit = call->service->limits.batch_bytes;

    if (size > limit)
        node_fail(item, PROBLEM_TOO_LARGE,
                  "not done, as the answer is over %" PRIu64 " bytes already", limit);
    else if (reserve_check(item->problem) &&
             http_claim_room(&call->exchange, size - batch->claimed, item->problem))
        batch->claimed = size;
}

static void check_fields(const struct node *item)
{
    if (MEMBER(item, "create")->json)
        read_object(item, WORDS("create", MOVE_FIELDS));
    else if (MEMBER(item, "fork")->json)
        read_object(item, WORDS("id", "seat_token", "fork", MOVE_FIELDS));
    else if (read_bool_or(MEMBER(item, "delete"), false))
        read_object(item, WORDS("id", "seat_token", "delete"));
    else
        read_object(item, WORDS("id", "seat_token", COMMAND_FIELDS, "create", "fork", "delete"));
}

static bool has_move(const struct node *item)
{
    return MEMBER(item, "commands")->json || MEMBER(item, "policy")->json ||
           MEMBER(item, "finish")->json;
}

static void begin_request(struct call *call, const struct node *item)
{
    bool creates = MEMBER(item, "create")->json;

    check_fields(item);
    call->request = (struct session_request){
        .call = call,
        .problem = item->problem,
        .id = creates ? NULL : read_text(MEMBER(item, "id")),
        .token = read_text_or(MEMBER(item, "seat_token"), NULL),
        .fields = read_text_or(MEMBER(&call->body, "fields"), NULL),
        .quiet = has_move(item),
    };
    check_room(call, item);
}

/* A move that is refused takes its new battle along, whose id the client would never learn. */
static enum reply start_and_move(struct call *call, const struct node *item)
{
    struct batch *batch = call->progress;
    struct session_request *request = &call->request;
    struct node setup = node_member(item, "create");

    if (!batch->is_new) {
        enum reply started = setup.json ? request_create(request, &setup)
                                        : request_fork(request, MEMBER(item, "fork"));

        if (started != REPLY_CREATED || !request->quiet)
            return started;
        batch->is_new = true;
        request->accepted = false;
        request->token = request->session->record.facts.players[SPECTATOR].token;
    }
    enum reply moved = request_command(request, item);

    batch->is_new = moved == REPLY_WAITING;
    if (moved == REPLY_FAILED && !session_is_gone(request->session))
        session_delete(request->session);
    return moved;
}

static enum reply delete_battle(struct call *call)
{
    struct writer *answer = &call->exchange.answer;
    enum reply reply = request_delete(&call->request);

    if (reply == REPLY_NO_CONTENT) {
        write_open(answer, '{');
        write_bool(write_key(answer, "deleted"), true);
        write_close(answer, '}');
    }
    return reply;
}

static enum reply serve_request(struct call *call, const struct node *item)
{
    if (MEMBER(item, "create")->json || MEMBER(item, "fork")->json)
        return start_and_move(call, item);
    if (json_is_true(MEMBER(item, "delete")->json))
        return delete_battle(call);
    return request_command(&call->request, item);
}

/* False while it waits. */
static bool run_request(struct call *call, const struct node *item)
{
    struct writer *answer = &call->exchange.answer;
    enum reply reply = REPLY_FAILED;

    if (!call->request.call)
        begin_request(call, item);
    if (node_ok(item))
        reply = serve_request(call, item);
    if (reply == REPLY_WAITING)
        return false; /* Another thread may have the problem meanwhile. */
    if (!node_ok(item)) {
        error_log("POST /v1/batch", item->problem);
        write_open(answer, '{');
        http_write_problem(write_key(answer, "problem"), item->problem);
        write_close(answer, '}');
        item->problem->kind = PROBLEM_NONE;
    }
    request_close(&call->request);
    call->request.call = NULL;
    return true;
}

static struct batch *begin_batch(struct call *call)
{
    struct node requests = node_member(&call->body, "requests");
    uint64_t limit = call->service->limits.batch_size;

    read_object(&call->body, WORDS("requests", "fields"));
    read_text_or(MEMBER(&call->body, "fields"), NULL);
    if (!requests.json)
        node_fail(&requests, PROBLEM_MISSING_FIELD, "requests is missing; it must be a list");
    if (read_length(&requests, SIZE_MAX) > limit)
        node_fail(&requests, PROBLEM_TOO_LARGE, "a batch holds at most %" PRIu64 " requests",
                  limit);
    if (!node_ok(&requests))
        return NULL;
    struct batch *batch = memory_new(1, sizeof *batch);

    batch->next = call->pieces.entries;
    return batch;
}

/* False while some are left to do. None is begun once storage has failed or the server stops. */
static bool run_requests(struct call *call, const struct node *requests)
{
    struct batch *batch = call->progress;
    uint64_t start = uv_hrtime();

    while (batch->next < json_array_size(requests->json)) {
        if (!call->request.call && (call->pieces.failed || call_is_cut_off(call)))
            break;
        if (!run_request(call, ITEM(requests, batch->next)))
            return false;
        batch->next++;
        if (uv_hrtime() - start > SLICE_NS) {
            defer(&call->service->deferred, &call->waiter);
            return false;
        }
    }
    return true;
}

enum reply run_batch(struct call *call)
{
    struct node requests = node_member(&call->body, "requests");
    struct writer *answer = &call->exchange.answer;

    if (!call->progress)
        call->progress = begin_batch(call);
    struct batch *batch = call->progress;

    if (!batch)
        return REPLY_FAILED;
    requests.problem = &batch->problem;
    call->pieces.awaited = run_requests(call, &requests);
    pieces_cut(call, batch->next);
    if (!call->pieces.awaited || call->pieces.pending)
        return REPLY_WAITING;
    write_open(answer, '{');
    write_open(write_key(answer, "results"), '[');
    if (!pieces_join(call, json_array_size(requests.json)))
        return REPLY_FAILED;
    write_close(answer, ']');
    write_close(answer, '}');
    return REPLY_OK;
}
