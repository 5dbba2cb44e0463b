/*
 * HTTP/1.1 over libuv. A connection carries one exchange at a time: a pipelined request stays
 * unparsed until the one before it is answered, so answers leave in order.
 */
#ifndef SERVER_HTTP_HTTP_H
#define SERVER_HTTP_HTTP_H

#include "proto/writer.h"
#include "server/base/limits.h"
#include "server/base/wait.h"

#include <llhttp.h>
#include <time.h>

enum { HTTP_READ_SIZE = 64 * 1024 };

/* A request and its answer. It lives until it is answered, even if the client leaves. */
struct exchange {
    struct connection *connection;
    llhttp_method_t method;
    const char *path; /* As sent, without the query. */
    struct writer body;
    size_t claimed;         /* Its share of `buffered`. */
    struct problem problem; /* The first reason to refuse it, from any layer. */

    struct writer headers; /* Of the answer; see http_add_header(). */
    struct writer answer;

    /* For a stream: all that was written has left; the connection is gone. */
    void (*on_drained)(struct exchange *exchange);
    void (*on_closed)(struct exchange *exchange);
};

/* What serves the requests. */
struct http_service {
    size_t exchange_size; /* Of its own struct, which starts with the exchange. */
    /* Sees a request's head. Returns the most bytes that its body may have. */
    uint64_t (*admit)(void *context, struct exchange *exchange);
    /*
     * Must lead to one http_send() or http_stream(). A request that could not be read comes here
     * with a problem, and possibly without having been admitted.
     */
    void (*handle)(void *context, struct exchange *exchange);
    /* After each read, when no handler is running. */
    void (*after_read)(void *context);
};

struct http {
    uv_loop_t *loop;
    struct deferred *deferred;
    const struct limits *limits;
    const struct http_service *service;
    void *context;

    uv_tcp_t listener;
    uv_timer_t watch; /* Enforces the deadlines of all connections. */
    struct connection *connections;
    size_t connection_count;
    uint64_t buffered; /* Bytes of bodies and of answers not yet taken. */
    bool draining;
    time_t date_time;
    char date[sizeof "Date: Thu, 01 Jan 1970 00:00:00 GMT\r\n"];
    char input[HTTP_READ_SIZE];
};

/* Set the first five members first. */
void http_open(struct http *http);
/* Replaces a port of 0 with the one that it took. Returns a libuv error code. */
int http_listen(struct http *http, struct sockaddr_storage *address);
/* Serves a socket that is already connected, and closes it in the end. False if it cannot. */
bool http_adopt(struct http *http, uv_os_sock_t socket);
/* Stops listening, and closes each connection as soon as it is between requests. */
void http_drain(struct http *http);
void http_drop_connections(struct http *http);
/* Call it once the drain has left no connection. */
void http_close(struct http *http);

/* These give NULL for what is absent. The name of a header is in any case. */
const char *http_header(const struct exchange *exchange, const char *name);
const char *http_query(const struct exchange *exchange, const char *name);
/* The name of the first query parameter that is not among `known`, which ends in NULL. */
const char *http_unknown_query(const struct exchange *exchange, const char *const *known);

/*
 * Counts `size` more bytes against the limit for all buffers until the exchange ends, or raises a
 * problem. A small exchange is still served when large ones have taken all the room.
 */
bool http_claim_room(struct exchange *exchange, size_t size, struct problem *problem);

void http_add_header(struct exchange *exchange, const char *name, const char *value);
/* Sends `headers` and `answer`, and ends the exchange. */
void http_send(struct exchange *exchange, int status, const char *content_type);
/* Writes an RFC 9457 object. */
void http_write_problem(struct writer *writer, const struct problem *problem);

bool http_is_abandoned(const struct exchange *exchange);
/* Starts an answer that lasts as long as the connection, which must not be abandoned. */
void http_stream(struct exchange *exchange, const char *content_type);
/* Whether the client has taken all that was written so far. */
bool http_stream_ready(const struct exchange *exchange);
/* Sends `answer` and empties it. */
void http_stream_write(struct exchange *exchange);
void http_stream_end(struct exchange *exchange);

#endif
