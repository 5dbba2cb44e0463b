/* The life of one socket: reading, writing, deadlines and the one way to close. */
#include "server/http/connection.h"

#include <stdlib.h>
#include <utlist.h>

enum { LINGER_MS = 2000, OUTPUT_BATCH = 64 * 1024 };

static uv_stream_t *stream_of(struct connection *connection)
{
    return (uv_stream_t *)&connection->socket;
}

static bool is_closed(struct connection *connection)
{
    return uv_is_closing((uv_handle_t *)&connection->socket);
}

void connection_release(struct connection *connection)
{
    if (--connection->holds)
        return;
    struct exchange *exchange = connection->exchange;

    request_reset(connection);
    DL_DELETE(connection->http->connections, connection);
    connection->http->connection_count--;
    free(exchange->body.bytes);
    free(exchange->headers.bytes);
    free(exchange->answer.bytes);
    free(exchange);
    free(connection->head.bytes);
    free(connection->query.bytes);
    free(connection->backlog.bytes);
    free(connection->output.bytes);
    free(connection);
}

static void on_close(uv_handle_t *socket)
{
    struct connection *connection = socket->data;

    if (connection->exchange->on_closed)
        connection->exchange->on_closed(connection->exchange);
    connection_release(connection);
}

void connection_close(struct connection *connection)
{
    if (!is_closed(connection))
        uv_close((uv_handle_t *)&connection->socket, on_close);
}

void connection_enter(struct connection *connection, enum connection_phase phase)
{
    const struct limits *limits = connection->http->limits;
    uint64_t now = uv_now(connection->http->loop);

    connection->phase = phase;
    if (phase == CONNECTION_IDLE)
        connection->deadline = now + limits->idle_seconds * MS_PER_SECOND;
    else if (phase == CONNECTION_HEAD)
        connection->deadline = now + limits->request_seconds * MS_PER_SECOND;
    else if (phase != CONNECTION_BODY)
        connection->deadline = UINT64_MAX;
}

static void await_turn(struct connection *connection, struct waiter *turn)
{
    if (turn->queue)
        return;
    connection->holds++;
    defer(connection->http->deferred, turn);
}

static void handle_request(struct connection *connection)
{
    struct http *http = connection->http;

    connection_enter(connection, CONNECTION_HANDLING);
    connection->holds++;
    http->service->handle(http->context, connection->exchange);
}

static void refuse(struct connection *connection, enum problem_kind kind, const char *detail)
{
    problem_raise(&connection->exchange->problem, kind, "%s", detail);
    connection->keep_alive = false;
    handle_request(connection);
}

/* A client that does not read its answers is not read from either. */
static bool takes_input(struct connection *connection)
{
    return connection->phase < CONNECTION_HANDLING && !connection->sending.size &&
           connection->output.size < OUTPUT_BATCH && !is_closed(connection);
}

/* Returns how many bytes it used. The answers that are ready at once leave in one write. */
static size_t serve_requests(struct connection *connection, const char *bytes, size_t size)
{
    size_t used = 0;

    connection->parsing = true;
    while (used < size && takes_input(connection)) {
        bool ready = false;

        used += request_parse(connection, bytes + used, size - used, &ready);
        if (ready)
            handle_request(connection);
    }
    connection->parsing = false;
    return connection->phase > CONNECTION_HANDLING ? size : used;
}

static void lend_buffer(uv_handle_t *socket, size_t suggested, uv_buf_t *buffer)
{
    struct connection *connection = socket->data;

    (void)suggested;
    *buffer = uv_buf_init(connection->http->input, HTTP_READ_SIZE);
}

/* A client may finish its side of the connection and still wait for an answer. */
static void on_peer_finished(struct connection *connection)
{
    connection->peer_finished = true;
    connection->keep_alive = false;
    if (connection->phase == CONNECTION_STREAMING || connection->shut_down)
        connection_close(connection);
    else if (connection->phase == CONNECTION_HEAD || connection->phase == CONNECTION_BODY)
        refuse(connection, PROBLEM_MALFORMED, "the request ends before it is complete");
    else if (connection->phase == CONNECTION_IDLE)
        connection_enter(connection, CONNECTION_ENDING);
}

static void on_read(uv_stream_t *socket, ssize_t count, const uv_buf_t *buffer)
{
    struct connection *connection = socket->data;

    if (count == UV_EOF) {
        on_peer_finished(connection);
    } else if (count < 0) {
        connection_close(connection);
    } else {
        size_t used = serve_requests(connection, buffer->base, (size_t)count);

        if (used < (size_t)count) {
            write_raw(&connection->backlog, buffer->base + used, (size_t)count - used);
            uv_read_stop(socket);
        }
    }
    /* Waking a client costs more than writing to it, so the answers of a round leave together. */
    await_turn(connection, &connection->flush_turn);
    connection->http->service->after_read(connection->http->context);
}

static void flush_in_turn(struct waiter *turn)
{
    struct connection *connection = CONTAINER_OF(turn, struct connection, flush_turn);

    connection_flush(connection);
    connection_release(connection);
}

static void serve_backlog(struct waiter *turn)
{
    struct connection *connection = CONTAINER_OF(turn, struct connection, backlog_turn);
    struct writer *backlog = &connection->backlog;
    size_t used = serve_requests(connection, backlog->bytes, backlog->size);

    backlog->size -= used;
    memmove(backlog->bytes, backlog->bytes + used, backlog->size);
    if (!backlog->size) {
        text_release(backlog);
        uv_read_start(stream_of(connection), lend_buffer, on_read);
    }
    connection_flush(connection);
    connection_release(connection);
}

static void on_written(uv_write_t *write, int status)
{
    struct connection *connection = write->handle->data;

    connection->http->buffered -= connection->sending.size;
    text_release(&connection->sending);
    if (status < 0)
        connection_close(connection);
    if (connection->phase == CONNECTION_IDLE)
        connection_enter(connection, CONNECTION_IDLE);
    connection_flush(connection);
    if (connection->phase == CONNECTION_STREAMING && http_stream_ready(connection->exchange))
        connection->exchange->on_drained(connection->exchange);
}

static void note_unsent(struct connection *connection)
{
    const struct http *http = connection->http;

    connection->unsent = uv_stream_get_write_queue_size(stream_of(connection));
    connection->unsent_deadline = uv_now(http->loop) + http->limits->unread_seconds * MS_PER_SECOND;
}

static void write_output(struct connection *connection)
{
    struct writer *output = &connection->output;
    uv_buf_t bytes = uv_buf_init(output->bytes, (unsigned)output->size);
    int taken = uv_try_write(stream_of(connection), &bytes, 1);

    if (taken > 0) {
        bytes.base += taken;
        bytes.len -= (unsigned)taken;
    }
    if (!bytes.len) {
        output->size = 0;
        if (output->room > OUTPUT_BATCH)
            text_release(output);
    } else if (uv_write(&connection->write, stream_of(connection), &bytes, 1, on_written) == 0) {
        connection->sending = *output;
        connection->http->buffered += output->size;
        *output = (struct writer){ 0 };
        note_unsent(connection);
    } else {
        connection_close(connection);
    }
}

/* Closing with input unread would reset the connection, and the client could lose its answer. */
static void linger(struct connection *connection)
{
    if (connection->shut_down)
        return;
    connection->shut_down = true;
    connection->deadline = uv_now(connection->http->loop) + LINGER_MS;
    if (connection->peer_finished ||
        uv_shutdown(&connection->shutdown, stream_of(connection), NULL) != 0)
        connection_close(connection);
}

void connection_flush(struct connection *connection)
{
    if (is_closed(connection) || (connection->parsing && connection->phase != CONNECTION_STREAMING))
        return;
    if (connection->output.size && !connection->sending.size)
        write_output(connection);
    if (connection->sending.size || connection->parsing || is_closed(connection))
        return;
    if (connection->phase == CONNECTION_ENDING)
        linger(connection);
    /* Not from here, as the caller may be in the middle of answering. */
    if (connection->backlog.size && connection->phase != CONNECTION_HANDLING)
        await_turn(connection, &connection->backlog_turn);
}

void connection_check_deadlines(struct connection *connection)
{
    const struct http *http = connection->http;
    uint64_t now = uv_now(http->loop);

    if (is_closed(connection))
        return;
    if (connection->sending.size) {
        if (uv_stream_get_write_queue_size(stream_of(connection)) < connection->unsent)
            note_unsent(connection);
        else if (now >= connection->unsent_deadline ||
                 http->buffered > http->limits->buffered_bytes)
            connection_close(connection);
    } else if (now >= connection->deadline) {
        if (connection->phase == CONNECTION_HEAD || connection->phase == CONNECTION_BODY)
            refuse(connection, PROBLEM_TOO_SLOW, "the request took too long to arrive");
        else
            connection_close(connection);
    }
}

struct connection *connection_new(struct http *http)
{
    struct connection *connection = memory_new(1, sizeof *connection);

    connection->http = http;
    connection->holds = 1;
    connection->backlog_turn.resume = serve_backlog;
    connection->flush_turn.resume = flush_in_turn;
    connection->exchange = memory_new(1, http->service->exchange_size);
    connection->exchange->connection = connection;
    uv_tcp_init(http->loop, &connection->socket);
    connection->socket.data = connection;
    request_open_parser(connection);
    connection_enter(connection, CONNECTION_IDLE);
    DL_APPEND(http->connections, connection);
    http->connection_count++;
    return connection;
}

void connection_start(struct connection *connection)
{
    const struct http *http = connection->http;

    if (uv_read_start(stream_of(connection), lend_buffer, on_read) != 0)
        connection_close(connection);
    else if (http->connection_count > http->limits->connections)
        refuse(connection, PROBLEM_BUSY, "the server has as many connections as it allows");
}
