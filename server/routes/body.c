#include "server/routes/body.h"

#include "proto/files.h"
#include "server/routes/call.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

/* From about here, parsing takes longer than the trip to another thread. */
#define LARGE_BODY_BYTES (4 * KIB)

/* jansson's allocator is one for the process, so a thread says here when it parses into a pool. */
static _Thread_local struct parsing *pooling;

static void *allocate(size_t size)
{
    if (!pooling)
        return malloc(size);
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
    if (!check_shape(body, limits, problem))
        return NULL;
    return parse_json(body->bytes, body->size, JSON_REJECT_DUPLICATES, NULL, problem);
}

static void parse(struct call *call)
{
    struct problem *problem = &call->exchange.problem;

    pooling = &call->parsing;
    json_t *json = body_parse(&call->exchange.body, &call->service->limits, problem);

    pooling = NULL;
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

static uint64_t mix(uint64_t digest, uint64_t more)
{
    return XXH3_64bits_withSeed(&more, sizeof more, digest);
}

uint64_t body_digest(json_t *json)
{
    uint64_t digest = json ? json_typeof(json) : JSON_NULL;

    if (json_is_number(json))
        return XXH3_64bits(&(double){ json_number_value(json) }, sizeof(double));
    if (json_is_string(json))
        return XXH3_64bits_withSeed(json_string_value(json), json_string_length(json), digest);
    EACH_JSON_ITEM(index, value, json)
        digest = mix(digest, body_digest(value));
    EACH_JSON_MEMBER(key, value, json)
        digest += XXH3_64bits_withSeed(key, strlen(key), body_digest(value));
    return digest;
}
