/* The set of connections: how they come and how they are made to go. */
#include "server/http/connection.h"

#include <utlist.h>

enum { WATCH_MS = 250, BACKLOG = 4096 };

static void on_watch(uv_timer_t *watch)
{
    struct connection *connection = NULL;

    DL_FOREACH(CONTAINER_OF(watch, struct http, watch)->connections, connection)
        connection_check_deadlines(connection);
}

void http_open(struct http *http)
{
    uv_tcp_init(http->loop, &http->listener);
    uv_timer_init(http->loop, &http->watch);
    uv_timer_start(&http->watch, on_watch, WATCH_MS, WATCH_MS);
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status < 0)
        return;
    struct connection *connection = connection_new(CONTAINER_OF(listener, struct http, listener));

    if (uv_accept(listener, (uv_stream_t *)&connection->socket) != 0) {
        connection_close(connection);
        return;
    }
    uv_tcp_nodelay(&connection->socket, 1);
    connection_start(connection);
}

int http_listen(struct http *http, struct sockaddr_storage *address)
{
    int size = sizeof *address;
    int error = uv_tcp_bind(&http->listener, (struct sockaddr *)address, 0);

    if (!error)
        error = uv_listen((uv_stream_t *)&http->listener, BACKLOG, on_connection);
    return error ? error : uv_tcp_getsockname(&http->listener, (struct sockaddr *)address, &size);
}

bool http_adopt(struct http *http, uv_os_sock_t socket)
{
    struct connection *connection = connection_new(http);
    bool adopted = uv_tcp_open(&connection->socket, socket) == 0;

    if (adopted)
        connection_start(connection);
    else
        connection_close(connection);
    return adopted;
}

void http_drain(struct http *http)
{
    struct connection *connection = NULL;

    http->draining = true;
    uv_close((uv_handle_t *)&http->listener, NULL);
    DL_FOREACH(http->connections, connection) {
        if (connection->phase != CONNECTION_IDLE && connection->phase != CONNECTION_STREAMING)
            continue;
        connection->peer_finished = true; /* No answer is at stake, so there is no lingering. */
        connection_enter(connection, CONNECTION_ENDING);
        connection_flush(connection);
    }
}

void http_drop_connections(struct http *http)
{
    struct connection *connection = NULL;

    DL_FOREACH(http->connections, connection)
        connection_close(connection);
}

void http_close(struct http *http)
{
    uv_close((uv_handle_t *)&http->watch, NULL);
}
