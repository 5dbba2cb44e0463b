#include "server/routes/body.h"

#include "proto/attempt.h"
#include "proto/files.h"
#include "server/routes/call.h"

#include <inttypes.h>
#include <stdlib.h>

/* From about here, parsing takes longer than the trip to another thread. */
#define LARGE_BODY_BYTES (4 * KIB)

/* jansson's allocator is one for the process, so a thread says here when it parses into a pool. */
static _Thread_local struct parsing *pooling;

static void *allocate(size_t size)
{
    if (!pooling)
        return heap_resize(NULL, size);
    pooling->pooled += size;
    return arena_new(&pooling->pool, 1, size);
}

static void deallocate(void *memory)
{
    if (!pooling)
        free(memory);
}

void body_enable_pools(void)
{
    json_set_alloc_funcs(allocate, deallocate);
}

/* Most bodies have too few bytes and brackets to pass a limit. */
static bool is_surely_small(const struct writer *body, const struct limits *limits)
{
    uint64_t brackets = 0;

    if (body->size >= limits->json_values)
        return false;
    for (const char *bracket = "[{"; *bracket; bracket++) {
        for (const char *at = body->bytes, *end = at + body->size;
             brackets <= limits->json_depth && (at = memchr(at, *bracket, (size_t)(end - at)));
             at++)
            brackets++;
    }
    return brackets <= limits->json_depth;
}

/* Looks at the bytes, so that a tree which is too deep or too large is never built. */
static bool check_shape(const struct writer *body, const struct limits *limits,
                        struct problem *problem)
{
    uint64_t depth = 0;
    uint64_t values = 1;
    bool quoted = false;

    for (size_t i = 0; i < body->size && depth <= limits->json_depth; i++) {
        char byte = body->bytes[i];

        if (byte == '"') {
            quoted = !quoted;
        } else if (quoted) {
            i += byte == '\\';
        } else if (byte == ',') {
            values++;
        } else if (byte == '[' || byte == '{') {
            values++;
            depth++;
        } else if (depth && (byte == ']' || byte == '}')) {
            depth--;
        }
    }
    if (depth > limits->json_depth)
        return problem_raise(problem, PROBLEM_MALFORMED,
                             "the body is nested more than %" PRIu64 " deep", limits->json_depth);
    return values <= limits->json_values ||
           problem_raise(problem, PROBLEM_TOO_LARGE, "the body holds more than %" PRIu64 " values",
                         limits->json_values);
}

json_t *body_parse(const struct writer *body, const struct limits *limits, struct problem *problem)
{
    if (!body->size)
        return json_object();
    if (!is_surely_small(body, limits) && !check_shape(body, limits, problem))
        return NULL;
    return parse_json(body->bytes, body->size, JSON_REJECT_DUPLICATES, NULL, problem);
}

static void *make_tree(void *input, struct problem *problem)
{
    const struct call *call = input;

    return body_parse(&call->exchange.body, &call->service->limits, problem);
}

static void parse(struct call *call)
{
    struct problem *problem = &call->exchange.problem;

    pooling = &call->parsing;
    json_t *json = attempt(make_tree, call, problem);

    pooling = NULL;
    if (problem->kind == PROBLEM_NO_MEMORY)
        call->parsing.pool = (struct arena){ 0 }; /* The attempt has freed its blocks. */
    call->body = node_root(json, NULL, problem);
}

enum reply body_read(struct call *call)
{
    if (call->parsing.done || !(call->route->traits & ROUTE_JSON))
        return REPLY_OK;
    bool is_small = call->exchange.body.size < LARGE_BODY_BYTES;

    if (is_small)
        parse(call);
    else if (!call->offload.count)
        return offload_to_thread(call, &call->service->parser, parse);
    call->parsing.done = true;
    call->offload.count = 0; /* The handler counts its own. */
    if (!is_small && !call->exchange.problem.kind)
        http_claim_room(&call->exchange, call->parsing.pooled, &call->exchange.problem);
    return call->exchange.problem.kind ? REPLY_FAILED : REPLY_OK;
}

void body_release(struct call *call)
{
    arena_release(&call->parsing.pool);
}
