/* From bytes to a request, with llhttp. */
#include "proto/attempt.h"
#include "proto/reader.h"
#include "server/http/connection.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

enum {
    KEPT_ROOM = 16 * 1024,    /* A larger buffer is given back after its request. */
    SLOWEST_BYTES_PER_MS = 64 /* A body that arrives this fast is never late. */
};

static const char *find_pair(const struct writer *pairs, size_t start, const char *name,
                             int (*compare)(const char *, const char *))
{
    for (size_t at = start; at < pairs->size;) {
        const char *key = pairs->bytes + at;
        const char *value = key + strlen(key) + 1;

        if (compare(key, name) == 0)
            return value;
        at = (size_t)(value - pairs->bytes) + strlen(value) + 1;
    }
    return NULL;
}

const char *http_header(const struct exchange *exchange, const char *name)
{
    const struct writer *head = &exchange->connection->head;

    if (!exchange->path)
        return NULL;
    return find_pair(head, strlen(head->bytes) + 1, name, strcasecmp);
}

const char *http_query(const struct exchange *exchange, const char *name)
{
    return find_pair(&exchange->connection->query, 0, name, strcmp);
}

const char *http_unknown_query(const struct exchange *exchange, const char *const *known)
{
    const struct writer *query = &exchange->connection->query;

    for (size_t at = 0; at < query->size;) {
        const char *name = query->bytes + at;

        if (find_word(name, strlen(name), known) < 0)
            return name;
        at += strlen(name) + 1;
        at += strlen(query->bytes + at) + 1;
    }
    return NULL;
}

/* Adds the text before the first of `ends` as a string, undoing %XX. Returns where it ended. */
static const char *add_decoded(struct writer *to, const char *text, const char *ends)
{
    for (; *text && !strchr(ends, *text); text++) {
        char byte = *text;

        if (byte == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]) &&
            strncmp(text, "%00", 3) != 0) {
            byte = (char)strtol((char[]){ text[1], text[2], '\0' }, NULL, 16);
            text += 2;
        }
        write_raw(to, &byte, 1);
    }
    write_raw(to, "", 1);
    return text;
}

static int on_begin(llhttp_t *parser)
{
    connection_enter(parser->data, CONNECTION_HEAD);
    return 0;
}

/* The trailers of a chunked body come this way too, and are ignored. */
static int on_head_text(llhttp_t *parser, const char *text, size_t size)
{
    struct connection *connection = parser->data;
    uint64_t limit = connection->http->limits->header_bytes;

    if (connection->phase != CONNECTION_HEAD)
        return 0;
    connection->exchange->method = parser->method; /* Even a refusal of HEAD has no body. */
    if (connection->head.size + size > limit) {
        problem_raise(&connection->exchange->problem, PROBLEM_HEADERS_TOO_LARGE,
                      "the target and headers are over %" PRIu64 " bytes", limit);
        return -1;
    }
    write_raw(&connection->head, text, size);
    return 0;
}

static int on_head_text_end(llhttp_t *parser)
{
    struct writer *head = &((struct connection *)parser->data)->head;

    while (head->size && isblank((unsigned char)head->bytes[head->size - 1]))
        head->size--;
    return on_head_text(parser, "", 1);
}

static int on_target_end(llhttp_t *parser)
{
    struct connection *connection = parser->data;
    const char *target = writer_text(&connection->head);
    const char *rest = target + strcspn(target, "?");

    connection->head.size = (size_t)(rest - target);
    while (*rest && *++rest) {
        rest = add_decoded(&connection->query, rest, "=&");
        rest = add_decoded(&connection->query, rest + (*rest == '='), "&");
    }
    return on_head_text(parser, "", 1);
}

/* A proxy may put the scheme and the host before the path. */
static const char *path_of(const char *target)
{
    const char *host = *target == '/' ? NULL : strstr(target, "://");

    return host ? host + 3 + strcspn(host + 3, "/") : target;
}

static bool body_fits(struct connection *connection, uint64_t size)
{
    return size <= connection->body_limit ||
           problem_raise(&connection->exchange->problem, PROBLEM_TOO_LARGE,
                         "the body is over %" PRIu64 " bytes", connection->body_limit);
}

static bool meet_expectation(struct connection *connection)
{
    struct exchange *exchange = connection->exchange;
    const char *expectation = http_header(exchange, "Expect");

    if (!expectation || connection->parser.http_minor == 0)
        return true;
    if (strcasecmp(expectation, "100-continue") != 0)
        problem_raise(&exchange->problem, PROBLEM_BAD_EXPECTATION,
                      "Expect can only be 100-continue");
    if (exchange->problem.kind)
        return false;
    text_add(&connection->output, "HTTP/1.1 100 Continue\r\n\r\n");
    return true;
}

static size_t count_headers(const struct writer *head, const char *name, const char **last)
{
    size_t count = 0;

    for (size_t at = strlen(head->bytes) + 1; at < head->size;) {
        const char *key = head->bytes + at;
        const char *value = key + strlen(key) + 1;

        if (strcasecmp(key, name) == 0) {
            *last = value;
            count++;
        }
        at = (size_t)(value - head->bytes) + strlen(value) + 1;
    }
    return count;
}

/* RFC 9112, 3.2 */
static bool check_host(struct connection *connection)
{
    const char *host = "";
    size_t count = count_headers(&connection->head, "Host", &host);

    while (isalnum((unsigned char)*host) || (*host && strchr(".:-_[]%~!$&'()*+,;=", *host)))
        host++;
    return (!*host && (count == 1 || (!count && connection->parser.http_minor == 0))) ||
           problem_raise(&connection->exchange->problem, PROBLEM_MALFORMED,
                         "a request needs exactly one Host header, with a name and a port at most");
}

/* RFC 9112, 6.1 and 6.3 */
static bool check_coding(struct connection *connection)
{
    const llhttp_t *parser = &connection->parser;
    struct problem *problem = &connection->exchange->problem;
    const char *coding = "";

    if (!(parser->flags & F_TRANSFER_ENCODING))
        return true;
    if (parser->http_minor == 0 || !(parser->flags & F_CHUNKED))
        return problem_raise(problem, PROBLEM_MALFORMED,
                             "Transfer-Encoding needs HTTP/1.1, and must end in chunked");
    return (count_headers(&connection->head, "Transfer-Encoding", &coding) == 1 &&
            strcasecmp(coding, "chunked") == 0) ||
           problem_raise(problem, PROBLEM_NOT_IMPLEMENTED, "the only transfer coding is chunked");
}

static int on_head_end(llhttp_t *parser)
{
    struct connection *connection = parser->data;
    struct exchange *exchange = connection->exchange;
    const struct http *http = connection->http;

    parser->upgrade = 0; /* An offer of another protocol is declined by answering in this one. */
    exchange->path = path_of(connection->head.bytes);
    connection_enter(connection, CONNECTION_BODY);
    if (parser->http_major != 1) {
        problem_raise(&exchange->problem, PROBLEM_MALFORMED, "only HTTP/1.1 and 1.0 are spoken");
        return -1;
    }
    if (!check_host(connection) || !check_coding(connection))
        return -1;
    connection->body_limit = http->service->admit(http->context, exchange);
    return body_fits(connection, parser->content_length) && meet_expectation(connection) ? 0 : -1;
}

bool http_claim_room(struct exchange *exchange, size_t size, struct problem *problem)
{
    struct http *http = exchange->connection->http;

    if (exchange->claimed + size > KEPT_ROOM &&
        http->buffered + size > http->limits->buffered_bytes)
        return problem_raise(problem, PROBLEM_BUSY,
                             "the server has no room for so large a request or answer now");
    exchange->claimed += size;
    http->buffered += size;
    return true;
}

/* An upload may be larger than the server's reserve of memory, so it must not draw on that. */
static bool grow_body(struct exchange *exchange, size_t size)
{
    struct writer *body = &exchange->body;
    size_t room = LARGER(2 * body->room, body->size + size + 1);

    if (body->room - body->size > size || room <= KEPT_ROOM)
        return true;
    char *bytes = heap_try_resize(body->bytes, room);

    if (bytes)
        *body = (struct writer){ bytes, body->size, room };
    return bytes || attempt_fail(&exchange->problem);
}

static int on_body(llhttp_t *parser, const char *bytes, size_t size)
{
    struct connection *connection = parser->data;
    struct exchange *exchange = connection->exchange;

    if (!body_fits(connection, exchange->body.size + size) ||
        !http_claim_room(exchange, size, &exchange->problem) || !grow_body(exchange, size))
        return -1;
    write_raw(&exchange->body, bytes, size);
    connection->deadline += size / SLOWEST_BYTES_PER_MS;
    return 0;
}

static int on_end(llhttp_t *parser)
{
    ((struct connection *)parser->data)->keep_alive = llhttp_should_keep_alive(parser);
    return HPE_PAUSED;
}

void request_open_parser(struct connection *connection)
{
    static const llhttp_settings_t settings = {
        .on_message_begin = on_begin,
        .on_url = on_head_text,
        .on_url_complete = on_target_end,
        .on_header_field = on_head_text,
        .on_header_field_complete = on_head_text_end,
        .on_header_value = on_head_text,
        .on_header_value_complete = on_head_text_end,
        .on_headers_complete = on_head_end,
        .on_body = on_body,
        .on_message_complete = on_end,
    };

    llhttp_init(&connection->parser, HTTP_REQUEST, &settings);
    connection->parser.data = connection;
}

size_t request_parse(struct connection *connection, const char *bytes, size_t size, bool *ready)
{
    llhttp_t *parser = &connection->parser;
    llhttp_errno_t result = llhttp_execute(parser, bytes, size);

    *ready = result != HPE_OK;
    if (result == HPE_PAUSED) {
        llhttp_resume(parser);
        return (size_t)(llhttp_get_error_pos(parser) - bytes);
    }
    if (result != HPE_OK) {
        connection->keep_alive = false;
        problem_raise(&connection->exchange->problem, PROBLEM_MALFORMED, "not valid HTTP: %s",
                      llhttp_get_error_reason(parser));
    }
    return size;
}

static void empty(struct writer *writer)
{
    writer->size = 0;
    if (writer->room > KEPT_ROOM)
        text_release(writer);
}

void request_reset(struct connection *connection)
{
    struct exchange *exchange = connection->exchange;

    connection->http->buffered -= exchange->claimed;
    exchange->claimed = 0;
    empty(&connection->head);
    empty(&connection->query);
    empty(&exchange->body);
    empty(&exchange->headers);
    empty(&exchange->answer);
    exchange->method = HTTP_GET;
    exchange->path = NULL;
    exchange->problem.kind = PROBLEM_NONE;
}
