/* The JSON of a request. */
#include "proto/files.h"
#include "server/routes/call.h"

#include <inttypes.h>
#include <xxhash.h>

/* Looks at the bytes, so that a tree which is too deep is never built. */
static bool is_deeper_than(const struct writer *body, uint64_t limit)
{
    uint64_t depth = 0;
    bool quoted = false;

    for (size_t i = 0; i < body->size && depth <= limit; i++) {
        char byte = body->bytes[i];

        if (byte == '"')
            quoted = !quoted;
        else if (quoted)
            i += byte == '\\';
        else if (byte == '[' || byte == '{')
            depth++;
        else if (depth && (byte == ']' || byte == '}'))
            depth--;
    }
    return depth > limit;
}

json_t *body_parse(const struct writer *body, const struct limits *limits, struct problem *problem)
{
    if (!body->size)
        return json_object();
    if (!is_deeper_than(body, limits->json_depth))
        return parse_json(body->bytes, body->size, JSON_REJECT_DUPLICATES, NULL, problem);
    problem_raise(problem, PROBLEM_MALFORMED, "the body is nested more than %" PRIu64 " deep",
                  limits->json_depth);
    return NULL;
}

static uint64_t mix(uint64_t digest, uint64_t more)
{
    return XXH3_64bits_withSeed(&more, sizeof more, digest);
}

uint64_t body_digest(json_t *json)
{
    uint64_t digest = json ? json_typeof(json) : JSON_NULL;
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;

    if (json_is_number(json))
        return XXH3_64bits(&(double){ json_number_value(json) }, sizeof(double));
    if (json_is_string(json))
        return XXH3_64bits_withSeed(json_string_value(json), json_string_length(json), digest);
    json_array_foreach(json, index, value)
        digest = mix(digest, body_digest(value));
    json_object_foreach(json, key, value)
        digest += XXH3_64bits_withSeed(key, strlen(key), body_digest(value));
    return digest;
}
