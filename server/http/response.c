/* From an answer to bytes. */
#include "server/base/errors.h"
#include "server/http/connection.h"
#include "server/platform/platform.h"

static const char *reason_of(int status)
{
    static const struct {
        int status;
        const char *reason;
    } reasons[] = {
        { 200, "OK" },
        { 201, "Created" },
        { 202, "Accepted" },
        { 204, "No Content" },
        { 400, "Bad Request" },
        { 401, "Unauthorized" },
        { 403, "Forbidden" },
        { 404, "Not Found" },
        { 405, "Method Not Allowed" },
        { 408, "Request Timeout" },
        { 409, "Conflict" },
        { 413, "Content Too Large" },
        { 417, "Expectation Failed" },
        { 422, "Unprocessable Content" },
        { 431, "Request Header Fields Too Large" },
        { 501, "Not Implemented" },
        { 503, "Service Unavailable" },
    };

    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (reasons[i].status == status)
            return reasons[i].reason;
    }
    return "Internal Server Error";
}

void http_write_problem(struct writer *writer, const struct problem *problem)
{
    write_open(writer, '{');
    write_text(write_key(writer, "title"), reason_of(problem_status(problem)));
    error_write_members(writer, problem);
    write_close(writer, '}');
}

static void write_header(struct writer *writer, const char *name, const char *value)
{
    text_add(writer, name);
    text_add(writer, ": ");
    text_add(writer, value);
    text_add(writer, "\r\n");
}

void http_add_header(struct exchange *exchange, const char *name, const char *value)
{
    write_header(&exchange->headers, name, value);
}

static const char *date_header(struct http *http)
{
    time_t now = time(NULL);

    if (now != http->date_time) {
        struct tm utc = platform_utc(now);

        strftime(http->date, sizeof http->date, "Date: %a, %d %b %Y %H:%M:%S GMT\r\n", &utc);
        http->date_time = now;
    }
    return http->date;
}

/* All but the content's own headers and the empty line. */
static void write_head(struct connection *connection, int status)
{
    struct writer *output = &connection->output;
    const struct writer *headers = &connection->exchange->headers;

    text_add(output, "HTTP/1.1 ");
    write_int(output, status);
    text_add(output, " ");
    text_add(output, reason_of(status));
    text_add(output, "\r\nCache-Control: no-store\r\n");
    text_add(output, date_header(connection->http));
    if (!connection->keep_alive)
        write_header(output, "Connection", "close");
    else if (connection->parser.http_minor == 0)
        write_header(output, "Connection", "keep-alive");
    if (headers->size)
        write_raw(output, headers->bytes, headers->size);
}

void http_send(struct exchange *exchange, int status, const char *content_type)
{
    struct connection *connection = exchange->connection;
    struct writer *output = &connection->output;

    if (connection->http->draining)
        connection->keep_alive = false;
    write_head(connection, status);
    if (status != 204) {
        write_header(output, "Content-Type", content_type);
        text_add(output, "Content-Length: ");
        write_int(output, (int64_t)exchange->answer.size);
        text_add(output, "\r\n");
    }
    text_add(output, "\r\n");
    if (exchange->answer.size && exchange->method != HTTP_HEAD)
        write_raw(output, exchange->answer.bytes, exchange->answer.size);
    request_reset(connection);
    connection_enter(connection, connection->keep_alive ? CONNECTION_IDLE : CONNECTION_ENDING);
    connection_flush(connection);
    connection_release(connection);
}

bool http_is_abandoned(const struct exchange *exchange)
{
    return uv_is_closing((const uv_handle_t *)&exchange->connection->socket);
}

void http_stream(struct exchange *exchange, const char *content_type)
{
    struct connection *connection = exchange->connection;

    connection->holds--;
    connection->keep_alive = false;
    write_head(connection, 200);
    write_header(&connection->output, "Content-Type", content_type);
    text_add(&connection->output, "\r\n");
    connection_enter(connection, CONNECTION_STREAMING);
    if (exchange->method == HTTP_HEAD || connection->http->draining)
        connection_enter(connection, CONNECTION_ENDING);
    connection_flush(connection);
}

bool http_stream_ready(const struct exchange *exchange)
{
    const struct connection *connection = exchange->connection;

    return connection->phase == CONNECTION_STREAMING && !connection->sending.size &&
           !http_is_abandoned(exchange);
}

void http_stream_write(struct exchange *exchange)
{
    if (!exchange->answer.size)
        return;
    write_raw(&exchange->connection->output, exchange->answer.bytes, exchange->answer.size);
    exchange->answer.size = 0;
    connection_flush(exchange->connection);
}

void http_stream_end(struct exchange *exchange)
{
    if (exchange->connection->phase != CONNECTION_STREAMING)
        return;
    connection_enter(exchange->connection, CONNECTION_ENDING);
    connection_flush(exchange->connection);
}
