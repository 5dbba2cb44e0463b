/* Many creations and commands in one request, in order. Each succeeds or fails by itself. */
#include "server/base/errors.h"
#include "server/routes/call.h"

#include <inttypes.h>

#define SLICE_NS NS_PER_MS /* After which other clients get a turn. */

struct batch {
    size_t next;
    size_t claimed;    /* How much of the answer counts against the buffers. */
    uint64_t failures; /* The store's, when the batch began. */
    struct problem problem;
};

/* A request is not done once the answer so far has outgrown its room. */
static void check_room(struct call *call, const struct node *item)
{
    struct batch *batch = call->progress;
    size_t size = call->exchange.answer.size;
    uint64_t limit = call->service->limits.batch_bytes;

    if (size > limit)
        node_fail(item, PROBLEM_TOO_LARGE,
                  "not done, as the answer is over %" PRIu64 " bytes already", limit);
    else if (http_claim_room(&call->exchange, size - batch->claimed, item->problem))
        batch->claimed = size;
}

static void begin_request(struct call *call, const struct node *item)
{
    bool creates = MEMBER(item, "create")->json;

    read_object(item,
                creates ? WORDS("create") : WORDS("id", "seat_token", COMMAND_FIELDS, "create"));
    call->request = (struct session_request){
        .call = call,
        .problem = item->problem,
        .id = creates ? NULL : read_text(MEMBER(item, "id")),
        .token = read_text_or(MEMBER(item, "seat_token"), NULL),
        .fields = read_text_or(MEMBER(&call->body, "fields"), NULL),
    };
    check_room(call, item);
}

/* False while it waits. */
static bool run_request(struct call *call, const struct node *item)
{
    struct writer *answer = &call->exchange.answer;
    struct node setup = node_member(item, "create");
    enum reply reply = REPLY_FAILED;

    if (!call->request.call)
        begin_request(call, item);
    if (node_ok(item))
        reply = setup.json ? request_create(&call->request, &setup)
                           : request_command(&call->request, item);
    if (!node_ok(item)) {
        error_log("POST /v1/batch", item->problem);
        write_open(answer, '{');
        http_write_problem(write_key(answer, "problem"), item->problem);
        write_close(answer, '}');
        item->problem->kind = PROBLEM_NONE;
    } else if (reply == REPLY_WAITING) {
        return false;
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

    batch->failures = call->service->store.failures;
    write_open(&call->exchange.answer, '{');
    write_open(write_key(&call->exchange.answer, "results"), '[');
    return batch;
}

enum reply run_batch(struct call *call)
{
    struct node requests = node_member(&call->body, "requests");
    uint64_t start = uv_hrtime();

    if (!call->progress)
        call->progress = begin_batch(call);
    struct batch *batch = call->progress;

    if (!batch)
        return REPLY_FAILED;
    requests.problem = &batch->problem;
    while (batch->next < json_array_size(requests.json)) {
        if (!run_request(call, ITEM(&requests, batch->next)))
            return REPLY_WAITING;
        batch->next++;
        if (uv_hrtime() - start > SLICE_NS) {
            defer(&call->service->deferred, &call->waiter);
            return REPLY_WAITING;
        }
    }
    /* A batch can span several commits. */
    if (batch->failures != call->service->store.failures)
        return REFUSE(&call->exchange.problem, PROBLEM_STORAGE,
                      "storage failed during the batch; send it again with the same seqs");
    write_close(&call->exchange.answer, ']');
    write_close(&call->exchange.answer, '}');
    return REPLY_OK;
}
